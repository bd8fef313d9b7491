"""Read pages by their numbers."""

from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.links import Pages
from core.pages import Kind, Occurrence, Page, page_from_properties
from store.wiki import Wiki


class StoredStep(NamedTuple):
    title: str
    target: str
    text: str
    links: list[Occurrence]
    """The page's links to the target."""


def read_steps(wiki: Wiki, steps: list[tuple[int, int]]) -> list[StoredStep]:
    """Those of the steps that are links in Neo4j, in order."""
    stored = {
        tuple(step): StoredStep(title, target, text, [Occurrence(*link) for link in links])
        for step, title, target, text, links in wiki.database.read("steps", steps=steps)
    }
    return [stored[step] for step in steps if step in stored]


def read_pages(wiki: Wiki, numbers: Iterable[int]) -> dict[int, Page]:
    """Those of the pages that exist."""
    rows = wiki.database.read("pages", numbers=list(set(map(int, numbers))))
    pages = {}
    for properties, linked_by_hand in rows:
        page = pages[properties["number"]] = page_from_properties(properties)
        page.links.extend(map(Occurrence.bare, sorted(linked_by_hand)))
    return pages


def read_titles(wiki: Wiki, numbers: Iterable[int]) -> dict[int, str]:
    return dict(wiki.database.read("titles", numbers=list(set(map(int, numbers))))[0][0])


def read_neighbours(wiki: Wiki, number: int) -> tuple[set[str], set[str]]:
    """The titles that a page links to, and the names of its categories."""
    [(linked, categories)] = wiki.database.read("page_neighbours", number=number)
    return set(linked), set(categories)


def most_linked_title(wiki: Wiki) -> str:
    return wiki.database.read("most_linked_title")[0][0]


def pages_of_kinds(wiki: Wiki, kinds: Collection[Kind]) -> Pages:
    names = tuple(sorted(map(str, kinds)))
    return wiki.cached(names, lambda: np.array(wiki.database.read("pages_of_kinds", kinds=names)[0][0], np.int32))


def paths_exist(wiki: Wiki, paths: Iterable[list[int]]) -> bool:
    """Whether every step of these paths is a link in Neo4j."""
    steps = list({step for path in paths for step in pairwise(path)})
    return bool(wiki.database.read("count_existing_links", steps=steps)[0][0] == len(steps))
