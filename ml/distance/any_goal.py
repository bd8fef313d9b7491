"""The any-goal heuristic: the chance of linking to the goal, spread backwards over the predicted links."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.links import Heuristic, Pages
from ml.distance.backlinks import Clues, table_of
from ml.distance.knowledge import Knowledge, Values, cubed, logarithm
from ml.distance.network import Network

FARTHEST = 10
"""Distances are classes from 1 to this, which also stands for "farther" and "unreachable"."""

_CLICKS = np.arange(1, FARTHEST + 1, dtype=np.float32)
_HOPS = 4
_HOPE = 0.25
"""The soft minimum's temperature, in clicks."""
_STRETCH = 1.1
_EXPECTED, _HOPED = (np.column_stack([values, np.ones_like(values)]) for values in (_CLICKS, np.exp(-_CLICKS / _HOPE)))
_LEAD_HOPS = 5
_DISCOUNT = 0.3
"""What is left of a lead's worth for each fetch that it needs first."""
_DOUBT = 0.2
"""Clicks for each factor of e by which the cube of a lead's worth is lower."""


@dataclass(frozen=True)
class AnyGoal:
    known: Knowledge
    backlinks: Network
    distances: Network
    training_goals: NDArray[np.int32]

    @property
    def held_out_goals(self) -> Pages:
        """The pages whose backlinks and distances neither network learned from."""
        return np.setdiff1d(np.arange(self.known.size - 1), self.training_goals)

    def towards(self, goal: int, goal_links: Pages, banned: Pages | None = None) -> "Compass":
        """No route is predicted through the `banned` pages."""
        clues = Clues(self.known, min(goal, self.known.size - 1), self.known.rows(goal_links))
        return Compass(Outlook.of(clues, self.backlinks, banned), self.distances)


@dataclass(frozen=True)
class Outlook:
    """How each page stands towards one goal in the predicted graph."""

    known: Knowledge
    allowed: Values
    """1 for each page, or 0 if a house rule bans it."""
    reach: list[Values]
    """Roughly, each page's chance of reaching the goal within one click, two clicks…"""
    sure_clicks: Values
    """The expected clicks by routes whose every link is likely, up to a few."""
    features: Values

    @classmethod
    def of(cls, clues: Clues, backlinks: Network, banned: Pages | None = None) -> "Outlook":
        known, direct = clues.known, clues.chances(backlinks)
        allowed = np.ones(known.size, np.float32)
        if banned is not None:
            allowed[known.rows(banned)] = 0
        columns = [logarithm(direct, 1e-5), direct, logarithm(1 - direct, 1e-3), clues.same_topic]
        columns += [logarithm(clues.same_words, 1e-3), *known.counts, np.log(clues.backlinks)]
        reach, surely, sure_clicks = [direct], direct, 2 - direct
        for _ in range(_HOPS):
            # Routes that share a doubtful link are not independent, so `reach` is too high. `surely` discounts doubt.
            routes = known.hazards @ (reach[-1] * allowed)
            reach.append(1 - (1 - direct) * np.exp(-routes))
            surely = 1 - (1 - direct) * np.exp(-(known.hazards @ cubed(surely * allowed)))
            sure_clicks += 1 - surely
            columns += [logarithm(routes, 1e-3), reach[-1], reach[-1].mean()]
            columns += [logarithm(surely, 1e-2), surely, surely.mean()]
        return cls(known, allowed, reach, sure_clicks, table_of(columns))


@dataclass(frozen=True)
class Compass:
    """A search.guide.Guide for one goal. It scores only the pages that it is asked about."""

    outlook: Outlook
    distances: Network

    def __call__(self, pages: Pages) -> Values:
        """A walker gains nothing from a short route that it cannot foresee, so sure routes count for half."""
        return (self.distance(pages) + self.outlook.sure_clicks[self.outlook.known.rows(pages)]) / 2

    def distance(self, pages: Pages) -> Values:
        """The expected length of the shortest path."""
        return self._average(pages, _EXPECTED)

    def hopeful(self, pages: Pages) -> Values:
        """A soft minimum over the distances that a page may have, stretched so that the nearer page wins a tie."""
        return np.float32(-_STRETCH * _HOPE) * np.log(self._average(pages, _HOPED))

    def revised(self, read: Pages, in_hand: Pages) -> Heuristic:
        """Rank pages by their best untried lead: a predicted route to the goal through pages not yet in hand."""
        known = self.outlook.known
        direct, passable = cubed(self.outlook.reach[0] + np.float32(1e-9)), self.outlook.allowed * _DISCOUNT**3
        direct[known.rows(read)] = passable[known.rows(in_hand)] = 0
        # A sum of cubes is close to the best route's, with a little for having several.
        leads = direct
        for _ in range(_LEAD_HOPS):
            leads = direct + known.cubes @ (leads * passable)
        return lambda pages: 1 - _DOUBT * logarithm(leads[known.rows(pages)], 1e-30)

    def _average(self, pages: Pages, values_and_ones: NDArray) -> Values:
        known = self.outlook.known
        rows = known.rows(pages)
        sums = np.exp(self.distances.logits(self.outlook.features[rows], known.folds[rows]).clip(-30, 30))
        sums = sums @ values_and_ones
        return sums[:, 0] / sums[:, 1]
