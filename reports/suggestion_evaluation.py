"""Hold out a tenth of the pages, remove their links, train, and see who puts the links back best."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from matplotlib.figure import Figure

from core.corpus import Corpus
from core.graph import Graph
from core.progress import progress
from core.spreadsheets import write_csv
from ml.hypertext.held_out import Results, Scorecard
from ml.hypertext.training import WANTED_PRECISION, examine, pages_with_links, train
from ml.mentions.survey import survey
from reports.style import BLUE, DASHES, GREEN, ORANGE, as_png
from reports.suggestion_baselines import Baselines

OURS, ADD_A_LINK, PROPORTION = "wikihop", "add-a-link", "linked-proportion"
_MOST_PAGES = 2000


@dataclass(frozen=True)
class Evaluation:
    results: dict[str, Results]
    partly_hidden: Results
    threshold: float
    """The model's default, which was chosen without the held-out pages."""

    def lines(self) -> list[dict[str, Any]]:
        """A summary of each method. Its best F1 is the best over thresholds, as for every other method."""
        lines = {name: _summary(name, results) for name, results in self.results.items()}
        rival_error = 1 - lines[ADD_A_LINK]["best_f1"]
        for line in lines.values():
            line["less_error_than_add_a_link"] = 1 - (1 - line["best_f1"]) / rival_error if rival_error else None
        lines[OURS]["default"] = self.results[OURS].at(self.threshold)._asdict()
        lines[OURS]["default_fifth_hidden"] = self.partly_hidden.at(self.threshold)._asdict()
        return list(lines.values())

    def write(self, out: Path) -> None:
        curves = {name: results.curve() for name, results in self.results.items()}
        rows: list[tuple] = [(name, *card) for name, curve in curves.items() for card in curve]
        write_csv(out / "suggestion-curves.csv", ("method", *Scorecard._fields), rows)
        rows = []
        for name, results in self.results.items():
            threshold = _best(curves[name]).threshold
            for task, links in zip(results.exercises, results.suggestions, strict=True):
                hits = [task.is_hit(link) for link in links if link.score >= threshold]
                rows.append((task.page.title, name, threshold, task.wanted, len(hits), sum(hits)))
        write_csv(out / "suggestion-pages.csv", ("title", "method", "threshold", "links", "suggestions", "hits"), rows)
        (out / "suggestion-curves.png").write_bytes(_plot(curves))


def evaluate(corpus: Corpus, seed: int = 0) -> Evaluation:
    linking = np.flatnonzero(corpus.graph.outgoing.degrees())
    held_out = np.random.default_rng([seed, 10]).permutation(linking)[: min(len(linking) // 10, _MOST_PAGES)]
    held_out.sort()
    stripped = without_links(corpus, held_out)
    surveyed = survey(stripped, seed)
    model = train(stripped, surveyed, seed).model
    ours, partly_hidden = examine(model, corpus, held_out, seed)
    with progress("Running the baselines"):
        baselines = Baselines(stripped, surveyed, pages_with_links(surveyed), seed)
        pages = [task.page for task in ours.exercises]
        batch, results = model.knowledge.read(pages), {OURS: ours}
        for name, method in {ADD_A_LINK: baselines.add_a_link, PROPORTION: baselines.linked_proportion}.items():
            results[name] = Results.of(ours.exercises, method(batch, pages), model.knowledge.targets)
    return Evaluation(results, partly_hidden, model.threshold)


def without_links(corpus: Corpus, pages: np.ndarray) -> Corpus:
    """The wiki as it would be if nobody had made a link on these pages."""
    kept, table = ~np.isin(np.arange(len(corpus)), pages), corpus.pages
    graph = Graph.from_pairs(len(corpus), *corpus.graph.read(np.flatnonzero(kept)))
    columns = {name: table[name] for name in table.column_names}
    for name in columns:
        if name.startswith("link_"):
            columns[name] = pc.if_else(kept, table[name], pa.scalar([], table[name].type))
    columns |= {"links_in": graph.incoming.degrees(), "links_out": graph.outgoing.degrees()}
    return replace(corpus, pages=pa.table(columns, table.schema), graph=graph)


def _best(curve: list[Scorecard]) -> Scorecard:
    return max(curve, key=lambda card: card.f1)


def _summary(name: str, results: Results) -> dict[str, Any]:
    curve = results.curve()
    best = _best(curve)
    return {
        "method": name,
        "pages": len(results.exercises),
        "links": sum(task.wanted for task in results.exercises),
        "best_f1": best.f1,
        **best._asdict(),
        "recall_at_precision_0.8": max((card.recall for card in curve if card.precision >= 0.8), default=0.0),
        "calibration_error": results.calibration_error(),
        "curve": [card._asdict() for card in results.curve([step / 10 for step in range(1, 10)])],
    }


@as_png
def _plot(curves: dict[str, list[Scorecard]]) -> Figure:
    figure = Figure(figsize=(6.4, 4.8))
    axes = figure.subplots()
    axes.set_prop_cycle(color=[BLUE, ORANGE, GREEN], linestyle=DASHES[:0:-1])
    for name, curve in curves.items():
        cards, best = [card for card in curve if card.suggestions], _best(curve)
        (line,) = axes.plot(
            [card.recall for card in cards], [card.precision for card in cards], label=f"{name}, best F1 {best.f1:.3f}"
        )
        axes.plot(best.recall, best.precision, "o", color=line.get_color())
    axes.axhline(WANTED_PRECISION, color="grey", linestyle=":", label="precision wanted by default")
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0, 1.02), title="Links put back on held-out pages")
    axes.legend(loc="lower left")
    return figure
