"""Fits the any-goal model on some goals, and scores it on others."""

import numpy as np
from numpy.typing import NDArray

from core.errors import BadInput
from core.graph import Graph
from core.links import Pages
from core.progress import progress
from ml.distance.any_goal import FARTHEST, AnyGoal, Outlook
from ml.distance.backlinks import Clues
from ml.distance.knowledge import Knowledge
from ml.distance.network import Examples, Network
from ml.threads import on_all_cores

_TRAINING_SHARE = 0.25
_MOST_GOALS, _FEWEST_GOALS = 1000, 100
_MOST_PAGES_TIMES_GOALS = 40_000_000
"""Each goal costs a pass over the whole wiki."""
_FEWEST_LINKED_PAGES = 20
_PAGES_A_GOAL = 100


def require_enough_links(graph: Graph) -> None:
    linked = min(np.count_nonzero(side.degrees()) for side in (graph.incoming, graph.outgoing))
    if linked < _FEWEST_LINKED_PAGES:
        raise BadInput(
            f"This wiki is too small to learn from: it needs {_FEWEST_LINKED_PAGES} articles with links to others, "
            f"and as many with links from others. It has {linked}."
        )


def fit_any_goal(known: Knowledge, graph: Graph, seed: int = 0) -> AnyGoal:
    require_enough_links(graph)
    random, folds = np.random.default_rng(seed), int(known.folds.max()) + 1
    linked = random.permutation(np.flatnonzero(graph.incoming.degrees()))
    affordable = np.clip(_MOST_PAGES_TIMES_GOALS // graph.size, _FEWEST_GOALS, _MOST_GOALS)
    goals = linked[: min(affordable, int(_TRAINING_SHARE * len(linked)))].tolist()

    def clues_of(goal: int) -> Clues:
        return Clues(known, goal, graph.outgoing.of(goal))

    # Examples are drawn in this thread, so that a seed always gives the same ones.
    parts = [_backlink_examples(clues, graph, random) for clues in on_all_cores(clues_of, goals, "Studying goals")]
    with progress("Learning which pages link to a goal"):
        backlinks = Network.fit(Examples.join(parts), 2, folds, 24, seed)
    outlooks = on_all_cores(lambda goal: Outlook.of(clues_of(goal), backlinks), goals, "Measuring distances")
    parts = [
        _distance_examples(outlook, _distances(graph, goal), random)
        for outlook, goal in zip(outlooks, goals, strict=True)
    ]
    with progress("Learning distances"):
        distances = Network.fit(Examples.join(parts), FARTHEST, folds, 48, seed)
    return AnyGoal(known, backlinks, distances, np.array(sorted(goals), np.int32))


def score_any_goal(model: AnyGoal, graph: Graph, seed: int = 0) -> dict[str, float]:
    """On some held-out goals, and random pages that can reach them."""
    random, held_out = np.random.default_rng(seed), model.held_out_goals
    held_out = held_out[graph.incoming.degrees()[held_out] > 0]
    goals = random.permutation(held_out)[: max(20, len(model.training_goals) // 5)].tolist()
    true, estimated, hits = [], [], []
    compasses = on_all_cores(lambda goal: model.towards(goal, graph.outgoing.of(goal)), goals, "Scoring held-out goals")
    for compass, goal in zip(compasses, goals, strict=True):
        distances = graph.distances_to(goal)
        pages = random.choice(np.flatnonzero((distances > 0) & np.isfinite(distances)), _PAGES_A_GOAL)
        true.append(distances[pages])
        estimated.append(compass.distance(pages))
        hits.append(distances[compass.outlook.reach[0][:-1].argmax()] == 1)
    return {
        "training_goals": len(model.training_goals),
        "held_out_goals": len(held_out),
        "scored_goals": len(goals),
        "mean_error": float(np.abs(np.subtract(estimated, true)).mean()),
        "constant_mean_error": float(np.abs(np.median(true) - np.array(true)).mean()),
        "first_backlink_right": float(np.mean(hits)),
    }


def _distances(graph: Graph, goal: int) -> NDArray[np.float64]:
    """The blank page gets the goal's own 0, which keeps it out of the examples."""
    return np.append(graph.distances_to(goal), 0)


def _backlink_examples(clues: Clues, graph: Graph, random: np.random.Generator) -> Examples:
    """Every backlink and likely one, and a weighted sample of the other pages. No goal counts for too much."""
    known, linked = clues.known, np.zeros(clues.known.size, np.int8)
    linked[graph.incoming.of(clues.goal)] = 1
    hints = 0.2 * np.sign(clues.mentions_goal) + 0.1 * clues.title_share + 0.3 * clues.nearly_same_words**2
    hints *= min(1, 3 * _PAGES_A_GOAL / (hints.sum() + 1))
    chances = np.minimum(
        1, _PAGES_A_GOAL / known.size + hints + 2 * clues.mentions_goal + clues.linked_by_goal + linked
    )
    taken = random.random(known.size) < chances * min(1, 20 / clues.backlinks) ** 0.7
    taken[[clues.goal, -1]] = False
    pages = np.flatnonzero(taken & (known.links_out > 0))
    return Examples(clues.features()[pages], linked[pages], 1 / chances[pages].astype(np.float32), known.folds[pages])


def _distance_examples(outlook: Outlook, distances: NDArray[np.float64], random: np.random.Generator) -> Examples:
    """The pages that a player meets: much-linked ones, and those that look near the goal."""
    known, reaching = outlook.known, np.isfinite(distances)
    # Where few pages reach a goal, a game that can be won meets few of the others.
    met = (distances > 0) * np.where(reaching, 1, reaching.mean()) * (known.links_in + 0.1)
    near = [
        (reach * met / np.sqrt(known.links_in + 0.1), 0.15 if hop == 0 else 0.55)
        for hop, reach in enumerate(outlook.reach[:3])
    ]
    pages: Pages = np.concatenate(
        [_draw(weights, int(share * _PAGES_A_GOAL), random) for weights, share in [*near, (met, 0.75)]]
    )
    answers = np.minimum(distances[pages], FARTHEST).astype(np.int8) - 1
    return Examples(outlook.features[pages], answers, np.ones(len(pages), np.float32), known.folds[pages])


def _draw(weights: NDArray[np.float64], count: int, random: np.random.Generator) -> Pages:
    totals = weights.cumsum()
    return totals.searchsorted(totals[-1] * (1 - random.random(count)))
