"""What both link models know of a candidate: its text, its target's text, and the dictionary's rates."""

import numpy as np
from numpy.typing import NDArray

from ml.columns import Columns
from ml.embedding import dot_rows
from ml.groups import Groups
from ml.hashing import combine
from ml.mentions.dictionary import Candidates
from ml.mentions.survey import Atlas, Batch

_AS_READ = (
    *("count", "free_count", "earlier", "start", "line", "line_length", "line_ending", "column", "last_permille"),
    *("words", "shape", "shape_before", "shape_after", "touch_before", "touch_after", "nested", "run_on", "closed"),
)


def describe(candidates: Candidates, batch: Batch, atlas: Atlas) -> Columns:
    mentions, target = candidates.mentions, candidates.target
    text = mentions["text"]
    length, frequency = batch.lengths[text], atlas.frequency[mentions["phrase"]]
    same_target = Groups(combine(text, target))
    return {name: mentions[name] for name in _AS_READ} | {
        # The hypertext paper's four ideas. Capitals stand in for its proper nouns, so that no tagger is needed.
        "capitalised": mentions["capitals"] / mentions["words"],
        "characters": mentions["end"] - mentions["start"],
        "tf_idf": mentions["count"] / (length + 1) * np.log((len(atlas.lengths) + 1) / (frequency + 1)),
        "linked_proportion": linked_proportion(candidates),
        "sense_proportion": (candidates.links + 0.3) / (candidates.phrase_mentions + 1),
        "commonness": (candidates.links + 0.3) / (candidates.phrase_links + 0.5),
        "frequency": frequency,
        "naming": candidates.naming,
        "spelt_as_name": candidates.spelt_as_name,
        "text_length": length,
        "position": mentions["start"] / (length + 1),
        "similarity": dot_rows(batch.vectors, text, atlas.vectors, target),
        "named_by_target": atlas.naming_pairs.has(combine(target, batch.pages[text])),
        "target_length": atlas.lengths[target],
        "target_times_named": atlas.times_named[target],
        "target_count": same_target.sum(mentions["free_count"]),
        "target_naming": same_target.max(candidates.naming),
        "target_rank": same_target.rank(),
    }


def linked_proportion(candidates: Candidates) -> NDArray[np.float64]:
    return (candidates.phrase_links + 0.3) / (candidates.phrase_mentions + 1)
