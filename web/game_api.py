"""The endpoints of the game."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request

from core.algorithms import DEFAULT_WEIGHT, Algorithm, choose_algorithm
from search.game import Player
from services.attempt import Attempt, attempt
from services.challenge import Challenge, challenges
from services.check import Verdict, check
from services.hint import Hint, hints, legal_moves
from services.route_map import RouteMap, route_map, steps_along
from services.solve import DEFAULT_GOAL, Options, Solution, solve_game
from services.steps import Step
from web import limits
from web.parameters import Rules, Title, Titles, current_wiki, game

router = APIRouter(tags=["The game"])
_SLOW = [Depends(limits.take_turns)]


@router.get("/solve", summary="Find a route", dependencies=_SLOW)
def solve(
    request: Request,
    rules: Rules,
    start: Title,
    goal: Title = DEFAULT_GOAL,
    algorithm: Annotated[Algorithm | None, Query(description="bidirectional, or astar with a heuristic.")] = None,
    # Never free text: on the command line it may name a file to run.
    heuristic: Literal["any-goal", "one-goal"] | None = None,
    weight: float = DEFAULT_WEIGHT,
    batch: Annotated[int | None, Query(ge=1)] = None,
    max_fetches: Annotated[int | None, Query(ge=0, description="It can only lower the server's own cap.")] = None,
    all_paths: Annotated[bool, Query(alias="all", description="Count every shortest path, and list some.")] = False,
    limit: Annotated[int, Query(ge=1, le=limits.PATHS, description="The most paths that `all` lists.")] = 10,
    trace: bool = False,
) -> Solution:
    """As `solve --in-memory --json`. A game with no path is an answer too: see `status`."""
    chosen = choose_algorithm(algorithm, heuristic)
    player = Player(chosen, weight, batch, limits.most_fetches(chosen, max_fetches), all_paths=all_paths)
    options = Options(player, rules, heuristic, in_memory=True, trace=trace, limit=limit)
    return solve_game(*game(request, rules, start, goal), options)[0]


@router.get("/map", summary="All shortest paths, as a layered graph")
def all_shortest_paths(request: Request, rules: Rules, start: Title, goal: Title) -> RouteMap:
    """`links[n]` joins places in `layers[n]` to places in `layers[n + 1]`."""
    return route_map(*game(request, rules, start, goal), limits.most_fetches(Algorithm.BIDIRECTIONAL))


@router.get("/steps", summary="Where to click along a path")
def steps(request: Request, rules: Rules, titles: Titles) -> list[Step]:
    return steps_along(current_wiki(request), titles, rules)


@router.get("/attempt", summary="One player's try, for comparison", dependencies=_SLOW)
def players_attempt(request: Request, rules: Rules, start: Title, goal: Title, algorithm: Algorithm) -> Attempt:
    """The player reads one page at a time. The first pages that it fetched come with its route."""
    return attempt(*game(request, rules, start, goal), algorithm, limits.most_fetches(algorithm))


@router.get("/challenge", summary="A random game that can be won", dependencies=_SLOW)
def challenge(
    request: Request,
    rules: Rules,
    clicks: Annotated[int, Query(ge=1, le=10)] = 3,
    among: Annotated[int | None, Query(ge=0, description="Draw from this many most linked articles; 0: any.")] = None,
    seed: Annotated[int | None, Query(ge=0)] = None,
) -> Challenge:
    """As `challenge --json`."""
    return challenges(current_wiki(request), rules, 1, clicks, among, seed)[0]


@router.get("/check", summary="Judge a player's route")
def check_route(request: Request, rules: Rules, titles: Titles) -> Verdict:
    """As `check --json`."""
    return check(current_wiki(request), titles, rules, in_memory=True)


@router.get("/moves", summary="The pages that may be clicked from one")
def moves(request: Request, rules: Rules, title: Title, goal: Title) -> list[str]:
    return legal_moves(*game(request, rules, title, goal, "title"))


@router.get("/hint", summary="The links that the model would click", dependencies=_SLOW)
def hint(
    request: Request,
    rules: Rules,
    title: Title,
    goal: Title,
    visited: Annotated[list[str] | None, Query(max_length=limits.TITLES, description="Exact titles to skip.")] = None,
) -> list[Hint]:
    """Up to three, the best first."""
    return hints(*game(request, rules, title, goal, "title"), visited or ())
