"""Training examples from one problem's searches: useful clauses against a sample of the rest.

A search that failed teaches too. Its clauses that belong to a proof found by another search were
there to be picked, and what it picked instead is what the model must learn to leave.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harness.learning.recording import Mask, Replay
from harness.learning.replay import features_of, hashes_of
from sidecar.kernels.forest import Bytes
from sidecar.kernels.state import Hashes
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


def first_occurrences(hashes: Hashes, among: Mask) -> Mask:
    records = np.flatnonzero(among)
    first = np.zeros_like(among)
    first[records[np.unique(hashes[records], return_index=True)[1]]] = True
    return first


def search_examples(
    replay: Replay, useful: Mask, useless: Mask, max_rows: int, generator: np.random.Generator
) -> Examples:
    """The two labels weigh the same, since only the order within one search matters.

    A search with a longer proof weighs more, but less than in proportion.
    """
    processed = replay.among(replay.ids[replay.kinds == Record.PROCESSED])
    positives = sample(useful, max(max_rows // 4, 1), generator)
    count = int(positives.sum())
    each = min(MIN_NEGATIVES + NEGATIVES_A_POSITIVE * count, (max_rows - count) // 2)
    wanted = (
        positives
        | sample(useless & processed, each, generator)
        | sample(useless & ~processed, each, generator)
    )
    labels = positives[wanted]
    negatives = len(labels) - count
    weight = np.sqrt(count * min(negatives, count)) ** 0.75
    weights = np.where(labels, weight / max(count, 1), weight / max(negatives, 1))
    return Examples(features_of(replay, wanted)[0], labels, weights.astype(np.float32))


def problem_examples(
    replays: Sequence[Replay], max_rows: int, generator: np.random.Generator
) -> Iterator[Examples]:
    """No clause that is in any of the problem's proofs, or is a copy of one, is a negative."""
    searches = [(each, hashes_of(each), each.among(each.proof[:, 0])) for each in replays]
    proof_hashes = np.concatenate([hashes[in_proof] for _, hashes, in_proof in searches])
    for replay, hashes, in_proof in searches:
        alike = replay.among(replay.ids[np.isin(hashes, proof_hashes) & (hashes != 0)])
        scored = replay.scored
        useful = scored & in_proof if in_proof.any() else first_occurrences(hashes, scored & alike)
        yield search_examples(replay, useful, scored & ~alike, max_rows, generator)
