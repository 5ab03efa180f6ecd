"""Checking proofs, from Python."""

from pathlib import Path

from lemmata.harness.check.verdicts import (
    DEFAULT_SECONDS,
    RejectedProofError,
    UnverifiedProofError,
    Verdict,
    WrongProofError,
)
lazy from lemmata.harness.check import checker
lazy from lemmata.harness.check.checker import CheckedProof
lazy from lemmata.harness.tptp.files import decode
lazy from lemmata.harness.tptp.problem import parse_problem, read_problem
lazy from lemmata.harness.tptp.proof import parse_proof, read_proof

__all__ = ["RejectedProofError", "UnverifiedProofError", "Verdict", "WrongProofError", "check"]


def check(
    problem: str | Path | bytes, proof: str | Path | bytes, time_limit: float = DEFAULT_SECONDS
) -> CheckedProof:
    """Verify a proof, or raise `WrongProofError` or `UnverifiedProofError`.

    Each of the two is a file, or its text as bytes. A string is the proof's text if it looks like
    TSTP, as `Answer.proof` does, and is otherwise the name of a file.
    """
    if isinstance(problem, bytes):
        read = parse_problem(decode(problem))
    else:
        read = read_problem(Path(problem))
    if isinstance(proof, bytes):
        steps = parse_proof(decode(proof))
    elif isinstance(proof, str) and ("\n" in proof or proof.rstrip().endswith(").")):
        steps = parse_proof(proof)
    else:
        steps = read_proof(Path(proof))
    return checker.check(read, steps, time_limit)
