"""The wiki's titles, kept with the model so that suggesting for a draft needs no query."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.corpus import Corpus
from core.pages import Kind
from ml.hashing import MISSING, KeyIndex, Keys, hash_string


@dataclass(frozen=True)
class Targets:
    characters: NDArray[np.uint8]
    offsets: NDArray[np.int64]
    title_lengths: NDArray[np.int32]
    names: KeyIndex
    """Of titles and redirects."""
    page_of_name: NDArray[np.int32]
    is_disambiguation: NDArray[np.bool_]
    is_date: NDArray[np.bool_]

    @classmethod
    def of(cls, corpus: Corpus) -> "Targets":
        encoded = [title.encode() for title in corpus.titles]
        pages = corpus.redirects | {title: page for page, title in enumerate(corpus.titles) if title}
        keys = _keys(pages)
        names, page_of_name = KeyIndex.of(keys), np.full(len(keys) + 1, MISSING, np.int32)
        page_of_name[names.find(keys)] = list(pages.values())
        kinds = corpus.pages["kind"].to_numpy()
        return cls(
            np.frombuffer(b"".join(encoded), np.uint8),
            np.cumsum([0, *map(len, encoded)]),
            np.array([len(title) for title in corpus.titles], np.int32),
            names,
            page_of_name,
            kinds == Kind.DISAMBIGUATION.value,
            kinds == Kind.DATE.value,
        )

    def __len__(self) -> int:
        return len(self.is_date)

    def title(self, page: int) -> str:
        return self.characters[self.offsets[page] : self.offsets[page + 1]].tobytes().decode()

    def find(self, titles: Iterable[str]) -> NDArray[np.int32]:
        """The page that each exact title or redirect leads to, or MISSING."""
        return self.page_of_name[self.names.find(_keys(titles))]


def _keys(titles: Iterable[str]) -> Keys:
    return np.fromiter(map(hash_string, titles), np.uint64)
