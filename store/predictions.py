"""Read what a learned player may know of pages that it has not fetched."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from store.wiki import Wiki


class KnownPage(NamedTuple):
    title: str
    text: str
    categories: tuple[str, ...]
    links_in: int
    links_out: int
    predicted_links: tuple[str, ...]
    """Titles, the likeliest first. Empty until `train distance` has run."""


def read_known_pages(wiki: Wiki, numbers: Iterable[int]) -> dict[int, KnownPage]:
    return {
        number: KnownPage(title, text, tuple(categories), links_in, links_out, tuple(predicted))
        for number, title, text, categories, links_in, links_out, predicted in wiki.database.read(
            "known_pages", numbers=list(numbers)
        )
    }


def read_predicted_distances(wiki: Wiki) -> NDArray[np.float64]:
    """The one-goal model's estimate for every page; NaN for one that has none."""
    [(numbers, values)] = wiki.database.read("predicted_distances", end=wiki.size)
    distances = np.full(wiki.size, np.nan)
    distances[numbers] = values
    return distances
