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
    browser: str | None = None

    @property
    def remedy(self) -> str:
        return {
            "local": "Start it with `wikihop db start`.",
            "compose": "Start it with `docker compose up -d`.",
            "remote": "Start it, or set NEO4J_URI to another.",
        }[self.kind]
