"""The baseline that any learned heuristic has to beat: it reads no text."""

import numpy as np

from core.graph import Graph
from core.links import Heuristic


def link_count_heuristic(graph: Graph) -> Heuristic:
    """Among pages equally far from the start, A* then reads those with the most links first."""
    return (1 / np.log2(2 + graph.outgoing.degrees())).take
