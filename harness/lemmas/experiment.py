"""An experiment: the set of clauses and the frozen strategy that the searches of a psr share.

The problem is clausified once, so that a Skolem symbol means the same in all of them. A proof that
was found elsewhere has Skolem symbols of its own, which the experiment adopts.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from lemmata.harness.eprover import CLAUSIFY_ONLY, preprocess
from lemmata.harness.lemmas.lemma import (
    ClausalProof,
    Lemma,
    as_problem_clauses,
    clause_step,
    is_definition,
    sides,
)
from lemmata.harness.lemmas.strategy import DEFAULT_STRATEGY, frozen, require_single
from lemmata.harness.problems import Problem
from lemmata.harness.runs.job import Configuration, Job
from lemmata.harness.supervision import Limits
from lemmata.harness.tptp.files import Bundle
from lemmata.harness.tptp.printer import file_text
from lemmata.harness.tptp.problem import ParsedProblem
from lemmata.harness.tptp.proof import Proof, parse_proof
from lemmata.harness.tptp.statements import SORT_OF_SORTS, Declaration
from lemmata.harness.tptp.terms import (
    EQUALS,
    INDIVIDUAL,
    TRUE,
    Term,
    fold,
    free_variables,
    literals,
    subterms,
    symbols,
)

DEFAULT_LIMITS = Limits(10.0)

NOT_ONLY_CLAUSES = re.compile(rb"\b(?:fof|tff|thf|include)\s*\(|,\s*question\s*,")
SORT_NAME = re.compile(r"'(?:[^'\\]|\\.)*'|[$\w]+")


@dataclass(frozen=True)
class Experiment:
    """`limits` are those of the baseline search."""

    name: str
    clauses: ParsedProblem
    strategy: Configuration
    limits: Limits

    @classmethod
    def of(
        cls,
        problem: Problem,
        strategy: Configuration = DEFAULT_STRATEGY,
        limits: Limits = DEFAULT_LIMITS,
    ) -> Experiment:
        require_single(strategy)
        return cls.on(problem.name, clausify(problem, strategy), strategy, limits)

    @classmethod
    def on(
        cls, name: str, clauses: ParsedProblem, strategy: Configuration, limits: Limits
    ) -> Experiment:
        return cls(name, clauses, frozen(strategy, Bundle(clauses.text().encode())), limits)

    @cached_property
    def text(self) -> str:
        return self.clauses.text()

    @cached_property
    def symbols(self) -> set[str]:
        return symbols(*(clause.formula for clause in self.clauses.statements))

    @cached_property
    def language(self) -> str:
        """That of its lemmas. In a typed one, numerals are numbers and not individuals."""
        languages = {clause.language for clause in self.clauses.statements}
        return "thf" if "thf" in languages else "tff" if "tcf" in languages else "fof"

    def baseline(self, recorded: bool = False) -> Job:
        configuration = replace(self.strategy, keeps_proof=True, recorded=recorded)
        return Job(Problem.from_text(self.name, self.text), configuration, self.limits)

    def lemmas(self, proof: Proof) -> list[Lemma]:
        """Those of a proof of `baseline`."""
        return ClausalProof.of(proof).lemmas(self.symbols)

    def sub_problem(self, lemma: Lemma, negated: bool) -> Problem:
        """Γ, L ⊢ C or Γ, ¬L ⊢ C. What is new comes last, so that all else stays where it is."""
        typed = any(term.sort not in (None, INDIVIDUAL) for term in subterms(lemma.formula))
        language = "tff" if typed and self.language == "fof" else self.language
        added = (*lemma.definitions, sides(lemma, language)[negated])
        return Problem.from_text(self.name, self.text + file_text(lemma.declarations, added))


def clausify(problem: Problem, strategy: Configuration) -> ParsedProblem:
    """Γ and ¬C as clauses. Those of a problem that has only clauses stay as they are given."""
    bundle = problem.load()
    if not NOT_ONLY_CLAUSES.search(bundle.text):
        given = problem.parse()
        return replace(given, statements=tuple(replace(s, source=None) for s in given.statements))
    printed = parse_proof(preprocess(bundle, [*strategy.options, *CLAUSIFY_ONLY], strategy.files))
    steps = (step for step in printed.steps if step.formula is not TRUE)
    # A higher-order clause may have a formula for a literal.
    clauses = tuple(
        step if step.language == "thf" else clause_step(step, literals(step.formula) or [])
        for step in steps
    )
    return ParsedProblem(declarations_of(ParsedProblem(printed.declarations, clauses)), clauses)


def declarations_of(printed: ParsedProblem) -> tuple[Declaration, ...]:
    """E prints declarations that it cannot read back: they lack the sorts."""
    sorts = {term.sort for term in subterms(*(clause.formula for clause in printed.statements))}
    sorts |= {sort for entry in printed.declarations for sort in (*entry.arguments, entry.result)}
    names = {name for sort in filter(None, sorts) for name in SORT_NAME.findall(sort)}
    own = sorted(name for name in names if not name.startswith("$"))
    language = "thf" if any(each.language == "thf" for each in printed.statements) else "tff"
    declared = (Declaration(f"sort_{n}", s, (), SORT_OF_SORTS, language) for n, s in enumerate(own))
    return (*declared, *printed.declarations)


def variant_key(clause: Term) -> tuple[int, ...]:
    """Equal for clauses that differ only in variables' names and the order of literals or sides."""
    parts = literals(clause) or []
    spread = {
        variable: sum(variable in free_variables(literal) for literal in parts)
        for variable in free_variables(Term("|", tuple(parts)))
    }

    def combine(term: Term, inner: list[int]) -> int:
        head = spread[term] if term.is_variable else term.symbol
        return hash((head, *(sorted(inner) if term.symbol == EQUALS else inner)))

    return tuple(sorted({fold(literal, combine) for literal in parts}))


def renamed(formula: Term, names: dict[str, str]) -> Term:
    return fold(formula, lambda t, args: Term(names.get(t.symbol, t.symbol), tuple(args), t.sort))


def adopt(experiment: Experiment, proof: ClausalProof) -> Experiment:
    """The experiment in which the symbols that the proof made mean what they do in the proof.

    Usually both clausified alike. If not, ours step aside, and the proof's bring their clauses.
    """
    steps = proof.source.steps
    stated = symbols(*(step.formula for step in steps if not (step.parents or is_definition(step))))
    made = symbols(*(step.formula for step in steps)) - stated
    given = [step for step in proof.inputs if symbols(step.formula) & made]
    ours = {
        variant_key(c.formula) for c in experiment.clauses.statements if symbols(c.formula) & made
    }
    alike = all(variant_key(step.formula) in ours for step in given)
    shared = symbols(*(step.formula for step in given)) if alike else set()
    taken = made | stated | experiment.symbols
    fresh = (name for number in count(1) if (name := f"esk{number}_00") not in taken)
    names = dict(zip(sorted(made & experiment.symbols - shared), fresh, strict=False))
    clauses = [replace(c, formula=renamed(c.formula, names)) for c in experiment.clauses.statements]
    declarations = [
        replace(entry, symbol=names.get(entry.symbol, entry.symbol))
        for entry in experiment.clauses.declarations
    ]
    if not alike:
        clauses += as_problem_clauses(given)
        brought = made & symbols(*(step.formula for step in given))
        declarations += [entry for entry in proof.source.declarations if entry.symbol in brought]
    return replace(experiment, clauses=ParsedProblem(tuple(declarations), tuple(clauses)))
