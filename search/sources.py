"""Wrappers around a link source: one counts what a player reads, one hides pages."""

import time
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from core.links import Links, LinkSource, Pages


class OutOfFetches(Exception):
    pass


@dataclass
class Meter:
    """Counts fetches and round trips, so that no algorithm keeps its own score."""

    source: LinkSource
    max_fetches: int | None = None
    latency: float = 0
    """Seconds added to each round trip."""
    fetches: int = 0
    batches: list[Pages] = field(default_factory=list)
    cut_short: bool = False
    """Whether a page was asked for and not read."""

    @property
    def size(self) -> int:
        return self.source.size

    def read(self, pages: Pages, backward: bool = False) -> Links:
        if self.max_fetches is not None and self.fetches + len(pages) > self.max_fetches:
            self.cut_short = True
            pages = pages[: self.max_fetches - self.fetches]
            if not len(pages):
                raise OutOfFetches
        self.fetches += len(pages)
        self.batches.append(pages)
        if self.latency:
            time.sleep(self.latency)
        return self.source.read(pages, backward)


class Avoiding:
    """The same links, less those to or from the banned pages. The game's own ends are never banned."""

    def __init__(self, source: LinkSource, banned: Pages, ends: Collection[int] = ()) -> None:
        self.source = source
        self.size = source.size
        self.open = np.ones(source.size, bool)
        self.open[banned] = False
        self.open[list(ends)] = True

    def read(self, pages: Pages, backward: bool = False) -> Links:
        links = self.source.read(pages, backward)
        passing = self.open[links.neighbours]
        return Links(links.pages[passing], links.neighbours[passing])
