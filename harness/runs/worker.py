"""A worker runs jobs one at a time, in a folder of its own.

For a measurement it is a small process, pinned to a core that it shares with a sidecar of its own.
Jobs arrive on its standard input. When that closes, however the sender ended, it kills its prover
and its sidecar and removes its folder. `run_here` needs no such process.
"""

import os
import pickle
import re
import select
import shutil
import socket
import subprocess
import sys
import time
from compression import zstd
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from lemmata.errors import ExitCode, LemmataError
from lemmata.harness.eprover import OUTPUT_OPTIONS, UNGUIDED, own_guidance, run_e, scratch_folder
from lemmata.harness.runs.job import Configuration, Job, Limits, describe_setup
from lemmata.harness.runs.result import Result, Stop, judge
from lemmata.harness.supervision import (
    AbandonedError,
    Ending,
    Surroundings,
    dependent_process,
    supervise,
)
from lemmata.harness.tptp.files import Bundle
lazy from lemmata.harness.check.checker import verify

# Relative to the worker's folder, where no problem's name starts with a dot.
ENDPOINT = "ipc://.sidecar"
CHECK_SECONDS = 5.0
RECORDING = ".recording"
MAX_NAME_LENGTH = 200

SetupAndResult = tuple[str, Result]


class OwnSidecar:
    """A sidecar that serves one worker alone, so that all of its CPU time is that worker's."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.process: subprocess.Popen[bytes] | None = None
        self.running = ExitStack()

    def ensure_running(self, abandon: int | None) -> None:
        if self.process and self.process.poll() is None:
            return
        self.close()
        command = [sys.executable, "-P", "-m", "lemmata", "serve", "--endpoint", ENDPOINT]
        self.process = self.running.enter_context(
            dependent_process(
                command,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
        )
        assert self.process.stdout
        awaited = [self.process.stdout.fileno(), *([] if abandon is None else [abandon])]
        if abandon in select.select(awaited, [], [])[0]:
            raise AbandonedError
        complaints = []
        for line in self.process.stdout:
            if line.startswith(b"Serving"):
                return
            complaints.append(line.decode(errors="replace"))
        raise LemmataError(f"the sidecar did not start: {''.join(complaints)}", ExitCode.SYSTEM)

    def cpu_time(self) -> float:
        """From its CPU clock (`clock_getcpuclockid`): psutil counts in ticks longer than a run."""
        return time.clock_gettime(~self.process.pid << 3 | 2) if self.process else 0.0

    def close(self) -> None:
        self.running.close()
        self.process = None


class Worker:
    """With no `sidecar`, it uses the user's. `abandon` is as in `Surroundings`."""

    def __init__(self, folder: Path, sidecar: OwnSidecar | None, abandon: int | None) -> None:
        self.folder, self.sidecar, self.abandon = folder, sidecar, abandon
        self.written: set[str] = set()

    def measure(self, job: Job) -> SetupAndResult:
        """A run during which a program or a model changed belongs to no setup, and is repeated."""
        while True:
            setup = describe_setup(job.configuration, job.limits)
            result = self.run(job)
            if setup == describe_setup(job.configuration, job.limits):
                return setup, result

    def run(self, job: Job) -> Result:
        bundle = job.problem.load()
        for name, content in (*bundle.includes, *job.configuration.files):
            if name not in self.written:
                (self.folder / name).write_bytes(content)
                self.written.add(name)
        # Another prover's wrapper script may hand the name to a shell.
        name = re.sub(r"^[-.]|[^\w.+=-]", "_", job.problem.file_name[-MAX_NAME_LENGTH:], flags=re.A)
        problem, recording = self.folder / name, self.folder / RECORDING
        problem.write_bytes(bundle.text)
        try:
            result = self.search(job, name)
            # E prints its statistics after the recording, so with them the file is whole.
            if job.configuration.recorded and result.processed is not None and recording.exists():
                return result._replace(recording=zstd.compress(recording.read_bytes(), 1))
            if job.configuration.command and result.proved and result.proof:
                return result._replace(proof_length=checked_length(bundle, result.proof))
            return result
        finally:
            problem.unlink(missing_ok=True)
            recording.unlink(missing_ok=True)

    def search(self, job: Job, file: str) -> Result:
        sidecar = self.sidecar if job.configuration.guided else None
        if sidecar is None:
            ending = self.start(job, file, Surroundings(self.folder, abandon=self.abandon))
            return judge(ending, None, job.configuration, job.limits)
        sidecar.ensure_running(self.abandon)
        before = sidecar.cpu_time()
        surroundings = Surroundings(
            self.folder, other_time=lambda: sidecar.cpu_time() - before, abandon=self.abandon
        )
        ending = self.start(job, file, surroundings)
        result = judge(ending, surroundings.other_time(), job.configuration, job.limits)
        if result.stop == Stop.GUIDANCE_FAILED:
            sidecar.close()
        return result

    def start(self, job: Job, file: str, surroundings: Surroundings) -> Ending:
        configuration, limits = job.configuration, job.limits
        if configuration.command:
            return supervise(command_line(configuration, limits, file), limits, surroundings)
        guidance = [f"--guidance={ENDPOINT}"] if self.sidecar else own_guidance()
        options = e_options(configuration, limits, guidance)
        return run_e(options, file, job.problem.load(), limits, surroundings)


def checked_length(problem: Bundle, proof: str) -> int | None:
    """Another prover's text is not taken on trust: it may merge steps, or call them anything."""
    verdict = verify(problem, proof, CHECK_SECONDS)
    return verdict.length if verdict.outcome == "verified" else None


def e_options(configuration: Configuration, limits: Limits, guidance: list[str]) -> list[str]:
    options = ["--print-statistics", f"--time-limit={limits.cpu}"]
    options.append(f"--memory-limit={limits.memory}")
    if limits.processed is not None:
        options.append(f"--processed-clauses-limit={limits.processed}")
    if configuration.keeps_proof:
        options.append("--proof-object")
    if configuration.recorded:
        options.append(f"--record-search={RECORDING}")
    options += guidance if configuration.guided else [UNGUIDED]
    if configuration.model:
        options.append(f"--guidance-model={configuration.model}")
    return [*options, *configuration.options]


def command_line(configuration: Configuration, limits: Limits, file: str = "PROBLEM") -> list[str]:
    """Another prover's command, or the one with which a user can repeat a run of our E."""
    if not configuration.command:
        return ["eprover", *OUTPUT_OPTIONS, *e_options(configuration, limits, ["--guidance"]), file]
    values = {"problem": file, "time": f"{limits.cpu:g}", "memory": str(limits.memory)}
    return [
        re.sub(r"\{(problem|time|memory)\}", lambda match: values[match[1]], word)
        for word in configuration.command
    ]


def run_here(job: Job) -> Result:
    """Run a job from this process, with the user's sidecar. Nothing is pinned or stored."""
    with scratch_folder() as folder:
        return Worker(folder, None, None).run(job.loaded())


def claim_core() -> socket.socket:
    """Pin to a core that no other worker has, for as long as the returned claim is open.

    The claim is a bound name that nothing listens on, which the system frees however we end.
    """
    claim = socket.socket(socket.AF_UNIX)
    for core in sorted(os.sched_getaffinity(0)):
        with suppress(OSError):
            claim.bind(f"\0lemmata-core-{core}")
            os.sched_setaffinity(0, {core})
            break
    return claim


def serve_jobs(worker: Worker) -> None:
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError, AbandonedError):
        while True:
            job = pickle.load(sys.stdin.buffer)
            answer: SetupAndResult | Exception
            try:
                answer = worker.measure(job)
            except (LemmataError, OSError) as error:
                answer = error
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.flush()


def main(folder: Path) -> None:
    os.environ.pop("LEMMATA_GUIDANCE", None)
    try:
        with claim_core(), closing(OwnSidecar(folder)) as sidecar:
            serve_jobs(Worker(folder, sidecar, sys.stdin.fileno()))
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    # A reply that nobody read must not be flushed again at exit.
    os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
