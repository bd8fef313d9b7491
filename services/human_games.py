"""The games that people won in Wikispeedia, on the loaded wiki's pages."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.errors import BadInput
from loader.wikispeedia import BACK, read_games
from reports.search_evaluation import Game, Played
from store.pages import read_titles
from store.wiki import Wiki

Win = tuple[tuple[int, int], Callable[[Game], Played]]
"""The start and the goal, and how the person did."""


def human_wins(wiki: Wiki, folder: Path) -> list[Win]:
    number = {title: page for page, title in read_titles(wiki, range(wiki.size)).items()}
    wins: list[Win] = []
    for game in read_games(folder):
        if game.won and game.start in number and game.goal in number:
            seen = len(set(game.moves) - {BACK, game.goal})
            played = partial(Played, clicks=game.clicks, fetches=seen, round_trips=seen, seconds=game.seconds)
            wins.append(((number[game.start], number[game.goal]), played))
    if not wins:
        raise BadInput(f"No game in {folder} is between pages of {wiki.site.name}. Load that folder first.")
    return wins
