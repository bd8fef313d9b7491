"""The link graph as arrays, cached on disk and memory-mapped."""

import shutil
from pathlib import Path

import numpy as np
from filelock import FileLock

from core.graph import Adjacency, Graph
from core.progress import track
from core.sealed import is_intact, seal
from store.wiki import Wiki

PAGES_A_BATCH = 5_000


def snapshot(wiki: Wiki) -> Graph:
    return wiki.cached("snapshot", lambda: _open(wiki))


def discard_snapshot(wiki: Wiki) -> None:
    """For an edit that left the counts as they were."""
    with _lock(wiki):
        shutil.rmtree(wiki.workspace.snapshots, ignore_errors=True)
    wiki.forget()


def _lock(wiki: Wiki) -> FileLock:
    return FileLock(wiki.workspace.file("wikihop-snapshots.lock"))


def _open(wiki: Wiki) -> Graph:
    folder = wiki.workspace.snapshots / f"{wiki.record.load_id}-{wiki.size}-{wiki.counts.articles}-{wiki.counts.links}"
    with _lock(wiki):
        if not is_intact(folder):
            graph = _read_graph(wiki)
            shutil.rmtree(wiki.workspace.snapshots, ignore_errors=True)
            folder.mkdir(parents=True)
            for side, adjacency in {"outgoing": graph.outgoing, "incoming": graph.incoming}.items():
                for name, array in adjacency._asdict().items():
                    np.save(folder / f"{side}-{name}.npy", array)
            seal(folder)
        return Graph(_map(folder, "outgoing"), _map(folder, "incoming"))


def _map(folder: Path, side: str) -> Adjacency:
    # Plain views: indexing the memmap subclass is several times slower.
    return Adjacency(*(np.asarray(np.load(folder / f"{side}-{name}.npy", mmap_mode="r")) for name in Adjacency._fields))


def _read_graph(wiki: Wiki) -> Graph:
    parts = []
    for first in track(range(0, wiki.size, PAGES_A_BATCH), "Reading the links from Neo4j"):
        [row] = wiki.database.read("link_table", first=first, end=first + PAGES_A_BATCH)
        parts.append(np.array(row.values(), np.int32))
    wiki.confirm_load()
    return Graph.from_pairs(wiki.size, *np.concatenate(parts, axis=1))
