"""What other pages' links say: whether the target links back, and whether pages like this one link to it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.graph import Graph
from ml.columns import Columns, Marks
from ml.embedding import Vectors
from ml.hashing import KeyIndex, combine
from ml.mentions.dictionary import Candidates, OwnShare
from ml.mentions.survey import Atlas, Batch

_LARGEST_POOL = 6000
_NEAREST = 16


@dataclass(frozen=True)
class Neighbours:
    sources: Marks
    links: KeyIndex
    """Holds (page, target) for the sources' links."""
    links_in: NDArray[np.int32]
    pool: NDArray[np.intp]
    """The sources among which similar pages are looked for."""
    pool_vectors: Vectors
    pool_keenness: NDArray[np.float64]
    """For each page of the pool, its links for each page that it names: some kinds of page are linked more densely."""

    @classmethod
    def fit(cls, graph: Graph, atlas: Atlas, batches: list[Batch], sources: Marks) -> "Neighbours":
        page, target = graph.read(np.flatnonzero(sources))
        links_in = np.zeros(graph.size, np.int32)
        keenness = np.zeros(graph.size)
        for batch in batches:
            keenness[batch.pages] = _keenness(batch, atlas)
            links = _distinct(batch.links)
            np.add.at(links_in, links["target"][sources[batch.pages][links["text"]]], np.int32(1))
        shuffled = np.concatenate([batch.pages for batch in batches])
        pool = shuffled[sources[shuffled]][:_LARGEST_POOL]
        return cls(sources, KeyIndex.of(combine(page, target)), links_in, pool, atlas.vectors[pool], keenness[pool])

    def describe(self, candidates: Candidates, batch: Batch, stored: Batch, atlas: Atlas, whole_batch: bool) -> Columns:
        text, target = candidates.mentions["text"], candidates.target
        own, own_links = OwnShare(stored, self.sources, whole_batch), _distinct(stored.links)
        own_links_in = own.of(combine(target), text, combine(own_links["target"]), own_links["text"])
        links_in = np.maximum(self.links_in[target] - own_links_in, 0)
        return {
            "links_in": links_in,
            "links_in_a_naming": (links_in + 0.3) / (atlas.times_named[target] + 1),
            "share_of_links_in": (candidates.links + 0.3) / (links_in + 1),
            "page_links_in": self.links_in[batch.pages][text],
            "links_back": self.links.has(combine(target, batch.pages[text])),
        } | self._similar_pages(candidates, batch, atlas)

    def _similar_pages(self, candidates: Candidates, batch: Batch, atlas: Atlas) -> Columns:
        similarity = batch.vectors @ self.pool_vectors.T
        similarity[batch.pages[:, None] == self.pool] = 0
        count = min(_NEAREST, len(self.pool))
        nearest = np.argpartition(similarity, -count)[:, -count:]
        weights = np.take_along_axis(similarity, nearest, 1).clip(0) ** 3
        keenness = (weights * self.pool_keenness[nearest]).sum(1) / (weights.sum(1) + 0.001)
        text = candidates.mentions["text"]
        pairs, weights = combine(self.pool[nearest][text], candidates.target[:, None]), weights[text]
        linking = self.links.has(pairs.ravel()).reshape(pairs.shape) * weights
        passing = atlas.naming_pairs.has(pairs.ravel()).reshape(pairs.shape) * (weights - linking)
        linked, passed, total = linking.sum(1), passing.sum(1), weights.sum(1)
        return {
            "similar_keenness": keenness[text],
            "similar_weight": total,
            "similar_link": linked / (total + 0.01),
            "similar_link_if_named": (linked + 0.1) / (linked + passed + 0.2),
            "closest_that_links": linking.max(1),
            "closest_that_does_not": passing.max(1),
        }


def _keenness(batch: Batch, atlas: Atlas) -> NDArray:
    links, mentions, size = batch.links, batch.mentions, len(batch.pages)
    names = atlas.reader.is_name[mentions["phrase"]] & ~mentions["nested"]
    return (np.bincount(links["text"], links["in_text"], size) + 1) / (np.bincount(mentions["text"], names, size) + 3)


def _distinct(links: NDArray) -> NDArray:
    return links[np.unique(combine(links["text"], links["target"]), return_index=True)[1]]
