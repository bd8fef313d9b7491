"""Suggestions for every article of an XML export or dump, as files that an admin can review and apply."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from core.errors import BadInput
from core.files import make_folder
from core.progress import track
from core.spreadsheets import write_csv
from core.workers import in_processes
from core.workspace import Workspace
from loader.dump import DumpPage, read_dump
from services.suggest import Suggester, Suggestions
from services.suggest_draft import Draft, insert_links, suggest_drafts
from store.wiki import Wiki, open_wiki

_CHARACTERS_A_BATCH = 1_000_000
_LINKS, _PAGES, _FOLDER = "suggestions.csv", "pages.csv", "pages"


class Reviewed(NamedTuple):
    page: DumpPage
    suggestions: Suggestions


def suggest_export(
    wiki: Wiki, paths: Iterable[Path], threshold: float | None = None, limit: int = 0
) -> Iterator[Reviewed]:
    """Offsets are into each article's wikitext."""
    Suggester(wiki, threshold, limit)  # a missing model or a bad setting fails before any reading
    pages = (page for path in paths for page in read_dump(path)[1])
    batches = _batches(
        page for page in pages if page.namespace in wiki.site.article_namespaces and page.redirect is None
    )
    first = list(islice(batches, 2))
    review = partial(_review, wiki.workspace, threshold, limit)
    yield from chain.from_iterable((in_processes if len(first) > 1 else map)(review, chain(first, batches)))


def write_review(wiki: Wiki, reviewed: Iterable[Reviewed], out: Path) -> list[Suggestions]:
    """Write a row for each link, a row for each changed page, and its new wikitext. A failure leaves none of them."""
    # The old files may hold an admin's review, and mixed with new ones would be applied by mistake.
    if taken := [name for name in (_LINKS, _PAGES, _FOLDER) if (out / name).exists()]:
        raise BadInput(f"{out / taken[0]} exists. Choose another --out, or move it away.")
    make_folder(out)
    links: list[tuple] = []
    pages: list[tuple] = []
    views = []
    with TemporaryDirectory(prefix=".unfinished-", dir=out) as temporary:
        folder = Path(temporary)
        (folder / _FOLDER).mkdir()
        for page, view in track(reviewed, "Suggesting links"):
            views.append(view)
            if not view["links"]:
                continue
            # The number keeps apart titles that differ only in case or punctuation.
            name = re.sub(r"\W+", "_", page.title)[:50]
            file = f"{_FOLDER}/{len(pages) + 1}-{name}-r{page.revision}.wiki"
            (folder / file).write_bytes(insert_links(wiki, page.wikitext, view["links"]).encode())
            pages.append((page.title, page.revision, page.timestamp, len(view["links"]), file))
            links += [
                (page.title, page.revision, link["anchor"], link["target"], link["score"], link["context"])
                for link in view["links"]
            ]
        write_csv(folder / _LINKS, ("title", "base_revision", "anchor", "target", "score", "context"), links)
        write_csv(folder / _PAGES, ("title", "base_revision", "base_timestamp", "links", "file"), pages)
        for name in (_FOLDER, _PAGES, _LINKS):
            (folder / name).rename(out / name)
    return views


def _batches(pages: Iterable[DumpPage]) -> Iterator[list[DumpPage]]:
    batch, characters = [], 0
    for page in pages:
        batch.append(page)
        characters += len(page.wikitext)
        if characters >= _CHARACTERS_A_BATCH:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _review(workspace: Workspace, threshold: float | None, limit: int, batch: list[DumpPage]) -> list[Reviewed]:
    """It may run in another process, so it opens the wiki itself. The model is memory-mapped, and so shared."""
    with open_wiki(workspace) as wiki, threadpool_limits(1, "blas"):
        drafts = [Draft(page.wikitext, page.title) for page in batch]
        return list(map(Reviewed, batch, suggest_drafts(wiki, Suggester(wiki, threshold, limit), drafts)))
