"""Clauses in E's style: every literal is an equation, and the atom `p` is `p = $true`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from lemmata.harness.tptp.terms import (
    BINDERS,
    EQUALS,
    FALSE,
    NOT,
    TRUE,
    Term,
    atom_of,
    literals,
    subterms,
)

REMEMBERED = 1 << 12
"""Formulas whose other forms are kept, as a step is often the parent of several."""


class Literal(NamedTuple):
    positive: bool
    left: Term
    right: Term

    def swapped(self) -> Literal:
        return Literal(self.positive, self.right, self.left)

    def negated(self) -> Literal:
        return Literal(not self.positive, self.left, self.right)

    @property
    def formula(self) -> Term:
        atom = self.left if self.right is TRUE else Term(EQUALS, (self.left, self.right))
        return atom if self.positive else Term(NOT, (atom,))

    def orientations(self) -> tuple[Literal, ...]:
        return (self,) if self.right is TRUE else (self, self.swapped())


Clause = tuple[Literal, ...]
"""A disjunction, with all its variables universally quantified."""


def clause(members: Iterable[Literal]) -> Clause:
    """The clause without repeated literals, `t != t` and `$false`."""
    kept: dict[Literal, None] = {}
    for member in members:
        positive, left, right = member
        is_false = (left is FALSE and right is TRUE) if positive else left is right
        if not is_false and (positive, right, left) not in kept:
            kept[member] = None
    return tuple(kept)


def sides(members: Clause) -> list[Term]:
    return [side for member in members for side in (member.left, member.right)]


def is_tautology(members: Clause) -> bool:
    present = {way for member in members for way in member.orientations()}
    return any(m.positive and (m.left is m.right or m.negated() in present) for m in members)


@lru_cache(maxsize=REMEMBERED)
def as_clause(formula: Term) -> Clause | None:
    """The clause that a formula spells out, if it does. No rule may reach under a binder."""
    found = literals(formula)
    if found is None or any(term.symbol in BINDERS for term in subterms(*found)):
        return None
    return clause(map(_literal, found))


def _literal(formula: Term) -> Literal:
    positive, atom = formula.symbol != NOT, atom_of(formula)
    if atom is FALSE:
        return Literal(not positive, TRUE, TRUE)
    return Literal(positive, *(atom.args if atom.symbol == EQUALS else (atom, TRUE)))


class Shapes:
    """A set of terms that does not tell variables apart. It only orders searches."""

    def __init__(self, terms: list[Term]) -> None:
        self._shapes: dict[Term, int] = {}
        self._members = set(map(self.of, subterms(*terms)))

    def of(self, term: Term) -> int:
        shapes = self._shapes
        stack = [term]
        while term not in shapes:
            top = stack[-1]
            if missing := [argument for argument in top.args if argument not in shapes]:
                stack += missing
            else:
                inner = [shapes[argument] for argument in stack.pop().args]
                shapes[top] = 0 if top.is_variable else hash((top.symbol, *inner))
        return shapes[term]

    def __contains__(self, term: Term) -> bool:
        return self.of(term) in self._members
