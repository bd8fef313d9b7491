"""`demo`."""

from collections.abc import Callable
from typing import Any

from commands import output
from commands.load import show_loaded
from commands.options import Json
from commands.routes import show_comparison, show_solution
from commands.suggest import show_suggestions
from core.algorithms import Algorithm
from core.terminal import say
from core.workspace import Workspace


def demo(json: Json = False) -> None:
    """Load a small model-written sample, train on it, solve a game and suggest links.

    Example: wikihop demo
    """
    from search.game import Player
    from services.demo import DRAFT, GOAL, SAMPLE, START, demo_workspace
    from services.load import load
    from services.solve import Options, solve
    from services.suggest_draft import suggest_draft
    from services.train_distance import train_distance
    from services.train_hypertext import train_hypertext
    from store.wiki import open_wiki

    def present(heading: str, result: Any, show: Callable[[Any], None]) -> None:
        if not json:
            output.line((f"\n── {heading}\n", "bold"))
        output.present(result, json, show)

    workspace = demo_workspace(Workspace.current())
    present("Load the sample, which a model wrote", load(workspace, [str(SAMPLE)], sample=True), show_loaded)
    with open_wiki(workspace) as untrained:
        # A sample this small says nothing of the models' quality, so their scores are left out.
        train_distance(untrained)
        train_hypertext(untrained)
        wiki, draft = untrained.current(), DRAFT.read_text(encoding="utf-8")
        present("Find a shortest route", solve(wiki, START, GOAL, Options()), show_solution)
        players = [Player(algorithm, batch=1) for algorithm in (Algorithm.UCS, Algorithm.ASTAR, Algorithm.GREEDY)]
        games = [solve(wiki, START, GOAL, Options(player)) for player in players]
        present("Play without backlinks, and count the pages fetched", games, show_comparison)
        present("Suggest links for a draft", suggest_draft(wiki, draft), lambda view: show_suggestions(view, draft))
    if workspace != Workspace.current():
        say(f"\nYour wiki is untouched. To use the sample or stop its server, set WIKIHOP_HOME={workspace.home}")
    say(
        "\nNext: `wikihop serve` to play in a browser, `wikihop load SOURCE` for a real wiki, `wikihop db stop` to end."
    )
