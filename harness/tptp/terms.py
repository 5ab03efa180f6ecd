"""Terms and formulas, as one kind of tree.

Equal trees are the same object (hash consing). So `==` and `hash` take constant time at any
depth, and a walk visits each shared subtree once.

Symbols are kept as TPTP spells them, quotes included where they are needed, so that no symbol of
a problem can be taken for a connective or a variable.

| Tree | `symbol` | `args` |
| --- | --- | --- |
| variable | its name; `sort` is set | none |
| term or atom | the function, predicate, numeral or "distinct object" | the arguments |
| equation | `=`; `s != t` is `~(s = t)` | the two sides |
| connective | `~`, `&`, `|`, or one of `BINARY` | the operands; two or more for `&` and `|` |
| quantifier | `!` or `?` | the variables, then the body |
| conditional | `$ite` | the condition and the two branches |
| other binder (THF) | `^`, `@+` or `@-` | one variable, then the body |
| application (THF) | `@` | a function that is no constant, and one argument |

`f @ a @ b` is the tree of `f(a,b)`. In typed logics a formula may stand where a term does.
"""

import os
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from threading import Lock
from weakref import WeakValueDictionary

lazy from lemmata.harness.tptp.printer import formula_text

INDIVIDUAL, BOOLEAN = "$i", "$o"
EQUALS, NOT, AND, OR, IMPLIES, IFF, FORALL, EXISTS = "=", "~", "&", "|", "=>", "<=>", "!", "?"
BINARY = frozenset({IMPLIES, IFF, "<=", "<~>", "~|", "~&"})
QUANTIFIERS = frozenset({FORALL, EXISTS})
CONNECTIVES = BINARY | {NOT, AND, OR}
LOGICAL = CONNECTIVES | QUANTIFIERS
APPLY, LAMBDA, ITE = "@", "^", "$ite"
BINDERS = QUANTIFIERS | {LAMBDA, "@+", "@-"}
_NOT_CONSTANTS = CONNECTIVES | BINDERS | {EQUALS, APPLY, ITE}


class Arrow(str):
    """The sort of functions. Like any sort it is its own spelling: `(domain > result)`."""

    domain: str
    result: str

    def __new__(cls, domain: str, result: str) -> Arrow:
        arrow = super().__new__(cls, f"({domain} > {result})")
        arrow.domain, arrow.result = domain, result
        return arrow

    def __reduce__(self) -> tuple[object, ...]:
        return Arrow, (self.domain, self.result)


def curried(arguments: Sequence[str], result: str) -> str:
    for argument in reversed(arguments):
        result = Arrow(argument, result)
    return result


class Term:
    """A term or formula. Never change one: it is shared."""

    __slots__ = ("__weakref__", "args", "sort", "symbol")

    symbol: str
    args: tuple[Term, ...]
    sort: str | None
    """The sort of a variable, and None for everything else."""

    def __new__(cls, symbol: str, args: tuple[Term, ...] = (), sort: str | None = None) -> Term:
        key = (symbol, args, sort)
        term = _shared.get(key)
        if term is None:
            term = object.__new__(cls)
            term.symbol, term.args, term.sort = key
            with _sharing:
                term = _shared.setdefault(key, term)
        return term

    @property
    def is_variable(self) -> bool:
        return self.sort is not None

    def __repr__(self) -> str:
        return formula_text(self)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle as a flat table, since pickle itself recurses."""
        rows = {term: row for row, term in enumerate(subterms(self))}
        return _from_table, ([(t.symbol, [rows[a] for a in t.args], t.sort) for t in rows],)


_shared: WeakValueDictionary[tuple[str, tuple[Term, ...], str | None], Term] = WeakValueDictionary()
_sharing = Lock()
os.register_at_fork(
    before=_sharing.acquire, after_in_parent=_sharing.release, after_in_child=_sharing.release
)

TRUE, FALSE = Term("$true"), Term("$false")


def _from_table(table: list[tuple[str, list[int], str | None]]) -> Term:
    terms: list[Term] = []
    for symbol, rows, sort in table:
        terms.append(Term(symbol, tuple(terms[row] for row in rows), sort))
    return terms[-1]


def variable(name: str, sort: str = INDIVIDUAL) -> Term:
    return Term(name, (), sort)


def negation(formula: Term) -> Term:
    """The opposite of a formula, without a double negation."""
    return formula.args[0] if formula.symbol == NOT else Term(NOT, (formula,))


def disjunction(formulas: Sequence[Term]) -> Term:
    return Term(OR, tuple(formulas)) if len(formulas) > 1 else next(iter(formulas), FALSE)


def conjunction(formulas: Sequence[Term]) -> Term:
    return Term(AND, tuple(formulas)) if len(formulas) > 1 else next(iter(formulas), TRUE)


def quantified(quantifier: str, variables: Sequence[Term], body: Term) -> Term:
    return Term(quantifier, (*variables, body)) if variables else body


def applied(function: Term, arguments: Sequence[Term]) -> Term:
    if arguments and not function.is_variable and function.symbol not in _NOT_CONSTANTS:
        return Term(function.symbol, (*function.args, *arguments))
    for argument in arguments:
        function = Term(APPLY, (function, argument))
    return function


def with_args(term: Term, args: Iterable[Term]) -> Term:
    args = tuple(args)
    if args == term.args:
        return term
    return applied(args[0], args[1:]) if term.symbol == APPLY else Term(term.symbol, args)


def subterms(*roots: Term, known: Container[Term] = ()) -> Iterator[Term]:
    """Each distinct subtree once, from left to right, and arguments before what holds them.

    The `known` ones are passed over, with all that is only in them.
    """
    seen: set[Term] = set()
    stack: list[tuple[Term | None, Iterator[Term]]] = [(None, iter(roots))]
    while stack:
        for term in stack[-1][1]:
            if term not in seen and term not in known:
                seen.add(term)
                if term.args:
                    stack.append((term, iter(term.args)))
                    break
                yield term
        else:
            finished = stack.pop()[0]
            if finished is not None:
                yield finished


def fold[Result](
    root: Term,
    combine: Callable[[Term, list[Result]], Result],
    known: dict[Term, Result] | None = None,
) -> Result:
    """Compute bottom-up: `combine` gets each distinct subtree and the results of its arguments.

    `known` has results that need no computing, and gains the new ones.
    """
    results = {} if known is None else known
    for term in subterms(root, known=results):
        results[term] = combine(term, [results[argument] for argument in term.args])
    return results[root]


def replace(root: Term, replacements: Mapping[Term, Term]) -> Term:
    """Replace subtrees, all at once. Binders get no special care."""
    return fold(root, with_args, dict(replacements)) if replacements else root


def size(formula: Term) -> int:
    """The occurrences of functions, predicates (`=` too) and variables, apart from binding ones."""

    def combine(term: Term, inner: list[int]) -> int:
        is_symbol = term.symbol not in CONNECTIVES and term.symbol != APPLY
        return inner[-1] if term.symbol in BINDERS else is_symbol + sum(inner)

    return fold(formula, combine)


def free_variables(formula: Term) -> list[Term]:
    """The variables outside any binder of their own, in order of first occurrence."""

    def combine(term: Term, inner: list[dict[Term, None]]) -> dict[Term, None]:
        if term.is_variable:
            return {term: None}
        if term.symbol in BINDERS:
            bound = set(term.args[:-1])
            return {free: None for free in inner[-1] if free not in bound}
        return {free: None for found in inner for free in found}

    return list(fold(formula, combine))


def closure(formula: Term) -> Term:
    """The formula with its free variables universally quantified."""
    return quantified(FORALL, free_variables(formula), formula)


def symbols(*formulas: Term) -> set[str]:
    """The functions and predicates that occur, apart from equality and the truth values."""
    found = {term.symbol for term in subterms(*formulas) if not term.is_variable}
    return found - _NOT_CONSTANTS - {TRUE.symbol, FALSE.symbol}


def operands(connective: str, formula: Term) -> Iterable[Term]:
    """The operands of a chain of `&` or `|`, however it is bracketed."""
    stack = [formula]
    while stack:
        formula = stack.pop()
        if formula.symbol == connective:
            stack.extend(reversed(formula.args))
        else:
            yield formula


def matrix(formula: Term) -> Term:
    """The formula without its leading universal quantifiers."""
    while formula.symbol == FORALL:
        formula = formula.args[-1]
    return formula


def literals(formula: Term) -> list[Term] | None:
    """The literals of a clause, with or without leading `!`; None if it is no clause."""
    found = [literal for literal in operands(OR, matrix(formula)) if literal is not FALSE]
    return None if any(atom_of(literal).symbol in LOGICAL for literal in found) else found


def atom_of(literal: Term) -> Term:
    return literal.args[0] if literal.symbol == NOT else literal
