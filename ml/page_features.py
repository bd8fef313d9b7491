"""Pages as the game paper describes them: a bag of words, and the counts of words and links."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfTransformer

from core.corpus import Corpus
from ml.hashing import Keys
from ml.word_counts import WordCounts


@dataclass(frozen=True)
class PageFeatures:
    words: csr_array
    """Tf-idf of the stems, in rows of length 1."""
    stems: Keys
    """The stem of each column of `words`."""
    counts: NDArray[np.float64]
    """The logarithms of each page's counts of words and of links, standardised."""

    @property
    def matrix(self) -> csr_array:
        return csr_array(hstack([self.words, csr_array(self.counts)], "csr", np.float32))


def page_features(
    corpus: Corpus,
    stop_words: Collection[str] | None = None,
    *,
    stemmer: str | None = None,
    fewest_pages: int = 3,
    most_words: int | None = 20_000,
) -> PageFeatures:
    """Stop words are by default those on most pages, and scikit-learn's in English. `stemmer` may be "porter"."""
    language = stemmer or corpus.site.language
    words = WordCounts.of(corpus.pages["text"], language)
    spread = words.spread
    if stop_words is None:
        spread[spread > len(corpus) / 2] = 0
        stop_words = ENGLISH_STOP_WORDS if corpus.site.base_language == "en" else ()
    spread[words.columns_of(stop_words, language)] = 0
    kept = np.sort(np.argsort(-spread, kind="stable")[: (spread >= fewest_pages).sum()][:most_words])
    bags = words.counts[:, kept]
    counts = np.log1p(np.column_stack([words.counts.sum(axis=1), corpus.graph.outgoing.degrees()]))
    return PageFeatures(
        csr_array(TfidfTransformer(sublinear_tf=True).fit_transform(bags)) if len(kept) else bags,
        words.stems.keys[kept],
        (counts - counts.mean(axis=0)) / np.maximum(counts.std(axis=0), 1e-6),
    )
