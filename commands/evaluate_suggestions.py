"""`evaluate suggestions`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from commands import output
from commands.options import Json, seed_option


def suggestions(
    seed: Annotated[int, seed_option("Chooses the held-out pages.")] = 0,
    out: Annotated[Path | None, Option(metavar="DIR", help="Write the plotted curve and CSV files here.")] = None,
    json: Json = False,
) -> None:
    """Remove the links of a tenth of the pages, and score putting them back, beside two baselines.

    Example: wikihop evaluate suggestions --seed 1 --out results
    """
    from services.evaluate_suggestions import evaluate_suggestions
    from store.wiki import open_wiki

    with open_wiki() as wiki:
        methods = evaluate_suggestions(wiki, seed, out)
    output.present(methods, json, _show)


def _show(methods: list[dict[str, Any]]) -> None:
    ours = methods[0]
    output.line(
        f"{output.counted(ours['pages'], 'held-out page')}, {output.counted(ours['links'], 'link')} to put back.\n"
    )
    output.table(
        ["Threshold", *(f"{method['method']}\nprecision, recall, F1" for method in methods)],
        [
            (
                f"{cards[0]['threshold']:.1f}",
                *("{precision:.3f}  {recall:.3f}  {f1:.3f}".format(**card) for card in cards),
            )
            for cards in zip(*(method["curve"] for method in methods), strict=True)
        ],
    )
    output.line()
    columns = {
        "method": "Method",
        "best_f1": "Best F1",
        "precision": "Precision",
        "recall": "Recall",
        "recall_at_precision_0.8": "Recall at precision 0.8",
        "calibration_error": "Calibration error",
        "less_error_than_add_a_link": "Less error than add-a-link",
    }
    output.table(list(columns.values()), [[method[field] for field in columns] for method in methods])
    output.line(f"\nAt wikihop's default threshold, {ours['default']['threshold']:.2f}:")
    scores = "precision {precision:.3f}, recall {recall:.3f}".format
    output.facts(
        {
            "On unlinked drafts": scores(**ours["default"]),
            "With a fifth of links hidden": scores(**ours["default_fifth_hidden"]),
        }
    )
