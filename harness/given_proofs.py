"""The proofs that a command is given: in a file, in a folder, or in a result database."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lemmata.errors import ExitCode, LemmataError
from lemmata.harness.problems import Problem, find_problems, sample_order, split_of
from lemmata.harness.runs.job import Configuration
from lemmata.harness.runs.store import is_database
from lemmata.harness.tptp.files import read_text
lazy from lemmata.harness.bench.proofs import stored_proofs

PROOF_ENDINGS = (".proof", ".out", ".s", ".tstp", "")


class GivenProof(NamedTuple):
    """`read` gives its text or raises a user's error. A database knows what it was `found_by`."""

    read: Callable[[], str]
    found_by: Configuration | None = None


def problems_with_proofs(
    sources: Sequence[str],
    split: str | None = None,
    sample: int | None = None,
    seed: int = 0,
    saved: Path | None = None,
    configuration: str | None = None,
) -> dict[Problem, GivenProof | None]:
    """The problems as `find_problems` finds them, or those with a proof in a database among them.

    `saved` is the proof of the only problem, or a folder of proofs named after their problems.
    """
    if any(map(is_database, sources)):
        if saved:
            raise LemmataError("give --proof or a result database, not both", ExitCode.USAGE)
        return from_database(sources, split, sample, seed, configuration)
    if configuration:
        raise LemmataError("--config needs a result database among the problems", ExitCode.USAGE)
    problems = find_problems(sources, split, sample, seed)
    if not saved:
        return dict.fromkeys(problems)
    if saved.is_dir():
        return {problem: GivenProof(partial(read_saved, saved, problem)) for problem in problems}
    if len(problems) > 1:
        raise LemmataError("for several problems, --proof is a folder", ExitCode.USAGE)
    return {problems[0]: GivenProof(partial(read_text, saved))}


def from_database(
    sources: Sequence[str], split: str | None, sample: int | None, seed: int, name: str | None
) -> dict[Problem, GivenProof | None]:
    stored = stored_proofs(sources, name)
    stored = [each for each in stored if split in (None, split_of(each.problem.file_name))]
    if not stored:
        raise LemmataError(f"the benchmark has no proof in the {split} split", ExitCode.FILE)
    stored.sort(key=lambda each: sample_order(each.problem.file_name, seed))
    return {
        each.problem: GivenProof(partial(str, each.text), each.configuration)
        for each in sorted(stored[:sample], key=lambda each: each.problem.name)
    }


def read_saved(folder: Path, problem: Problem) -> str:
    """The proof of `a.p` is `a.p.proof` or `a.proof`, or has another of the usual endings."""
    for ending in PROOF_ENDINGS:
        for stem in (problem.name, problem.name.removesuffix(".p")):
            if (path := folder / f"{stem}{ending}").is_file():
                return read_text(path)
    raise LemmataError(f"no proof of it in {folder}")
