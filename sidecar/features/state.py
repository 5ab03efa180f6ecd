"""What the sidecar knows of one search, as arrays that kernels read and write.

Only input and processed clauses are kept, each in a *slot*, as only they can be parents. What is
known of all other clauses sits in hash tables of a fixed size.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lemmata.sidecar.features.tables import Priors
from lemmata.sidecar.wire import MAX_LITERALS, MAX_TOKENS, MAX_VARIABLES, Words

Records = NDArray[Any]
Hashes = NDArray[np.int64]

TABLE_SIZE = 1 << 18
MAX_GOAL_TRIGGERS = 8
FAR = 255
AXIOM_BITS = 128
INDEXED_ARGUMENTS = 3


def record(integers: str, hashes: str = "", reals: str = "", **rows: int) -> np.dtype[np.void]:
    """`rows` gives the names and lengths of arrays of integers."""
    groups = ((hashes, "i8"), (integers, "i4"), (reals, "f4"))
    fields = [(name, kind) for names, kind in groups for name in names.split()]
    return np.dtype([*fields, *((name, "i4", size) for name, size in rows.items())], align=True)


TOTALS = record(
    "symbols slots last_id stamp processed inputs goals input_units input_horn input_equations"
    " goal_symbols goal_rarity goal_triggers",
    hashes="goal_types",
    axiom_uses=AXIOM_BITS,
)

# `label` stands for the name, and is alike for all made-up symbols of a kind and arity.
# `level` is the distance from the conjecture by SInE triggering. The `positive` and `negative`
# counts are of literals that the symbol heads.
SYMBOL = record(
    "arity flags type name_hash stamp in_goal level rarity input_clauses processed_clauses"
    " goal_positive goal_negative input_positive input_negative"
    " eligible_positive eligible_negative units_positive units_negative",
    hashes="label",
)

# The leaves of a clause's derivation are its input ancestors, counted with repetition; `axioms_*`
# and `goals` are the same as bit sets. `origin` is the leaf reached by following first parents.
# `wait` is how long it was passed over, and so what the search thought of it. `stale` counts the
# steps since an input last joined the ancestry. `largest` and `longest` are of derived ancestors.
# `surprise` adds up, over its distinct axioms, how unlikely the ranker thought their use.
SLOT = record(
    "depth goal_distance size literals variables born children kept_children prior least_prior rule"
    " positives goal_share wait longest_wait largest longest least_step_prior stale"
    " worst_rank least_score unifier_steps extensionality_steps instantiation_steps",
    hashes="abstract skeleton origin origins axioms_low axioms_high goals",
    reals="leaves goal_leaves leaf_priors steps waits step_priors leaf_ranks surprise",
)

# A term's `exact` hash tells Skolem symbols apart and its `abstract` hash does not. Neither tells
# variables apart; a clause's `exact` hash does.
CLAUSE = record(
    "kind flags rule rewrites simplify_reflects parents first_parent second_parent"
    " literals size depth variables symbols paths terms keys"
    " flexible_terms lambdas bound_variables partial_applications connectives",
    hashes="exact abstract skeleton",
)
LITERAL = record(
    "flags positive head size depth variable_occurrences bare_sides flexible_sides left_size",
    hashes="exact abstract left variable_set",
    arguments=INDEXED_ARGUMENTS,
)
TERM = record("size ground", hashes="exact abstract")
VARIABLE = record("occurrences order type", hashes="positions")
OPEN_TERM = record("missing start variables_before", hashes="exact abstract label path")


class Briefing(NamedTuple):
    """What the plan found out, for a search's start.

    `renamings` are sorted, and each has a name hash above the one that the model knows it by.
    `relevance` is that of each input clause's formula, or 0.
    """

    renamings: Hashes
    relevance: Words

    @classmethod
    def of(cls, names: Words, known_as: Words, relevance: Words) -> Self:
        pairs = names.astype(np.int64) << 32 | known_as.astype(np.uint32)
        return cls(np.sort(pairs[names != known_as]), np.array(relevance, np.int32))


NO_BRIEFING = Briefing(np.zeros(0, np.int64), np.zeros(0, np.int32))


class Search(NamedTuple):
    totals: Records
    symbols: Records
    slots: Records
    goal_triggers: Hashes
    known: NDArray[np.uint32]
    generated: NDArray[np.uint32]
    priors: Priors
    renamings: Hashes
    relevance: Words
    # The clause in hand:
    clause: Records
    lineage: Records
    literals: Records
    terms: Records
    variables: Records
    clause_symbols: NDArray[np.int32]
    keys: Hashes
    open_terms: Records


def new_search(priors: Priors, briefing: Briefing = NO_BRIEFING) -> Search:
    return Search(
        totals=np.zeros(1, TOTALS),
        symbols=np.zeros(256, SYMBOL),
        slots=np.zeros(1024, SLOT),
        goal_triggers=np.zeros(MAX_GOAL_TRIGGERS, np.int64),
        known=np.zeros(TABLE_SIZE, np.uint32),
        generated=np.zeros(TABLE_SIZE, np.uint32),
        priors=priors,
        renamings=briefing.renamings,
        relevance=briefing.relevance,
        clause=np.zeros(1, CLAUSE),
        lineage=np.zeros(1, SLOT),
        literals=np.zeros(MAX_LITERALS, LITERAL),
        terms=np.zeros(MAX_TOKENS, TERM),
        variables=np.zeros(MAX_VARIABLES, VARIABLE),
        clause_symbols=np.zeros(MAX_TOKENS, np.int32),
        keys=np.zeros(3 * MAX_TOKENS, np.int64),
        open_terms=np.zeros(MAX_TOKENS + 1, OPEN_TERM),
    )


def grown(table: Records, size: int) -> Records:
    if size <= len(table):
        return table
    larger = np.zeros(size + size // 2, table.dtype)
    larger[: len(table)] = table
    return larger


def with_room(search: Search, symbols: int, slots: int) -> Search:
    if symbols <= len(search.symbols) and slots <= len(search.slots):
        return search
    return search._replace(symbols=grown(search.symbols, symbols), slots=grown(search.slots, slots))
