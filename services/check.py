"""Judge a player's route."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from typing_extensions import TypedDict

from core.errors import BadInput
from core.links import LinkSource
from core.rules import HouseRules
from services.board import Board
from services.solve import Options, solve_game
from store.links import Neo4jLinks
from store.titles import PageRef, find_page
from store.wiki import Wiki

IllegalStep = TypedDict("IllegalStep", {"step": int, "from": str, "to": str, "reason": str})


class Verdict(TypedDict):
    start: str
    goal: str
    clicks: int
    legal: bool
    illegal_step: IllegalStep | None
    shortest: int | None
    excess: int | None
    shortest_path: list[str] | None


def check(wiki: Wiki, titles: Sequence[str], rules: HouseRules, in_memory: bool = False) -> Verdict:
    if len(titles) < 2:
        raise BadInput("A route needs at least two titles: the start and the goal.")
    board, route = Board(wiki, rules, in_memory), [find_page(wiki, title) for title in titles]
    illegal, clicks = _first_illegal_step(board, route), len(route) - 1
    best, _ = solve_game(board, route[0], route[-1], Options())
    return Verdict(
        start=route[0].title,
        goal=route[-1].title,
        clicks=clicks,
        legal=illegal is None,
        illegal_step=illegal,
        shortest=best["clicks"],
        excess=None if illegal or best["clicks"] is None else clicks - best["clicks"],
        shortest_path=best["path"],
    )


def _first_illegal_step(board: Board, route: list[PageRef]) -> IllegalStep | None:
    tests: list[tuple[LinkSource, str]] = [
        (Neo4jLinks(board.wiki), "{page} has no link to {to}."),
        (board.links(), "The link from {page} to {to} is not of an allowed origin."),
        (board.legal(board.links(), route[0].number, route[-1].number), "The house rules ban {to}."),
    ]
    for step, (page, to) in enumerate(pairwise(route), 1):
        for source, problem in tests:
            if to.number not in source.read(np.array([page.number])).neighbours:
                reason = problem.format(page=page.title, to=to.title)
                return {"step": step, "from": page.title, "to": to.title, "reason": reason}
    return None
