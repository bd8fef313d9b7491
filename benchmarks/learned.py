"""A* on the loaded wiki: a new goal, a fetch's scoring beside its bare query, and a slow network."""

from statistics import mean, median

import numpy as np

from benchmarks.report import duration, report, seconds_of
from core.algorithms import Algorithm
from reports.search_evaluation import Game, Method, play_games, random_games
from search.game import Player, play
from services.heuristics import any_goal_model, heuristic_for
from store.links import Neo4jLinks
from store.snapshot import snapshot
from store.wiki import Wiki

GAMES = 30
LATENCY_MILLISECONDS = 50
MOST_FETCHES = 1000
"""Where text says nothing about links, as in the synthetic dump, a game can take tens of thousands."""


def run(wiki: Wiki, slow_network: bool = False) -> None:
    games = random_games(snapshot(wiki), any_goal_model(wiki).held_out_goals, GAMES)
    time_fetches(wiki, games)
    if slow_network:
        time_slow_network(wiki, games, LATENCY_MILLISECONDS)


def time_fetches(wiki: Wiki, games: list[Game]) -> None:
    model, source = any_goal_model(wiki), Neo4jLinks(wiki)
    preparing, fetches, searching, querying, scoring = [], 0, 0.0, 0.0, 0.0
    player = Player(Algorithm.ASTAR, max_fetches=MOST_FETCHES)
    for start, goal, _ in games:
        preparing.append(seconds_of(heuristic_for, wiki, goal, source))
        compass = model.towards(goal, source.read(np.array([goal])).neighbours)
        play(source, start, goal, player, compass)  # so that Neo4j has these pages in its cache for both timings
        outcome = play(source, start, goal, player, compass)
        fetches, searching = fetches + outcome.fetches, searching + outcome.seconds
        for pages in outcome.batches:
            querying += seconds_of(wiki.database.read, "links", pages=pages.tolist(), masks=None)
            scoring += seconds_of(compass.hopeful, snapshot(wiki).read(pages).neighbours)
    report("A*: preparing a new goal, median", median(preparing), note=f"at most {duration(max(preparing))}")
    bare = {"the bare query": querying / fetches}
    report("A*, a fetch: the query, and scoring all its neighbours", (querying + scoring) / fetches, bare)
    report("A*, a fetch: the whole search, with its revisions", searching / fetches, bare)


def time_slow_network(wiki: Wiki, games: list[Game], milliseconds: float) -> None:
    source, latency = Neo4jLinks(wiki), milliseconds / 1000
    methods = [
        Method("ucs --batch 10", Player(Algorithm.UCS, batch=10, latency=latency)),
        Method("astar", Player(Algorithm.ASTAR, latency=latency), lambda goal: heuristic_for(wiki, goal, source)),
    ]
    results = play_games(source, games, methods)
    times = {name: mean(one.seconds + one.preparation_seconds for one in played) for name, played in results.items()}
    report(f"a game with --latency {milliseconds:g}, goal prepared, mean", times.pop("astar"), times)
