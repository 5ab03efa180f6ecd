"""Sifting a search's derivation for its most promising clauses.

A search keeps thousands of clauses, and parsing them all would take longer than finding them did.
So they are ranked as lines of text, and only the best, with their ancestors, are parsed.

    promise = √(uses × inferences) / size

in the spirit of Kaliszyk and Urban's lemma quality: a good lemma is used often, took work to
derive, and is small. `uses` counts the steps that cite it, plus one.
"""

import math
import re
from dataclasses import dataclass

from lemmata.harness.tptp.proof import Proof, parse_proof, proof_length

_NAME = r"'(?:[^'\\]|\\.)*'|\w+"
_STEP = re.compile(rf"(cnf|tcf|fof|tff)\(({_NAME}), (\w+), (.*)")
_SOURCE = re.compile(r", (?=inference\(|file\(|introduced\()")
_WORD = re.compile(_NAME)
_MADE_BY_E = re.compile(r"\be(?:sk|pred|def)\d+_\d+")
_NO_LEMMA = re.compile(r"\$false|\be(?:pred|def)\d+_\d+")
MIN_INFERENCES = 2
MAX_INFERENCES = 30
"""More work than this makes a clause no better: long chains are mostly aimless."""


@dataclass(slots=True)
class _Line:
    text: str
    parents: list[_Line]
    size: int
    inferences: int
    is_lemma: bool
    """A clause that is not empty, and has none of the definitions that E makes up."""
    is_general: bool
    """Free of the conjecture and of E's own symbols."""
    from_goal: bool
    uses: int = 1

    @property
    def promise(self) -> float:
        return math.sqrt(self.uses * self.inferences) / (self.size + 1)


def sift(derivation: str, count: int) -> tuple[Proof, dict[str, float]]:
    """The promise of the best steps by name, and a derivation of them. Half are general ones."""
    declarations, lines = _read(derivation)
    derived = (n for n, line in lines.items() if line.inferences >= MIN_INFERENCES)
    ranked = sorted((n for n in derived if lines[n].is_lemma), key=lambda n: -lines[n].promise)
    general = [name for name in ranked if lines[name].is_general][: count // 2]
    best = list(dict.fromkeys([*general, *ranked[:count]]))[:count]

    needed = {id(lines[name]) for name in best}
    for line in reversed(lines.values()):
        if id(line) in needed:
            needed.update(map(id, line.parents))
    texts = (line.text for line in lines.values() if id(line) in needed)
    proof = parse_proof("\n".join([*declarations, *texts]), "the search")
    return proof, {name: lines[name].promise for name in best}


def _read(derivation: str) -> tuple[list[str], dict[str, _Line]]:
    """E prints each step on one line, after its parents."""
    declarations: list[str] = []
    lines: dict[str, _Line] = {}
    for step in filter(None, map(_STEP.match, derivation.splitlines())):
        language, name, role, rest = step.groups()
        if role == "type":
            declarations.append(step[0])
            continue
        formula, *source = _SOURCE.split(rest, maxsplit=1)
        if not source:
            formula, *source = rest.removesuffix(", ['final']).").rsplit(", ", 1)
        is_leaf = not source or source[0].startswith(("file(", "introduced("))
        cited = [] if is_leaf else _WORD.findall(source[0])
        parents = [lines[word] for word in dict.fromkeys(cited) if word in lines]
        for parent in parents:
            parent.uses += 1
        inferences = proof_length(step[0]) + sum(parent.inferences for parent in parents)
        from_goal = "conjecture" in role or any(parent.from_goal for parent in parents)
        lines[name] = _Line(
            step[0],
            parents,
            len(_WORD.findall(formula)),
            min(inferences, MAX_INFERENCES),
            language in ("cnf", "tcf") and not _NO_LEMMA.search(formula),
            not from_goal and not _MADE_BY_E.search(formula),
            from_goal,
        )
    return declarations, lines
