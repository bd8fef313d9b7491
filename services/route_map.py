"""All shortest paths of a game as one layered graph, and where to click along any of them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise

from typing_extensions import TypedDict

from core.errors import BadInput
from core.rules import HouseRules
from search.game import Player
from search.shortest_paths import ShortestPaths
from services.board import Board
from services.check import check
from services.solve import Options, Solution, solve_game
from services.steps import Step, describe_steps
from store.pages import read_titles
from store.titles import PageRef, find_pages
from store.wiki import Wiki

MOST_LINKS = 20_000


class RouteMap(TypedDict):
    solution: Solution
    layers: list[list[str]]
    """The pages 0, 1, 2… clicks from the start, those on the most paths first."""
    links: list[list[tuple[int, int]]]
    """For each click, the links that can make it, as places in one layer and in the next."""
    complete: bool
    """False if there were too many links, and the graph holds only the first paths."""


def route_map(board: Board, start: PageRef, goal: PageRef, max_fetches: int | None = None) -> RouteMap:
    options = Options(Player(max_fetches=max_fetches, all_paths=True), limit=1)
    solution, outcome = solve_game(board, start, goal, options)
    every = outcome.route and outcome.route.all_paths
    if not every:
        return RouteMap(solution=solution, layers=[], links=[], complete=True)
    paths = every if sum(map(len, every.steps)) <= MOST_LINKS else _first_paths(every)
    crossings = paths.crossings()
    layers = [[start.number], *({to for _, to in links} for links in paths.steps)]
    ranked = [sorted(layer, key=lambda page: (-crossings[page], page)) for layer in layers]
    place = {page: at for layer in ranked for at, page in enumerate(layer)}
    titles = read_titles(board.wiki, place)
    return RouteMap(
        solution=solution,
        layers=[[titles[page] for page in layer] for layer in ranked],
        links=[sorted((place[page], place[to]) for page, to in links) for links in paths.steps],
        complete=paths is every,
    )


def steps_along(wiki: Wiki, titles: Sequence[str], rules: HouseRules) -> list[Step]:
    if illegal := check(wiki, titles, rules, in_memory=True)["illegal_step"]:
        raise BadInput(illegal["reason"])
    return describe_steps(wiki, pairwise(page.number for page in find_pages(wiki, list(titles))), rules)


def _first_paths(paths: ShortestPaths) -> ShortestPaths:
    links = set(chain.from_iterable(map(pairwise, islice(paths, MOST_LINKS // len(paths.steps)))))
    return replace(paths, steps=[[link for link in step if link in links] for step in paths.steps])
