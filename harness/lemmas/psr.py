"""The proof shortening ratio of a lemma L for the problem Γ ⊢ C.

    psr(L) = (|Γ, L ⊢ C| + |Γ, ¬L ⊢ C|) / |Γ ⊢ C|

where |·| counts the clauses that E processes. L is a useful cut if psr(L) < 1.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from lemmata.harness.lemmas.experiment import Experiment
from lemmata.harness.lemmas.lemma import Lemma
from lemmata.harness.runs.job import Job
from lemmata.harness.runs.result import Result
from lemmata.harness.runs.runner import Runner
from lemmata.harness.supervision import Limits

DEFAULT_MAX_RATIO = 5.0
# Processed clauses are the limit that counts. Time only ends a search that is stuck in one step.
SPARE_SECONDS = 5.0


class Effort(NamedTuple):
    """The clauses that a search processed. If it found no proof, one needs more than these."""

    processed: int
    proved: bool
    proof_length: int | None = None

    @classmethod
    def of(cls, result: Result) -> Effort:
        return cls(result.processed or 0, result.proved, result.proof_length)


NOT_RUN = Effort(0, False)


@dataclass(frozen=True, slots=True)
class Rating:
    lemma: Lemma
    baseline: int
    with_lemma: Effort
    with_negation: Effort

    @property
    def lower_bound(self) -> float:
        return (self.with_lemma.processed + self.with_negation.processed) / self.baseline

    @property
    def psr(self) -> float | None:
        """None unless both sides were proved."""
        return self.lower_bound if self.with_lemma.proved and self.with_negation.proved else None

    @property
    def useful(self) -> bool | None:
        """None if a side ended unproved before the bound reached 1."""
        if self.lower_bound >= 1:
            return False
        return None if self.psr is None else True


def rate(
    runner: Runner,
    experiment: Experiment,
    baseline: Result,
    lemmas: Sequence[Lemma],
    max_ratio: float = DEFAULT_MAX_RATIO,
    proof_lengths: bool = False,
) -> list[Rating]:
    """A rating for each lemma, in order. It is exact up to `max_ratio`, and a bound beyond.

    The two sides share one budget: ¬L gets what L left over, and does not run if that is nothing.
    """
    original = max(baseline.processed or 0, 1)
    budget = math.ceil(max_ratio * original)
    configuration = replace(experiment.strategy, keeps_proof=proof_lengths)
    seconds = SPARE_SECONDS + experiment.limits.cpu * max_ratio

    def search(negated: bool, allowances: dict[Lemma, int]) -> dict[Lemma, Effort]:
        jobs = {
            Job(
                experiment.sub_problem(lemma, negated),
                configuration,
                Limits(seconds, memory=experiment.limits.memory, processed=allowance),
            ): lemma
            for lemma, allowance in allowances.items()
            if allowance > 0
        }
        return {jobs[job]: Effort.of(result.sound()) for job, result in runner.run(jobs)}

    assumed = search(False, dict.fromkeys(lemmas, budget))
    left = {lemma: budget - effort.processed for lemma, effort in assumed.items() if effort.proved}
    refuted = search(True, left)
    return [
        Rating(lemma, original, assumed[lemma], refuted.get(lemma, NOT_RUN)) for lemma in lemmas
    ]
