"""How good a classifier's verdicts and rankings are, with useful lemmas as the positive class."""

from typing import NamedTuple

import numpy as np
from sklearn import metrics

from harness.lemmas.examples import Examples
from harness.lemmas.features.columns import Values
from harness.lemmas.features.graph import Mask

TOP = 5


class Quality(NamedTuple):
    f_score: float
    precision: float
    recall: float
    accuracy: float

    @classmethod
    def of(cls, useful: Mask, verdicts: Mask) -> "Quality":
        precision, recall, f_score, _ = metrics.precision_recall_fscore_support(
            useful, verdicts, average="binary", zero_division=0
        )
        return cls(f_score, precision, recall, metrics.accuracy_score(useful, verdicts))

    def cells(self) -> list[str]:
        return [f"{value:.3f}" for value in self]


def best_threshold(useful: Mask, scores: Values) -> float:
    """The least score to call useful, for the highest F-score."""
    order = np.argsort(-scores)
    f_scores = np.cumsum(useful[order]) / (np.arange(1, len(order) + 1) + useful.sum())
    return float(scores[order[f_scores.argmax()]])


def saving_found(examples: Examples, scores: Values) -> float:
    """The saving of the best of a proof's top lemmas, over that of its best lemma.

    It is the mean over the proofs that have a useful lemma.
    """
    rows = np.flatnonzero(examples.labelled)
    shares = []
    for lemmas in np.split(rows, np.flatnonzero(np.diff(examples.problem[rows])) + 1):
        if best := examples.saving[lemmas].max():
            top = lemmas[np.argsort(-scores[lemmas], kind="stable")[:TOP]]
            shares.append(examples.saving[top].max() / best)
    return sum(shares) / max(len(shares), 1)
