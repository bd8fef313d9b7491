"""Links to add to a stored page, and the stored pages that should link to one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from typing_extensions import TypedDict

from core.errors import BadInput
from core.models import HYPERTEXT
from core.pages import Page
from core.sentences import sentence_around
from ml.arrays import load_arrays
from ml.hypertext.model import LinkModel, Proposals
from ml.hypertext.rules import Suggestion, choose
from ml.hypertext.sweep import Mentioners
from services.never_list import read_never_list
from store.models import model_folder
from store.pages import read_pages
from store.titles import find_page
from store.wiki import Wiki

MOST_MENTIONERS = 50
_PAGES_A_QUERY = 50


class SuggestedLink(TypedDict):
    anchor: str
    target: str
    score: float
    start: int
    end: int
    context: str
    context_start: int
    """Where the anchor stands in `context`."""


class Suggestions(TypedDict):
    title: str | None
    threshold: float
    links: list[SuggestedLink]
    """In the order of the text."""


@dataclass(frozen=True)
class SavedModel:
    model: LinkModel
    mentioners: Mentioners


def saved_model(wiki: Wiki) -> SavedModel:
    """It is loaded once, and kept for as long as `wiki` is."""
    return wiki.cached(HYPERTEXT, lambda: load_arrays(SavedModel, model_folder(wiki, HYPERTEXT)))


class Suggester:
    """The model with the user's settings and never-suggest list."""

    def __init__(self, wiki: Wiki, threshold: float | None = None, limit: int = 0) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise BadInput(f"The threshold is a probability from 0 to 1, not {threshold}.")
        if limit < 0:
            raise BadInput(f"The limit is a number of links, or 0 for all, not {limit}.")
        self.model = saved_model(wiki).model
        self.targets = self.model.knowledge.targets
        self.threshold = self.model.threshold if threshold is None else threshold
        self._limit = limit or None
        self._never = read_never_list(wiki, self.targets)

    def choose(
        self, page: Page, proposals: Proposals, fits: Callable[[Suggestion], bool] | None = None
    ) -> list[Suggestion]:
        def allows(link: Suggestion) -> bool:
            return self._never.allows(link) and (fits is None or fits(link))

        return choose(page, proposals, self.targets, self.threshold, allows)[: self._limit]

    def view(self, page: Page, links: Sequence[Suggestion]) -> Suggestions:
        views = []
        for anchor, target, score, start, end in sorted(links, key=lambda link: link.start):
            context, offset = sentence_around(page.text, start, end)
            views.append(
                SuggestedLink(
                    anchor=anchor,
                    target=target,
                    score=score,
                    start=start,
                    end=end,
                    context=context,
                    context_start=offset,
                )
            )
        return Suggestions(title=page.title or None, threshold=self.threshold, links=views)


def suggest_page(wiki: Wiki, typed: str, threshold: float | None = None, limit: int = 0) -> Suggestions:
    """Offsets are into the page's stored text."""
    suggester, number = Suggester(wiki, threshold, limit), find_page(wiki, typed).number
    page = read_pages(wiki, [number])[number]
    return suggester.view(page, suggester.choose(page, suggester.model.propose([page])[0]))


def suggest_to(
    wiki: Wiki, typed: str, threshold: float | None = None, limit: int = MOST_MENTIONERS
) -> list[Suggestions]:
    """The pages that mention this one and do not link to it, best first, each with its one link.

    There is no threshold by default: an orphan is a page that editors have always passed over, so its scores are low.
    """
    suggester, wanted = Suggester(wiki, threshold or 0), find_page(wiki, typed)
    numbers = saved_model(wiki).mentioners.of(wanted.number).tolist()

    def found() -> Iterator[Suggestions]:
        for first in range(0, len(numbers), _PAGES_A_QUERY):
            asked = numbers[first : first + _PAGES_A_QUERY]
            stored = read_pages(wiki, asked)
            pages = [stored[number] for number in asked if number in stored]
            for page, proposals in zip(pages, suggester.model.propose(pages), strict=True):
                if links := [link for link in suggester.choose(page, proposals) if link.target == wanted.title]:
                    yield suggester.view(page, links)

    return sorted(islice(found(), max(limit, 0) or None), key=lambda view: -view["links"][0]["score"])
