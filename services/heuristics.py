"""Choose what steers `astar` and `greedy`."""

import shlex
from typing import TYPE_CHECKING

import numpy as np

from core.errors import NotReady
from core.links import Heuristic, LinkSource, Pages
from services.own_heuristic import own_heuristic
from store.links import Neo4jLinks
from store.models import model_folder, model_summary
from store.pages import read_titles
from store.predictions import read_predicted_distances
from store.wiki import Wiki

if TYPE_CHECKING:
    from ml.distance.any_goal import AnyGoal

ANY_GOAL, ONE_GOAL = "any-goal", "one-goal"
MODEL_FORMAT = 1
"""Raise it when the any-goal model's arrays or features change their meaning."""


def heuristic_for(
    wiki: Wiki, goal: int, source: LinkSource, choice: str | None = None, banned: Pages | None = None
) -> Heuristic:
    """`choice` is the value of --heuristic. It may name a file to run, so it must come from the user alone.

    The any-goal model plans around the pages that house rules have `banned`.
    """
    if choice is None and ANY_GOAL not in wiki.record.models:
        choice = ONE_GOAL if goal == one_goal_number(wiki) else ANY_GOAL
    if choice == ONE_GOAL:
        return _one_goal(wiki, goal, source)
    goal_links = source.read(np.array([goal])).neighbours  # free, as a player is shown the goal's page
    if choice is None or choice == ANY_GOAL:
        return any_goal_model(wiki).towards(goal, goal_links, banned)
    return own_heuristic(wiki, choice, goal, goal_links)


def any_goal_model(wiki: Wiki) -> "AnyGoal":
    """It is loaded once, and kept for as long as `wiki` is."""

    def load() -> "AnyGoal":
        from ml.arrays import load_arrays
        from ml.distance.any_goal import AnyGoal

        if model_summary(wiki, ANY_GOAL).get("format") != MODEL_FORMAT:
            raise NotReady("The any-goal model is from another version of wikihop. Run `wikihop train distance`.")
        return load_arrays(AnyGoal, model_folder(wiki, ANY_GOAL))

    return wiki.cached(ANY_GOAL, load)


def one_goal_number(wiki: Wiki) -> int | None:
    """The page that the one-goal model was trained for."""
    return wiki.record.models.get(ONE_GOAL, {}).get("goal_number")


def _one_goal(wiki: Wiki, goal: int, source: LinkSource) -> Heuristic:
    summary = model_summary(wiki, ONE_GOAL)
    if goal != one_goal_number(wiki):
        title = read_titles(wiki, [goal])[goal]
        raise NotReady(
            f"The one-goal model was trained for {summary['goal']}, not {title}. "
            f"Run `wikihop train distance --goal {shlex.quote(title)}`, or `wikihop train distance` for any goal."
        )
    stored: Heuristic
    if isinstance(source, Neo4jLinks):
        source.read_distances_too()
        stored = source.predicted_distances
    else:
        stored = wiki.cached(ONE_GOAL, lambda: read_predicted_distances(wiki)).take

    def estimate(pages: Pages) -> np.ndarray:
        distances = stored(pages)
        return np.where(np.isnan(distances), summary["median_estimate"], distances)  # a page added since training

    return estimate
