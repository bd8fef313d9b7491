"""Draft tables: pages as they were read, before any title is looked up. A file holds one batch."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from core.pages import title_key
from core.site import Site
from core.tables import SCHEMAS
from core.titles import TitleRules
from loader.dump import DumpPage, parse_pages
from loader.kinds import kind_of
from loader.wikitext import Scan, scan_all

_PAGES = SCHEMAS["pages"]
_FROM_SCAN = {
    "text": "text",
    **{f"link_{name}": name for name in ("targets", "anchors", "starts", "sections", "origins")},
    **{name: name for name in ("heading_starts", "closed_spans", "categories")},
}
_HEAD = {
    "title": pa.string(),
    "timestamp": pa.string(),
    "revision": pa.int64(),
    "kind": pa.string(),
    "written": pa.string(),
    "redirect": pa.string(),
}
_NO_TEXT = Scan("", [], [], [], [], [], [], [], [], set())


class Draft(NamedTuple):
    title: str
    timestamp: str = ""
    revision: int = 0
    kind: str = ""
    written: str | None = None
    """What a redirect says; None for an article."""
    redirect: str | None = None
    """The title of the article that a redirect names, if it names one."""
    scan: Scan = _NO_TEXT


class Batch(NamedTuple):
    """A file of whole `<page>` elements, which becomes a draft file of the same name."""

    file: Path
    site: Site
    source: Path


def draft_batch(batch: Batch) -> Counter[str]:
    """Scan the batch's articles, and count the pages of other namespaces."""
    rules = TitleRules(batch.site)
    pages: list[DumpPage] = []
    skipped: Counter[str] = Counter()
    for page in parse_pages(batch.file.read_bytes(), rules, batch.source):
        if page.namespace in batch.site.article_namespaces:
            pages.append(page)
        else:
            skipped[rules.namespace_name(page.namespace)] += not page.continued
    scans = iter(scan_all([page.wikitext for page in pages if page.redirect is None], rules))
    drafts = [_article(page, next(scans)) if page.redirect is None else _redirect(page, rules) for page in pages]
    write_drafts(batch.file, drafts)
    return skipped


def _article(page: DumpPage, scan: Scan) -> Draft:
    kind = kind_of(page.title, scan.templates, page.wikitext).value
    return Draft(page.title, page.timestamp, page.revision, kind, None, None, scan)


def _redirect(page: DumpPage, rules: TitleRules) -> Draft:
    target = rules.article((page.redirect or "").lstrip(":"), escaped=True)
    return Draft(page.title, page.timestamp, page.revision, "", page.redirect, target)


def write_drafts(file: Path, drafts: Sequence[Draft]) -> None:
    columns = {name: pa.array([row[n] for row in drafts], kind) for n, (name, kind) in enumerate(_HEAD.items())}
    columns["key"] = pa.array([title_key(draft.title) for draft in drafts], pa.string())
    for name, field in _FROM_SCAN.items():
        kind = pa.list_(pa.string()) if name == "categories" else _PAGES.field(name).type
        columns[name] = pa.array([getattr(draft.scan, field) for draft in drafts], kind)
    batch = pa.record_batch(columns)
    with file.open("wb") as sink, pa.ipc.new_file(sink, batch.schema) as writer:
        writer.write_batch(batch)


def read_drafts(file: Path, columns: Sequence[str] | None = None) -> pa.Table:
    """These columns, or all."""
    with pa.memory_map(str(file)) if columns else pa.OSFile(str(file)) as source:
        batch = pa.ipc.open_file(source).get_batch(0)
        if not columns:
            return pa.table(batch)
        # Copies, so that the few columns do not keep the whole file in memory.
        return pa.table({name: pa.concat_arrays([batch[name]]) for name in columns})
