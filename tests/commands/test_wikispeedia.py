"""Exact search on a real wiki, against SciPy on the data set's own table of links."""

import random
import re
import tarfile
from itertools import pairwise
from urllib.parse import unquote

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path


@pytest.fixture(scope="module")
def links(shared):
    with tarfile.open(shared / "wikispeedia" / "wikispeedia_paths-and-graph.tar.gz") as archive:
        lines = archive.extractfile("wikispeedia_paths-and-graph/links.tsv").read().decode().splitlines()
    rows = (re.sub("_+", " ", unquote(line)) for line in lines if "\t" in line and line[0] != "#")
    return {tuple(row.split("\t")) for row in rows}


@pytest.fixture
def wikispeedia(wikihop, shared):
    return wikihop.use(shared / "wikispeedia")


def test_counts(wikispeedia):
    about = wikispeedia.json("info")
    assert (about["articles"], about["links"]) == (4604, 119_772)


@pytest.mark.parametrize("algorithm", ["bidirectional", "ucs", "bfs"])
def test_distances_are_scipys_and_every_step_is_a_link(wikispeedia, links, algorithm):
    titles = sorted({title for link in links for title in link})
    number = {title: at for at, title in enumerate(titles)}
    ends = np.array([[number[title] for title in link] for link in links], np.int32)
    games = [random.Random(seed).sample(range(len(titles)), 2) for seed in range(200)]
    matrix = csr_array((np.ones(len(ends)), ends.T), shape=(len(titles), len(titles)))
    distances = shortest_path(matrix, unweighted=True, indices=[start for start, _ in games])

    pairs = "".join(f"{titles[start]}\t{titles[goal]}\n" for start, goal in games).encode()
    rows = wikispeedia.run("solve", "--pairs", "-", "--algorithm", algorithm, "--json", stdin=pairs).rows
    assert [row["clicks"] or np.inf for row in rows] == [distances[at, goal] for at, (_, goal) in enumerate(games)]
    assert {step for row in rows for step in pairwise(row["path"] or [])} <= links


def test_a_rule_that_the_data_cannot_support_is_refused(wikispeedia):
    assert "no origins" in wikispeedia.run("solve", "Zebra", "Pizza", "--origin", "prose", code=2).error
