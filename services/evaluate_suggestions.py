"""Score link suggestion on held-out pages of the loaded wiki. Nothing is written to the graph."""

from pathlib import Path
from typing import Any

from core.files import make_folder
from reports.suggestion_evaluation import evaluate
from store.corpus import read_corpus
from store.wiki import Wiki


def evaluate_suggestions(wiki: Wiki, seed: int = 0, out: Path | None = None) -> list[dict[str, Any]]:
    """A summary of each method. It trains a model of its own, since the stored one has seen every page."""
    if out:
        make_folder(out)
    evaluation = evaluate(read_corpus(wiki), seed)
    if out:
        evaluation.write(out)
    return evaluation.lines()
