"""What a TPTP file holds: formulas with their sources, type declarations and includes.

Names are kept as TPTP spells them; `names.unquote` gives their plain text.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from lemmata.harness.tptp.terms import Term

SORT_OF_SORTS = "$tType"


@dataclass(frozen=True, slots=True)
class FromFile:
    """`file('path', name)`: a formula of the problem. The path is plain text."""

    path: str
    name: str | None


@dataclass(frozen=True, slots=True)
class Remark:
    """Any other source, as TPTP text: `introduced(definition)`, `theory(equality)`, ..."""

    text: str

    @property
    def is_definition(self) -> bool:
        return self.text.startswith(("introduced(definition)", "introduced(definition,"))

    @property
    def is_self_evident(self) -> bool:
        """Whether it says that the formula needs no premise and is not merely assumed."""
        is_assumed = self.text.startswith("introduced(assumption")
        return self.text.startswith(("introduced(", "theory(")) and not is_assumed


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Inference:
    """`inference(rule, [status(...)], [parents])`. Compared by identity, as nesting is deep."""

    rule: str
    status: str | None
    parents: tuple[Source, ...]


Source = str | Inference | FromFile | Remark
"""A string is the name of another step. As a step's whole source, it marks a copy."""


def parts(source: Source | None) -> Iterator[Source]:
    """A source and all that is nested in it, from left to right, parents before their inference."""
    found: list[Source] = []
    stack = [] if source is None else [source]
    while stack:
        found.append(part := stack.pop())
        if isinstance(part, Inference):
            stack.extend(part.parents)
    return reversed(found)


@dataclass(frozen=True, slots=True)
class Statement:
    """An annotated formula: `language(name, role, formula, source).`"""

    language: str
    name: str
    role: str
    formula: Term
    source: Source | None = None

    @property
    def is_clause(self) -> bool:
        return self.language in ("cnf", "tcf")

    @property
    def is_typed(self) -> bool:
        return self.language not in ("cnf", "fof")

    @property
    def is_conjecture(self) -> bool:
        return self.role in ("conjecture", "question")

    @property
    def is_leaf(self) -> bool:
        """Whether, as a step of a proof, it says that it is a formula of the problem."""
        return self.source is None or isinstance(self.source, FromFile)

    @property
    def cited_name(self) -> str:
        """The name that a leaf says it has in the problem."""
        return (self.source.name if isinstance(self.source, FromFile) else None) or self.name

    @property
    def parents(self) -> list[str]:
        """The names of the steps that it cites, each once."""
        return list(dict.fromkeys(part for part in parts(self.source) if isinstance(part, str)))

    @property
    def inferences(self) -> list[Inference]:
        """The inferences that made it, innermost first."""
        return [part for part in parts(self.source) if isinstance(part, Inference)]


@dataclass(frozen=True, slots=True)
class Declaration:
    """`tff(name, type, symbol: (arguments) > result).` A sort has the result `$tType`."""

    name: str
    symbol: str
    arguments: tuple[str, ...]
    result: str
    language: str = "tff"


@dataclass(frozen=True, slots=True)
class Include:
    """`include('path', [selection]).` The path is plain text."""

    path: str
    selection: frozenset[str] | None
