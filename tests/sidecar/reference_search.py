"""A search as plain trees, lists and sets, from which `reference_features` reads each feature.

A term is a variable's number or (name, *arguments). Hashes are spelt out, as models store them.
"""

import math
import zlib
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import NamedTuple

from lemmata.sidecar.wire import LiteralFlag, Rule
from tests.sidecar.frames import symbol_flags

VARIABLE, EQUALITY, NEGATIVE = 1, 2, 3


def mix(first, second):
    product = (first * 0x9E3779B97F4A7C15 + second) % 2**64
    return ((product ^ product >> 32) * 0xD6E8FEB86659FD93 % 2**64) >> 8


def chained(hashes):
    return reduce(mix, hashes, 0)


def is_variable(term):
    return isinstance(term, int)


def arguments(term):
    return () if is_variable(term) else term[1:]


def top(term):
    return None if is_variable(term) or term[0] in ("@", "lambda") else term[0]


def subterms(*terms):
    return [each for term in terms for each in (term, *subterms(*arguments(term)))]


def height(term):
    return 1 + max(map(height, arguments(term)), default=-1)


def is_made_up(name):
    return symbol_flags(name) & 6


def name_hash(name):
    return zlib.crc32(name.encode()) >> 1


def label(term):
    if is_variable(term):
        return VARIABLE
    if is_made_up(term[0]):
        return mix(symbol_flags(term[0]), len(arguments(term)))
    return mix(name_hash(term[0]), 0)


def exact(term):
    head = VARIABLE if is_variable(term) else mix(name_hash(term[0]), 1)
    return reduce(mix, map(exact, arguments(term)), head)


def abstract(term):
    return reduce(mix, map(abstract, arguments(term)), label(term))


def walk(term, grandparent, parent, position=0):
    """Each subterm, the path that ends in it, and which argument it is, counted from the last."""
    yield term, mix(mix(grandparent, parent), label(term)), position
    for index, argument in enumerate(arguments(term)):
        yield from walk(argument, parent, label(term), len(arguments(term)) - index)


class Literal(NamedTuple):
    flags: int
    sides: tuple

    @property
    def positive(self):
        return self.flags & LiteralFlag.POSITIVE

    @property
    def is_equation(self):
        return len(self.sides) == 2

    @property
    def head(self):
        return top(self.sides[0])

    @property
    def size(self):
        return len(subterms(*self.sides))

    @property
    def variables(self):
        return [term for term in subterms(*self.sides) if is_variable(term)]

    @property
    def terms(self):
        """The compound ones. An atom is no term."""
        roots = self.sides if self.is_equation else arguments(self.sides[0])
        return [term for term in subterms(*roots) if arguments(term)]

    @property
    def walk(self):
        sign = NEGATIVE + self.positive
        root = EQUALITY if self.is_equation else sign
        return [step for side in self.sides for step in walk(side, sign, root)]

    @property
    def key(self):
        return mix(sum(map(exact, self.sides)), NEGATIVE + self.positive)

    @property
    def abstract(self):
        return mix(sum(map(abstract, self.sides)), NEGATIVE + self.positive)

    @property
    def complement(self):
        return self._replace(flags=self.flags ^ LiteralFlag.POSITIVE)

    @property
    def indexed(self):
        """An atom's last three arguments: predicate, sign, position and top symbol."""
        last = () if self.is_equation or not self.head else arguments(self.sides[0])[-3:]
        return [(self.head, self.positive, n, top(term)) for n, term in enumerate(last)]


@dataclass(eq=False)
class Clause:
    literals: list
    parents: list = field(default_factory=list)
    is_goal: bool = False
    truncated: bool = False
    has_higher_order_unifier: bool = False
    rule: int = Rule.NONE
    rewrites: int = 0
    reflects: int = 0
    # The ranker's opinion of an input clause
    rank: int = 0
    score: int = 0
    # How many clauses were processed before this one
    born: int = 0

    @cached_property
    def nodes(self):
        return subterms(*(side for literal in self.literals for side in literal.sides))

    @cached_property
    def symbols(self):
        """Each name with one of its terms."""
        return {term[0]: term for term in self.nodes if not is_variable(term)}

    @cached_property
    def variables(self):
        return Counter(filter(is_variable, self.nodes))

    @cached_property
    def terms(self):
        return [term for literal in self.literals for term in literal.terms]

    @cached_property
    def paths(self):
        return [path for literal in self.literals for _, path, _ in literal.walk]

    @cached_property
    def sharing(self):
        """A variable is known by where it occurs, so variants hash alike."""
        positions = Counter()
        for term, path, position in (step for literal in self.literals for step in literal.walk):
            if is_variable(term):
                positions[term] += mix(path, position) >> 8
        return sum(mix(total, 0) for total in positions.values())

    @cached_property
    def exact(self):
        return mix(sum(literal.key for literal in self.literals), self.sharing)

    @cached_property
    def abstract(self):
        return mix(sum(literal.abstract for literal in self.literals), self.sharing)

    @cached_property
    def skeleton(self):
        return mix(sum(literal.walk[0][1] for literal in self.literals), 0)

    @cached_property
    def main(self):
        selected = [each for each in self.literals if each.flags & LiteralFlag.SELECTED]
        return selected[0] if selected else max(self.literals, key=lambda each: each.size)

    @cached_property
    def eligible(self):
        selected, maximal = (
            [literal for literal in self.literals if literal.flags & flag]
            for flag in (LiteralFlag.SELECTED, LiteralFlag.MAXIMAL)
        )
        return [literal for literal in selected or maximal if literal.head]

    @cached_property
    def ancestors(self):
        """With repetition, as are the leaves."""
        return [each for parent in self.parents for each in (parent, *parent.ancestors)]

    @cached_property
    def leaves(self):
        return [each for each in (self, *self.ancestors) if not each.parents]

    @cached_property
    def steps(self):
        return [each for each in self.ancestors if each.depth]

    @cached_property
    def axioms(self):
        """An axiom is known by seven bits of its hash, and a goal clause by six."""
        hashes = (leaf.abstract for leaf in self.leaves if not leaf.is_goal)
        return frozenset((each >> 20 & 63) + 64 * (1 - (each >> 30 & 1)) for each in hashes)

    @cached_property
    def goals(self):
        return frozenset(leaf.exact >> 20 & 63 for leaf in self.leaves if leaf.is_goal)

    @cached_property
    def ancestry(self):
        high, low = divmod(sum(1 << axiom for axiom in self.axioms), 2**64)
        return mix(mix(low, high), sum(1 << goal for goal in self.goals))

    @property
    def is_step(self):
        return bool(self.parents) and self.rule != Rule.SIMPLIFIED

    @cached_property
    def depth(self):
        return max((parent.depth for parent in self.parents), default=0) + self.is_step

    @cached_property
    def goal_distance(self):
        own = 0 if self.is_goal else math.inf
        return min((parent.goal_distance for parent in self.parents), default=own) + self.is_step

    @cached_property
    def steps_without_new_input(self):
        same = [p for p in self.parents if (p.axioms, p.goals) == (self.axioms, self.goals)]
        return max((parent.steps_without_new_input + self.is_step for parent in same), default=0)

    @property
    def wait(self):
        return self.born - max((parent.born for parent in self.parents[:2]), default=0)

    @cached_property
    def origins(self):
        return mix(chained(parent.leaves[0].abstract for parent in self.parents[:2]), 3)

    @cached_property
    def parent_origins(self):
        return mix(chained(parent.origins for parent in self.parents[:2]), self.origins)

    @cached_property
    def step_key(self):
        return mix(chained(parent.skeleton for parent in self.parents[:2]), self.skeleton)


class Search:
    """`generated` begins with the input clauses that were scored so far."""

    def __init__(self, inputs, priors):
        self.inputs, self.prior = inputs, priors
        self.goals = [clause for clause in inputs if clause.is_goal]
        self.generated, self.processed = [], []
        self.occurrences = Counter(name for clause in inputs for name in clause.symbols)
        self.goal_symbols = {name for clause in self.goals for name in clause.symbols}

    def rarity(self, name):
        count = self.occurrences[name]
        return count and 1 + int(8 * math.log2(len(self.inputs) / count))

    @cached_property
    def triggers(self):
        """The labels of the conjecture's rarest symbols. Of equals, the earlier comes first."""
        terms = {name: term for clause in self.inputs for name, term in clause.symbols.items()}
        names = [name for name in terms if name in self.goal_symbols and not is_made_up(name)]
        return [label(terms[name]) for name in sorted(names, key=self.rarity, reverse=True)[:8]]

    @cached_property
    def distances(self):
        """SInE with tolerance 2, for four steps."""
        distances = dict.fromkeys(self.goal_symbols, 0)
        for distance in (1, 2, 3, 4):
            reached = set(distances)
            for clause in self.inputs:
                counts = [self.occurrences[name] for name in clause.symbols if not is_made_up(name)]
                bound = 2 * min(counts, default=len(self.inputs))
                if any(self.occurrences[name] <= bound for name in reached & set(clause.symbols)):
                    distances = dict.fromkeys(clause.symbols, distance) | distances
        return distances
