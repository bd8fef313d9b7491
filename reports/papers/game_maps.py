"""The pages' principal components, and the pages that shortest paths cross."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.decomposition import PCA

from core.corpus import Corpus
from core.graph import Graph
from core.links import Pages
from core.pages import Kind
from core.progress import progress, track
from search.layered import layered

OUTLYING_SHARE = 0.01
_AXES = 3
_MOST_FITTED = 20_000


@dataclass(frozen=True)
class PageMap:
    places: NDArray[np.floating]
    """Each page's first three principal components."""
    variance: NDArray[np.floating]
    """The share of the variance that each explains."""
    kinds: NDArray[np.str_]

    @classmethod
    def of(cls, corpus: Corpus, features: csr_array, seed: int) -> "PageMap":
        sample = np.random.default_rng(seed).permutation(len(corpus))[:_MOST_FITTED]
        with progress("Finding the principal components"):
            # ARPACK centres the matrix as it multiplies, so it stays sparse.
            axes = min(_AXES, features.shape[1] - 1)
            analysis = PCA(axes, svd_solver="arpack", random_state=seed).fit(features[sample])
            places = np.pad(analysis.transform(features), [(0, 0), (0, _AXES - axes)])
        variance = np.pad(analysis.explained_variance_ratio_, (0, _AXES - axes))
        return cls(places, variance, np.array(corpus.pages["kind"].to_pylist()))

    @property
    def dates_and_lists(self) -> NDArray[np.bool_]:
        return np.isin(self.kinds, [Kind.DATE, Kind.LIST])

    @property
    def outliers(self) -> Pages:
        """The pages farthest from the middle of the first two components, in standard deviations."""
        flat = self.places[:, :2]
        distances = np.linalg.norm(flat / flat.std(axis=0).clip(1e-9), axis=1)
        return np.argsort(-distances, kind="stable")[: max(1, round(OUTLYING_SHARE * len(flat)))]


@dataclass(frozen=True)
class Crossings:
    starts: int
    paths: float
    """The shortest paths from all those starts."""
    of_page: NDArray[np.float64]
    """How many of them pass through each page, their two ends aside."""

    @classmethod
    def of(cls, graph: Graph, starts: Pages, goal: int) -> "Crossings":
        total, crossed = 0.0, np.zeros(graph.size)
        for start in track(starts.tolist(), "Counting shortest paths"):
            if paths := layered(graph, start, goal, all_paths=True):
                counts = paths.crossings()
                total += counts.pop(start)
                del counts[goal]
                crossed[list(counts)] += np.array(list(counts.values()), float)
        return cls(len(starts), total, crossed)

    def most_crossed(self, count: int = 20) -> Pages:
        return np.argsort(-self.of_page, kind="stable")[: min(count, np.count_nonzero(self.of_page))]
