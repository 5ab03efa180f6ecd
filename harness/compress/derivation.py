"""A derivation: one step for each fact that a goal rests on. Of the empty clause, it is a proof.

A shortest derivation is NP-hard to find, since a lemma is paid for once however often it is used.
`cheapest` is Knuth's generalisation of Dijkstra's algorithm, with a set of inferences as each
fact's distance.
"""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from lemmata.harness.compress.graph import Fact, Step

MAX_BITS = 1 << 13
"""Sets of inferences are bit masks. Beyond this many, inferences share bits, to bound memory."""
MAX_PIECE = 500


@dataclass(frozen=True, eq=False)
class Derivation:
    steps: dict[Fact, Step]
    """Each fact after its parents, and so the goal last."""

    @classmethod
    def of(cls, goals: Iterable[Fact], choices: Mapping[Fact, Step]) -> Derivation:
        """The part of some acyclic choices that the goals rest on."""
        steps: dict[Fact, Step] = {}
        stack = list(goals)[::-1]
        while stack:
            step = choices[stack[-1]]
            if missing := [parent for parent in step.parents if parent not in steps]:
                stack += reversed(missing)
            else:
                steps[stack.pop()] = step
        return cls(steps)

    @property
    def goal(self) -> Fact:
        return next(reversed(self.steps))

    @cached_property
    def length(self) -> int:
        return sum(step.length for step in self.steps.values())

    @cached_property
    def lowered_length(self) -> int:
        """The length that it would have if each ground unit were used only once."""
        uses = [unit for step in self.steps.values() for unit in _units_used(step)]
        return self.length - len(uses) + len(set(uses))

    @cached_property
    def size(self) -> int:
        return sum(fact.size for fact in self.derived)

    @cached_property
    def weakenings(self) -> set[Step]:
        return {step for step in self.steps.values() if step.is_weakening}

    @cached_property
    def derived(self) -> list[Fact]:
        return [fact for fact, step in self.steps.items() if step.is_derived]

    @property
    def stated_lemmas(self) -> list[Fact]:
        """The formulas that are concluded from clauses, as in a proof by cuts."""
        formulas = (fact for fact in self.derived if fact.clause is None)
        return [fact for fact in formulas if any(p.clause for p in self.steps[fact].parents)]

    @cached_property
    def inputs(self) -> list[Fact]:
        """The clauses that the search starts from."""
        return [f for f, step in self.steps.items() if f.clause is not None and not step.is_derived]

    @property
    def premise_names(self) -> list[str]:
        return sorted(filter(None, (step.premise_name for step in self.steps.values())))

    @cached_property
    def users(self) -> dict[Fact, list[Fact]]:
        users: dict[Fact, list[Fact]] = {fact: [] for fact in self.steps}
        for fact, step in self.steps.items():
            for parent in step.parents:
                users[parent].append(fact)
        return users

    @cached_property
    def from_goal(self) -> set[Fact]:
        """The facts that rest on the conjecture."""
        return self.descendants(fact for fact, step in self.steps.items() if step.states_goal)

    def descendants(self, facts: Iterable[Fact]) -> set[Fact]:
        """The facts, and all that rest on one of them."""
        found = set(facts)
        for fact, step in self.steps.items():
            if not found.isdisjoint(step.parents):
                found.add(fact)
        return found

    def up_to(self, *facts: Fact) -> Derivation:
        return Derivation.of(facts, self.steps)


def _units_used(step: Step) -> list[Fact]:
    return [parent for parent in reversed(step.parents) if parent.is_given][: step.length]


def cheapest(
    candidates: Iterable[Step],
    goal: Fact | None = None,
    paid: Collection[Step] = (),
    lowered: bool = False,
) -> dict[Fact, Step]:
    """A step for each fact that has a derivation, cheapest first, until the goal has one.

    Of equally good steps, the later is taken. Those that are `paid` cost nothing. If `lowered`,
    all the uses of a ground unit count as one inference.
    """
    steps = list(dict.fromkeys(candidates))
    bits: dict[object, int] = {}
    own: list[int] = []
    waiting: dict[Fact, list[int]] = defaultdict(list)
    missing = [len(step.parents) for step in steps]
    unpaid = -1
    for index, step in enumerate(steps):
        shared = _units_used(step) if lowered else []
        own.append(0)
        for inference in (*shared, *((index, n) for n in range(step.length - len(shared)))):
            own[index] |= 1 << bits.setdefault(inference, len(bits) % MAX_BITS)
        if step in paid:
            unpaid &= ~own[index]
        for parent in step.parents:
            waiting[parent].append(index)

    def entry(index: int) -> tuple[int, int, int, int]:
        needed = own[index]
        for parent in steps[index].parents:
            needed |= needs[parent]
        return (needed & unpaid).bit_count(), needed.bit_count(), -index, needed

    needs: dict[Fact, int] = {}
    chosen: dict[Fact, Step] = {}
    queue = sorted(entry(index) for index, step in enumerate(steps) if not step.parents)
    while queue and goal not in chosen:
        _, _, negated_index, needed = heapq.heappop(queue)
        step = steps[-negated_index]
        if step.conclusion not in chosen:
            chosen[step.conclusion], needs[step.conclusion] = step, needed
            for index in waiting[step.conclusion]:
                missing[index] -= 1
                if not missing[index] and steps[index].conclusion not in chosen:
                    heapq.heappush(queue, entry(index))
    return chosen


def shortest(
    candidates: Iterable[Step], goal: Fact, paid: Collection[Step] = (), lowered: bool = False
) -> Derivation | None:
    chosen = cheapest(candidates, goal, paid, lowered)
    return Derivation.of([goal], chosen) if goal in chosen else None


def even_cuts(derivation: Derivation, allowed: Collection[Fact], count: int) -> list[Fact]:
    """Up to `count` lemmas, each where the steps since the last ones have grown to a fair share."""
    share = min(max(len(derivation.derived) / (count + 1), 2), MAX_PIECE)
    uncut: dict[Fact, frozenset[Fact]] = {}
    cuts: list[Fact] = []
    for fact in derivation.derived[:-1]:
        above = (uncut.get(parent, ()) for parent in derivation.steps[fact].parents)
        uncut[fact] = frozenset({fact}).union(*above)
        if len(uncut[fact]) >= share and fact in allowed:
            cuts.append(fact)
            del uncut[fact]
        if len(cuts) >= count:
            break
    return cuts[:count]
