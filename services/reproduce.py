"""Reproduce a paper on the loaded wiki. No trained model is used, and nothing is written to the graph."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from core.errors import BadInput
from core.files import make_folder
from core.terminal import say
from loader.wikispeedia import SITE as WIKISPEEDIA
from reports.papers import game, hypertext
from reports.papers.files import write_report
from reports.papers.report import Report
from services.human_games import human_wins
from services.solve import DEFAULT_GOAL
from store.corpus import read_corpus
from store.titles import UnknownTitle, find_page
from store.wiki import Wiki


def reproduce_game(
    wiki: Wiki, out: Path, goals: Sequence[str] = (), human: Path | None = None, seed: int = 0
) -> tuple[Report, Path]:
    """The report, and its HTML page."""
    try:
        pages = list(dict.fromkeys(find_page(wiki, goal).number for goal in goals or [DEFAULT_GOAL]))
    except UnknownTitle as error:
        if goals:
            raise
        raise BadInput(f"{error} Name a goal with --goal.") from None
    wins = defaultdict(list)
    for (start, goal), result in human_wins(wiki, human) if human else []:
        wins[goal].append((start, result))
    if not human and wiki.site.name == WIKISPEEDIA.name:
        say("To compare with people, add --human and the folder that Wikispeedia was loaded from.")
    make_folder(out)
    report = game.reproduce(read_corpus(wiki), pages, wins, seed)
    return report, write_report(report, out)


def reproduce_hypertext(
    wiki: Wiki, out: Path, category: str | None = None, mixture: Sequence[str] = (), seed: int = 0
) -> tuple[Report, Path]:
    make_folder(out)
    report = hypertext.reproduce(read_corpus(wiki), category, mixture, seed)
    return report, write_report(report, out)
