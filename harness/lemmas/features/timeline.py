"""Features of the search that found the proof, with time counted in processed clauses.

A proof is a schedule: a step is born once its parents are processed, and then waits for its own
turn. An axiom L shortens the search only if it lies on the critical path, and ¬L is refuted by
about the time at which L was born.
"""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harness.learning.recording import Replay, open_recording
from harness.learning.replay import features_of
from harness.lemmas.features.columns import Columns, Values, amount, fraction, standing
from harness.lemmas.features.graph import ProofGraph, largest, largest_among, total
from sidecar.kernels.columns import FEATURE_NAMES
from sidecar.wire import ClauseWord, Record

STEP_NUMBER = re.compile(r"c_0_(\d+)")
NO_EXPERIENCE = np.zeros(1, np.uint16)
UNKNOWN = -1

Places = NDArray[np.int64]


class Timeline(NamedTuple):
    """`turn` is when the search first processed a clause as large as the step."""

    born: Values
    picked: Values
    turn: Values
    end: int


def step_number(name: str) -> int:
    """The N of `c_0_N`, by which a recording knows a step."""
    return int(match[1]) if (match := STEP_NUMBER.fullmatch(name)) else UNKNOWN


def records_of(graph: ProofGraph, replay: Replay, kind: NDArray[np.bool_]) -> Places:
    """For each step, the last record of that kind that it has."""
    numbers = dict(replay.proof.tolist())
    chosen = np.flatnonzero(kind & replay.among(replay.proof[:, 0]))
    last = dict(zip(map(numbers.get, replay.ids[chosen].tolist()), chosen.tolist(), strict=True))
    return np.array([last.get(step_number(step.name), UNKNOWN) for step in graph.steps])


def timeline_of(graph: ProofGraph, replay: Replay, births: Places) -> Timeline:
    processed = replay.kinds == Record.PROCESSED
    clock = np.cumsum(processed | (replay.kinds == Record.DISCARDED))
    end = int(clock.max(initial=1))
    picks = records_of(graph, replay, processed)
    born, picked, turn = np.zeros((3, len(graph)))
    sizes = np.maximum.accumulate(replay.words[replay.starts[processed] + ClauseWord.TOKENS])
    turns = np.append(clock[processed], end)
    for step, parents in enumerate(graph.parents):
        birth, pick = births[step], picks[step]
        born[step] = picked[parents].max(initial=0) if birth == UNKNOWN else clock[birth]
        picked[step] = max(born[step], 0 if pick == UNKNOWN else clock[pick])
        if birth != UNKNOWN:
            size = replay.words[replay.starts[birth] + ClauseWord.TOKENS]
            turn[step] = turns[np.searchsorted(sizes, size)]
    born[-1] = picked[-1] = end
    return Timeline(born, picked, turn, end)


def schedule_columns(graph: ProofGraph, timeline: Timeline) -> Columns:
    born, picked, turn, end = timeline
    inputs = ~graph.derived
    wait = np.maximum(picked - largest_among(graph.parents, picked), 0)
    strictly_before = graph.supports & ~np.eye(len(graph), dtype=bool)
    if_free = graph.ends(wait, np.zeros(len(graph)))
    if_queued = graph.ends(wait, wait)
    inputs_before = largest(graph.supports, picked * inputs)
    longest_before = largest(strictly_before, wait)
    longest_after = largest(graph.remains, wait)
    others = graph.remains & ~graph.supports.T
    times = {
        "born": born,
        "picked": picked,
        "wait": wait,
        "turn": turn,
        "end_if_free": if_free,
        "end_if_queued": if_queued,
        "end_at_turn": graph.ends(wait, turn),
        "end_if_inputs_free": graph.ends(wait * graph.derived, np.zeros(len(graph))),
        "free_and_born": if_free + born,
        "queued_and_born": if_queued + born,
        "free_and_inputs": if_free + inputs_before,
        "longest_waits": longest_before + longest_after,
        "inputs_picked_before": inputs_before,
        "inputs_picked_after": largest(graph.remains, picked * inputs),
        "longest_wait_before": longest_before,
        "longest_wait_after": longest_after,
        "longest_wait_spared": largest(strictly_before & ~graph.remains, wait),
        "longest_wait_ahead": largest(graph.supports.T & graph.remains, wait),
        "longest_derived_wait_before": largest(strictly_before, wait * graph.derived),
        "longest_derived_wait_after": largest(graph.remains, wait * graph.derived),
        "last_other_pick": largest(others, picked),
        "last_turn_after": largest(graph.remains, turn),
        "last_turn_before": largest(strictly_before, turn),
        "grandparents_picked": largest_among(graph.parents, born),
        "first_parent_picked": end - largest_among(graph.parents, end - picked),
        "first_child_born": end - largest_among(graph.children, end - born),
        "first_child_picked": end - largest_among(graph.children, end - picked),
        "last_child_born": largest_among(graph.children, born),
    }
    everywhere = np.ones(len(graph))
    ranked = ("end_if_free", "free_and_born", "free_and_inputs", "picked")
    counted = ("born", "wait", "inputs_picked_before")
    return {
        **{f"time_{name}": fraction(values, end) for name, values in times.items()},
        **{f"standing_{name}": standing(times[name], graph.derived) for name in ranked},
        **{f"count_{name}": amount(times[name]) for name in counted},
        "count_time_spared": amount(end - if_free),
        "count_time_left": amount(end - picked),
        "waits_before": fraction(total(graph.supports, wait), wait.sum()),
        "waits_after": fraction(total(graph.remains, wait), wait.sum()),
        "search_length": amount(end * everywhere),
        "search_best_cut": fraction((if_free + born).min() * everywhere, end),
        "search_inputs_picked": fraction((picked * inputs).max() * everywhere, end),
        "search_proof_share": fraction(len(graph) * everywhere, end),
    }


def search_columns(graph: ProofGraph, recording: bytes) -> Columns:
    """The schedule, and the features with which the sidecar would have scored each step."""
    replay = open_recording(recording, NO_EXPERIENCE)
    births = records_of(graph, replay, replay.scored)
    columns = schedule_columns(graph, timeline_of(graph, replay, births))
    kinds = np.bincount(replay.kinds, minlength=max(Record) + 1)
    picks, everywhere = kinds[Record.PROCESSED] + kinds[Record.DISCARDED], np.ones(len(graph))
    columns["search_redundant"] = fraction(kinds[Record.DISCARDED] * everywhere, picks)
    columns["search_growth"] = amount(kinds[Record.NEW] / max(picks, 1) * everywhere)
    known = births != UNKNOWN
    wanted = np.isin(np.arange(len(replay.starts)), births)
    rows = np.zeros((len(graph), len(FEATURE_NAMES)), np.uint8)
    rows[known] = features_of(replay, wanted)[0][np.cumsum(wanted)[births[known]] - 1]
    return columns | dict(zip(FEATURE_NAMES, rows.T, strict=True))
