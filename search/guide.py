"""What a heuristic may offer beyond its estimates, and when a player asks for it."""

from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from core.links import Heuristic, Pages

_GROWTH = 1.5


@runtime_checkable
class Guide(Protocol):
    """A heuristic that knows how sure it is, and learns from what the player has fetched."""

    def __call__(self, pages: Pages) -> NDArray[np.floating]:
        """The expected clicks to the goal."""

    def hopeful(self, pages: Pages) -> NDArray[np.floating]:
        """Estimates that give each page the benefit of the doubt, so that A* tries likely short cuts."""

    def revised(self, read: Pages, in_hand: Pages) -> Heuristic:
        """Estimates for a game in which the pages `read` lack the goal, and those `in_hand` need no route."""


class Revisions:
    """A revision is a pass over the wiki, so they come ever more rarely: a long game has about a dozen."""

    def __init__(self, first: float) -> None:
        self._next = first

    def due(self, fetches: int) -> bool:
        if fetches < self._next:
            return False
        self._next = fetches * _GROWTH
        return True
