"""A TSTP derivation: steps that cite each other by name. Nothing here checks it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from lemmata.errors import LemmataError
from lemmata.harness.tptp.files import read_text
from lemmata.harness.tptp.parser import parse
from lemmata.harness.tptp.printer import file_text
from lemmata.harness.tptp.statements import Declaration, Include, Statement
from lemmata.harness.tptp.syntax import COMMENT_OR_QUOTE
from lemmata.harness.tptp.szs import derivation_in
from lemmata.harness.tptp.terms import literals

_DECLARED = re.compile(
    r"""^(t[fh]f\(decl_\w+, type, )([^'"\n].*?)(?=: (?:'[^'\n]*+'|[^:'\n])*+$)""", re.MULTILINE
)
_QUOTED = re.compile(r"'((?:[^'\\\n]|\\.)*+)'?")
_BARE = re.compile(r"[a-z]\w*|\$+\w+|[+-]?\d+(/\d+|(\.\d+)?([eE][+-]?\d+)?)", re.ASCII)


class BrokenDerivationError(LemmataError):
    """The steps do not form an acyclic graph."""

    def __init__(self, step: str, reason: str) -> None:
        super().__init__(f"step {step}: {reason}")
        self.step = step
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Proof:
    declarations: tuple[Declaration, ...]
    steps: tuple[Statement, ...]

    @property
    def conclusion(self) -> Statement | None:
        """The last step that is the empty clause."""
        return next((step for step in reversed(self.steps) if literals(step.formula) == []), None)

    def by_name(self) -> dict[str, Statement]:
        steps: dict[str, Statement] = {}
        for step in self.steps:
            if steps.setdefault(step.name, step) is not step:
                raise BrokenDerivationError(step.name, "two steps have this name")
        return steps

    def ancestry(self, roots: Iterable[Statement]) -> list[Statement]:
        """The roots and all the steps that they rest on, each after its parents."""
        steps = self.by_name()
        ordered: dict[str, Statement] = {}
        for root in roots:
            path = {root.name}
            stack = [(root, iter(root.parents))]
            while stack:
                step, parents = stack[-1]
                name = next((name for name in parents if name not in ordered), None)
                if name is None:
                    ordered[step.name] = step
                    path.remove(stack.pop()[0].name)
                elif name in path:
                    raise BrokenDerivationError(step.name, f"it is in a cycle with {name}")
                elif name not in steps:
                    raise BrokenDerivationError(step.name, f"its parent {name} is not in the proof")
                else:
                    path.add(name)
                    stack.append((steps[name], iter(steps[name].parents)))
        return list(ordered.values())

    def text(self) -> str:
        """The proof between SZS markers, one step to a line, as callers of E expect it."""
        body = file_text(self.declarations, self.steps)
        return f"% SZS output start CNFRefutation\n{body}% SZS output end CNFRefutation\n"


def read_proof(path: Path) -> Proof:
    return parse_proof(read_text(path), str(path))


def parse_proof(text: str, origin: str = "<proof>") -> Proof:
    """The first derivation in a prover's output, or all of a text that has no SZS markers."""
    entries = parse(_restore_quotes(derivation_in(text)), origin)
    if any(isinstance(entry, Include) for entry in entries):
        raise LemmataError(f"{origin}: a proof cannot have an include; is this the problem?")
    return Proof(
        tuple(entry for entry in entries if isinstance(entry, Declaration)),
        tuple(entry for entry in entries if isinstance(entry, Statement)),
    )


def _restore_quotes(text: str) -> str:
    """E drops a symbol's quotes where it declares the symbol, and only there."""
    quoted = set(_QUOTED.findall(text))

    def restore(declared: re.Match[str]) -> str:
        start, symbol = declared.groups()
        is_bare = _BARE.fullmatch(symbol) and symbol not in quoted
        return declared[0] if is_bare else f"{start}'{symbol}'"

    return _DECLARED.sub(restore, text)


CLAUSIFICATION_RULES = frozenset(
    {"add_answer_literal", "assume_negation", "conjoin_conjectures", "distribute"}
    | {"eliminate_boolean_vars", "expand_distinct", "expand_let", "fof_nnf", "fof_simplification"}
    | {"fool_unroll", "lift_bool_eq", "lift_ite", "lift_lambdas", "shift_quantors", "skolemize"}
    | {"split_conjunct", "variable_rename"}
)
"""E's names for the inferences that lead from a problem to its clauses."""

_TOKEN = re.compile(
    COMMENT_OR_QUOTE + r"|^\s*(cnf|tcf|fof|tff|thf)\s*\(|inference\(\s*(\w+)\s*,\s*\[",
    re.MULTILINE,
)


def proof_length(tstp_text: str) -> int:
    """The inferences that E says it made between clauses, without `cn`, which changes no clause.

    This is quick, but takes the text on trust. `CheckedProof.length` measures any prover's proof.
    """
    length = 0
    may_be_clause = False
    for language, rule in _TOKEN.findall(tstp_text):
        if language:
            may_be_clause = language in ("cnf", "tcf", "thf")
        elif rule and may_be_clause and rule != "cn" and rule not in CLAUSIFICATION_RULES:
            length += 1
    return length
