"""A benchmark's plan: which problems under which configurations, and a record of what was run.

It is stored beside the runs. Executing it makes the runs that the database still lacks.
"""

import json
import os
import platform
import re
import shlex
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from pathlib import Path
lazy from importlib.metadata import version

lazy from rich import progress
lazy from rich.console import Console

from lemmata.errors import LemmataError
from lemmata.harness.eprover import preprocess
from lemmata.harness.problems import Problem
from lemmata.harness.runs.job import Configuration, Job, Limits, file_digest
from lemmata.harness.runs.result import Stop
from lemmata.harness.runs.runner import Runner
from lemmata.harness.runs.store import Store
from lemmata.harness.runs.worker import command_line
from lemmata.harness.supervision import machine_memory
from lemmata.harness.tptp.files import Bundle, digest_of

SPEED_ESTIMATE_SECONDS = 300


@dataclass(frozen=True)
class Invocation:
    """What a configuration ran: its command line, and the digests of the files behind it."""

    command: str
    programs: dict[str, str]
    models: dict[str, str]

    @classmethod
    def of(cls, configuration: Configuration, limits: Limits) -> Invocation:
        programs, models = (
            {str(path): file_digest(path) for path in paths}
            for paths in (configuration.programs, configuration.models)
        )
        return cls(shlex.join(command_line(configuration, limits)), programs, models)


@dataclass(frozen=True)
class Launch:
    """One start of a benchmark that had runs to make. A resumed benchmark has several."""

    date: str
    command: str
    folder: str
    versions: str
    machine: str

    @classmethod
    def now(cls, runner: Runner) -> Launch:
        e_version = preprocess(Bundle(b""), ["--version"]).strip()
        return cls(
            datetime.now().astimezone().isoformat(" ", "minutes"),
            shlex.join(["lemmata", *sys.argv[1:]]),
            str(Path.cwd()),
            f"Lemmata {version('lemmata')}, {e_version}",
            f"the Dask cluster at {runner.scheduler}"
            if runner.scheduler
            else f"{this_machine()}; {runner.workers} run(s) at a time",
        )


@dataclass(frozen=True)
class Plan:
    """The first of `setups` is the baseline. The three lists have an entry for each problem.

    A plan that Lemmata 0.2.0 stored has no `invocations` and no `launches`.
    """

    setups: dict[str, int]
    limits: Limits
    names: list[str]
    digests: list[str]
    expected: list[str | None]
    invocations: dict[str, Invocation] = field(default_factory=dict)
    launches: list[Launch] = field(default_factory=list)

    @classmethod
    def parse(cls, text: str) -> Plan:
        fields = json.loads(text)
        fields["limits"] = Limits(**fields["limits"])
        fields["invocations"] = {
            name: Invocation(**of) for name, of in fields.get("invocations", {}).items()
        }
        fields["launches"] = [Launch(**launch) for launch in fields.get("launches", ())]
        return cls(**fields)

    def text(self) -> str:
        return json.dumps(vars(self), default=asdict)


def this_machine() -> str:
    model = re.search(r"(?m)^model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = model[1] if model else platform.machine()
    memory, system = machine_memory() / 1024, f"{platform.system()} {platform.release()}"
    return f"{processor}, {os.cpu_count()} cores, {memory:.0f} GB, {system}"


def stored_plan(store: Store, back: int = 0) -> Plan:
    """The latest benchmark in the database, or the one so many before it."""
    if text := store.benchmark(back):
        return Plan.parse(text)
    raise LemmataError(f"{store.path} holds no {'such ' * bool(back)}benchmark")


class Benchmark:
    """A plan with the problems and configurations that it stands for."""

    def __init__(
        self,
        runner: Runner,
        problems: Sequence[Problem],
        configurations: Mapping[str, Configuration],
        limits: Limits,
    ) -> None:
        self.runner, self.configurations = runner, configurations
        self.problems = {problem.digest: problem for problem in problems}
        self.plan = Plan(
            {name: runner.setup(each, limits) for name, each in configurations.items()},
            limits,
            [problem.name for problem in problems],
            [problem.digest for problem in problems],
            [problem.expected for problem in problems],
        )

    def finished(self) -> dict[Configuration, dict[str, bool]]:
        return {
            configuration: self.runner.store.finished(self.plan.setups[name])
            for name, configuration in self.configurations.items()
        }

    def store_plan(self, is_launch: bool) -> None:
        store, digest = self.runner.store, digest_of(self.plan.text().encode())
        earlier = store.benchmark_with(digest)
        launches = Plan.parse(earlier).launches if earlier else []
        invocations = {
            n: Invocation.of(each, self.plan.limits) for n, each in self.configurations.items()
        }
        launches += [Launch.now(self.runner)] if is_launch or not launches else []
        self.plan = replace(self.plan, invocations=invocations, launches=launches)
        with store.transaction():
            store.put_benchmark(digest, self.plan.text())
            for file in (file for each in self.configurations.values() for file in each.files):
                store.put_file(file)

    def execute(self) -> list[str]:
        """Make the missing runs. Returns a warning for whatever changed in the meantime.

        Problems come in a scattered order, each under every configuration in turn. So a stopped
        benchmark is a fair sample, and a drift in the machine's speed favours nobody.
        """
        finished = self.finished()
        missing = set().union(*(self.problems.keys() - done.keys() for done in finished.values()))
        jobs = [
            Job(self.problems[digest], configuration, self.plan.limits)
            for digest in sorted(missing)
            for configuration, done in finished.items()
            if digest not in done
        ]
        self.store_plan(is_launch=bool(jobs))
        if not jobs:
            return []
        self.run(jobs, finished)
        return self.changes()

    def run(self, jobs: list[Job], finished: dict[Configuration, dict[str, bool]]) -> None:
        solved = Counter(
            {each: sum(done.get(d, 0) for d in self.problems) for each, done in finished.items()}
        )
        total = len(self.problems) * len(finished)
        with progress.Progress(
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            progress.TextColumn("{task.description}", markup=False),
            console=Console(stderr=True),
            refresh_per_second=2,
            speed_estimate_period=SPEED_ESTIMATE_SECONDS,
        ) as bar:
            task = bar.add_task("", total=total, completed=total - len(jobs))
            for job, result in self.runner.run(jobs):
                solved[job.configuration] += result.stop == Stop.ANSWERED
                counts = (f"{name} {solved[each]}" for name, each in self.configurations.items())
                bar.update(task, advance=1, description=f"solved: {', '.join(counts)}")

    def changes(self) -> list[str]:
        """A run of a file that has changed is stored under its new content, outside this plan."""
        changed = {}
        for name, setup in self.plan.setups.items():
            if self.runner.setup(self.configurations[name], self.plan.limits) != setup:
                changed[f"the prover or the model of {name}"] = True
                continue
            made = {problem for problem, *_ in self.runner.store.measures(setup)}
            changed |= {p.name: True for digest, p in self.problems.items() if digest not in made}
        return [
            f"{subject} changed during the benchmark: run the same command again to complete it"
            for subject in changed
        ]
