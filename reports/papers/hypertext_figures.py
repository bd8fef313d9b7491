"""Figures 2 to 7 of the hypertext paper."""

import re
import textwrap
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Patch, Rectangle
from matplotlib.textpath import text_to_path
from numpy.typing import NDArray
from sklearn.metrics import roc_curve

from ml.linked_words.terms import FEATURES
from reports.papers.hypertext_trials import MAIN_MODELS, METRICS, Predictions, Trial
from reports.style import BLUE, COLOURS, ORANGE, as_png

_LINE_CHARACTERS = 105
_LINE = re.compile(rf".{{1,{_LINE_CHARACTERS}}}(?: |$)|.{{1,{_LINE_CHARACTERS}}}")
_CURVES = (":", "-.", "-", "--", ":", "-", "-.")
_FONT = FontProperties(family="DejaVu Sans Mono", size=10)


class Mark(NamedTuple):
    start: int
    end: int
    right: bool = True


@as_png
def paragraph(title: str, text: str, versions: Mapping[str, list[Mark]]) -> Figure:
    """The same text once for each version, with that version's marks."""
    lines = _LINE.findall(text)
    rows = len(versions) * (len(lines) + 2)
    # One unit is a point across and a line down, so that marks can be placed by the width of the text before them.
    width, height = _width("m" * _LINE_CHARACTERS) + 24, rows + 3.5
    figure = Figure(figsize=(width / 72, height * 0.23))
    figure.set_layout_engine("none")
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-12, width - 12), ylim=(height - 2.5, -2.5))
    axes.axis("off")
    axes.text(0, -1.5, f"A paragraph of “{textwrap.shorten(title, 70)}”", size=12, va="center")
    row = 0
    for name, marks in versions.items():
        axes.text(0, row + 0.4, name, weight="bold", va="center")
        offset = 0
        for line in lines:
            row += 1
            for mark in marks:
                start, end = max(mark.start - offset, 0), min(mark.end - offset, len(line))
                if start < end:
                    left, right = _width(line[:start]), _width(line[:end])
                    axes.add_patch(Rectangle((left - 1, row + 0.1), right - left + 2, 0.8, **_look(mark.right)))
            for at, character in enumerate(line):  # one by one, as hinting would let a whole line drift from its marks
                axes.text(_width(line[:at]), row + 0.72, character, fontproperties=_FONT)
            offset += len(line)
        row += 2
    keys = [
        Patch(label="linked, here or elsewhere in the article", **_look(True)),
        Patch(label="predicted, but not linked", **_look(False)),
    ]
    axes.legend(handles=keys, loc="lower left", ncols=2)
    return figure


def _look(right: bool) -> dict:
    return {"facecolor": (BLUE, 0.25)} if right else {"facecolor": (ORANGE, 0.2), "edgecolor": ORANGE, "linewidth": 1.2}


def _width(text: str) -> float:
    return text_to_path.get_text_width_height_descent("m" * 100, _FONT, False)[0] / 100 * _cells(text)


def _cells(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else not unicodedata.combining(letter) for letter in text
    )


@as_png
def models_compared(title: str, models: Mapping[str, Predictions]) -> Figure:
    figure = Figure(figsize=(12, 5))
    bars, curves = figure.subplots(1, 2, width_ratios=(3, 2))
    _bars(bars, {name: np.array(list(each.metrics.values())) for name, each in models.items()}, "{:.2f}")
    bars.set(ylabel="Score on the test articles", ylim=(0, 1.08), title="Five measures")
    for number, (name, each) in enumerate(models.items()):
        false, true, _ = roc_curve(each.linked, each.scores)
        curves.plot(false, true, _CURVES[number], color=COLOURS[number], label=name, linewidth=1.8)
    curves.set(xlabel="False positive rate", ylabel="Recall", xlim=(0, 1), ylim=(0, 1.01), title="ROC curves")
    curves.legend(loc="lower right", fontsize=8, frameon=True)
    figure.legend(*bars.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    figure.suptitle(title)
    return figure


@as_png
def features_left_out(title: str, trial: Trial) -> Figure:
    figure = Figure(figsize=(13, 4.8))
    panels = figure.subplots(1, len(MAIN_MODELS), sharey=True)
    for axes, model in zip(panels, MAIN_MODELS, strict=True):
        whole = trial.models[model].metrics
        changes = {
            f"without {feature}": np.array([trial.left_out[model, feature].metrics[key] - whole[key] for key in whole])
            for feature in FEATURES
        }
        _bars(axes, changes, "{:+z.2f}", first_colour=1)
        axes.axhline(0, color="black", linewidth=0.8)
        axes.set_title(model)
        axes.margins(y=0.2)
    panels[0].set_ylabel("Change from the score with all four features")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=len(FEATURES))
    figure.suptitle(title)
    return figure


def _bars(axes: Axes, series: Mapping[str, NDArray], style: str, first_colour: int = 0) -> None:
    width = 0.84 / len(series)
    for number, (name, values) in enumerate(series.items()):
        places = np.arange(len(METRICS)) + (number - (len(series) - 1) / 2) * width
        drawn = axes.bar(places, values, width, label=name, color=COLOURS[first_colour + number], edgecolor="white")
        axes.bar_label(drawn, fmt=style.format, rotation=90, fontsize=8, padding=2)
    axes.set_xticks(range(len(METRICS)), list(METRICS.values()))
    axes.set_xlabel("Measure")
    axes.grid(False, axis="x")
