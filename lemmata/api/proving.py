"""Proving, from Python."""

from pathlib import Path

from lemmata.harness.answer import DEFAULT_SECONDS, Answer, Premise
lazy from lemmata.harness import proving
lazy from lemmata.harness.premises import RankedProblem

__all__ = ["Answer", "Premise", "premises", "prove"]


def prove(
    problem: str | Path | bytes,
    time_limit: float = DEFAULT_SECONDS,
    cores: int = 1,
    model: str | None = None,
    memory_limit: int | None = None,
    guidance: bool = True,
    cuts: bool = False,
) -> Answer:
    """Prove the problem in a file, or given as bytes, and verify the proof."""
    problem = problem if isinstance(problem, bytes) else Path(problem)
    return proving.prove(problem, time_limit, cores, model, guidance, memory_limit, cuts)


def premises(problem: str | Path | bytes, model: str | None = None) -> list[Premise]:
    """The axioms of the problem in a file, or given as bytes, best first."""
    return RankedProblem(problem if isinstance(problem, bytes) else Path(problem), model).premises()
