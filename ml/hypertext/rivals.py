"""The second round's features: how a candidate stands to the others in its text, given their first scores."""

import numpy as np
from numpy.typing import NDArray

from ml.columns import Columns
from ml.embedding import Vectors, dot_rows
from ml.groups import Groups, expand
from ml.hashing import KeyIndex, combine
from ml.mentions.scorer import Scores

PLACE = np.dtype([(name, "i4") for name in ("text", "start", "end", "target")])
_LEADING = 24
_FAR = 500


def rivals(vectors: Vectors, links: KeyIndex, places: NDArray, rows: NDArray[np.intp], scores: Scores) -> Columns:
    """`places` is in the order of the texts, and within each by start and then longest first."""
    text, start, end, target = (places[name][rows].astype(np.int64) for name in PLACE.names or ())
    start, end = text << 32 | start, text << 32 | end
    in_text, in_order = Groups(text), Groups(text << 32 | target)
    best = in_order.max(scores)
    expected = in_text.sum(scores)
    return {
        "target_best": best,
        "behind_best": best - scores,
        "target_others": in_order.sum(scores) - scores,
        "target_earlier": in_order.sum_before(scores),
        "text_expected": expected,
        "text_mean": expected / in_text.size(),
        "text_earlier": in_text.sum_before(scores),
        **_surroundings(start, scores),
        **_overlaps(start, end, scores),
        **_gaps(start, end, scores),
        **_coherence(vectors, links, text, target, scores),
    }


def _surroundings(start: NDArray, scores: Scores) -> Columns:
    """How densely the text around a candidate is expected to be linked."""
    columns = {}
    total = np.append(0, scores.cumsum(dtype=float))
    for reach in (40, 300):
        first, last = start.searchsorted(start - reach), start.searchsorted(start + reach)
        columns[f"expected_within_{reach}"] = total[last] - total[first] - scores
        columns[f"mean_within_{reach}"] = (total[last] - total[first] - scores + 0.1) / (last - first)
    return columns


def _overlaps(start: NDArray, end: NDArray, scores: Scores) -> Columns:
    one, other = expand(np.arange(1, len(start) + 1), start.searchsorted(end))
    same, within = (start[one] == start[other]) & (end[one] == end[other]), end[other] <= end[one]
    columns = {}
    for name, directions in {
        "same_words": [(one, other, same), (other, one, same)],
        "inner": [(one, other, within & ~same)],
        "outer": [(other, one, within & ~same)],
        "crossing": [(one, other, ~within), (other, one, ~within)],
    }.items():
        columns[name] = np.zeros_like(scores)
        for row, rival, related in directions:
            np.maximum.at(columns[name], row[related], scores[rival[related]])
    return columns | {"lead": scores - np.max(list(columns.values()), axis=0)}


def _gaps(start: NDArray, end: NDArray, scores: Scores) -> Columns:
    """How far the likely links on either side are: a run of links suggests a list, and touching ones are avoided."""
    likely = scores > 0.5
    ends, starts = np.append(-_FAR, np.sort(end[likely])), np.append(start[likely], np.iinfo(np.int64).max)
    return {
        "gap_before": np.minimum(start - ends[ends.searchsorted(start, "right") - 1], _FAR),
        "gap_after": np.minimum(starts[starts.searchsorted(end)] - end, _FAR),
    }


def _coherence(vectors: Vectors, links: KeyIndex, text: NDArray, target: NDArray, scores: Scores) -> Columns:
    """How the target is related to the text's likeliest other targets, by their words and by their links."""
    leading = Groups(text << 32 | target, scores).leaders
    leading = leading[Groups(text[leading], scores[leading]).rank() < _LEADING]
    columns = np.zeros((3, len(text)), np.float32)
    for first in range(0, len(text), 10_000):
        rows = slice(first, first + 10_000)
        row, other = expand(text[leading].searchsorted(text[rows]), text[leading].searchsorted(text[rows], "right"))
        mine, theirs = target[rows][row], target[leading[other]]
        weight, size = scores[leading[other]] * (mine != theirs), len(text[rows])
        total = np.bincount(row, weight, size) + 0.5
        columns[0, rows] = np.bincount(row, weight * links.has(combine(mine, theirs)), size) / total
        columns[1, rows] = np.bincount(row, weight * links.has(combine(theirs, mine)), size) / total
        columns[2, rows] = np.bincount(row, weight * dot_rows(vectors, mine, vectors, theirs), size) / total
    return dict(zip(("links_to_others", "linked_by_others", "like_others"), columns, strict=True))
