"""Find routes, and say what they cost."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from typing import NotRequired

import numpy as np
from typing_extensions import TypedDict

from core.algorithms import Algorithm
from core.errors import BadInput, NotReady
from core.links import LinkSource
from core.pairs import Pair
from core.progress import progress, track
from core.rules import HouseRules
from search.game import Outcome, Player, Status, play
from search.layered import layered
from services.board import Board
from services.heuristics import heuristic_for
from services.steps import Step, describe_steps
from store.links import Neo4jLinks
from store.pages import paths_exist, read_titles
from store.snapshot import discard_snapshot
from store.titles import PageRef, find_page
from store.wiki import Wiki

DEFAULT_GOAL = "Stanford University"

_Paths = list[list[int]]


@dataclass(frozen=True)
class Options:
    player: Player = field(default_factory=Player)
    rules: HouseRules = field(default_factory=HouseRules)
    heuristic: str | None = None
    in_memory: bool = False
    trace: bool = False
    limit: int = 10
    """The most paths to list with `all_paths`; 0 for all."""


class Solution(TypedDict):
    start: str
    goal: str
    algorithm: Algorithm
    knows: str
    status: Status
    reason: str | None
    path: list[str] | None
    clicks: int | None
    steps: list[Step]
    fetches: int
    round_trips: int
    seconds: float
    download_seconds: float | None
    """With a latency: what the game would take at one download a fetch."""
    date: str | None
    note: str
    trace: NotRequired[list[str]]
    path_count: NotRequired[int | None]
    paths: NotRequired[list[list[str]]]


class BadRow(TypedDict):
    start: str
    goal: str
    line: int
    error: str


def solve(wiki: Wiki, start: str, goal: str, options: Options) -> Solution:
    board = Board(wiki, options.rules, options.in_memory)
    return solve_game(board, find_page(wiki, start), find_page(wiki, goal), options)[0]


def solve_pairs(wiki: Wiki, pairs: Iterable[Pair], options: Options) -> Iterator[Solution | BadRow]:
    board = Board(wiki, options.rules, options.in_memory)
    for pair in track(pairs, "Solving"):
        try:
            if pair.error:
                raise BadInput(pair.error)
            start, goal = find_page(wiki, pair.start), find_page(wiki, pair.goal)
        except BadInput as error:
            yield BadRow(start=pair.start, goal=pair.goal, line=pair.line, error=str(error))
        else:
            yield solve_game(board, start, goal, options)[0]


def solve_game(board: Board, start: PageRef, goal: PageRef, options: Options) -> tuple[Solution, Outcome]:
    wiki = board.wiki
    outcome, paths, steps = _play_checked(board, start, goal, options)
    route, latency = outcome.route, options.player.latency
    solution = Solution(
        start=start.title,
        goal=goal.title,
        algorithm=options.player.algorithm,
        knows=options.player.algorithm.knows,
        status=outcome.status,
        reason=None if route else _why_not(board, start, goal, outcome),
        path=[start.title, *(step["to"] for step in steps)] if route else None,
        clicks=route.clicks if route else None,
        steps=steps,
        fetches=outcome.fetches,
        round_trips=outcome.round_trips,
        seconds=round(outcome.seconds, 6),
        download_seconds=round(outcome.fetches * latency, 6) if latency else None,
        date=wiki.site.date,
        note=_note(wiki),
    )
    if options.trace:
        titles = read_titles(wiki, outcome.trace)
        solution["trace"] = [titles[page] for page in outcome.trace]
    if options.player.all_paths:
        titles = read_titles(wiki, chain.from_iterable(paths))
        unfound = None if outcome.status == "limit" else 0
        solution["path_count"] = route.all_paths.count() if route and route.all_paths else unfound
        solution["paths"] = [[titles[page] for page in path] for path in paths]
    return solution, outcome


def _play_checked(board: Board, start: PageRef, goal: PageRef, options: Options) -> tuple[Outcome, _Paths, list[Step]]:
    """A game whose result holds in Neo4j as it is now, whatever was edited or loaded meanwhile."""
    wiki = board.wiki
    outcome, paths, steps = _play(board, start, goal, options)
    confirmed = _confirmed(wiki, paths, steps)
    if not (confirmed and board.in_memory):  # a search of a half-replaced graph may find a path, but not the shortest
        wiki.confirm_load()
    if not confirmed:
        # Deleting one link by hand and adding another leaves the counts, and so the snapshot, as they were.
        if board.in_memory and (paths or (outcome.status == "no_path" and _joined_in_neo4j(board, start, goal))):
            discard_snapshot(wiki)
            outcome, paths, steps = _play(board, start, goal, options)
        if paths and not _confirmed(wiki, paths, steps):
            raise NotReady("A link was deleted while this command ran. Run it again.")
    return outcome, paths, steps


def _play(board: Board, start: PageRef, goal: PageRef, options: Options) -> tuple[Outcome, _Paths, list[Step]]:
    """The outcome, the paths to show, and the steps of the first."""
    links, heuristic = board.links(), None
    if options.player.algorithm.learned:
        heuristic = heuristic_for(board.wiki, goal.number, links, options.heuristic, board.banned)
    source = board.legal(links, start.number, goal.number)
    with progress(f"Searching with {options.player.algorithm}"):
        outcome = play(source, start.number, goal.number, options.player, heuristic)
    if not outcome.route:
        return outcome, [], []
    paths = list(islice(outcome.route.all_paths or [outcome.route.path], options.limit or None))
    return outcome, paths, describe_steps(board.wiki, pairwise(outcome.route.path), board.rules)


def _confirmed(wiki: Wiki, paths: _Paths, steps: list[Step]) -> bool:
    """Whether there are paths, and Neo4j has them. Reading its steps has checked the first."""
    return bool(paths) and len(steps) == len(paths[0]) - 1 and (len(paths) == 1 or paths_exist(wiki, paths[1:]))


def _joined_in_neo4j(board: Board, start: PageRef, goal: PageRef) -> bool:
    links = Neo4jLinks(board.wiki, board.rules.origins)
    return layered(board.legal(links, start.number, goal.number), start.number, goal.number) is not None


def _why_not(board: Board, start: PageRef, goal: PageRef, outcome: Outcome) -> str:
    if outcome.status == "limit":
        return f"The search stopped at its limit of {outcome.fetches:,} fetches. There may still be a path."
    source = board.legal(board.links(), start.number, goal.number)
    if not _has_links(source, start.number, backward=False):
        cause = f"{start.title} has no links to other articles"
    elif not _has_links(source, goal.number, backward=True):
        cause = f"Nothing links to {goal.title}"
    elif reverse := layered(source, goal.number, start.number):
        cause = f"Only the reverse route exists, from {goal.title} to {start.title} in {len(reverse.steps)}"
    else:
        cause = f"No chain of links joins {start.title} and {goal.title} in either direction"
    return f"{cause}{' under these house rules' if board.rules else ''}."


def _has_links(source: LinkSource, page: int, backward: bool) -> bool:
    return bool(len(source.read(np.array([page]), backward).neighbours))


def _note(wiki: Wiki) -> str:
    dated = f" as of {wiki.site.date}" if wiki.site.date else ""
    gap = "; links that templates add are not in it" if wiki.site.has_anchors else ", which has no anchors"
    return f"From {wiki.site.name}{dated}{gap}."
