"""Strategy scheduling: trials of many strategies, and the portfolio that is chosen from them.

The portfolio grows greedily, by the search that adds the most proofs per second. E runs as many of
its slices as would start within the time limit, so the best come first.
"""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from lemmata.harness.learn.strategies import (
    DEFAULT_STRATEGY,
    FIRST_ORDER_DECISIONS,
    HIGHER_ORDER_DECISIONS,
    is_scheduled,
    scheduled,
    variation,
)
from lemmata.harness.problems import Problem
from lemmata.harness.runs.result import Result, Stop
from lemmata.sidecar.schedule import (
    CUTS,
    LARGE,
    MAX_SLICES,
    ProblemClass,
    Schedule,
    Schedules,
    Slice,
    Strategy,
)

TURN_LENGTHS = 3
FIRST_SECONDS = 1.0

# A search that was just in time may not be on the next problem, so it is worth something to solve
# a problem again. This also keeps the choice from following the luck of a few trials.
WORTH_AGAIN = 0.2

# Trials are short, and the best searches go on finding proofs long after them.
PATIENCE = (4, 2)
PATIENT_SECONDS = FIRST_SECONDS / 3

# Whatever a model has learned, E's own choice gets a turn.
UNGUIDED = Slice(("--auto",), forest=None, share=0.08)


TRIAL_PROBLEMS = 300
OPEN_SHARE = 0.3
RETRIED = 12
EASY_SECONDS = 0.04
E_OWN = (replace(UNGUIDED, share=1.0), Slice(("--auto", "--guidance-share=2")))
UNGUIDED_SHARE = 0.4

AXIOM_ROLE = re.compile(rb",\s*(?:axiom|hypothesis|definition|lemma|theorem|plain)\s*,")
PREMISE_COUNTS = (16, 24, 32, 48, 64, 96, 128, 192, 256, 512, 1024)

# A training search is this much less likely to take each later slice.
LATER_SLICE = 0.85


def class_of(problem: Problem) -> ProblemClass:
    """The class that the sidecar will find, told from the text alone."""
    bundle = problem.load()
    texts = (bundle.text, *(file.content for file in bundle.includes))
    axioms = islice(chain.from_iterable(map(AXIOM_ROLE.finditer, texts)), LARGE)
    return ProblemClass.of(len(list(axioms)), bundle.is_higher_order)


def first_schedules(strategy: Strategy | None) -> Schedules:
    """What learning from nothing begins with. A user's strategy is for problems of both orders."""
    kinds = [ProblemClass.SMALL, *([ProblemClass.SMALL_HIGHER_ORDER] if strategy else [])]
    strategy = strategy or DEFAULT_STRATEGY
    return dict.fromkeys(kinds, Schedule(strategy, with_unguided([Slice(strategy)])))


def searches_of(schedule: Schedule) -> list[Slice]:
    """The slices that are one search each, and so can be recorded and timed."""
    return [part for part in schedule.portfolio if CUTS not in part.options]


def some_slice(schedule: Schedule, generator: random.Random) -> Slice:
    """A guided slice, each about as often as short time limits run it."""
    guided = [part for part in searches_of(schedule) if part.forest is not None]
    weights = [part.share * LATER_SLICE**rank for rank, part in enumerate(guided)]
    return generator.choices(guided, weights)[0] if guided else Slice(schedule.strategy)


def within_first_second(slices: Sequence[Slice]) -> int:
    """How many slices end by then, if they run one after the other."""
    return int(np.sum(np.cumsum([part.share for part in slices]) <= FIRST_SECONDS + 1e-6))


def with_whole_problem(slices: Sequence[Slice], strategy: Strategy) -> tuple[Slice, ...]:
    """A guided search of all the axioms starts soon after the first second, at the latest."""
    first = within_first_second(slices) + 1
    if any(part.forest is not None and not part.premises for part in slices[:first]):
        return tuple(slices)
    return (*slices[:first], Slice(strategy, share=PATIENT_SECONDS), *slices[first:])[:MAX_SLICES]


def allot(times: NDArray[np.float64], trial_limit: float) -> dict[int, float]:
    """Seconds for each row that solves anything, best first."""
    allotted: dict[int, float] = {}
    worth = np.ones(times.shape[1])
    turns = trial_limit / 2.0 ** np.arange(TURN_LENGTHS)
    while len(allotted) < MAX_SLICES - 1:
        is_first = sum(allotted.values()) < FIRST_SECONDS
        extensions = [
            (worth[(row <= turn) & (row > had)].sum() / (turn - had), -index, turn)
            for index, row in enumerate(times)
            for had in [allotted.get(index, 0)]
            for turn in (turns if is_first else turns[: not had])
            if turn > had
        ]
        rate, negated_index, turn = max(extensions, default=(0, 0, 0))
        if not rate:
            break
        row = times[-negated_index]
        worth[(row <= turn) & (row > allotted.get(-negated_index, 0))] *= WORTH_AGAIN
        allotted[-negated_index] = float(turn)
    return allotted


def choose_portfolio(
    candidates: Sequence[Slice], times: NDArray[np.float64], trial_limit: float
) -> tuple[Slice, ...]:
    """`times` has a row for each candidate and a column for each problem; inf is no answer."""
    allotted = allot(times, trial_limit).items()
    slices = [replace(candidates[index], share=round(time, 3)) for index, time in allotted]
    return with_unguided(with_patience(slices) or candidates[:1])


def with_patience(slices: Sequence[Slice]) -> list[Slice]:
    longer = (
        replace(part, share=max(part.share, round(min(times * part.share, PATIENT_SECONDS), 3)))
        for part, times in zip(slices, PATIENCE, strict=False)
    )
    return [*longer, *slices[len(PATIENCE) :]]


def with_unguided(slices: Sequence[Slice]) -> tuple[Slice, ...]:
    """The unguided slice ends the first second, unless it has earned a position in it."""
    first = within_first_second(slices) or 1
    positions = [
        n for n, part in enumerate(slices) if replace(part, share=UNGUIDED.share) == UNGUIDED
    ]
    if positions and positions[0] < first:
        return tuple(slices)
    return (
        *slices[:first],
        UNGUIDED,
        *(s for n, s in enumerate(slices) if n >= first and n not in positions),
    )


def trial_problems(
    latest: dict[Problem, Result], ever_proved: set[str], generator: random.Random
) -> list[Problem]:
    """Problems that can tell strategies apart: hard ones with a known answer, and some open."""
    hard: list[Problem] = []
    still_open: list[Problem] = []
    for problem, result in sorted(latest.items(), key=lambda item: item[0].name):
        answered = result.stop == Stop.ANSWERED
        if not (answered and result.cpu_time < EASY_SECONDS):
            (hard if answered or problem.digest in ever_proved else still_open).append(problem)
    chosen = generator.sample(still_open, min(len(still_open), int(OPEN_SHARE * TRIAL_PROBLEMS)))
    return chosen + generator.sample(hard, min(len(hard), TRIAL_PROBLEMS - len(chosen)))


def run_trials(
    trial: Callable[[Slice], Sequence[Result] | None],
    schedule: Schedule,
    kind: ProblemClass,
    forests: int,
    count: int,
    seconds: float,
    generator: random.Random,
) -> Schedule:
    """Try the schedule's portfolio, then `count` variations of the best strategies so far.

    The more of the portfolio comes from E's own schedules, the more of their entries are tried.
    A trial that ran out of time gives None. If that is one of the first, the schedule stays.
    On large problems the number of premises is varied too.
    """
    times: dict[Slice, list[float]] = {}

    def measure(candidate: Slice) -> bool:
        if candidate not in times and (results := trial(candidate)):
            times[candidate] = [r.cpu_time if r.stop == Stop.ANSWERED else np.inf for r in results]
        return candidate in times

    def best() -> Schedule:
        own = [candidate for candidate in times if not is_scheduled(candidate.options)]
        base = max(own or times, key=lambda candidate: np.isfinite(times[candidate]).sum())
        portfolio = choose_portfolio(list(times), np.array(list(times.values())), seconds)
        return Schedule(base.keeping(None).options, portfolio)

    def vary(part: Slice) -> None:
        measure(part.keeping(generator.choice(PREMISE_COUNTS)) if kind.is_large else part)

    decisions = HIGHER_ORDER_DECISIONS if kind.is_higher_order else FIRST_ORDER_DECISIONS
    incumbents = (Slice(schedule.strategy), *searches_of(schedule)[:RETRIED], *E_OWN)
    if not all(measure(replace(part, share=1.0)) for part in incumbents):
        return schedule
    for _ in range(count):
        base, portfolio = best()
        parent = generator.choice([base, base, *(part.options for part in portfolio[:RETRIED])])
        forest = generator.choice([0, *range(forests)])
        if not is_scheduled(parent):
            vary(Slice(variation(parent, generator.randint(1, 4), decisions, generator), forest))
        elif generator.random() < UNGUIDED_SHARE:
            measure(Slice(scheduled(kind, generator, guided=False), None))
        else:
            vary(Slice(scheduled(kind, generator, guided=True), forest))
    base, portfolio = best()
    return Schedule(base, with_whole_problem(portfolio, base) if kind.is_large else portfolio)
