"""The recorded searches in a result database, and which of them to train on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from compression import zstd
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lemmata.errors import LemmataError
from lemmata.harness.problems import Problem
from lemmata.harness.runs.store import Recording, Store
from lemmata.sidecar.cuts import read_cuts
from lemmata.sidecar.features.replay import DAMAGED, Replay
from lemmata.sidecar.features.tables import NO_PRIORS, Priors
from lemmata.sidecar.premises.formulas import Formulas, read_formulas
from lemmata.sidecar.wire import REQUEST_HEADER, FrameKind, Mask, Words, read_frames

PROOFS_A_PROBLEM = 3
FAILURES_A_PROBLEM = 2
AT_ONCE = 250

# Of a problem's proved subgoals only the hardest are trained on, and no trivial one.
SUBGOALS_A_PROBLEM = 5
MIN_SUBGOAL_BATCHES = 8


class Searches(NamedTuple):
    """Recordings of one problem, newest first."""

    proofs: list[Recording]
    failures: list[Recording]

    @property
    def is_easy(self) -> bool:
        """Another search has nothing to teach if every one found a proof at once."""
        return not self.failures and all(proof.processed < AT_ONCE for proof in self.proofs)


class RecordedPremises(NamedTuple):
    """A recording's formulas, which of them its proof used, and where its input clauses are from.

    `origins` count the formulas from 1, and are 0 for a clause of no input formula.
    """

    formulas: Formulas
    used: Mask
    origins: Words


def unpack(compressed: bytes) -> bytes:
    try:
        return zstd.decompress(compressed)
    except zstd.ZstdError as error:
        raise LemmataError(DAMAGED) from error


@lru_cache(maxsize=1)
def whole_content(store: Store, number: int) -> bytes:
    return unpack(store.recording(number))


def content_of(store: Store, recording: Recording) -> bytes:
    return whole_content(store, recording.id)[recording.place]


def open_recording(compressed: bytes, priors: Priors = NO_PRIORS) -> Replay:
    return Replay.of(unpack(compressed), priors)


def premises_in(recording: bytes) -> RecordedPremises | None:
    """A recording of version 1 has no formulas."""
    frames = {frame.kind: frame for frame in read_frames(recording)}
    if not {FrameKind.PLAN, FrameKind.USED, FrameKind.ORIGINS} <= frames.keys():
        return None
    formulas, _ = read_formulas(frames[FrameKind.PLAN])
    numbers, origins = np.arange(len(formulas.roles)) + 1, frames[FrameKind.ORIGINS].body
    if not 0 <= origins.min(initial=0) <= origins.max(initial=0) <= len(numbers):
        raise LemmataError(DAMAGED)
    return RecordedPremises(formulas, np.isin(numbers, frames[FrameKind.USED].body), origins)


def by_problem(recordings: Iterable[Recording]) -> dict[str, Searches]:
    searches: dict[str, Searches] = defaultdict(lambda: Searches([], []))
    for recording in sorted(recordings, key=lambda each: -each.id):
        proofs, failures = searches[recording.problem]
        (failures if recording.proof_length is None else proofs).append(recording)
    return dict(searches)


def subgoals_in(store: Store, run: Recording) -> Iterator[Recording]:
    """The searches that proved subgoals in a run with `--cuts`. `processed` counts batches."""
    start = end = batches = 0
    for frame in read_frames(content_of(store, run)):
        if frame.kind == FrameKind.PLAN:
            start, batches = end, 0
        end += REQUEST_HEADER.size + frame.body.nbytes
        batches += frame.kind == FrameKind.BATCH
        if frame.kind == FrameKind.PROOF and batches >= MIN_SUBGOAL_BATCHES:
            length, place = len(frame.body) // 2, slice(start, end)
            yield Recording(run.id, f"{run.problem}:{start}", length, batches, place)


def cuts_in(recording: bytes) -> list[Words]:
    """Its last table of cuts, if it has any."""
    frames = [frame for frame in read_frames(recording) if frame.kind == FrameKind.CUTS]
    return [read_cuts(frame)[0] for frame in frames[-1:]]


def recorded_searches(store: Store, problems: Sequence[Problem]) -> dict[Problem, Searches]:
    """Those of each problem. A subgoal of its last run with cuts is a problem of its name."""
    searches, found = by_problem(store.recordings()), {}
    cut = {run.problem: run for run in store.recordings(of_cuts=True)}
    for problem in problems:
        found[problem] = searches.pop(problem.digest, Searches([], []))
        if run := cut.pop(problem.digest, None):
            hardest = sorted(subgoals_in(store, run), key=lambda each: -each.processed)
            for subgoal in hardest[:SUBGOALS_A_PROBLEM]:
                found[replace(problem, digest=subgoal.problem)] = Searches([subgoal], [])
    return found


def choose_recordings(searches: Mapping[Problem, Searches]) -> dict[Problem, Searches]:
    """For each proved problem: the newest proof, the shortest others, and the newest failures."""
    chosen = {}
    for problem, (proofs, failures) in searches.items():
        if proofs:
            others = sorted(proofs[1:], key=lambda proof: proof.proof_length or 0)
            best = [proofs[0], *others[: PROOFS_A_PROBLEM - 1]]
            chosen[problem] = Searches(best, failures[:FAILURES_A_PROBLEM])
    return chosen


def forget_old_failures(store: Store) -> None:
    """A failed search's recording is large, and only a problem's newest are ever chosen."""
    searches = by_problem(store.recordings()).values()
    store.forget_recordings(
        old.id for each in searches for old in each.failures[FAILURES_A_PROBLEM:]
    )
