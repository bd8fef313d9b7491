"""A whole wiki in memory, as training and evaluation read it."""

from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa

from core.graph import Graph
from core.pages import Page, page_from_properties
from core.site import Site


@dataclass(frozen=True)
class Corpus:
    site: Site
    pages: pa.Table
    """The columns of the staged `pages` table. Row n is page n; a page deleted since the load is an empty row."""
    graph: Graph
    redirects: dict[str, int]
    """Each redirect's title, with the page that it leads to."""
    categories: list[list[str]]
    """The names of each page's categories."""

    def __len__(self) -> int:
        return self.pages.num_rows

    @cached_property
    def titles(self) -> list[str]:
        return self.pages["title"].to_pylist()

    def page(self, number: int) -> Page:
        return page_from_properties(self.pages.slice(number, 1).to_pylist()[0])
