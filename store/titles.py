"""Find, complete and correct titles, through Neo4j's indexes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from core.errors import BadInput, NotReady
from core.pages import title_key
from core.typed_titles import MAX_LENGTH, readings, tidy
from store.database import Row
from store.wiki import Wiki


class PageRef(NamedTuple):
    number: int
    title: str


class UnknownTitle(BadInput):
    def __init__(self, message: str, nearest: list[str]) -> None:
        super().__init__(message)
        self.nearest = nearest


def find_page(wiki: Wiki, typed: str) -> PageRef:
    """The article that a typed title leads to. An exact match wins over another letter case."""
    return next(find_pages(wiki, [typed]))


def find_pages(wiki: Wiki, typed: list[str]) -> Iterator[PageRef]:
    """Several in one query. A title that leads nowhere fails when its turn comes."""
    each = [readings(title, wiki.site.article_url) for title in typed]
    titles = list(chain.from_iterable(each))
    rows = wiki.database.read("find_titles", titles=titles, keys=list(map(title_key, titles)))
    return (_best_match(wiki, title, meanings, rows) for title, meanings in zip(typed, each, strict=True))


def _best_match(wiki: Wiki, typed: str, meanings: list[str], rows: list[Row]) -> PageRef:
    if not meanings:
        raise BadInput("The title is empty.")
    keys = set(map(title_key, meanings))
    matches = [row for row in rows if row["key"] in keys or row["name"] in meanings]
    if not matches:
        wiki.confirm_load()
        nearest = nearest_titles(wiki, meanings[-1])
        dated = f" as of {wiki.site.date}" if wiki.site.date else ""
        hint = f" Nearest: {'; '.join(nearest)}." if nearest else ""
        raise UnknownTitle(f"There is no page “{meanings[-1]}” in {wiki.site.name}{dated}.{hint}", nearest)
    exact = meanings + [title[0].upper() + title[1:] for title in meanings]
    # The query puts the likeliest first, and min keeps that order among equals.
    match = min(matches, key=lambda row: exact.index(row["name"]) if row["name"] in exact else len(exact))
    if match["title"] is None:
        raise BadInput(
            f"“{match['name']}” redirects to “{match['written']}”, which leads to no article: "
            "it is missing, in another namespace, or part of a loop."
        )
    if match["number"] is None:
        wiki.number_new_pages()
        return find_page(wiki, typed)
    return PageRef(match["number"], match["title"])


def complete_title(wiki: Wiki, prefix: str, limit: int = 10) -> list[str]:
    """Articles with a title or redirect that starts so: an exact match first, then the most linked."""
    key = title_key(tidy(prefix[:MAX_LENGTH] + "|")[:-1])  # the mark keeps a trailing space
    return [title for (title,) in wiki.database.read("complete_title", key=key, limit=limit)] if key else []


def nearest_titles(wiki: Wiki, title: str, limit: int = 5) -> list[str]:
    from rapidfuzz import fuzz

    key = title_key(title)
    candidates = {title_key(found): found for found in complete_title(wiki, title, limit)}
    # Only word characters reach Lucene, so nothing that was typed is query syntax.
    if words := re.findall(r"\w{1,40}", key)[:8]:
        terms = " ".join(f"{word}^3 {word}~{1 if len(word) < 5 else 2}" for word in words)
        with suppress(NotReady):  # the index may still be building, and the title is unknown either way
            candidates.update(wiki.database.read("similar_titles", terms=terms))
    scores = {name: max(fuzz.ratio(key, name), 0.9 * fuzz.token_set_ratio(key, name)) for name in candidates}
    ranked = sorted((name for name in candidates if scores[name] >= 55), key=lambda name: (-scores[name], name))
    return list(dict.fromkeys(candidates[name] for name in ranked))[:limit]
