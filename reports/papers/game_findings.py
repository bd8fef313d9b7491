"""The game paper's claims, each set against what was measured."""

import numpy as np
import pyarrow.compute as pc

from reports.papers.game_goal import Groundwork
from reports.papers.game_maps import OUTLYING_SHARE, Crossings, PageMap
from reports.papers.game_models import CLASSIFIERS, MAJORITY, MULTINOMIAL, WITH_CLUSTER
from reports.papers.game_players import PAPERS_ASTAR, PEOPLE, UCS
from reports.papers.report import Row, Table, finding, findings_table

PAPERS_K, PAPERS_UNREACHABLE, PAPERS_MEAN_DISTANCE = 4, 0.35, 4.7


def game_findings(
    work: Groundwork,
    page_map: PageMap,
    crossings: Crossings,
    reach: Table,
    classifiers: Table,
    changes: Table,
    players: Table,
) -> Table:
    [summary], k = reach.rows, len(work.clusters)
    rows = [
        finding(
            "35% of pages cannot reach the goal, and the rest are 4.7 clicks from it.",
            f"{summary['unreachable']:.1%}, and {summary['mean_distance']:.2f} clicks",
            _near(summary["unreachable"], PAPERS_UNREACHABLE) and _near(summary["mean_distance"], PAPERS_MEAN_DISTANCE),
            summary["n"],
        ),
        *_about_models(_by_method(classifiers), _by_method(changes)),
        *_about_players(_by_method(players)),
        finding(f"The loss has its elbow at k = {PAPERS_K}.", f"k = {k}", k == PAPERS_K, work.clusters.sampled),
        *_about_dates(page_map, crossings),
        _about_density(work, page_map),
    ]
    note = (
        "A verdict is about this wiki, goal and split. A figure agrees if it is within a factor of 1.5 of the paper's. "
        "Accuracies that differ by less than their 95% margin cannot be told apart."
    )
    return findings_table(rows, note)


def _about_models(table: dict[str, Row], changes: dict[str, Row]) -> list[Row]:
    def compared(claim: str, better: Row, worse: Row) -> Row:
        gain = better["accuracy"] - worse["accuracy"]
        measured = f"Accuracy {better['accuracy']:.1%}, against {worse['accuracy']:.1%} for “{worse['method']}”"
        return finding(claim, measured, gain > 0 if abs(gain) > better["margin"] else None, better["n"])

    rival = max((table[name] for name in CLASSIFIERS if name != MULTINOMIAL), key=lambda row: row["accuracy"])
    sgd = [row["accuracy"] for name, row in table.items() if name.startswith("SGD")]
    return [
        compared("Multinomial logistic regression is the best classifier.", table[MULTINOMIAL], rival),
        compared("The classifier has learned something about the goal.", changes[MULTINOMIAL], changes[MAJORITY]),
        finding(
            "SGD does far worse: 21% and 5.8% against 59%.",
            f"{sgd[0]:.1%} and {sgd[1]:.1%} against {table[MULTINOMIAL]['accuracy']:.1%}",
            1.5 * max(sgd) < table[MULTINOMIAL]["accuracy"],
            rival["n"],
        ),
        compared("A page's cluster is a useful feature.", changes[WITH_CLUSTER], changes[MULTINOMIAL]),
    ]


def _about_players(table: dict[str, Row]) -> list[Row]:
    astar, ucs, bfs, people = table[PAPERS_ASTAR], table[UCS], table["BFS, stopping early"], table[PEOPLE]
    slower, longer = astar["seconds"] / ucs["seconds"], people["n"] and people["clicks"] / people["shortest"]
    return [
        finding(
            "UCS explores 11 times fewer states than BFS.",
            f"Stopping at the goal as UCS does, BFS fetches {bfs['fetches']:,.1f} pages and UCS {ucs['fetches']:,.1f}",
            _near(bfs["fetches"] / ucs["fetches"], 11),
            ucs["n"],
        ),
        finding(
            "A* explores 37 times fewer states than UCS (Table 2; its text says twenty).",
            f"{astar['times_fewer']:.1f} times fewer",
            _near(astar["times_fewer"], 37) or _near(astar["times_fewer"], 20),
            astar["n"],
        ),
        finding(
            "A*'s paths are 11% longer than the shortest.",
            f"{astar['excess']:.1%}",
            _near(astar["excess"], 0.11),
            astar["n"],
        ),
        finding(
            "A* takes 27 times as long as UCS.",
            f"{slower:.2f} times as long, but with every page's estimate made beforehand",
            None,
            astar["n"],
        ),
        finding(
            "People's paths are 1.7 times the shortest.",
            f"{longer:.2f} times" if longer else "No games",
            _near(longer, 7.8 / 4.7) if longer else None,
            people["n"],
        ),
    ]


def _about_dates(page_map: PageMap, crossings: Crossings) -> list[Row]:
    special = page_map.dates_and_lists
    return [
        finding(
            claim,
            f"{special[pages].sum()} of the {len(pages)} {which}; dates and lists are {special.mean():.1%} of the wiki",
            bool(special[pages].mean() > 0.5) if special.any() and len(pages) >= 5 else None,
            len(pages),
        )
        for claim, pages, which in (
            ("The most crossed pages are mainly dates and lists.", crossings.most_crossed(), "most crossed"),
            (
                "Most outliers of the PCA are dates and lists.",
                page_map.outliers,
                f"in the outermost {OUTLYING_SHARE:.0%}",
            ),
        )
    ]


def _about_density(work: Groundwork, page_map: PageMap) -> Row:
    corpus, special = work.corpus, page_map.dates_and_lists
    claim = "Dates and lists have many links and little text."
    if special.all() or not special.any():
        return finding(claim, "The wiki has none, or nothing else", None, 0)
    density = 1000 * corpus.graph.outgoing.degrees() / pc.utf8_length(corpus.pages["text"]).to_numpy().clip(1)
    theirs, others = np.median(density[special]), np.median(density[~special])
    measured = f"A median of {theirs:.1f} links in 1,000 characters, against {others:.1f} on other pages"
    return finding(claim, measured, bool(theirs > 1.5 * others), int(special.sum()))


def _by_method(table: Table) -> dict[str, Row]:
    return {row["method"]: row for row in table.rows}


def _near(ours: float, theirs: float) -> bool:
    return theirs / 1.5 <= ours <= theirs * 1.5
