"""Which pages a phrase may mean, and how often editors linked it to each."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml.columns import Marks
from ml.groups import expand
from ml.hashing import MISSING, Keys, Tally, combine
from ml.mentions.reading import Rows
from ml.mentions.survey import NAME_WORTH, Batch, Survey, phrase_pages

SENSE = np.dtype([("form", "u8"), ("target", "i4"), ("links", "i4"), ("naming", "u1")], align=True)


class Candidates(NamedTuple):
    """A row for each mention and page that it may mean. Counts are of pages, and leave out the text's own."""

    mentions: Rows
    target: NDArray[np.int32]
    naming: NDArray[np.uint8]
    spelt_as_name: Marks
    links: NDArray[np.integer]
    """From this phrase to this target."""
    phrase_links: NDArray[np.integer]
    phrase_mentions: NDArray[np.integer]
    means_itself: NDArray[np.floating]
    """How much speaks for the phrase being a name of the page that it stands on."""


class OwnShare:
    """Takes out of a count what the texts in hand put into it, so that no text is described by its own links.

    Training takes out the whole batch: with one page out, a count would be lower just where the answer is yes, and
    trees learn to read that.
    """

    def __init__(self, stored: Batch, sources: Marks, whole_batch: bool) -> None:
        self.counted = (stored.pages != MISSING) & sources[stored.pages]
        self.group = np.zeros(len(stored.pages), np.intp) if whole_batch else np.arange(len(stored.pages))

    def of(self, keys: Keys, texts: NDArray, own_keys: Keys, own_texts: NDArray) -> NDArray[np.int32]:
        """How many of `own_keys` equal each of `keys`, among the texts that are left out for it."""
        own = combine(own_keys, self.group[own_texts])[..., self.counted[own_texts]]
        return Tally.of(own.ravel())[combine(keys, self.group[texts])]


@dataclass(frozen=True)
class Dictionary:
    sources: Marks
    """The pages whose links were counted."""
    offsets: NDArray[np.int64]
    senses: Rows
    """By phrase, then target."""
    phrase_links: NDArray[np.int32]
    phrase_mentions: NDArray[np.int32]
    fewest_links: NDArray[np.float64]
    """For each phrase, what a sense's links and name must exceed."""

    @classmethod
    def fit(cls, survey: Survey, sources: Marks, most_candidates: float = np.inf) -> "Dictionary":
        """Count the sources' links. Keep the likeliest senses, as many as give the wiki `most_candidates`."""
        frequency, names = survey.atlas.frequency, survey.names
        phrase_mentions, pairs = np.zeros(len(frequency), np.int32), []
        for batch in survey.batches:
            mentions, links = phrase_pages(batch.mentions), _sense_pages(batch.links)
            np.add.at(phrase_mentions, mentions["phrase"][sources[batch.pages][mentions["text"]]], np.int32(1))
            pairs.append(_pairs(links[sources[batch.pages][links["text"]]]))
        distinct, counts = np.unique(np.concatenate([*pairs, _pairs(names)]), return_counts=True)
        senses, phrase = np.zeros(len(distinct), SENSE), distinct >> 32
        named = distinct.searchsorted(_pairs(names))
        counts[named] -= 1
        senses["target"], senses["links"] = distinct & 0xFFFFFFFF, counts
        senses["naming"][named], senses["form"][named] = names["naming"], names["form"]

        support, cost = counts + NAME_WORTH[senses["naming"]], frequency[phrase]
        eligible = support > survey.fewest_links[phrase]
        least_chance = _least_chance((support / (cost + 1))[eligible], cost[eligible], most_candidates)
        fewest_links = np.maximum(survey.fewest_links, least_chance * (frequency + 1))
        kept = support > fewest_links[phrase]
        offsets = np.searchsorted(phrase[kept], np.arange(len(frequency) + 1))
        phrase_links = np.bincount(phrase, counts, len(frequency)).astype(np.int32)
        return cls(sources, offsets, senses[kept], phrase_links, phrase_mentions, fewest_links)

    def candidates(self, batch: Batch, stored: Batch, whole_batch: bool) -> Candidates:
        """`stored` is the batch's pages as they were counted, which differs from it only for edited drafts."""
        phrases = batch.mentions["phrase"]
        mention, sense = expand(self.offsets[phrases], self.offsets[phrases + 1])
        senses, text, phrase = self.senses[sense], batch.mentions["text"][mention], phrases[mention]
        own, own_links = OwnShare(stored, self.sources, whole_batch), _sense_pages(stored.links)
        own_senses = combine(own_links["phrase"], own_links["target"])
        links = senses["links"] - own.of(combine(phrase, senses["target"]), text, own_senses, own_links["text"])
        support = links + NAME_WORTH[senses["naming"]]
        plausible, itself = support > self.fewest_links[phrase], senses["target"] == batch.pages[text]
        kept = plausible & ~itself
        mentions, senses, text, phrase = batch.mentions[mention[kept]], senses[kept], text[kept], phrase[kept]

        def others(totals: NDArray[np.int32], rows: Rows) -> NDArray[np.int32]:
            return np.maximum(totals[phrase] - own.of(combine(phrase), text, combine(rows["phrase"]), rows["text"]), 0)

        return Candidates(
            mentions,
            senses["target"].copy(),
            senses["naming"].copy(),
            senses["form"] == mentions["form"],
            links[kept],
            others(self.phrase_links, own_links),
            others(self.phrase_mentions, phrase_pages(stored.mentions)),
            np.bincount(mention, support * (plausible & itself))[mention[kept]],
        )


def _least_chance(chances: NDArray[np.float64], costs: NDArray[np.int32], budget: float) -> float:
    order = np.argsort(-chances)
    affordable = costs[order].cumsum().searchsorted(budget, "right")
    return float(chances[order[affordable]]) * (1 + 1e-9) if affordable < len(order) else 0.0


def _pairs(rows: Rows) -> NDArray[np.int64]:
    return rows["phrase"].astype(np.int64) << 32 | rows["target"]


def _sense_pages(links: Rows) -> Rows:
    """One link for each text, known phrase and target."""
    links = links[links["phrase"] != MISSING]
    return links[np.unique(combine(links["text"], links["phrase"], links["target"]), return_index=True)[1]]
