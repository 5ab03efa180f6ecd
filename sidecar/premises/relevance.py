"""How near each axiom is to the goal, by the problem alone.

A goal's *patterns* are its symbols, its pairs of a symbol and an argument's symbol, and its terms
with their variables blanked. A symbol or pattern counts by its *rarity*: the logarithm of the
number of formulas for each one that has it.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lemmata.sidecar.features.tables import mix
from lemmata.sidecar.jit import allocating_kernel, kernel
from lemmata.sidecar.premises.formulas import CONNECTIVES, Formulas, Polarity
from lemmata.sidecar.premises.ranker import (
    Weights,
)
from lemmata.sidecar.wire import Connective, Mask, Words

Table = NDArray[np.float32]

MAX_PATTERNS = 1 << 13
MAX_MATCH_ATTEMPTS = 24
NONE = -1


class Pattern(IntEnum):
    SYMBOL = 0
    PAIR = 1
    TERM = 2


class Patterns(NamedTuple):
    """The goal's patterns. Pattern `found[n]` occurs in formula `found_in[n]`."""

    keys: Words
    kinds: Words
    found: Words
    found_in: Words


class Form(IntEnum):
    """What a formula is like by itself."""

    VARIABLES = 0
    POSITIVE_ATOMS = 1
    NEGATIVE_ATOMS = 2
    TWO_WAY_ATOMS = 3
    EQUATIONS = 4
    EXISTENTIALS = 5
    APPLICATIONS = 6
    BARE_SIDES = 7


class Match(IntEnum):
    """The rarity in an axiom's terms that have an instance in the goal, and counts of such atoms.

    An atom is opposed if its polarity is not the instance's, so that the two could resolve.
    """

    TOTAL = 0
    ALL_MATCHED = 1
    BEST_MATCHED = 2
    BEST_SIDE = 3
    BEST_CONCLUSION = 4
    BEST_CONDITION = 5
    MATCHED_ATOMS = 6
    OPPOSED_ATOMS = 7


class Support(IntEnum):
    """Of the support that other formulas lend to an axiom's symbols."""

    MEAN = 0
    LEAST = 1
    RAREST = 2
    LENT = 3
    LACKING = 4


FORMS, MATCHES, SUPPORTS = len(Form), len(Match), len(Support)


@kernel
def is_symbol(token: int) -> bool:
    return token >= CONNECTIVES or token == Connective.EQUAL or token == Connective.APPLY


@allocating_kernel
def within(formulas: Formulas, known: Mask) -> Mask:
    """For each token, whether its term has only known symbols."""
    inside = np.empty(len(formulas.tokens), np.bool_)
    unknown = len(inside)
    for at in range(len(inside) - 1, -1, -1):
        if formulas.tokens[at] >= 0 and not known[formulas.tokens[at]]:
            unknown = at
        inside[at] = formulas.ends[at] <= unknown
    return inside


@allocating_kernel
def find_patterns(formulas: Formulas, goal: Mask, known: Mask, inside: Mask) -> Patterns:
    """`known` are the goal's symbols. A formula reports each pattern once."""
    tokens, ends, names = formulas.tokens, formulas.ends, formulas.names
    numbers = np.full(2 * MAX_PATTERNS, NONE, np.int32)
    keys, kinds = np.empty(MAX_PATTERNS, np.int32), np.empty(MAX_PATTERNS, np.int32)
    last_in = np.full(MAX_PATTERNS, NONE, np.int32)
    found, found_in = np.empty(3 * len(tokens), np.int32), np.empty(3 * len(tokens), np.int32)
    terms = np.zeros(len(tokens), np.int64)
    counts = np.zeros(2, np.int64)

    def note(formula: Any, kind: int, hashed: int) -> None:
        key = np.int32(mix(hashed, kind) >> 20)
        home = key & (len(numbers) - 1)
        while numbers[home] != NONE and keys[numbers[home]] != key:
            home = (home + 1) & (len(numbers) - 1)
        if numbers[home] == NONE and goal[formula] and counts[0] < MAX_PATTERNS:
            numbers[home], keys[counts[0]], kinds[counts[0]] = counts[0], key, kind
            counts[0] += 1
        if numbers[home] != NONE and last_in[numbers[home]] != formula:
            last_in[numbers[home]] = formula
            found[counts[1]], found_in[counts[1]] = numbers[home], formula
            counts[1] += 1

    for is_goal in (True, False):
        for formula in np.flatnonzero(goal == is_goal):
            for at in range(formulas.starts[formula + 1] - 1, formulas.starts[formula] - 1, -1):
                if not is_symbol(tokens[at]) or not known[tokens[at]]:
                    continue
                name, argument, position = names[tokens[at]], at + 1, 0
                note(formula, Pattern.SYMBOL.value, name)
                term = mix(name, 0)
                while argument < ends[at]:
                    if tokens[argument] >= 0 and known[tokens[argument]]:
                        pair = mix(mix(name, position), names[tokens[argument]])
                        note(formula, Pattern.PAIR.value, pair)
                    term = mix(term, terms[argument])
                    argument, position = ends[argument], position + (tokens[at] >= CONNECTIVES)
                terms[at] = term
                if inside[at] and ends[at] > at + 1:
                    note(formula, Pattern.TERM.value, term)
    return Patterns(
        keys[: counts[0]], kinds[: counts[0]], found[: counts[1]], found_in[: counts[1]]
    )


@kernel
def generalises(tokens: Words, ends: Words, term: int, instance: int) -> bool:
    """A variable matches anything, even where it is repeated."""
    at, stop = instance, ends[instance]
    for token in tokens[term : ends[term]]:
        if at >= stop or (token >= 0 and token != tokens[at]):
            return False
        at = at + 1 if token >= 0 else ends[at]
    return True


@allocating_kernel
def match_goal(formulas: Formulas, goal: Mask, inside: Mask, rarity: Weights) -> Table:
    tokens, ends, polarities = formulas.tokens, formulas.ends, formulas.polarities
    last_use, earlier_use = np.full(len(rarity), NONE, np.int32), np.empty(len(tokens), np.int32)
    for part in np.flatnonzero(goal):
        for at in range(formulas.starts[part], formulas.starts[part + 1]):
            if is_symbol(tokens[at]):
                earlier_use[at], last_use[tokens[at]] = last_use[tokens[at]], at
    table = np.zeros((MATCHES, len(goal)), np.float32)
    for formula in range(len(goal)):
        row = table[:, formula]
        matched_until = left_side = right_side = NONE
        for at in range(formulas.starts[formula], formulas.starts[formula + 1]):
            if not is_symbol(tokens[at]):
                continue
            row[Match.TOTAL.value] += rarity[tokens[at]]
            polarity = polarities[at]
            if tokens[at] == Connective.EQUAL and polarity == 1 and at + 1 < ends[at]:
                left_side, right_side = at + 1, ends[at + 1]
            instance = last_use[tokens[at]] if inside[at] and at >= matched_until else NONE
            matched = opposed = False
            for _ in range(MAX_MATCH_ATTEMPTS):
                if instance == NONE or opposed or (matched and polarity == Polarity.TERM):
                    break
                if generalises(tokens, ends, at, instance):
                    matched, opposed = True, polarity * polarities[instance] <= 0
                instance = earlier_use[instance]
            if matched:
                matched_until = ends[at]
                weight = np.float32(0)
                for token in tokens[at:matched_until]:
                    weight += rarity[token] if token >= 0 else 0
                row[Match.ALL_MATCHED.value] += weight
                row[Match.MATCHED_ATOMS.value] += polarity != Polarity.TERM
                row[Match.OPPOSED_ATOMS.value] += opposed
                for column, applies in (
                    (Match.BEST_MATCHED.value, True),
                    (Match.BEST_SIDE.value, at in (left_side, right_side)),
                    (Match.BEST_CONCLUSION.value, opposed and polarity >= 0),
                    (Match.BEST_CONDITION.value, opposed and polarity <= 0),
                ):
                    row[column] = max(row[column], weight * applies)
    return table


@allocating_kernel
def describe_forms(formulas: Formulas) -> tuple[Table, Words]:
    """Each formula's `Form`, and the symbol that it defines, or else 0.

    A definition is an equation or equivalence, under any conditions, whose left side has only
    variables for arguments, or else whose right side has.
    """
    tokens, ends, polarities = formulas.tokens, formulas.ends, formulas.polarities
    table = np.zeros((FORMS, len(formulas.roles)), np.float32)
    defined = np.zeros(len(formulas.roles), np.int32)
    for formula in range(len(defined)):
        row = table[:, formula]
        for at in range(formulas.starts[formula], formulas.starts[formula + 1]):
            token, polarity = tokens[at], polarities[at]
            if token < 0:
                row[Form.VARIABLES.value] = max(row[Form.VARIABLES.value], -token)
            elif is_symbol(token):
                row[Form.APPLICATIONS.value] += ends[at] > at + 1
                row[Form.POSITIVE_ATOMS.value] += polarity == Polarity.POSITIVE
                row[Form.NEGATIVE_ATOMS.value] += polarity == Polarity.NEGATIVE
                row[Form.TWO_WAY_ATOMS.value] += polarity == Polarity.BOTH
            row[Form.EXISTENTIALS.value] += token == Connective.EXISTS
            row[Form.EQUATIONS.value] += token == Connective.EQUAL
            if token != Connective.EQUAL and token != Connective.EQUIVALENT:
                continue
            side = at + 1
            while side < ends[at]:
                # In Mizar's definitions by cases, the symbol stands in `X = f(Y) <=> ...`.
                is_cased = tokens[side] == Connective.EQUAL and side + 2 < ends[side]
                head = side + 2 if is_cased and tokens[side + 1] < 0 else side
                flat = tokens[head] >= CONNECTIVES and polarity == Polarity.POSITIVE
                for argument in tokens[head + 1 : ends[head]]:
                    flat &= argument < 0
                if flat and not defined[formula]:
                    defined[formula] = tokens[head]
                row[Form.BARE_SIDES.value] += tokens[side] < 0
                side = ends[side]
    return table, defined


@allocating_kernel
def support(formulas: Formulas, rarity: Weights, strengths: Weights) -> tuple[Table, Weights]:
    """Each formula lends its strength to its symbols, and a symbol has the most that it is lent.

    Returns each formula's `Support`, leaving out what it lent itself, and each symbol's support.
    """
    starts, symbols = formulas.symbol_starts, formulas.symbols
    most, second = np.zeros(len(rarity), np.float32), np.zeros(len(rarity), np.float32)
    for formula, strength in enumerate(strengths):
        for at in range(starts[formula], starts[formula + 1] if strength else 0):
            second[symbols[at]] = max(second[symbols[at]], min(most[symbols[at]], strength))
            most[symbols[at]] = max(most[symbols[at]], strength)
    table = np.empty((SUPPORTS, len(strengths)), np.float32)
    for formula, strength in enumerate(strengths):
        total = lent = top_rarity = of_rarest = np.float32(0)
        least = np.float32(1)
        for at in range(starts[formula], starts[formula + 1]):
            symbol = symbols[at]
            given = second[symbol] if most[symbol] == strength else most[symbol]
            total, lent = total + rarity[symbol], lent + given * rarity[symbol]
            least = min(least, given)
            if rarity[symbol] > top_rarity:
                top_rarity, of_rarest = rarity[symbol], given
        table[Support.MEAN.value, formula] = lent / total if total else 1
        table[Support.LEAST.value, formula] = least
        table[Support.RAREST.value, formula] = of_rarest
        table[Support.LENT.value, formula] = lent
        table[Support.LACKING.value, formula] = total - lent
    return table, most


@allocating_kernel
def unreachable(formulas: Formulas, goal: Mask) -> Mask:
    """The formulas with symbols that no chain of shared symbols leads to from the goal."""
    starts, symbols = formulas.symbol_starts, formulas.symbols
    # A forest of the symbols that occur together. The goal's are joined under 0, a connective.
    above = np.arange(len(formulas.names))
    for formula, is_goal in enumerate(goal):
        for at in range(starts[formula], starts[formula + 1]):
            first = root_of(above, 0 if is_goal else symbols[starts[formula]])
            second = root_of(above, symbols[at])
            above[max(first, second)] = min(first, second)
    found = np.zeros(len(goal), np.bool_)
    for formula in range(len(goal)):
        if starts[formula] < starts[formula + 1]:
            found[formula] = root_of(above, symbols[starts[formula]]) != 0
    return found


@kernel
def root_of(above: NDArray[np.int64], symbol: int) -> int:
    while above[symbol] != symbol:
        above[symbol] = above[above[symbol]]
        symbol = above[symbol]
    return symbol
