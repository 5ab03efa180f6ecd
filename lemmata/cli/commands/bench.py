"""`lemmata bench`"""

from pathlib import Path

import click

from lemmata.cli.options import COUNT, DATABASE, OUTPUT, SECONDS, problem_options, worker_options
from lemmata.cli.reporting import DEFAULT_DATABASE, report_options, write_reports
lazy from lemmata.harness.bench.plan import Benchmark
lazy from lemmata.harness.problems import find_problems
lazy from lemmata.harness.runs.job import Limits, parse_configuration
lazy from lemmata.harness.runs.runner import Runner


@click.command("bench", context_settings={"show_default": True})
@problem_options
@click.option(
    "-c",
    "--config",
    "wanted",
    multiple=True,
    default=("auto", "guided"),
    metavar="[NAME=]WHAT",
    help="A configuration; the first is the baseline. WHAT is auto, auto-schedule, guided,"
    " guided-single, E's options, a strategy file, or another prover's command.",
)
@click.option("-t", "--time-limit", type=SECONDS, default=1.0, help="CPU seconds for each run.")
@click.option("--wall-limit", type=SECONDS, help="Wall seconds.  [default: 4 x CPU + 5]")
@click.option("--memory-limit", type=COUNT, default=4096, help="Megabytes.")
@click.option("--processed-limit", type=COUNT, help="Processed clauses, for our E.")
@click.option(
    "--database", "--db", type=DATABASE, default=DEFAULT_DATABASE, help="Store runs here."
)
@worker_options
@report_options
@click.option("--html", type=OUTPUT, help="Write the report page here.")
def command(
    problems: tuple[str, ...],
    split: str | None,
    sample: int | None,
    seed: int,
    wanted: tuple[str, ...],
    time_limit: float,
    wall_limit: float | None,
    memory_limit: int,
    processed_limit: int | None,
    database: Path,
    workers: int | None,
    scheduler: str | None,
    as_json: bool,
    csv: Path | None,
    runs_csv: Path | None,
    html: Path | None,
) -> int:
    """Compare configurations on a set of problems.

    PROBLEMS are TPTP files, folders, globs, lists or tar archives. The same command resumes.
    The exit code is 1 if two statuses contradict each other.
    """
    configurations = dict(map(parse_configuration, wanted))
    if len(configurations) < len(wanted):
        raise click.UsageError("two configurations have the same name")
    if processed_limit and any(each.command for each in configurations.values()):
        raise click.UsageError("--processed-limit cannot be enforced on another prover")
    limits = Limits(time_limit, wall_limit, memory_limit, processed_limit)
    found = find_problems(problems, split, sample, seed)
    with Runner(database, workers, scheduler) as runner:
        benchmark = Benchmark(runner, found, configurations, limits)
        for warning in benchmark.execute():
            click.echo(f"lemmata: {warning}", err=True)
        return write_reports(runner.store, benchmark.plan, as_json, csv, runs_csv, html)
