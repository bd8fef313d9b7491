"""What a page may be called, judging only by its title and redirects."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

_QUALIFIER = re.compile(r"\s*[(（][^()]*[)）]$|, .*")
_MOST_NAMESAKES = 6
"""A part of a title that more pages share says too little about any of them."""


class Naming(IntEnum):
    """How a phrase comes to stand for a page, from the weakest reason to the strongest."""

    ANCHOR = 0
    INITIALS = 1
    BEGINNING = 2
    ENDING = 3
    UNQUALIFIED = 4
    REDIRECT = 5
    TITLE = 6


class Name(NamedTuple):
    string: str
    target: int
    naming: Naming


def names_of(titles: Sequence[str], redirects: Mapping[str, int]) -> list[Name]:
    names = [Name(title, page, Naming.TITLE) for page, title in enumerate(titles) if title]
    parts = [part for name in names for part in _parts(name)]
    names += [Name(title, page, Naming.REDIRECT) for title, page in redirects.items()]
    names += [
        Name(bare, name.target, Naming.UNQUALIFIED)
        for name in names
        if (bare := unqualified(name.string)) != name.string
    ]
    namesakes = Counter(part.string for part in parts)
    return names + [part for part in parts if namesakes[part.string] <= _MOST_NAMESAKES]


def unqualified(title: str) -> str:
    """`Mercury` for `Mercury (planet)`, and `Paris` for `Paris, Texas`."""
    return _QUALIFIER.sub("", title)


def _parts(name: Name) -> Iterator[Name]:
    words = unqualified(name.string).split()
    for cut in range(1, len(words)):
        for naming, part in ((Naming.BEGINNING, words[:cut]), (Naming.ENDING, words[cut:])):
            if _is_weighty(part[0]) and _is_weighty(part[-1]):
                yield Name(" ".join(part), name.target, naming)
    initials = "".join(word[0] for word in words if word[0].isupper())
    if len(initials) > 2:
        yield Name(initials, name.target, Naming.INITIALS)


def _is_weighty(word: str) -> bool:
    return len(word) > 3 or (len(word) > 1 and not word.islower())
