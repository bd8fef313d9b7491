"""`evaluate search`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from commands import output
from commands.options import Json, seed_option
from core.algorithms import Algorithm
from core.errors import BadInput


def search(
    games: Annotated[
        int | None, Option(min=1, max=1_000_000, help="500 random games by default, or all those given.")
    ] = None,
    goals: Annotated[int | None, Option(min=1, help="Play only this many of the goals.")] = None,
    pairs: Annotated[Path | None, Option(metavar="FILE", help="Play these: a start and a goal on each row.")] = None,
    human: Annotated[Path | None, Option(metavar="DIR", help="Play the games that people won in Wikispeedia.")] = None,
    algorithms: Annotated[
        list[Algorithm] | None, Option("--algorithm", help="All by default; ucs always plays. Repeatable.")
    ] = None,
    weights: Annotated[
        list[float] | None, Option("--weight", min=0, help="For astar; 0.8, 1, 2 and 4 by default. Repeatable.")
    ] = None,
    heuristic: Annotated[
        str | None, Option(metavar="any-goal|one-goal|FILE.py:NAME", help="What steers astar and greedy.")
    ] = None,
    paper: Annotated[bool, Option("--paper", help="Add the paper's model, trained anew for each of --goals.")] = False,
    seed: Annotated[int, seed_option("Chooses the games.")] = 0,
    out: Annotated[Path | None, Option(metavar="DIR", help="Write the plot and a CSV of the games here.")] = None,
    json: Json = False,
) -> None:
    """Play the same games with every player, on goals held out of training, and compare their fetches and paths.

    Example: wikihop evaluate search --games 5000 --out results
    """
    from core.pairs import read_pairs
    from services.evaluate_search import WEIGHTS, Trial, evaluate_search
    from store.wiki import open_wiki

    if pairs and human:
        raise BadInput("Give either --pairs or --human, not both.")
    if paper and not goals:
        raise BadInput("--paper trains a model for each goal, which takes seconds. Say how many, as in --goals 20.")
    chosen = algorithms or list(Algorithm)
    if heuristic and not any(algorithm.learned for algorithm in chosen):
        raise BadInput("--heuristic steers astar and greedy, and --algorithm names neither.")
    rows = read_pairs(pairs) if pairs else None
    trial = Trial(games, goals, seed, rows, human, chosen, weights or WEIGHTS, heuristic, paper)
    with open_wiki() as wiki:
        methods = evaluate_search(wiki, trial, out)
    output.present(methods, json, _show)


def _show(methods: list[dict[str, Any]]) -> None:
    first = methods[0]
    games = f"{output.counted(first['games'], 'game')} to {output.counted(first['goals'], 'goal')}"
    output.line(f"{games}; the shortest path is {first['shortest']:.2f} clicks on average.\n")
    output.table(
        ["Player", *_COLUMNS],
        [(method["method"], *(_cell(cell, method) for cell in _COLUMNS.values())) for method in methods],
    )
    output.line("\nWhat each may know. Text in advance costs no fetch: what it saves is lists of links.")
    by_knowledge: dict[str, dict[str, None]] = {}
    for method in methods:
        by_knowledge.setdefault(method["knows"], {})[method["method"].partition(" --")[0]] = None
    output.facts({"; ".join(names): knows for knows, names in by_knowledge.items()})


def _cell(template: str, method: dict[str, Any]) -> str:
    try:
        return template.format(**method, milliseconds=1000 * method["seconds"])
    except TypeError:  # a mean over no games
        return "none"


_COLUMNS = {
    "Clicks": "{clicks:.2f}",
    "Excess": "{excess:.1%}",
    "Won within 30\n(clicks)": "{won_within_30:.1%} ({clicks_within_30:.2f})",
    "Fetches: mean,\nmedian, p90": "{fetches:,.1f}  {median_fetches:,.0f}  {p90_fetches:,.0f}",
    "Fewer than ucs,\n95% interval": "{times_fewer:.1f}× {times_fewer_interval[0]:.1f}–{times_fewer_interval[1]:.1f}",
    "Round\ntrips": "{round_trips:,.1f}",
    "Time,\nms": "{milliseconds:,.1f}",
}
