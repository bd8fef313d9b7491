"""Wikis for the store's tests, and a way to see all of one."""

import random

from tests.dumps import write_dump

OLD = {"Old": "[[Older]] [[Category:Past]]", "Older": "[[Old]]", "Oldest": "#REDIRECT [[Older]]"}
NEW = {"A": "[[B]]", "B": "[[C]]", "C": "The end."}
BUSY_PAGES = 4000


def write_busy_dump(path):
    """One that takes long enough to load for a test to interfere."""
    chance = random.Random(0)
    links = (" ".join(f"[[P{n}]]" for n in chance.sample(range(BUSY_PAGES), 15)) for _ in range(BUSY_PAGES))
    return write_dump(path, {f"P{number}": text for number, text in enumerate(links)})


def whole_graph(wikihop):
    nodes = wikihop.cypher("MATCH (n:Page|Redirect|Category) RETURN labels(n), properties(n)")
    links = wikihop.cypher("MATCH (a)-[r]->(b) RETURN a.title, type(r), coalesce(b.title, b.name), r.origins")
    return sorted((labels, sorted(properties.items())) for labels, properties in nodes), sorted(map(repr, links))
