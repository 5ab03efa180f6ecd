"""Learning the ranker from a library: each theorem is named with itself taken out."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harness.naming.boosting import Choice, fit_names, fit_stems
from harness.naming.candidates import candidates
from harness.naming.disguise import disguised
from harness.naming.forest import Forest, Ranker
from harness.naming.library import Library
from harness.naming.namer import Namer
from harness.naming.pool import Pool, gather
from harness.naming.profile import Query, describe
from harness.naming.stems import join_stems
from harness.naming.theorem import Theorem
from sidecar.errors import LemmataError

_MOST_LESSONS = 4000
_DISGUISE_EVERY = 4


class _Lesson(NamedTuple):
    theorem: int
    name: str
    pool: Pool


def train(theorems: Sequence[Theorem], queries: Sequence[Query]) -> Namer:
    """`queries` describes the theorems, in the same order."""
    library = Library.of(theorems, queries)
    lessons = []
    chosen = range(0, len(theorems), math.ceil(len(theorems) / _MOST_LESSONS))
    for count, at in enumerate(chosen):
        with library.without(at):
            lessons.append(_Lesson(at, theorems[at].name, gather(library, queries[at])))
            if count % _DISGUISE_EVERY == 0:
                name, _, statement, _ = disguised(theorems[at])
                lessons.append(_Lesson(at, name, gather(library, describe(statement))))
    stems = fit_stems([_stem_choice(lesson) for lesson in lessons])
    choices = (_name_choice(library, stems, lesson) for lesson in lessons)
    solvable = [choice for choice in choices if choice.is_right.any()]
    if not solvable:
        raise LemmataError("these names cannot be learned: none follows from the other theorems")
    return Namer(library, Ranker(stems, fit_names(solvable)))


def _stem_choice(lesson: _Lesson) -> Choice:
    is_right = [f"_{stem}_" in f"_{lesson.name}_" for stem in lesson.pool.stems]
    return Choice(lesson.pool.evidence.astype(np.float32), np.array(is_right, bool))


def _name_choice(library: Library, stems: Forest, lesson: _Lesson) -> Choice:
    with library.without(lesson.theorem):
        odds = stems.scores(lesson.pool.evidence)
        names, evidence = candidates(library, lesson.pool, odds, drop_taken=True)
    is_right = [join_stems(name) == lesson.name for name in names]
    return Choice(evidence.astype(np.float32), np.array(is_right, bool))
