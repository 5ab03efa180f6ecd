"""Learning to choose cuts, from the proof shortening ratios that proving by cuts has measured.

A side of a cut that was not proved took at least the effort that it was given. So most ratios are
known only by a bound, and the forest is fitted as survival times are, to intervals.
"""

from enum import IntEnum

import numpy as np
import xgboost
from numpy.typing import NDArray

from lemmata.harness.learn import boosting
from lemmata.sidecar.cuts import CutWord, cut_features
from lemmata.sidecar.forest import NO_TREES, Forest, forest_of, joined, predict
from lemmata.sidecar.wire import Words

PARAMETERS = boosting.PARAMETERS | {
    "objective": "survival:aft",
    "aft_loss_distribution": "logistic",
    "aft_loss_distribution_scale": 1.0,
    "base_score": 1.0,
    "max_leaves": 16,
    "learning_rate": 0.08,
    "min_child_weight": 2,
    "reg_lambda": 10,
}
TREES = 100
ADDED_TREES = 16
MIN_USEFUL = 30


class Outcome(IntEnum):
    """In a recording, these words end a cut's row."""

    WHOLE_PROVED = -4
    WHOLE_EFFORT = -3
    PARTS_PROVED = -2
    PARTS_EFFORT = -1


def ratio_bounds(table: Words) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The least and the greatest psr of each cut of one problem.

    A goal that was cut at once is taken to be as hard as the problem's others. If neither side was
    proved, the cut is taken to be no gain.
    """
    efforts = table[:, Outcome.WHOLE_EFFORT]
    usual = np.median(efforts[efforts > 0]) if efforts.any() else table[:, Outcome.PARTS_EFFORT]
    ratios = table[:, Outcome.PARTS_EFFORT] / np.where(efforts > 0, efforts, usual)
    whole = table[:, Outcome.WHOLE_PROVED] > 0
    parts = table[:, Outcome.PARTS_PROVED] == table[:, CutWord.parts]
    least = np.where(parts, ratios * whole, np.maximum(ratios, 1))
    return least, np.where(parts, ratios, np.inf)


def train_cuts(tables: list[Words], base: Forest | None, seed: int) -> Forest | None:
    """The base, with trees that correct it if enough cuts were of use. Untried cuts say nothing."""
    tried = [cuts for each in tables if len(cuts := each[each[:, Outcome.PARTS_EFFORT] > 0])]
    if not tried:
        return base
    least, greatest = np.hstack([ratio_bounds(table) for table in tried])
    if np.isfinite(greatest).sum() < MIN_USEFUL:
        return base
    rows = cut_features(np.vstack(tried))
    matrix = xgboost.DMatrix(
        rows,
        base_margin=predict(base or NO_TREES, rows),
        label_lower_bound=least,
        label_upper_bound=greatest,
    )
    added = xgboost.train(PARAMETERS | {"seed": seed}, matrix, ADDED_TREES if base else TREES)
    return joined(base or NO_TREES, forest_of(added))
