"""K-means clusters of pages by their words, with k at the elbow of the loss."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.cluster import KMeans
from sklearn.utils.extmath import randomized_svd

from core.corpus import Corpus
from core.errors import BadInput
from core.progress import progress, track
from ml.embedding import Vectors, unit
from ml.page_features import PageFeatures
from ml.word_counts import spellings

MOST_CLUSTERS_TRIED = 20
_DIMENSIONS = 50
_MOST_SAMPLED = 10_000
_TOP_WORDS, _EXAMPLES = 10, 3


@dataclass(frozen=True)
class Clusters:
    """Clusters are numbered from 0, the largest first."""

    of_page: NDArray[np.intp]
    distances: NDArray[np.floating]
    """From each page to the middle of its cluster."""
    losses: dict[int, float]
    """For each k tried, the mean squared distance from a page to the middle of its cluster."""
    sampled: int
    """How many pages those means are over."""
    top_words: list[list[str]]

    def __len__(self) -> int:
        return len(self.top_words)

    def summaries(self, corpus: Corpus) -> list[dict]:
        """Each cluster's size, telling words and most linked pages."""
        best_known = np.argsort(-corpus.graph.incoming.degrees(), kind="stable")
        members = (best_known[self.of_page[best_known] == cluster] for cluster in range(len(self)))
        return [
            {
                "cluster": cluster,
                "pages": len(pages),
                "top_words": words,
                "best_known": [corpus.titles[page] for page in pages[:_EXAMPLES]],
            }
            for cluster, (pages, words) in enumerate(zip(members, self.top_words, strict=True))
        ]


def fit_clusters(corpus: Corpus, features: PageFeatures, k: int | None = None, seed: int = 0) -> Clusters:
    """No link is looked at, so a page's cluster gives away neither its distances nor its anchors."""
    words = features.words
    worded = np.flatnonzero(np.diff(words.indptr))
    if not len(worded):
        raise BadInput("This wiki is too small to cluster: its articles have no telling word in common.")
    sample = np.random.default_rng(seed).permutation(worded)[:_MOST_SAMPLED]
    with progress("Finding the wiki's topics"):
        axes = randomized_svd(words[sample], min(_DIMENSIONS, len(sample), words.shape[1]), random_state=seed)[2]
        vectors = unit(words @ axes.T)
    distinct = len(np.unique(vectors[sample].round(3), axis=0))
    if k and k > distinct:
        raise BadInput(f"There cannot be {k:,} clusters: the pages' words allow at most {distinct:,}.")
    tried = [k] if k else range(1, min(MOST_CLUSTERS_TRIED, distinct) + 1)
    models = {each: _k_means(vectors[sample], each, seed) for each in track(tried, "Clustering")}
    losses = {each: float(model.inertia_) / len(sample) for each, model in models.items()}
    model = models[k or elbow(losses)]
    labels = model.predict(vectors)
    distances = np.linalg.norm(vectors - model.cluster_centers_[labels], axis=1)
    of_page = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
    return Clusters(of_page, distances, losses, len(sample), _top_words(corpus, features, of_page))


def elbow(losses: dict[int, float]) -> int:
    """The k whose loss lies farthest below the straight line from the first loss to the last."""
    ks, values = list(losses), list(losses.values())
    line = np.interp(ks, [ks[0], ks[-1]], [values[0], values[-1]])
    return ks[int(np.argmax(line - values))]


def membership(of_page: NDArray[np.intp]) -> csr_array:
    """A row for each page, with a 1 in its cluster's column."""
    return csr_array((np.ones(len(of_page), np.float32), (np.arange(len(of_page)), of_page)))


def _k_means(vectors: Vectors, k: int, seed: int) -> KMeans:
    return KMeans(k, n_init=3, random_state=seed).fit(vectors)


def _top_words(corpus: Corpus, features: PageFeatures, of_page: NDArray[np.intp]) -> list[list[str]]:
    """The words whose mean weight in a cluster is farthest above their mean in the wiki."""
    sums, sizes = (membership(of_page).T @ features.words).toarray(), np.bincount(of_page)
    excess = sums / sizes.clip(1)[:, None] - (sums.sum(axis=0) / len(of_page) if len(sizes) > 1 else 0)
    best = [[column for column in np.argsort(-row, kind="stable")[:_TOP_WORDS] if row[column] > 0] for row in excess]
    stems = features.stems[[column for columns in best for column in columns]]
    shown = iter(spellings(stems, corpus.pages["text"], corpus.site.language))
    return [[next(shown) for _ in columns] for columns in best]
