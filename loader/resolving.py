"""From draft tables to staged ones: number the pages, follow redirects, and look up every link."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from core.pages import Origin
from core.progress import track
from core.site import Site
from core.tables import SCHEMAS, Staged, write_part
from core.workers import in_threads
from loader.drafts import read_drafts

MISSING = -1
MIN_LOOKUPS = 1_000_000
"""Links are looked up many at a time, because Arrow hashes every title anew for each call."""
ROWS_A_PART = 500_000

Numbers = NDArray[np.integer]
_ORIGIN_NAMES = pa.array([str(origin.name).lower() for origin in Origin])
_ORIGIN_VALUES = np.array([*Origin, 0], np.uint8)


@dataclass(frozen=True)
class _Part:
    number: int
    file: Path
    rows: Numbers
    """The rows of the draft file that are articles at their newest revision."""
    first: int
    """The number of the first of those pages."""

    def read(self, columns: Sequence[str] | None = None) -> pa.Table:
        table = read_drafts(self.file, columns)
        return table if len(self.rows) == table.num_rows else table.take(self.rows)

    @property
    def pages(self) -> Numbers:
        return np.arange(self.first, self.first + len(self.rows))

    @property
    def targets_file(self) -> Path:
        return self.file.with_suffix(".npy")


@dataclass(frozen=True)
class _Index:
    titles: pa.Array
    """The articles in the order of their numbers, then the redirects."""
    pages: Numbers
    """The page that each title leads to, and MISSING as one more item."""
    articles: int

    def find(self, titles: pa.ChunkedArray) -> Numbers:
        return self.pages[_positions(titles, self.titles)]


def resolve(files: Sequence[Path], folder: Path, site: Site) -> Staged:
    """Write the staged tables. Pages are numbered in the order of the drafts, which are deleted on the way."""
    parts, index, date = _number_pages(files, folder)
    links_in, links_out = _write_links(parts, index, folder)
    _write_categories(parts, folder)

    def write_pages(part: _Part) -> None:
        table, pages = part.read(), part.pages
        written, found = table["link_targets"].combine_chunks(), np.load(part.targets_file)
        titles = index.titles.take(pa.array(found, mask=found == MISSING)).cast(pa.string())
        targets = pa.ListArray.from_arrays(written.offsets, pc.coalesce(titles, written.values))
        columns = dict(zip(table.column_names, table.columns, strict=True))
        columns |= {"number": pages, "links_in": links_in[pages], "links_out": links_out[pages]}
        columns["link_targets"] = targets
        write_part(folder, "pages", part.number, pa.table({name: columns[name] for name in SCHEMAS["pages"].names}))
        part.file.unlink()

    for _ in track(in_threads(write_pages, parts), "Writing pages", len(parts)):
        pass
    redirects = len(index.titles) - index.articles
    return Staged(folder, replace(site, date=site.date or date), index.articles, redirects, int(links_out.sum()))


def _positions(values: pa.ChunkedArray, among: pa.Array) -> Numbers:
    """Where each value stands, or -1."""
    return pc.index_in(values, value_set=among).fill_null(-1).to_numpy()


def _number_pages(files: Sequence[Path], folder: Path) -> tuple[list[_Part], _Index, str | None]:
    tables = [read_drafts(file, ["title", "key", "timestamp", "revision", "written", "redirect"]) for file in files]
    bounds = np.cumsum([0, *(table.num_rows for table in tables)])
    heads = pa.concat_tables(tables)
    newest = _newest(heads)
    is_article = heads["written"].is_null().to_numpy()
    articles, redirects = np.flatnonzero(newest & is_article), heads.filter(newest & ~is_article)

    titles = pa.chunked_array([*heads["title"].take(articles).chunks, *redirects["title"].chunks], pa.string())
    titles = titles.combine_chunks()
    pages = _follow_redirects(len(articles), _positions(redirects["redirect"], titles))
    redirects = redirects.append_column("target", pa.array(pages[len(articles) : -1]))
    _write_in_parts(folder, "redirects", redirects.select(SCHEMAS["redirects"].names))

    firsts = np.searchsorted(articles, bounds)
    parts = [
        _Part(number, file, articles[firsts[number] : firsts[number + 1]] - bounds[number], int(firsts[number]))
        for number, file in enumerate(files)
        if firsts[number] < firsts[number + 1]
    ]
    return parts, _Index(titles, pages, len(articles)), (pc.max(heads["timestamp"]).as_py() or "")[:10] or None


def _newest(heads: pa.Table) -> NDArray[np.bool_]:
    """Which rows are the newest revision of their title. Of equals, the last one read is taken."""
    titles = heads["title"].combine_chunks().dictionary_encode()
    if len(titles.dictionary) == len(titles):
        return np.ones(len(titles), bool)
    order = pc.sort_indices(heads, [("timestamp", "ascending"), ("revision", "ascending")]).to_numpy()[::-1]
    newest = np.zeros(len(titles), bool)
    newest[order[np.unique(titles.indices.to_numpy()[order], return_index=True)[1]]] = True
    return newest


def _follow_redirects(articles: int, steps: Numbers) -> Numbers:
    """The article at the end of each title's chain. Each round doubles the length of the chains that are done."""
    ends = np.concatenate([np.arange(articles), steps, [MISSING]]).astype(np.int32)
    for _ in range(len(steps).bit_length()):
        ends[articles:] = ends[ends[articles:]]
    return np.where(ends < articles, ends, MISSING)


def _groups(parts: Sequence[_Part], columns: list[str], size: int) -> Iterator[list[tuple[_Part, pa.Table]]]:
    """Runs of parts with their columns, each run with at least `size` items in the lists of the first column."""
    group, items = [], 0
    for part in parts:
        table = part.read(columns)
        group.append((part, table))
        items += len(pc.list_flatten(table[columns[0]]))
        if items >= size or part is parts[-1]:
            yield group
            group, items = [], 0


def _owners(part: _Part, lists: pa.ChunkedArray) -> Numbers:
    return part.pages.repeat(pc.list_value_length(lists).to_numpy())


def _write_links(parts: Sequence[_Part], index: _Index, folder: Path) -> tuple[Numbers, Numbers]:
    """Write the distinct pairs, keep each occurrence's page for later, and count the links in and out."""
    links_in, links_out = np.zeros((2, index.articles), np.int32)

    def look_up() -> Iterator[tuple[_Part, pa.Table, Numbers]]:
        for group in _groups(parts, ["link_targets", "link_origins"], max(MIN_LOOKUPS, len(index.titles) // 2)):
            written = [pc.list_flatten(table["link_targets"]) for _, table in group]
            found = index.find(pa.chunked_array([chunk for some in written for chunk in some.chunks], pa.string()))
            for (part, table), targets in zip(group, np.split(found, np.cumsum([*map(len, written)])), strict=False):
                yield part, table, targets

    def write_pairs(job: tuple[_Part, pa.Table, Numbers]) -> tuple[Numbers, Numbers]:
        part, table, targets = job
        np.save(part.targets_file, targets)
        sources = _owners(part, table["link_targets"])
        origins = _ORIGIN_VALUES[_positions(pc.list_flatten(table["link_origins"]), _ORIGIN_NAMES)]
        real = (targets != MISSING) & (targets != sources)
        pairs, pair_of = np.unique(sources[real] * index.articles + targets[real], return_inverse=True)
        masks = np.zeros(len(pairs), np.uint8)
        np.bitwise_or.at(masks, pair_of, origins[real])
        sources, targets = np.divmod(pairs, index.articles)
        write_part(folder, "links", part.number, pa.table({"source": sources, "target": targets, "origins": masks}))
        return sources, targets

    for sources, targets in track(in_threads(write_pairs, look_up()), "Resolving links", len(parts)):
        np.add.at(links_out, sources, np.int32(1))
        np.add.at(links_in, targets, np.int32(1))
    return links_in, links_out


def _write_categories(parts: Sequence[_Part], folder: Path) -> None:
    numbers: dict[str, int] = {}
    for group in _groups(parts, ["categories"], ROWS_A_PART):
        names = [name for _, table in group for name in pc.list_flatten(table["categories"]).to_pylist()]
        pages = np.concatenate([_owners(part, table["categories"]) for part, table in group])
        categories = np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64)
        write_part(folder, "memberships", group[0][0].number, pa.table({"page": pages, "category": categories}))
    names_table = pa.table({"number": np.arange(len(numbers)), "name": pa.array(list(numbers), pa.string())})
    _write_in_parts(folder, "categories", names_table)


def _write_in_parts(folder: Path, name: str, table: pa.Table) -> None:
    for part, start in enumerate(range(0, table.num_rows, ROWS_A_PART)):
        write_part(folder, name, part, table.slice(start, ROWS_A_PART))
