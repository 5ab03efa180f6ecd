"""From the recordings in a result database to a ranker, priors, and the forests."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lemmata.errors import LemmataError
from lemmata.harness.learn.boosting import boost
from lemmata.harness.learn.curriculum import family_of
from lemmata.harness.learn.cuts import train_cuts
from lemmata.harness.learn.examples import FAILURE_WEIGHT, Examples, Sample, problem_samples
from lemmata.harness.learn.grades import Grades
from lemmata.harness.learn.hindsight import in_hindsight
from lemmata.harness.learn.premises import RankerTraining, plan_for, recorded_problems
from lemmata.harness.learn.priors import FOLDS, Tally
from lemmata.harness.learn.recordings import (
    FAILURES_A_PROBLEM,
    choose_recordings,
    content_of,
    cuts_in,
    premises_in,
    recorded_searches,
)
from lemmata.harness.problems import Problem, name_hash
from lemmata.harness.runs.store import Recording, Store
from lemmata.harness.tptp.szs import SATISFIABLE
from lemmata.sidecar.features.names import FEATURE_NAMES, Feature
from lemmata.sidecar.features.replay import Replay
from lemmata.sidecar.features.state import NO_BRIEFING
from lemmata.sidecar.features.tables import NO_PRIORS, Priors
from lemmata.sidecar.forest import NO_TREES, Forest, Split
from lemmata.sidecar.model import Model
from lemmata.sidecar.premises.ranker import NO_LIBRARY, Ranker
from lemmata.sidecar.wire import Words

MAX_ROWS = 16_000_000
MAX_ROWS_A_RECORDING = 900

# So many recordings are described with no priors, which teaches the forest to do without.
BLIND_SHARE = 0.12
MIN_PROBLEMS_A_SYMBOL = 2


@dataclass(frozen=True)
class Trained:
    """`tables` has each fold's priors, then the whole. `features` are the most used first."""

    ranker: Ranker | None
    cuts: Forest | None
    forest: Forest
    tables: list[Priors]
    vocabulary: Words
    problems: int
    recordings: int
    rows: int
    features: list[str]


def fold_of(problem: Problem) -> int:
    return name_hash(f"fold:{family_of(problem)}") % FOLDS


class Corpus:
    """The recordings of some problems. They are read one problem at a time."""

    def __init__(
        self, store: Store, problems: Sequence[Problem], grades: Grades | None = None
    ) -> None:
        self.store, self.problems, self.grades = store, problems, grades
        self.ranker: Ranker | None = None
        self.searches = recorded_searches(store, problems)
        self.chosen = choose_recordings(self.searches)
        self.unproved = {
            problem: failures[:FAILURES_A_PROBLEM]
            for problem, (proofs, failures) in self.searches.items()
            if failures and not proofs and problem.expected not in SATISFIABLE
        }

    @property
    def size(self) -> int:
        return sum(len(proofs) + len(failures) for proofs, failures in self.chosen.values())

    def train_ranker(self, base: Ranker | None, seed: int) -> None:
        """From here on, searches are replayed as this ranker would have briefed them."""
        recorded = recorded_problems(self.store, self.searches)
        self.ranker = RankerTraining(recorded, base, seed).ranker()

    def tables_of_cuts(self) -> list[Words]:
        wanted = {problem.digest for problem in self.problems}
        runs = (run for run in self.store.recordings(of_cuts=True) if run.problem in wanted)
        return [table for run in runs for table in cuts_in(content_of(self.store, run))]

    def replays(
        self, recordings: Sequence[Recording], priors: Priors | None, blind: bool = False
    ) -> list[Replay]:
        """Searches of one problem. With no priors they will not be described, and get no ranks."""
        replays, plan = [], None
        for content in (content_of(self.store, each) for each in recordings):
            briefing = NO_BRIEFING
            if self.ranker and (premises := premises_in(content)):
                ranker = replace(self.ranker, library=NO_LIBRARY) if blind else self.ranker
                plan = plan or plan_for(premises.formulas, ranker, ranks=priors is not None)
                briefing = plan._replace(
                    relevance=plan.relevance.take(premises.origins, mode="clip")
                )
            replays.append(Replay.of(content, NO_PRIORS if priors is None else priors, briefing))
        return replays

    def priors(self, base: Priors) -> tuple[list[Priors], Words]:
        """The tables, and the names that recur in these problems."""
        tally = Tally(self.size)
        uses: Counter[int] = Counter()
        for number, (problem, (proofs, _)) in enumerate(self.chosen.items(), 1):
            for replay in self.replays(proofs, None):
                tally.add(replay, number, fold_of(problem))
            symbols = replay.search.symbols[: replay.search.totals[0]["symbols"]]
            uses.update(symbols["name_hash"].tolist())
        recurring = sorted(name for name, count in uses.items() if count >= MIN_PROBLEMS_A_SYMBOL)
        return tally.tables(base), np.array(recurring, np.int32)

    def samples(
        self, tables: list[Priors], each: int, generator: np.random.Generator
    ) -> Iterator[tuple[Replay, Sample]]:
        """Those of the proved problems, and then those that the others give in hindsight."""
        for problem, (proofs, failures) in self.chosen.items():
            blind = generator.random() < BLIND_SHARE
            priors = NO_PRIORS if blind else tables[fold_of(problem)]
            recordings = [*proofs, *failures]
            replays = self.replays(recordings, priors, blind)
            samples = problem_samples(replays, each, generator)
            for recording, replay, sample in zip(recordings, replays, samples, strict=True):
                if self.grades and not recording.is_subgoal:
                    sample.weights[:] *= self.grades.factors(self.store, problem, recording, replay)
                yield replay, sample
        for problem, failures in self.unproved.items():
            for failure in self.replays(failures, tables[fold_of(problem)]):
                if relabelled := in_hindsight(failure, generator):
                    ((useful, weights),) = problem_samples([relabelled], each, generator)
                    yield relabelled, Sample(useful, FAILURE_WEIGHT * weights)

    def examples(self, tables: list[Priors], seed: int) -> Examples:
        most = self.size + sum(map(len, self.unproved.values()))
        each = min(MAX_ROWS_A_RECORDING, max(MAX_ROWS // most, 4))
        # The system commits only the pages that get filled.
        rows = np.empty((each * most, len(Feature)), np.uint8)
        labels, weights = np.empty(len(rows), np.bool_), np.empty(len(rows), np.float32)
        searches, end = np.empty(len(rows), np.int32), 0
        samples = self.samples(tables, each, np.random.default_rng(seed))
        for search, (replay, (useful, weight)) in enumerate(samples, 1):
            wanted = weight > 0
            start, end = end, end + int(wanted.sum())
            rows[start:end], labels[start:end] = replay.features(wanted), useful[wanted]
            weights[start:end], searches[start:end] = weight[wanted], search
        return Examples(rows[:end], labels[:end], weights[:end], searches[:end])


def train(corpus: Corpus, trees: int, seed: int, start: Model | None = None) -> Trained:
    """What the starting model knows is kept: its trees come first, and its priors stay."""
    base = start.forests[0] if start else NO_TREES
    if not corpus.size:
        raise LemmataError("no problem was proved, so there is nothing to learn from")
    corpus.train_ranker(start.ranker if start else None, seed)
    tables, vocabulary = corpus.priors(start.priors if start else NO_PRIORS)
    examples = corpus.examples(tables, seed)
    if not examples.weights.any():
        raise LemmataError("every proof was found at once, so there is nothing to learn from")
    forest = boost(examples, trees, seed, base)
    splits = Counter(forest.splits[:, Split.FEATURE].tolist())
    return Trained(
        corpus.ranker,
        train_cuts(corpus.tables_of_cuts(), start.cuts if start else None, seed),
        forest,
        tables,
        vocabulary,
        len(corpus.chosen),
        corpus.size,
        len(examples.rows),
        [FEATURE_NAMES[feature] for feature, _ in splits.most_common()],
    )
