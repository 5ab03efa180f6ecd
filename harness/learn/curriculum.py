"""Which problems are held out, and which are attempted in a round.

Related problems form a *group*: a small folder, such as the goals of one program, or else the
versions of one theorem. A group is held out whole. Groups form *sets*: a large folder, or the small
folders that lie side by side. Each set gets an equal part of the held-out problems and of each
round, so that a large set does not drown a small one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from lemmata.errors import LemmataError
from lemmata.harness.problems import Problem, name_hash, theorem_of

ONE_IN = 5
MAX_HELD_OUT = 200
MAX_GROUP = MAX_HELD_OUT // 2
ENOUGH = 1 / 3
TPTP_VERSION = re.compile(r"(?:(?<=^[A-Z]{3}\d{3})|(?<=^HL\d{6}))[-+^_=]\d+(\.\d+)*$")

Groups = dict[str, list[Problem]]


class HoldOut(NamedTuple):
    """`keys` names the held-out groups and problems, so that a later division can keep them out."""

    training: list[Problem]
    held_out: list[Problem]
    keys: frozenset[str]


def family_of(problem: Problem) -> str:
    """The name that a theorem's versions share, in whichever set they are."""
    return TPTP_VERSION.sub("", theorem_of(problem.file_name))


def shuffled_rank(name: str) -> int:
    return name_hash(f"order:{name}")


def folders_above(problem: Problem) -> list[str]:
    """From the outermost, which is the empty path."""
    parts = problem.name.split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts))]


def sets_of(problems: Sequence[Problem]) -> dict[str, Groups]:
    small = min(len(problems) // ONE_IN, MAX_GROUP)
    sizes = Counter(folder for problem in problems for folder in folders_above(problem))
    versions = Counter(map(family_of, problems))
    sets: dict[str, Groups] = defaultdict(lambda: defaultdict(list))
    for problem in problems:
        folders, family = folders_above(problem), family_of(problem)
        large = sum(sizes[folder] > small for folder in folders)
        if large < len(folders):
            group = folders[large].rpartition("/")[2] + "/"
        else:
            # A name that a good part of all problems bear is no theorem's.
            group = family if versions[family] <= max(small, 2) else problem.digest
        sets[folders[large - 1]][group].append(problem)
    return sets


def size_of(groups: Groups) -> int:
    return sum(map(len, groups.values()))


def hold_out(
    problems: Sequence[Problem], kept_out: Set[str] = frozenset(), seen: Set[str] = frozenset()
) -> HoldOut:
    """Hold out a fifth, up to MAX_HELD_OUT, beginning with the `keys` of an earlier division.

    `seen` has the digests of problems that were trained on. Their groups are held out only where
    the others are not ENOUGH of what is wanted.
    """
    sets = sorted(sets_of(problems).values(), key=size_of)
    members = [(name, p) for groups in sets for name, group in groups.items() for p in group]
    trained = {name for name, problem in members if problem.digest in seen}
    keys, room = set(kept_out), MAX_HELD_OUT
    for done, groups in enumerate(sets):
        quota = min(round(size_of(groups) / ONE_IN), room // (len(sets) - done))
        count = sum(name in keys or p.digest in keys for name in groups for p in groups[name])
        fresh, used = groups.keys() - keys - trained, (groups.keys() - keys) & trained
        for candidates in (fresh, used):
            for name in sorted(candidates, key=shuffled_rank):
                # A group is taken if that brings the count nearer to the quota.
                if count + len(groups[name]) / 2 <= quota:
                    keys.add(name)
                    count += len(groups[name])
            if count >= ENOUGH * quota:
                break
        room = max(room - count, 0)
    if not any(name in keys or problem.digest in keys for name, problem in members):
        keys.add(min(members, key=lambda member: shuffled_rank(member[0]))[0])
    held = {p.digest: p for name, p in members if name in keys or p.digest in keys}
    training = {problem.digest: problem for problem in problems if problem.digest not in held}
    if not training:
        raise LemmataError("learning needs at least two unrelated problems, as some are held out")
    held_out = sorted(held.values(), key=lambda problem: problem.digest)
    return HoldOut(list(training.values()), held_out, frozenset(keys | held.keys()))


def take_turn(problems: Sequence[Problem], count: int, last: Mapping[str, int]) -> list[Problem]:
    """Up to `count` problems, those that have waited longest first.

    `last` says, by digest, when each problem was last attempted, if it ever was.
    """

    def waiting(problem: Problem) -> tuple[int, str]:
        return last.get(problem.digest, 0), problem.digest

    chosen: list[Problem] = []
    sets = sorted(sets_of(problems).values(), key=size_of)
    for done, groups in enumerate(sets):
        queue = sorted((problem for group in groups.values() for problem in group), key=waiting)
        chosen += queue[: (count - len(chosen)) // (len(sets) - done)]
    return sorted(chosen, key=waiting)
