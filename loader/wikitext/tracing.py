"""String edits that can remember where each character came from.

The scanner edits text only through slices, `+`, the methods of Traced and the functions here. On a plain `str` they
run at the speed of the standard library; on a Traced they also carry each character's place in the source.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import SupportsIndex

from core.titles import nfc

NOWHERE = -1


class Traced(str):
    places: list[int]

    def __new__(cls, text: str, places: list[int]) -> "Traced":
        traced = super().__new__(cls, text)
        traced.places = places
        return traced

    def __getitem__(self, key: SupportsIndex | slice) -> str:
        text = super().__getitem__(key)
        return Traced(text, self.places[key]) if isinstance(key, slice) else text

    def __add__(self, other: str) -> str:
        return _join_traced([self, other])

    def __radd__(self, other: str) -> str:
        return _join_traced([other, self])

    def replace(self, old: str, new: str, count: SupportsIndex = -1, /) -> str:
        return sub(re.compile(re.escape(old)), new, self)

    def split(self, sep: str | None = None, maxsplit: SupportsIndex = -1) -> list[str]:
        return split(re.compile(re.escape(sep)), self) if sep else super().split()

    def lstrip(self, chars: str | None = None, /) -> str:
        return self[len(self) - len(super().lstrip(chars)) :]

    def rstrip(self, chars: str | None = None, /) -> str:
        return self[: len(super().rstrip(chars))]

    def strip(self, chars: str | None = None, /) -> str:
        return self.lstrip(chars).rstrip(chars)


def places_of(text: str) -> list[int]:
    return text.places if isinstance(text, Traced) else [NOWHERE] * len(text)


def compose(source: str) -> tuple[Traced, list[int]]:
    """The source in NFC, and its bounds: a character at place n was `source[bounds[n]:bounds[n + 1]]`."""
    if unicodedata.is_normalized("NFC", source):
        return Traced(source, list(range(len(source)))), list(range(len(source) + 1))
    bounds = [0]
    for index, character in enumerate(source[1:], 1):
        if not unicodedata.combining(character):
            before = source[bounds[-1] : index]
            if nfc(before + character) == nfc(before) + nfc(character):
                bounds.append(index)
    bounds.append(len(source))
    clusters = [nfc(source[start:end]) for start, end in pairwise(bounds)]
    return Traced("".join(clusters), [place for place, cluster in enumerate(clusters) for _ in cluster]), bounds


def group(match: re.Match[str], name: int | str = 0) -> str:
    """Like `match[name]`, but traced if the searched text was."""
    return match.string[match.start(name) : match.end(name)]


def sub(pattern: re.Pattern[str], replacement: str | Callable[[re.Match[str]], str], text: str) -> str:
    """Like `pattern.sub`. A replacement string must hold no backslash."""
    if type(text) is str:
        return pattern.sub(replacement, text)
    pieces, copied = [], 0
    for match in pattern.finditer(text):
        pieces += [text[copied : match.start()], replacement if isinstance(replacement, str) else replacement(match)]
        copied = match.end()
    return _join_traced([*pieces, text[copied:]]) if pieces else text


def split(pattern: re.Pattern[str], text: str) -> list[str]:
    """Like `pattern.split`, except that a group with no part in a match may be empty instead of None."""
    if type(text) is str:
        return pattern.split(text)
    pieces, copied = [], 0
    for match in pattern.finditer(text):
        pieces += [text[copied : match.start()], *(group(match, n + 1) for n in range(pattern.groups))]
        copied = match.end()
    return [*pieces, text[copied:]]


def join(pieces: list[str], like: str) -> str:
    """The pieces as one text, traced if `like` is."""
    return "".join(pieces) if type(like) is str else _join_traced(pieces)


def _join_traced(pieces: Iterable[str]) -> Traced:
    texts, places = [], []
    for piece in pieces:
        texts.append(piece)
        places += places_of(piece)
    return Traced("".join(texts), places)
