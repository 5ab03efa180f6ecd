"""Building a ranker's lexicon and library from recorded problems and their proofs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lemmata.sidecar.premises.formulas import Formulas, keys_of
from lemmata.sidecar.premises.lexicon import recognise
from lemmata.sidecar.premises.library import pattern_rarity
from lemmata.sidecar.premises.ranker import NOTHING, Lexicon, Library, among, offsets, runs
from lemmata.sidecar.premises.ranking import Goal
from lemmata.sidecar.wire import Mask, Words

# The lexicon is sorted anew when it has read so many more problems, or a quarter more.
MAX_BATCH = 512
MAX_STATEMENTS = 200_000


class ProvedGoal(NamedTuple):
    """What the library keeps of a theorem. All but `patterns` are sorted."""

    key: int
    patterns: Words
    premises: Words
    seen: Words
    used: Words

    @classmethod
    def of(cls, goal: Goal, used: Mask) -> ProvedGoal:
        identities, used = goal.identities, used & ~goal.mask
        return cls(
            goal.key,
            goal.patterns.keys.copy(),
            np.unique(identities[0, used]),
            np.unique(identities[:, ~goal.mask]),
            np.unique(identities[:, used]),
        )

    def joined(self, other: ProvedGoal) -> ProvedGoal:
        """With the premises of another problem that has the same goal."""
        return self._replace(
            premises=np.union1d(self.premises, other.premises),
            seen=np.union1d(self.seen, other.seen),
            used=np.union1d(self.used, other.used),
        )


class Statements(NamedTuple):
    """Entries of a lexicon, in any order."""

    shapes: Words
    sizes: Words
    names: Words
    keys: Words

    def chosen(self, entries: Words) -> Statements:
        starts = offsets(self.sizes)
        names = self.names[runs(starts[entries], starts[entries + 1])]
        return Statements(self.shapes[entries], self.sizes[entries], names, self.keys[entries])


def statements_of(formulas: Formulas) -> Statements:
    sizes = np.diff(formulas.symbol_starts)
    return Statements(formulas.shapes, sizes, formulas.names[formulas.symbols], keys_of(formulas))


def extended(lexicon: Lexicon, parts: Sequence[Statements]) -> Lexicon:
    if not parts:
        return lexicon
    new = Statements._make(map(np.concatenate, zip(*parts, strict=True)))
    distinct = np.sort(np.unique(new.keys, return_index=True)[1])
    new = new.chosen(distinct[: max(MAX_STATEMENTS - len(lexicon.keys), 0)].astype(np.int32))
    old = Statements(lexicon.shapes, np.diff(lexicon.starts), lexicon.names, lexicon.keys)
    both = Statements._make(map(np.concatenate, zip(old, new, strict=True)))
    shapes, sizes, names, keys = both.chosen(
        np.argsort(both.shapes, kind="stable").astype(np.int32)
    )
    return Lexicon(shapes, offsets(sizes), names, np.sort(keys))


def build_lexicon(problems: Iterable[Formulas], lexicon: Lexicon) -> Lexicon:
    """Each problem is read with what the earlier ones taught, so that their names stay."""
    pending: list[Statements] = []
    for done, formulas in enumerate(problems):
        statements = statements_of(recognise(formulas, lexicon))
        is_new = ~among(lexicon.keys, statements.keys) & (statements.sizes > 0) & ~formulas.goal()
        pending.append(statements.chosen(np.flatnonzero(is_new).astype(np.int32)))
        if len(pending) > min(done // 4, MAX_BATCH):
            lexicon, pending = extended(lexicon, pending), []
    return extended(lexicon, pending)


def build_library(theorems: Sequence[ProvedGoal], base: Library) -> Library:
    """The base library with more theorems. What was seen once and never used is left out."""

    def joined(first: Words, rest: Iterable[Words]) -> Words:
        return np.concatenate([first, *rest]).astype(np.int32)

    def lengths(arrays: Iterable[Words]) -> Words:
        return np.array([len(array) for array in arrays], np.int32)

    goals = joined(base.goals, [np.array([each.key for each in theorems], np.int32)])
    patterns = joined(base.patterns, (each.patterns for each in theorems))
    numbers = np.arange(len(base.goals), len(goals), dtype=np.int32)
    owners = joined(base.pattern_theorems, [numbers.repeat(lengths(t.patterns for t in theorems))])
    order = np.argsort(patterns, kind="stable")
    _, counts = np.unique(patterns, return_counts=True)
    squares = pattern_rarity(len(goals), counts + 1).repeat(counts) ** 2
    sizes = joined(np.diff(base.premise_starts), [lengths(each.premises for each in theorems)])

    seen_keys, seen = np.unique(joined(NOTHING, (t.seen for t in theorems)), return_counts=True)
    used_keys, used = np.unique(joined(NOTHING, (t.used for t in theorems)), return_counts=True)
    recurring = (seen > 1) | among(used_keys, seen_keys)
    identities = np.union1d(base.identities, seen_keys[recurring])

    def tally(*parts: tuple[Words, np.ndarray]) -> Words:
        totals = np.zeros(len(identities), np.int32)
        for keys, amounts in parts:
            totals[np.searchsorted(identities, keys)] += amounts.astype(np.int32)
        return totals

    return Library(
        goals=goals,
        norms=np.sqrt(np.bincount(owners[order], squares, len(goals))).astype(np.float32),
        premise_starts=offsets(sizes),
        premises=joined(base.premises, (each.premises for each in theorems)),
        patterns=patterns[order],
        pattern_theorems=owners[order],
        identities=identities,
        seen=tally((base.identities, base.seen), (seen_keys[recurring], seen[recurring])),
        used=tally((base.identities, base.used), (used_keys, used)),
    )
