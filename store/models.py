"""Trained models: their files in the workspace, their predictions on the pages, their scores in the record."""

import json
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from core.errors import NotReady
from core.models import MODELS, ONE_GOAL
from core.progress import progress
from core.sealed import is_intact, seal
from store.locks import database_lock, workspace_lock
from store.publishing import PENDING, publish
from store.record import model_property
from store.wiki import Wiki

ROWS_A_BATCH = 2_000


@contextmanager
def training(wiki: Wiki) -> Iterator[None]:
    """Hold this from reading the corpus until `save_model` returns, so that no load or other training interferes."""
    with workspace_lock(wiki.workspace), database_lock(wiki.database):
        wiki.confirm_load()
        yield


def save_model(
    wiki: Wiki,
    name: str,
    summary: Mapping[str, Any],
    predictions: Iterable[tuple[int, Mapping[str, Any]]],
    write_files: Callable[[Path], None] | None = None,
) -> None:
    """Replace a model as a whole: if this is killed, the previous one and its predictions stay usable.

    `summary` is JSON, and comes back in `wiki.record.models[name]`; the one-goal model's holds its `goal`.
    `predictions` gives page numbers with the properties that core.models.MODELS lists; other pages lose theirs.
    Afterwards, `wiki.current()` knows the new model.
    """
    model_id = secrets.token_hex(8)
    folder = _folder(wiki, name, model_id)
    folder.mkdir(parents=True)
    if write_files:
        write_files(folder)
        summary = {**summary, "format": MODELS[name].file_format}
    seal(folder)
    _write_pending(wiki, name, predictions)
    committed = {model_property(name): json.dumps({**summary, "id": model_id}), "publishing": name}
    if name == ONE_GOAL:
        committed["distance_goal"] = summary["goal"]
    wiki.database.write("update_record", properties=committed)
    publish(wiki.database, name)
    for other in folder.parent.iterdir():
        if other != folder:
            shutil.rmtree(other, ignore_errors=True)


def model_summary(wiki: Wiki, name: str) -> dict[str, Any]:
    if summary := wiki.record.models.get(name):
        return summary
    stale = any(not path.name.startswith(wiki.record.load_id) for path in wiki.workspace.models.glob(f"{name}/*"))
    state = "was trained on another load of the wiki" if stale else "is not trained"
    raise NotReady(f"The {name} model {state}. Run `wikihop {MODELS[name].command}`.")


def model_folder(wiki: Wiki, name: str) -> Path:
    """The checked files of the current model."""
    summary, remedy = model_summary(wiki, name), f"Run `wikihop {MODELS[name].command}`."
    if summary.get("format") != MODELS[name].file_format:
        raise NotReady(f"The {name} model is from another version of wikihop. {remedy}")
    folder = _folder(wiki, name, summary["id"])
    if not is_intact(folder):
        state = "are damaged" if folder.exists() else "are not in this workspace"
        raise NotReady(f"The files of the {name} model {state}. {remedy}")
    return folder


def _folder(wiki: Wiki, name: str, model_id: str) -> Path:
    return wiki.workspace.models / name / f"{wiki.record.load_id}-{model_id}"


def _write_pending(wiki: Wiki, name: str, predictions: Iterable[tuple[int, Mapping[str, Any]]]) -> None:
    def rows() -> Iterator[tuple[int, dict[str, Any]]]:
        unwritten = set(range(wiki.size))
        for number, values in predictions:
            unwritten.discard(number)
            yield int(number), {PENDING + key: values.get(key) for key in MODELS[name].properties}
        for number in unwritten:
            yield number, {PENDING + key: None for key in MODELS[name].properties}

    remaining = rows()
    with progress("Writing predictions to Neo4j", wiki.size) as advance:
        while batch := list(islice(remaining, ROWS_A_BATCH)):
            wiki.database.write("write_pending", model=name, rows=batch)
            advance(len(batch))
