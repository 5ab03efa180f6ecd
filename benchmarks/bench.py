"""What `lemmata bench` itself costs: per run, in idle cores, and on very large benchmarks."""

import os
import random
import time
from pathlib import Path

import click
import psutil

from benchmarks.timing import (
    LEMMATA,
    TRIVIAL,
    cpu_time,
    median_seconds,
    own_runtime_folder,
    seconds,
)
from lemmata.cli.options import problem_options
from lemmata.harness.bench.plan import Benchmark
from lemmata.harness.eprover import eprover
from lemmata.harness.problems import Problem, find_problems
from lemmata.harness.runs.job import Job, Limits, parse_configuration
from lemmata.harness.runs.result import Result, Stop
from lemmata.harness.runs.runner import Runner

AUTO = parse_configuration("auto")[1]
RUNS = 1000
PROBLEMS = 60_000
CONFIGURATIONS = 10


def write_problems(folder: Path, count: int, texts: list[bytes]) -> Path:
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.p").write_bytes(b"%s\n%% %d\n" % (texts[number % len(texts)], number))
    return folder


def overhead(folder: Path) -> None:
    problems = write_problems(folder / "trivial", RUNS, [TRIVIAL.encode()])
    command = [eprover(), "--auto", "-s", "-p", "--print-statistics"]
    plain = sum(seconds([*command, path]) for path in problems.iterdir())
    ours = seconds([LEMMATA, "bench", problems, "-c", "auto", "-j1", "--db", folder / "a.sqlite"])
    print(
        f"A run takes {plain / RUNS * 1e3:.1f} ms in a plain loop, and {ours / RUNS * 1e3:.1f} ms"
    )
    print(f"  in a benchmark of {RUNS}, with its start and its report.")


def busy_cores(problems: list[Problem], folder: Path) -> None:
    cores = os.sched_getaffinity(0)
    with Runner(folder / "b.sqlite") as runner:
        psutil.cpu_percent()
        started = time.perf_counter()
        runs = runner.run(Job(problem, AUTO, Limits(1.0)) for problem in problems)
        proving = sum(result.cpu_time for _, result in runs)
        share = proving / len(cores) / (time.perf_counter() - started)
        print(f"Cores: {psutil.cpu_percent():.1f}% busy, {share:.1%} of the time in the provers.")


def made_up_result(generator: random.Random) -> Result:
    cpu = min(generator.expovariate(2), 1.0)
    status, stop = ("Theorem", Stop.ANSWERED) if cpu < 1 else ("ResourceOut", Stop.CPU_LIMIT)
    counts = (generator.randint(1, 9999) for _ in range(3))
    return Result._make([status, stop, cpu, cpu, 0.0, 30.0, *counts, "", None, None, None])


def large_benchmark(problems: list[Problem], folder: Path) -> None:
    """The problems are copies of the given ones. The stored runs are made up, as filling."""
    texts = [problem.load().text for problem in problems]
    large, database = write_problems(folder / "large", PROBLEMS, texts), folder / "large.sqlite"
    wanted = ["auto", *(f"c{n}=--auto -C{n}" for n in range(1, CONFIGURATIONS))]
    configurations, generator = dict(map(parse_configuration, wanted)), random.Random(0)
    with Runner(database) as runner:
        plan = Benchmark(runner, find_problems([str(large)]), configurations, Limits(1.0)).plan
        with runner.store.transaction():
            runner.store.put_benchmark("filling", plan.text())
            for setup in plan.setups.values():
                for digest in sorted(plan.digests):
                    runner.store.put(setup, digest, made_up_result(generator))
    report = seconds([LEMMATA, "report", database, "-o", folder / "large.html"])
    print(f"The page of {PROBLEMS * CONFIGURATIONS:,} runs takes {report:.1f} s.")
    before = cpu_time()
    resume = seconds([LEMMATA, "bench", large, "-c", wanted[0], "-c", wanted[1], "--db", database])
    print(f"Resuming {PROBLEMS:,} problems takes {resume:.1f} s, with the final table,")
    print(f"  and {cpu_time() - before:.1f} s of CPU time.")


@click.command(help=__doc__)
@problem_options
def main(problems: tuple[str, ...], split: str | None, sample: int | None, seed: int) -> None:
    found = find_problems(problems, split, sample, seed)
    helps = median_seconds([[LEMMATA, "--help"], [LEMMATA, "bench", "--help"]], 9)
    print(f"--help takes {max(helps):.2f} s.")
    with own_runtime_folder() as folder:
        overhead(folder)
        busy_cores(found, folder)
        large_benchmark(found, folder)


if __name__ == "__main__":
    main()
