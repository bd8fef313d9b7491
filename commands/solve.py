"""`solve`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from commands import output
from commands.options import Avoid, Json, NoDates, NoLists, Origins
from commands.routes import show_comparison, show_solution
from core.algorithms import DEFAULT_WEIGHT, Algorithm, choose_algorithm
from core.errors import BadInput
from core.rules import HouseRules

if TYPE_CHECKING:
    from services.solve import BadRow, Solution


def solve(
    start: Annotated[str | None, Argument(help="With no start: UCS and A* from a random page.")] = None,
    goal: Annotated[str | None, Argument(help="Stanford University by default.")] = None,
    algorithm: Annotated[Algorithm | None, Option(help="bidirectional by default.")] = None,
    heuristic: Annotated[
        str | None, Option(metavar="any-goal|one-goal|FILE.py:NAME", help="What steers astar and greedy.")
    ] = None,
    weight: Annotated[float, Option(min=0, help="Higher: fewer fetches, longer paths (astar).")] = DEFAULT_WEIGHT,
    batch: Annotated[int | None, Option(min=1, help="Pages to read in one round trip.")] = None,
    max_fetches: Annotated[int | None, Option(min=0, help="Give up after reading this many pages.")] = None,
    latency: Annotated[float, Option(min=0, max=60_000, metavar="MS", help="Delay each round trip.")] = 0,
    all_paths: Annotated[bool, Option("--all", help="Count every shortest path, and list some.")] = False,
    limit: Annotated[int, Option(min=0, help="The most paths that --all lists; 0 for all.")] = 10,
    avoid: Avoid = None,
    no_dates: NoDates = False,
    no_lists: NoLists = False,
    origins: Origins = None,
    trace: Annotated[bool, Option("--trace", help="List the pages fetched, in order.")] = False,
    in_memory: Annotated[bool, Option("--in-memory", help="Search a cached snapshot of the graph.")] = False,
    pairs: Annotated[Path | None, Option(metavar="FILE", help="A start and a goal on each row; - for input.")] = None,
    seed: Annotated[int | None, Option(help="Repeat the random start.")] = None,
    json: Json = False,
) -> None:
    """Find a route from one page to another.

    Example: wikihop solve Zebra "Stanford University" --all --no-dates
    """
    from core.pairs import read_pairs
    from search.game import Player
    from services import solve as service
    from services.papers_game import papers_game
    from store.wiki import open_wiki

    if pairs and start is not None:
        raise BadInput("Give either titles or --pairs, not both.")
    chosen = choose_algorithm(algorithm, heuristic)
    player = Player(chosen, weight, batch, max_fetches, latency / 1000, all_paths)
    rules = HouseRules.of(avoid, no_dates, no_lists, origins)
    options = service.Options(player, rules, heuristic, in_memory, trace, limit)
    games = read_pairs(pairs) if pairs else None
    with open_wiki() as wiki:
        if games is not None:
            raise Exit(_show_rows(service.solve_pairs(wiki, games, options), json))
        if start is None:
            solutions = list(papers_game(wiki, options, algorithm or (chosen if all_paths else None), seed))
        else:
            solutions = [service.solve(wiki, start, service.DEFAULT_GOAL if goal is None else goal, options)]
    output.present(solutions, json, _show)
    raise Exit(0 if any(solution["status"] == "found" for solution in solutions) else 1)


def _show(solutions: list["Solution"]) -> None:
    if len(solutions) > 1:
        show_comparison(solutions)
    else:
        show_solution(solutions[0])


def _show_rows(rows: Iterable["Solution | BadRow"], json: bool) -> int:
    exit_code = 0
    for row in rows:
        fields = dict(row)
        if "error" in fields:
            exit_code = BadInput.exit_code
        if json:
            output.emit(row)
        elif "error" in row:
            output.line(f"{row['start']} → {row['goal']}: ", (str(fields["error"]), "red"))
        else:
            show_solution(row, brief=True)
    return exit_code
