"""Choosing a portfolio from trials: greedily, the search that adds the most proofs per second."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from sidecar.model import Slice

MAX_SLICES = 10
TURN_LENGTHS = 4

# Whatever a model has learned, E's own choice gets a turn.
UNGUIDED = Slice(("--auto",), forest=None, share=0.08)


def choose_portfolio(
    candidates: Sequence[Slice], times: NDArray[np.float64], trial_limit: float, budget: float
) -> tuple[Slice, ...]:
    """`times` has a row for each candidate and a column for each problem; inf is no answer."""
    allotted: dict[int, float] = {}
    unsolved = np.ones(times.shape[1], np.bool_)
    turns = trial_limit / 2.0 ** np.arange(TURN_LENGTHS - 1)
    while sum(allotted.values()) < budget:
        extensions = [
            (np.sum(unsolved & (row <= turn)) / (turn - allotted.get(index, 0)), -index, turn)
            for index, row in enumerate(times)
            for turn in turns
            if turn > allotted.get(index, 0) and (index in allotted or len(allotted) < MAX_SLICES)
        ]
        rate, negated_index, turn = max(extensions, default=(0, 0, 0))
        if not rate:
            break
        allotted[-negated_index] = turn
        unsolved &= times[-negated_index] > turn
    total = sum(allotted.values())
    slices = [replace(candidates[i], share=round(time / total, 3)) for i, time in allotted.items()]
    return with_unguided(slices or candidates[:1])


def with_unguided(slices: Sequence[Slice]) -> tuple[Slice, ...]:
    """Unguided slices go last: they are there for what guidance misses."""
    unguided = [part for part in slices if part.forest is None] or [UNGUIDED]
    return (*(part for part in slices if part.forest is not None), *unguided)
