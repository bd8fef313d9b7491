"""Editors' rules: which of the proposed links a page should get."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.pages import NOT_IN_TEXT, Page, title_key
from core.titles import TitleRules, tidy_title
from ml.hypertext.model import Proposals
from ml.hypertext.targets import Targets
from ml.mentions.names import unqualified
from ml.mentions.reading import touches


class Suggestion(NamedTuple):
    anchor: str
    target: str
    score: float
    start: int
    end: int


@dataclass(frozen=True)
class NeverList:
    """A line `Title` refuses that page and those words. A line `Title|words` refuses only that link."""

    refused: frozenset[str | tuple[str, str]] = frozenset()

    @classmethod
    def parse(cls, lines: Iterable[str], rules: TitleRules, targets: Targets) -> "NeverList":
        refused: set[str | tuple[str, str]] = set()
        for line in lines:
            written, _, words = line.strip().removeprefix("[[").removesuffix("]]").partition("|")
            if written and not written.startswith("#"):
                (page,) = targets.find([rules.article(written) or written])
                for title in [written, targets.title(page)] if page >= 0 else [written]:
                    refused.add((_key(title), _key(words)) if words.strip() else _key(title))
        return cls(frozenset(refused))

    def allows(self, link: Suggestion) -> bool:
        if not self.refused:
            return True
        target, anchor = _key(link.target), _key(link.anchor)
        return self.refused.isdisjoint([target, anchor, (target, anchor)])


def choose(
    page: Page,
    proposals: Proposals,
    targets: Targets,
    threshold: float = 0,
    allows: Callable[[Suggestion], bool] = lambda _: True,
) -> list[Suggestion]:
    """Best first: one link a target, none overlapping, and none that the page has or that leads back to it."""
    rounded = proposals._replace(scores=proposals.scores.astype(float).round(6))
    places, scores, _ = rounded.where(rounded.scores >= threshold)
    if not len(places):
        return []
    shown = [link for link in page.links if link.start != NOT_IN_TEXT]
    spans = [bound for link in shown for bound in (link.start, link.start + len(link.anchor))]
    free = ~touches(places["start"], places["end"], spans)
    taken_targets = {page.number, *targets.find({page.title, *(link.target for link in page.links)}).tolist()}
    taken_words = {_key(page.title), _key(unqualified(page.title)), *(_key(link.anchor) for link in shown)}
    taken_text = bytearray(len(page.text))
    order = np.flatnonzero(free)[np.argsort(-scores[free], kind="stable")]
    chosen = []
    for (_, start, end, target), score in zip(places[order].tolist(), scores[order].tolist(), strict=True):
        if any(taken_text[start:end]) or _key(page.text[start:end]) in taken_words:
            continue
        link = Suggestion(page.text[start:end], targets.title(target), score, start, end)
        # Words whose likeliest link is refused or made already must not fall to their second meaning.
        if target in taken_targets or not allows(link):
            taken_text[start:end] = b"\1" * (end - start) if score >= 0.5 else bytes(end - start)
            continue
        chosen.append(link)
        taken_targets.add(target)
        taken_text[start:end] = b"\1" * (end - start)
    return chosen


def _key(words: str) -> str:
    return title_key(tidy_title(words))
