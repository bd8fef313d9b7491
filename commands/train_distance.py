"""`train distance`."""

from typing import Annotated, Any

from typer import Option

from commands import output
from commands.options import Json, seed_option


def distance(
    goal: Annotated[str | None, Option(metavar="TITLE", help="Train the paper's model for this one goal.")] = None,
    seed: Annotated[int, seed_option("Chooses the folds and the held-out goals.")] = 0,
    json: Json = False,
) -> None:
    """Learn to tell from a page's text how far it is from a goal, for astar and greedy.

    Example: wikihop train distance
    """
    from services.train_distance import train_distance
    from store.wiki import open_wiki

    with open_wiki() as wiki:
        scores = train_distance(wiki, goal, seed)
    output.present(scores, json, _show)


def _show(scores: dict[str, Any]) -> None:
    facts = _ONE_GOAL if "goal" in scores else _ANY_GOAL
    output.facts({name: fact.format(**scores) for name, fact in facts.items()})


_ONE_GOAL = {
    "One-goal model": "for {goal}, learned from {pages:,} pages in {folds} folds, in {seconds:.1f} s",
    "Cannot reach the goal": "{unreachable:.1%} of pages",
    "Held-out accuracy": "{accuracy:.3f} (the commonest distance gives {majority_accuracy:.3f})",
    "Held-out mean error": "{mean_error:.3f} clicks (the commonest distance gives {majority_mean_error:.3f})",
}
_ANY_GOAL = {
    "Any-goal model": "learned from {training_goals:,} goals, {held_out_goals:,} more held out, in {seconds:.1f} s",
    "Links predicted from text": "{predicted_links:,}, precision {link_precision:.3f}, recall {link_recall:.3f}",
    "Held-out mean error": "{mean_error:.3f} clicks (a constant gives {constant_mean_error:.3f})",
    "First guess at a backlink": "right for {first_backlink_right:.0%} of {scored_goals:,} held-out goals",
}
