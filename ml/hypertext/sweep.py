"""The model applied to the whole wiki: each page's best suggestions, and for each page those that could link to it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.corpus import Corpus
from ml.hashing import KeyIndex, combine
from ml.hypertext.model import LinkModel
from ml.hypertext.rules import Suggestion, choose
from ml.mentions.survey import Survey
from ml.threads import on_all_cores

BEST_A_PAGE = 10
WORTH_LISTING = 0.2
"""The score from which words that are no name of a page still count as mentioning it."""


@dataclass(frozen=True)
class Mentioners:
    offsets: NDArray[np.int64]
    pages: NDArray[np.int32]

    def of(self, target: int) -> NDArray[np.int32]:
        """The pages that mention the target and do not link to it, likeliest first."""
        return (
            self.pages[slice(*self.offsets[target : target + 2])] if target + 1 < len(self.offsets) else self.pages[:0]
        )


def sweep(
    model: LinkModel, corpus: Corpus, survey: Survey, allows: Callable[[Suggestion], bool]
) -> tuple[dict[int, list[Suggestion]], Mentioners]:
    best, unlinked = {}, []
    each = on_all_cores(lambda batch: model.propose_for(batch, batch), survey.batches, "Suggesting for every page")
    for batch, proposals in zip(survey.batches, each, strict=True):
        page, target = batch.pages[proposals.places["text"]].astype(np.int32), proposals.places["target"]
        missing = ~KeyIndex.of(combine(*corpus.graph.read(batch.pages))).has(combine(page, target))
        listed = missing & (proposals.by_name | (proposals.scores >= WORTH_LISTING))
        unlinked.append((page[listed], target[listed], proposals.scores[listed]))
        promising = set(page[missing & (proposals.scores >= model.threshold)].tolist())
        for number, proposed in zip(batch.pages.tolist(), proposals.by_text(len(batch.pages)), strict=True):
            if number in promising:
                links = choose(corpus.page(number), proposed, model.knowledge.targets, model.threshold, allows)
                best[number] = links[:BEST_A_PAGE]
    page, target, scores = map(np.concatenate, zip(*unlinked, strict=True))
    order = np.lexsort((-scores, target))
    order = order[np.sort(np.unique(combine(page, target)[order], return_index=True)[1])]
    return best, Mentioners(target[order].searchsorted(np.arange(len(corpus) + 1)), page[order])
