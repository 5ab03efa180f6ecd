"""Lemmata's Python API. Each function does what the command of its name does.

Each imports its machinery when first called, so that `import lemmata` is quick.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from harness.proving import DEFAULT_SECONDS, Answer
from harness.proving import prove as _prove
from sidecar.errors import LemmataError

if TYPE_CHECKING:
    from harness.problems.problem import Problem

__all__ = ["Answer", "Compressed", "LemmataError", "compress", "name", "prove", "psr"]


class Compressed(NamedTuple):
    """`proof` is verified TSTP. Lengths are in clausal inferences."""

    proof: str
    length: int
    original_length: int
    outline: str


def prove(
    problem: str | Path | bytes,
    time_limit: float = DEFAULT_SECONDS,
    cores: int = 1,
    model: str | None = None,
) -> Answer:
    """Prove the problem in a file, or given as bytes."""
    return _prove(Path(problem) if isinstance(problem, str) else problem, time_limit, cores, model)


def psr(
    problem: str | Path,
    lemmas: Sequence[str] = (),
    strategy: str | None = None,
    time_limit: float = 10.0,
) -> list[dict[str, Any]]:
    """Rate the given formulas, or else the clauses of a proof, best first, as `psr --json` does."""
    from harness.lemmas.lemma import Lemma
    from harness.lemmas.limits import DEFAULT_MAX_RATIO
    from harness.lemmas.reports import records
    from harness.lemmas.strategy import read_strategy
    from harness.lemmas.study import Request, study
    from harness.running.job import Limits
    from harness.running.runner import Runner

    own = tuple(map(Lemma.parse, lemmas))
    request = Request(read_strategy(strategy), Limits(time_limit), DEFAULT_MAX_RATIO, own)
    with Runner(None) as runner:
        return list(records(study(runner, request, _read(problem))))


def compress(problem: str | Path, proof: str | None = None, time_limit: float = 10.0) -> Compressed:
    """Shorten the given TSTP proof, or one found now."""
    from harness.compression import compression
    from harness.running.runner import Runner
    from harness.tptp.proof import parse_proof

    if proof is None:
        answer = prove(problem)
        if answer.proof is None:
            raise LemmataError(f"{problem}: no proof ({answer.status})", answer.exit_code)
        proof = answer.proof
    settings = compression.Settings(time_limit)
    with Runner(None, workers=1) as runner:
        done = compression.compress(_read(problem), parse_proof(proof), runner.run_one, settings)
    before, after = done.lengths
    return Compressed(done.compressed.proof.text(), after, before, done.text())


def name(formula: str, library: Sequence[str | Path] = (), count: int = 10) -> list[str]:
    """Names for a TPTP formula, best first, by the conventions of `library` if one is given."""
    from harness.naming.corpus import read_argument
    from harness.naming.suggesting import name_all, namer_for

    namer = namer_for(list(map(Path, library)), None)
    suggestions = next(name_all(namer, read_argument(formula), count, bool(library)))
    return [suggestion.name for suggestion in suggestions]


def _read(path: str | Path) -> "Problem":
    from harness.problems.library import Library

    file = Path(path).absolute()
    return Library().problem(file.name, str(file))
