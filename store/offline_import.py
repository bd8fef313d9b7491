"""Build a whole database from staged tables with Neo4j's offline importer."""

import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.progress import progress
from core.tables import SCHEMAS, read_batches, read_table, write_parquet
from core.workers import in_threads
from store.record import Record
from store.server import java

NODES = {"Page": "pages", "Redirect": "redirects", "Category": "categories", "Wikihop": "record"}
RELATIONSHIPS = {"LINKS_TO": "links", "REDIRECTS_TO": "redirections", "IN_CATEGORY": "memberships"}


def build_database(staged: Path, record: Record, home: Path) -> Path:
    """Import into the new folder `home`, and return the data folder there. No running server is touched."""
    home.mkdir()
    with progress("Importing into Neo4j"):
        written = _write_inputs(staged, record, home)
        inputs = [f"--nodes={label}={name}-[0-9]+.parquet" for label, name in NODES.items() if name in written]
        inputs += [
            f"--relationships={kind}={name}-[0-9]+.parquet" for kind, name in RELATIONSHIPS.items() if name in written
        ]
        options = ["--input-type=parquet", "--id-type=integer", "--bad-tolerance=0", "--verbose"]
        options.append(f"--threads={os.cpu_count()}")
        java.admin(home, ["database", "import", "full", "neo4j", *options, *inputs], ["-Xmx1g", "-XX:+UseParallelGC"])
    return home / "data"


def _write_inputs(staged: Path, record: Record, home: Path) -> set[str]:
    """Write the tables under the column names that tell the importer their meaning. It refuses an empty file."""

    def write(name: str, batches: Iterable[pa.RecordBatch | pa.Table], columns: list[str]) -> str | None:
        part = 0
        for part, batch in enumerate(filter(len, batches), 1):
            write_parquet(pa.table(batch.columns, names=columns), home / f"{name}-{part:06}.parquet")
        return name if part else None

    page_columns = [_typed(field) for field in SCHEMAS["pages"]]
    redirects = read_table(staged, "redirects")
    redirects = redirects.append_column("id", pa.array(np.arange(len(redirects))))
    resolved = redirects.filter(pc.field("target") >= 0)
    properties = pa.Table.from_pylist([{"id": 0} | {k: v for k, v in record.properties().items() if v is not None}])
    tables = [
        ("pages", read_batches(staged, "pages"), ["number:ID(Page)", *page_columns[1:]]),
        ("links", read_batches(staged, "links", 500_000), [":START_ID(Page)", ":END_ID(Page)", "origins"]),
        ("categories", read_batches(staged, "categories", 500_000), ["number:ID(Category)", "name"]),
        ("memberships", read_batches(staged, "memberships", 500_000), [":START_ID(Page)", ":END_ID(Category)"]),
        ("redirects", [redirects.drop_columns("target")], ["title", "key", "written", ":ID(Redirect)"]),
        ("redirections", [resolved.select(["id", "target"])], [":START_ID(Redirect)", ":END_ID(Page)"]),
        ("record", [properties], [":ID(Wikihop)", *properties.column_names[1:]]),
    ]
    return set(filter(None, in_threads(lambda table: write(*table), tables, len(tables))))


def _typed(field: pa.Field) -> str:
    if not pa.types.is_list(field.type):
        return str(field.name)
    return f"{field.name}:{'string' if pa.types.is_string(field.type.value_type) else 'int'}[]"
