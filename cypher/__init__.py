"""Every query, as a named .cypher file. Those in explore/ are for Neo4j Browser."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def query(name: str) -> str:
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
