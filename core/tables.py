"""The staged tables: what the loader writes and both import paths read."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from core.site import Site

_STRINGS, _INTEGERS = pa.list_(pa.string()), pa.list_(pa.int32())

# Pages and categories are numbered from 0 without gaps. No value is null; an empty list is fine.
SCHEMAS = {
    "pages": pa.schema(
        {
            "number": pa.int64(),
            "title": pa.string(),
            "key": pa.string(),
            "kind": pa.string(),
            "text": pa.string(),
            "links_in": pa.int32(),
            "links_out": pa.int32(),
            # Parallel lists, an item for each core.pages.Occurrence, in the order of the wikitext.
            "link_targets": _STRINGS,
            "link_anchors": _STRINGS,
            "link_starts": _INTEGERS,
            "link_sections": _STRINGS,
            "link_origins": _STRINGS,
            "heading_starts": _INTEGERS,
            "closed_spans": _INTEGERS,
        }
    ),
    # A row for each pair of articles, grouped by source. `origins` is a core.pages.Origin mask, 0 where unknown.
    "links": pa.schema({"source": pa.int64(), "target": pa.int64(), "origins": pa.int32()}),
    # `target` is the article at the end of the chain, or -1 if there is none; `written` is what the redirect says.
    "redirects": pa.schema({"title": pa.string(), "key": pa.string(), "target": pa.int64(), "written": pa.string()}),
    "categories": pa.schema({"number": pa.int64(), "name": pa.string()}),
    "memberships": pa.schema({"page": pa.int64(), "category": pa.int64()}),
}


@dataclass(frozen=True)
class Staged:
    folder: Path
    site: Site
    articles: int
    redirects: int
    links: int
    skipped: dict[str, int] = field(default_factory=dict)
    """Pages left out, by the name of their namespace."""


def write_part(folder: Path, name: str, part: int, table: pa.Table) -> None:
    """Write one part of a table. Processes may write different parts at once; a part should stay under 100 MB."""
    write_parquet(table.cast(SCHEMAS[name]), folder / f"{name}-{part:06}.parquet")


def write_parquet(table: pa.Table, path: Path) -> None:
    """Unencoded, since it is read once and then deleted."""
    pq.write_table(table, path, compression="none", use_dictionary=False, write_statistics=False)


def read_batches(folder: Path, name: str, rows: int = 10_000) -> Iterator[pa.RecordBatch]:
    for path in sorted(folder.glob(f"{name}-*.parquet")):
        with pq.ParquetFile(path) as part:
            yield from part.iter_batches(rows)


def read_table(folder: Path, name: str) -> pa.Table:
    return pa.Table.from_batches(read_batches(folder, name), SCHEMAS[name])
