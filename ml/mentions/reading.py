"""From texts to mentions: a row for each spelling of a known phrase in each text. No link is looked at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml.embedding import Bags, Embedding, Vectors
from ml.groups import Groups
from ml.hashing import combine
from ml.mentions.phrases import Matches, PhraseFinder
from ml.tokens import Shape, Tokens, tokenise

Rows = NDArray[np.void]
Spans = Sequence[int]
"""Start, end, start, end… in code points."""

# Each row describes the occurrence that would take the link: the first that is open and not part of a longer name.
MENTION = np.dtype(
    [
        ("form", "u8"),
        *((name, "i4") for name in ("text", "start", "end", "phrase")),
        *((name, "u4") for name in ("word_before", "word_after", "two_before", "two_after")),
        *((name, "u2") for name in ("count", "free_count", "line", "line_length", "column", "last_permille")),
        *((name, "u1") for name in ("words", "capitals", "shape", "shape_before", "shape_after", "line_ending")),
        *((name, "u1") for name in ("touch_before", "touch_after", "earlier", "run_on")),
        *((name, "?") for name in ("nested", "closed")),
    ],
    align=True,
)
_CAPPED = ("count", "free_count", "earlier", "line", "line_length", "column", "words", "capitals", "run_on")


class Reading(NamedTuple):
    mentions: Rows
    """By text, then start, then longest first."""
    vectors: Vectors
    lengths: NDArray[np.intp]


@dataclass(frozen=True)
class Reader:
    language: str
    finder: PhraseFinder
    is_name: NDArray[np.bool_]
    """For each phrase, whether it is the whole name of a page."""
    embedding: Embedding

    def read(self, texts: Sequence[str], closed: Sequence[Spans]) -> Reading:
        tokens = tokenise(texts, self.language)
        matches = self.finder.find(tokens)
        hindrances = self._nested(matches), _overlap(tokens, matches, closed), self._run_on(tokens, matches)
        mentions = _mentions(tokens, matches, *hindrances)
        return Reading(mentions, self.embedding.embed(Bags.of(tokens)), np.diff(tokens.offsets) - 1)

    def _run_on(self, tokens: Tokens, matches: Matches) -> NDArray[np.intp]:
        """How many capitalised words that are no page's name adjoin a capitalised phrase.

        One before it is often only a title (`President Obama`). One after it (`York Minster`) counts as two.
        """
        named, place = self.is_name[matches.phrase], np.arange(len(tokens))
        edges = np.bincount(matches.first[named], minlength=len(tokens))
        edges -= np.bincount(matches.last[named] + 1, minlength=len(tokens))
        capital = tokens.shape == Shape.UPPER
        opens_sentence = np.isin(np.roll(tokens.shape, 1), (Shape.LINE_BREAK, Shape.STOP))
        stranger = capital & (edges.cumsum() == 0) & ~opens_sentence
        before = place - np.maximum.accumulate(np.where(stranger, 0, place))
        after = np.minimum.accumulate(np.where(stranger, len(tokens), place)[::-1])[::-1] - place
        return before[matches.first - 1] * capital[matches.first] + 2 * after[matches.last + 1] * capital[matches.last]

    def _nested(self, matches: Matches) -> NDArray[np.bool_]:
        reach = np.maximum.accumulate(np.where(self.is_name[matches.phrase], matches.last, -1))
        return np.append(-1, reach)[:-1] >= matches.last


def touches(starts: NDArray[np.integer], ends: NDArray[np.integer], spans: Spans | NDArray) -> NDArray[np.bool_]:
    """Whether each range overlaps any of the spans, which may be in any order and overlap each other."""
    opens, closes = np.sort(np.reshape(spans, (-1, 2)), axis=0).T
    return opens.searchsorted(ends) > closes.searchsorted(starts, "right")


def _overlap(tokens: Tokens, matches: Matches, spans: Sequence[Spans]) -> NDArray[np.bool_]:
    bounds = np.array([bound for text in spans for bound in text], np.intp)
    bounds += tokens.offsets[:-1].repeat([len(text) for text in spans])
    return touches(tokens.start[matches.first], tokens.end[matches.last], bounds)


def _mentions(
    tokens: Tokens, matches: Matches, nested: NDArray[np.bool_], closed: NDArray[np.bool_], run_on: NDArray[np.intp]
) -> Rows:
    hindrance = 4 * closed + 2 * nested + (run_on > 0)
    spellings = Groups(combine(tokens.text[matches.first], matches.form))
    place = np.arange(len(hindrance))
    chosen = np.flatnonzero(spellings.min(hindrance << 40 | place) & (1 << 40) - 1 == place)
    first, last = matches.first[chosen], matches.last[chosen]
    text, start, end = tokens.text[first], tokens.start[first], tokens.end[last]
    origin = tokens.offsets[text]

    is_break = tokens.shape == Shape.LINE_BREAK
    breaks, line = np.flatnonzero(is_break), is_break.cumsum()[first]
    line_start, line_end = tokens.end[breaks[line - 1]], tokens.start[breaks[line]]
    capitals = (tokens.shape == Shape.UPPER).cumsum()
    final = spellings.max(tokens.start[matches.first])[chosen]
    columns = {
        "form": matches.form[chosen],
        "text": text,
        "start": start - origin,
        "end": end - origin,
        "phrase": matches.phrase[chosen],
        "word_before": tokens.stem[first - 1].astype(np.uint32),
        "word_after": tokens.stem[last + 1].astype(np.uint32),
        "two_before": _two_words(tokens, first - 1, -1),
        "two_after": _two_words(tokens, last + 1, 1),
        "count": spellings.size()[chosen],
        "free_count": spellings.sum(hindrance == 0)[chosen],
        "earlier": spellings.rank()[chosen],
        "line": line - tokens.start[breaks].searchsorted(origin),
        "line_length": line_end - line_start,
        "line_ending": tokens.shape[breaks[line] - 1],
        "column": start - line_start,
        "last_permille": 1000 * (final - origin) // np.diff(tokens.offsets)[text],
        "words": last - first + 1,
        "capitals": capitals[last] - capitals[first - 1],
        "shape": tokens.shape[first],
        "shape_before": tokens.shape[first - 1],
        "shape_after": tokens.shape[last + 1],
        "touch_before": tokens.character_shapes[start - 1],
        "touch_after": tokens.character_shapes[end],
        "run_on": run_on[chosen],
        "nested": nested[chosen],
        "closed": closed[chosen],
    }
    mentions = np.zeros(len(chosen), MENTION)
    for name, values in columns.items():
        mentions[name] = np.minimum(values, np.iinfo(MENTION[name]).max) if name in _CAPPED else values
    return mentions


def _two_words(tokens: Tokens, place: NDArray[np.intp], step: int) -> NDArray[np.uint32]:
    """A key for a token and the next in that direction, if it is on the same line."""
    further = tokens.stem.take(place + step, mode="clip") * (tokens.shape[place] != Shape.LINE_BREAK)
    return combine(tokens.stem[place], further).astype(np.uint32)
