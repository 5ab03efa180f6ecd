"""The proof graph: the clauses of a proof, each after its parents, with the empty clause last."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lemmata.harness.lemmas.lemma import ClausalProof, Lemma
from lemmata.harness.tptp.statements import Statement
from lemmata.sidecar.wire import Mask

Values = NDArray[np.floating[Any]]

Indices = NDArray[np.int64]

Arrival = Callable[[int, Values], Values]
"""When a step is there, given when its parents are."""

BLOCK = 512


@dataclass(frozen=True)
class ProofGraph:
    """Clausification is left out: the input clauses have no parents."""

    steps: list[Statement]
    parents: list[list[int]]
    derived: Mask

    @classmethod
    def of(cls, proof: ClausalProof) -> ProofGraph:
        derived = proof.derived
        used = {name for step in derived for name in step.parents}
        inputs = [step for step in proof.inputs if step.name in used]
        rows = {step.name: index for index, step in enumerate(inputs + derived)}
        parents = [[rows[name] for name in step.parents if name in rows] for step in derived]
        is_derived = np.arange(len(rows)) >= len(inputs)
        return cls(inputs + derived, [[] for _ in inputs] + parents, is_derived)

    def __len__(self) -> int:
        return len(self.steps)

    def rows_of(self, lemmas: Iterable[Lemma]) -> list[int]:
        rows = {step.name: row for row, step in enumerate(self.steps)}
        return [rows[str(lemma.step)] for lemma in lemmas]

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.steps]
        for child, parents in enumerate(self.parents):
            for parent in parents:
                children[parent].append(child)
        return children

    @cached_property
    def supports(self) -> Mask:
        """Row s marks s and the steps that it rests on."""
        marks = np.eye(len(self), dtype=bool)
        for step, parents in enumerate(self.parents):
            marks[step] |= marks[parents].any(axis=0)
        return marks

    @cached_property
    def remains(self) -> Mask:
        """Row s marks the steps that the proof still needs to derive if s is an axiom."""
        needed = np.zeros((len(self), len(self)), bool)
        needed[-1] = True
        for step in reversed(range(len(self))):
            needed[step, step] = False
            needed[self.parents[step]] |= needed[step]
        return needed.T

    def times(self, delays: Values) -> Values:
        """When each step is there, if it comes its delay after the last of its parents."""
        times = delays.copy()
        for step, parents in enumerate(self.parents):
            times[step] += times[parents].max(initial=0)
        return times

    def ends(self, arrival: Arrival, starts: Values) -> Values:
        """For each step, when the empty clause is there if that step is by its time in `starts`."""
        ends = []
        for first in range(0, len(self), BLOCK):
            times = np.zeros((len(self), min(BLOCK, len(self) - first)))
            for step, parents in enumerate(self.parents):
                times[step] = arrival(step, times[parents].max(axis=0, initial=0))
                if first <= step < first + BLOCK:
                    times[step, step - first] = min(times[step, step - first], starts[step])
            ends.append(times[-1])
        return np.concatenate(ends)


def after(delays: Values) -> Arrival:
    return lambda step, ready: ready + delays[step]


def largest(marks: Mask, values: Values) -> Values:
    """For each row, the largest of the marked values."""
    return np.asarray(np.broadcast_to(values, marks.shape).max(axis=1, where=marks, initial=0))


def total(marks: Mask, values: Values) -> Values:
    return np.asarray(np.broadcast_to(values, marks.shape).sum(axis=1, where=marks))


def largest_among(groups: list[list[int]], values: Values) -> Values:
    return np.array([values[group].max(initial=0) for group in groups])
