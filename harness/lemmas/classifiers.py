"""Classifiers of useful lemmas: the paper's three, and ours, from which a lemma model is trained.

The paper's SVC, graph attention network and XGBoost see the paths of the clause and the conjecture.
Ours is XGBoost on the features of the proof graph, of the timeline and of the sidecar. Each trains
on eight tenths of the labels, has its threshold chosen on the ninth, and is tested on the last.
"""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from typing import NamedTuple

import numpy as np
import xgboost
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import SVC

from lemmata.errors import ExitCode, LemmataError
from lemmata.harness.lemmas.examples import LemmaExamples
from lemmata.harness.lemmas.features import Columns
from lemmata.harness.lemmas.model import LemmaModel, Predictor, chances_of
from lemmata.harness.lemmas.proof_graph import Indices, Values
from lemmata.harness.problems import name_hash
from lemmata.sidecar.forest import MAX_BOUND, Bytes, Forest, forest_of, predict
from lemmata.sidecar.wire import Mask
lazy from lemmata.harness.lemmas.attention import attention_scores

TENTHS = 10

# An SVC's training time grows with the square of the examples.
SVC_EXAMPLES_A_CLASS = 2000
PAPER_PARAMETERS = {
    "objective": "binary:logistic",
    "max_depth": 9,
    "learning_rate": 0.2,
    "max_bin": 16,
}
PAPER_TREES = 200

BINS = 32
PARAMETERS = {
    "objective": "reg:logistic",
    "base_score": 0.5,
    "tree_method": "hist",
    "grow_policy": "lossguide",
    "max_depth": 0,
    "max_leaves": 64,
    "max_bin": BINS,
    "learning_rate": 0.05,
    "min_child_weight": 1,
    "reg_lambda": 3,
    "colsample_bytree": 0.3,
}
TREES = 250


class Classifier(NamedTuple):
    """`scores` trains on the first rows that it is given, and scores the second."""

    title: str
    scores: Callable[[LemmaExamples, Mask, Mask], Values]
    published: str = ""


class Division(NamedTuple):
    train: Mask
    validation: Mask
    test: Mask


def divide(examples: LemmaExamples, tenths: Indices, fold: int) -> Division:
    test, validation = tenths == fold, tenths == (fold + 1) % TENTHS
    parts = Division._make(
        part & examples.labelled for part in (~test & ~validation, validation, test)
    )
    if not all(part.any() for part in parts) or len(set(examples.useful[parts.train])) < 2:
        raise LemmataError("too few labels: ten proofs or more are needed, with useful lemmas")
    return parts


def by_lemma(examples: LemmaExamples, fold: int) -> Division:
    return divide(
        examples, np.random.default_rng(0).permutation(len(examples.problem)) % TENTHS, fold
    )


def by_problem(examples: LemmaExamples, fold: int) -> Division:
    ranks = np.argsort(np.argsort([name_hash(f"tenth:{name}") >> 200 for name in examples.names]))
    return divide(examples, ranks[examples.problem] % TENTHS, fold)


def best_threshold(useful: Mask, scores: Values) -> float:
    """The least score to call useful, for the highest F-score."""
    ranked = np.argsort(-scores)
    f_scores = np.cumsum(useful[ranked]) / (np.arange(1, len(ranked) + 1) + useful.sum())
    return float(scores[ranked[f_scores.argmax()]])


def svc_scores(examples: LemmaExamples, train: Mask, wanted: Mask) -> Values:
    generator = np.random.default_rng(0)
    classes = (np.flatnonzero(train & (examples.useful == label)) for label in (True, False))
    sample = np.concatenate([generator.permutation(x)[:SVC_EXAMPLES_A_CLASS] for x in classes])
    rows = TfidfTransformer(use_idf=False, sublinear_tf=True).fit_transform(examples.paths)
    machine = SVC(C=10, class_weight="balanced").fit(rows[sample], examples.useful[sample])
    return np.asarray(machine.decision_function(rows[wanted]))


def xgboost_scores(examples: LemmaExamples, train: Mask, wanted: Mask) -> Values:
    # A path that few clauses have cannot be split on, yet costs time at each node.
    rows = examples.paths[:, examples.paths[train].getnnz(axis=0) >= min(10, train.sum() // 100)]
    booster = xgboost.train(
        PAPER_PARAMETERS, xgboost.DMatrix(rows[train], examples.useful[train]), PAPER_TREES
    )
    return np.asarray(booster.predict(xgboost.DMatrix(rows[wanted])))


def graph_scores(examples: LemmaExamples, train: Mask, wanted: Mask) -> Values:
    return attention_scores(examples, train, wanted)


def grow(rows: Bytes, targets: Values) -> Forest:
    matrix = xgboost.QuantileDMatrix(rows, targets, max_bin=BINS)
    return forest_of(xgboost.train(PARAMETERS, matrix, TREES))


def feature_rows(columns: Columns, train: Mask) -> tuple[tuple[str, ...], Bytes]:
    """The features that vary, up to as many as a forest can name in its one byte."""
    features = tuple(name for name, column in columns.items() if np.ptp(column[train]))[:MAX_BOUND]
    return features, np.column_stack([columns[name] for name in features])


def boosted_scores(examples: LemmaExamples, train: Mask, wanted: Mask) -> Values:
    rows = feature_rows(examples.columns, train)[1]
    return predict(grow(rows[train], examples.useful[train] * 1.0), rows[wanted])


def train_predictor(examples: LemmaExamples, columns: Columns) -> Predictor:
    """A tenth of the problems is kept from the first forest, to choose its threshold."""
    everything, held = examples.labelled, by_problem(examples, 0).validation
    train = everything & ~held
    features, rows = feature_rows(columns, train)
    useful = grow(rows[train], examples.useful[train] * 1.0)
    threshold = best_threshold(examples.useful[held], chances_of(useful, rows[held]))
    saving = grow(rows[everything], examples.saving[everything])
    return Predictor(features, useful, saving, threshold)


def train_model(examples: LemmaExamples, credit: str) -> LemmaModel:
    provenance = {
        "data": credit,
        "proofs": len(examples.names),
        "lemmas": int(examples.labelled.sum()),
        "useful": int(examples.useful.sum()),
    }
    with_search = train_predictor(examples, examples.columns)
    return LemmaModel(with_search, train_predictor(examples, examples.structure), provenance)


CLASSIFIERS = {
    "svc": Classifier("SVC", svc_scores, "0.53, 0.45, 0.64, 0.74"),
    "graph": Classifier("Graph attention network", graph_scores, "0.55, 0.45, 0.72, 0.55"),
    "xgboost": Classifier("XGBoost", xgboost_scores, "0.68, 0.65, 0.72, 0.77"),
    "ours": Classifier("Ours", boosted_scores),
}


def chosen_classifiers(names: Sequence[str]) -> list[Classifier]:
    if "graph" in names and not find_spec("torch_geometric"):
        raise LemmataError(
            "the graph network needs `pip install '.[graph]'`; or choose others with --only",
            ExitCode.USAGE,
        )
    return [CLASSIFIERS[name] for name in names]
