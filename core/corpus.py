"""A whole wiki in memory, as training and evaluation read it."""

from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa

from core.graph import Graph
from core.pages import Page, page_from_properties
from core.site import Site
from core.tables import Staged, read_table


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

    @classmethod
    def from_staged(cls, staged: Staged) -> "Corpus":
        """The corpus that these tables give once loaded, for experiments that need no database."""
        links, redirects, names, memberships = (
            read_table(staged.folder, name) for name in ("links", "redirects", "categories", "memberships")
        )
        name_of = dict(zip(*names.to_pydict().values(), strict=True))
        categories: list[list[str]] = [[] for _ in range(staged.articles)]
        for page, category in zip(*memberships.to_pydict().values(), strict=True):
            categories[page].append(name_of[category])
        return cls(
            site=staged.site,
            pages=read_table(staged.folder, "pages").sort_by("number"),
            graph=Graph.from_pairs(staged.articles, *(column.to_numpy() for column in links.columns)),
            redirects={row["title"]: row["target"] for row in redirects.to_pylist() if row["target"] >= 0},
            categories=[sorted(names) for names in categories],
        )

    def __len__(self) -> int:
        return self.pages.num_rows

    @cached_property
    def titles(self) -> list[str]:
        return self.pages["title"].to_pylist()

    def page(self, number: int) -> Page:
        return page_from_properties(self.pages.slice(number, 1).to_pylist()[0])
