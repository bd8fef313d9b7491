"""The hypertext paper's examples and features, on articles small enough to count by hand."""

import math
from dataclasses import replace

import numpy as np
import pytest
from nltk.tag import PerceptronTagger

from core.pages import NOT_IN_TEXT, Occurrence, Page
from ml import nltk_data as packages
from ml.linked_words.articles import Articles
from ml.linked_words.boosted import more_features
from ml.linked_words.terms import Terms
from reports.papers.hypertext_trials import Predictions


def page(marked):
    """A page whose links stand in square brackets."""
    text, links = "", [Occurrence("Infobox link", "fish", NOT_IN_TEXT, "", "template")]
    for number, part in enumerate(marked.replace("]", "[").split("[")):
        if number % 2:
            links.append(Occurrence("A missing page", part, len(text), "", "prose"))
        text += part
    return Page(0, "Title", "article", text, links, [], [])


def read(*texts):
    tagger = PerceptronTagger(load=False)
    tagger.classes = tagger.model.classes = {"NN"}
    tagger.tagdict = {"Paris": "NNP"}
    return Articles.read([page(text) for text in texts], "en", tagger)


def examples(terms):
    """Each example's answer and features, by its article and its words."""
    tokens = terms.articles.tokens
    joined = "\n".join(["", *(each.text for each in terms.articles.pages)])
    columns = terms.paper_features() | {"linked": terms.linked}
    return {
        (tokens.text[first], joined[tokens.start[first] : tokens.end[last]].lower()): {
            name: values[row] for name, values in columns.items()
        }
        for row, (first, last) in enumerate(zip(terms.at_first(terms.first), terms.at_first(terms.last), strict=True))
    }


TEXTS = ("[Cats] eat fish. cats nap", "[cats] in [Paris]", "cats eat [fish]", "[cats] cats purr", "cats")
TRAINING, TEST = np.arange(3), np.arange(3, 5)


def test_one_example_for_each_distinct_word_linked_if_any_mention_is():
    found = examples(Terms.of(read(*TEXTS), TRAINING, TEST))
    assert {word: row["linked"] for (text, word), row in found.items() if text == 0} == {
        "cats": True,
        "eat": False,
        "fish": False,
        "nap": False,
    }
    assert len(found) == 4 + 3 + 3 + 2 + 1
    assert [key for key, row in found.items() if row["proper noun"]] == [(1, "paris")]
    assert found[1, "paris"]["length"] == 5


def test_the_linked_ratio_counts_other_training_articles_only():
    found = examples(Terms.of(read(*TEXTS), TRAINING, TEST))
    # In training, cats is linked in articles 0 and 1, and not in 2.
    assert [found[text, "cats"]["linked ratio"] for text in range(5)] == [1 / 1, 1 / 1, 2, 2 / 1, 2 / 1]
    assert [found[text, "fish"]["linked ratio"] for text in (0, 2)] == [1, 0]
    assert found[1, "paris"]["linked ratio"] == 0


def test_tf_idf_takes_its_document_counts_from_training():
    found = examples(Terms.of(read(*TEXTS), TRAINING, TEST))
    cats, purr = 2 * (1 + math.log(4 / 4)), 1 + math.log(4 / 1)
    assert found[3, "cats"]["tf-idf"] == pytest.approx(cats / math.hypot(cats, purr))
    assert found[4, "cats"]["tf-idf"] == pytest.approx(1)


def test_a_bigram_is_linked_only_within_one_link_and_crosses_no_punctuation():
    found = examples(Terms.of(read("[folk music] [fans], too", "x"), np.array([0]), np.array([1]), bigrams=True))
    assert {word: row["linked"] for (_, word), row in found.items() if " " in word} == {
        "folk music": True,
        "music fans": False,
    }
    assert found[0, "folk music"]["length"] == 10


def test_decomposed_accents_give_the_same_examples():
    composed, decomposed = (
        Terms.of(read(f"[{word}] CAFÉ au lait", f"{word} noir"), np.array([0]), np.array([1]))
        for word in ("café", "cafe\u0301")
    )
    assert len(decomposed.linked) == 5
    for name, values in composed.paper_features().items():
        assert values.tolist() == decomposed.paper_features()[name].tolist(), name


@pytest.mark.parametrize("bigrams", [False, True])
def test_no_feature_changes_with_the_links_of_test_articles(bigrams):
    articles = read(*TEXTS)
    unlinked = replace(articles, link=read(*TEXTS[:3], "cats cats [purr]", "[cats]").link)
    one, other = (Terms.of(each, TRAINING, TEST, bigrams) for each in (articles, unlinked))
    assert one.linked.tolist() != other.linked.tolist()
    features = [each.paper_features() | more_features(each, each.paper_features()) for each in (one, other)]
    for name, values in features[0].items():
        assert np.isfinite(values).all() and values.tolist() == features[1][name].tolist(), name


def test_metrics_and_confusion():
    result = Predictions(np.array([1, 1, 1, 0, 0], bool), np.array([0.9, 0.8, 0.3, 0.6, 0.1]), 0.5)
    expected = {"accuracy": 3 / 5, "precision": 2 / 3, "recall": 2 / 3, "f1": 2 / 3, "auc": 5 / 6}
    assert result.metrics == pytest.approx(expected)
    assert np.allclose(result.confusion, [[1 / 2, 1 / 2], [1 / 3, 2 / 3]])


def test_the_quick_tagger_gives_nltks_tags(nltk_data):
    from tests.harness import SAMPLE

    words = SAMPLE.read_text(encoding="utf-8").split()[:4000]
    tagged = packages.tagger().tag(words)
    assert tagged == PerceptronTagger().tag(words)
    assert ("Stanford", "NNP") in tagged
