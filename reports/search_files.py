"""The files of `evaluate search`: a row for each game and method, and fetches plotted against path length."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, PercentFormatter, StrMethodFormatter

from core.algorithms import Algorithm
from core.spreadsheets import write_csv
from reports.search_evaluation import Played, Score
from reports.style import BLUE, COLOURS, MARKERS, as_png
from search.game import Player

_POINT_COLOURS = [colour for colour in COLOURS if colour != BLUE]


def write_files(
    folder: Path,
    wiki: str,
    scores: Sequence[Score],
    players: Mapping[str, Player],
    results: Mapping[str, Sequence[Played]],
    titles: Mapping[int, str],
) -> None:
    write_csv(
        folder / "games.csv",
        ["method", "start", "goal", "shortest", *Played._fields[1:]],
        (
            (method, titles[game.start], titles[game.goal], game.shortest, *result)
            for method, played in results.items()
            for game, *result in played
        ),
    )
    (folder / "fetches.png").write_bytes(plot_trade_off(wiki, scores, players))


@as_png
def plot_trade_off(wiki: str, scores: Sequence[Score], players: Mapping[str, Player]) -> Figure:
    """A* over its weights as a curve, and every other method as a point."""
    figure = Figure(figsize=(8, 5))
    axes = figure.subplots()
    won = [each for each in scores if each.excess is not None]
    weighted = [each for each in won if each.method.partition(" --weight")[0] == Algorithm.ASTAR]
    if weighted:
        axes.plot([each.excess or 0 for each in weighted], [each.fetches for each in weighted], "o-", color=BLUE)
        axes.lines[0].set_label("astar, by weight")
    for each in weighted:
        place = (each.excess or 0, each.fetches)
        axes.annotate(f"{players[each.method].weight:g}", place, (4, 5), textcoords="offset points", color=BLUE)
    for number, each in enumerate(each for each in won if each not in weighted):
        marker, colour = MARKERS[(number + 1) % len(MARKERS)], _POINT_COLOURS[number % len(_POINT_COLOURS)]
        axes.plot(each.excess or 0, each.fetches, marker, label=each.method, color=colour, fillstyle="none")
    axes.set_xscale("symlog", linthresh=0.01)
    axes.set_xlim(left=-0.002)
    axes.set_yscale("log")
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.yaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), major_formatter=StrMethodFormatter("{x:,g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.set(xlabel="Clicks beyond the shortest path (logarithmic above 1%)", ylabel="Mean pages fetched")
    axes.set_title(f"Fetches against path length: {scores[0].games:,} games on {wiki}")
    figure.legend(loc="outside right center")
    return figure
