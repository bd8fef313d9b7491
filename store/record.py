"""The one node that says what is stored."""

import json
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from core.errors import NotReady
from core.site import Site
from store.database import Database

FORMAT = 1
_MODEL = "model_"


class Counts(NamedTuple):
    articles: int
    redirects: int
    categories: int
    links: int
    redirections: int
    memberships: int


@dataclass(frozen=True)
class Record:
    load_id: str
    site: Site
    source: str
    sample: bool
    finished: bool
    loaded: Counts
    """What the load wrote."""
    models: dict[str, dict[str, Any]]
    publishing: str | None = None
    """The model whose predictions are all written but not yet all moved into place."""

    def properties(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "load_id": self.load_id,
            "wiki": self.site.name,
            "date": self.site.date,
            "site": json.dumps(asdict(self.site)),
            "source": self.source,
            "sample": self.sample,
            "finished": self.finished,
            "loaded": json.dumps(self.loaded._asdict()),
        }


def model_property(name: str) -> str:
    return _MODEL + name.replace("-", "_")


def read_record(database: Database) -> tuple[Record | None, Counts]:
    """The record, and what the database holds now."""
    stored, *counts = database.read("record")[0]
    if stored is None:
        return None, Counts(*counts)
    if stored["format"] > FORMAT:
        raise NotReady(
            f"This wiki is stored in format {stored['format']}, and this wikihop reads up to {FORMAT}. Upgrade wikihop."
        )
    models = {
        key.removeprefix(_MODEL).replace("_", "-"): json.loads(value)
        for key, value in sorted(stored.items())
        if key.startswith(_MODEL)
    }
    record = Record(
        load_id=stored["load_id"],
        site=Site(**json.loads(stored["site"])),
        source=stored["source"],
        sample=stored["sample"],
        finished=stored["finished"],
        loaded=Counts(**json.loads(stored["loaded"])),
        models=models,
        publishing=stored.get("publishing"),
    )
    return record, Counts(*counts)
