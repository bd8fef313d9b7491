"""The queries of cypher/explore.

Each runs as it is pasted, so its inputs are literals: those of a line such as `WITH 'Zebra' AS start`, and its LIMIT.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from neo4j.graph import Node, Path, Relationship

import cypher
from store.database import Database

FOLDER = cypher.FOLDER / "explore"
STYLE_SHEET = FOLDER / "style.grass"
_INPUT = re.compile(r"(?:(?<=^WITH )|(?<=\w, ))('[^']*'|\d+)(?= AS (\w+))|(?<=LIMIT )(\d+)$", re.MULTILINE)

Value = str | int


@dataclass(frozen=True)
class Query:
    name: str
    text: str

    @property
    def description(self) -> str:
        return self.text.partition("\n")[0].removeprefix("// ")

    @property
    def defaults(self) -> dict[str, Value]:
        literals = {_name(match): match[0] for match in _INPUT.finditer(self.text)}
        return {name: int(text) if text.isdigit() else text[1:-1] for name, text in literals.items()}

    def run(self, database: Database, values: Mapping[str, Value]) -> list[dict[str, Any]]:
        rows = database.run(self._with_inputs(lambda name: f"${name}"), {**self.defaults, **values})
        return [{key: _plain(value) for key, value in row.items()} for row in rows]

    def pasteable(self, values: Mapping[str, Value]) -> str:
        # A JSON string is a Cypher string.
        return self._with_inputs(lambda name: json.dumps({**self.defaults, **values}[name], ensure_ascii=False))

    def _with_inputs(self, text_of: Callable[[str], str]) -> str:
        return _INPUT.sub(lambda match: text_of(_name(match)), self.text)


def library() -> dict[str, Query]:
    return {
        path.stem: Query(path.stem, cypher.query(f"explore/{path.stem}")) for path in sorted(FOLDER.glob("*.cypher"))
    }


def _name(match: re.Match[str]) -> str:
    return match[2] or "limit"


def _plain(value: Any) -> Any:
    if isinstance(value, Path):
        return [_plain(node) for node in value.nodes]
    if isinstance(value, Node):
        return value.get("title") or value.get("name")
    return value.type if isinstance(value, Relationship) else value
