"""One player's try at a game, fit to be compared with another's."""

from typing_extensions import TypedDict

from core.algorithms import Algorithm
from search.game import Player
from services.board import Board
from services.solve import Options, Solution, solve_game
from store.pages import read_titles
from store.titles import PageRef

FIRST_FETCHES = 200


class Attempt(TypedDict):
    solution: Solution
    first_fetched: list[str]
    """The beginning of the trace, which for a blind player may be most of the wiki."""


def attempt(board: Board, start: PageRef, goal: PageRef, algorithm: Algorithm, max_fetches: int | None) -> Attempt:
    """It reads one page at a time, so that it is not charged for pages that a batch wasted."""
    solution, outcome = solve_game(board, start, goal, Options(Player(algorithm, batch=1, max_fetches=max_fetches)))
    first = outcome.trace[:FIRST_FETCHES]
    titles = read_titles(board.wiki, first)
    return Attempt(solution=solution, first_fetched=[titles[page] for page in first])
