"""List, run or open the Cypher library."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote, urlencode

from typing_extensions import TypedDict

from core.errors import BadInput, NotReady
from core.models import CLUSTERS, HYPERTEXT, ONE_GOAL
from store.library import STYLE_SHEET, Query, Value, library
from store.models import model_summary
from store.titles import find_page
from store.wiki import Wiki

STYLE = "style"
_TITLES = {"start", "goal", "title"}
_MODELS = {"clusters": CLUSTERS, "distance-errors": ONE_GOAL, "best-suggestions": HYPERTEXT}


class Entry(TypedDict):
    name: str
    description: str
    parameters: dict[str, Value]


class Opening(TypedDict):
    name: str
    cypher: str
    browser: str


def entries() -> list[Entry]:
    return [Entry(name=name, description=q.description, parameters=q.defaults) for name, q in library().items()]


def run(wiki: Wiki, name: str, settings: Sequence[str]) -> list[dict[str, Any]]:
    query = _find(name)
    if name in _MODELS:
        model_summary(wiki, _MODELS[name])
    try:
        return query.run(wiki.database, _values(wiki, query, settings))
    except NotReady as error:
        if "lucene.queryparser" in str(error):
            raise BadInput("The words are not a valid full-text query. Close every quote and bracket.") from error
        raise


def opening(wiki: Wiki, name: str, settings: Sequence[str]) -> Opening:
    """The text to paste into Browser, and a link that puts it in Browser's editor."""
    if name == STYLE:
        text = f":style {' '.join(STYLE_SHEET.read_text(encoding='utf-8').split())}"
    else:
        query = _find(name)
        text = query.pasteable(_values(wiki, query, settings)).strip()
    browser = wiki.database.address.browser
    link = f"{browser}{'&' if '?' in browser else '?'}{urlencode({'cmd': 'edit', 'arg': text}, quote_via=quote)}"
    return Opening(name=name, cypher=text, browser=link)


def _find(name: str) -> Query:
    if name not in (queries := library()):
        raise BadInput(f"There is no query “{name}”. Choose from {', '.join(queries)}.")
    return queries[name]


def _values(wiki: Wiki, query: Query, settings: Sequence[str]) -> dict[str, Value]:
    values = query.defaults
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals or name not in values:
            takes = " ".join(f"{known}=…" for known in values) or "no parameter"
            raise BadInput(f"{query.name} takes {takes}, not “{setting}”.")
        if isinstance(values[name], int) and not re.fullmatch("[0-9]{1,9}", value):
            raise BadInput(f"{name} must be a whole number, not “{value}”.")
        values[name] = type(values[name])(value)
    return {name: find_page(wiki, str(value)).title if name in _TITLES else value for name, value in values.items()}
