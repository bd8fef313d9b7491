"""Time A* on the loaded wiki: a new goal, a fetch's scoring beside its bare query, a whole command, a slow network.

Run as: python -m benchmarks.learned [--train] [--games N] [--latency MS]
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

import numpy as np

from benchmarks.report import duration, heading, report
from benchmarks.staging import peak_memory
from core.algorithms import Algorithm
from reports.search_evaluation import Game, Method, play_games, random_games
from search.game import Player, play
from services.heuristics import any_goal_model, heuristic_for
from store.links import Neo4jLinks
from store.pages import read_titles
from store.snapshot import snapshot
from store.wiki import Wiki, open_wiki

CLI = Path(__file__).resolve().parents[1] / "cli.py"
MOST_FETCHES = 2000
"""Where text says nothing about links, as in the synthetic dump, a game can take tens of thousands."""


def seconds_of(function: Callable[..., object], *arguments: object, **options: object) -> float:
    began = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - began


def command_seconds(*arguments: str) -> float:
    began = time.perf_counter()
    code = subprocess.run([sys.executable, CLI, *arguments], stdout=subprocess.DEVNULL).returncode
    if code > 1:
        sys.exit(code)
    return time.perf_counter() - began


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
    heading(f"A* over Neo4j: {len(games)} games, {fetches:,} fetches")
    report("preparing a new goal, median", median(preparing), note=f"at most {duration(max(preparing))}")
    bare = {"the bare query": querying / fetches}
    report("a fetch: the query, and scoring all its neighbours", (querying + scoring) / fetches, bare)
    report("a fetch: the whole search, with its revisions", searching / fetches, bare)


def time_commands(wiki: Wiki, games: list[Game]) -> None:
    titles = read_titles(wiki, (page for game in games for page in (game.start, game.goal)))
    for limit in (["--max-fetches", "100"], []):
        times = [
            command_seconds("solve", "--algorithm", "astar", *limit, "--", titles[start], titles[goal])
            for start, goal, _ in games
        ]
        job = " ".join(["solve --algorithm astar", *limit])
        report(f"{job}, median", median(times), note=f"the whole process; at most {duration(max(times))}")


def time_slow_network(wiki: Wiki, games: list[Game], milliseconds: float) -> None:
    source, latency = Neo4jLinks(wiki), milliseconds / 1000
    methods = [
        Method("ucs --batch 10", Player(Algorithm.UCS, batch=10, latency=latency)),
        Method("astar", Player(Algorithm.ASTAR, latency=latency), lambda goal: heuristic_for(wiki, goal, source)),
    ]
    results = play_games(source, games, methods)
    times = {name: mean(one.seconds + one.preparation_seconds for one in played) for name, played in results.items()}
    report(f"a game with --latency {milliseconds:g}, goal prepared, mean", times.pop("astar"), times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--train", action="store_true", help="time `train distance` first")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--latency", type=float, help="also race UCS with this delay; meant for Wikispeedia")
    options = parser.parse_args()
    if options.train:
        with peak_memory() as peak:
            seconds = command_seconds("train", "distance")
        report("train distance", seconds, note=f"{peak[0] / 1e9:.1f} GB at most")
    with open_wiki() as wiki:
        games = random_games(snapshot(wiki), any_goal_model(wiki).held_out_goals, options.games)
        time_fetches(wiki, games)
        time_commands(wiki, games[:5])
        if options.latency:
            time_slow_network(wiki, games, options.latency)


if __name__ == "__main__":
    main()
