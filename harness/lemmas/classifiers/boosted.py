"""Our classifier: XGBoost on the sidecar's features, the proof graph and the search's schedule."""

import numpy as np
import xgboost

from harness.learning.boosting import forest_of
from harness.lemmas.examples import Examples
from harness.lemmas.features.columns import Columns, Values
from harness.lemmas.features.graph import Mask
from harness.lemmas.model import Predictor
from sidecar.kernels.columns import BYTE
from sidecar.kernels.forest import Bytes, Forest

PARAMETERS = {
    "objective": "reg:logistic",
    "base_score": 0.5,
    "tree_method": "hist",
    "grow_policy": "lossguide",
    "max_depth": 0,
    "max_leaves": 64,
    "max_bin": 64,
    "learning_rate": 0.06,
    "min_child_weight": 1,
    "reg_lambda": 3,
    "colsample_bytree": 0.3,
}
TREES = 300
THRESHOLD = 0.35


def grow(rows: Bytes, targets: Values, trees: int) -> Forest:
    matrix = xgboost.QuantileDMatrix(rows, targets, max_bin=64)
    return forest_of(xgboost.train(PARAMETERS, matrix, trees))


def train_predictor(
    examples: Examples, columns: Columns, train: Mask, trees: int = TREES
) -> Predictor:
    # A forest names a feature in one byte.
    features = tuple(name for name, column in columns.items() if np.ptp(column[train]))[:BYTE]
    rows = np.column_stack([columns[name][train] for name in features])
    useful = grow(rows, examples.useful[train] * 1.0, trees)
    return Predictor(features, useful, grow(rows, examples.saving[train], trees), THRESHOLD)
