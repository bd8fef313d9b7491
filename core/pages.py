"""A page as it is stored, and the words that describe its links."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntFlag, StrEnum
from typing import Any, NamedTuple

NOT_IN_TEXT = -1


class Kind(StrEnum):
    ARTICLE = "article"
    DISAMBIGUATION = "disambiguation"
    LIST = "list"
    DATE = "date"


class Origin(IntFlag):
    """Where in the wikitext a link stands. The values are stored on LINKS_TO, the lower-case names on Page."""

    PROSE = 1
    LIST = 2
    TEMPLATE = 4
    TABLE = 8
    CAPTION = 16
    REFERENCE = 32
    HATNOTE = 64


class Occurrence(NamedTuple):
    """One link on a page. Where the source has no anchors, `anchor`, `section` and `origin` are empty."""

    target: str
    """The article after redirects, or the title of a missing page."""
    anchor: str
    start: int
    """Where the anchor stands in the page's text, in code points, or NOT_IN_TEXT."""
    section: str
    """Empty in the lead."""
    origin: str

    @classmethod
    def bare(cls, target: str) -> "Occurrence":
        """A link of which only the target is known."""
        return cls(target, "", NOT_IN_TEXT, "", "")


@dataclass(frozen=True)
class Page:
    number: int
    title: str
    kind: str
    text: str
    links: list[Occurrence]
    heading_starts: list[int]
    """Each heading is a line of the text."""
    closed_spans: list[int]
    """Start, end, start, end… of the text that takes no new link: headings, code, quotations, templates' output."""


def page_from_properties(stored: Mapping[str, Any]) -> Page:
    """A Page from its node or its table row. One made by hand in Browser may have only a number and a title."""
    lists = [stored.get(f"link_{name}s") or [] for name in Occurrence._fields]
    return Page(
        number=stored["number"],
        title=stored["title"],
        kind=stored.get("kind") or Kind.ARTICLE,
        text=stored.get("text") or "",
        links=list(map(Occurrence, *lists)),
        heading_starts=stored.get("heading_starts") or [],
        closed_spans=stored.get("closed_spans") or [],
    )


def title_key(title: str) -> str:
    """What titles that differ only in letter case share. It is indexed, for look-up and completion."""
    return unicodedata.normalize("NFC", title.casefold())
