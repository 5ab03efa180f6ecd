"""From the recordings in a result database to a forest and its experience."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from harness.learning.boosting import boost, forest_of
from harness.learning.examples import Examples, problem_examples
from harness.learning.experience import FOLDS, NO_EXPERIENCE, Experience, Tally
from harness.learning.recording import Replay, open_recording
from harness.learning.selection import choose_recordings
from harness.problems.problem import Problem
from harness.problems.splits import name_hash, theorem_of
from harness.running.store import Store
from sidecar.errors import LemmataError
from sidecar.kernels.columns import FEATURE_NAMES, Feature
from sidecar.kernels.forest import NO_TREES, Forest, joined
from sidecar.model import Model
from sidecar.wire import Words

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


class Corpus:
    """The recordings of the proved problems. They are read one problem at a time."""

    def __init__(self, store: Store, problems: Sequence[Problem]) -> None:
        self.store = store
        self.chosen = choose_recordings(store, problems)
        self.size = sum(len(proofs) + len(failures) for proofs, failures in self.chosen.values())

    def open(self, row: int, experience: Experience) -> Replay:
        statement = "SELECT recording FROM artefacts WHERE rowid = ?"
        return open_recording(self.store.query(statement, [row])[0][0], experience)

    def experience(self, prior: Experience) -> tuple[list[Experience], Words]:
        """The tables, and the names that recur in these problems."""
        tally = Tally(self.size)
        uses: Counter[int] = Counter()
        for number, (problem, (proofs, _)) in enumerate(self.chosen.items(), 1):
            for row in proofs:
                replay = self.open(row, NO_EXPERIENCE)
                tally.add(replay, number, fold_of(problem))
            symbols = replay.search.symbols[: replay.search.totals[0]["symbols"]]
            uses.update(symbols["name_hash"].tolist())
        recurring = sorted(name for name, count in uses.items() if count >= MIN_PROBLEMS_A_SYMBOL)
        return tally.tables(prior), np.array(recurring, np.int32)

    def examples(self, tables: list[Experience], seed: int) -> Examples:
        generator = np.random.default_rng(seed)
        each = min(MAX_ROWS_A_RECORDING, max(MAX_ROWS // self.size, 4))
        # The system commits only the pages that get filled.
        rows = np.empty((each * self.size, len(Feature)), np.uint8)
        labels, weights = np.empty(len(rows), np.bool_), np.empty(len(rows), np.float32)
        end = 0
        for problem, (proofs, failures) in self.chosen.items():
            blind = generator.random() < BLIND_SHARE
            experience = NO_EXPERIENCE if blind else tables[fold_of(problem)]
            replays = [self.open(row, experience) for row in (*proofs, *failures)]
            for some in problem_examples(replays, each, generator):
                start, end = end, end + len(some.rows)
                rows[start:end], labels[start:end] = some.rows, some.labels
                weights[start:end] = some.weights / np.sqrt(len(replays))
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
