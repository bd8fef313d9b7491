"""Articles as rows of tokens, each with its part of speech and the link that it stands in."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from nltk.tag import PerceptronTagger
from numpy.typing import NDArray

from core.pages import NOT_IN_TEXT, Page
from core.progress import track
from ml.groups import expand
from ml.hashing import Keys, combine, hash_string
from ml.tokens import Shape, Tokens, tokenise

NO_LINK = -1
_PROPER_NOUNS = ("NNP", "NNPS")


@dataclass(frozen=True)
class Articles:
    pages: Sequence[Page]
    language: str
    tokens: Tokens
    word: Keys
    """Equal for tokens that differ only in letter case."""
    length: NDArray[np.intp]
    """In characters, with accents composed."""
    tag: NDArray[np.intp]
    """A number for each part of speech, in alphabetical order."""
    proper: NDArray[np.bool_]
    link: NDArray[np.intp]
    """A number for each link, or NO_LINK. These are the answers."""

    @classmethod
    def read(cls, pages: Sequence[Page], language: str, tagger: PerceptronTagger) -> "Articles":
        tokens = tokenise([page.text for page in pages], language)
        joined = "\n".join(["", *(page.text for page in pages), ""])
        _, examples, forms = np.unique(tokens.form, return_index=True, return_inverse=True)
        spans = zip(tokens.start[examples].tolist(), tokens.end[examples].tolist(), strict=True)
        spellings = np.array([unicodedata.normalize("NFC", joined[start:end]) for start, end in spans], object)
        words = combine(np.array([hash_string(spelling.casefold()) for spelling in spellings], np.uint64))

        names = sorted(tagger.classes | set(tagger.tagdict.values()))
        numbers, tags = {name: number for number, name in enumerate(names)}, np.full(len(tokens), len(names))
        breaks = np.flatnonzero(tokens.shape == Shape.LINE_BREAK).tolist()
        for before, after in track(list(pairwise(breaks)), "Tagging parts of speech"):
            tagged = tagger.tag(spellings[forms[before + 1 : after]].tolist())
            tags[before + 1 : after] = [numbers[name] for _, name in tagged]
        proper = np.isin(tags, [numbers[name] for name in _PROPER_NOUNS if name in numbers])

        anchors = [
            (text, link.start, link.start + len(link.anchor))
            for text, page in enumerate(pages)
            for link in page.links
            if link.start != NOT_IN_TEXT
        ]
        owners, inside = tokens_within(tokens, *np.array(anchors, np.intp).reshape(-1, 3).T)
        link = np.full(len(tokens), NO_LINK)
        link[inside] = owners
        return cls(
            pages,
            language,
            tokens,
            words[forms],
            np.array([len(spelling) for spelling in spellings])[forms],
            tags,
            proper,
            link,
        )


def tokens_within(tokens: Tokens, text: NDArray, start: NDArray, end: NDArray) -> tuple[NDArray, NDArray]:
    """For spans of the texts: each token that one of them touches, and before it the number of that span."""
    offset = tokens.offsets[text]
    return expand(tokens.end.searchsorted(offset + start, "right"), tokens.start.searchsorted(offset + end))
