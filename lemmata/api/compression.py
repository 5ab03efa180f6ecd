"""Compressing proofs, from Python."""

from pathlib import Path
from typing import NamedTuple

lazy from lemmata.harness.compress.batch import CompressionRequest, OutputFiles
lazy from lemmata.harness.compress.compression import CompressionSettings
lazy from lemmata.harness.given_proofs import GivenProof
lazy from lemmata.harness.problems import Problem
lazy from lemmata.harness.runs.job import Limits, parse_configuration

__all__ = ["Compressed", "compress"]

PROVING_SECONDS = 30.0


class Compressed(NamedTuple):
    """`proof` is verified TSTP. Lengths are in clausal inferences."""

    proof: str
    length: int
    original_length: int
    outline: str


def compress(problem: str | Path, proof: str | None = None, time_limit: float = 10.0) -> Compressed:
    """Shorten the given TSTP proof, by any prover, or one found now."""
    _, prover = parse_configuration("guided")
    request = CompressionRequest(CompressionSettings(time_limit), prover, Limits(PROVING_SECONDS))
    given = None if proof is None else GivenProof(lambda: proof)
    done, _ = request.one(Problem.read(Path(problem)), given, OutputFiles())
    shorter = done.compressed
    return Compressed(shorter.proof.text(), shorter.length, done.original.length, done.text())
