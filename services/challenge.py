"""Random games that can be won."""

from itertools import chain

import numpy as np
from typing_extensions import TypedDict

from core.errors import BadInput
from core.links import LinkSource, Pages
from core.pages import Kind
from core.progress import progress
from core.rules import HouseRules
from search.layered import layered, pages_at_distance
from services.board import Board
from store.pages import pages_of_kinds, read_titles
from store.snapshot import snapshot
from store.wiki import Wiki

WELL_KNOWN = 1_000
TRIES_A_GAME, TRIES_A_START = 100, 5


class Challenge(TypedDict):
    start: str
    goal: str
    clicks: int


def challenges(
    wiki: Wiki, rules: HouseRules, count: int = 1, clicks: int = 3, among: int | None = None, seed: int | None = None
) -> list[Challenge]:
    """Distinct games whose shortest path has this many clicks, between the `among` most linked articles (0: any)."""
    board, chance = Board(wiki, rules, in_memory=True), np.random.default_rng(seed)
    pool, source = _well_known(board, among), board.legal(board.links())
    games: dict[tuple[int, int], None] = {}
    failures = 0
    with progress("Drawing games", count) as advance:
        while len(games) < count:
            if failures > TRIES_A_GAME or len(pool) < 2:
                raise BadInput(
                    f"Found {len(games)} of {count} games of {clicks} clicks between the {len(pool):,} most linked "
                    "articles. Try fewer --clicks, or a larger --among (0 for any article)."
                )
            game = _draw(source, pool, clicks, chance)
            if game is None or game in games:
                failures += 1
            else:
                games[game], failures = None, 0
                advance()
    titles = read_titles(wiki, chain.from_iterable(games))
    return [Challenge(start=titles[start], goal=titles[goal], clicks=clicks) for start, goal in games]


def _well_known(board: Board, among: int | None) -> Pages:
    graph = snapshot(board.wiki)
    fame = graph.incoming.degrees()
    eligible = fame + graph.outgoing.degrees() > 0
    eligible[board.banned] = False
    eligible[pages_of_kinds(board.wiki, [Kind.DATE, Kind.LIST, Kind.DISAMBIGUATION])] = False
    pages = eligible.nonzero()[0]
    if among is None:
        among = min(WELL_KNOWN, max(50, len(pages) // 4))
    return pages[np.argsort(-fame[pages], kind="stable")][: among or None]


def _draw(source: LinkSource, pool: Pages, clicks: int, chance: np.random.Generator) -> tuple[int, int] | None:
    start = int(chance.choice(pool))
    # A search between two pages is far cheaper than a sweep from one, and usually a few of them are enough.
    for goal in chance.choice(pool, TRIES_A_START).tolist():
        if (paths := layered(source, start, goal)) and len(paths.steps) == clicks:
            return start, goal
    goals = np.intersect1d(pages_at_distance(source, start, clicks), pool, assume_unique=True)
    return (start, int(chance.choice(goals))) if len(goals) else None
