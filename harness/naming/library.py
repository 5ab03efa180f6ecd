"""A library: named theorems, indexed by their features, with counts of how names match statements.

The weight of a feature that d of n theorems have is its inverse document frequency, log(n / d).

Everything learned from names is a count, so one theorem can be taken out exactly: inside
`without`, nothing depends on that theorem's name.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lemmata.harness.naming.features import FeatureHashes, NamingQuery, StatementProfile, describe
from lemmata.harness.naming.theorem import (
    Stems,
    SymbolKind,
    Theorem,
    folded_words,
    kind_of,
    split_name,
)

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

EDGE = ""
"""Stands before a name's first stem and after its last."""

_STEMS_OF_A_SYMBOL = 8
_SPELLING_BONUS = 0.4
_SHAPE_BONUS = 0.2

_Change = Callable[[Counter[Any], Iterable[Any]], None]

_SymbolCounts = tuple[dict[str, int], float, bool, Stems]
"""What `strongest_link` needs of a symbol, ready to hand: it runs a thousand times a query."""


class Postings(NamedTuple):
    """The theorems that have a query's first feature, then those with its second, and so on."""

    theorems: Ints
    counts: Ints
    """For each feature of the query, how many theorems have it."""


class FeatureIndex:
    def __init__(self, features: Sequence[FeatureHashes]) -> None:
        self.size = len(features)
        theorems = np.repeat(np.arange(self.size, dtype=np.uint64), list(map(len, features)))
        # Sorting packed pairs is several times faster than `argsort`.
        pairs = np.sort(np.concatenate(features).astype(np.uint64) << 32 | theorems)
        self._hashes = (pairs >> 32).astype(np.uint32)
        self._theorems = pairs.astype(np.uint32).astype(np.intp)

    def weights(self, counts: Ints) -> Floats:
        # One is added so that a library of one theorem has weights too.
        return np.log((self.size + 1) / np.maximum(counts, 1))

    def postings(self, query: FeatureHashes) -> Postings:
        starts = np.searchsorted(self._hashes, query)
        counts = np.searchsorted(self._hashes, query, side="right") - starts
        slices = zip(starts.tolist(), (starts + counts).tolist(), strict=True)
        theorems = np.concatenate([self._theorems[start:end] for start, end in slices])
        return Postings(theorems, counts)

    def overlap(self, postings: Postings, power: float) -> Floats:
        """For every theorem, the sum of w ** power over the features it shares with the query."""
        weights = np.repeat(self.weights(postings.counts) ** power, postings.counts)
        return np.bincount(postings.theorems, weights, self.size).astype(np.float64, copy=False)

    def totals(self) -> Floats:
        """For every theorem, the sum of its features' weights."""
        counts = np.unique(self._hashes, return_counts=True)[1]
        weights = np.repeat(self.weights(counts), counts)
        return np.bincount(self._theorems, weights, self.size).astype(np.float64, copy=False)


def table_of(rows: Sequence[tuple[float, ...]], width: int) -> Floats:
    """Several times faster than `np.array` on named tuples."""
    return np.fromiter(chain.from_iterable(rows), np.float64).reshape(len(rows), width)


def best(scores: Floats, count: int) -> Ints:
    """The indices of the highest positive scores, highest first. Ties go to the earlier one."""
    least = np.partition(scores, -count)[-count] if count < len(scores) else 0.0
    indices = np.flatnonzero((scores >= least) & (scores > 0))
    return indices[np.argsort(-scores[indices], kind="stable")[:count]]


class KnownTheorem(NamedTuple):
    name: str
    source: str
    identity: str
    profile: StatementProfile


class TheoremLibrary:
    def __init__(self, entries: Sequence[KnownTheorem]) -> None:
        self.entries = entries
        self.stems = [split_name(entry.name) for entry in entries]
        self.index = FeatureIndex([entry.profile.features for entry in entries])
        self.hidden: int | None = None
        self.symbol_counts: Counter[str] = Counter()
        self.stem_counts: Counter[str] = Counter()
        self.pair_counts: Counter[tuple[str, str]] = Counter()
        self._stems_by_symbol: dict[str, Counter[str]] = {}
        self._cases: Counter[bool] = Counter()
        self._usual_stems: dict[str, list[str]] = {}
        self._link_counts: dict[str, _SymbolCounts] = {}
        self._totals = self.index.totals()
        self._by_name: defaultdict[Stems, list[int]] = defaultdict(list)
        self._by_tail: defaultdict[Stems, list[int]] = defaultdict(list)
        self._by_identity: defaultdict[str, list[int]] = defaultdict(list)
        self._by_shape: defaultdict[str, list[int]] = defaultdict(list)
        self._by_symbol: defaultdict[str, list[int]] = defaultdict(list)
        for at, stems in enumerate(self.stems):
            self._by_shape[entries[at].profile.shape].append(at)
            self._by_identity[entries[at].identity].append(at)
            self._by_name[stems].append(at)
            self._by_tail[stems[1:]].append(at)
            for symbol in entries[at].profile.symbols:
                self._by_symbol[symbol].append(at)
        self._count(range(len(entries)), Counter.update)

    @classmethod
    def of(cls, theorems: Sequence[Theorem], queries: Sequence[NamingQuery] = ()) -> TheoremLibrary:
        """A caller that has described the theorems already can pass those `queries`."""
        queries = queries or [describe(theorem.statement) for theorem in theorems]
        pairs = zip(theorems, queries, strict=True)
        return cls(
            [KnownTheorem(t.name, t.source, t.identity, query.profile) for t, query in pairs]
        )

    def _count(self, theorems: Sequence[int], change: _Change) -> None:
        names = [self.stems[at] for at in theorems]
        change(self._cases, (self.entries[at].name.isupper() for at in theorems))
        change(self.stem_counts, chain.from_iterable({EDGE, *stems} for stems in names))
        pairs = (set(pairwise((EDGE, *stems, EDGE))) for stems in names)
        change(self.pair_counts, chain.from_iterable(pairs))
        symbols = (self.entries[at].profile.symbols for at in theorems)
        change(self.symbol_counts, chain.from_iterable(symbols))

    def _stems_beside(self, symbol: str) -> Counter[str]:
        """Counted on first use, as a query needs few symbols and a command must start at once."""
        if symbol not in self._stems_by_symbol:
            names = (set(self.stems[at]) for at in self._by_symbol.get(symbol, ()))
            self._stems_by_symbol[symbol] = Counter(chain.from_iterable(names))
        return self._stems_by_symbol[symbol]

    @contextmanager
    def without(self, at: int) -> Iterator[None]:
        self.hidden = at
        self._recount(at, Counter.subtract)
        try:
            yield
        finally:
            self._recount(at, Counter.update)
            self.hidden = None

    def _recount(self, at: int, change: _Change) -> None:
        self._count([at], change)
        for symbol in self.entries[at].profile.symbols:
            change(self._stems_beside(symbol), set(self.stems[at]))
            self._usual_stems.pop(symbol, None)
            self._link_counts.pop(symbol, None)

    def named(self, stems: Stems) -> list[int]:
        """The theorems with this name."""
        return self._visible(self._by_name.get(stems, []))

    def stating(self, identity: str) -> list[int]:
        """The theorems that say just this."""
        return self._visible(self._by_identity.get(identity, []))

    def ending_in(self, tail: Stems) -> list[int]:
        """The theorems whose name is one stem and then this tail."""
        return self._visible(self._by_tail.get(tail, [])) if tail else []

    def _visible(self, theorems: list[int]) -> list[int]:
        if self.hidden is None or not theorems:
            return theorems
        return [at for at in theorems if at != self.hidden]

    def cased(self, word: str) -> str:
        """A symbol's word as this library's names would have it."""
        return word.upper() if self._cases[True] > self._cases[False] else word

    def similarities(self, postings: Postings, shape: str) -> Floats:
        """The IDF-weighted cosine between a query and every theorem, raised for the same shape."""
        own = self.index.weights(postings.counts).sum()
        cosines = self.index.overlap(postings, power=1)
        cosines /= np.sqrt(self._totals * own)
        alike = self._by_shape.get(shape, [])
        cosines[alike] += _SHAPE_BONUS * (1 - cosines[alike])
        if self.hidden is not None:
            cosines[self.hidden] = 0.0
        return cosines

    def together(self, stem: str, symbol: str) -> int:
        """How many theorems have the stem in their name and the symbol in their statement."""
        return self._stems_beside(symbol).get(stem, 0)

    def usual_stems(self, symbol: str) -> list[str]:
        """The stems that are most often in the name when the symbol is in the statement."""
        if symbol not in self._usual_stems:
            stems = self._stems_beside(symbol)
            top = heapq.nlargest(_STEMS_OF_A_SYMBOL, zip(stems.values(), stems, strict=True))
            self._usual_stems[symbol] = [stem for count, stem in top if count]
        return self._usual_stems[symbol]

    def strongest_link(self, stem: str, symbols: Iterable[str]) -> tuple[str | None, float]:
        """The symbol that a stem most surely stands for, and the strength of their link.

        The strength is the cosine of their occurrences, with a bonus if the symbol spells the
        stem. One meeting may be chance, so it does not count. A stem links to a type, an operator
        or a symbol that is spelled otherwise only as far as it never occurs without it.
        """
        frequency, folded = self.stem_counts.get(stem, 0) + 1, stem.upper()
        owner, strongest = None, 0.0
        for symbol in symbols:
            stems, scale, is_common, words = self._link_counts.get(symbol) or self._link_counts_of(
                symbol
            )
            together = stems.get(stem, 0)
            strength = 0.0
            if together > 1:
                strength = (together - 1) * scale * frequency**-0.5
                if is_common or (words and words[-1] not in folded):
                    strength *= together / frequency
            if folded in words:
                strength += _SPELLING_BONUS if folded == words[-1] else _SPELLING_BONUS / 2
            if strength > strongest:
                owner, strongest = symbol, strength
        return owner, strongest

    def _link_counts_of(self, symbol: str) -> _SymbolCounts:
        stems, scale = self._stems_beside(symbol), (self.symbol_counts[symbol] + 1) ** -0.5
        is_common = kind_of(symbol) != SymbolKind.CONSTANT
        self._link_counts[symbol] = (stems, scale, is_common, folded_words(symbol))
        return self._link_counts[symbol]
