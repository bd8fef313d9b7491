"""Choose what steers `astar` and `greedy`."""

import shlex
from typing import TYPE_CHECKING

import numpy as np

from core.errors import NotReady
from core.links import Heuristic, LinkSource, Pages
from core.models import ANY_GOAL, ONE_GOAL
from services.own_heuristic import own_heuristic
from store.links import Neo4jLinks
from store.models import model_folder, model_summary
from store.pages import read_titles
from store.predictions import read_predicted_distances
from store.wiki import Wiki

if TYPE_CHECKING:
    from ml.distance.any_goal import AnyGoal


def heuristic_for(
    wiki: Wiki, goal: int, source: LinkSource, choice: str | None = None, banned: Pages | None = None
) -> Heuristic:
    """`choice` is the value of --heuristic. It may name a file to run, so it must come from the user alone.

    The any-goal model plans around the pages that house rules have `banned`.
    """
    choice = choice or trained_heuristic(wiki, goal) or ANY_GOAL
    if choice == ONE_GOAL:
        return _one_goal(wiki, goal, source)
    goal_links = source.read(np.array([goal])).neighbours  # free, as a player is shown the goal's page
    if choice == ANY_GOAL:
        return any_goal_model(wiki).towards(goal, goal_links, banned)
    return own_heuristic(wiki, choice, goal, goal_links)


def any_goal_model(wiki: Wiki) -> "AnyGoal":
    """It is loaded once, and kept for as long as `wiki` is."""
    from ml.arrays import load_arrays
    from ml.distance.any_goal import AnyGoal

    return wiki.cached(ANY_GOAL, lambda: load_arrays(AnyGoal, model_folder(wiki, ANY_GOAL)))


def trained_heuristic(wiki: Wiki, goal: int | None) -> str | None:
    """The model that steers towards this goal by default, if there is one."""
    if ANY_GOAL in wiki.record.models:
        return ANY_GOAL
    return ONE_GOAL if goal is not None and goal == one_goal_number(wiki) else None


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
