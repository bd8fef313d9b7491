"""The designs that the link model is compared with. Both know anchors only as lower-cased words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Jaro

from core.corpus import Corpus
from core.pages import Page
from ml.columns import Columns, join
from ml.embedding import dot_rows
from ml.hypertext.model import Proposals
from ml.hypertext.rivals import PLACE
from ml.mentions.survey import Batch, Survey
from ml.trees import Trees

LEAST_LINKED, LONGEST_ANCHOR, MOST_TARGETS = 0.065, 5, 10
_MOST_EXAMPLES = 400_000


class _Mention(NamedTuple):
    text: int
    start: int
    end: int
    words: int
    anchor: str
    targets: list[int]
    """What the text's editors linked these words to."""


class Anchors:
    """In how many pages each anchor is mentioned, linked, and linked to each target."""

    def __init__(self) -> None:
        self.mentioned: Counter[str] = Counter()
        self.linked: Counter[str] = Counter()
        self.targets: dict[str, Counter[int]] = defaultdict(Counter)

    def add(self, mentions: list[_Mention]) -> "Anchors":
        for mention in mentions:
            self.mentioned[mention.anchor] += 1
            if mention.targets:
                self.linked[mention.anchor] += 1
                self.targets[mention.anchor].update(mention.targets)
        return self


class Baselines:
    def __init__(self, corpus: Corpus, survey: Survey, sources: np.ndarray, seed: int = 0) -> None:
        self._corpus, self._survey, self._anchors = corpus, survey, Anchors()
        for mentions in self._training_mentions(sources):
            self._anchors.add(mentions)
        tables, answers = [], []
        for batch, mentions in zip(survey.batches, self._training_mentions(sources), strict=True):
            # As for the link model, a page is described by counts that leave its own batch out.
            rows, features = self._describe(batch, mentions, Anchors().add(mentions))
            tables.append(features)
            answers += [target in mention.targets for mention, target in rows]
            if len(answers) > _MOST_EXAMPLES:
                break
        features = join(tables)
        self._trees = Trees.fit(features, np.array(answers), seed=seed, max_iter=200) if any(answers) else None

    def linked_proportion(self, batch: Batch, pages: Sequence[Page]) -> list[Proposals]:
        """Each anchor goes to its commonest target, scored by the share of its mentions that are linked."""
        known = self._anchors
        mentions = [
            mention for mention in _mentions(batch, [page.text for page in pages]) if known.linked[mention.anchor]
        ]
        rows = [(mention, known.targets[mention.anchor].most_common(1)[0][0]) for mention in mentions]
        scores = [known.linked[mention.anchor] / known.mentioned[mention.anchor] for mention in mentions]
        return _proposals(rows, np.array(scores), len(pages))

    def add_a_link(self, batch: Batch, pages: Sequence[Page]) -> list[Proposals]:
        """Wikimedia's design: boosted trees on six features, with LSA as the page embedding."""
        rows, features = self._describe(batch, _mentions(batch, [page.text for page in pages]), Anchors())
        return _proposals(rows, self._trees.probability(features) if self._trees else np.zeros(len(rows)), len(pages))

    def _training_mentions(self, sources: np.ndarray) -> Iterator[list[_Mention]]:
        texts = self._corpus.pages["text"]
        for batch in self._survey.batches:
            mentions = _mentions(batch, [texts[page].as_py() for page in batch.pages.tolist()])
            yield [mention for mention in mentions if sources[batch.pages[mention.text]]]

    def _describe(
        self, batch: Batch, mentions: list[_Mention], left_out: Anchors
    ) -> tuple[list[tuple[_Mention, int]], Columns]:
        known, titles = self._anchors, self._corpus.titles
        rows, values = [], []
        senses: dict[str, list[tuple]] = {}
        for mention in mentions:
            anchor = mention.anchor
            if anchor not in senses:
                senses[anchor] = []
                linked, mentioned = (
                    known.linked[anchor] - left_out.linked[anchor],
                    known.mentioned[anchor] - left_out.mentioned[anchor],
                )
                if linked and linked >= LEAST_LINKED * mentioned and mention.words <= LONGEST_ANCHOR:
                    counts = known.targets[anchor] - left_out.targets[anchor]
                    shared = (mention.words, len(counts), _kurtosis(list(counts.values())))
                    senses[anchor] = [
                        (target, *shared, count, Jaro.similarity(anchor, titles[target].lower()))
                        for target, count in counts.most_common(MOST_TARGETS)
                    ]
            for target, *described in senses[anchor]:
                if target != batch.pages[mention.text]:
                    rows.append((mention, target))
                    values.append(described)
        features = dict(
            zip(("words", "targets", "kurtosis", "count", "jaro"), np.reshape(values, (-1, 5)).T, strict=True)
        )
        text, target = np.array([(mention.text, target) for mention, target in rows], int).reshape(-1, 2).T
        return rows, features | {"cosine": dot_rows(batch.vectors, text, self._survey.atlas.vectors, target)}


def _mentions(batch: Batch, texts: Sequence[str]) -> list[_Mention]:
    """One for each text and lower-cased anchor."""
    linked = defaultdict(list)
    for text, form, target in batch.links[batch.links["in_text"]][["text", "form", "target"]].tolist():
        linked[text, form].append(target)
    found: dict[tuple[int, str], _Mention] = {}
    open_mentions = batch.mentions[~batch.mentions["closed"]]
    for text, start, end, words, form in open_mentions[["text", "start", "end", "words", "form"]].tolist():
        anchor = texts[text][start:end].lower()
        mention = found.setdefault((text, anchor), _Mention(text, start, end, words, anchor, []))
        mention.targets.extend(target for target in linked.get((text, form), ()) if target not in mention.targets)
    return list(found.values())


def _kurtosis(counts: list[int]) -> float:
    """Padded with ones to a thousand counts, as Wikimedia does."""
    padded = np.array(counts + [1] * (1000 - len(counts)), float)
    squares = (padded - padded.mean()) ** 2
    return float((squares**2).mean() / squares.mean() ** 2 - 3) if squares.any() else -3.0


def _proposals(rows: list[tuple[_Mention, int]], scores: np.ndarray, texts: int) -> list[Proposals]:
    places = np.array([(*mention[:3], target) for mention, target in rows], PLACE)
    # Among equal scores, as of a name and its first word, the longer anchor wins.
    nudged = scores + 1e-6 * np.minimum(places["end"] - places["start"], 100)
    return Proposals(places, nudged.astype(np.float32), np.zeros(len(rows), bool)).by_text(texts)
