"""Training the premise ranker on the axioms that found proofs used.

A problem that was never proved teaches too, if another problem with its goal was, from axioms that
it has as well. So a theorem's small problem labels its large one.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import xgboost
from numpy.typing import NDArray
from scipy.special import expit

from lemmata.harness.learn import boosting
from lemmata.harness.learn.curriculum import sets_of
from lemmata.harness.learn.library import ProvedGoal, build_lexicon, build_library
from lemmata.harness.learn.recordings import (
    PROOFS_A_PROBLEM,
    RecordedPremises,
    Searches,
    content_of,
    premises_in,
)
from lemmata.harness.problems import Problem, name_hash
from lemmata.harness.runs.store import Recording, Store
from lemmata.sidecar.features.state import Briefing
from lemmata.sidecar.forest import (
    NO_CHILD,
    NO_TREES,
    Bytes,
    Forest,
    Scores,
    Tree,
    flatten,
    forest_of,
    joined,
)
from lemmata.sidecar.lanes import predict
from lemmata.sidecar.premises.formulas import Formulas
from lemmata.sidecar.premises.lexicon import recognise
from lemmata.sidecar.premises.ranker import (
    FIRST_FEATURES,
    NO_LEXICON,
    NO_LIBRARY,
    Library,
    Ranker,
    among,
)
from lemmata.sidecar.premises.ranking import Goal, rank, ranks_of
from lemmata.sidecar.wire import Mask

PARAMETERS = boosting.PARAMETERS | {
    "max_leaves": 48,
    "learning_rate": 0.12,
    "min_child_weight": 2,
    "reg_lambda": 20,
    "max_delta_step": 2,
    "colsample_bytree": 0.4,
}
FIRST_TREES = 80
SECOND_TREES = 100
ADDED_TREES = 24

# The forests learn from so many problems of each size, those within a factor of 4 being one size.
PROBLEMS_A_SIZE = 700
MIN_SHARE_PRESENT = 0.8

# The useless axioms that rank this well are all examples. Of the rest, fewer and fewer are.
SURELY_SAMPLED = 40
ROUGH_RANKINGS = [FIRST_FEATURES.index(name) for name in ("likeness", "vote_of_all")]

# A problem is described with a library that lacks its fold. If that lacked only the problem, the
# trees would tell a premise by its count being one short. So many are described with no library
# instead, and with one that lacks all their relatives.
FOLDS = 6
BLIND_SHARE = 0.15
STRANGER_SHARE = 0.25


class RecordedProblem(NamedTuple):
    """`used` says which of its formulas its proofs used. `read` reads them anew each time."""

    group: str
    used: Mask
    read: Callable[[], Formulas]


class Labelled(NamedTuple):
    goal: Goal
    library: Library
    used: Mask


class Sampled(NamedTuple):
    rows: Bytes
    labels: Mask
    weights: NDArray[np.float64]
    margins: Scores


def half_of(problem: RecordedProblem) -> int:
    return name_hash(f"half:{problem.group}") % 2


def of_every_size(
    problems: Sequence[RecordedProblem], generator: random.Random
) -> list[RecordedProblem]:
    sizes: dict[int, list[RecordedProblem]] = {}
    for problem in problems:
        sizes.setdefault(len(problem.used).bit_length() // 2, []).append(problem)
    return [
        problem
        for alike in sizes.values()
        for problem in generator.sample(alike, min(len(alike), PROBLEMS_A_SIZE))
    ]


def sampled(
    problem: Labelled, rows: Bytes, ranks: NDArray[np.int32], margins: Scores, seed: int
) -> Sampled:
    chances = np.where(problem.used, 1, np.minimum(SURELY_SAMPLED / np.maximum(ranks, 1), 1))
    chosen = np.random.default_rng(seed).random(len(rows)) < chances
    chosen &= ~problem.goal.mask & ~problem.goal.formulas.trivial()
    return Sampled(rows[chosen], problem.used[chosen], 1 / chances[chosen], margins[chosen])


def boosted(samples: Sequence[Sampled], trees: int, seed: int) -> Forest:
    """The first tree is a lone leaf, which sets the odds right on the whole."""
    rows, labels, weights, margins = map(np.concatenate, zip(*samples, strict=True))
    offset = float(np.log(weights[labels].sum() / (weights * expit(margins)).sum()))
    matrix = xgboost.QuantileDMatrix(
        rows, labels, weight=weights, base_margin=margins + offset, max_bin=boosting.BINS
    )
    leaf = flatten([Tree([NO_CHILD], [NO_CHILD], [0], [offset])], lambda *_: 0)
    return joined(leaf, forest_of(xgboost.train(PARAMETERS | {"seed": seed}, matrix, trees)))


class RankerTraining:
    """What the `base` ranker knows is kept. New trees correct its second forest."""

    def __init__(self, problems: Sequence[RecordedProblem], base: Ranker | None, seed: int) -> None:
        self.problems, self.base, self.seed = problems, base, seed
        largest_first = sorted(problems, key=lambda problem: -len(problem.used))
        self.lexicon = build_lexicon(
            (problem.read() for problem in largest_first), base.lexicon if base else NO_LEXICON
        )
        self.theorems: dict[int, ProvedGoal] = {}
        self.halves: dict[int, int] = {}
        keys = [self.study(problem) for problem in problems]
        self.labelled = [p for p, key in zip(problems, keys, strict=True) if key in self.theorems]
        self.library = self.library_of(self.theorems)

    def goal_of(self, problem: RecordedProblem) -> Goal:
        return Goal(recognise(problem.read(), self.lexicon))

    def study(self, problem: RecordedProblem) -> int:
        """Note the problem's premises if it was proved, and return its goal's key."""
        goal = self.goal_of(problem)
        if problem.used.any():
            theorem, earlier = ProvedGoal.of(goal, problem.used), self.theorems.get(goal.key)
            self.theorems[goal.key] = earlier.joined(theorem) if earlier else theorem
            self.halves.setdefault(goal.key, half_of(problem))
        return goal.key

    def library_of(self, theorems: Mapping[int, ProvedGoal]) -> Library:
        return build_library(
            list(theorems.values()), self.base.library if self.base else NO_LIBRARY
        )

    def examples(self, folds: Sequence[Library], halves: Sequence[Library]) -> Iterator[Labelled]:
        """The same problems, with the same libraries, each time."""
        generator = random.Random(self.seed)
        for problem in of_every_size(self.labelled, generator):
            goal = self.goal_of(problem)
            premises = self.theorems[goal.key].premises
            used = among(premises, goal.identities[0]) & ~goal.mask
            draw = generator.random()
            library = folds[goal.key % FOLDS]
            if draw < BLIND_SHARE + STRANGER_SHARE:
                library = NO_LIBRARY if draw < BLIND_SHARE else halves[1 - self.halves[goal.key]]
            if used.any() and used.sum() >= MIN_SHARE_PRESENT * len(premises):
                yield Labelled(goal, library, used)

    def first_sample(self, problem: Labelled, seed: int) -> Sampled:
        rows = problem.goal.first_features(problem.library)
        rough = (rows[:, column].astype(np.float32) for column in ROUGH_RANKINGS)
        ranks = np.minimum.reduce([ranks_of(scores, problem.goal.mask) for scores in rough])
        return sampled(problem, rows, ranks, np.zeros(len(rows), np.float32), seed)

    def second_sample(self, problem: Labelled, ranker: Ranker, seed: int) -> Sampled:
        rows = problem.goal.first_features(problem.library)
        first = predict(ranker.first, rows)
        rows = np.hstack([rows, problem.goal.second_features(first)])
        margins = first + predict(ranker.second, rows)
        return sampled(problem, rows, ranks_of(margins, problem.goal.mask), margins, seed)

    def ranker(self) -> Ranker | None:
        """None if no proof used an axiom, and there is no base."""
        halves = [
            self.library_of({k: t for k, t in self.theorems.items() if self.halves[k] == half})
            for half in (0, 1)
        ]
        folds = [
            self.library_of({k: t for k, t in self.theorems.items() if k % FOLDS != fold})
            for fold in range(FOLDS)
        ]
        forests = (self.base.first, self.base.second) if self.base else (NO_TREES, NO_TREES)
        ranker = Ranker(*forests, self.library, self.lexicon)
        if not self.base:
            samples = [
                self.first_sample(each, n) for n, each in enumerate(self.examples(folds, halves))
            ]
            if not samples:
                return None
            ranker = replace(ranker, first=boosted(samples, FIRST_TREES, self.seed))
        samples = [
            self.second_sample(e, ranker, n) for n, e in enumerate(self.examples(folds, halves))
        ]
        if not samples:
            return ranker
        added = boosted(samples, ADDED_TREES if self.base else SECOND_TREES, self.seed)
        return replace(ranker, second=joined(ranker.second, added))


def recorded_problems(store: Store, searches: Mapping[Problem, Searches]) -> list[RecordedProblem]:
    """Those that have a conjecture, and a recording with their formulas."""

    def premises_of(recordings: Sequence[Recording]) -> list[RecordedPremises]:
        found = (premises_in(content_of(store, each)) for each in recordings)
        return [premises for premises in found if premises]

    def formulas_of(recording: Recording) -> Formulas:
        return premises_of([recording])[0].formulas

    recorded = []
    for groups in sets_of(list(searches)).values():
        for group, problem in ((name, each) for name in groups for each in groups[name]):
            proofs, failures = searches[problem]
            recordings = proofs[:PROOFS_A_PROBLEM] or failures[:1]
            found = premises_of(recordings)
            if found and found[0].formulas.conjectures().any():
                used = np.any([each.used for each in found], axis=0)
                recorded.append(RecordedProblem(group, used, partial(formulas_of, recordings[0])))
    return recorded


def plan_for(formulas: Formulas, ranker: Ranker, ranks: bool) -> Briefing:
    """What this ranker's plan would say. Its relevance is by formula, counted from 1."""
    known = recognise(formulas, ranker.lexicon)
    relevance = np.zeros(len(known.roles) + 1, np.int32)
    if ranks and known.conjectures().any():
        relevance[1:] = rank(ranker, known).relevance()
    return Briefing.of(formulas.names, known.names, relevance)
