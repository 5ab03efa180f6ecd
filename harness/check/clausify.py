"""Clausification: negation normal form, and the clauses of a formula."""

from collections.abc import Generator
from functools import lru_cache, reduce
from itertools import count
from typing import Any, NamedTuple

from lemmata.harness.check.clauses import REMEMBERED, Clause, as_clause, clause
from lemmata.harness.tptp.terms import (
    AND,
    APPLY,
    BINDERS,
    EQUALS,
    EXISTS,
    FALSE,
    FORALL,
    LAMBDA,
    LOGICAL,
    NOT,
    OR,
    QUANTIFIERS,
    TRUE,
    Term,
    fold,
    operands,
    replace,
    subterms,
    with_args,
)

type Recursion[Result] = Generator[Any, Result, Result]

MAX_CALLS = 1_000_000
"""A normal form can be exponentially larger than its formula."""

MAX_BETA_ROUNDS = 20

_renamings = count()


class TooLargeError(Exception):
    """A normal form would be too large to build."""


def run[Result](call: Recursion[Result]) -> Result:
    stack = [call]
    result: Any = None
    for _ in range(2 * MAX_CALLS):
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as returned:
            stack.pop()
            result = returned.value
            if not stack:
                final: Result = result
                return final
    raise TooLargeError


class _Forms(NamedTuple):
    """The negation normal forms of a formula and of its negation, and its free variables."""

    positive: Term
    negative: Term
    free: frozenset[Term]

    def negated(self) -> _Forms:
        return _Forms(self.negative, self.positive, self.free)


_TRUTH = _Forms(TRUE, FALSE, frozenset())


def atoms(formula: Term) -> list[Term]:
    found: dict[Term, None] = {}
    stack = [formula]
    while stack:
        if (part := stack.pop()) not in found:
            found[part] = None
            if part.symbol in LOGICAL:
                stack += part.args[-1:] if part.symbol in QUANTIFIERS else part.args
    return [part for part in found if part.symbol not in LOGICAL]


def negation_normal(formula: Term) -> Term:
    """Only literals, binary `&` and `|`, and quantifiers over one variable that occurs.

    Operands come in the order that E gives them, which fixes the order of its Skolem symbols.
    """
    return _normal_forms(formula).positive


@lru_cache(maxsize=REMEMBERED)
def _normal_forms(formula: Term) -> _Forms:
    return fold(formula, _forms, {atom: _atom_forms(atom) for atom in atoms(formula)})


@lru_cache(maxsize=REMEMBERED)
def _atom_forms(atom: Term) -> _Forms:
    if atom in (TRUE, FALSE):
        return _TRUTH if atom is TRUE else _TRUTH.negated()
    variables = frozenset(term for term in subterms(atom) if term.is_variable)
    return _Forms(atom, Term(NOT, (atom,)), variables)


def _forms(formula: Term, inner: list[_Forms]) -> _Forms:
    match formula.symbol:
        case "~":
            return inner[0].negated()
        case "&":
            return reduce(_both, inner)
        case "|":
            return reduce(_either, inner)
        case "~&":
            return _both(*inner).negated()
        case "~|":
            return _either(*inner).negated()
        case "=>":
            return _implication(*inner)
        case "<=":
            return _implication(*reversed(inner))
        case "<=>":
            return _equivalence(*inner)
        case "<~>":
            return _equivalence(*inner).negated()
        case "!":
            return reduce(_for_all, reversed(formula.args[:-1]), inner[-1])
        case "?":
            return reduce(_for_all, reversed(formula.args[:-1]), inner[-1].negated()).negated()
    return _atom_forms(formula)


def _both(left: _Forms, right: _Forms) -> _Forms:
    if left.positive is FALSE or right.positive in (TRUE, left.positive):
        return left
    if left.positive is TRUE or right.positive is FALSE:
        return right
    positive = Term(AND, (left.positive, right.positive))
    return _Forms(positive, Term(OR, (left.negative, right.negative)), left.free | right.free)


def _either(left: _Forms, right: _Forms) -> _Forms:
    return _both(left.negated(), right.negated()).negated()


def _implication(left: _Forms, right: _Forms) -> _Forms:
    return _TRUTH if left.positive is right.positive else _either(left.negated(), right)


def _equivalence(left: _Forms, right: _Forms) -> _Forms:
    holds = _both(_implication(left, right), _implication(right, left))
    if holds.positive in (TRUE, FALSE):
        return holds
    fails = _both(_both(left, right).negated(), _either(left, right))
    return _Forms(holds.positive, fails.positive, holds.free | fails.free)


def _for_all(body: _Forms, variable: Term) -> _Forms:
    if variable not in body.free:
        return body
    positive = Term(FORALL, (variable, body.positive))
    return _Forms(positive, Term(EXISTS, (variable, body.negative)), body.free - {variable})


def rename_bound(formula: Term, prefix: str) -> Term:
    """Name each bound variable by the prefix and the depth of the quantifiers beneath its own.

    Formulas that differ only in those names become equal. No variable of the formula may start
    with the prefix.
    """

    def combine(term: Term, inner: list[tuple[Term, int]]) -> tuple[Term, int]:
        height = max((height for _, height in inner), default=0)
        if term.symbol not in BINDERS:
            return with_args(term, (part for part, _ in inner)), height
        binders = term.args[:-1]
        heights = range(height + len(binders), height, -1)
        names = [
            Term(f"{prefix}{h}", (), old.sort) for h, old in zip(heights, binders, strict=True)
        ]
        body = replace(inner[-1][0], dict(zip(binders, names, strict=True)))
        return Term(term.symbol, (*names, body)), height + len(binders)

    has_binders = any(term.symbol in BINDERS for term in subterms(formula))
    return fold(formula, combine)[0] if has_binders else formula


def rename_apart(formula: Term) -> Term:
    """The formula with bound names that no other has."""
    return rename_bound(formula, f"V{next(_renamings)}#")


def beta_normal(formula: Term) -> Term:
    """A well-typed formula with no lambda applied to an argument."""

    def contract(term: Term, args: list[Term]) -> Term:
        if term.symbol != APPLY or args[0].symbol != LAMBDA:
            return with_args(term, args)
        bound, body = rename_apart(args[0]).args
        return replace(body, {bound: args[1]})

    for _ in range(MAX_BETA_ROUNDS):
        formula, before = fold(formula, contract), formula
        if formula is before:
            break
    return formula


@lru_cache(maxsize=REMEMBERED)
def comparable(formula: Term) -> Term:
    """The same for formulas that differ in bound names, connectives or the order of operands."""
    normal = negation_normal(formula)
    try:
        return run(_sorted(normal, {}, 0, {}))
    except TooLargeError:
        return normal


def _sorted(
    formula: Term, names: dict[Term, Term], depth: int, done: dict[Term, Term]
) -> Recursion[Term]:
    """`done` has the results for other parts under the same quantifiers."""
    symbol = formula.symbol
    if formula in done:
        return done[formula]
    if symbol in QUANTIFIERS:
        bound, body = formula.args
        renamed = Term(f"%{depth}", (), bound.sort)
        args = [renamed, (yield _sorted(body, names | {bound: renamed}, depth + 1, {}))]
    elif symbol in (AND, OR, NOT):
        args = []
        for operand in formula.args if symbol == NOT else operands(symbol, formula):
            args.append((yield _sorted(operand, names, depth, done)))
    else:
        atom = replace(rename_bound(formula, "#"), names)
        done[formula] = Term(EQUALS, (*sorted(atom.args, key=id),)) if symbol == EQUALS else atom
        return done[formula]
    done[formula] = Term(symbol, tuple(args if symbol in QUANTIFIERS else sorted(args, key=id)))
    return done[formula]


class ClauseForm(NamedTuple):
    """Clauses that follow from a formula. If `is_exact`, the formula follows from them too."""

    clauses: list[Clause]
    is_exact: bool


@lru_cache(maxsize=REMEMBERED)
def has_existential(formula: Term) -> bool:
    if as_clause(formula) is not None:
        return False
    return any(part.symbol == EXISTS for part in subterms(negation_normal(formula)))


@lru_cache(maxsize=REMEMBERED)
def clause_of(formula: Term) -> Clause | None:
    """The one clause that a formula amounts to, however it is written: `(![X]: p(X)) | ~q`."""
    if (spelled := as_clause(formula)) is not None:
        return spelled
    stack = [negation_normal(formula)]
    while stack:
        if (part := stack.pop()).symbol in (AND, EXISTS):
            return None
        if part.symbol in (OR, FORALL):
            stack += part.args
    clauses, is_exact = clause_form(formula)
    return clauses[0] if is_exact else None


def clause_form(formula: Term) -> ClauseForm:
    """Distribute `|` over `&`, leaving out whatever has `?` or a binder inside an atom."""
    if (single := as_clause(formula)) is not None:
        return ClauseForm([single], True)
    distribution = _Distribution(_normal_forms(formula).free)
    try:
        clauses = run(distribution.visit(negation_normal(formula), {}))
    except TooLargeError:
        return ClauseForm([], False)
    return ClauseForm(list(map(clause, clauses)), distribution.is_exact)


class _Distribution:
    def __init__(self, free: frozenset[Term]) -> None:
        self.is_exact = True
        taken = {variable.symbol for variable in free}
        self._names = (name for number in count(1) if (name := f"X{number}") not in taken)
        self._room = MAX_CALLS

    def visit(self, formula: Term, names: dict[Term, Term]) -> Recursion[list[Clause]]:
        if formula.symbol == EXISTS:
            self.is_exact = False
            return []
        if formula.symbol == FORALL:
            bound, body = formula.args
            renamed = Term(next(self._names), (), bound.sort)
            return (yield self.visit(body, names | {bound: renamed}))
        if formula.symbol not in (AND, OR):
            unit = as_clause(replace(formula, names))
            self.is_exact &= unit is not None
            return [] if unit is None else [unit]
        clauses: list[Clause] = [] if formula.symbol == AND else [()]
        for operand in operands(formula.symbol, formula):
            more = yield self.visit(operand, names)
            if formula.symbol == OR:
                clauses = self._product(clauses, more)
            else:
                clauses += more
        return clauses

    def _product(self, firsts: list[Clause], seconds: list[Clause]) -> list[Clause]:
        self._room -= len(firsts) * len(seconds)
        if self._room < 0:
            raise TooLargeError
        return [first + second for first in firsts for second in seconds]
