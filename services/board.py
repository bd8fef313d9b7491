"""A wiki's links as the house rules leave them."""

import numpy as np

from core.errors import BadInput
from core.graph import Graph
from core.links import LinkSource
from core.rules import HouseRules
from loader.kinds import LANGUAGES
from search.sources import Avoiding
from store.links import Neo4jLinks
from store.pages import pages_of_kinds
from store.snapshot import snapshot
from store.titles import find_page
from store.wiki import Wiki


class Board:
    def __init__(self, wiki: Wiki, rules: HouseRules, in_memory: bool = False) -> None:
        if rules.origins and not wiki.site.has_anchors:
            raise BadInput(f"{wiki.site.name} does not say where on a page a link stands, so it has no origins.")
        for kind in rules.banned_kinds:
            if wiki.site.base_language not in LANGUAGES[kind]:
                raise BadInput(
                    f"wikihop cannot tell {kind} pages in the language “{wiki.site.language}”. Use --avoid instead."
                )
        self.wiki, self.rules, self.in_memory = wiki, rules, in_memory
        self.banned = np.array([find_page(wiki, title).number for title in rules.avoid], np.int64)
        if rules.banned_kinds:
            self.banned = np.concatenate([self.banned, pages_of_kinds(wiki, rules.banned_kinds)])

    def links(self) -> Graph | Neo4jLinks:
        """The links of the allowed origins, banned pages and all."""
        if self.in_memory:
            return snapshot(self.wiki).with_origins(self.rules.origins)
        return Neo4jLinks(self.wiki, self.rules.origins)

    def legal(self, links: LinkSource, *ends: int) -> LinkSource:
        return Avoiding(links, self.banned, ends) if len(self.banned) else links
