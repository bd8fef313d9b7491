"""Fitting the link model, and finding its threshold on pages that it did not learn from."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from core.corpus import Corpus
from core.errors import BadInput
from core.progress import progress
from ml.columns import Marks, join
from ml.hashing import KeyIndex, combine
from ml.hypertext.held_out import Results, Scorecard, exercise
from ml.hypertext.knowledge import Knowledge, places_of
from ml.hypertext.model import CUSTOMARY, LinkModel
from ml.hypertext.targets import Targets
from ml.mentions.dictionary import Dictionary
from ml.mentions.scorer import Scorer
from ml.mentions.survey import Batch, Survey

WANTED_PRECISION = 0.85
LOWEST_THRESHOLD = 0.5
"""However easy the wiki, a link that is more likely wrong than right is not suggested by default."""
HIDDEN_SHARE = 0.2

_FEWEST_PAGES, _FEWEST_EXAMPLES = 20, 30
_MOST_EXAMPLES = 400_000
_MOST_HELD_OUT = 2000
_UNTITLED_SHARE = 0.25
_ROUNDS = (
    {"max_iter": 100, "learning_rate": 0.12, "l2_regularization": 5, "max_features": 0.3},
    {"max_iter": 250, "learning_rate": 0.04, "l2_regularization": 5, "max_features": 0.2},
)


class Trained(NamedTuple):
    model: LinkModel
    scores: dict[str, Any]


def train(corpus: Corpus, survey: Survey, seed: int = 0) -> Trained:
    targets, linking = Targets.of(corpus), pages_with_links(survey)
    if linking.sum() < _FEWEST_PAGES:
        raise BadInput(
            f"The wiki is too small to learn from: {linking.sum()} of its pages link to another in their text, "
            f"and {_FEWEST_PAGES} are needed."
        )
    held_out = np.random.default_rng(seed).permutation(np.flatnonzero(linking))
    held_out = held_out[: min(len(held_out) // 10, _MOST_HELD_OUT)]
    sources = linking.copy()
    sources[held_out] = False

    with progress("Counting how editors link"):
        knowledge = Knowledge.fit(corpus, survey, targets, sources)
    with progress("Fitting the link model"):
        scorer = _fit_scorer(knowledge, survey.batches, sources, seed)
    model = LinkModel(knowledge, scorer, _links_dates(knowledge), LOWEST_THRESHOLD)
    with progress("Scoring held-out pages"):
        scores = _validate(model, corpus, held_out, seed) | {"training_pages": int(sources.sum())}
        scores["recall_lost_to_pruning"] = _lost_to_pruning(survey, knowledge.dictionary, linking & ~sources)
    with progress("Counting the held-out pages' links too"):
        model = replace(model, knowledge=Knowledge.fit(corpus, survey, targets, linking), threshold=scores["threshold"])
    return Trained(model, scores)


def pages_with_links(survey: Survey) -> Marks:
    """A page with no link in its text was never worked on, and says nothing about what editors leave unlinked."""
    linking = np.zeros(len(survey.atlas.lengths), bool)
    for batch in survey.batches:
        linking[batch.pages[batch.links["text"][batch.links["in_text"]]]] = True
    return linking


def were_linked(batch: Batch, mentions: np.ndarray, target: np.ndarray) -> Marks:
    links = batch.links[batch.links["in_text"]]
    made = KeyIndex.of(combine(links["text"], links["form"], links["target"]))
    return made.has(combine(mentions["text"], mentions["form"], target))


def _fit_scorer(knowledge: Knowledge, batches: list[Batch], sources: Marks, seed: int) -> Scorer:
    chance, tables, texts = np.random.default_rng(seed), [], 0
    for batch in batches:
        # Drafts come without a title too, so some pages are learned as if they had none.
        untitled = chance.random(len(batch.pages)) < _UNTITLED_SHARE
        examples = batch._replace(mentions=batch.mentions[sources[batch.pages][batch.mentions["text"]]])
        candidates, features = knowledge.describe(examples, batch, untitled, whole_batch=True)
        places = places_of(candidates)
        places["text"] += texts
        texts += len(batch.pages)
        tables.append(
            features | {"place": places, "linked": were_linked(batch, candidates.mentions, candidates.target)}
        )
        if sum(len(table["place"]) for table in tables) > _MOST_EXAMPLES:
            break
    features = join(tables)
    places, linked = features.pop("place"), features.pop("linked")
    if linked.sum() < _FEWEST_EXAMPLES:
        raise BadInput(
            f"The wiki is too small to learn from: {linked.sum()} of its links have words that are a title or that "
            f"another page links too, and {_FEWEST_EXAMPLES} are needed."
        )
    rounds = (_ROUNDS[0] | {"seed": seed}, _ROUNDS[1] | {"seed": seed})
    return Scorer.fit(features, knowledge.rivals(places), np.arange(len(linked)), linked, places["text"], rounds)[0]


def _links_dates(knowledge: Knowledge) -> bool:
    dates = knowledge.targets.is_date
    return bool(knowledge.neighbours.links_in[dates].sum() > CUSTOMARY * knowledge.atlas.times_named[dates].sum())


def examine(model: LinkModel, corpus: Corpus, pages: np.ndarray, seed: int) -> tuple[Results, Results]:
    """The results on these pages with all their links hidden, and with only some."""
    targets, whole = model.knowledge.targets, [corpus.page(number) for number in pages]
    drafts, edited = ([exercise(page, targets, share, seed) for page in whole] for share in (1, HIDDEN_SHARE))
    proposals = [
        proposed
        for first in range(0, len(drafts), 200)
        for proposed in model.propose([draft.page for draft in drafts[first : first + 200]])
    ]
    return Results.of(drafts, proposals, targets), Results.of(edited, proposals, targets)


def _validate(model: LinkModel, corpus: Corpus, held_out: np.ndarray, seed: int) -> dict[str, Any]:
    drafts, edited = examine(model, corpus, held_out, seed)
    default = _default(drafts.curve())
    # No page is scored at a threshold that it helped to choose.
    halves = [_default(drafts.half(half).curve()).threshold for half in (1, 0)]
    thresholds = [halves[page % 2] for page in range(len(held_out))]
    card, partly = drafts.above(thresholds).at(0), edited.above(thresholds).at(0)
    return card._asdict() | {
        "threshold": default.threshold,
        "wanted_precision": WANTED_PRECISION,
        "reaches_wanted_precision": default.precision >= WANTED_PRECISION,
        "precision_fifth_hidden": partly.precision,
        "recall_fifth_hidden": partly.recall,
        "held_out_pages": len(held_out),
    }


def _default(curve: list[Scorecard]) -> Scorecard:
    """The lowest threshold that is precise enough, or else the most precise that still suggests something."""
    cards = [card for card in curve if card.threshold >= LOWEST_THRESHOLD]
    usable = [card for card in cards if card.suggestions >= cards[0].suggestions / 10]
    return max(usable, key=lambda card: (min(card.precision, WANTED_PRECISION), -card.threshold))


def _lost_to_pruning(survey: Survey, dictionary: Dictionary, held_out: Marks) -> float:
    """The share of held-out links that a name or another page's link vouches for, but that the dictionary dropped."""

    def links_of(pages: Marks) -> np.ndarray:
        return np.concatenate([batch.links[pages[batch.pages][batch.links["text"]]] for batch in survey.batches])

    wanted = links_of(held_out)
    wanted = wanted[wanted["in_text"]]
    known = [combine(rows["form"], rows["target"]) for rows in (links_of(dictionary.sources), survey.names)]
    vouched_for = KeyIndex.of(np.concatenate(known)).has(combine(wanted["form"], wanted["target"]))
    phrases = np.arange(len(dictionary.fewest_links)).repeat(np.diff(dictionary.offsets))
    kept = KeyIndex.of(combine(phrases, dictionary.senses["target"])).has(combine(wanted["phrase"], wanted["target"]))
    return float(np.mean(vouched_for & ~kept))
