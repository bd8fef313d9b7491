"""The game paper's three figures, and those of its future work."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, PercentFormatter, StrMethodFormatter
from mpl_toolkits.mplot3d import Axes3D, proj3d

from core.pages import Kind
from reports.papers.game_maps import Crossings, PageMap
from reports.papers.report import Row
from reports.style import BLUE, DASHES, GREEN, GREY, MARKERS, ORANGE, PINK, RED, as_png

_SERIES = (BLUE, ORANGE, GREEN, PINK, RED)
_SIZED_PAGES, _NAMED_PAGES = 100, 9
_MOST_DOTS = 20_000


@as_png
def distances(title: str, rows: Sequence[Row]) -> Figure:
    figure = Figure(figsize=(7.5, 4))
    axes = figure.subplots()
    bars = axes.bar(
        [row["distance"] for row in rows], [row["n"] for row in rows], color=[BLUE] * (len(rows) - 1) + [GREY]
    )
    axes.bar_label(bars, fmt="{:,.0f}", padding=2, fontsize=9)
    axes.set(xlabel="Clicks on the shortest path", ylabel="Pages", title=_short(title))
    axes.margins(y=0.1)
    axes.grid(False, axis="x")
    return figure


@as_png
def cluster_losses(title: str, losses: Mapping[int, float], chosen: int, papers_k: int) -> Figure:
    figure = Figure(figsize=(7, 4.2))
    axes = figure.subplots()
    axes.plot(list(losses), list(losses.values()), "o-", color=BLUE, markersize=4, label="loss")
    axes.plot(chosen, losses[chosen], "D", color=RED, markersize=10, label=f"our elbow, k = {chosen}")
    axes.axvline(papers_k, color=GREY, linestyle="--", label=f"the paper's k = {papers_k}")
    axes.xaxis.set_major_locator(MaxNLocator(20, integer=True))
    axes.set(xlabel="Clusters, k", ylabel="Mean squared distance to the cluster's middle", title=title)
    axes.legend()
    return figure


@as_png
def map_in_3d(title: str, pages: PageMap, crossings: Crossings, titles: Sequence[str]) -> Figure:
    figure = Figure(figsize=(12, 6.2))
    crossed, named = crossings.most_crossed(_SIZED_PAGES), crossings.most_crossed(_NAMED_PAGES)
    sizes = 8 + 900 * crossings.of_page / max(crossings.of_page.max(), 1)
    for view, angles in enumerate([(18, -60), (28, 35)], 1):
        axes = figure.add_subplot(1, 2, view, projection="3d", computed_zorder=False)
        axes.scatter(*_thinned(pages.places).T, s=3, color=GREY, alpha=0.4, linewidths=0, depthshade=False)
        for special, colour, marker in ((False, BLUE, "o"), (True, ORANGE, "^")):
            shown = crossed[pages.dates_and_lists[crossed] == special]
            look = {"color": colour, "marker": marker, "edgecolors": "white", "linewidths": 0.4}
            axes.scatter(*pages.places[shown].T, s=sizes[shown], alpha=0.6, depthshade=False, **look)
        axes.view_init(*angles)
        axes.set_box_aspect(None, zoom=0.9)
        axes.set(xlabel=_axis(pages, 0), ylabel=_axis(pages, 1), zlabel=_axis(pages, 2))
        axes.tick_params(labelsize=8)
        axes.locator_params(nbins=5)
        _number(axes, pages.places[named])
    keys = [
        axes.plot([], [], [], marker, color=colour, label=label)[0]
        for marker, colour, label in (
            (".", GREY, "any page"),
            ("o", BLUE, f"the {len(crossed)} most crossed, sized by their shortest paths"),
            ("^", ORANGE, "dates and lists among those"),
        )
    ]
    figure.legend(handles=keys, loc="outside lower left")
    if len(named):
        names = [
            axes.plot([], [], [], " ", label=f"{at}  {_short(titles[page], 32)}")[0] for at, page in enumerate(named, 1)
        ]
        figure.legend(handles=names, loc="outside lower right", ncols=3, handlelength=0)
    figure.suptitle(_short(title))
    return figure


def _number(axes: Axes3D, places: np.ndarray) -> None:
    """Hubs lie close together, so their numbers stand in a row above, with a line down to each."""
    across, up, _ = proj3d.proj_transform(*places.T, axes.get_proj())
    look = {"textcoords": "axes fraction", "ha": "center", "arrowprops": {"arrowstyle": "-", "linewidth": 0.5}}
    for slot, rank in enumerate(np.argsort(across)):
        axes.annotate(str(rank + 1), (across[rank], up[rank]), (0.3 + 0.06 * slot, 0.93), **look)


@as_png
def map_in_2d(title: str, pages: PageMap) -> Figure:
    figure = Figure(figsize=(8, 5.5))
    axes = figure.subplots()
    rest, others = _thinned(pages.places[~pages.dates_and_lists]), np.count_nonzero(~pages.dates_and_lists)
    axes.scatter(rest[:, 0], rest[:, 1], s=6, color=GREY, alpha=0.45, linewidths=0, label=f"other pages ({others:,})")
    for kind, colour, marker in ((Kind.DATE, ORANGE, "^"), (Kind.LIST, BLUE, "s")):
        places = pages.places[pages.kinds == kind, :2]
        label = f"{kind} pages ({len(places):,})"
        axes.scatter(places[:, 0], places[:, 1], 30, colour, marker=marker, edgecolors="black", lw=0.4, label=label)
    axes.set(xlabel=_axis(pages, 0), ylabel=_axis(pages, 1), title=title)
    figure.legend(loc="outside lower center", ncols=3)
    return figure


@as_png
def learning_curve(title: str, rows: Sequence[Row]) -> Figure:
    """Methods with one row are level lines."""
    figure = Figure(figsize=(10, 4.6))
    for axes, key in zip(figure.subplots(1, 2), ("accuracy", "mean_error"), strict=True):
        dashes = iter(DASHES)
        for number, (method, group) in enumerate(groupby(rows, lambda row: row["method"])):
            sizes, values = zip(*((row["training_pages"], row[key]) for row in group), strict=True)
            colour = (GREY, *_SERIES)[number]
            if len(sizes) > 1:
                axes.plot(sizes, values, marker=MARKERS[number], color=colour, label=method)
            else:
                axes.axhline(values[0], linestyle=next(dashes), color=colour, label=method)
        sizes = tuple(sorted({row["training_pages"] for row in rows} - {None}))
        axes.set(xscale="log", xlabel="Training pages", xlim=(sizes[0] / 1.2, sizes[-1] * 1.2))
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes], rotation=45)
        axes.minorticks_off()
        axes.set_ylabel("Accuracy" if key == "accuracy" else "Mean error in clicks")
    figure.axes[0].yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.suptitle(_short(title))
    return figure


@as_png
def weights(title: str, rows: Sequence[Row]) -> Figure:
    """For each heuristic, A* over its weights, with greedy play as the last step."""
    figure = Figure(figsize=(10, 4.4))
    for axes, key in zip(figure.subplots(1, 2), ("fetches", "excess"), strict=True):
        for number, (heuristic, group) in enumerate(groupby(rows, lambda row: row["heuristic"])):
            settings, values = zip(*((row["weight"], row[key]) for row in group), strict=True)
            look = {"marker": MARKERS[number], "color": _SERIES[number]}
            axes.plot(values[:-1], linestyle=DASHES[number], label=heuristic, **look)
            axes.plot(len(values) - 1, values[-1], **look)
        axes.set_xticks(range(len(settings)), [*(f"{weight:g}" for weight in settings[:-1]), "greedy"])
        axes.set_xlabel("Weight of the heuristic in A*")
    fetches, excess = figure.axes
    fetches.set(yscale="log", ylabel="Mean fetches (logarithmic)")
    fetches.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    fetches.yaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    fetches.yaxis.set_minor_formatter(NullFormatter())
    excess.set_yscale("symlog", linthresh=0.01)
    excess.set(
        ylabel="Extra clicks (logarithmic above 1%)", ylim=(-0.002, 2 * max(0.01, *(row["excess"] for row in rows)))
    )
    excess.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0%}"))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    figure.suptitle(_short(title))
    return figure


def _thinned(places: np.ndarray) -> np.ndarray:
    return places[:: 1 + len(places) // _MOST_DOTS]


def _axis(pages: PageMap, number: int) -> str:
    return f"Component {number + 1} ({pages.variance[number]:.1%} of variance)"


def _short(text: str, most: int = 80) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
