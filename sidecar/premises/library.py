"""What the proofs of a library's theorems have used.

The theorems whose goals share the most patterns with a new goal vote for their premises, and for
themselves. A goal that is in the library is taken out of it first, so that a problem never votes
for itself.
"""

import numpy as np
from numpy.typing import NDArray

from lemmata.sidecar.jit import allocating_kernel
from lemmata.sidecar.premises.formulas import Formulas, keys_of
from lemmata.sidecar.premises.ranker import Library, Weights, among, runs
from lemmata.sidecar.wire import Mask, Words

NEIGHBOURS = 160

# An axiom is known by each of these, from the most telling to the least.
IDENTITIES = ("statement", "shape", "name")


def identities_of(formulas: Formulas) -> Words:
    """A row for each of `IDENTITIES`."""
    return np.array([keys_of(formulas), formulas.shapes, formulas.stems])


def goal_key(keys: Words, goal: Mask) -> int:
    """A goal of one formula has that formula's key, as later problems have it for an axiom."""
    return int(keys[goal].sum(dtype=np.int32))


def pattern_rarity(theorems: int, counts: NDArray[np.int64]) -> Weights:
    return np.log((theorems + 1) / np.maximum(counts, 1)).astype(np.float32)


@allocating_kernel
def dot_products(library: Library, firsts: Words, lasts: Words, rarity: Weights) -> Weights:
    products = np.zeros(len(library.goals), np.float32)
    for pattern, first in enumerate(firsts):
        for at in range(first, lasts[pattern]):
            products[library.pattern_theorems[at]] += rarity[pattern] ** 2
    return products


def neighbours(library: Library, patterns: Words, own: Mask) -> tuple[NDArray[np.int64], Weights]:
    """The nearest theorems but the goal's `own`, nearest first, and their cosines to the goal."""
    firsts, lasts = (np.searchsorted(library.patterns, patterns, s) for s in ("left", "right"))
    others = lasts - firsts - np.count_nonzero(own)
    rarity = pattern_rarity(len(own), others + 1)
    products = dot_products(library, firsts.astype(np.int32), lasts.astype(np.int32), rarity)
    cosines = products * ~own / (library.norms * np.linalg.norm(rarity) + np.float32(1e-6))
    nearest = np.arange(len(own))
    if len(own) > NEIGHBOURS:
        nearest = np.argpartition(-cosines, NEIGHBOURS)[:NEIGHBOURS]
    nearest = nearest[np.lexsort((nearest, -cosines[nearest]))]
    return nearest, cosines[nearest].astype(np.float32)


def premises_of(library: Library, theorems: NDArray[np.int64]) -> tuple[Words, Words]:
    """The premises of all these theorems, and how many each has."""
    starts, ends = library.premise_starts[theorems], library.premise_starts[theorems + 1]
    return library.premises[runs(starts, ends)], ends - starts


def votes(library: Library, keys: Words, patterns: Words, own: Mask) -> dict[str, Weights]:
    """Features of the axioms that have these keys."""
    nearest, cosines = neighbours(library, patterns, own)
    premises, counts = premises_of(library, nearest)
    distinct, axioms = np.unique(keys, return_inverse=True)

    def tally(named: Words, weights: NDArray[np.floating]) -> Weights:
        present = among(distinct, named)
        totals = np.bincount(
            np.searchsorted(distinct, named[present]), weights[present], len(distinct)
        )
        return totals.astype(np.float32)[axioms]

    places = np.arange(len(nearest))
    relative = cosines / (cosines[:1] + 1e-6)
    ballots = {
        "vote_of_nearest": cosines**2 / (1 + places) * 8,
        "vote_of_near": relative**4 / (relative**4).sum().clip(1e-6) * 8,
        "vote_of_all": cosines * 8,
        "vote_shared_out": cosines**2 / np.maximum(counts, 1) * 32,
    }
    columns = {name: tally(premises, np.repeat(each, counts)) for name, each in ballots.items()}
    return columns | {
        "vote_for_itself": tally(library.goals[nearest], cosines),
        "nearest_theorem": np.full(len(keys), cosines[:1].sum()),
    }


def usage(library: Library, identities: Words, own: Mask) -> dict[str, Weights]:
    """How often each axiom was there to be used and how often it was, by each identity."""
    seen, used = np.zeros((2, *identities.shape), np.float32)
    if len(library.identities):
        places = np.searchsorted(library.identities, identities)
        known = library.identities.take(places, mode="clip") == identities
        seen += library.seen.take(places, mode="clip") * known
        used += library.used.take(places, mode="clip") * known
    for theorem in np.flatnonzero(own):
        needed = np.isin(identities[0], premises_of(library, np.array([theorem]))[0])
        seen -= 1
        used -= np.array([np.isin(row, row[needed]) for row in identities])
    seen, used = seen.clip(0), used.clip(0)
    columns = {}
    for identity, chances, uses in zip(IDENTITIES, seen, used, strict=True):
        columns[f"{identity}_seen"] = np.frexp(chances)[1].astype(np.float32)
        columns[f"{identity}_used"] = np.sqrt(uses)
        columns[f"{identity}_use_rate"] = 64 * (uses + 0.05) / (chances + 2)
    return columns
