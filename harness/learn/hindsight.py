"""Hindsight: a search that proved nothing is relabelled as the proof of something that it derived.

The fact is a ground unit clause that descends from the conjecture. Its negation takes the place of
an axiom that it does not need, so the features see it as a part of the goal. Its ancestors are then
the useful clauses.
"""

import numpy as np

from lemmata.sidecar.features.replay import Replay
from lemmata.sidecar.wire import (
    SYMBOL_BITS,
    ClauseFlag,
    ClauseWord,
    LiteralFlag,
    Record,
    Words,
)

MAX_FACT_WORDS = 20
ANCESTORS = range(8, 61)
# A fact from this first part of the search came too easily.
EARLY = 0.25


def parents_and_literals(replay: Replay, record: int) -> tuple[Words, Words]:
    clause = replay.words[replay.starts[record] :]
    end = ClauseWord.END + clause[ClauseWord.PARENTS]
    return clause[ClauseWord.END : end], clause[end : end + clause[ClauseWord.TOKENS]]


def is_ground_unit(replay: Replay, literals: Words) -> bool:
    if not 0 < len(literals) < MAX_FACT_WORDS or literals.min() < 0:
        return False
    open_terms = 2 if literals[0] & LiteralFlag.EQUATION else 1
    for read, token in enumerate(literals[1:].tolist(), 2):
        unusual = token >> SYMBOL_BITS
        open_terms += (unusual - 1 if unusual else replay.search.symbols[token]["arity"]) - 1
        if not open_terms:
            return read == len(literals)
    return False


def in_hindsight(failure: Replay, generator: np.random.Generator) -> Replay | None:
    """The search up to one such fact, as a proof. None if it derived none."""
    slots = np.flatnonzero((failure.kinds == Record.INPUT) | (failure.kinds == Record.PROCESSED))
    is_goal = failure.words[failure.starts[slots] + ClauseWord.FLAGS] & ClauseFlag.GOAL > 0
    ancestries: list[int] = []
    facts = []
    for slot, record in enumerate(slots):
        parents, literals = parents_and_literals(failure, int(record))
        ancestries.append(1 << slot)
        for parent in parents:
            ancestries[slot] |= ancestries[parent]
        is_deep = slot > EARLY * len(slots) and ancestries[slot].bit_count() in ANCESTORS
        if is_deep and is_goal[slot] and is_ground_unit(failure, literals):
            facts.append((slot, literals))
    if not facts:
        return None
    slot, (flags, *atom) = facts[generator.integers(len(facts))]
    needed = np.array([ancestries[slot] >> each & 1 for each in range(len(slots))], np.bool_)
    spare = slots[(failure.kinds[slots] == Record.INPUT) & ~needed & ~is_goal]
    if not len(spare):
        return None
    head = np.zeros(ClauseWord.END, np.int32)
    head[0], head[ClauseWord.ID] = Record.INPUT, failure.ids[spare[-1]]
    head[ClauseWord.FLAGS], head[ClauseWord.TOKENS] = ClauseFlag.GOAL, 1 + len(atom)
    negated = flags & LiteralFlag.EQUATION | ~flags & LiteralFlag.POSITIVE
    words = np.concatenate([failure.words, head, [negated, *atom]], dtype=np.int32)
    starts = failure.starts[: slots[slot] + 1].copy()
    starts[spare[-1]] = len(failure.words)
    proof = failure.ids[[*slots[needed], spare[-1]]]
    return Replay(failure.search, words, starts, np.column_stack([proof, proof]))
