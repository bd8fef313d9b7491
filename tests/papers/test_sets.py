from dataclasses import replace

import pytest

from core.errors import BadInput
from reports.papers.hypertext_sets import DataSet, choose_sets
from tests.papers.wikis import WIKI


def test_the_papers_split_or_its_proportion():
    whole, small = (DataSet.split(range(size), (100, 30), "here") for size in (500, 13))
    assert str(whole) == "100 training and 30 test articles from here."
    assert (len(small.training), len(small.test)) == (10, 3)
    assert set(whole.training).isdisjoint(whole.test)


def test_a_large_category_is_used_unasked(corpus_of):
    corpus = corpus_of({f"Page {n}": f"A [[link]]. [[Category:{'Big' if n < 130 else 'Small'}]]" for n in range(140)})
    single, mixed = choose_sets(corpus, None, [], 0)
    assert str(single) == "100 training and 30 test articles from the category “Big”."
    assert {corpus.categories[page][0] for page in [*single.training, *single.test]} == {"Big"}
    assert (len(mixed.training), len(mixed.test)) == (105, 35)


def test_without_a_large_category_a_cluster_is_used_and_named(corpus_of):
    corpus = corpus_of(WIKI)
    single, again, other = (choose_sets(corpus, None, [], seed)[0] for seed in (0, 0, 1))
    assert "a k-means cluster" in str(single) and "no category has 130 articles" in str(single)
    assert len({corpus.categories[page][0] for page in [*single.training, *single.test]}) == 1
    assert single.training.tolist() == again.training.tolist() != other.training.tolist()

    with pytest.raises(BadInput, match="does not say which words are linked"):
        choose_sets(replace(corpus, site=replace(corpus.site, has_anchors=False)), None, [], 0)
