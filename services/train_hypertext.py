"""Train the link model on the loaded wiki, and write each page's best suggestions back."""

import time
from functools import partial
from typing import Any

from core.models import HYPERTEXT
from ml.arrays import save_arrays
from ml.hypertext.sweep import sweep
from ml.hypertext.targets import Targets
from ml.hypertext.training import train
from ml.mentions.survey import survey
from services.never_list import read_never_list
from services.suggest import SavedModel
from store.corpus import read_corpus
from store.models import save_model, training
from store.wiki import Wiki


def train_hypertext(wiki: Wiki, seed: int = 0) -> dict[str, Any]:
    """The held-out scores. Afterwards, `wiki.current()` has the new model."""
    began = time.monotonic()
    with training(wiki):
        corpus = read_corpus(wiki)
        never = read_never_list(wiki, Targets.of(corpus))
        surveyed = survey(corpus, seed)
        model, scores = train(corpus, surveyed, seed)
        best, mentioners = sweep(model, corpus, surveyed, never.allows)
        best = {number: links for number, links in best.items() if links}
        predictions = (
            (
                number,
                {
                    "suggested_anchors": [link.anchor for link in links],
                    "suggested_targets": [link.target for link in links],
                    "suggested_scores": [link.score for link in links],
                },
            )
            for number, links in best.items()
        )
        summary = {"model": HYPERTEXT, **scores, "pages_with_suggestions": len(best), "seed": seed}
        files = partial(save_arrays, SavedModel(model, mentioners))
        save_model(wiki, HYPERTEXT, summary, predictions, files)
    return summary | {"seconds": round(time.monotonic() - began, 1)}
