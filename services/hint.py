"""What a person who is playing may click, and what the model would."""

from collections.abc import Collection

import numpy as np
from typing_extensions import TypedDict

from core.links import Pages
from services.board import Board
from services.heuristics import heuristic_for
from store.pages import read_titles
from store.titles import PageRef

HINTS = 3


class Hint(TypedDict):
    title: str
    estimate: float
    """The clicks that the model expects a player to need from that page."""


def legal_moves(board: Board, page: PageRef, goal: PageRef) -> list[str]:
    return sorted(read_titles(board.wiki, _moves(board, page, goal)).values())


def hints(board: Board, page: PageRef, goal: PageRef, visited: Collection[str] = ()) -> list[Hint]:
    """The most promising links to pages not yet visited. The model knows what `greedy` does, and no true distance."""
    estimate = heuristic_for(board.wiki, goal.number, board.links(), banned=board.banned)
    moves = _moves(board, page, goal)
    if goal.number in moves:
        return [Hint(title=goal.title, estimate=0)]
    if not len(moves):
        return []
    estimates = estimate(moves)
    best = np.argsort(estimates, kind="stable")[: HINTS + len(visited)]
    titles = read_titles(board.wiki, moves[best])
    ranked = [Hint(title=titles[moves[at]], estimate=round(float(estimates[at]), 2)) for at in best]
    return [hint for hint in ranked if hint["title"] not in visited][:HINTS]


def _moves(board: Board, page: PageRef, goal: PageRef) -> Pages:
    return board.legal(board.links(), page.number, goal.number).read(np.array([page.number])).neighbours
