"""How often this wiki's editors link a spelling, and link between given words: grammar, learned for any language."""

from dataclasses import dataclass

import numpy as np

from ml.columns import Columns, Marks
from ml.groups import expand
from ml.hashing import Keys, Tally, combine
from ml.mentions.dictionary import Candidates, OwnShare
from ml.mentions.reading import Rows
from ml.mentions.survey import Batch

_SETTINGS = {
    "spelling": ("form",),
    "phrase_after": ("phrase", "word_before"),
    "phrase_before": ("phrase", "word_after"),
    "after": ("word_before", "shape"),
    "before": ("word_after", "shape"),
    "after_two": ("two_before",),
    "before_two": ("two_after",),
    "between": ("word_before", "word_after"),
}
_MOST_MENTIONS = 2_500_000


@dataclass(frozen=True)
class Habits:
    sources: Marks
    seen: Tally
    linked: Tally
    """Counts the linked mentions in each setting, and apart from those the ones for each target."""

    @classmethod
    def fit(cls, batches: list[Batch], sources: Marks) -> "Habits":
        sampled, seen, linked = np.zeros_like(sources), [], []
        for batch in batches:
            counted = sampled[batch.pages] = sources[batch.pages]
            seen.append(_settings(batch.mentions[counted[batch.mentions["text"]]]).ravel())
            keys, texts = _linked_settings(batch)
            linked.append(keys[:, counted[texts]].ravel())
            if sum(map(len, seen)) > _MOST_MENTIONS * len(_SETTINGS):
                break
        return cls(sampled, Tally.of(np.concatenate(seen)), Tally.of(np.concatenate(linked)))

    def describe(self, candidates: Candidates, stored: Batch, whole_batch: bool) -> Columns:
        own, texts = OwnShare(stored, self.sources, whole_batch), candidates.mentions["text"]
        keys = _settings(candidates.mentions)
        seen = self.seen[keys] - own.of(keys, texts, _settings(stored.mentions), stored.mentions["text"])
        keys = np.vstack([keys, combine(keys, candidates.target)])
        linked, to_target = np.split(
            np.maximum(self.linked[keys] - own.of(keys, texts, *_linked_settings(stored)), 0), 2
        )
        seen = np.maximum(seen, linked)
        usual = (candidates.links + 0.3) / (candidates.phrase_mentions + 1)
        columns = {}
        for row, (name, parts) in enumerate(_SETTINGS.items()):
            columns[f"{name}_seen"] = seen[row]
            columns[f"{name}_linked"] = (linked[row] + 0.2) / (seen[row] + 1)
            if parts[0] in ("form", "phrase"):
                columns[f"{name}_to_target"] = (to_target[row] + usual) / (seen[row] + 1)
            else:
                columns[f"{name}_to_target"] = to_target[row]
        return columns


def _settings(mentions: Rows) -> Keys:
    """A row of keys for each kind of setting."""
    return np.array(
        [combine(kind, *(mentions[part] for part in parts)) for kind, parts in enumerate(_SETTINGS.values())]
    )


def _linked_settings(batch: Batch) -> tuple[Keys, np.ndarray]:
    links = batch.links[batch.links["in_text"]]
    spellings = combine(batch.mentions["text"], batch.mentions["form"])
    order, wanted = spellings.argsort(), combine(links["text"], links["form"])
    link, place = expand(spellings[order].searchsorted(wanted), spellings[order].searchsorted(wanted, "right"))
    keys = _settings(batch.mentions[order[place]])
    return np.vstack([keys, combine(keys, links["target"][link])]), links["text"][link]
