"""Ranking a problem's axioms: their features, and the two forests that score them.

The first forest sees how near an axiom is to the goal, and what the library says of it. The second
also sees how near it is to the axioms that the first ranked best, as a proof needs their
definitions and types too.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lemmata.sidecar.forest import NO_TREES, Bytes, Reals, Scores
from lemmata.sidecar.lanes import predict
from lemmata.sidecar.premises import relevance
from lemmata.sidecar.premises.formulas import CONNECTIVES, Formulas, read_formulas
from lemmata.sidecar.premises.lexicon import recognise
from lemmata.sidecar.premises.library import goal_key, identities_of, usage, votes
from lemmata.sidecar.premises.ranker import (
    FIRST_FEATURES,
    NO_LEXICON,
    NO_LIBRARY,
    SECOND_FEATURES,
    Library,
    Ranker,
    Weights,
)
from lemmata.sidecar.premises.relevance import Form, Match, Pattern, Support, Table
from lemmata.sidecar.wire import (
    ARITY_BITS,
    EVEN_SCORE,
    SCORE_BITS,
    SCORE_STEPS,
    Frame,
    FrameKind,
    Mask,
    Role,
    Words,
)

Columns = dict[str, Any]

# A feature's byte has 16 steps for each doubling, from 2 ** -7 up.
MANTISSA_SHIFT = 19
LEAST_STEP = (127 - 7) << 4

# In log-odds. The forests look only a few steps from the goal, and have hardly met such an axiom.
UNREACHABLE_PENALTY = 10

NEARBY = np.array([1, 2, 4, 0, 4, 2, 1], np.float32) / 14


def named(prefix: str, rows: type[IntEnum], table: Reals) -> Columns:
    return {f"{prefix}{name.lower()}": table[row] for name, row in rows.__members__.items()}


def as_bytes(columns: Columns, names: Sequence[str], count: int) -> Bytes:
    """A row for each formula."""
    table = np.empty((len(names), count), np.float32)
    for row, name in zip(table, names, strict=True):
        row[:] = columns[name]
    steps = (table.view(np.int32) >> MANTISSA_SHIFT) - LEAST_STEP
    return steps.clip(0, 255).astype(np.uint8).T


def ranks_of(scores: NDArray[np.floating], goal: Mask) -> Words:
    """The goal has rank 0, and the axioms 1, 2, 3 and so on. Of equals the earlier comes first."""
    ranks = np.zeros(len(scores), np.int32)
    axioms = np.flatnonzero(~goal)
    ranks[axioms[np.argsort(-scores[axioms], kind="stable")]] = np.arange(1, len(axioms) + 1)
    return ranks


def nearby(values: Weights) -> NDArray[np.floating]:
    """The mean over the formulas just before and after each, which tend to share its subject."""
    return np.convolve(values, NEARBY)[len(NEARBY) // 2 :][: len(values)]


class Goal:
    """A problem's goal, and the features of each formula against it."""

    def __init__(self, formulas: Formulas) -> None:
        self.formulas, self.mask = formulas, formulas.goal()
        self.count = len(self.mask)
        self.identities = identities_of(formulas)
        self.key = goal_key(self.identities[0], self.mask)
        self.occurrences = np.bincount(formulas.symbols, minlength=len(formulas.names))
        self.rarity = self.rarity_of(self.occurrences)
        self.rarity[:CONNECTIVES] = 0.5
        self.overlap, in_goal = self.support(self.mask)
        known = (in_goal > 0) | (np.arange(len(in_goal)) < CONNECTIVES)
        self.inside = relevance.within(formulas, known)
        self.patterns = relevance.find_patterns(formulas, self.mask, known, self.inside)
        self.forms, self.defined = relevance.describe_forms(formulas)
        self.defines_goal_symbol = in_goal[self.defined]

    def rarity_of(self, occurrences: NDArray[np.int64]) -> Weights:
        return np.log((self.count + 1) / np.maximum(occurrences, 1)).astype(np.float32)

    def support(self, strengths: NDArray[Any]) -> tuple[Table, Weights]:
        """The goal always lends all its strength."""
        lent = np.maximum(strengths, self.mask, dtype=np.float32)
        return relevance.support(self.formulas, self.rarity, lent)

    def supported(self, prefix: str, strengths: NDArray[Any]) -> Columns:
        table, of_symbols = self.support(strengths)
        return named(prefix, Support, table) | {f"{prefix}defined": of_symbols[self.defined]}

    def by_itself(self) -> Columns:
        formulas = self.formulas
        return named("", Form, self.forms) | {
            "size": np.sqrt(np.diff(formulas.starts)),
            "symbols": np.diff(formulas.symbol_starts),
            "defined_symbol_occurrences": np.sqrt(self.occurrences[self.defined]),
            "is_hypothesis": formulas.roles == Role.HYPOTHESIS,
            "is_definition": formulas.roles == Role.DEFINITION,
            "formulas": np.sqrt(self.count),
            "goal_formulas": np.count_nonzero(self.mask),
        }

    def by_patterns(self) -> Columns:
        _, kinds, found, found_in = self.patterns
        rarity = self.rarity_of(np.bincount(found, minlength=len(kinds)))
        cells = kinds[found].astype(np.int64) * self.count + found_in
        shape = (len(Pattern), self.count)
        counts = np.bincount(cells, minlength=np.prod(shape)).reshape(shape)
        shared = np.bincount(cells, rarity[found] ** 2, np.prod(shape)).reshape(shape)
        in_goal = np.bincount(kinds, rarity**2, len(Pattern))[:, None] + 1e-3
        size = self.forms[Form.APPLICATIONS] + 1
        cosine = shared.sum(0) / np.sqrt(in_goal.sum() * size * (1 + self.overlap[Support.LACKING]))
        return {
            **named("goal_share_of_", Pattern, 8 * shared / in_goal),
            **named("own_share_of_", Pattern, counts / size),
            "goal_patterns": np.sqrt(len(kinds)),
            "likeness": cosine,
            "likeness_rank": np.sqrt(ranks_of(cosine, self.mask)),
            "likeness_nearby": nearby(cosine * ~self.mask),
        }

    def by_matching(self) -> Columns:
        table = relevance.match_goal(self.formulas, self.mask, self.inside, self.rarity)
        atoms = self.forms[Form.POSITIVE_ATOMS : Form.TWO_WAY_ATOMS + 1].sum(0)
        return named("match_", Match, table) | {
            "match_share": table[Match.ALL_MATCHED] / (table[Match.TOTAL] + 1e-3),
            "match_rank": np.sqrt(ranks_of(table[Match.BEST_MATCHED], self.mask)),
            "unopposed_atoms": atoms - table[Match.OPPOSED_ATOMS],
        }

    def by_symbols(self) -> Columns:
        """As in SInE, an axiom whose rarest symbol is reached passes its other symbols on."""
        in_conjecture, _ = relevance.support(
            self.formulas, self.rarity, self.formulas.conjectures().astype(np.float32)
        )
        columns = named("goal_", Support, self.overlap) | named(
            "conjecture_", Support, in_conjecture
        )
        columns["goal_defined"] = self.defines_goal_symbol
        columns |= self.supported("unfolded_", self.defines_goal_symbol)
        columns |= self.supported("twice_unfolded_", columns["unfolded_defined"])
        for earlier, prefix in (("goal_", "one_step_"), ("one_step_", "two_steps_")):
            reach = (0.25 + 0.75 * columns[f"{earlier}rarest"]) * columns[f"{earlier}mean"]
            columns |= self.supported(prefix, 0.8 * reach)
        return columns

    def by_order(self, likeness: NDArray[np.floating]) -> Columns:
        """Hammers list their best facts first or last, and a library ends with the latest."""
        places = np.arange(self.count, dtype=np.float32)
        weights = likeness * ~self.mask
        return {
            "place": places / self.count,
            "place_from_start": np.sqrt(places),
            "place_from_end": np.sqrt(places[::-1]),
            "place_from_goal": np.sqrt(np.abs(places - self.mask.argmax())),
            "place_of_goal": self.mask.argmax() / self.count,
            "place_of_likeness": (weights @ places) / (weights.sum() * self.count + 1e-6),
        }

    def by_library(self, library: Library) -> Columns:
        own = library.goals == self.key
        columns: Columns = votes(library, self.identities[0], self.patterns.keys, own)
        columns |= self.supported("voted_", np.minimum(columns["vote_of_near"] / 4, 1))
        columns |= usage(library, self.identities, own)
        columns["vote_for_each_use"] = columns["vote_of_all"] / (1 + columns["statement_used"] ** 2)
        columns["axioms_known"] = np.count_nonzero(columns["statement_seen"]) / self.count
        return columns

    def first_features(self, library: Library) -> Bytes:
        columns = self.by_itself() | self.by_patterns() | self.by_matching() | self.by_symbols()
        columns |= self.by_order(columns["likeness"]) | self.by_library(library)
        return as_bytes(columns, FIRST_FEATURES, self.count)

    def second_features(self, first_scores: Scores) -> Bytes:
        ranks = ranks_of(first_scores, self.mask)
        chances = np.exp(np.minimum(first_scores, 2)) * ~self.mask
        columns = {
            "first_chance": 64 * chances,
            "first_rank": np.sqrt(ranks),
            "first_chance_nearby": 64 * nearby(chances),
            **self.supported("best_", 1 / (1 + (ranks / 8) ** 2)),
            **self.supported("likely_", chances / (1 + chances)),
        }
        return as_bytes(columns, SECOND_FEATURES, self.count)


class Ranking(NamedTuple):
    """By formula. A score is the log-odds that a proof uses it."""

    ranks: Words
    scores: Scores

    def relevance(self) -> Words:
        """As the wire has it."""
        steps = (EVEN_SCORE + SCORE_STEPS * self.scores).clip(1, 254).astype(np.int32)
        steps *= np.isfinite(self.scores)
        ranks = np.minimum(self.ranks, np.iinfo(np.int32).max >> SCORE_BITS)
        return np.where(ranks, ranks << SCORE_BITS | steps, 255).astype(np.int32)


def rank(ranker: Ranker, formulas: Formulas) -> Ranking:
    """The formulas' symbols have been recognised, and there is a conjecture."""
    goal = Goal(formulas)
    rows = goal.first_features(ranker.library)
    first = predict(ranker.first, rows)
    scores = first + predict(ranker.second, np.hstack([rows, goal.second_features(first)]))
    scores[relevance.unreachable(formulas, goal.mask)] -= UNREACHABLE_PENALTY
    scores[formulas.trivial()] = -np.inf
    return Ranking(ranks_of(scores, goal.mask), scores)


def load_ranking_kernels() -> None:
    words = np.array([0, Role.CONJECTURE, 0, 1, CONNECTIVES << ARITY_BITS], np.int32)
    formulas, _ = read_formulas(Frame(FrameKind.PLAN, 1, 0, 1, words))
    ranker = Ranker(NO_TREES, NO_TREES, NO_LIBRARY, NO_LEXICON)
    rank(ranker, recognise(formulas, NO_LEXICON))
