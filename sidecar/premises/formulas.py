"""A problem's formulas, as E sends them before it clausifies.

A formula's *shape* is the formula with its symbols numbered as they first occur, and without its
universal quantifiers. It stays the same when symbols are renamed. Its *key* is its shape together
with the names of those symbols.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lemmata.errors import LemmataError
from lemmata.sidecar.features.tables import mix
from lemmata.sidecar.jit import allocating_kernel
from lemmata.sidecar.premises.ranker import (
    offsets,
)
from lemmata.sidecar.wire import (
    ARITY_BITS,
    IS_HIGHER_ORDER,
    Connective,
    FormulaWord,
    Frame,
    Mask,
    Role,
    Words,
)

CONNECTIVES = len(Connective)
ARITY_MASK = (1 << ARITY_BITS) - 1

# More hypotheses than this are axioms by another name.
MAX_HYPOTHESES = 48


class Polarity(IntEnum):
    NEGATIVE = -1
    BOTH = 0
    POSITIVE = 1
    TERM = 2


class Formulas(NamedTuple):
    """Formula n has the tokens from `starts[n]` to `starts[n + 1]`, and likewise its `symbols`.

    A token is a symbol's number, or below 0 a variable. `ends` has where the term that begins at
    each token ends. `names` are by symbol, the connectives' being their numbers.
    """

    names: Words
    roles: Words
    stems: Words
    starts: Words
    tokens: Words
    ends: Words
    polarities: NDArray[np.int8]
    shapes: Words
    symbol_starts: Words
    symbols: Words
    is_higher_order: bool

    def conjectures(self) -> Mask:
        return np.asarray((self.roles == Role.CONJECTURE) | (self.roles == Role.NEGATED_CONJECTURE))

    def trivial(self) -> Mask:
        """Those that are `$true`, as E has a type declaration."""
        return np.asarray(self.tokens[self.starts[:-1]] == Connective.TRUE)

    def goal(self) -> Mask:
        """The conjecture, with the hypotheses that it is stated under."""
        hypotheses = self.roles == Role.HYPOTHESIS
        return np.asarray(self.conjectures() | (hypotheses & (hypotheses.sum() <= MAX_HYPOTHESES)))


@allocating_kernel
def find_ends(words: Words, starts: Words) -> Words:
    """A formula that E cut off ends its open terms where it stops."""
    ends = np.empty(len(words), np.int32)
    for formula in range(len(starts) - 1):
        stop = starts[formula + 1]
        for at in range(stop - 1, starts[formula] - 1, -1):
            end = at + 1
            for _ in range(words[at] & ARITY_MASK if words[at] >= 0 else 0):
                end = ends[end] if end < stop else stop
            ends[at] = end
    return ends


@allocating_kernel
def find_polarities(tokens: Words, ends: Words, starts: Words, roles: Words) -> NDArray[np.int8]:
    """What a formula gives is positive, so the assumptions of a conjecture are."""
    polarities = np.full(len(tokens), Polarity.TERM.value, np.int8)
    for formula, role in enumerate(roles):
        for at in range(starts[formula], starts[formula + 1]):
            if at == starts[formula]:
                polarities[at] = -1 if role == Role.CONJECTURE else 1
            token, own, argument = tokens[at], polarities[at], at + 1
            if Connective.NOT <= token <= Connective.EXISTS and own != Polarity.TERM:
                while argument < ends[at]:
                    flips = token == Connective.NOT or (
                        token == Connective.IMPLIES and argument == at + 1
                    )
                    inherited = -own if flips else own
                    polarities[argument] = 0 if token == Connective.EQUIVALENT else inherited
                    argument = ends[argument]
    return polarities


@allocating_kernel
def find_shapes(words: Words, starts: Words, symbol_count: int) -> tuple[Words, Words, Words]:
    """Each formula's shape, and its symbols as they first occur."""
    shapes = np.empty(len(starts) - 1, np.int32)
    symbol_starts, symbols = np.zeros(len(starts), np.int32), np.empty(len(words), np.int32)
    listed_at = np.full(symbol_count, -1, np.int32)
    for formula in range(len(shapes)):
        first = listed = symbol_starts[formula]
        shape = 0
        for word in words[starts[formula] : starts[formula + 1]]:
            symbol = word >> ARITY_BITS
            if symbol >= CONNECTIVES:
                if listed_at[symbol] < first:
                    listed_at[symbol], symbols[listed] = listed, symbol
                    listed += 1
                number = CONNECTIVES + listed_at[symbol] - first
                shape = mix(shape, number << ARITY_BITS | word & ARITY_MASK)
            elif symbol != Connective.FOR_ALL:
                shape = mix(shape, word)
        shapes[formula], symbol_starts[formula + 1] = shape >> 20, listed
    return shapes, symbol_starts, symbols[: symbol_starts[-1]]


@allocating_kernel
def keys_of(formulas: Formulas) -> Words:
    keys = np.empty_like(formulas.shapes)
    for formula, shape in enumerate(formulas.shapes):
        key = mix(shape, 0)
        for at in range(formulas.symbol_starts[formula], formulas.symbol_starts[formula + 1]):
            key = mix(key, formulas.names[formulas.symbols[at]])
        keys[formula] = key >> 20
    return keys


def read_formulas(request: Frame) -> tuple[Formulas, Words]:
    """The formulas of a plan request, and the words that follow them."""
    names, rest = np.split(request.body.copy(), [max(request.symbols, 0)])
    table, rest = np.split(rest, [max(request.scored, 0) * len(FormulaWord)])
    if len(names) != request.symbols or len(table) != request.scored * len(FormulaWord):
        raise LemmataError("a plan request is malformed")
    roles, stems, sizes = table.reshape(-1, len(FormulaWord)).T.copy()
    is_higher_order = bool(np.any(roles & IS_HIGHER_ORDER))
    roles &= ~IS_HIGHER_ORDER
    words, rest = np.split(rest, [max(int(sizes.sum(dtype=np.int64)), 0)])
    tokens = np.where(words < 0, words, words >> ARITY_BITS)
    names = np.concatenate([np.arange(CONNECTIVES, dtype=np.int32), names])
    if (
        sizes.min(initial=1) < 1
        or len(words) != sizes.sum(dtype=np.int64)
        or tokens.max(initial=0) >= len(names)
    ):
        raise LemmataError("a plan request is malformed")
    starts = offsets(sizes)
    ends = find_ends(words, starts)
    polarities = find_polarities(tokens, ends, starts, roles)
    shapes = find_shapes(words, starts, len(names))
    parts = (names, roles, stems, starts, tokens, ends, polarities, *shapes)
    return Formulas(*parts, is_higher_order), rest
