"""Everything that is counted from the wiki, and the features that it gives a candidate link."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from core.corpus import Corpus
from core.pages import NOT_IN_TEXT, Page
from ml.columns import Columns, Marks, compact
from ml.hashing import MISSING
from ml.hypertext.habits import Habits
from ml.hypertext.neighbours import Neighbours
from ml.hypertext.rivals import PLACE, rivals
from ml.hypertext.targets import Targets
from ml.mentions.dictionary import Candidates, Dictionary
from ml.mentions.features import describe
from ml.mentions.phrases import spell
from ml.mentions.reading import Rows
from ml.mentions.scorer import Rivals
from ml.mentions.survey import Atlas, Batch, Survey, guess_anchors, link_rows

MOST_CANDIDATES = 10_000_000
_NEED_A_TITLE = ("named_by_target", "links_back", "means_itself", "page_links_in")


@dataclass(frozen=True)
class Knowledge:
    atlas: Atlas
    targets: Targets
    dictionary: Dictionary
    habits: Habits
    neighbours: Neighbours
    names: Rows
    """Empty unless the wiki has no anchors, which are then guessed from these."""

    @classmethod
    def fit(cls, corpus: Corpus, survey: Survey, targets: Targets, sources: Marks) -> "Knowledge":
        """Only the links of the `sources` are looked at."""
        return cls(
            survey.atlas,
            targets,
            Dictionary.fit(survey, sources, MOST_CANDIDATES),
            Habits.fit(survey.batches, sources),
            Neighbours.fit(corpus.graph, survey.atlas, survey.batches, sources),
            survey.names[:0] if corpus.site.has_anchors else survey.names,
        )

    def read(self, pages: Sequence[Page]) -> Batch:
        """A page whose number is MISSING, or that was added after training, is read as a new one."""
        reader = self.atlas.reader
        reading = reader.read([page.text for page in pages], [page.closed_spans for page in pages])
        numbers = np.array([page.number if page.number < len(self.targets) else MISSING for page in pages], np.intp)
        known = [page.links if number != MISSING else [] for page, number in zip(pages, numbers, strict=True)]
        links = [link for own in known for link in own]
        text = np.arange(len(pages)).repeat([len(own) for own in known])
        target = self.targets.find(link.target for link in links)
        kept = (target != MISSING) & (target != numbers[text])
        if len(self.names):
            return Batch(numbers, *reading, guess_anchors(text[kept], target[kept], reading.mentions, self.names))
        phrase, form = spell([link.anchor for link in links], reader.language)
        in_text = np.array([link.start != NOT_IN_TEXT for link in links], bool)
        columns = (text, form, reader.finder.phrases.find(phrase), target, in_text)
        return Batch(numbers, *reading, link_rows(*(column[kept] for column in columns)))

    def describe(
        self, batch: Batch, stored: Batch, untitled: Marks, whole_batch: bool = False
    ) -> tuple[Candidates, Columns]:
        """The batch's candidates. For `untitled` texts, nothing is used that needs to know which page they are."""
        open_batch = batch._replace(mentions=batch.mentions[~batch.mentions["closed"]])
        candidates = self.dictionary.candidates(open_batch, stored, whole_batch)
        mentions, target = candidates.mentions, candidates.target
        columns = describe(candidates, batch, self.atlas) | {
            "links": candidates.links,
            "phrase_links": candidates.phrase_links,
            "means_itself": candidates.means_itself,
            "longer_than_title": mentions["end"] - mentions["start"] - self.targets.title_lengths[target],
            "is_date": self.targets.is_date[target],
            **self.habits.describe(candidates, stored, whole_batch),
            **self.neighbours.describe(candidates, batch, stored, self.atlas, whole_batch),
        }
        for name in _NEED_A_TITLE:
            columns[name] = np.where(untitled[mentions["text"]], -1.0, columns[name])
        return candidates, compact(columns)

    def rivals(self, places: NDArray) -> Rivals:
        return partial(rivals, self.atlas.vectors, self.neighbours.links, places)


def places_of(candidates: Candidates) -> Rows:
    places = np.empty(len(candidates.target), PLACE)
    for name in ("text", "start", "end"):
        places[name] = candidates.mentions[name]
    places["target"] = candidates.target
    return places
