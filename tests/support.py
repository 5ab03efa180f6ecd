"""Problems and small helpers that many tests share."""

import subprocess
import time
from dataclasses import replace
from pathlib import Path

import psutil

from benchmarks.timing import LEMMATA, TRIVIAL, sidecars_under
from lemmata.harness.eprover import eprover, statistics_in
from lemmata.harness.tptp.szs import status_in
from lemmata.sidecar.model import load_model, save_model
from lemmata.sidecar.schedule import ProblemClass, Schedule, Slice
from lemmata.sidecar.shipped import GENERAL_MODEL

__all__ = ["LEMMATA", "TRIVIAL", "sidecars_under"]

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
EASY = EXAMPLES / "union_commutes.p"

NON_THEOREM = "fof(a, axiom, p(c)).\nfof(goal, conjecture, p(d)).\n"

HIGHER_ORDER = (
    "thf(p_type, type, p: $i > $o).\n"
    "thf(goal, conjecture, ?[F: $i > $o]: ![X: $i]: ((F @ X) <=> (p @ X))).\n"
)

# Stock E finds a type error here when it clausifies.
LATE_NUMERAL = (
    "fof(a, axiom, ![X]: (X = 1 => p(X))).\nfof(goal, conjecture, ![X]: (p(X) | X != 1)).\n"
)
ENDLESS = (ROOT / "tests/endless.p").read_text()


def chain(length, tag=""):
    """A theorem whose proof has `length` steps, among steps that lead nowhere."""
    lines = [f"fof(start, axiom, p0{tag}(c)).", f"fof(goal, conjecture, ?[X]: p{length}{tag}(X))."]
    for n in range(length):
        lines.append(f"fof(step{n}, axiom, ![X]: (~p{n}{tag}(X) | p{n + 1}{tag}(f(X)))).")
        lines.append(f"fof(astray{n}, axiom, ![X]: (~p{n}{tag}(X) | q{n}(g(X,X)))).")
    return "\n".join(lines) + "\n"


class Run:
    def __init__(self, command, text=None, **options):
        done = subprocess.run(
            list(map(str, command)), input=text, capture_output=True, text=True, **options
        )
        self.code, self.output, self.errors = done.returncode, done.stdout, done.stderr
        self.status = status_in(self.output)
        self.statistics = statistics_in(self.output)


def run_e(*arguments, text=None, binary=None, **options):
    command = [binary or eprover(), "-s", "--print-statistics", *arguments]
    return Run(command, text, timeout=60, **options)


def run_lemmata(*arguments, text=None, **options):
    return Run([LEMMATA, *arguments], text, timeout=300, **options)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def save_with_schedule(path, slices=(), strategy=(), model=GENERAL_MODEL):
    """A model that has one schedule for all problems. A slice may be given as its options."""
    portfolio = tuple(part if isinstance(part, Slice) else Slice(part) for part in slices)
    schedules = dict.fromkeys(ProblemClass, Schedule(tuple(strategy), portfolio))
    save_model(replace(load_model(model), schedules=schedules), path)
    return path


def with_schedule(folder, slices):
    """E's options for a portfolio of these slices."""
    path = save_with_schedule(folder / "portfolio.model", slices)
    return "--guidance", f"--guidance-model={path}", "--auto-schedule"
