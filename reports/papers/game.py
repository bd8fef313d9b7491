"""Barron and Swafford's "An AI for the Wikipedia Game", on any wiki."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from core.corpus import Corpus
from core.progress import progress
from ml.clusters import MOST_CLUSTERS_TRIED
from ml.distance.one_goal import UNREACHABLE
from reports.papers import game_figures as figures
from reports.papers.game_findings import PAPERS_K, PAPERS_MEAN_DISTANCE, PAPERS_UNREACHABLE, game_findings
from reports.papers.game_goal import TEST_PAGES, TRAINING_PAGES, Goal, Groundwork
from reports.papers.game_maps import Crossings, PageMap
from reports.papers.game_models import Estimators, classifier_table, future_tables
from reports.papers.game_players import HumanWin, tournament
from reports.papers.report import Chart, Column, N, Report, Row, Section, Table, beside_paper

TITLE = "An AI for the Wikipedia Game (Barron and Swafford)"
_MOST_STARTS = 5000

_DIFFERENCES = (
    "Stems are weighted by tf-idf, and the counts of words and links are standardised logarithms, as in `train "
    "distance --goal`. The paper names no weighting. Its classifiers have scikit-learn's settings, but for C = 10 in "
    "logistic regression.",
    "A* would be told the true distances of the training pages if one model judged them all, so those pages are "
    "judged by a second model, trained on others.",
    "K-means runs on the words alone, reduced by latent semantic analysis: with the two counts it would sort pages by "
    "size, not topic. PCA runs on all the features, so its first two components are mostly those counts.",
)
_ENGLISH_WORDS = "Words are split by wikihop's tokeniser, without NLTK's stop words, and stemmed by Porter's algorithm."
_OTHER_WORDS = (
    "This wiki is not in English: words on most pages stand in for NLTK's stop words, and wikihop's stems for Porter's."
)


def reproduce(
    corpus: Corpus, pages: Sequence[int], wins: Mapping[int, Sequence[HumanWin]] | None = None, seed: int = 0
) -> Report:
    """`pages` are the goals, and `wins` holds the games that people won to each."""
    goals = [Goal.of(corpus, page, seed) for page in pages]
    split = f"{len(goals[0].training):,} training and {len(goals[0].test)} test pages"
    if len(goals[0].test) < TEST_PAGES:
        split += f", a smaller split than the paper's {TRAINING_PAGES:,} + {TEST_PAGES}, for want of pages"
    differences = [
        "The paper played to Stanford University on about 210,000 pages of Simple English Wikipedia. This is "
        f"{corpus.site.name}, with {len(corpus):,} pages and {len(corpus.graph.outgoing.neighbours):,} links. Fetches, "
        "times and accuracies do not carry over from one wiki or goal to another.",
        f"The classifiers have {split}.",
        _ENGLISH_WORDS if corpus.site.base_language == "en" else _OTHER_WORDS,
        *_DIFFERENCES,
    ]
    work = Groundwork.of(corpus, pages, seed, differences.append)
    page_map = PageMap.of(corpus, work.bags, seed)
    sections = [
        _numbered(section, number)
        for number, goal in enumerate(goals, 1)
        for section in _goal_sections(work, page_map, goal, (wins or {}).get(goal.page, []))
    ]
    return Report("game", TITLE, corpus.site.name, seed, differences, [*sections, _wiki_section(work, page_map)])


def _goal_sections(work: Groundwork, page_map: PageMap, goal: Goal, wins: Sequence[HumanWin]) -> list[Section]:
    corpus, estimators = work.corpus, Estimators.of(work, goal)
    classifiers = classifier_table(work, goal, estimators)
    changes, curve = future_tables(work, goal, estimators)
    games = tournament(corpus.graph, goal, estimators, wins, work.seed)
    starts = np.random.default_rng(work.seed).permutation(np.flatnonzero(goal.labels > 0))[:_MOST_STARTS]
    crossings = Crossings.of(corpus.graph, starts, goal.page)
    reach, spread = _distance_tables(goal)
    found = game_findings(work, page_map, crossings, reach, classifiers, changes, games.search)

    def chart(name: str, heading: str, draw: Callable[..., bytes], *data: object) -> Chart:
        return Chart(name, heading, draw(f"{heading} ({goal.title})", *data))

    with progress("Drawing the figures"):
        parts: dict[str, list[Table | Chart]] = {
            "findings": [found],
            "the paper's results": [
                reach,
                spread,
                chart("distances", "Distances to the goal", figures.distances, spread.rows),
                classifiers,
                games.search,
                *([games.human] if games.human else []),
                chart(
                    "figure-2",
                    "Figure 2: PCA in 3D, from two sides",
                    figures.map_in_3d,
                    page_map,
                    crossings,
                    corpus.titles,
                ),
                _crossed_table(corpus, page_map, crossings),
            ],
            "the paper's future work": [
                changes,
                curve,
                chart("learning-curve", "Learning curves", figures.learning_curve, curve.rows),
                games.weights,
                chart("weights", "Fetches and path length by weight", figures.weights, games.weights.rows),
            ],
        }
    return [Section(f"{goal.title}: {part}", items, {"goal": goal.title}) for part, items in parts.items()]


def _numbered(section: Section, goal_number: int) -> Section:
    """The files of the second and later goals get its number, as a title may not be fit for a file's name."""
    suffix = f"-goal-{goal_number}" * (goal_number > 1)
    return replace(section, items=[replace(item, name=item.name + suffix) for item in section.items])


def _distance_tables(goal: Goal) -> tuple[Table, Table]:
    labels = goal.labels[np.concatenate([goal.training, goal.wider_test, goal.spare])]
    clicks, lost = labels[labels != UNREACHABLE], int((labels == UNREACHABLE).sum())
    summary = {
        "n": len(labels),
        "unreachable": lost / len(labels),
        "paper_unreachable": PAPERS_UNREACHABLE,
        "mean_distance": float(clicks.mean()),
        "paper_mean_distance": PAPERS_MEAN_DISTANCE,
    }
    rows: list[Row] = [
        {"distance": str(far), "n": count} for far, count in enumerate(np.bincount(clicks).tolist()) if far
    ]
    rows.append({"distance": "no path", "n": lost, "paper_share": PAPERS_UNREACHABLE})
    columns = [N, *beside_paper("unreachable", "No path", ".1%"), *beside_paper("mean_distance", "Mean clicks", ".2f")]
    return (
        Table("reach", "Reaching the goal", columns, [summary], ["n counts every page but the goal."]),
        Table(
            "distances",
            "Pages at each distance",
            [Column("distance", "Clicks"), N, *beside_paper("share", "Share", ".1%")],
            [row | {"share": row["n"] / len(labels)} for row in rows],
        ),
    )


def _crossed_table(corpus: Corpus, page_map: PageMap, crossings: Crossings) -> Table:
    rows = [
        {
            "rank": rank,
            "title": corpus.titles[page],
            "kind": str(page_map.kinds[page]),
            "n": int(crossings.of_page[page]),
            "share": float(crossings.of_page[page] / crossings.paths),
        }
        for rank, page in enumerate(crossings.most_crossed(), 1)
    ]
    columns = [Column("rank", "Rank", "d"), Column("title", "Page"), Column("kind", "Kind"), N]
    note = (
        f"n counts the paths that cross the page, of all {crossings.paths:,.0f} shortest paths from "
        f"{crossings.starts:,} starts. A path does not cross its own ends."
    )
    return Table(
        "most-crossed", "The most crossed pages", [*columns, *beside_paper("share", "Share", ".1%")], rows, [note]
    )


def _wiki_section(work: Groundwork, page_map: PageMap) -> Section:
    clusters = work.clusters
    losses = [
        {"k": k, "n": clusters.sampled, "loss": loss, "chosen": "yes" if k == len(clusters) else "no"}
        for k, loss in clusters.losses.items()
    ]
    rows = [
        {
            "n": each["pages"],
            "cluster": each["cluster"],
            "top_words": ", ".join(each["top_words"]),
            "best_known": "; ".join(each["best_known"]),
        }
        for each in clusters.summaries(work.corpus)
    ]
    first, third = "Figure 1: k-means loss against the number of clusters", "Figure 3: PCA in 2D, with dates and lists"
    elbow = (
        "The paper chose k by eye. Ours is the k whose loss lies farthest below the straight line from the first k to "
        f"the last, so it depends on trying up to {MOST_CLUSTERS_TRIED}. `train clusters` with the same seed writes "
        "these clusters to the pages."
    )
    described = [Column("top_words", "Top words"), Column("best_known", "Most linked pages")]
    with progress("Drawing the figures"):
        items: list[Table | Chart] = [
            Chart("figure-1", first, figures.cluster_losses(first, clusters.losses, len(clusters), PAPERS_K), [elbow]),
            Table(
                "cluster-losses",
                "The loss at each k",
                [Column("k", "k", "d"), N, *beside_paper("loss", "Loss", ".3f"), Column("chosen", "Chosen")],
                losses,
            ),
            Table("clusters", "The clusters", [Column("cluster", "Cluster", "d"), N, *described], rows),
            Chart("figure-3", third, figures.map_in_2d(third, page_map)),
        ]
    return Section("Clusters and outliers, for any goal", items)
