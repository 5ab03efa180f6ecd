"""What the input clauses say before the search starts: the conjecture, and what lies near it."""

import math

from lemmata.sidecar.features.higher_order import types_of
from lemmata.sidecar.features.reading import NO_SYMBOL, read_clause
from lemmata.sidecar.features.records import MADE_UP
from lemmata.sidecar.features.search import note_parts
from lemmata.sidecar.features.state import FAR, MAX_GOAL_TRIGGERS, Search
from lemmata.sidecar.features.tables import IN_GOAL, IN_INPUT
from lemmata.sidecar.jit import kernel
from lemmata.sidecar.wire import ClauseFlag, LiteralFlag, Words

SINE_LEVELS = 4
SINE_TOLERANCE = 2


@kernel
def count_input(search: Search) -> None:
    totals, clause = search.totals[0], search.clause[0]
    is_goal = clause["flags"] & ClauseFlag.GOAL
    note_parts(search, IN_GOAL | IN_INPUT if is_goal else IN_INPUT)
    for number in search.clause_symbols[: clause["symbols"]]:
        symbol = search.symbols[number]
        symbol["input_clauses"] += 1
        if is_goal:
            symbol["in_goal"], symbol["level"] = 1, 0
    positives = equations = 0
    for literal in search.literals[: clause["literals"]]:
        positive = literal["positive"]
        positives += positive
        equations += literal["flags"] & LiteralFlag.EQUATION != 0
        if literal["head"] != NO_SYMBOL:
            head = search.symbols[literal["head"]]
            head["input_positive"] += positive
            head["input_negative"] += 1 - positive
            head["goal_positive"] += is_goal * positive
            head["goal_negative"] += is_goal * (1 - positive)
    totals["inputs"] += 1
    totals["goals"] += is_goal
    totals["goal_types"] |= is_goal * types_of(search)
    totals["input_units"] += clause["literals"] == 1
    totals["input_horn"] += positives <= 1
    totals["input_equations"] += equations > 0


@kernel
def spread_level(search: Search, level: int) -> None:
    """SInE: a clause is reached through one of its rarest symbols, and brings in the others."""
    numbers = search.clause_symbols[: search.clause[0]["symbols"]]
    rarest = rarest_reached = 1 << 40
    for number in numbers:
        symbol = search.symbols[number]
        if not symbol["flags"] & MADE_UP:
            rarest = min(rarest, symbol["input_clauses"])
        if symbol["level"] < level:
            rarest_reached = min(rarest_reached, symbol["input_clauses"])
    if rarest_reached <= SINE_TOLERANCE * min(rarest, search.totals[0]["inputs"]):
        for number in numbers:
            search.symbols[number]["level"] = min(search.symbols[number]["level"], level)


@kernel
def weigh_symbols(search: Search) -> None:
    """Rarity is inverse document frequency. The conjecture's rarest names are its triggers."""
    totals = search.totals[0]
    symbols = search.symbols[: totals["symbols"]]
    for symbol in symbols:
        if symbol["input_clauses"]:
            symbol["rarity"] = 1 + int(8 * math.log2(totals["inputs"] / symbol["input_clauses"]))
            totals["goal_symbols"] += symbol["in_goal"]
            totals["goal_rarity"] += symbol["in_goal"] * symbol["rarity"]
    for rarity in range(FAR, 0, -1):
        for symbol in symbols:
            is_trigger = symbol["in_goal"] and not symbol["flags"] & MADE_UP
            if (
                is_trigger
                and symbol["rarity"] == rarity
                and totals["goal_triggers"] < MAX_GOAL_TRIGGERS
            ):
                search.goal_triggers[totals["goal_triggers"]] = symbol["label"]
                totals["goal_triggers"] += 1


@kernel
def study_problem(search: Search, words: Words, inputs: Words) -> None:
    for level in range(SINE_LEVELS + 1):
        for start in inputs:
            read_clause(search, words, start)
            if level == 0:
                count_input(search)
            else:
                spread_level(search, level)
    weigh_symbols(search)
