"""From the recordings in a result database to a forest and its experience."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from harness.learning.boosting import boost, forest_of
from harness.learning.examples import Examples, examples_of
from harness.learning.experience import FOLDS, NO_EXPERIENCE, Experience, Tally
from harness.learning.recording import open_recording
from harness.problems.problem import Problem
from harness.problems.splits import name_hash, theorem_of
from harness.running.store import Store
from sidecar.errors import LemmataError
from sidecar.kernels.columns import FEATURE_NAMES, Feature
from sidecar.kernels.forest import NO_TREES, Forest, joined
from sidecar.model import Model
from sidecar.wire import Words

RECORDINGS_A_PROBLEM = 3
MAX_ROWS = 12_000_000
MAX_ROWS_A_RECORDING = 600

# So many recordings are described with no experience, which teaches the forest to do without.
BLIND_SHARE = 0.12
MIN_PROBLEMS_A_SYMBOL = 2


@dataclass(frozen=True)
class Trained:
    """`tables` has each fold's experience, then the whole. `gains` ranks the features."""

    forest: Forest
    tables: list[Experience]
    vocabulary: Words
    problems: int
    recordings: int
    rows: int
    gains: dict[str, float]


def fold_of(problem: Problem) -> int:
    return name_hash(f"fold:{theorem_of(problem.file_name)}") % FOLDS


def choose_recordings(store: Store, problems: Sequence[Problem]) -> dict[Problem, list[int]]:
    """For each proved problem, the newest recording and those with the shortest proofs."""
    found = defaultdict(list)
    for digest, row, length in store.query(
        "SELECT problem, artefacts.rowid, proof_length FROM artefacts JOIN runs"
        " USING (setup, problem) WHERE typeof(recording) = 'blob' ORDER BY artefacts.rowid"
    ):
        found[digest].append((length or 0, -row))
    chosen = {}
    for problem in problems:
        if recordings := found.pop(problem.digest, None):
            rows = [-row for _, row in (recordings[-1], *sorted(recordings[:-1]))]
            chosen[problem] = rows[:RECORDINGS_A_PROBLEM]
    return chosen


class Corpus:
    """Recordings are read one at a time, so only the examples take memory."""

    def __init__(self, store: Store, problems: Sequence[Problem]) -> None:
        self.store = store
        self.chosen = choose_recordings(store, problems)
        self.size = sum(map(len, self.chosen.values()))

    def __iter__(self) -> Iterator[tuple[int, Problem, bytes]]:
        for number, (problem, rows) in enumerate(self.chosen.items(), 1):
            for row in rows:
                statement = "SELECT recording FROM artefacts WHERE rowid = ?"
                yield number, problem, self.store.query(statement, [row])[0][0]

    def experience(self, prior: Experience) -> tuple[list[Experience], Words]:
        """The tables, and the names that recur in these problems."""
        tally = Tally(self.size)
        names = defaultdict(set)
        for number, problem, recording in self:
            replay = open_recording(recording, NO_EXPERIENCE)
            tally.add(replay, number, fold_of(problem))
            symbols = replay.search.symbols[: replay.search.totals[0]["symbols"]]
            names[number].update(symbols["name_hash"].tolist())
        uses = Counter(name for problem_names in names.values() for name in problem_names)
        recurring = sorted(name for name, count in uses.items() if count >= MIN_PROBLEMS_A_SYMBOL)
        return tally.tables(prior), np.array(recurring, np.int32)

    def examples(self, tables: list[Experience], seed: int) -> Examples:
        generator = np.random.default_rng(seed)
        each = min(MAX_ROWS_A_RECORDING, max(MAX_ROWS // self.size, 4))
        # The system commits only the pages that get filled.
        rows = np.empty((each * self.size, len(Feature)), np.uint8)
        labels, weights = np.empty(len(rows), np.bool_), np.empty(len(rows), np.float32)
        end = 0
        for _, problem, recording in self:
            blind = generator.random() < BLIND_SHARE
            replay = open_recording(recording, NO_EXPERIENCE if blind else tables[fold_of(problem)])
            some = examples_of(replay, each, generator)
            start, end = end, end + len(some.rows)
            rows[start:end], labels[start:end] = some.rows, some.labels
            weights[start:end] = some.weights / np.sqrt(len(self.chosen[problem]))
        return Examples(rows[:end], labels[:end], weights[:end])


def train(
    store: Store, problems: Sequence[Problem], trees: int, seed: int, start: Model | None = None
) -> Trained:
    """What the starting model knows is kept: its trees come first, and its experience stays."""
    prior = start.forests[0] if start else NO_TREES
    corpus = Corpus(store, problems)
    if not corpus.size:
        raise LemmataError("no problem was proved, so there is nothing to learn from")
    tables, vocabulary = corpus.experience(start.experience if start else NO_EXPERIENCE)
    examples = corpus.examples(tables, seed)
    if not examples.weights.any():
        raise LemmataError("every proof was found at once, so there is nothing to learn from")
    booster = boost(examples, trees, seed, prior)
    scores = booster.get_score(importance_type="total_gain")
    gains = {FEATURE_NAMES[int(name[1:])]: float(np.sum(gain)) for name, gain in scores.items()}
    return Trained(
        joined(prior, forest_of(booster)),
        tables,
        vocabulary,
        len(corpus.chosen),
        corpus.size,
        len(examples.rows),
        dict(sorted(gains.items(), key=lambda item: -item[1])),
    )
