"""The graph of all that is known about one problem: facts, and the steps that lead to them.

It is an AND-OR graph. A step needs all of its parents, and a fact needs any one of its steps.
Variants, which differ only in the names of variables and the order of literals, are one fact, so
the proofs of different searches meet wherever they derive the same clause.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import count

from lemmata.harness.check.clauses import Clause, Literal, Shapes, as_clause, clause, sides
from lemmata.harness.check.clausify import clause_of
from lemmata.harness.check.definitions import Definition
from lemmata.harness.check.signature import Signature
from lemmata.harness.check.unification import Substitution, substitute
from lemmata.harness.tptp.problem import ParsedProblem
from lemmata.harness.tptp.statements import Declaration, FromFile, Inference, Source, Statement
from lemmata.harness.tptp.terms import (
    EQUALS,
    ITE,
    LOGICAL,
    TRUE,
    Term,
    closure,
    disjunction,
    size,
    subterms,
    symbols,
)

WEAKENING = "weaken"
"""From a clause to one that it subsumes. Such a step vanishes when a derivation is tightened."""

CACHED_LITERALS = 1 << 16

_LIKE_E = re.compile(r"([a-z]+)\d+(_\d+)")
_FORMULA_PARTS = LOGICAL | {EQUALS, ITE, "$distinct"}


@dataclass(eq=False)
class Fact:
    """A formula or a clause. A conjecture is never taken for a clause."""

    name: str
    language: str
    formula: Term
    clause: Clause | None
    is_conjecture: bool = False
    is_goal_directed: bool = False
    """Whether it first came from the conjecture. Only ever a hint for a search."""
    steps: dict[object, Step] = field(default_factory=dict, repr=False)

    @property
    def literals(self) -> Clause:
        return self.clause or ()

    @cached_property
    def symbols(self) -> set[str]:
        return symbols(self.formula)

    @cached_property
    def size(self) -> int:
        return size(self.formula)

    @cached_property
    def is_given(self) -> bool:
        """Whether it is a ground unit that does nothing but remove its own negation."""
        if len(self.literals) != 1 or variables_of(self.literals):
            return False
        return not self.literals[0].positive or self.literals[0].right is TRUE

    def statement(self) -> Statement:
        """As a premise for E."""
        role = "negated_conjecture" if self.is_goal_directed else "axiom"
        return Statement(self.language, self.name, role, self.formula)


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    """One way to a fact. Its source cites its parents by their names as facts."""

    conclusion: Fact
    source: Source | None
    parents: tuple[Fact, ...] = ()
    length: int = 0
    """The clausal inferences that it applies."""
    is_derived: bool = False
    """Whether it belongs to the search, and not to the problem or its clausification."""
    written: Statement | None = None
    """A premise or a definition, which is written out as it came."""

    @property
    def premise_name(self) -> str | None:
        """The name of the problem's formula that it states, if it does."""
        return self.source.name if isinstance(self.source, FromFile) else None

    @property
    def states_goal(self) -> bool:
        is_negated = self.written is not None and self.written.role == "negated_conjecture"
        return is_negated or self.conclusion.is_conjecture

    @property
    def rule(self) -> str | None:
        """Its outermost inference."""
        return self.source.rule if isinstance(self.source, Inference) else None

    @property
    def is_weakening(self) -> bool:
        return self.rule == WEAKENING


class FactGraph:
    """`new_symbols` are those that the problem lacks: Skolem symbols and defined ones."""

    def __init__(self, problem: ParsedProblem, file_name: str) -> None:
        self.problem, self.file_name = problem, file_name
        self.is_typed = bool(problem.declarations) or any(s.is_typed for s in problem.statements)
        self.signature = Signature(problem.declarations)
        self.problem_symbols = symbols(*(statement.formula for statement in problem.statements))
        self.problem_symbols.update(declaration.symbol for declaration in problem.declarations)
        self.new_symbols: dict[str, Declaration | None] = {}
        self.definitions: dict[str, Definition] = {}
        self.steps: list[Step] = []
        self.discarded: set[Step] = set()
        self._shapes = Shapes([])
        self._facts: dict[object, Fact] = {}
        self._spellings: dict[Clause, Fact] = {}
        self._numbers = count(1)
        self.contradiction = self.clause(())

    def clause(self, members: Clause) -> Fact:
        if members not in self._spellings:
            key = self._clause_key(members)
            if key not in self._facts:
                self._facts[key] = self._new_clause(with_variables(members, "X"))
            self._spellings[members] = self._facts[key]
        return self._spellings[members]

    def fact(self, statement: Statement) -> Fact:
        """A premise counts as a clause only if it is spelled as one."""
        members = (as_clause if statement.is_leaf else clause_of)(statement.formula)
        if members is not None and not statement.is_conjecture and _is_first_order(members):
            return self.clause(members)
        language = "tff" if self.is_typed else "fof"
        name, formula = f"f{len(self._facts)}", statement.formula
        fact = Fact(name, language, formula, None, statement.is_conjecture)
        return self._facts.setdefault((formula, statement.is_conjecture), fact)

    def add(self, step: Step) -> Step:
        """Keep a step, or return its twin if there is one."""
        fact = step.conclusion
        if not fact.steps:
            inherits = any(parent.is_goal_directed for parent in step.parents)
            fact.is_goal_directed = step.states_goal or inherits
        twin = step.parents, step.length, step.is_weakening, step.premise_name
        if twin not in fact.steps:
            fact.steps[twin] = step
            self.steps.append(step)
        return fact.steps[twin]

    def premise(self, statement: Statement) -> Step:
        source = FromFile(self.file_name, statement.name)
        return self.add(Step(self.fact(statement), source, written=statement))

    def infer(self, conclusion: Fact, rule: str, *parents: Fact) -> Step:
        source = Inference(rule, "thm", tuple(parent.name for parent in parents))
        length = int(rule != WEAKENING)
        return self.add(Step(conclusion, source, parents, length, is_derived=True))

    def weaken(self, general: Fact, special: Fact) -> Step:
        return self.infer(special, WEAKENING, general)

    def discard(self, steps: set[Step]) -> None:
        self.discarded |= steps
        self.steps = [step for step in self.steps if step not in steps]

    def fresh_symbol(self, wish: str, declaration: Declaration | None = None) -> str:
        """A symbol that nothing uses yet: the one wished for, if it is free."""
        like_e = _LIKE_E.fullmatch(wish)
        symbol, (stem, arity) = wish, like_e.groups() if like_e else ("esk", "_0")
        while symbol in self.problem_symbols or symbol in self.new_symbols:
            symbol = f"{stem}{next(self._numbers)}{arity}"
        if declaration:
            declaration = replace(declaration, name=f"new_{len(self.new_symbols)}", symbol=symbol)
            self.signature.declare(declaration)
        self.new_symbols[symbol] = declaration
        return symbol

    def declarations(self, facts: Iterable[Fact]) -> tuple[Declaration, ...]:
        """The problem's, and those of the new symbols in the facts."""
        if not self.is_typed:
            return ()
        used = set().union(*(fact.symbols for fact in facts))
        new = (declared for symbol, declared in self.new_symbols.items() if symbol in used)
        return (*self.problem.declarations, *filter(None, new))

    def defined_symbols(self, fact: Fact) -> set[str]:
        """A clause's names for subformulas and terms. They mean nothing outside one proof."""
        predicates = {member.left.symbol for member in fact.literals if member.right is TRUE}
        return (predicates & self.new_symbols.keys()) | (fact.symbols & self.definitions.keys())

    def _new_clause(self, members: Clause) -> Fact:
        formula = disjunction([member.formula for member in members])
        self.signature.admit(formula, is_typed=self.is_typed)
        language, formula = ("tcf", closure(formula)) if self.is_typed else ("cnf", formula)
        return Fact(f"f{len(self._facts)}", language, formula, members)

    def _clause_key(self, members: Clause) -> Clause:
        """Order matters only among literals that differ in nothing but their variables."""

        def rank(member: Literal) -> tuple[bool, int, int]:
            return member.positive, self._shapes.of(member.left), self._shapes.of(member.right)

        ordered = tuple(sorted((min(m.orientations(), key=rank) for m in members), key=rank))
        return with_variables(ordered, "X")


def variables_of(members: Clause) -> list[Term]:
    return list({variable: None for member in members for variable in _variables(member)})


def instance(members: Iterable[Literal], values: Substitution) -> Clause:
    """As `substitute`, but literal by literal, since wide clauses have most of theirs in common."""
    return clause(
        _instance(member, *(values.get(v, v) for v in _variables(member))) for member in members
    )


def with_variables(members: Clause, prefix: str) -> Clause:
    """The variant whose variables are the prefix with 1, 2 and so on."""
    numbered = enumerate(variables_of(members), 1)
    return instance(members, {v: Term(f"{prefix}{n}", (), v.sort) for n, v in numbered})


@lru_cache(CACHED_LITERALS)
def _variables(member: Literal) -> list[Term]:
    return [term for term in subterms(member.left, member.right) if term.sort]


@lru_cache(CACHED_LITERALS)
def _instance(member: Literal, *values: Term) -> Literal:
    images = dict(zip(_variables(member), values, strict=True))
    return next(iter(substitute([member], images)), Literal(False, TRUE, TRUE))


def _is_first_order(members: Clause) -> bool:
    """Whether it has no formula inside a term, which clausification would still take out."""
    return _FORMULA_PARTS.isdisjoint(term.symbol for term in subterms(*sides(members)))
