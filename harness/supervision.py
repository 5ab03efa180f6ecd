"""Supervision: running a command under limits on its whole process tree, and measuring it.

Nothing that is started here outlives this process, however this process ends.
"""

import ctypes
import fcntl
import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple

lazy import psutil

from lemmata.harness.tptp.files import MAX_FILE_BYTES, decode

# Conda's Python is built for an old C library, so its `os` lacks `memfd_create` and `pidfd_open`.
LIBC = ctypes.CDLL(None, use_errno=True)
PIDFD_OPEN = 434
MFD_CLOEXEC = 1

WALL_FACTOR = 4
WALL_ALLOWANCE = 5.0
# E stops itself at the limit and prints its statistics. It is killed only this much later.
CPU_GRACE = 0.05
SAMPLE_SECONDS = 0.25
# A large tree is sampled less often, so that sampling takes at most this share of a core.
SAMPLING_SHARE = 0.02
MIN_WAIT = 0.01
MAX_ERROR_BYTES = 4096
MEGABYTE = 1 << 20


@dataclass(frozen=True)
class Limits:
    """Seconds, megabytes and processed clauses. CPU time includes the sidecar's."""

    cpu: float
    wall: float | None = None
    memory: int = 4096
    processed: int | None = None

    @property
    def wall_seconds(self) -> float:
        return self.wall or WALL_FACTOR * self.cpu + WALL_ALLOWANCE


class Excess(StrEnum):
    """The limit for which a process was killed."""

    CPU = "CPU limit"
    WALL = "wall limit"
    MEMORY = "memory limit"


class Ending(NamedTuple):
    """A negative exit code is a signal. Times are in seconds, and memory in megabytes."""

    exit_code: int
    exceeded: Excess | None
    cpu_time: float
    wall_time: float
    peak_memory: float
    output: str
    errors: str

    @property
    def manner(self) -> str:
        if self.exceeded:
            return f"passed the {self.exceeded}"
        return f"ended with {'signal' if self.exit_code < 0 else 'exit code'} {abs(self.exit_code)}"


@dataclass(frozen=True)
class Surroundings:
    """Where a command runs.

    `environment` adds to ours. `other_time` gives the CPU time that is spent elsewhere on its
    behalf. Once the descriptor `abandon` can be read, nobody waits for the command any more.
    """

    folder: Path | None = None
    environment: Mapping[str, str] | None = None
    standard_input: bytes = b""
    other_time: Callable[[], float] = float
    abandon: int | None = None


class AbandonedError(Exception):
    """Nobody waits for this run's result any more."""


class Usage(NamedTuple):
    cpu_time: float = 0.0
    memory: float = 0.0


@contextmanager
def dependent_process(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """A process whose group the kernel kills when this block is left, or when we die.

    It inherits one end of a pipe, which is set to send SIGKILL once our end closes. Unlike
    PR_SET_PDEATHSIG, this reaches its children too, and runs no code between fork and exec.
    """
    theirs, ours = os.pipe()
    with os.fdopen(theirs, "rb", 0), os.fdopen(ours, "wb", 0) as lifeline:
        fcntl.fcntl(theirs, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(theirs, fcntl.F_SETFL, os.O_ASYNC)
        popen = subprocess.Popen(command, pass_fds=[theirs], process_group=0, **options)
        with popen as process, lifeline:
            fcntl.fcntl(theirs, fcntl.F_SETOWN, -process.pid)
            yield process


def machine_memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // MEGABYTE


def process_tree(pid: int) -> list[psutil.Process]:
    root = psutil.Process(pid)
    return [root, *root.children(recursive=True)]


def usage_of(pid: int) -> Usage:
    """A page that several processes share is divided among them, so it counts once."""
    tree = process_tree(pid)
    cpu_time = memory = 0.0
    for process in tree:
        with suppress(psutil.Error):
            times = process.cpu_times()
            cpu_time += times.user + times.system + times.children_user + times.children_system
            memory += process.memory_full_info().pss if tree[1:] else process.memory_info().rss
    return Usage(cpu_time, memory / MEGABYTE)


def kill_tree(pid: int) -> None:
    """E leaves the process group of a script that starts it, so the group is not enough."""
    for process in process_tree(pid):
        with suppress(psutil.Error):
            process.kill()


def is_interrupted() -> bool:
    """Whether Ctrl-C has ended the main thread of a program, which now waits for the others."""
    last_error = getattr(sys, "last_value", None)
    return isinstance(last_error, KeyboardInterrupt) and not hasattr(sys, "ps1")


def opened(descriptor: int, mode: Literal["rb", "r+b"]) -> BinaryIO:
    """The file that a call of the C library returned."""
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return os.fdopen(descriptor, mode)


def watch(pid: int, limits: Limits, surroundings: Surroundings) -> tuple[Excess | None, Usage]:
    """Wait until the process ends or exceeds a limit."""
    deadline = time.monotonic() + limits.wall_seconds
    usage, cpu_left, period = Usage(), limits.cpu + CPU_GRACE, SAMPLE_SECONDS
    with opened(LIBC.syscall(PIDFD_OPEN, pid, 0), "rb") as ended:
        events = select.poll()
        events.register(ended, select.POLLIN)
        if surroundings.abandon is not None:
            events.register(surroundings.abandon, select.POLLIN)
        while True:
            wait = min(period, max(cpu_left, MIN_WAIT), deadline - time.monotonic())
            ready = dict(events.poll(1000 * max(wait, 0)))
            if surroundings.abandon in ready or is_interrupted():
                raise AbandonedError
            if ready:
                return None, usage
            before = time.thread_time()
            now = usage_of(pid)
            if usage.memory:  # The first sample may have paid for an import.
                period = max(SAMPLE_SECONDS, (time.thread_time() - before) / SAMPLING_SHARE)
            usage = Usage(now.cpu_time, max(now.memory, usage.memory))
            cpu_left = limits.cpu + CPU_GRACE - usage.cpu_time - surroundings.other_time()
            if cpu_left <= 0:
                return Excess.CPU, usage
            if usage.memory > limits.memory:
                return Excess.MEMORY, usage
            if time.monotonic() >= deadline:
                return Excess.WALL, usage


def supervise(command: Sequence[str], limits: Limits, surroundings: Surroundings) -> Ending:
    with ExitStack() as stack:
        given, output, errors = (
            stack.enter_context(opened(LIBC.memfd_create(name, MFD_CLOEXEC), "r+b"))
            for name in (b"input", b"output", b"errors")
        )
        given.write(surroundings.standard_input)
        given.seek(0)
        environment = surroundings.environment and {**os.environ, **surroundings.environment}
        started = time.monotonic()
        with dependent_process(
            command,
            cwd=surroundings.folder,
            env=environment or None,
            stdin=given,
            stdout=output,
            stderr=errors,
        ) as process:
            has_ended = False
            try:
                exceeded, usage = watch(process.pid, limits, surroundings)
                wall_time, has_ended = time.monotonic() - started, not exceeded
            finally:
                if not has_ended:
                    kill_tree(process.pid)
            _, status, resources = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        return Ending(
            process.returncode,
            exceeded,
            max(usage.cpu_time, resources.ru_utime + resources.ru_stime),
            wall_time,
            max(usage.memory, resources.ru_maxrss / 1024),
            decode(output.read(min(os.fstat(output.fileno()).st_size, MAX_FILE_BYTES))),
            decode(errors.read(MAX_ERROR_BYTES)),
        )
