"""The paper's examples, one for each distinct word or bigram of an article, and its four features."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer

from ml.columns import Marks
from ml.groups import Groups
from ml.hashing import Keys, combine
from ml.linked_words.articles import NO_LINK, Articles

PROPER_NOUN, LENGTH, TF_IDF, LINKED_RATIO = FEATURES = ("proper noun", "length", "tf-idf", "linked ratio")

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Terms:
    """A mention is one place where a term stands. An example is all the mentions of a term in one article."""

    articles: Articles
    first: Rows
    last: Rows
    """Each mention's tokens. They differ for a bigram."""
    key: Keys
    examples: Groups
    learned: Marks
    """Whether each mention is in a training article."""

    @classmethod
    def of(cls, articles: Articles, training: Rows, test: Rows, bigrams: bool = False) -> "Terms":
        tokens = articles.tokens
        words = tokens.is_word & np.isin(tokens.text, np.concatenate([training, test]))
        first = last = np.flatnonzero(words)
        if bigrams:
            pairs = np.flatnonzero(words[:-1] & words[1:])
            first, last = np.append(first, pairs), np.append(last, pairs + 1)
        key, text = combine(articles.word[first], articles.word[last], last - first), tokens.text[first]
        return cls(articles, first, last, key, Groups(combine(text, key)), np.isin(text, training))

    @property
    def article(self) -> Rows:
        """Of each mention."""
        return self.articles.tokens.text[self.first]

    @property
    def in_link(self) -> Marks:
        """Whether each mention lies within one link."""
        link = self.articles.link
        return (link[self.first] != NO_LINK) & (link[self.first] == link[self.last])

    @property
    def linked(self) -> Marks:
        """Each example's answer."""
        return self.total(self.in_link) > 0

    @property
    def training(self) -> Marks:
        return self.at_first(self.learned)

    def at_first(self, values: NDArray) -> NDArray:
        """From a value for each mention to one for each example."""
        return values[self.examples.leaders]

    def total(self, values: NDArray | None = None) -> NDArray:
        return np.bincount(self.examples.number, values)

    def highest(self, values: NDArray) -> NDArray:
        return self.at_first(self.examples.max(values))

    def paper_features(self) -> dict[str, NDArray]:
        articles = self.articles
        article, key = self.at_first(self.article), self.at_first(self.key)
        linked, unlinked = count_elsewhere(key, self.linked, self.training, article)
        return {
            PROPER_NOUN: self.total(articles.proper[self.first] & articles.proper[self.last]) > 0,
            LENGTH: self.at_first(
                articles.length[self.first] + (1 + articles.length[self.last]) * (self.last > self.first)
            ),
            TF_IDF: _tf_idf(article, key, self.total(), np.unique(article[self.training])),
            LINKED_RATIO: linked / np.maximum(unlinked, 1),
        }


def count_elsewhere(keys: Keys, linked: Marks, training: Marks, part: Rows) -> tuple[NDArray, NDArray]:
    """For each row, how many training rows with its key are linked, and how many are not, outside its own part."""
    everywhere = np.unique(keys, return_inverse=True)[1]
    own = np.unique(everywhere * (part.max() + 1) + part, return_inverse=True)[1]
    yes, no = (
        np.bincount(everywhere, counted)[everywhere] - np.bincount(own, counted)[own]
        for counted in (training & linked, training & ~linked)
    )
    return yes, no


def _tf_idf(article: Rows, key: Keys, counts: NDArray, training_articles: Rows) -> NDArray:
    column = np.unique(key, return_inverse=True)[1]
    bags = csr_array((counts.astype(float), (article, column)))
    return csr_array(TfidfTransformer().fit(bags[training_articles]).transform(bags))[article, column]
