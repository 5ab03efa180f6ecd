"""A ranker as a model stores it: two forests, a library of proofs, and a lexicon of statements.

This module does not import Numba, so that a model can be read without it.
"""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lemmata.archive import read_array, require
from lemmata.sidecar.forest import Forest, columns_of, forest_arrays, read_forest
from lemmata.sidecar.wire import Mask, Words

Weights = NDArray[np.float32]


def each(prefixes: str, suffixes: str) -> tuple[str, ...]:
    return tuple(f"{first}_{last}" for first in prefixes.split() for last in suffixes.split())


SUPPORT = "mean least rarest lent lacking"

# Models store these names. `ranking.py` computes the features, family by family.
FIRST_FEATURES = (
    # The axiom by itself, and the problem
    *("variables", "equations", "existentials", "applications", "bare_sides", "size", "symbols"),
    *each("positive negative two_way", "atoms"),
    *("defined_symbol_occurrences", "is_hypothesis", "is_definition"),
    *("formulas", "goal_formulas", "goal_patterns"),
    # The patterns that it shares with the goal
    *each("goal_share_of own_share_of", "symbol pair term"),
    *("likeness", "likeness_rank", "likeness_nearby"),
    # Its terms that have an instance in the goal
    *each("match", "total all_matched matched_atoms opposed_atoms share rank"),
    *each("match_best", "matched side conclusion condition"),
    "unopposed_atoms",
    # Its symbols in the goal, and after following definitions, near axioms or the library's votes
    *each("conjecture", SUPPORT),
    *each("goal unfolded twice_unfolded one_step two_steps voted", f"{SUPPORT} defined"),
    # Its place in the file
    *("place", *each("place", "from_start from_end from_goal of_goal of_likeness")),
    # What the library says of it
    *each("vote", "of_nearest of_near of_all shared_out for_itself for_each_use"),
    *each("statement shape name", "seen used use_rate"),
    *("nearest_theorem", "axioms_known"),
)
SECOND_FEATURES = (
    *each("first", "chance rank chance_nearby"),
    *each("best likely", f"{SUPPORT} defined"),
)
FEATURES = (*FIRST_FEATURES, *SECOND_FEATURES)


def offsets(sizes: Words) -> Words:
    """Where each of so many consecutive runs starts, and then where the last ends."""
    starts = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=starts[1:])
    return starts


def are_offsets(starts: Words, count: int, total: int) -> bool:
    is_framed = len(starts) == count + 1 and starts[0] == 0 and starts[-1] == total
    return bool(is_framed and np.all(starts[:-1] <= starts[1:]))


def runs(starts: Words, ends: Words) -> NDArray[np.int64]:
    """All the indices from each start up to its end."""
    sizes = ends - starts
    return np.arange(sizes.sum()) + np.repeat(starts - offsets(sizes)[:-1], sizes)


def among(known: Words, keys: Words) -> Mask:
    """Which of the keys are in the sorted array."""
    if not len(known):
        return np.zeros(len(keys), np.bool_)
    return np.asarray(known.take(np.searchsorted(known, keys), mode="clip") == keys)


class Lexicon(NamedTuple):
    """Statement n has `shapes[n]`, which are sorted, and its `names` from `starts[n]` on.

    `keys` has the statements' keys, sorted.
    """

    shapes: Words
    starts: Words
    names: Words
    keys: Words

    def is_whole(self) -> bool:
        return are_offsets(self.starts, len(self.shapes), len(self.names))


NOTHING = np.zeros(0, np.int32)
NO_LEXICON = Lexicon(NOTHING, offsets(NOTHING), NOTHING, NOTHING)


class Library(NamedTuple):
    """Theorem n has the key `goals[n]`, and its `premises` from `premise_starts[n]` on.

    `patterns` are sorted, and each is beside a theorem that has it. `norms` are the lengths of the
    theorems as vectors of their patterns' rarities. `identities` are sorted too, and each was
    `seen` in the problems of so many theorems, and `used` in the proofs of so many.
    """

    goals: Words
    norms: Weights
    premise_starts: Words
    premises: Words
    patterns: Words
    pattern_theorems: Words
    identities: Words
    seen: Words
    used: Words

    def is_whole(self) -> bool:
        theorems = self.pattern_theorems
        return bool(
            are_offsets(self.premise_starts, len(self.goals), len(self.premises))
            and len(self.norms) == len(self.goals)
            and np.all(np.isfinite(self.norms) & (self.norms >= 0))
            and len(theorems) == len(self.patterns)
            and np.all((theorems >= 0) & (theorems < len(self.goals)))
            and len(self.identities) == len(self.seen) == len(self.used)
        )


NO_LIBRARY = Library(NOTHING, np.zeros(0, np.float32), offsets(NOTHING), *[NOTHING] * 6)


@dataclass(frozen=True, eq=False)
class Ranker:
    """The first forest reads FIRST_FEATURES, and the second all of FEATURES."""

    first: Forest
    second: Forest
    library: Library
    lexicon: Lexicon

    def arrays(self) -> dict[str, Any]:
        parts = {"library": self.library._asdict(), "lexicon": self.lexicon._asdict()}
        return {
            **forest_arrays(self.first, "first"),
            **forest_arrays(self.second, "second"),
            **{f"{part}_{name}": array for part in parts for name, array in parts[part].items()},
        }

    @classmethod
    def read(cls, archive: Any, features: list[str]) -> Self:
        """Everything that the kernels take on trust is checked here."""
        columns = columns_of(features, FEATURES)
        early = len(list(takewhile(FIRST_FEATURES.__contains__, features)))
        library = Library._make(
            read_array(archive, f"library_{name}", array.dtype.type)
            for name, array in NO_LIBRARY._asdict().items()
        )
        lexicon = Lexicon._make(
            read_array(archive, f"lexicon_{n}", np.int32) for n in Lexicon._fields
        )
        require(library.is_whole() and lexicon.is_whole(), "the ranker's library is damaged")
        return cls(
            read_forest(archive, "first", columns[:early]),
            read_forest(archive, "second", columns),
            library,
            lexicon,
        )
