"""A derivation as the viewer shows it: each step's formula as written, its rules and its parents.

Only the brackets are read, and no formula is parsed. So the viewer serves every language of TPTP,
and a proof that the checker rejects.
"""

import re
from dataclasses import dataclass, field

from lemmata.harness.tptp.syntax import COMMENT_OR_QUOTE, unquote

_MARK = re.compile(COMMENT_OR_QUOTE + r"|[()\[\],]")
_INFIX = re.compile(COMMENT_OR_QUOTE + r"|@@?[=+-]|(~?[|&]|<~>|[<!:]?=>?)")
_LANGUAGES = ("cnf", "tcf", "fof", "tff", "thf")


@dataclass
class ShownStep:
    """`cites` is the name of the problem's formula that it states, if it is a leaf."""

    name: str
    role: str
    formula: str
    rules: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)
    cites: str | None = None


@dataclass
class _Item:
    """What stands between two commas: the text before its first bracket, and the items in that."""

    start: int
    end: int = 0
    head: str = ""
    items: list[_Item] = field(default_factory=list)


def shown_steps(derivation: str) -> list[ShownStep]:
    """The annotated formulas, but for type declarations."""
    text = _MARK.sub(lambda mark: " " if mark[0][0] in "%#/" else mark[0], derivation)
    steps = []
    for entry in _entries(text):
        if entry.head.endswith(_LANGUAGES) and len(entry.items) > 2:
            name, role, formula, *annotations = entry.items
            written = _tidied(text[formula.start : formula.end].strip())
            step = ShownStep(unquote(name.head), role.head, written)
            _read_source(step, annotations[:1])
            steps += [step] if step.role != "type" else []
    return steps


def _entries(text: str) -> list[_Item]:
    entries = []
    path = [_Item(0)]
    for mark in _MARK.finditer(text):
        if mark[0][0] in "'\"":
            continue
        item = path[-1]
        if not item.items:
            item.head = text[item.start : mark.start()].strip()
        if mark[0] not in "([":
            item.end = mark.start()
            path.pop()
        if path and mark[0] in "([,":
            path.append(_Item(mark.end()))
            path[-2].items.append(path[-1])
        if len(path) < 2:
            entries += path
            path = [_Item(mark.end())]
    return entries


def _read_source(step: ShownStep, pending: list[_Item]) -> None:
    while pending:
        source = pending.pop()
        first, second, *_ = (*(unquote(item.head) for item in source.items), "", "")
        if source.head in ("inference", "introduced"):
            step.rules.insert(0, first)
            pending += source.items[2:3] if source.head == "inference" else []
        elif source.head == "file":
            step.cites = second or step.name
        elif not source.head:
            pending += reversed(source.items)
        elif not source.items and unquote(source.head) not in step.parents:
            step.parents.append(unquote(source.head))


def _tidied(formula: str) -> str:
    """On one line, without outer brackets, and with room to break the line at a connective."""
    while formula.startswith("(") and formula.endswith(")") and len(_entries(formula)) == 1:
        formula = formula[1:-1].strip()
    spaced = _INFIX.sub(lambda found: f" {found[1]} " if found[1] else found[0], formula)
    return " ".join(spaced.split())
