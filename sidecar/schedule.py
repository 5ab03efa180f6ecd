"""Schedules: the searches that a model runs on each class of problems."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate, cycle
from typing import NamedTuple, Self

MAX_SLICES = 32
LARGE = 128
PREMISES = "--premises="

# On a large problem, the guided slices of a portfolio for small ones keep so many axioms in turn.
PREMISE_LADDER = (64, 128, 32, 256, 48, 96, None, 512, 64, 192, 1024, None)
LADDER_SHARE = 0.2

# Most proofs of the whole goal come within so many seconds of slices. Then cuts have their turn.
CUTS = "--cuts"
BEFORE_CUTS = 0.4
CUTS_SHARE = 0.45

Strategy = tuple[str, ...]


class ProblemClass(StrEnum):
    """Models store these names. A large problem has at least LARGE axioms."""

    SMALL = "small"
    LARGE = "large"
    SMALL_HIGHER_ORDER = "small higher-order"
    LARGE_HIGHER_ORDER = "large higher-order"

    @classmethod
    def of(cls, axioms: int, is_higher_order: bool) -> Self:
        return cls(("large" if axioms >= LARGE else "small") + " higher-order" * is_higher_order)

    @property
    def is_large(self) -> bool:
        return self.startswith("large")

    @property
    def is_higher_order(self) -> bool:
        return self.endswith("higher-order")


@dataclass(frozen=True)
class Slice:
    """One search of a portfolio: E's options, and the forest that guides it, if any."""

    options: Strategy
    forest: int | None = 0
    share: float = 1.0

    @property
    def premises(self) -> int | None:
        """How many axioms it keeps, if it selects any."""
        counts = [option.removeprefix(PREMISES) for option in self.options]
        return next((int(count) for count in counts if count.isdecimal()), None)

    def keeping(self, premises: int | None) -> Self:
        others = tuple(option for option in self.options if not option.startswith(PREMISES))
        return replace(self, options=(*others, f"{PREMISES}{premises}") if premises else others)


class Schedule(NamedTuple):
    """The strategy of a single search, and the portfolio."""

    strategy: Strategy
    portfolio: tuple[Slice, ...]


Schedules = Mapping[ProblemClass, Schedule]

# A first-order strategy has the higher-order rules turned off, so it cannot stand in for one.
E_OWN_SCHEDULE = Schedule(
    ("--auto",),
    (
        Slice(("--auto",), share=0.4),
        Slice(("--auto",), forest=None, share=0.2),
        *(Slice(("--auto", f"--schedule-entry={entry}"), share=0.2) for entry in range(1, 6)),
    ),
)


def laddered(portfolio: Sequence[Slice]) -> tuple[Slice, ...]:
    """A portfolio for large problems. Slices that select by SInE stay as they are."""
    counts = cycle(PREMISE_LADDER)
    return tuple(
        replace(part.keeping(next(counts)), share=min(part.share, LADDER_SHARE))
        if part.forest is not None
        else part
        for part in portfolio
    )


def schedule_for(schedules: Schedules, kind: ProblemClass) -> Schedule:
    """A large class that has no schedule takes that of the small one, and a small one E's own."""
    if kind in schedules or not kind.is_large:
        return schedules.get(kind, E_OWN_SCHEDULE)
    strategy, portfolio = schedule_for(schedules, ProblemClass.of(0, kind.is_higher_order))
    return Schedule(strategy, laddered(portfolio))


def with_cuts(portfolio: Sequence[Slice]) -> Sequence[Slice]:
    """A portfolio that has no slice of cuts gets one, with the options of its best guided slice."""
    guided = [part for part in portfolio if part.forest is not None]
    if not guided or any(CUTS in part.options for part in portfolio):
        return portfolio
    place = 1 + sum(end < BEFORE_CUTS for end in accumulate(part.share for part in portfolio))
    cuts = replace(guided[0], options=(*guided[0].options, CUTS), share=CUTS_SHARE)
    return (*portfolio[:place], cuts, *portfolio[place:])


def slices_to_run(portfolio: Sequence[Slice], axioms: int) -> list[Slice]:
    """`axioms` counts those that were ranked. Slices that come to the same search are merged."""
    shares: dict[Slice, float] = {}
    for part in with_cuts(portfolio):
        search = replace(part if (part.premises or 0) < axioms else part.keeping(None), share=0)
        shares[search] = max(shares.get(search, 0), part.share)
    return [replace(search, share=share) for search, share in shares.items()]
