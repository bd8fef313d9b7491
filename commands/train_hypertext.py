"""`train hypertext`."""

from typing import Annotated, Any

from commands import output
from commands.options import Json, seed_option
from core.terminal import say


def hypertext(seed: Annotated[int, seed_option("Chooses the held-out pages.")] = 0, json: Json = False) -> None:
    """Learn which words this wiki's editors link, and store each page's best suggestions.

    Example: wikihop train hypertext
    """
    from services.train_hypertext import train_hypertext
    from store.wiki import open_wiki

    with open_wiki() as wiki:
        scores = train_hypertext(wiki, seed)
    output.present(scores, json, _show)
    if not scores["reaches_wanted_precision"]:
        say(
            f"No threshold reaches precision {scores['wanted_precision']} on held-out pages. "
            "The default is the most precise one that still suggests something."
        )


def _show(scores: dict[str, Any]) -> None:
    pages = f"{output.counted(scores['training_pages'], 'page')}, with {scores['held_out_pages']:,} more held out"
    output.facts(
        {
            "Link model": f"learned from {pages}, in {scores['seconds']:.1f} s",
            "Default threshold": f"{scores['threshold']:.2f}",
            "On unlinked drafts": f"precision {scores['precision']:.3f}, recall {scores['recall']:.3f}",
            "With a fifth of links hidden": f"precision {scores['precision_fifth_hidden']:.3f}, "
            f"recall {scores['recall_fifth_hidden']:.3f} (nearer to what an editor sees)",
            "Recall lost to pruning": scores["recall_lost_to_pruning"],
            "Pages with suggestions": scores["pages_with_suggestions"],
        }
    )
