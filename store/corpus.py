"""Read a whole wiki from Neo4j."""

from collections import defaultdict
from typing import Any

import pyarrow as pa

from core.corpus import Corpus
from core.progress import track
from core.tables import SCHEMAS
from core.workers import in_threads
from store.snapshot import snapshot
from store.wiki import Wiki

PAGES_A_BATCH = 2_000


def read_corpus(wiki: Wiki) -> Corpus:
    graph, schema = snapshot(wiki), SCHEMAS["pages"]
    blank: dict[str, Any] = {
        field.name: [] if pa.types.is_list(field.type) else "" if pa.types.is_string(field.type) else 0
        for field in schema
    }
    categories: dict[int, list[str]] = defaultdict(list)

    def read(first: int) -> pa.RecordBatch:
        end = min(first + PAGES_A_BATCH, wiki.size)
        rows = [{**blank, "number": number} for number in range(first, end)]
        for page, names in wiki.database.read("page_range", first=first, end=end):
            rows[page["number"] - first].update((key, value) for key, value in page.items() if value is not None)
            categories[page["number"]] = sorted(names)
        return pa.RecordBatch.from_pylist(rows, schema)

    firsts = range(0, wiki.size, PAGES_A_BATCH)
    pages = pa.Table.from_batches(track(in_threads(read, firsts), "Reading the pages from Neo4j", len(firsts)), schema)
    # The stored counts are those of the load, and links may have been edited since.
    for name, adjacency in {"links_in": graph.incoming, "links_out": graph.outgoing}.items():
        pages = pages.set_column(schema.get_field_index(name), name, pa.array(adjacency.degrees(), pa.int32()))
    redirects = dict(wiki.database.read("redirects")[0][0])
    wiki.confirm_load()
    return Corpus(wiki.site, pages, graph, redirects, [categories[number] for number in range(wiki.size)])
