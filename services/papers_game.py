"""The game paper's own game, which `solve` plays when it is given no titles."""

import random
from collections.abc import Iterator
from dataclasses import replace

from core.algorithms import Algorithm
from core.models import ONE_GOAL
from core.terminal import say
from search.layered import layered
from services.board import Board
from services.heuristics import trained_heuristic
from services.solve import DEFAULT_GOAL, Options, Solution, solve_game
from store.pages import most_linked_title, read_titles
from store.titles import PageRef, UnknownTitle, find_page
from store.wiki import Wiki

RANDOM_STARTS = 50


def papers_game(wiki: Wiki, options: Options, algorithm: Algorithm | None, seed: int | None) -> Iterator[Solution]:
    """From a random page to the default goal: UCS and, once trained, A*, both a page at a time."""
    board, goal = Board(wiki, options.rules, options.in_memory), _default_goal(wiki)
    start = _random_start(board, goal, random.Random(seed))
    trained = options.heuristic or trained_heuristic(wiki, goal.number)
    if not trained and not algorithm:
        say("Run `wikihop train distance` to see A* beside UCS.")
    for each in [algorithm] if algorithm else [Algorithm.UCS, Algorithm.ASTAR][: 2 if trained else 1]:
        player = replace(options.player, algorithm=each, batch=options.player.batch or (None if algorithm else 1))
        yield solve_game(board, start, goal, replace(options, player=player))[0]


def _default_goal(wiki: Wiki) -> PageRef:
    try:
        return find_page(wiki, DEFAULT_GOAL)
    except UnknownTitle:
        trained_for = wiki.record.models.get(ONE_GOAL, {}).get("goal")
        goal = find_page(wiki, trained_for or most_linked_title(wiki))
        say(f"{wiki.site.name} has no page {DEFAULT_GOAL}, so the goal is {goal.title}.")
        return goal


def _random_start(board: Board, goal: PageRef, chance: random.Random) -> PageRef:
    """A page that can reach the goal, if a few draws find one."""
    drawn = chance.sample(range(board.wiki.size), min(RANDOM_STARTS, board.wiki.size))
    titles = read_titles(board.wiki, drawn)
    pages = [page for page in drawn if page in titles and page != goal.number] or [goal.number]
    reaching = (page for page in pages if layered(board.legal(board.links(), page, goal.number), page, goal.number))
    start = next(reaching, pages[0])
    return PageRef(start, titles.get(start, goal.title))
