"""A library's conventions: its theorems, and counts of how their names fit their statements.

Everything learned from names is a count, so one theorem can be taken out exactly: inside
`without`, nothing depends on that theorem's name.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from harness.naming.index import Floats, Index, Postings
from harness.naming.profile import Profile, Query, kind_of
from harness.naming.stems import Stems, folded_words, split_name
from harness.naming.theorem import Theorem

EDGE = ""
"""Stands before a name's first stem and after its last."""

_WEIGHT_POWER = 1.0
_STEMS_OF_A_SYMBOL = 8
_SPELLING_BONUS = 0.4


class Entry(NamedTuple):
    name: str
    source: str
    identity: str
    profile: Profile


class Library:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.stems = [split_name(entry.name) for entry in entries]
        self.index = Index([entry.profile.features for entry in entries])
        self.hidden: int | None = None
        self.symbol_counts: Counter[str] = Counter()
        self.stem_counts: Counter[str] = Counter()
        self.pair_counts: Counter[tuple[str, str]] = Counter()
        self._stems_by_symbol: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._upper_case_lead = 0
        self._usual_stems: dict[str, list[str]] = {}
        self._totals = self.index.totals(_WEIGHT_POWER)
        self._by_name: defaultdict[Stems, list[int]] = defaultdict(list)
        self._by_tail: defaultdict[Stems, list[int]] = defaultdict(list)
        self._by_identity: defaultdict[str, list[int]] = defaultdict(list)
        for at, stems in enumerate(self.stems):
            self._by_identity[entries[at].identity].append(at)
            self._by_name[stems].append(at)
            self._by_tail[stems[1:]].append(at)
            self._count(at, 1)

    @classmethod
    def of(cls, theorems: Sequence[Theorem], queries: Sequence[Query]) -> "Library":
        """`queries` describes the theorems, in the same order."""
        pairs = zip(theorems, queries, strict=True)
        return cls([Entry(t.name, t.source, t.identity, query.profile) for t, query in pairs])

    def _count(self, at: int, change: int) -> None:
        entry, stems = self.entries[at], set(self.stems[at])
        self._upper_case_lead += change if entry.name.isupper() else -change
        for stem in (EDGE, *stems):
            self.stem_counts[stem] += change
        for pair in set(pairwise((EDGE, *self.stems[at], EDGE))):
            self.pair_counts[pair] += change
        for symbol in entry.profile.symbols:
            self.symbol_counts[symbol] += change
            self._usual_stems.pop(symbol, None)
            together = self._stems_by_symbol[symbol]
            for stem in stems:
                together[stem] = together.get(stem, 0) + change

    @contextmanager
    def without(self, at: int) -> Iterator[None]:
        self.hidden = at
        self._count(at, -1)
        try:
            yield
        finally:
            self._count(at, 1)
            self.hidden = None

    def named(self, stems: Stems) -> list[int]:
        """The theorems with this name."""
        return [at for at in self._by_name.get(stems, ()) if at != self.hidden]

    def stating(self, identity: str) -> list[int]:
        """The theorems that say just this."""
        return [at for at in self._by_identity.get(identity, ()) if at != self.hidden]

    def ending_in(self, tail: Stems) -> list[int]:
        """The theorems whose name is one stem and then this tail."""
        return [at for at in self._by_tail.get(tail, ()) if at != self.hidden] if tail else []

    def cased(self, word: str) -> str:
        """A symbol's word as this library's names would have it."""
        return word.upper() if self._upper_case_lead > 0 else word

    def similarities(self, postings: Postings) -> Floats:
        """The IDF-weighted cosine between a query and every theorem."""
        own = (self.index.weights(postings.counts) ** _WEIGHT_POWER).sum()
        cosines = self.index.overlap(postings, _WEIGHT_POWER)
        cosines /= np.sqrt(self._totals * own)
        if self.hidden is not None:
            cosines[self.hidden] = 0.0
        return cosines

    def together(self, stem: str, symbol: str) -> int:
        """How many theorems have the stem in their name and the symbol in their statement."""
        stems = self._stems_by_symbol.get(symbol)
        return stems.get(stem, 0) if stems else 0

    def symbols_with(self, stem: str) -> dict[str, int]:
        """The symbols of the theorems whose names have the stem, each with its count."""
        return {s: stems[stem] for s, stems in self._stems_by_symbol.items() if stems.get(stem)}

    def usual_stems(self, symbol: str) -> list[str]:
        """The stems that are most often in the name when the symbol is in the statement."""
        if symbol not in self._usual_stems:
            stems = self._stems_by_symbol.get(symbol, {})
            top = heapq.nlargest(_STEMS_OF_A_SYMBOL, zip(stems.values(), stems, strict=True))
            self._usual_stems[symbol] = [stem for count, stem in top if count]
        return self._usual_stems[symbol]

    def link(self, stem: str, symbol: str) -> float:
        """How strongly a stem stands for a symbol: they occur together, or are spelled alike."""
        strength = 0.0
        if together := self.together(stem, symbol):
            strength = together / math.sqrt(
                (self.stem_counts[stem] + 1) * (self.symbol_counts[symbol] + 1)
            )
            if kind_of(symbol):
                strength *= together / (self.stem_counts[stem] + 1)
        words = folded_words(symbol)
        if stem.upper() in words:
            strength += _SPELLING_BONUS * (1 if stem.upper() == words[-1] else 0.5)
        return strength
