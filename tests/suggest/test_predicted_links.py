import random
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from ml.mentions.predicted_links import assign_folds, predict_links
from tests.suggest.toy import PLACES, corpus_of, toy_pages


def without_anchors(corpus):
    return replace(corpus, site=replace(corpus.site, has_anchors=False))


def swap_targets(pages, titles):
    """Pages trade the targets of their `near` links, and keep their words."""
    near = {title: pages[title].partition("near [[")[2].partition("]]")[0] for title in titles if title in PLACES}
    shuffled = random.Random(0).sample(list(near), len(near))
    swapped = dict(pages)
    for one, other in zip(shuffled[::2], shuffled[1::2], strict=False):
        if near[one] not in pages[other] and near[other] not in pages[one]:
            swapped[one] = pages[one].replace("near [[", f"near [[{near[other]}|")
            swapped[other] = pages[other].replace("near [[", f"near [[{near[one]}|")
    return swapped


@pytest.mark.parametrize("prepare", [lambda corpus: corpus, without_anchors], ids=["anchors", "no anchors"])
def test_a_fold_is_predicted_without_its_own_links(prepare, tmp_path):
    pages = toy_pages()
    before = prepare(corpus_of(pages, tmp_path / "before"))
    in_fold = assign_folds(len(before)) == 0
    after = prepare(corpus_of(swap_targets(pages, np.array(before.titles)[in_fold].tolist()), tmp_path / "after"))
    assert (before.graph.outgoing.neighbours != after.graph.outgoing.neighbours).sum() > 20
    assert (before.graph.incoming.degrees() == after.graph.incoming.degrees()).all()
    assert (before.graph.outgoing.degrees() == after.graph.outgoing.degrees()).all()

    one, other = (predict_links(corpus).probabilities.toarray() for corpus in (before, after))

    assert (one[in_fold] == other[in_fold]).all()
    assert (one[~in_fold] != other[~in_fold]).any()
    assert average_precision_score(before.graph.outgoing.matrix().toarray().ravel(), one.ravel()) > 0.9


@pytest.mark.parametrize(
    "pages", [{"A": ""}, {"Cat": "A dog.", "Dog": "A cat."}, {"Cat": "A [[dog]].", "Dog": "A [[cat]].", "Eel": ""}]
)
def test_a_tiny_wiki_gets_a_guess(pages, tmp_path):
    corpus = corpus_of(pages, tmp_path)
    guessed = predict_links(corpus).probabilities.toarray() > 0
    assert (guessed == corpus.graph.outgoing.matrix().toarray()).all()
