"""The hypertext paper's two data sets: articles of one category, and a mixture of several."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, zip_longest

import numpy as np
import pyarrow.compute as pc
from rapidfuzz import process

from core.corpus import Corpus
from core.errors import BadInput
from core.links import Pages
from core.pages import NOT_IN_TEXT, Kind, title_key
from core.prefixes import CATEGORY
from core.typed_titles import tidy
from ml.clusters import Clusters, fit_clusters
from ml.page_features import page_features

SINGLE_SPLIT, MIXED_SPLIT = (100, 30), (600, 200)
MIXED_CATEGORIES = 4
FEWEST_ARTICLES = 8


@dataclass(frozen=True)
class DataSet:
    training: Pages
    test: Pages
    origin: str

    @classmethod
    def split(cls, shuffled: Sequence[int], sizes: tuple[int, int], origin: str) -> "DataSet":
        """Fewer articles than the paper's are split in the paper's proportion."""
        pages = np.array(shuffled[: sum(sizes)])
        tested = round(len(pages) * sizes[1] / sum(sizes))
        if len(pages) < sum(sizes):
            origin += f". That is a smaller split than the paper's {sizes[0]} + {sizes[1]}, for want of articles"
        return cls(pages[tested:], pages[:tested], origin)

    def __str__(self) -> str:
        return f"{len(self.training)} training and {len(self.test)} test articles from {self.origin}."


def choose_sets(corpus: Corpus, category: str | None, mixture: Sequence[str], seed: int) -> tuple[DataSet, DataSet]:
    usable = np.random.default_rng(seed).permutation(_usable_articles(corpus)).tolist()
    members: dict[str, list[int]] = defaultdict(list)
    for page in usable:
        for name in corpus.categories[page]:
            members[name].append(page)
    largest = sorted(members, key=lambda name: (-len(members[name]), name))
    named = list(dict.fromkeys(_find_category(corpus, members, name) for name in mixture))
    clusters = cache(lambda: fit_clusters(corpus, page_features(corpus), seed=seed))

    if category is not None or (largest and len(members[largest[0]]) >= sum(SINGLE_SPLIT)):
        name = largest[0] if category is None else _find_category(corpus, members, category)
        single = DataSet.split(members[name], SINGLE_SPLIT, f"the category “{name}”")
    else:
        single = _one_cluster(clusters(), usable)

    names = named or largest[:MIXED_CATEGORIES]
    in_turn = chain.from_iterable(zip_longest(*(members[name] for name in names)))
    pages = list(dict.fromkeys(page for page in in_turn if page is not None))
    if named or len(pages) >= sum(MIXED_SPLIT):
        return single, DataSet.split(pages, MIXED_SPLIT, "the categories " + ", ".join(f"“{name}”" for name in names))
    origin = f"all clusters, that is the whole wiki, as its {MIXED_CATEGORIES} largest categories are too small"
    return single, DataSet.split(usable, MIXED_SPLIT, origin)


def _usable_articles(corpus: Corpus) -> Pages:
    """Lists, dates and disambiguation pages are nearly all links, and a page without one was never worked on."""
    if not corpus.site.has_anchors:
        raise BadInput(
            f"{corpus.site.name} does not say which words are linked, and this paper is about nothing else. "
            "Load a MediaWiki dump."
        )
    starts = corpus.pages["link_starts"].combine_chunks()
    linking = pc.list_parent_indices(starts).filter(pc.not_equal(pc.list_flatten(starts), NOT_IN_TEXT))
    usable = np.intersect1d(linking, np.flatnonzero(pc.equal(corpus.pages["kind"], Kind.ARTICLE.value)))
    if len(usable) < FEWEST_ARTICLES:
        raise BadInput(
            f"This wiki is too small for the paper: it needs {FEWEST_ARTICLES} articles with a link in their text, "
            f"and has {len(usable)}."
        )
    return usable


def _find_category(corpus: Corpus, members: dict[str, list[int]], typed: str) -> str:
    names = sorted(set(chain.from_iterable(corpus.categories)))
    prefixes = {"category", *(title_key(name) for name, number in corpus.site.namespaces.items() if number == CATEGORY)}
    prefix, _, rest = tidy(typed).partition(":")
    wanted = rest.strip() if rest and title_key(prefix) in prefixes else tidy(typed)
    name = wanted if wanted in names else next((name for name in names if title_key(name) == title_key(wanted)), None)
    if name is None:
        nearest = "; ".join(match[0] for match in process.extract(wanted, names, limit=3, score_cutoff=60))
        raise BadInput(f"There is no category “{wanted}” in {corpus.site.name}.{nearest and f' Nearest: {nearest}.'}")
    if (size := len(members.get(name, []))) < FEWEST_ARTICLES:
        raise BadInput(
            f"The category “{name}” is too small: it needs {FEWEST_ARTICLES} articles with a link in their text, "
            f"and has {size}. Lists, dates, disambiguation pages and subcategories do not count."
        )
    return name


def _one_cluster(clusters: Clusters, usable: list[int]) -> DataSet:
    """Of the clusters that are large enough, the one whose articles are most alike; or else the largest."""
    members = [[page for page in usable if clusters.of_page[page] == cluster] for cluster in range(len(clusters))]
    chosen = max(
        (cluster for cluster, pages in enumerate(members) if pages),
        key=lambda cluster: (
            min(len(members[cluster]), sum(SINGLE_SPLIT)),
            -clusters.distances[members[cluster]].mean(),
        ),
    )
    reason = f"as no category has {sum(SINGLE_SPLIT)} articles"
    if len(members[chosen]) < FEWEST_ARTICLES:
        return DataSet.split(usable, SINGLE_SPLIT, f"the whole wiki, {reason} and no cluster {FEWEST_ARTICLES}")
    words = ", ".join(clusters.top_words[chosen][:5])
    return DataSet.split(members[chosen], SINGLE_SPLIT, f"a k-means cluster ({words}), {reason}")
