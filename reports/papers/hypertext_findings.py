"""The hypertext paper's claims, each set against what was measured."""

from collections.abc import Sequence

from ml.linked_words.terms import FEATURES, LENGTH
from reports.papers.hypertext_trials import BAYES, DUMMY, MAIN_MODELS, METRICS, REGRESSION, SVM, Trial
from reports.papers.report import Table, finding, findings_table


def hypertext_findings(mixed: Trial, single: Trial, bigrams: Trial) -> Table:
    def score(trial: Trial, model: str, metric: str) -> float:
        return trial.models[model].metrics[metric]

    def listed(trial: Trial, metric: str, models: Sequence[str] = MAIN_MODELS) -> str:
        return f"{METRICS[metric]}: " + ", ".join(f"{model} {score(trial, model, metric):.3f}" for model in models)

    def n(trial: Trial) -> int:
        return len(trial.models[DUMMY].linked)

    lost = [
        name
        for key, name in METRICS.items()
        if score(single, BAYES, key) >= min(score(single, model, key) for model in (REGRESSION, SVM))
    ]
    rows = [
        finding(
            "Every model beats the dummy.",
            f"Mixture, {listed(mixed, 'auc', [DUMMY, *MAIN_MODELS])}",
            all(score(mixed, model, "auc") > score(mixed, DUMMY, "auc") for model in MAIN_MODELS),
            n(mixed),
        ),
        finding(
            "On the mixture, logistic regression reaches accuracy 0.77 and AUC 0.81.",
            f"Accuracy {score(mixed, REGRESSION, 'accuracy'):.3f} (never linking gives "
            f"{1 - mixed.models[DUMMY].linked.mean():.3f}), AUC {score(mixed, REGRESSION, 'auc'):.3f}",
            score(mixed, REGRESSION, "accuracy") >= 0.77 and score(mixed, REGRESSION, "auc") >= 0.81,
            n(mixed),
        ),
        finding(
            "On the mixture, logistic regression is the best model.",
            listed(mixed, "f1"),
            max(MAIN_MODELS, key=lambda model: score(mixed, model, "f1")) == REGRESSION,
            n(mixed),
        ),
        finding(
            "On one category, logistic regression and the SVM beat naive Bayes by every measure.",
            f"Naive Bayes is level with or above one of them in: {', '.join(lost) or 'nothing'}",
            not lost,
            n(single),
        ),
    ]
    for label, trial in (("one category", single), ("the mixture", mixed)):
        losses = {
            name: score(trial, REGRESSION, "auc") - trial.left_out[REGRESSION, name].metrics["auc"] for name in FEATURES
        }
        measured = "Logistic regression's AUC without " + ", ".join(
            f"{name} {-loss:+.3f}" for name, loss in losses.items()
        )
        holds = max(losses, key=losses.__getitem__) == LENGTH
        rows.append(finding(f"On {label}, a word's length is the most relevant feature.", measured, holds, n(trial)))
    missed = [1 - score(trial, REGRESSION, "recall") for trial in (single, bigrams)]
    rows += [
        finding(
            "Bigrams cut logistic regression's false negatives, from 44% to 8%.",
            f"From {missed[0]:.0%} to {missed[1]:.0%}",
            missed[1] < missed[0],
            n(bigrams),
        ),
        finding(
            "With bigrams, every model does worse.",
            "F1: "
            + ", ".join(
                f"{model} {score(single, model, 'f1'):.3f} to {score(bigrams, model, 'f1'):.3f}"
                for model in MAIN_MODELS
            ),
            all(score(bigrams, model, "f1") < score(single, model, "f1") for model in MAIN_MODELS),
            n(bigrams),
        ),
    ]
    return findings_table(rows, "A verdict is about this wiki and this split. n counts test examples.")
