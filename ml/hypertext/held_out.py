"""Scoring suggestions against the links that editors made on pages that the model never learned from."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.pages import NOT_IN_TEXT, Page
from ml.hypertext.model import Proposals
from ml.hypertext.rules import Suggestion, choose
from ml.hypertext.targets import Targets

LEAST_SCORE = 0.02
THRESHOLDS = [step / 100 for step in range(2, 100)]


class Exercise(NamedTuple):
    page: Page
    """What the model is shown."""
    answers: set[tuple[str, str]]
    """The hidden links, as anchor and target. The anchor is empty where the wiki has none."""

    @property
    def wanted(self) -> int:
        return len({target for _, target in self.answers})

    def is_hit(self, link: Suggestion) -> bool:
        return (link.anchor, link.target) in self.answers or ("", link.target) in self.answers


class Scorecard(NamedTuple):
    threshold: float
    suggestions: int
    precision: float
    recall: float
    f1: float


def exercise(page: Page, targets: Targets, hidden_share: float = 1, seed: int = 0) -> Exercise:
    """The page's paragraphs without the links to some of their targets. Lists of links, being easy, are blanked."""
    text = list(page.text)
    for link in page.links:
        if link.origin == "list" and link.start != NOT_IN_TEXT and text[link.start] != " ":
            start, end = page.text.rfind("\n", 0, link.start) + 1, f"{page.text}\n".find("\n", link.start)
            text[start:end] = " " * (end - start)
    prose = [link for link in page.links if link.origin in ("prose", "") and link.target != page.title]
    linked = sorted({link.target for link in prose})
    chance = random.Random(f"{seed} {page.title}")
    hidden = {
        title
        for title, found in zip(linked, targets.find(linked), strict=True)
        if found >= 0 and chance.random() < hidden_share
    }
    kept = [link for link in page.links if link.target not in hidden] if hidden_share < 1 else []
    answers = {(link.anchor, link.target) for link in prose if link.target in hidden}
    return Exercise(replace(page, text="".join(text), links=kept), answers)


@dataclass(frozen=True)
class Results:
    exercises: Sequence[Exercise]
    suggestions: list[list[Suggestion]]

    @classmethod
    def of(cls, exercises: Sequence[Exercise], proposals: Sequence[Proposals], targets: Targets) -> "Results":
        pairs = zip(exercises, proposals, strict=True)
        return cls(exercises, [choose(task.page, proposed, targets, LEAST_SCORE) for task, proposed in pairs])

    def curve(self, thresholds: Sequence[float] = THRESHOLDS) -> list[Scorecard]:
        scores, hits = self._scores_and_hits()
        wanted = sum(task.wanted for task in self.exercises)
        cards = []
        for threshold in thresholds:
            made, right = int((scores >= threshold).sum()), float(hits[scores >= threshold].sum())
            cards.append(
                Scorecard(
                    threshold, made, right / max(made, 1), right / max(wanted, 1), 2 * right / max(made + wanted, 1)
                )
            )
        return cards

    def at(self, threshold: float) -> Scorecard:
        return self.curve([threshold])[0]

    def half(self, which: int) -> "Results":
        """The even pages for 0, the odd ones for 1."""
        return Results(self.exercises[which::2], self.suggestions[which::2])

    def above(self, thresholds: Sequence[float]) -> "Results":
        """With each page's suggestions cut at its own threshold."""
        pages = zip(self.suggestions, thresholds, strict=True)
        return Results(self.exercises, [[link for link in links if link.score >= least] for links, least in pages])

    def calibration_error(self) -> float:
        """How far scores are from the share of hits, on average over the suggestions, in ten bands of score."""
        scores, hits = self._scores_and_hits()
        gaps = np.bincount((scores * 10).astype(int).clip(max=9), scores - hits)
        return float(np.abs(gaps).sum() / max(len(scores), 1))

    def _scores_and_hits(self) -> np.ndarray:
        pairs = zip(self.exercises, self.suggestions, strict=True)
        return np.reshape([(link.score, task.is_hit(link)) for task, links in pairs for link in links], (-1, 2)).T
