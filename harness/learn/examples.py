"""Training examples from one problem's searches: useful clauses against a sample of the rest.

A search that failed teaches too. Its clauses that belong to a proof found by another search were
there to be picked, and what it picked instead is what the model must learn to leave.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lemmata.sidecar.features.replay import Replay
from lemmata.sidecar.features.state import Hashes
from lemmata.sidecar.forest import Bytes
from lemmata.sidecar.wire import Mask, Record

# Of each kind: those that were processed in vain, and those that were not.
NEGATIVES_A_POSITIVE = 5
MIN_NEGATIVES = 40

POSITIVE_WEIGHT = 12
# A sampled negative stands for many, but a long search may not drown the others.
STANDS_FOR_POWER = 0.35
# The clauses of another search's proof need not be those that this one lacked.
FAILURE_WEIGHT = 0.4


class Examples(NamedTuple):
    """`searches` numbers the search that each row is from."""

    rows: Bytes
    labels: Mask
    weights: NDArray[np.float32]
    searches: NDArray[np.int32]


class Sample(NamedTuple):
    """For each record of a search, whether it is useful, and its weight: 0 if it is left out."""

    labels: Mask
    weights: NDArray[np.float64]


def sample(mask: Mask, count: int, generator: np.random.Generator) -> Mask:
    chosen = np.zeros_like(mask)
    chosen[generator.permutation(np.flatnonzero(mask))[:count]] = True
    return chosen


def first_occurrences(hashes: Hashes, among: Mask) -> Mask:
    records = np.flatnonzero(among)
    first = np.zeros_like(among)
    first[records[np.unique(hashes[records], return_index=True)[1]]] = True
    return first


def search_sample(
    replay: Replay, useful: Mask, useless: Mask, max_rows: int, generator: np.random.Generator
) -> Sample:
    processed = replay.among(replay.ids[replay.kinds == Record.PROCESSED])
    positives = sample(useful, max(max_rows // 4, 1), generator)
    count = int(positives.sum())
    each = min(MIN_NEGATIVES + NEGATIVES_A_POSITIVE * count, (max_rows - count) // 2)
    weights = positives * float(POSITIVE_WEIGHT)
    for kind in (useless & processed, useless & ~processed):
        chosen = sample(kind, each, generator)
        weights[chosen] = (kind.sum() / max(int(chosen.sum()), 1)) ** STANDS_FOR_POWER
    teaches = count > 0 and useless.any()
    return Sample(positives, weights * teaches * (1 if len(replay.proof) else FAILURE_WEIGHT))


def problem_samples(
    replays: Sequence[Replay], max_rows: int, generator: np.random.Generator
) -> Iterator[Sample]:
    """No clause that is in any of the problem's proofs, or is a copy of one, is a negative."""
    searches = [(each, each.hashes(), each.in_proof) for each in replays]
    proof_hashes = np.concatenate([hashes[in_proof] for _, hashes, in_proof in searches])
    for replay, hashes, in_proof in searches:
        alike = replay.among(replay.ids[np.isin(hashes, proof_hashes) & (hashes != 0)])
        scored = replay.scored
        useful = scored & in_proof if in_proof.any() else first_occurrences(hashes, scored & alike)
        yield search_sample(replay, useful, scored & ~alike, max_rows, generator)
