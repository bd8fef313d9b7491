"""A wiki's pages as bags of stemmed words."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from core.progress import progress
from core.workers import in_threads
from ml.embedding import Bags
from ml.hashing import MISSING, KeyIndex, Keys
from ml.tokens import tokenise

_CHUNK_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class WordCounts:
    stems: KeyIndex
    counts: csr_array
    """A row for each text and a column for each stem."""

    @classmethod
    def of(cls, texts: pa.Array | pa.ChunkedArray, language: str) -> "WordCounts":
        parts = list(in_threads(lambda chunk: Bags.of(tokenise(chunk, language)), _chunks(texts)))
        stems = KeyIndex.of(np.concatenate([bags.stems for bags in parts]))
        return cls(stems, vstack([_renumbered(parts.pop(0), stems) for _ in range(len(parts))], "csr"))

    @property
    def spread(self) -> NDArray[np.intp]:
        """How many texts have each stem."""
        return np.bincount(self.counts.indices, minlength=len(self.stems))

    def columns_of(self, words: Collection[str], language: str) -> NDArray[np.intp]:
        """The columns of these words' stems, for those that occur."""
        columns = self.stems.find(Bags.of(tokenise(list(words), language)).stems)
        return columns[columns != MISSING]


def spellings(stems: Keys, texts: pa.Array | pa.ChunkedArray, language: str) -> list[str]:
    """A word of the texts for each stem, to show it by."""
    found: dict[int, str] = {}
    for chunk in _chunks(texts):
        tokens, joined = tokenise(chunk, language), "\n".join(["", *chunk])
        places = np.flatnonzero(np.isin(tokens.stem, [stem for stem in stems if stem not in found]))
        places = places[np.argsort(tokens.end[places] - tokens.start[places], kind="stable")]
        for place in places[np.unique(tokens.stem[places], return_index=True)[1]].tolist():
            found[tokens.stem[place]] = joined[tokens.start[place] : tokens.end[place]].lower()
        if len(found) == len(set(stems)):
            break
    return [found[stem] for stem in stems]


def _chunks(texts: pa.Array | pa.ChunkedArray) -> Iterator[list[str]]:
    rows = max(1, _CHUNK_CHARACTERS * len(texts) // max(texts.nbytes, 1))
    with progress("Counting words", len(texts)) as advance:
        for first in range(0, len(texts), rows):
            chunk = [text or "" for text in texts.slice(first, rows).to_pylist()]
            yield chunk
            advance(len(chunk))


def _renumbered(bags: Bags, stems: KeyIndex) -> csr_array:
    columns = stems.find(bags.stems).astype(np.int32)[bags.counts.indices]
    rows = bags.counts.indptr.astype(np.int32)
    return csr_array((bags.counts.data, columns, rows), (len(rows) - 1, len(stems)))
