"""What several endpoints take."""

from typing import Annotated

from fastapi import Depends, Query, Request

from core.rules import ORIGIN_NAMES, HouseRules
from services.board import Board
from store.titles import PageRef, find_pages
from store.wiki import Wiki
from web import limits
from web.problems import blaming


async def _house_rules(
    avoid: Annotated[list[str] | None, Query(max_length=limits.TITLES, description="Never pass these pages.")] = None,
    no_dates: Annotated[bool, Query(description="No pages about a day, year, decade or century.")] = False,
    no_lists: Annotated[bool, Query(description="No list pages.")] = False,
    origin: Annotated[list[str] | None, Query(description=f"Only links from {', '.join(ORIGIN_NAMES)}.")] = None,
) -> HouseRules:
    with blaming("origin"):
        return HouseRules.of(avoid, no_dates, no_lists, origin)


Rules = Annotated[HouseRules, Depends(_house_rules)]
Title = Annotated[str, Query(description="As people type it: a redirect, a pasted URL or another letter case will do.")]
Titles = Annotated[list[str], Query(alias="title", max_length=limits.TITLES, description="Each page, in order.")]


def current_wiki(request: Request) -> Wiki:
    """Endpoints call this themselves: as a dependency it would cost another turn in the thread pool."""
    return request.app.state.live.current()


def game(
    request: Request, rules: HouseRules, start: str, goal: str, start_name: str = "start"
) -> tuple[Board, PageRef, PageRef]:
    wiki = current_wiki(request)
    found = find_pages(wiki, [start, goal])
    with blaming(start_name):
        first = next(found)
    with blaming("goal"):
        last = next(found)
    with blaming("origin" if rules.origins and not wiki.site.has_anchors else "avoid"):
        return Board(wiki, rules, in_memory=True), first, last
