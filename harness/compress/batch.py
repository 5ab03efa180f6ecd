"""Compressing problems and writing the results. A folder that is done in part is resumed."""

import json
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from lemmata.errors import ExitCode, LemmataError
from lemmata.files import path_below, write_whole
from lemmata.harness.compress.compression import Compression, CompressionSettings, compress
from lemmata.harness.compress.searches import Run, require_first_order
from lemmata.harness.compress.training import record_search
from lemmata.harness.given_proofs import GivenProof
from lemmata.harness.problems import Problem
from lemmata.harness.runs.job import Configuration, Job, Limits
from lemmata.harness.runs.result import Result, Stop
from lemmata.harness.runs.runner import Runner
from lemmata.harness.runs.worker import run_here
from lemmata.harness.tptp.files import Bundle, digest_of
from lemmata.harness.tptp.proof import parse_proof

Record = dict[str, Any]
ENDINGS = ("proof", "txt", "html", "lemmas", "json")
EXIT_CODES = {Stop.INPUT_ERROR: ExitCode.BAD_INPUT, Stop.CPU_LIMIT: ExitCode.CPU_LIMIT}


class OutputFiles(NamedTuple):
    proof: Path | None = None
    outline: Path | None = None
    page: Path | None = None
    with_lemmas: Path | None = None

    def write(self, done: Compression) -> None:
        if self.proof:
            write_whole(self.proof, done.compressed.proof.text().encode())
        if self.outline:
            write_whole(self.outline, f"{done.text()}\n".encode())
        if self.page:
            write_whole(self.page, done.page().encode())
        if self.with_lemmas and done.help:
            write_whole(self.with_lemmas, done.help.problem.text().encode())


def found_proof(name: str, result: Result) -> str:
    if result.proved and result.proof:
        return result.proof
    reason = result.status if result.satisfiable else result.message.partition("\n")[0]
    code = ExitCode.SATISFIABLE if result.satisfiable else EXIT_CODES.get(result.stop)
    message = f"{name}: no proof to compress: {reason or result.stop}"
    raise LemmataError(message, code or ExitCode.RESOURCE_OUT)


@dataclass(frozen=True)
class CompressionRequest:
    """`prover` finds a proof within the `limits` for each problem that comes without one."""

    settings: CompressionSettings
    prover: Configuration
    limits: Limits
    workspace: Path | None = None
    scheduler: str | None = None

    def one(
        self, problem: Problem, given: GivenProof | None, outputs: OutputFiles
    ) -> tuple[Compression, Record]:
        require_first_order(problem, "compress")
        run = _run_on(self.scheduler)
        job = Job(problem, self.prover, self.limits)
        given = given or self._found(problem, run(job))
        proof = parse_proof(given.read(), f"the proof of {problem.name}")
        done = compress(problem, proof, run, self.settings, given.found_by)
        outputs.write(done)
        recorded = self.workspace and record_search(self.workspace, problem, done.compressed, run)
        return done, done.summary() | {"recorded_length": recorded}

    def many(
        self, proofs: Mapping[Problem, GivenProof | None], folder: Path, workers: int | None
    ) -> Iterator[Record]:
        """A summary for each problem. One that fails has an `error`, and stops nothing."""
        # Reading a saved proof protects it from every worker's outputs.
        for given in filter(None, proofs.values()):
            with suppress(LemmataError):
                given.read()
        folder.mkdir(parents=True, exist_ok=True)
        proofs = dict(proofs)
        if missing := [problem for problem, given in proofs.items() if given is None]:
            with Runner(folder / "runs.sqlite", workers, self.scheduler) as runner:
                for job, result in runner.run(Job(p, self.prover, self.limits) for p in missing):
                    proofs[job.problem] = self._found(job.problem, result)
        # Much of the work is in Python, so threads would take turns. The runner's have ended.
        processes = ProcessPoolExecutor(workers, get_context("fork"))
        try:
            futures = [
                processes.submit(self._into_folder, problem.name, problem.load(), given, folder)
                for problem, given in proofs.items()
                if given is not None
            ]
            yield from (future.result() for future in as_completed(futures))
        finally:
            processes.shutdown(cancel_futures=True)

    def _found(self, problem: Problem, result: Result) -> GivenProof:
        return GivenProof(partial(found_proof, problem.name, result), self.prover)

    def _into_folder(self, name: str, bundle: Bundle, given: GivenProof, folder: Path) -> Record:
        problem = Problem.of(name, bundle)
        *files, record = (path_below(folder, f"{name}.{ending}") for ending in ENDINGS)
        try:
            origin = digest_of(repr((given.read(), self.workspace)).encode())
            stamp = {"digest": problem.digest, "origin": origin, **asdict(self.settings)}
            earlier = _read_record(record)
            if earlier.get("made_from") == stamp and files[0].exists():
                return earlier
            record.parent.mkdir(parents=True, exist_ok=True)
            summary = self.one(problem, given, OutputFiles(*files))[1] | {"made_from": stamp}
        except LemmataError as error:
            return {"problem": name, "error": str(error).removeprefix(f"{name}: ")}
        write_whole(record, json.dumps(summary).encode())
        return summary


def _read_record(path: Path) -> Record:
    try:
        return dict(json.loads(path.read_bytes()))
    except FileNotFoundError, ValueError, TypeError:
        return {}


@cache
def _run_on(scheduler: str | None) -> Run:
    """One connection to a cluster for each process."""
    return Runner(None, 1, scheduler).run_one if scheduler else run_here
