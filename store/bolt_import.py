"""Import staged tables into a running server, leaving whatever else it holds alone."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from core.progress import progress
from core.tables import read_batches
from core.workers import in_threads
from store.database import Database
from store.record import Record

BYTES_A_BATCH = 8 * 2**20


def import_over_bolt(database: Database, folder: Path, record: Record) -> None:
    database.write("replace_record", properties=record.properties())
    with progress("Clearing the way"):
        database.script("delete_wiki")
    counts = record.loaded
    # Nodes need no look-ups and take no shared locks, so one batch is packed while another is written.
    _send(database, "pages", _as_rows(folder, "pages"), counts.articles, writers=2)
    _send(database, "categories", _as_rows(folder, "categories"), counts.categories)
    with progress("Indexing the pages"):
        database.script("create_number_indexes")
    # One writer for relationships: concurrent batches deadlock.
    _send(database, "links", _as_columns(folder, "links"), counts.links)
    _send(database, "redirects", _as_rows(folder, "redirects"), counts.redirects)
    _send(database, "memberships", _as_columns(folder, "memberships"), counts.memberships)


def _send(database: Database, name: str, batches: Iterator[tuple[int, Any]], total: int, writers: int = 1) -> None:
    def write(batch: tuple[int, dict[str, Any]]) -> int:
        rows, parameters = batch
        database.write(f"create_{name}", **parameters)
        return rows

    with progress(f"Writing {name}", total) as advance:
        for rows in in_threads(write, batches, writers):
            advance(rows)


def _as_rows(folder: Path, name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for batch in read_batches(folder, name):
        step = max(1, batch.num_rows * BYTES_A_BATCH // max(1, batch.nbytes))
        for first in range(0, batch.num_rows, step):
            rows = batch.slice(first, step).to_pylist()
            yield len(rows), {"rows": rows}


def _as_columns(folder: Path, name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for batch in read_batches(folder, name, 50_000):
        yield batch.num_rows, {column: batch[column].to_numpy().tolist() for column in batch.schema.names}
