"""Features for training, from the very kernels that serve."""

import numpy as np
from numpy.typing import NDArray

from harness.learning.recording import Mask, Replay
from sidecar.jit import entry_kernel
from sidecar.kernels.batch import describe, study_inputs, take_in_hand
from sidecar.kernels.clause import read_clause
from sidecar.kernels.columns import Feature
from sidecar.kernels.forest import Bytes
from sidecar.kernels.history import remember
from sidecar.kernels.state import Hashes, Search
from sidecar.wire import Record, Words


@entry_kernel
def describe_records(
    search: Search, words: Words, starts: Words, wanted: Mask, columns: Bytes, hashes: Hashes
) -> None:
    study_inputs(search, words, starts)
    done = 0
    for index, start in enumerate(starts):
        if done < len(hashes) and words[start] != Record.DISCARDED:
            take_in_hand(search, words, start)
            if wanted[index]:
                describe(search, columns[:, done])
                hashes[done] = search.clause[0]["exact"]
                done += 1
            remember(search)


@entry_kernel
def hash_records(search: Search, words: Words, starts: Words, hashes: Hashes) -> None:
    for index, start in enumerate(starts):
        if words[start] != Record.DISCARDED:
            read_clause(search, words, start)
            hashes[index] = search.clause[0]["exact"]


def hashes_of(replay: Replay) -> Hashes:
    """For each record, a hash that is the same in all searches of a problem."""
    hashes = np.zeros(len(replay.starts), np.int64)
    hash_records(replay.search, replay.words, replay.starts, hashes)
    return hashes


def features_of(replay: Replay, wanted: Mask) -> tuple[Bytes, NDArray[np.int64]]:
    """A row of features and a hash for each wanted clause record. This uses the replay up."""
    count = np.count_nonzero(wanted)
    columns = np.zeros((len(Feature), count), np.uint8)
    hashes = np.zeros(count, np.int64)
    describe_records(replay.search, replay.words, replay.starts, wanted, columns, hashes)
    return columns.T, hashes
