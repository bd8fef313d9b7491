"""Cluster the loaded wiki's pages by their words, and write each page's cluster to it."""

import time
from typing import Any

from core.models import CLUSTERS
from ml.clusters import fit_clusters
from ml.page_features import page_features
from store.corpus import read_corpus
from store.models import save_model, training
from store.wiki import Wiki


def train_clusters(wiki: Wiki, k: int | None = None, seed: int = 0) -> dict[str, Any]:
    began = time.monotonic()
    with training(wiki):
        corpus = read_corpus(wiki)
        clusters = fit_clusters(corpus, page_features(corpus), k, seed)
        summary = {"model": CLUSTERS, "k": len(clusters), "pages": len(corpus), "seed": seed}
        save_model(wiki, CLUSTERS, summary, enumerate({"cluster": number} for number in clusters.of_page.tolist()))
    return summary | {
        "losses": [{"k": each, "loss": loss} for each, loss in clusters.losses.items()],
        "clusters": clusters.summaries(corpus),
        "seconds": round(time.monotonic() - began, 1),
    }
