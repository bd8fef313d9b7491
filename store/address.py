"""Where a database is, and how to log in."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Address:
    kind: Literal["local", "compose", "remote"]
    uri: str
    username: str = "neo4j"
    password: str = field(default="", repr=False)
    database: str | None = None
    browser: str = ""

    @property
    def remedy(self) -> str:
        return {
            "local": "Start it with `wikihop db start`.",
            "compose": "Start it with `docker compose up -d`.",
            "remote": "Start it, or set NEO4J_URI to another.",
        }[self.kind]

    @property
    def login_remedy(self) -> str:
        return {
            "local": "If you changed the password, put the new one in wikihop-server/server.json in the workspace.",
            "compose": "Set WIKIHOP_PASSWORD to its password.",
            "remote": "Check NEO4J_USERNAME and NEO4J_PASSWORD.",
        }[self.kind]
