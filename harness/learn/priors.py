"""Learning the priors: in how many problems each key was seen, and in how many it was used.

A model that read priors drawn from its own training labels would trust them blindly. So problems
fall into folds, and each is described with the priors of the other folds.
"""

from typing import Any

import numpy as np

from lemmata.sidecar.features.batch import study_inputs, take_in_hand
from lemmata.sidecar.features.replay import Replay
from lemmata.sidecar.features.search import remember
from lemmata.sidecar.features.state import Records, Search
from lemmata.sidecar.features.tables import NEUTRAL_PRIOR, Priors, home_of, tag_of
from lemmata.sidecar.jit import entry_kernel
from lemmata.sidecar.wire import Mask, Record, Words

FOLDS = 5

COUNTERS_A_RECORDING = 4096
MAX_COUNTERS = 1 << 24
# A key that finds its entry taken is lost, so most entries stay empty.
ENTRIES_A_KEY = 4
MAX_TABLE_SIZE = 1 << 23
MAX_COUNT = 0xFFFF

# Each key starts as if seen in PSEUDO_COUNT problems, and used in USUAL_USE of them.
USUAL_USE = 0.15
PSEUDO_COUNT = 2.0
LOG_ODDS_SCALE = 20

# A key of one problem alone is hardly ever met again.
MIN_SEEN_IF_USED = 2
MIN_SEEN_IF_UNUSED = 3

COUNTER = np.dtype(
    [
        ("key", "i8"),
        ("seen_in", "i4"),
        ("used_in", "i4"),
        ("problems", "i4"),
        ("seen", "u2", FOLDS),
        ("used", "u2", FOLDS),
    ]
)


@entry_kernel
def count_keys(
    search: Search,
    words: Words,
    starts: Words,
    used: Mask,
    counters: Records,
    problem: int,
    fold: int,
) -> None:
    """Count the keys of input and processed clauses, each once for a problem."""
    study_inputs(search, words, starts)
    for index, start in enumerate(starts):
        if words[start] != Record.INPUT and words[start] != Record.PROCESSED:
            continue
        take_in_hand(search, words, start)
        for key in search.keys[: search.clause[0]["keys"]]:
            counter = counters[home_of(counters, key)]
            if counter["key"] != key:
                # A key seen once, and never used, gives up its counter.
                if counter["problems"] > 1 or counter["used_in"]:
                    continue
                counter["key"], counter["seen_in"], counter["problems"] = key, 0, 0
                counter["seen"][:] = 0
            if counter["seen_in"] != problem and counter["seen"][fold] < MAX_COUNT:
                counter["seen_in"] = problem
                counter["seen"][fold] += 1
                counter["problems"] += 1
            if used[index] and counter["used_in"] != problem == counter["seen_in"]:
                counter["used_in"] = problem
                counter["used"][fold] += 1
        remember(search)


def logit(probability: Any) -> Any:
    return np.log(probability / (1 - probability))


def power_of_two(at_least: int, at_most: int) -> int:
    return min(1 << max(at_least - 1, 1).bit_length(), at_most)


class Tally:
    """Its memory is bounded however many recordings it counts."""

    def __init__(self, recordings: int) -> None:
        size = power_of_two(COUNTERS_A_RECORDING * recordings, MAX_COUNTERS)
        self.counters = np.zeros(size, COUNTER)

    def add(self, replay: Replay, problem: int, fold: int) -> None:
        """Problems are numbered from 1, and the recordings of each come together."""
        used = replay.in_proof
        count_keys(replay.search, replay.words, replay.starts, used, self.counters, problem, fold)

    def tables(self, base: Priors) -> list[Priors]:
        """For each fold the priors of the others, and last those of all, over a base table."""
        counters = self.counters[
            is_worth_keeping(self.counters["problems"], self.counters["used_in"])
        ]
        size = power_of_two(ENTRIES_A_KEY * len(counters), MAX_TABLE_SIZE)
        base = np.tile(base, max(size // len(base), 1))
        seen, used = counters["seen"].sum(1, np.int32), counters["used"].sum(1, np.int32)
        folds = [
            (seen - counters["seen"][:, f], used - counters["used"][:, f]) for f in range(FOLDS)
        ]
        return [table_of(counters["key"], *counts, base) for counts in (*folds, (seen, used))]


def is_worth_keeping(seen: Any, used: Any) -> Any:
    return seen >= np.where(used > 0, MIN_SEEN_IF_USED, MIN_SEEN_IF_UNUSED)


def table_of(keys: Any, seen: Any, used: Any, base: Priors) -> Priors:
    """Where keys collide, the one with the most evidence is written last, and stays."""
    kept = np.flatnonzero(is_worth_keeping(seen, used))
    kept = kept[np.argsort((seen + 2 * used)[kept], kind="stable")]
    use = (used[kept] + PSEUDO_COUNT * USUAL_USE) / (seen[kept] + PSEUDO_COUNT)
    prior = np.clip(
        np.rint(NEUTRAL_PRIOR + LOG_ODDS_SCALE * (logit(use) - logit(USUAL_USE))), 1, 255
    )
    table = base.copy()
    home, tag = (getattr(function, "py_func") for function in (home_of, tag_of))  # noqa: B009
    table[home(table, keys[kept])] = (tag(keys[kept]) & 0xFF) << 8 | prior.astype(np.int64)
    return table
