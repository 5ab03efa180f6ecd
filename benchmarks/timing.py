"""Timing whole commands, as a user who has a sidecar of their own would see them."""

import os
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import psutil

from lemmata.harness.eprover import eprover

LEMMATA = str(eprover().with_name("lemmata"))
TRIVIAL = "fof(a, axiom, p(c)).\nfof(goal, conjecture, ?[X]: p(X)).\n"

Command = Sequence[object]


def cpu_time() -> float:
    """Of this process, and of the children that it has waited for."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def seconds(command: Command) -> float:
    started = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode not in (0, 9):
        raise RuntimeError(f"{command} failed: {done.stderr}")
    return time.perf_counter() - started


def median_seconds(commands: Sequence[Command], repeats: int) -> list[float]:
    """The commands take turns, so that a drift in speed falls on all alike."""
    rounds = [[seconds(command) for command in commands] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def sidecars_under(folder: Path) -> list[psutil.Process]:
    """The live sidecars whose endpoint lies in this folder."""
    return [
        process
        for process in psutil.process_iter(["cmdline"])
        if any(word.startswith(f"ipc://{folder}/") for word in process.info["cmdline"] or ())
    ]


def stop_sidecars(folder: Path) -> None:
    for process in sidecars_under(folder):
        process.kill()
    while sidecars_under(folder):
        time.sleep(0.01)


@contextmanager
def own_runtime_folder() -> Iterator[Path]:
    """A folder for files, in which provers also look for their sidecar."""
    with tempfile.TemporaryDirectory() as name:
        os.environ["XDG_RUNTIME_DIR"] = name
        try:
            yield Path(name)
        finally:
            stop_sidecars(Path(name))
