"""Replaying a recorded search, so that training gets its features from the kernels that serve."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lemmata.errors import LemmataError
from lemmata.sidecar.features.batch import describe, study_inputs, take_in_hand
from lemmata.sidecar.features.names import Feature
from lemmata.sidecar.features.reading import read_clause
from lemmata.sidecar.features.records import MALFORMED, index_records
from lemmata.sidecar.features.search import remember
from lemmata.sidecar.features.state import (
    NO_BRIEFING,
    Briefing,
    Hashes,
    Search,
    new_search,
    with_room,
)
from lemmata.sidecar.features.tables import NO_PRIORS, Priors
from lemmata.sidecar.forest import Bytes
from lemmata.sidecar.jit import entry_kernel
from lemmata.sidecar.wire import ClauseWord, FrameKind, Mask, Record, Words, read_frames

DAMAGED = "a recording is damaged or cut off"


@entry_kernel
def index_all(search: Search, words: Words, starts: Words, scored: int) -> int:
    return index_records(search, words, starts, scored)


@entry_kernel
def describe_records(
    search: Search, words: Words, starts: Words, wanted: Mask, rows: Bytes
) -> None:
    study_inputs(search, words, starts)
    done = 0
    for index, start in enumerate(starts):
        if done == len(rows):
            break
        if words[start] == Record.NEW and not wanted[index]:
            read_clause(search, words, start)  # No later clause inherits its lineage.
        elif words[start] != Record.DISCARDED:
            take_in_hand(search, words, start)
        else:
            continue
        if wanted[index]:
            describe(search, rows[done])
            done += 1
        remember(search)


@entry_kernel
def hash_records(search: Search, words: Words, starts: Words, hashes: Hashes) -> None:
    for index, start in enumerate(starts):
        if words[start] != Record.DISCARDED:
            read_clause(search, words, start)
            hashes[index] = search.clause[0]["exact"]


@dataclass(frozen=True)
class Replay:
    """A recording as one vetted batch, with a fresh search to replay it in.

    `starts` says where each record begins in `words`. `proof` has a row for each clause of the
    proof: its id, and its number in the printed proof.
    """

    search: Search
    words: Words
    starts: Words
    proof: Words

    @classmethod
    def of(
        cls, recording: bytes, priors: Priors = NO_PRIORS, briefing: Briefing = NO_BRIEFING
    ) -> Self:
        """`recording` is what `--record-search` wrote."""
        frames = list(read_frames(recording))
        batches = [frame for frame in frames if frame.kind == FrameKind.BATCH]
        if not batches or (proof := frames[-1]).kind != FrameKind.PROOF or len(proof.body) % 2:
            raise LemmataError(DAMAGED)
        words = np.concatenate([batch.body for batch in batches])
        last = batches[-1]
        search = with_room(
            new_search(priors, briefing), *(min(n, len(words)) for n in (last.symbols, last.slots))
        )
        starts = np.empty(len(words) // 2, np.int32)
        records = index_all(search, words, starts, sum(batch.scored for batch in batches))
        if records == MALFORMED:
            raise LemmataError(DAMAGED)
        return cls(search, words, starts[:records], proof.body.reshape(-1, 2))

    @cached_property
    def kinds(self) -> Words:
        return self.words[self.starts]

    @cached_property
    def ids(self) -> Words:
        return self.words[self.starts + ClauseWord.ID]

    @cached_property
    def scored(self) -> Mask:
        return np.asarray((self.kinds == Record.INPUT) | (self.kinds == Record.NEW))

    @cached_property
    def in_proof(self) -> Mask:
        return self.among(self.proof[:, 0])

    def among(self, ids: Words) -> Mask:
        """For each record, whether it is of one of these clauses."""
        chosen = np.zeros(len(self.starts) + 1, np.bool_)
        chosen[ids[(ids >= 0) & (ids < len(chosen))]] = True
        return chosen[self.ids]

    def hashes(self) -> Hashes:
        """For each record, a hash of its clause that is the same in all searches of a problem."""
        hashes = np.zeros(len(self.starts), np.int64)
        hash_records(self.search, self.words, self.starts, hashes)
        return hashes

    def features(self, wanted: Mask) -> Bytes:
        """A row for each wanted clause record. This uses the search up."""
        rows = np.zeros((np.count_nonzero(wanted), len(Feature)), np.uint8)
        describe_records(self.search, self.words, self.starts, wanted, rows)
        return rows
