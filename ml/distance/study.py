"""Reads a wiki into the any-goal player's knowledge. Of the true links, only their counts are read here."""

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array
from sklearn.preprocessing import MultiLabelBinarizer, normalize

from core.corpus import Corpus
from ml.distance.knowledge import Knowledge, Table
from ml.mentions.predicted_links import PredictedLinks
from ml.word_counts import WordCounts

_KEY_WORDS = 100
_MOST_PAGES_A_WORD = 10_000
_LEAST_CHANCE = 0.003


def study(corpus: Corpus, predicted: PredictedLinks) -> Knowledge:
    size = len(corpus) + 1  # with the blank page
    links, (texts, titles) = csr_array(predicted.probabilities, copy=True), _weighted_words(corpus)
    categories = csr_array(MultiLabelBinarizer(sparse_output=True).fit_transform([*corpus.categories, []]))
    links.resize(size, size)
    links_out = corpus.graph.outgoing.degrees()
    return Knowledge(
        links_in=np.append(corpus.graph.incoming.degrees(), 1).astype(np.int32),
        links_out=np.append(links_out, max(1, np.median(links_out))).astype(np.int32),
        folds=np.append(predicted.folds, 0).astype(np.int8),
        links=Table.of(links * (links >= _LEAST_CHANCE)),
        backlinks=Table.of(links.T),
        expected_in=links.sum(axis=0).astype(np.float32),
        expected_out=links.sum(axis=1).astype(np.float32),
        vectors=np.pad(predicted.vectors, [(0, 1), (0, 0)]),
        key_words=Table.of(_largest_in_rows(texts, _KEY_WORDS)),
        title_words=Table.of(titles),
        pages_with_word=Table.of(texts.T),
        titles_with_word=Table.of(titles.T),
        categories=Table.of(categories),
        members=Table.of(categories.T),
    )


def _weighted_words(corpus: Corpus) -> tuple[csr_array, csr_array]:
    """Tf-idf of the texts in rows of length 1, and the rarity of the titles' words; without the commonest words."""
    size, blank = len(corpus) + 1, pa.array([""])
    strings = [*corpus.pages["text"].chunks, blank, *corpus.pages["title"].chunks, blank]
    words = WordCounts.of(pa.chunked_array(strings), corpus.site.language)
    spread = words.spread
    kept = np.flatnonzero((spread > 1) & (spread <= min(size / 2, _MOST_PAGES_A_WORD)))
    counts, rarity = words.counts[:, kept], np.log(size / spread[kept]).astype(np.float32)
    del words
    texts, titles = counts[:size], counts[size:]
    texts.data = (1 + np.log(texts.data)) * rarity[texts.indices]
    titles.data = rarity[titles.indices]
    return normalize(texts, copy=False) if len(kept) else texts, titles


def _largest_in_rows(matrix: csr_array, most: int) -> csr_array:
    kept = matrix.copy()
    for row in np.flatnonzero(np.diff(kept.indptr) > most).tolist():
        values = kept.data[kept.indptr[row] : kept.indptr[row + 1]]
        values[np.argpartition(values, -most)[:-most]] = 0
    kept.eliminate_zeros()
    return kept
