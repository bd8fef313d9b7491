"""A page as it is stored."""

from typing_extensions import TypedDict

from core.pages import NOT_IN_TEXT, Occurrence
from store.pages import read_neighbours, read_pages
from store.titles import find_page
from store.wiki import Wiki


class LinkView(TypedDict):
    target: str
    exists: bool
    anchor: str | None
    start: int | None
    end: int | None
    section: str | None
    origin: str | None


class PageView(TypedDict):
    title: str
    kind: str
    url: str | None
    categories: list[str]
    text: str
    heading_starts: list[int]
    links: list[LinkView]


def page(wiki: Wiki, typed: str) -> PageView:
    number = find_page(wiki, typed).number
    stored = read_pages(wiki, [number])[number]
    linked, categories = read_neighbours(wiki, number)
    return PageView(
        title=stored.title,
        kind=stored.kind,
        url=wiki.site.url_of(stored.title),
        categories=sorted(categories),
        text=stored.text,
        heading_starts=stored.heading_starts,
        links=[_view(link, link.target in linked or link.target == stored.title) for link in stored.links],
    )


def _view(link: Occurrence, exists: bool) -> LinkView:
    placed = link.start != NOT_IN_TEXT
    return LinkView(
        target=link.target,
        exists=exists,
        anchor=link.anchor or None,
        start=link.start if placed else None,
        end=link.start + len(link.anchor) if placed else None,
        section=link.section or None,
        origin=link.origin or None,
    )
