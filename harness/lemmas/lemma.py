"""Lemmas: the clauses that a search derived on its way to a proof, or a user's own formulas.

A clausal proof is the part of a refutation that the search made. It starts from input clauses,
which came of clausification, and may define symbols of its own, as clause splitting does.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from lemmata.harness.check.clausify import clause_of
from lemmata.harness.tptp.parser import parse_formula
from lemmata.harness.tptp.printer import formula_text
from lemmata.harness.tptp.problem import ParsedProblem
from lemmata.harness.tptp.proof import CLAUSIFICATION_RULES, Proof
from lemmata.harness.tptp.statements import Declaration, Remark, Statement
from lemmata.harness.tptp.syntax import COMMENT_OR_QUOTE
from lemmata.harness.tptp.terms import (
    IFF,
    NOT,
    TRUE,
    Term,
    atom_of,
    closure,
    disjunction,
    literals,
    matrix,
    negation,
    symbols,
)
lazy from lemmata.harness.check.checker import CheckedProof

GOAL = "negated_conjecture"
ANSWER = "$answer"
DEFINING_RULES = frozenset({"apply_def", "split_equiv"})


@dataclass(frozen=True, slots=True)
class Lemma:
    """`step` is its name in the proof. It brings what it needs of the symbols the search made."""

    formula: Term
    step: str | None = None
    definitions: tuple[Statement, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    is_higher_order: bool = False

    @classmethod
    def parse(cls, text: str) -> Lemma:
        is_thf = "@" in re.sub(COMMENT_OR_QUOTE, "", text)
        formula = parse_formula(text, "--lemma", "thf" if is_thf else "tff")
        return cls(formula, is_higher_order=is_thf)

    @property
    def text(self) -> str:
        return formula_text(self.formula, "thf" if self.is_higher_order else "tff")


def sides(lemma: Lemma, language: str) -> tuple[Statement, Statement]:
    """L as an axiom, and ¬L as a goal, which E Skolemises with fresh constants."""
    closed = closure(lemma.formula)
    return (
        Statement(language, "psr_lemma", "axiom", closed),
        Statement(language, "psr_negation", GOAL, Term(NOT, (closed,))),
    )


@dataclass(frozen=True)
class ClausalProof:
    """Both lists of steps have parents before children. `source` is the whole refutation."""

    source: Proof
    inputs: list[Statement]
    derived: list[Statement]

    @classmethod
    def of(cls, proof: Proof) -> ClausalProof:
        """Of a proof that we printed, whose rules are known by their names."""
        inputs: list[Statement] = []
        derived: dict[str, Statement] = {}
        for step in proof.ancestry(filter(None, [proof.conclusion])):
            rules = {inference.rule for inference in step.inferences}
            # THF has no language for clauses, and its clausification also applies definitions.
            is_clause = step.is_clause or step.language == "thf"
            rules -= CLAUSIFICATION_RULES | (DEFINING_RULES if step.language == "thf" else set())
            if is_clause and (rules or derived.keys() & step.parents):
                derived[step.name] = step
            elif is_clause and not is_definition(step):
                inputs.append(step)
        return cls(proof, inputs, list(derived.values()))

    @classmethod
    def of_checked(cls, checked: CheckedProof) -> ClausalProof:
        """Of any prover's proof. Its clauses get E's form, and E's role if they use the goal."""
        proof = checked.proof
        steps = proof.ancestry(filter(None, [proof.conclusion]))
        splitting = {defined_symbol(step) for step in steps if is_splitting(step)}
        inputs: list[Statement] = []
        derived: list[Statement] = []
        of_goal: set[str] = set()
        spellings: dict[frozenset[Term], list[Term]] = {}
        for step in steps:
            if step.is_conjecture or step.role == GOAL or of_goal.intersection(step.parents):
                of_goal.add(step.name)
            clause = literals_of(step.formula)
            if clause is not None and not (is_definition(step) or step.is_conjecture):
                # A step that only merges or moves literals gives no new lemma.
                clause = spellings.setdefault(frozenset(clause), clause)
                role = GOAL if step.name in of_goal else "plain"
                is_derived = step.name in checked.derived or symbols(*clause) & splitting
                restated = clause_step(replace(step, role=role), clause)
                (derived if is_derived else inputs).append(restated)
        used = {name for step in derived for name in step.parents}
        return cls(proof, [step for step in inputs if step.name in used], derived)

    def input_problem(self) -> ParsedProblem:
        """The input clauses, which are contradictory by themselves."""
        return ParsedProblem(self.source.declarations, as_problem_clauses(self.inputs))

    def lemmas(self, known: Iterable[str] = ()) -> list[Lemma]:
        """Each derived clause once, but for the empty one. `known` symbols need no definition."""
        given = symbols(*(step.formula for step in self.inputs))
        known = given.union(known)
        defining = {
            symbol: replace(step, role="axiom", source=None)
            for step in filter(is_definition, self.source.steps)
            for symbol in symbols(step.formula) - known
            if step.is_clause or symbol == defined_symbol(step)
        }
        splits = {step.name: step.formula.args for step in self.source.steps if is_splitting(step)}
        parts = {name: part for name, part in splits.values() if name.symbol not in given}
        lemmas: dict[Term, Lemma] = {}
        for step in self.derived:
            clause = unfolded(step.formula, parts) if parts else step.formula
            says_nothing = clause is TRUE or splits.keys() >= set(step.parents)
            if literals(step.formula) and not says_nothing and clause not in lemmas:
                needed = needed_symbols(clause, defining) if defining else set()
                lemmas[clause] = Lemma(
                    clause,
                    step.name,
                    tuple(dict.fromkeys(defining[symbol] for symbol in sorted(needed))),
                    tuple(entry for entry in self.source.declarations if entry.symbol in needed),
                    step.language == "thf",
                )
        return list(lemmas.values())


def literals_of(formula: Term) -> list[Term] | None:
    """Those of the one clause that a formula amounts to, such as `(![X]: p(X)) | ~q`."""
    clause = clause_of(formula)
    return None if clause is None else [literal.formula for literal in clause]


def clause_step(step: Statement, clause: Iterable[Term]) -> Statement:
    """The step as E would print it. A question counts as a conjecture, so answers are dropped."""
    formula = disjunction([literal for literal in clause if atom_of(literal).symbol != ANSWER])
    if step.language == "thf":
        return replace(step, formula=closure(formula))
    if step.language in ("tff", "tcf"):
        return replace(step, language="tcf", formula=closure(formula))
    return replace(step, language="cnf", formula=formula)


def as_problem_clauses(steps: Iterable[Statement]) -> tuple[Statement, ...]:
    """Each clause once, under a name that no problem's clause has."""
    distinct = {step.formula: step for step in steps}.values()
    return tuple(
        replace(step, name=f"psr_input{n}", source=None) for n, step in enumerate(distinct)
    )


def is_definition(step: Statement) -> bool:
    return isinstance(step.source, Remark) and step.source.is_definition


def defined_symbol(definition: Statement) -> str:
    """Definitions read `p(X) <=> ...`, `~p <=> ...` or `f(X) = ...`."""
    head = next(iter(matrix(definition.formula).args), definition.formula)
    return (head.args[0] if head.symbol == NOT else head).symbol


def is_splitting(step: Statement) -> bool:
    """Whether the step defines a proposition for a part of a clause, as Vampire's AVATAR does."""
    if not is_definition(step) or step.formula.symbol != IFF:
        return False
    proposition, part = step.formula.args
    return not proposition.args and literals(part) is not None


def unfolded(clause: Term, parts: dict[Term, Term]) -> Term:
    """The clause with each proposition replaced by its part, or `TRUE` if that is a tautology."""
    written = dict.fromkeys(
        negation(parts[literal.args[0]])
        if literal.symbol == NOT and literal.args[0] in parts
        else parts.get(literal, literal)
        for literal in literals(clause) or []
    )
    is_tautology = any(negation(part) in written for part in written)
    return TRUE if is_tautology else disjunction(list(written))


def needed_symbols(formula: Term, defining: dict[str, Statement]) -> set[str]:
    needed: set[str] = set()
    pending = [formula]
    while pending:
        new = (symbols(pending.pop()) & defining.keys()) - needed
        needed |= new
        pending += [defining[symbol].formula for symbol in new]
    return needed
