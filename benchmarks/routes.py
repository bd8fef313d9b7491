"""Random games that can be won, as the inputs of commands and requests."""

import random
from itertools import chain

from search.game import Player, play
from store.pages import read_titles
from store.snapshot import snapshot
from store.wiki import Wiki


def random_routes(wiki: Wiki, count: int) -> list[list[int]]:
    """A shortest path of each game, from its start to its goal."""
    graph, chance = snapshot(wiki), random.Random(20270104)
    routes: list[list[int]] = []
    while len(routes) < count:
        if route := play(graph, *chance.sample(range(wiki.size), 2), Player()).route:
            routes.append(list(route.path))
    return routes


def titled_routes(wiki: Wiki, count: int) -> list[list[str]]:
    routes = random_routes(wiki, count)
    titles = read_titles(wiki, chain.from_iterable(routes))
    return [[titles[page] for page in route] for route in routes]
