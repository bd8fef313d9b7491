"""Finding known phrases of any length among tokens, whatever their letter case and endings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml.hashing import MISSING, KeyIndex, Keys
from ml.tokens import Tokens, tokenise

_STEP = np.uint64(0xD1342543DE82EF95)
_LONGEST = 255
"""In characters. No title is longer."""


class Spelling(NamedTuple):
    """Keys for each of some strings."""

    phrase: Keys
    """Of its stems; 0 if it has no word and so is never found."""
    form: Keys
    """Of its exact spelling."""


class Matches(NamedTuple):
    """Every place where a phrase stands, by first token and then longest first."""

    first: NDArray[np.intp]
    last: NDArray[np.intp]
    phrase: NDArray[np.intp]
    form: Keys


def spell(strings: Sequence[str], language: str) -> Spelling:
    tokens = _tokenise_phrases(strings, language)
    phrase, form = np.zeros((2, len(strings)), np.uint64)
    for owners, phrase_so_far, form_so_far in _prefixes(tokens):
        phrase[owners], form[owners] = phrase_so_far, form_so_far
    phrase[np.bincount(tokens.text[tokens.is_word], minlength=len(strings)) == 0] = 0
    return Spelling(phrase, form)


@dataclass(frozen=True)
class PhraseFinder:
    """A trie of hashed stems, which is walked from every token at once."""

    phrases: KeyIndex
    """Numbers the phrases."""
    prefixes: KeyIndex
    phrase_of_prefix: NDArray[np.int32]

    @classmethod
    def of(cls, strings: Sequence[str], language: str) -> "PhraseFinder":
        keys = spell(strings, language).phrase
        phrases = KeyIndex.of(keys[keys != 0])
        levels = [phrase for _, phrase, _ in _prefixes(_tokenise_phrases(strings, language))]
        prefixes = KeyIndex.of(np.concatenate([keys[:0], *levels]))
        return cls(phrases, prefixes, phrases.find(prefixes.keys[:-1]).astype(np.int32))

    def find(self, tokens: Tokens) -> Matches:
        first, phrase, form, length = np.arange(len(tokens)), tokens.stem, tokens.form, 0
        levels = []
        while len(first):
            prefix = self.prefixes.find(phrase)
            alive = np.flatnonzero(prefix != MISSING)
            first, phrase, form = first[alive], phrase[alive], form[alive]
            number = self.phrase_of_prefix[prefix[alive]]
            whole = np.flatnonzero(number != MISSING)
            levels.append((first[whole], first[whole] + length, number[whole], form[whole]))
            # No phrase holds a line break, and one ends every text, so this never runs off the end.
            length += 1
            phrase, form = _extend(phrase, form, tokens, first + length)
        columns = [np.concatenate(column[::-1]) for column in zip(*levels, strict=True)]
        order = np.argsort(columns[0], kind="stable")
        return Matches(*(column[order] for column in columns))


def _tokenise_phrases(strings: Sequence[str], language: str) -> Tokens:
    return tokenise([string.replace("\n", " ") if len(string) <= _LONGEST else "" for string in strings], language)


def _prefixes(tokens: Tokens) -> Iterator[tuple[NDArray[np.intp], Keys, Keys]]:
    """The texts that have a first token, with its keys; then those that have a second, with the keys of both…"""
    bounds = np.searchsorted(tokens.start, tokens.offsets)
    owners = np.flatnonzero(np.diff(bounds) > 1)
    place = bounds[owners]
    phrase, form = tokens.stem[place], tokens.form[place]
    while len(owners):
        yield owners, phrase, form
        going = place + 2 < bounds[owners + 1]
        owners, place = owners[going], place[going] + 1
        phrase, form = _extend(phrase[going], form[going], tokens, place)


def _extend(phrase: Keys, form: Keys, tokens: Tokens, place: NDArray[np.intp]) -> tuple[Keys, Keys]:
    return phrase * _STEP + tokens.stem[place], form * _STEP + tokens.form[place]
