"""How good a classifier's verdicts and a lemma model's rankings are. Useful counts as positive."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn import metrics

from lemmata.harness.lemmas.classifiers import (
    TENTHS,
    Classifier,
    Division,
    best_threshold,
    by_lemma,
    by_problem,
)
from lemmata.harness.lemmas.examples import LemmaExamples
from lemmata.harness.lemmas.model import LemmaModel
from lemmata.harness.lemmas.proof_graph import Values
from lemmata.harness.tables import table_text
from lemmata.sidecar.wire import Mask

TOP = 5
QUALITY_TITLES = ("F-score", "Precision", "Recall", "Accuracy")

HEADER = (*QUALITY_TITLES, "The paper's")

SHUFFLES = 20


class Quality(NamedTuple):
    f_score: float
    precision: float
    recall: float
    accuracy: float

    @classmethod
    def of(cls, useful: Mask, verdicts: Mask) -> Quality:
        precision, recall, f_score, _ = metrics.precision_recall_fscore_support(
            useful, verdicts, average="binary", zero_division=0
        )
        return cls(f_score, precision, recall, metrics.accuracy_score(useful, verdicts))

    def cells(self) -> list[str]:
        return [f"{value:.3f}" for value in self]


def saving_found(examples: LemmaExamples, scores: Values) -> tuple[float, float]:
    """The saving of the best of a proof's top lemmas, as a share of that of its best lemma.

    First as a mean over the proofs that have a useful lemma, then with all their savings summed.
    """
    rows = np.flatnonzero(examples.labelled)
    pairs = []
    for lemmas in np.split(rows, np.flatnonzero(np.diff(examples.problem[rows])) + 1):
        if best := examples.saving[lemmas].max():
            top = lemmas[np.argsort(-scores[lemmas], kind="stable")[:TOP]]
            pairs.append((float(examples.saving[top].max()), float(best)))
    found, possible = np.array(pairs or [(0, 1)]).T
    return float(np.mean(found / possible)), float(found.sum() / possible.sum())


def evaluate(
    classifier: Classifier, examples: LemmaExamples, divisions: Sequence[Division]
) -> Quality:
    useful, verdicts = [], []
    for train, validation, test in divisions:
        scores = np.zeros(len(train))
        scores[validation | test] = classifier.scores(examples, train, validation | test)
        threshold = best_threshold(examples.useful[validation], scores[validation])
        useful.append(examples.useful[test])
        verdicts.append(scores[test] >= threshold)
    return Quality.of(np.concatenate(useful), np.concatenate(verdicts))


def evaluation_tables(
    classifiers: Sequence[Classifier], examples: LemmaExamples, folds: int
) -> Iterator[str]:
    for title, divide in (("Random lemmas", by_lemma), ("Whole problems", by_problem)):
        divisions = [divide(examples, fold) for fold in range(min(folds, TENTHS))]
        useful = np.concatenate([examples.useful[division.test] for division in divisions])
        rows = [["Always useful", *Quality.of(useful, np.ones_like(useful)).cells(), ""]]
        rows += [
            [c.title, *evaluate(c, examples, divisions).cells(), c.published] for c in classifiers
        ]
        caption = (
            f"{title}: {len(useful):,} tested, {useful.sum():,} useful. Axioms are not counted."
        )
        yield f"{caption}\n\n{table_text(('', *HEADER), rows)}\n"


def percent(share: float) -> str:
    return f"{share:.1%}"


def assessment_text(model: LemmaModel, examples: LemmaExamples) -> str:
    labelled, rows = examples.labelled, []
    for title, predictor in (
        ("With the search", model.with_search),
        ("Proof only", model.proof_only),
    ):
        chances, savings = predictor.predict(examples.columns)
        quality = Quality.of(examples.useful[labelled], chances[labelled] >= predictor.threshold)
        rows.append([title, *quality.cells(), *map(percent, saving_found(examples, savings))])
    shuffles = np.random.default_rng(0).random((SHUFFLES, len(labelled)))
    by_chance = np.mean([saving_found(examples, scores) for scores in shuffles], axis=0)
    rows.append(["Random order", "", "", "", "", *map(percent, by_chance)])
    header = ("", *QUALITY_TITLES, f"Top {TOP}, mean", f"Top {TOP}, summed")
    helped = len(set(examples.problem[examples.useful]))
    caption = f"{len(examples.names):,} proofs, {helped:,} of them with a useful lemma."
    return f"{caption}\n\n{table_text(header, rows)}"
