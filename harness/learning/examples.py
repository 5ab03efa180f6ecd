"""Training examples from one recording: the proof's clauses against a sample of the rest."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harness.learning.recording import Mask, Replay
from harness.learning.replay import features_of
from sidecar.kernels.forest import Bytes
from sidecar.wire import Record

# Of each kind: those that were processed in vain, and those that were not.
NEGATIVES_A_POSITIVE = 3
MIN_NEGATIVES = 20


class Examples(NamedTuple):
    rows: Bytes
    labels: Mask
    weights: NDArray[np.float32]


def sample(mask: Mask, count: int, generator: np.random.Generator) -> Mask:
    chosen = np.zeros_like(mask)
    chosen[generator.permutation(np.flatnonzero(mask))[:count]] = True
    return chosen


def examples_of(replay: Replay, max_rows: int, generator: np.random.Generator) -> Examples:
    """The two labels weigh the same, since only the order within one search matters.

    A search weighs more if it had more to choose from, but far less than in proportion.
    """
    scored = replay.scored
    in_proof = scored & replay.among(replay.proof[:, 0])
    processed = replay.among(replay.ids[replay.kinds == Record.PROCESSED])
    positives = sample(in_proof, max(max_rows // 4, 1), generator)
    count = np.count_nonzero(positives)
    each = min(MIN_NEGATIVES + NEGATIVES_A_POSITIVE * count, (max_rows - count) // 2)
    wanted = (
        positives
        | sample(scored & processed & ~in_proof, each, generator)
        | sample(scored & ~processed & ~in_proof, each, generator)
    )
    rows, hashes = features_of(replay, wanted)
    labels = positives[wanted]
    # A copy of a proof clause would have served as well, so it is no negative.
    kept = labels | ~np.isin(hashes, hashes[labels])
    rows, labels = rows[kept], labels[kept]
    negatives = len(labels) - count
    weight = np.sqrt(count * min(negatives, count)) ** 0.75
    weights = np.where(labels, weight / max(count, 1), weight / max(negatives, 1))
    return Examples(rows, labels, weights.astype(np.float32))
