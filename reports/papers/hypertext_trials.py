"""Train the hypertext paper's models and wikihop's on some articles, and score them on the others' words."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, confusion_matrix, precision_recall_fscore_support, roc_auc_score
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from core.corpus import Corpus
from core.errors import BadInput
from core.links import Pages
from core.progress import progress, track
from ml.columns import Marks
from ml.hypertext.held_out import LEAST_SCORE
from ml.hypertext.model import LinkModel
from ml.hypertext.rules import choose
from ml.hypertext.training import train
from ml.linked_words.articles import tokens_within
from ml.linked_words.boosted import boosted_chances, more_features
from ml.linked_words.terms import FEATURES, PROPER_NOUN, Terms
from ml.mentions.survey import survey
from reports.suggestion_evaluation import without_links

DUMMY, BAYES, REGRESSION, SVM = "Stratified dummy", "Gaussian naive Bayes", "Logistic regression", "Linear SVM"
TREES, SUGGEST = "Boosted trees, more features", "Link model of suggest"
NAMES = "Every proper noun"
MAIN_MODELS = (BAYES, REGRESSION, SVM)
METRICS = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f1": "F1", "auc": "AUC"}

_MODELS: dict[str, Callable[[int], Any]] = {
    DUMMY: lambda seed: DummyClassifier(strategy="stratified", random_state=seed),
    BAYES: lambda _: GaussianNB(),
    REGRESSION: lambda _: LogisticRegression(),
    SVM: lambda _: LinearSVC(dual=False),
}


@dataclass(frozen=True)
class Predictions:
    linked: Marks
    scores: NDArray
    threshold: float

    @property
    def predicted(self) -> Marks:
        return self.scores > self.threshold

    @cached_property
    def metrics(self) -> dict[str, float]:
        precision, recall, f1, _ = precision_recall_fscore_support(
            self.linked, self.predicted, average="binary", zero_division=0
        )
        accuracy, auc = accuracy_score(self.linked, self.predicted), roc_auc_score(self.linked, self.scores)
        return dict(zip(METRICS, map(float, (accuracy, precision, recall, f1, auc)), strict=True))

    @cached_property
    def confusion(self) -> list[list[float]]:
        """Rows for the words that are not linked and those that are. Each adds up to 1."""
        return confusion_matrix(self.linked, self.predicted, normalize="true").tolist()


@dataclass(frozen=True)
class Trial:
    terms: Terms
    models: dict[str, Predictions]
    left_out: dict[tuple[str, str], Predictions]
    """By model and the feature that it went without."""


def run_trial(terms: Terms, label: str, link_model: LinkModel | None, leave_out: bool, seed: int) -> Trial:
    linked, training = terms.linked, terms.training
    if any(len(np.unique(linked[part])) < 2 for part in (training, ~training)):
        raise BadInput(f"The articles of the {label} set need both linked and unlinked words. Choose other categories.")
    with progress(f"Counting words ({label})"):
        features = terms.paper_features()

    def fit(model: str, names: Iterable[str]) -> Predictions:
        table = np.column_stack([features[name] for name in names]).astype(float)
        table = StandardScaler().fit(table[training]).transform(table)
        fitted, test = _MODELS[model](seed).fit(table[training], linked[training]), table[~training]
        if model == DUMMY:
            return Predictions(linked[~training], fitted.predict(test).astype(float), 0.5)
        # Log odds, since naive Bayes rounds many chances to 1, and the ties would cost it AUC.
        scores = (
            np.diff(fitted.predict_joint_log_proba(test))[:, 0] if model == BAYES else fitted.decision_function(test)
        )
        return Predictions(linked[~training], np.nan_to_num(scores), 0)

    models = {model: fit(model, FEATURES) for model in track(_MODELS, f"Fitting the paper's models ({label})")}
    models[NAMES] = Predictions(linked[~training], features[PROPER_NOUN][~training].astype(float), 0.5)
    omissions = [(model, feature) for model in MAIN_MODELS for feature in FEATURES] if leave_out else []
    left_out = {
        (model, feature): fit(model, [name for name in FEATURES if name != feature])
        for model, feature in track(omissions, f"Leaving out features ({label})")
    }
    with progress(f"Fitting boosted trees ({label})"):
        models[TREES] = Predictions(
            linked[~training], boosted_chances(terms, more_features(terms, features), seed), 0.5
        )
    if link_model:
        with progress(f"Suggesting links ({label})"):
            models[SUGGEST] = Predictions(linked[~training], _suggested(terms, link_model), link_model.threshold)
    return Trial(terms, models, left_out)


def link_model_without(corpus: Corpus, test_pages: Pages, seed: int) -> LinkModel:
    stripped = without_links(corpus, test_pages)
    return train(stripped, survey(stripped, seed), seed).model


def _suggested(terms: Terms, model: LinkModel) -> NDArray:
    """For each test example, the score of the best suggestion that takes in one of its mentions."""
    articles, targets = terms.articles, model.knowledge.targets
    texts = np.unique(terms.article[~terms.learned]).tolist()
    drafts = [replace(articles.pages[text], links=[]) for text in texts]
    links = [
        (text, link.start, link.end, link.score)
        for text, draft, proposed in zip(texts, drafts, model.propose(drafts), strict=True)
        for link in choose(draft, proposed, targets, LEAST_SCORE)
    ]
    *spans, scores = np.reshape(links, (-1, 4)).T
    owners, inside = tokens_within(articles.tokens, *(column.astype(np.intp) for column in spans))
    by_token = np.zeros(len(articles.tokens))
    by_token[inside] = scores[owners]
    return terms.highest(np.minimum(by_token[terms.first], by_token[terms.last]))[~terms.training]
