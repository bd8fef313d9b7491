"""Boosted trees on the paper's task, which also see a word's place, its neighbours and the phrases that it is in."""

import numpy as np
from numpy.typing import NDArray

from ml.columns import Columns, pick
from ml.hashing import KeyIndex, Keys, combine
from ml.linked_words.articles import tokens_within
from ml.linked_words.terms import LINKED_RATIO, Terms, count_elsewhere
from ml.tokens import Shape, tokenise
from ml.trees import Trees

_FOLDS = 10
_SETTINGS = {"max_iter": 160, "learning_rate": 0.13, "l2_regularization": 10, "min_samples_leaf": 50}


def boosted_chances(terms: Terms, features: Columns, seed: int = 0) -> NDArray[np.float32]:
    """The chance that each test example is linked. `features` are those of `more_features`."""
    training = terms.training
    trees = Trees.fit(pick(features, training), terms.linked[training], seed=seed, **_SETTINGS)
    return trees.probability(pick(features, ~training))


def more_features(terms: Terms, paper: Columns) -> Columns:
    # Trees can work an example's answer out of a count that leaves out only its own article, so they get counts
    # that leave out a whole fold of articles.
    columns = {name: values for name, values in paper.items() if name != LINKED_RATIO}
    columns |= _setting(terms) | _habits(terms)
    return {name: values.astype(np.float32) for name, values in columns.items()}


def _setting(terms: Terms) -> Columns:
    """What the article's own text says."""
    articles, tokens = terms.articles, terms.articles.tokens
    first, last = terms.at_first(terms.first), terms.at_first(terms.last)
    text, count, capital = tokens.text[first], terms.total(), tokens.shape == Shape.UPPER
    ends_line = tokens.shape == Shape.LINE_BREAK
    line, breaks = ends_line.cumsum() - 1, np.flatnonzero(ends_line)
    line_length = np.bincount(line)
    closed = np.zeros(len(tokens), bool)
    spans = [
        (number, *span) for number, page in enumerate(articles.pages) for span in np.reshape(page.closed_spans, (-1, 2))
    ]
    closed[tokens_within(tokens, *np.array(spans, np.intp).reshape(-1, 3).T)[1]] = True
    titles = tokenise([page.title for page in articles.pages], articles.language)
    lengths, offset = np.diff(tokens.offsets), tokens.start[first] - tokens.offsets[text]
    brackets = ((tokens.shape == Shape.OPENING).astype(int) - (tokens.shape == Shape.CLOSING)).cumsum()
    is_capital = capital[terms.first]
    return {
        "words": last - first,
        "count": count,
        "open mentions": terms.total(~closed[terms.first]),
        "share in capitals": terms.total(is_capital) / count,
        "share as proper noun": terms.total(articles.proper[terms.last]) / count,
        "beside a capital": terms.total(is_capital & (capital[terms.first - 1] | capital[terms.last + 1])),
        "in the title": KeyIndex.of(combine(titles.text, titles.stem)).has(combine(text, tokens.stem[first])),
        "offset": offset,
        "relative offset": offset / lengths[text],
        "last relative offset": terms.highest(tokens.start[terms.first] - tokens.offsets[terms.article])
        / lengths[text],
        "article length": lengths[text],
        "capitals in article": (np.bincount(tokens.text, capital) / np.bincount(tokens.text).clip(1))[text],
        "line length": line_length[line[first]],
        "shortest open line": -terms.highest(-np.where(closed, 9999, line_length[line])[terms.first]),
        "next line length": line_length.take(line[first] + 1, mode="clip"),
        "place in line": first - breaks[line[first]],
        "capitals in line": (np.bincount(line, capital) / line_length)[line[first]],
        "in brackets": brackets[first] - brackets[breaks[line[first]]],
        "shape": tokens.shape[first],
        "shape before": tokens.shape[first - 1],
        "shape after": tokens.shape[last + 1],
    }


def _habits(terms: Terms) -> Columns:
    """How the editors of other training articles link this term, and terms in surroundings like these."""
    articles, tokens, first, last = terms.articles, terms.articles.tokens, terms.first, terms.last
    word, tag, shape, size = articles.word, articles.tag, tokens.shape, last - first
    in_link, fold = terms.in_link, terms.article % _FOLDS
    count = terms.total()[terms.examples.number]
    opens = terms.examples.rank() == 0
    columns: Columns = {}

    def rate(keys: Keys, by_example: bool = False) -> tuple[NDArray, NDArray]:
        """The share linked, drawn towards the mean where there are few, and how many there are."""
        pick = terms.at_first if by_example else np.asarray
        linked = terms.linked if by_example else in_link
        yes, no = count_elsewhere(pick(keys), linked, pick(terms.learned), pick(fold))
        return (yes + linked[pick(terms.learned)].mean()) / (yes + no + 1), yes + no

    for name, keys in {
        "term": terms.key,
        "spelling": combine(tokens.form[first], tokens.form[last], size),
        "stem": combine(tokens.stem[first], tokens.stem[last], size),
        "frequent term": combine(terms.key, np.log2(count).astype(int)),
    }.items():
        columns[f"{name} linked"], columns[f"{name} seen"] = rate(keys, by_example=True)

    for name, keys in {
        "word before": combine(word[first - 1], terms.key),
        "word after": combine(terms.key, word[last + 1]),
        "after this word": combine(word[first - 1], shape[first], size, opens),
        "before this word": combine(word[last + 1], shape[last], size, opens),
        "between these words": combine(word[first - 1], word[last + 1], shape[last], size, opens),
        "tags": combine(tag[first - 1], tag[first], tag[last], tag[last + 1], size, opens),
    }.items():
        rates, seen = rate(keys)
        columns |= {f"{name}, first": terms.at_first(rates), f"{name}, best": terms.highest(rates)}
        if name.startswith("word"):
            columns[f"{name}, seen"] = terms.at_first(seen)

    # A link is a run of words, so a word is likelier linked where its neighbours are.
    single = size == 0
    likely, new = np.zeros(len(tokens)), np.zeros(len(tokens), bool)
    likely[first[single]], new[first[single]] = columns["spelling linked"][terms.examples.number[single]], opens[single]
    before, after = likely[first - 1], likely[last + 1]
    around = np.convolve(likely * new, np.ones(21), "full")[10:-10]
    return columns | {
        "neighbour before": terms.at_first(before),
        "neighbour after": terms.at_first(after),
        "best neighbour before": terms.highest(before),
        "best neighbour after": terms.highest(after),
        "best new neighbour": terms.highest(np.maximum(before * new[first - 1], after * new[last + 1])),
        "best pair of neighbours": terms.highest(np.minimum(before, after)),
        "weakest word": terms.at_first(np.minimum(likely[first], likely[last])),
        "likely words around": terms.at_first(around[first]),
    }
