"""A forest of boosted trees: its arrays, its conversion from XGBoost, and its place in a file.

A tree is kept as the splits that grew it. All rows start in leaf 0. Split number n (from 1) moves
those rows of one leaf whose feature reaches a bound into the new leaf n. A row's score is the sum
of the values of its leaves.

A `Forest` reads features of one byte, and a `RealForest` reads real numbers. This module imports
neither Numba nor XGBoost, each of which takes longer than most commands.
"""

import json
import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
lazy from xgboost import Booster

from lemmata.archive import read_array, require

Bytes = NDArray[np.uint8]
Scores = NDArray[np.float32]
Reals = NDArray[np.floating[Any]]

MAX_LEAVES = 256
MAX_BOUND = 255
NO_CHILD = -1
ROWS_AT_ONCE = 2048


class Split(IntEnum):
    FEATURE = 0
    BOUND = 1
    LEAF = 2
    NEW_LEAF = 3


class Forest(NamedTuple):
    """`tree_splits` has each tree's number of splits. It has one leaf more than that."""

    tree_splits: NDArray[np.int32]
    splits: Bytes
    leaf_values: Scores


class Tree(NamedTuple):
    """A tree as XGBoost lists it, node by node from the root.

    An inner node's value is a threshold: a row whose feature is below it goes left.
    """

    left: Sequence[int]
    right: Sequence[int]
    features: Sequence[int]
    values: Sequence[float]


def trees_of(booster: Booster) -> list[Tree]:
    """The booster's base score is left out, and no feature may be missing."""
    model = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]
    fields = ("left_children", "right_children", "split_indices", "split_conditions")
    return [Tree(*(tree[field] for field in fields)) for tree in model["trees"]]


def flatten(trees: Iterable[Tree], bound_of: Callable[[int, float], int]) -> Forest:
    """`bound_of(feature, threshold)` is the least byte that goes right, and may exceed a byte."""
    sizes: list[int] = []
    splits: list[tuple[int, int, int, int]] = []
    values: list[float] = []
    for tree in trees:
        leaves, pending = [0.0], deque([(0, 0)])
        while pending:
            node, leaf = pending.popleft()
            if tree.left[node] == NO_CHILD:
                leaves[leaf] = tree.values[node]
                continue
            pending.append((tree.left[node], leaf))
            if (bound := bound_of(tree.features[node], tree.values[node])) <= MAX_BOUND:
                splits.append((tree.features[node], bound, leaf, len(leaves)))
                pending.append((tree.right[node], len(leaves)))
                leaves.append(0.0)
        sizes.append(len(leaves) - 1)
        values += leaves
    table = np.array(splits, np.uint8).reshape(-1, len(Split))
    return Forest(np.array(sizes, np.int32), table, np.array(values, np.float32))


NO_TREES = flatten((), lambda _feature, _threshold: 0)


def forest_of(booster: Booster) -> Forest:
    """For a booster that was trained on at most 256 features of one byte."""
    return flatten(trees_of(booster), lambda _, threshold: max(math.ceil(threshold), 0))


def joined(first: Forest, second: Forest) -> Forest:
    return Forest._make(np.concatenate([first[n], second[n]]) for n in range(len(first)))


def predict(forest: Forest, rows: Bytes) -> Scores:
    """Scores by NumPy alone: all trees take their n-th split at once. `lanes.predict` is faster."""
    sizes = forest.tree_splits
    # A split of all zeros moves nothing.
    padded = np.zeros((len(sizes), sizes.max(initial=0), len(Split)), np.uint8)
    padded[np.arange(padded.shape[1]) < sizes[:, None]] = forest.splits
    first_leaves = (np.cumsum(sizes + 1) - (sizes + 1))[:, None]
    scores = np.empty(len(rows), np.float32)
    for first in range(0, len(rows), ROWS_AT_ONCE):
        columns = np.ascontiguousarray(rows[first : first + ROWS_AT_ONCE].T)
        leaves = np.zeros((len(sizes), columns.shape[1]), np.uint8)
        for feature, bound, leaf, new_leaf in padded.transpose(1, 2, 0):
            moves = (leaves == leaf[:, None]) & (columns[feature] >= bound[:, None])
            np.maximum(leaves, moves * new_leaf[:, None], out=leaves)
        scores[first : first + ROWS_AT_ONCE] = forest.leaf_values[first_leaves + leaves].sum(0)
    return scores


def forest_arrays(forest: Forest, name: str | int) -> dict[str, Any]:
    return {f"{field}_{name}": array for field, array in forest._asdict().items()}


def columns_of(stored: Sequence[str], known: Sequence[str]) -> list[int]:
    """Where this release has each of the features that a file names."""
    unknown = [name for name in stored if name not in known]
    require(not unknown, f"it needs features that this release lacks: {', '.join(unknown[:5])}")
    return [known.index(name) for name in stored]


def read_forest(archive: Any, name: str | int, columns: Sequence[int]) -> Forest:
    """The file's feature n is in column `columns[n]` of the rows to score.

    Everything that the scoring kernel takes on trust is checked here.
    """
    sizes = read_array(archive, f"tree_splits_{name}", np.int32)
    splits = read_array(archive, f"splits_{name}", np.uint8, 2)
    values = read_array(archive, f"leaf_values_{name}", np.float32)
    require(np.all((sizes >= 0) & (sizes < MAX_LEAVES)), "a tree has too many leaves")
    require(splits.shape == (sizes.sum(), len(Split)), "the splits do not match the trees")
    require(len(values) == len(splits) + len(sizes), "the leaves do not match the trees")
    numbers = np.arange(1, len(splits) + 1) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    is_linked = (splits[:, Split.NEW_LEAF] == numbers) & (splits[:, Split.LEAF] < numbers)
    require(np.all(is_linked), "a split has no leaf")
    require(np.all(splits[:, Split.FEATURE] < len(columns)), "a split has no feature")
    require(np.abs(values).sum(dtype=np.float64) < 1e30, "a leaf's value is not a number")
    splits[:, Split.FEATURE] = np.array(columns).astype(np.uint8)[splits[:, Split.FEATURE]]
    return Forest(sizes, splits, values)


@dataclass(frozen=True, eq=False)
class RealForest:
    """A forest over any table of real numbers, with at most 256 columns.

    `thresholds` has a row for each feature: those that the trees compare it with, in order, padded
    with infinity. A value's *bin* is how many of them it reaches, and `forest` reads the bins.
    """

    forest: Forest
    thresholds: NDArray[np.float32]

    @classmethod
    def of(cls, trees: Sequence[Tree], width: int) -> Self:
        """XGBoost's `max_bin` must be at most 256, as it is by default."""
        used: list[set[float]] = [set() for _ in range(width)]
        for tree in trees:
            for left, feature, value in zip(tree.left, tree.features, tree.values, strict=True):
                if left != NO_CHILD:
                    used[feature].add(value)
        require(max(map(len, used)) <= MAX_BOUND, "a feature has too many thresholds")
        thresholds = np.full((width, max(1, *map(len, used))), np.inf, np.float32)
        bounds: dict[tuple[int, float], int] = {}
        for feature, values in enumerate(map(sorted, used)):
            thresholds[feature, : len(values)] = values
            bounds |= {(feature, value): bound for bound, value in enumerate(values, 1)}
        return cls(flatten(trees, lambda feature, value: bounds[feature, value]), thresholds)

    @classmethod
    def read(cls, archive: Any, name: str, width: int) -> Self:
        forest = read_forest(archive, name, range(width))
        thresholds = read_array(archive, f"thresholds_{name}", np.float32, 2)
        bounds = forest.splits[:, Split.BOUND]
        is_known = len(thresholds) == width and np.all(
            (bounds > 0) & (bounds <= thresholds.shape[1])
        )
        require(is_known, "a split has no threshold")
        return cls(forest, thresholds)

    def arrays(self, name: str) -> dict[str, Any]:
        return forest_arrays(self.forest, name) | {f"thresholds_{name}": self.thresholds}

    def bins(self, rows: Reals) -> Bytes:
        columns = zip(self.thresholds, rows.T.astype(np.float32), strict=True)
        return np.array([np.searchsorted(*column, side="right") for column in columns], np.uint8).T

    def predict(self, rows: Reals) -> Scores:
        return predict(self.forest, self.bins(rows))
