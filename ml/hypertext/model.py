"""The link model: from pages or drafts to the links that could be added, each with its probability."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.pages import Page
from ml.columns import Marks
from ml.hashing import MISSING
from ml.hypertext.knowledge import Knowledge, places_of
from ml.mentions.dictionary import Candidates
from ml.mentions.features import linked_proportion
from ml.mentions.names import Naming
from ml.mentions.reading import Rows
from ml.mentions.scorer import Scorer, Scores
from ml.mentions.survey import Batch
from ml.tokens import Shape

CUSTOMARY = 0.2
"""A wiki that links dates, or a unit, in this share of the pages that mention them is taken to want such links."""


class Proposals(NamedTuple):
    """Possible links, which may overlap and repeat a target."""

    places: Rows
    scores: Scores
    by_name: Marks
    """Whether the words are a whole name of the target."""

    def where(self, rows: np.ndarray | slice) -> "Proposals":
        return Proposals(self.places[rows], self.scores[rows], self.by_name[rows])

    def by_text(self, texts: int) -> list["Proposals"]:
        bounds = np.searchsorted(self.places["text"], np.arange(texts + 1)).tolist()
        return [self.where(slice(start, end)) for start, end in pairwise(bounds)]


@dataclass(frozen=True)
class LinkModel:
    knowledge: Knowledge
    scorer: Scorer
    links_dates: bool
    threshold: float

    def propose(self, pages: Sequence[Page], stored: Sequence[Page] | None = None) -> list[Proposals]:
        """Where the pages are edited versions, `stored` holds each as it was in training."""
        batch = self.knowledge.read(pages)
        return self.propose_for(batch, batch if stored is None else self.knowledge.read(stored)).by_text(len(pages))

    def propose_for(self, batch: Batch, stored: Batch) -> Proposals:
        candidates, features = self.knowledge.describe(batch, stored, batch.pages == MISSING)
        places = places_of(candidates)
        scores = self.scorer.score(features, self.knowledge.rivals(places))
        return Proposals(places, scores, candidates.naming >= Naming.UNQUALIFIED).where(self._in_style(candidates))

    def _in_style(self, candidates: Candidates) -> Marks:
        """No part of a longer name, no disambiguation page, and no date or unit unless this wiki links them."""
        mentions, targets = candidates.mentions, self.knowledge.targets
        is_unit = (mentions["shape_before"] == Shape.DIGIT) & (mentions["shape"] != Shape.UPPER)
        return ~(
            mentions["nested"]
            | (mentions["run_on"] > 1)
            | targets.is_disambiguation[candidates.target]
            | (targets.is_date[candidates.target] & (not self.links_dates))
            | (is_unit & (linked_proportion(candidates) < CUSTOMARY))
        )
