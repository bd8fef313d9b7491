"""Texts as arrays of hashed tokens, in any script.

A token is a word, one character of a script without spaces, a punctuation mark or a line break. Hyphens part words
as spaces do. Composed and decomposed accents hash alike, so offsets always refer to the text as it was given.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache, partial

import numpy as np
import Stemmer
from numpy.typing import NDArray

from core.site import base_language
from ml.hashing import Keys, combine, hash_string


class Shape(IntEnum):
    """What a character is. A token has the shape of its first character."""

    UNSEEN = 0
    SPACE = 1
    HYPHEN = 2
    LINE_BREAK = 3
    STOP = 4
    COMMA = 5
    OPENING = 6
    CLOSING = 7
    SYMBOL = 8
    UNSPACED = 9
    DIGIT = 10
    LOWER = 11
    UPPER = 12
    MARK = 13


_UNSPACED_SCRIPTS = (
    "CJK",
    "HIRAGANA",
    "KATAKANA",
    "HALFWIDTH KATAKANA",
    "THAI",
    "LAO",
    "KHMER",
    "MYANMAR",
    "TIBETAN",
    "HANGUL",  # Korean has spaces, but its particles join the noun before them
)
_JOINING_JAMO = ("HANGUL JUNGSEONG", "HANGUL JONGSEONG")
_PUNCTUATION = (
    {"\n": Shape.LINE_BREAK} | dict.fromkeys(".!?。！？।؟", Shape.STOP) | dict.fromkeys(",;、，،", Shape.COMMA)
)
_CATEGORIES = {
    **dict.fromkeys(("Zs", "Zl", "Zp", "Cc", "Cf"), Shape.SPACE),
    **dict.fromkeys(("Lu", "Lt"), Shape.UPPER),
    **dict.fromkeys(("Ll", "Lm", "Lo"), Shape.LOWER),
    **dict.fromkeys(("Mn", "Mc", "Me"), Shape.MARK),
    "Nd": Shape.DIGIT,
    "Pd": Shape.HYPHEN,
    "Ps": Shape.OPENING,
    "Pe": Shape.CLOSING,
}
_PLACE_WEIGHTS = combine(np.arange(256)) | np.uint64(1)
_COMMON_ENDING = re.compile(r"(?<=\w{4})[aeiou]?s?$")

# Filled as characters are met: describing all of Unicode would take a second at every start.
_shapes = np.zeros(0x110000, np.uint8)
_values = np.zeros(0x110000, np.uint64)


@dataclass(frozen=True)
class Tokens:
    """The tokens of several texts, with a line break before each text and after the last."""

    text: NDArray[np.intp]
    """Which text a token belongs to. A line break between texts belongs to the earlier, and the first to text 0."""
    start: NDArray[np.intp]
    end: NDArray[np.intp]
    """Offsets in code points into the joined texts."""
    offsets: NDArray[np.intp]
    """Where each text starts in the joined texts, and then their length."""
    form: Keys
    """Equal for tokens that are spelt alike."""
    stem: Keys
    """Equal for tokens that differ only in letter case or ending."""
    shape: NDArray[np.uint8]
    character_shapes: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.start)

    @property
    def is_word(self) -> NDArray[np.bool_]:
        return self.shape >= Shape.UNSPACED


def tokenise(texts: Sequence[str], language: str) -> Tokens:
    joined = "\n".join(["", *texts, ""])
    codes = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.intp)
    shapes = _shapes_of(codes)
    start, end = _boundaries(shapes)
    form = _hash_spans(codes, shapes, start)

    distinct, kinds = np.unique(form, return_inverse=True)
    example = np.empty(len(distinct), np.intp)
    example[kinds] = np.arange(len(form))
    words = [joined[a:b] for a, b in zip(start[example].tolist(), end[example].tolist(), strict=True)]
    stem = combine(np.fromiter(map(_stem_hasher(language), words), np.uint64, len(words)))[kinds]

    offsets = np.cumsum([1, *(len(text) + 1 for text in texts)])
    text = np.arange(len(texts)).repeat(np.diff(np.searchsorted(start, offsets)))
    return Tokens(np.append(0, text), start, end, offsets, form, stem, shapes[start], shapes)


def _boundaries(shapes: NDArray[np.uint8]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    visible, in_word = shapes > np.uint8(Shape.HYPHEN), shapes >= np.uint8(Shape.DIGIT)
    marks = shapes == np.uint8(Shape.MARK)
    continues = np.zeros(len(shapes) + 1, bool)
    continues[1:-1] = in_word[1:] & in_word[:-1] | marks[1:] & (shapes[:-1] > np.uint8(Shape.LINE_BREAK))
    return np.flatnonzero(visible & ~continues[:-1]), np.flatnonzero(visible & ~continues[1:]) + 1


def _hash_spans(codes: NDArray[np.intp], shapes: NDArray[np.uint8], start: NDArray[np.intp]) -> Keys:
    # A mark takes the place of its letter, and spaces are worth nothing, so a sum up to the next token will do.
    places = np.cumsum(shapes != np.uint8(Shape.MARK), dtype=np.uint8)
    places -= places[start].repeat(np.diff(start, append=len(codes)))
    return np.add.reduceat(_values.take(codes) * _PLACE_WEIGHTS.take(places), start)


def _shapes_of(codes: NDArray[np.intp]) -> NDArray[np.uint8]:
    shapes = _shapes.take(codes)
    if shapes.all():
        return shapes
    for code in np.unique(codes[shapes == Shape.UNSEEN]).tolist():
        shape = _shape_of(chr(code))
        if shape > Shape.HYPHEN:
            _values[code] = combine([ord(part) for part in unicodedata.normalize("NFD", chr(code))]).sum()
        _shapes[code] = shape
    return _shapes.take(codes)


def _shape_of(character: str) -> Shape:
    name = unicodedata.name(character, "")
    if name.startswith(_JOINING_JAMO) or character in "\u00ad\u200c\u200d":
        return Shape.MARK
    shape = _PUNCTUATION.get(character) or _CATEGORIES.get(unicodedata.category(character), Shape.SYMBOL)
    return Shape.UNSPACED if shape == Shape.LOWER and name.startswith(_UNSPACED_SCRIPTS) else shape


@cache
def _stem_hasher(language: str) -> Callable[[str], int]:
    """Snowball's stemmer where it knows the language; elsewhere a long word loses a last vowel and `s`."""
    stem: Callable[[str], str]
    try:
        stem = Stemmer.Stemmer(base_language(language), 0).stemWord
    except KeyError:
        stem = partial(_COMMON_ENDING.sub, "")

    @lru_cache(maxsize=1 << 19)
    def hash_stem(word: str) -> int:
        folded = unicodedata.normalize("NFC", word.casefold()).replace("’", "'")
        return hash_string(stem(folded) if folded.isalpha() else folded)

    return hash_stem
