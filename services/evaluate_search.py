"""Compare the players on games whose goals the model did not learn from. Nothing is written to the graph."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from core.algorithms import DEFAULT_WEIGHT, Algorithm
from core.errors import BadInput
from core.files import make_folder
from core.graph import Graph
from core.links import Heuristic, Pages
from core.models import ANY_GOAL, ONE_GOAL
from core.pairs import Pair
from core.progress import track
from core.terminal import say
from ml.distance.link_count import link_count_heuristic
from reports.search_evaluation import (
    PEOPLE_KNOW,
    Game,
    Method,
    Played,
    play_games,
    random_games,
    score,
    score_methods,
    solvable_games,
)
from search.game import Player
from services.heuristics import any_goal_model, heuristic_for, one_goal_number, trained_heuristic
from services.human_games import human_wins
from store.corpus import read_corpus
from store.models import model_summary
from store.pages import read_titles
from store.snapshot import snapshot
from store.titles import find_page
from store.wiki import Wiki

RANDOM_GAMES = 500
WEIGHTS = (0.8, DEFAULT_WEIGHT, 2.0, 4.0)
BASELINE, PEOPLE = "ucs", "people, wins only"


@dataclass(frozen=True)
class Trial:
    games: int | None = None
    """By default RANDOM_GAMES, or all those given."""
    goals: int | None = None
    seed: int = 0
    pairs: Sequence[Pair] | None = None
    human: Path | None = None
    algorithms: Collection[Algorithm] = tuple(Algorithm)
    weights: Collection[float] = WEIGHTS
    heuristic: str | None = None
    paper: bool = False


def evaluate_search(wiki: Wiki, trial: Trial, out: Path | None = None) -> list[dict[str, Any]]:
    """A summary of each method."""
    if out:
        make_folder(out)
    graph = snapshot(wiki)
    goals = _fair_goals(wiki, trial)
    games, people = _games(wiki, graph, goals, trial)
    methods = _methods(wiki, graph, trial)
    results = play_games(graph, games, methods)
    scores = score_methods(methods, results, results[BASELINE], trial.seed)
    players: dict[str, Player] = {method.name: method.player for method in methods}
    if people:
        results[PEOPLE] = people
        scores.append(score(PEOPLE, PEOPLE_KNOW, people, results[BASELINE], trial.seed))
    if out:
        from reports.search_files import write_files

        titles = read_titles(wiki, (page for game in games for page in (game.start, game.goal)))
        write_files(out, wiki.site.name, scores, players, results, titles)
    shared = {"goals": len({game.goal for game in games}), "seed": trial.seed}
    return [asdict(each) | _settings(players.get(each.method)) | shared for each in scores]


def _settings(player: Player | None) -> dict[str, Any]:
    weight = player.weight if player and player.algorithm is Algorithm.ASTAR else None
    return {"algorithm": player and player.algorithm, "weight": weight}


def _fair_goals(wiki: Wiki, trial: Trial) -> Pages:
    learned = any(algorithm.learned for algorithm in trial.algorithms)
    choice = trial.heuristic or trained_heuristic(wiki, one_goal_number(wiki)) or ANY_GOAL
    if learned and choice == ONE_GOAL:
        model_summary(wiki, ONE_GOAL)
        return np.array([one_goal_number(wiki)])  # each page's estimate was made without its own label
    return any_goal_model(wiki).held_out_goals if learned and choice == ANY_GOAL else np.arange(wiki.size)


def _games(wiki: Wiki, graph: Graph, goals: Pages, trial: Trial) -> tuple[list[Game], list[Played]]:
    """The games, and what people made of them."""
    random = np.random.default_rng(trial.seed)
    if trial.pairs is None and trial.human is None:
        chosen = random.permutation(goals[graph.incoming.degrees()[goals] > 0])[: trial.goals]
        games = random_games(graph, chosen, trial.games or RANDOM_GAMES, trial.seed)
        if not games:
            raise BadInput("No page of this wiki can reach a goal that the model was not trained on.")
        return games, []
    wins = human_wins(wiki, trial.human) if trial.human else []
    pairs = [pair for pair, _ in wins] or [_numbers(wiki, pair) for pair in track(trial.pairs or [], "Finding titles")]
    fair = set(random.permutation(np.intersect1d(goals, [goal for _, goal in pairs]))[: trial.goals].tolist())
    playable = (pair for pair in track(dict.fromkeys(pairs), "Choosing games") if pair[1] in fair)
    game_of = {(game.start, game.goal): game for game in solvable_games(graph, playable)}
    rows = [row for row, pair in enumerate(pairs) if pair in game_of]
    reasons = "no path, a start equal to the goal, or a goal that is not held out of training or not among --goals"
    if not rows:
        raise BadInput(f"None of the {len(pairs):,} games can be scored: each has {reasons}.")
    if len(rows) < len(pairs):
        say(f"Left out {len(pairs) - len(rows):,} of {len(pairs):,} games, for {reasons}.")
    rows = sorted(random.permutation(rows)[: trial.games].tolist())
    people = [wins[row][1](game_of[pairs[row]]) for row in rows] if wins else []
    return [game_of[pairs[row]] for row in rows], people


def _numbers(wiki: Wiki, pair: Pair) -> tuple[int, int]:
    if pair.error:
        raise BadInput(pair.error)
    try:
        return find_page(wiki, pair.start).number, find_page(wiki, pair.goal).number
    except BadInput as error:
        raise BadInput(f"Line {pair.line}: {error}") from None


def _methods(wiki: Wiki, graph: Graph, trial: Trial) -> list[Method]:
    """Every player reads one page at a time, so that none is charged for pages that a batch wasted."""
    chosen = [each for each in Algorithm if each in trial.algorithms or each is Algorithm.UCS]
    methods = [Method(each, Player(each, batch=1)) for each in chosen if not each.learned]
    steering = partial(heuristic_for, wiki, source=graph, choice=trial.heuristic)
    if Algorithm.ASTAR in chosen:
        by_count = link_count_heuristic(graph)
        knows = "fetched links, link counts"
        methods.append(Method("astar, link counts only", Player(Algorithm.ASTAR), lambda _: by_count, knows))
        for weight in sorted(set(trial.weights)):
            name = "astar" if weight == DEFAULT_WEIGHT else f"astar --weight {weight:g}"
            methods.append(Method(name, Player(Algorithm.ASTAR, weight), steering))
    if trial.paper:
        methods.append(Method("astar, the paper's model", Player(Algorithm.ASTAR), _papers_model(wiki, trial.seed)))
    if Algorithm.GREEDY in chosen:
        methods.append(Method(Algorithm.GREEDY, Player(Algorithm.GREEDY), steering))
    return methods


def _papers_model(wiki: Wiki, seed: int) -> Callable[[int], Heuristic]:
    from ml.distance.one_goal import distance_labels, fit_one_goal
    from ml.page_features import page_features

    corpus = read_corpus(wiki)
    features = page_features(corpus).matrix
    return lambda goal: fit_one_goal(features, distance_labels(corpus.graph, goal), seed=seed).estimates.take
