"""Links to add to a draft in wikitext or plain text, and the draft with some of them put in."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from core.errors import BadInput
from core.pages import Kind, Page
from core.titles import TitleRules
from loader.wikitext import SourceSpan, scan_mapped
from ml.hashing import MISSING
from ml.hypertext.rules import Suggestion
from services.suggest import Suggester, Suggestions
from store.pages import read_pages
from store.titles import UnknownTitle, find_page
from store.wiki import Wiki

MAX_DRAFT_BYTES = 8 << 20
_FLUSH_PARAGRAPH = re.compile(r"(?:\A|\n[ \t\r]*+\n)\S")
_BREAKS_A_LINK = re.compile(r"[][{}|<>]|\n\s*\n")


class Draft(NamedTuple):
    wikitext: str
    title: str = ""


def suggest_draft(
    wiki: Wiki, text: str, title: str | None = None, threshold: float | None = None, limit: int = 0
) -> Suggestions:
    """Offsets are into `text`. A title keeps a page from linking to itself, and lets its backlinks count."""
    if len(text) > MAX_DRAFT_BYTES:
        raise BadInput(f"The draft is longer than the limit of {MAX_DRAFT_BYTES:,} characters.")
    if "\0" in text:
        raise BadInput("The draft is not text: it holds a null character.")
    suggester = Suggester(wiki, threshold, limit)
    if title:
        with suppress(UnknownTitle):
            title = find_page(wiki, title).title
    return suggest_drafts(wiki, suggester, [Draft(text, title or "")])[0]


def suggest_drafts(wiki: Wiki, suggester: Suggester, drafts: Sequence[Draft]) -> list[Suggestions]:
    rules = TitleRules(wiki.site)
    numbers = suggester.targets.find(draft.title for draft in drafts).tolist()
    known = read_pages(wiki, numbers) if any(number != MISSING for number in numbers) else {}
    pages, spans = [], []
    for draft, number in zip(drafts, numbers, strict=True):
        scan, span = scan_mapped(_indents_as_tabs(draft.wikitext), rules)
        number = number if number in known else MISSING
        pages.append(
            Page(number, draft.title, Kind.ARTICLE, scan.text, scan.occurrences, scan.heading_starts, scan.closed_spans)
        )
        spans.append(span)
    stored = [known.get(page.number) or replace(page, text="", closed_spans=[]) for page in pages] if known else None
    views = []
    for draft, page, span, proposals in zip(drafts, pages, spans, suggester.model.propose(pages, stored), strict=True):
        view = suggester.view(page, suggester.choose(page, proposals, partial(_can_be_written, draft.wikitext, span)))
        for link in view["links"]:
            link["start"], link["end"] = _place(span, link["start"], link["end"])
            link["anchor"] = draft.wikitext[link["start"] : link["end"]]
        views.append(view)
    return views


def insert_links(wiki: Wiki, text: str, links: Iterable[Mapping[str, Any]]) -> str:
    """The draft with these of its suggestions made into links, and nothing else changed."""
    rules, copied = TitleRules(wiki.site), 0
    pieces: list[str] = []
    for link in sorted(links, key=lambda link: link["start"]):
        start, end, target = link["start"], link["end"], link["target"]
        anchor = text[start:end]
        if (
            not copied <= start < end <= len(text)
            or anchor != link.get("anchor", anchor)
            or not _is_linkable(text, start, end)
        ):
            raise BadInput(f"The link to {target} does not fit the draft at {start} to {end}. Suggest again.")
        written = next((form for form in (target, f":{target}") if rules.article(form) == target), None)
        if not written:
            raise BadInput(f"“{target}” is no title of an article.")
        plain = rules.article(anchor) == target and not anchor.startswith(":") and "#" not in anchor
        pieces += (text[copied:start], f"[[{anchor}]]" if plain else f"[[{written}|{anchor}]]")
        copied = end
    return "".join(pieces) + text[copied:]


def _indents_as_tabs(draft: str) -> str:
    """In wikitext a line that starts with a space is code, but where every paragraph does, that is only its indent."""
    return draft if _FLUSH_PARAGRAPH.search(draft) else re.sub(r"(?m)^ ", "\t", draft)


def _can_be_written(wikitext: str, span: SourceSpan, link: Suggestion) -> bool:
    """Whether the wikitext has just the anchor's words there. They may be wrapped, or parted by any kind of space."""
    start, end = _place(span, link.start, link.end)
    words = unicodedata.normalize("NFC", wikitext[start:end]).split()
    return words == link.anchor.split() and _is_linkable(wikitext, start, end)


def _place(span: SourceSpan, start: int, end: int) -> tuple[int, int]:
    if whole := span(start, end):
        return whole
    first, last = span(start, start + 1), span(end - 1, end)
    return (first[0], last[1]) if first and last else (0, 0)


def _is_linkable(wikitext: str, start: int, end: int) -> bool:
    # MediaWiki reads `[[[` as no link, and would draw small letters after the link into it.
    before, after = wikitext[start - 1 : start], wikitext[end : end + 1]
    return before != "[" and not after.islower() and not _BREAKS_A_LINK.search(wikitext, start, end)
