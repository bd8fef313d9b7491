"""The link graph as a learned player may guess it, from text, titles and counts of links.

The pages are dealt into folds. A page's links are predicted by a dictionary and a scorer that were fitted on the
other folds, so no link of its own fold has any bearing on them.
"""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from core.corpus import Corpus
from core.links import Pages
from core.progress import track
from ml.columns import Columns, compact, join
from ml.embedding import Vectors
from ml.groups import Groups
from ml.hashing import KeyIndex, combine
from ml.mentions.dictionary import Dictionary
from ml.mentions.features import describe
from ml.mentions.scorer import Scorer, Scores
from ml.mentions.survey import Batch, Survey, survey
from ml.threads import on_all_cores

FOLDS = 3
MOST_LINKS_A_PAGE = 400
_MOST_CANDIDATES = 5_000_000
_MOST_EXAMPLES = 300_000
_FEWEST_EXAMPLES = 20
_ROUNDS = (
    {"max_iter": 50, "learning_rate": 0.2, "l2_regularization": 10, "min_samples_leaf": 40},
    {"max_iter": 120, "learning_rate": 0.1, "l2_regularization": 10, "min_samples_leaf": 40},
)


@dataclass(frozen=True)
class PredictedLinks:
    probabilities: csr_array
    """The chance that the row's page links to the column's, for the pages that it mentions."""
    vectors: Vectors
    """Each page's text as a unit vector (LSA)."""
    folds: NDArray[np.intp]


def assign_folds(size: int, seed: int = 0) -> NDArray[np.intp]:
    return np.random.default_rng([seed, FOLDS]).permutation(size) % FOLDS


def predict_links(corpus: Corpus, seed: int = 0) -> PredictedLinks:
    surveyed, folds = survey(_plain(corpus), seed), assign_folds(len(corpus), seed)
    parts = [_predict_fold(corpus, surveyed, folds == fold, seed) for fold in track(range(FOLDS), "Predicting links")]
    page, target, score = map(np.concatenate, zip(*parts, strict=True))
    return PredictedLinks(csr_array((score, (page, target)), (len(corpus),) * 2), surveyed.atlas.vectors, folds)


def _plain(corpus: Corpus) -> Corpus:
    """Closed spans tell of a page's markup, such as which words are external links. A player has only the text."""
    at = corpus.pages.schema.get_field_index("closed_spans")
    none = pa.array([[]] * len(corpus), corpus.pages.schema.types[at])
    return replace(corpus, pages=corpus.pages.set_column(at, "closed_spans", none))


def _predict_fold(
    corpus: Corpus, surveyed: Survey, in_fold: NDArray[np.bool_], seed: int
) -> tuple[Pages, Pages, Scores]:
    links_in, links_out = corpus.graph.incoming.degrees(), corpus.graph.outgoing.degrees()
    sources = ~in_fold & (links_out > 0)
    page, target, features = _candidates(surveyed, Dictionary.fit(surveyed, sources, _MOST_CANDIDATES))
    features |= compact(_against_counts(page, target, features, links_in, links_out))

    examples = np.flatnonzero(sources[page])[:_MOST_EXAMPLES]
    known = KeyIndex.of(combine(*corpus.graph.read(np.unique(page[examples]))))
    linked = known.has(combine(page[examples], target[examples]))
    if min(linked.sum(), (~linked).sum()) < _FEWEST_EXAMPLES:
        scores = features["sense_proportion"].clip(0.01, 0.9)
    else:
        rivals = partial(_rivals, page, target, links_in, links_out)
        rounds = (_ROUNDS[0] | {"seed": seed}, _ROUNDS[1] | {"seed": seed})
        _, scores = Scorer.fit(features, rivals, examples, linked, page[examples], rounds)

    rows = np.flatnonzero(in_fold[page] & (links_out[page] > 0) & (links_in[target] > 0))
    rows = rows[Groups(page[rows].astype(np.int64) << 32 | target[rows], scores[rows]).leaders]
    rows = rows[Groups(page[rows], scores[rows]).rank() < np.maximum(MOST_LINKS_A_PAGE, 2 * links_out[page[rows]])]
    return page[rows], target[rows], scores[rows]


def _candidates(surveyed: Survey, dictionary: Dictionary) -> tuple[Pages, Pages, Columns]:
    def table(batch: Batch) -> Columns:
        candidates = dictionary.candidates(batch, batch, whole_batch=True)
        places = {"page": batch.pages[candidates.mentions["text"]].astype(np.int32), "target": candidates.target}
        return compact(describe(candidates, batch, surveyed.atlas)) | places

    features = join(list(on_all_cores(table, surveyed.batches, "Describing mentions")))
    return features.pop("page"), features.pop("target"), features


def _against_counts(page: Pages, target: Pages, features: Columns, links_in: Pages, links_out: Pages) -> Columns:
    return {
        "links_in": links_in[target],
        "links_out": links_out[page],
        "target_links_out": links_out[target],
        "page_links_in": links_in[page],
        "links_in_a_naming": links_in[target] / (features["target_times_named"] + 1),
        "links_in_a_mention": links_in[target] / (features["frequency"] + 1),
        "links_out_a_character": links_out[page] / (features["text_length"] + 1),
    }


def _rivals(
    page: Pages, target: Pages, links_in: Pages, links_out: Pages, rows: NDArray[np.intp], scores: Scores
) -> Columns:
    """A page has only so many links out, and a target so many in: how do a candidate's rivals for them compare?"""
    page, target = page[rows], target[rows]
    pairs = Groups(page.astype(np.int64) << 32 | target, scores)
    best = scores[pairs.leaders]
    columns: Columns = {"pair_best": best[pairs.number], "pair_sum": pairs.sum(scores)}
    for side, ends, counts in (("out", page[pairs.leaders], links_out), ("in", target[pairs.leaders], links_in)):
        sharing, allowed = Groups(ends, best), counts[ends]
        plenty = (allowed + 0.1) / (sharing.sum(best) + 0.1)
        for name, values in {
            "plenty": plenty,
            "share": best * plenty,
            "rank": (sharing.rank() + 0.5) / (allowed + 0.1),
            "taken": (sharing.sum_before(best) + 0.1) / (allowed + 0.1),
        }.items():
            columns[f"{side}_{name}"] = values[pairs.number]
    back = csr_array((best, (page[pairs.leaders], target[pairs.leaders])), (len(links_in),) * 2)
    return compact(columns | {"back": back[target, page]})
