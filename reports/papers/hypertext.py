"""Guha, Hu and Wang's "Predicting and Identifying Hypertext in Wikipedia Articles", on any wiki with anchors."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.corpus import Corpus
from core.errors import BadInput
from core.progress import progress
from ml import nltk_data
from ml.linked_words.articles import Articles
from ml.linked_words.terms import Terms
from ml.tokens import Shape
from reports.papers import hypertext_figures as figures
from reports.papers.hypertext_findings import hypertext_findings
from reports.papers.hypertext_sets import DataSet, choose_sets
from reports.papers.hypertext_trials import (
    MAIN_MODELS,
    METRICS,
    NAMES,
    REGRESSION,
    SUGGEST,
    TREES,
    Trial,
    link_model_without,
    run_trial,
)
from reports.papers.report import (
    BASELINE,
    METHOD,
    PAPERS_METHOD,
    SOURCE,
    WIKIHOP,
    Chart,
    Column,
    N,
    Report,
    Row,
    Section,
    Table,
    beside_paper,
    papers,
)

TITLE = "Predicting and Identifying Hypertext in Wikipedia Articles (Guha, Hu and Wang)"
_OUTCOMES = {
    "true_negative": "Unlinked, predicted unlinked",
    "false_positive": "Unlinked, predicted linked",
    "false_negative": "Linked, predicted unlinked",
    "true_positive": "Linked, predicted linked",
}
_IDEAL_PARAGRAPH, _LONGEST_PARAGRAPH = 450, 800


class Experiment(NamedTuple):
    """One of the paper's experiments, with the values that its text gives for logistic regression."""

    name: str
    label: str
    figure: int
    left_out_figure: int | None
    data: dict[str, float | str]
    scores: dict[str, float]
    confusion: tuple[float, float, float, float]


SINGLE = Experiment(
    *("single", "one category", 4, 5),
    {"training": 148_303, "n": 43_310, "linked": "36–37%"},
    {"recall": 0.5567},
    (0.9287, 0.07135, 0.4433, 0.5567),
)
MIXED = Experiment(
    *("mixture", "mixture", 3, 6),
    {"training": 625_826, "n": 214_912, "linked": "31–32%"},
    {"accuracy": 0.77, "recall": 0.4657, "auc": 0.81},
    (0.9325, 0.0675, 0.5343, 0.4657),
)
BIGRAMS = Experiment(
    "bigrams", "one category with bigrams", 7, None, {}, {"recall": 0.9196}, (0.8579, 0.1421, 0.0804, 0.9196)
)

_DIFFERENCES = (
    "The paper scraped whole web pages. We read each article's running text and lists, without its tables, infoboxes "
    "and navigation boxes, whose words are mostly links. A link to a page outside the wiki counts like any other. "
    "Lists, dates, disambiguation pages and articles without a link are not drawn.",
    "A word is a run of letters or digits, in any letter case. It is a proper noun if NLTK's English tagger says so of "
    "any of its mentions. The features are standardised, and tf-idf's document counts are of the training articles.",
    "The linked ratio counts training articles only, and leaves out the example's own article, whose answer it would "
    "otherwise give away. Where no article leaves a word unlinked, we divide by 1. The paper does not say what it did.",
    "The paper gives most of its scores only in its figures. Our tables quote those that its text gives.",
)


def reproduce(corpus: Corpus, category: str | None = None, mixture: Sequence[str] = (), seed: int = 0) -> Report:
    single, mixed = choose_sets(corpus, category, mixture, seed)
    sets = {SINGLE.name: single, MIXED.name: mixed, BIGRAMS.name: single}
    differences = [f"One category: {single}", f"The mixture: {mixed}", *_DIFFERENCES]
    if corpus.site.base_language != "en":
        differences.append("This wiki is not in English, so the tagger's proper nouns are little more than capitals.")

    pages = np.unique(np.concatenate([single.training, single.test, mixed.training, mixed.test]))
    articles = Articles.read([corpus.page(page) for page in pages], corpus.site.language, nltk_data.tagger())
    try:
        link_model = link_model_without(corpus, np.union1d(single.test, mixed.test), seed)
        known = set(corpus.titles)
        inside = np.mean([link.target in known for page in articles.pages for link in page.links])
        differences.append(
            f"{inside:.1%} of these articles' links lead to a loaded page. The link model of suggest can make no other."
        )
    except BadInput as error:
        link_model = None
        differences.append(f"The link model of suggest is left out. {error}")

    def run(experiment: Experiment) -> Trial:
        data = sets[experiment.name]
        terms = Terms.of(
            articles, pages.searchsorted(data.training), pages.searchsorted(data.test), experiment is BIGRAMS
        )
        return run_trial(terms, experiment.label, link_model, experiment.left_out_figure is not None, seed)

    trials = [(experiment, run(experiment)) for experiment in (MIXED, SINGLE, BIGRAMS)]
    with progress("Drawing the figures"):
        sections = [
            Section("Findings", [hypertext_findings(*(trial for _, trial in trials))]),
            Section("The data", [_data_table(trials, sets), _paragraph(trials[1][1])]),
            *(_results(experiment, trial) for experiment, trial in trials),
        ]
    return Report("hypertext", TITLE, corpus.site.name, seed, differences, sections)


def _data_table(trials: list[tuple[Experiment, Trial]], sets: dict[str, DataSet]) -> Table:
    rows = [
        {
            "set": experiment.label,
            "training_articles": len(sets[experiment.name].training),
            "test_articles": len(sets[experiment.name].test),
            "training": int(trial.terms.training.sum()),
            "n": int((~trial.terms.training).sum()),
            "linked": float(trial.terms.linked.mean()),
            **papers(experiment.data),
        }
        for experiment, trial in trials
    ]
    columns = [
        Column("set", "Set"),
        Column("training_articles", "Training articles", ","),
        Column("test_articles", "Test articles", ","),
        *beside_paper("training", "Training examples", ","),
        *beside_paper("n", "Test examples (n)", ","),
        *beside_paper("linked", "Linked", ".1%"),
    ]
    return Table("data", "One example for each distinct word of an article", columns, rows)


def _results(experiment: Experiment, trial: Trial) -> Section:
    scores, confusions = [], []
    for model, result in trial.models.items():
        row, quoted = _row(model, trial), model == REGRESSION
        scores.append(row | result.metrics | papers(experiment.scores if quoted else {}))
        cells = dict(zip(_OUTCOMES, np.ravel(result.confusion).tolist(), strict=True))
        confusions.append(
            row | cells | papers(dict(zip(_OUTCOMES, experiment.confusion, strict=True)) if quoted else {})
        )
    notes = [
        "n counts the test examples. The paper's recall is read from its confusion matrix. The boosted trees also see "
        "a word's place, its neighbours, and how other training articles link it and its phrases. Like the paper's "
        "models, they predict a link where they find it likelier than not."
    ]
    if SUGGEST in trial.models:
        notes.append(
            "The link model learned from the whole wiki less the test articles' links, and runs at its default "
            "threshold. It links only to pages that are loaded, so on a part of a wiki it misses most linked words."
        )
    if experiment is BIGRAMS:
        notes.append("The examples are the single words and the pairs of adjacent words. A pair must lie in one link.")
    name, label = experiment.name, experiment.label
    title = f"Figure {experiment.figure}: the models compared ({label})"
    items: list[Table | Chart] = [
        Table(
            f"{name}-models", f"The models' scores ({label})", [METHOD, SOURCE, N, *_metric_columns()], scores, notes
        ),
        Chart(f"figure-{experiment.figure}", title, figures.models_compared(title, trial.models)),
        Table(
            f"{name}-confusion",
            f"Confusion matrices ({label})",
            [METHOD, SOURCE, N, *(each for key, text in _OUTCOMES.items() for each in beside_paper(key, text, ".4f"))],
            confusions,
            ["Each line is one matrix, normalised by row: the unlinked words add up to 1, and so do the linked."],
        ),
    ]
    if experiment.left_out_figure:
        title = f"Figure {experiment.left_out_figure}: leaving out one feature ({label})"
        chart = Chart(f"figure-{experiment.left_out_figure}", title, figures.features_left_out(title, trial))
        items += [_left_out_table(experiment, trial), chart]
    return Section(label.capitalize(), items)


def _row(model: str, trial: Trial) -> Row:
    source = {TREES: WIKIHOP, SUGGEST: WIKIHOP, NAMES: BASELINE}.get(model, PAPERS_METHOD)
    return {"method": model, "source": source, "n": len(trial.models[model].linked)}


def _metric_columns() -> list[Column]:
    return [column for key, heading in METRICS.items() for column in beside_paper(key, heading, ".3f")]


def _left_out_table(experiment: Experiment, trial: Trial) -> Table:
    rows = []
    for model in (*MAIN_MODELS, TREES):
        quoted = papers(experiment.scores if model == REGRESSION else {})
        rows.append(_row(model, trial) | {"left_out": "nothing"} | trial.models[model].metrics | quoted)
        rows += [
            _row(model, trial) | {"left_out": feature} | result.metrics
            for (name, feature), result in trial.left_out.items()
            if name == model
        ]
    columns = [METHOD, SOURCE, Column("left_out", "Left out"), N, *_metric_columns()]
    return Table(f"{experiment.name}-features", f"Leaving out one feature ({experiment.label})", columns, rows)


def _paragraph(trial: Trial) -> Chart:
    """A test paragraph with links, chosen by its length alone, so that no model is flattered."""
    terms, tokens = trial.terms, trial.terms.articles.tokens
    tested = np.flatnonzero(~terms.learned)
    starts, ends = tokens.start[terms.first[tested]], tokens.end[terms.first[tested]]
    with_link = starts[terms.in_link[tested]]
    lines = pairwise(tokens.start[tokens.shape == Shape.LINE_BREAK].tolist())
    first, last = min(
        ((start + 1, end) for start, end in lines if np.ptp(with_link.searchsorted([start, end]))),
        key=lambda span: (span[0] not in tokens.offsets, abs(span[1] - span[0] - _IDEAL_PARAGRAPH)),
    )
    text = int(tokens.offsets.searchsorted(first, "right")) - 1
    last, page, offset = min(last, first + _LONGEST_PARAGRAPH), terms.articles.pages[text], tokens.offsets[text]
    shown = (starts >= first) & (ends <= last)
    example = (np.cumsum(~terms.training) - 1)[terms.examples.number[tested]]
    linked = terms.linked[~terms.training][example]

    def marks(chosen: np.ndarray) -> list[figures.Mark]:
        rows = shown & chosen
        return list(map(figures.Mark, starts[rows] - first, ends[rows] - first, linked[rows]))

    versions = {"The editors' links": marks(terms.in_link[tested])}
    opens = terms.examples.rank()[tested] == 0
    versions |= {model: marks(trial.models[model].predicted[example] & opens) for model in (REGRESSION, TREES)}
    note = (
        "The paragraph is from a test article, and was chosen by its length. A model says whether a word is linked "
        "anywhere in the article, and its answer is marked on the word's first mention."
    )
    image = figures.paragraph(page.title, page.text[first - offset : last - offset], versions)
    return Chart("figure-2", "Figure 2: true and predicted links", image, [note])
