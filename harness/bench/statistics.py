"""A benchmark's statistics, from which its table, JSON, CSV and page are all made.

Each configuration is compared with the baseline on the same problems, with 95% confidence
intervals. The overlap tells what the configurations would solve together.
"""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from lemmata.harness.bench.plan import Plan
from lemmata.harness.runs.job import Limits
from lemmata.harness.runs.result import FAULTS, VOID, Stop
from lemmata.harness.runs.store import MEASURES, Store
from lemmata.harness.tptp.szs import PROVED, SATISFIABLE
from lemmata.sidecar.wire import Mask

SIGNIFICANCE = 0.05
UPPER_QUANTILE = 1 - SIGNIFICANCE / 2
NOT_RUN = "not run"
MISSING = ("", "", NOT_RUN, *[None] * (len(MEASURES) - 3), "")

Numbers = NDArray[np.float64]
Texts = NDArray[Any]


def among(texts: Texts, wanted: Iterable[str]) -> Mask:
    """`np.isin` takes ten times as long on strings."""
    return np.fromiter(map(frozenset(wanted).__contains__, texts.tolist()), bool, len(texts))


@dataclass(frozen=True, eq=False)
class Columns:
    """A configuration's runs, a row to a problem. A number that was not measured is NaN."""

    status: Texts
    stop: Texts
    cpu_time: Numbers
    wall_time: Numbers
    sidecar_time: Numbers
    peak_memory: Numbers
    processed: Numbers
    generated: Numbers
    proof_length: Numbers
    message: Texts

    @cached_property
    def answered(self) -> Mask:
        return among(self.stop, [Stop.ANSWERED])

    @cached_property
    def proved(self) -> Mask:
        return self.answered & among(self.status, PROVED)

    @cached_property
    def measured(self) -> Mask:
        return ~among(self.stop, [NOT_RUN, *VOID])


def load_columns(store: Store, plan: Plan) -> dict[str, Columns]:
    table = {}
    for name, setup in plan.setups.items():
        by_problem = {row[0]: row for row in store.measures(setup)}
        cells = np.array([by_problem.get(digest, MISSING) for digest in plan.digests], object)
        texts = ("status", "stop", "message")
        columns = zip(MEASURES, cells.T[1:], strict=True)
        table[name] = Columns(**{f: c if f in texts else c.astype(float) for f, c in columns})
    return table


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def paired_difference(gained: int, lost: int, pairs: int) -> Estimate:
    """In problems, by Agresti and Min: Wald's interval, with half a problem added to each cell."""
    up, down, total = gained + 0.5, lost + 0.5, pairs + 2
    centre = (up - down) / total
    margin = special.ndtri(UPPER_QUANTILE) * math.sqrt(up + down - (up - down) ** 2 / total) / total
    low, high = max(centre - margin, -1.0), min(centre + margin, 1.0)
    return Estimate(gained - lost, pairs * float(low), pairs * float(high))


def sign_test(gained: int, lost: int) -> float:
    """McNemar's exact test: how likely so uneven a split is if neither side is better."""
    return min(1.0, 2 * float(special.bdtr(min(gained, lost), gained + lost, 0.5)))


def geometric_ratio(ours: Numbers, baseline: Numbers) -> Estimate | None:
    """Over the pairs in which both were measured. A count of 0 is taken as 1."""
    logs = np.log(np.maximum(ours, 1) / np.maximum(baseline, 1))
    logs = logs[~np.isnan(logs)]
    if len(logs) < 2:
        return None
    margin = special.stdtrit(len(logs) - 1, UPPER_QUANTILE) * logs.std(ddof=1) / len(logs) ** 0.5
    return Estimate(*(math.exp(logs.mean() + shift) for shift in (0, -margin, margin)))


@dataclass(frozen=True)
class Comparison:
    """Against the baseline. Ratios are ours over its, on the problems that both proved."""

    gained: int
    lost: int
    difference: Estimate
    p_value: float
    both_proved: int
    search_ratio: Estimate | None
    proof_ratio: Estimate | None


@dataclass(frozen=True)
class Figures:
    """`stops` counts runs by why they stopped. `troubles` has a message for each kind of fault."""

    name: str
    proved: int
    satisfiable: int
    par2: float | None
    stops: dict[str, int]
    troubles: dict[str, str]
    comparison: Comparison | None


@dataclass(frozen=True)
class Contradiction:
    problem: str
    statuses: dict[str, str]


@dataclass(frozen=True)
class Overlap:
    """A problem is solved if it is proved or shown satisfiable.

    `wins[a][b]` counts the problems that a solved and b did not. The virtual best takes the
    quickest answer to each problem. The greedy `cover` has the configurations in the order in
    which each adds most to those before it, with what it adds.
    """

    wins: dict[str, dict[str, int]]
    solved_alone: dict[str, int]
    virtual_best: int
    virtual_best_par2: float | None
    cover: dict[str, int]


@dataclass(frozen=True)
class Summary:
    problems: int
    limits: Limits
    configurations: list[Figures]
    contradictions: list[Contradiction]
    overlap: Overlap


def compare(ours: Columns, baseline: Columns) -> Comparison:
    paired = ours.measured & baseline.measured
    both = ours.proved & baseline.proved
    gained = int(np.sum(paired & ours.proved & ~both))
    lost = int(np.sum(paired & baseline.proved & ~both))
    return Comparison(
        gained,
        lost,
        paired_difference(gained, lost, int(paired.sum())),
        sign_test(gained, lost),
        int(both.sum()),
        geometric_ratio(ours.processed[both], baseline.processed[both]),
        geometric_ratio(ours.proof_length[both], baseline.proof_length[both]),
    )


def par2(runs: list[Columns], limits: Limits) -> float | None:
    """The mean time to the quickest answer, where no answer counts as twice the limit."""
    times = np.min([np.where(each.answered, each.cpu_time, 2 * limits.cpu) for each in runs], 0)
    measured = np.any([each.measured for each in runs], 0)
    return float(times[measured].mean()) if measured.any() else None


def greedy_cover(solved: dict[str, Mask]) -> dict[str, int]:
    cover: dict[str, int] = {}
    left = np.any(list(solved.values()), 0)
    while left.any():
        adds = {name: int(np.sum(mask & left)) for name, mask in solved.items()}
        best = max(adds, key=adds.__getitem__)
        cover[best], left = adds[best], left & ~solved[best]
    return cover


def overlap_of(table: dict[str, Columns], limits: Limits) -> Overlap:
    solved = {name: runs.answered for name, runs in table.items()}
    failed = {name: runs.measured & ~solved[name] for name, runs in table.items()}
    solvers = np.sum(list(solved.values()), 0)
    return Overlap(
        {a: {b: int(np.sum(solved[a] & failed[b])) for b in table} for a in table},
        {name: int(np.sum(mask & (solvers == 1))) for name, mask in solved.items()},
        int(np.count_nonzero(solvers)),
        par2(list(table.values()), limits),
        greedy_cover(solved),
    )


def figures_of(name: str, runs: Columns, baseline: Columns, plan: Plan) -> Figures:
    counts = Counter(runs.stop.tolist())
    first = {stop: int(np.argmax(runs.stop == stop.value)) for stop in FAULTS if counts[stop]}
    return Figures(
        name,
        int(runs.proved.sum()),
        int(np.sum(runs.answered & ~runs.proved)),
        par2([runs], plan.limits),
        {str(stop): counts[stop] for stop in (*Stop, NOT_RUN)},
        {str(stop): f"{plan.names[row]}: {runs.message[row]}" for stop, row in first.items()},
        None if runs is baseline else compare(runs, baseline),
    )


def contradictions_in(plan: Plan, table: dict[str, Columns]) -> list[Contradiction]:
    """A status that came too late to count can still be wrong, so every status is looked at."""
    statuses = {"TPTP header": np.array([status or "" for status in plan.expected], object)}
    statuses |= {name: runs.status for name, runs in table.items()}
    proved, satisfiable = (
        np.any([among(column, claim) for column in statuses.values()], 0)
        for claim in (PROVED, SATISFIABLE)
    )
    answers = PROVED | SATISFIABLE
    return [
        Contradiction(
            plan.names[row], {name: of[row] for name, of in statuses.items() if of[row] in answers}
        )
        for row in np.flatnonzero(proved & satisfiable)
    ]


def summarise(plan: Plan, table: dict[str, Columns]) -> Summary:
    baseline = next(iter(table.values()))
    figures = [figures_of(name, runs, baseline, plan) for name, runs in table.items()]
    contradictions, overlap = contradictions_in(plan, table), overlap_of(table, plan.limits)
    return Summary(len(plan.names), plan.limits, figures, contradictions, overlap)
