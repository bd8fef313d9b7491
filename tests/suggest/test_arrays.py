"""The array plumbing, each piece against a plain version of itself."""

import unicodedata
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from ml.arrays import load_arrays, save_arrays
from ml.hashing import Tally, combine
from ml.mentions.phrases import PhraseFinder, spell
from ml.mentions.reading import touches
from ml.tokens import tokenise
from ml.trees import Trees

NUMBERS = st.lists(st.integers(0, 40))
PHRASE = st.lists(st.sampled_from(["oak", "elm", "fir", "東", ","]), min_size=1, max_size=12)


def words(text, language="en"):
    tokens = tokenise([text], language)
    return [text[start - 1 : end - 1] for start, end in zip(tokens.start[1:-1], tokens.end[1:-1], strict=True)]


def test_tokens_in_any_script():
    assert words("Alpha-beta, l'e\u0301te\u0301 😀 x86") == [
        "Alpha",
        "beta",
        ",",
        "l",
        "'",
        "e\u0301te\u0301",
        "😀",
        "x86",
    ]
    assert words("東京はNHK。", "ja") == ["東", "京", "は", "NHK", "。"]
    assert words("서울은 수도", "ko") == ["서", "울", "은", "수", "도"]
    assert words("हिन्दी भाषा", "hi") == ["हिन्दी", "भाषा"]


@pytest.mark.parametrize("text", ["Crème brûlée", "Việt Nam", "서울 특별시", "ガンダム", "Йошкар-Ола"])
def test_decomposed_text_is_spelt_alike(text):
    phrase, form = spell([text, unicodedata.normalize("NFD", text), text[:-1] + "q"], "en")
    assert phrase[0] == phrase[1] != phrase[2]
    assert form[0] == form[1] != form[2]


@given(st.lists(PHRASE, max_size=8), st.lists(PHRASE, min_size=1, max_size=3))
def test_the_finder_finds_every_phrase_and_nothing_else(phrases, texts):
    finder = PhraseFinder.of([" ".join(phrase) for phrase in phrases], "en")
    matches = finder.find(tokenise([" ".join(text).upper() for text in texts], "en"))
    tokens = [token for text in texts for token in ["\n", *text]]
    spans = [(first, last) for first in range(len(tokens)) for last in reversed(range(first, len(tokens)))]
    wanted = [phrase for phrase in phrases if set(phrase) != {","}]
    expected = [(first, last) for first, last in spans if tokens[first : last + 1] in wanted]
    assert list(zip(matches.first, matches.last, strict=True)) == expected


@given(NUMBERS, NUMBERS)
def test_a_tally_counts(counted, asked):
    tally = Tally.of(combine(np.array(counted, int)))
    assert tally[combine(np.array(asked, int))].tolist() == [Counter(counted)[number] for number in asked]


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(1, 5))), st.integers(0, 20), st.integers(1, 5))
def test_touching_spans(spans, start, size):
    bounds = [bound for first, length in spans for bound in (first, first + length)]
    expected = any(first < start + size and start < first + length for first, length in spans)
    assert touches(np.array([start]), np.array([start + size]), bounds).item() == expected


@pytest.mark.parametrize("learner", [HistGradientBoostingClassifier, HistGradientBoostingRegressor])
def test_saved_trees_predict_as_scikit_learn(learner, tmp_path):
    rows = np.random.default_rng(0).normal(size=(3000, 3)).astype(np.float32) * [1, 1, 0]
    rows[:, 1] = rows[:, 1].round()
    model = learner(max_iter=20, max_leaf_nodes=32).fit(rows[:2000], np.sin(9 * rows[:2000, 0]) > rows[:2000, 1] / 3)
    save_arrays(Trees.from_sklearn(model, ["a", "b", "c"]), tmp_path)
    predicted = load_arrays(Trees, tmp_path).predict(dict(zip("abc", rows.T, strict=True)))
    assert predicted == pytest.approx(getattr(model, "decision_function", model.predict)(rows), abs=1e-4)
