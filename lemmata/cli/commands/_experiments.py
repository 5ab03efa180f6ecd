"""What the commands that measure psr share: their options, and their work on many problems."""

import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import click
lazy from rich.console import Console
lazy from rich.progress import track

from lemmata.cli.options import COUNT, DATABASE, SECONDS, combined, worker_options
from lemmata.errors import ExitCode, LemmataError
from lemmata.harness.lemmas.experiment import DEFAULT_LIMITS
from lemmata.harness.problems import Problem

RATIO = click.FloatRange(1, 1e6)

# Gives `strategy`, `time_limit`, `processed_limit`, `database`, `workers` and `scheduler`.
search_options = combined(
    click.option("--strategy", metavar="FILE", help="A strategy file, E's options, or 'auto'."),
    click.option(
        "-t",
        "--time-limit",
        type=SECONDS,
        default=DEFAULT_LIMITS.cpu,
        help="CPU seconds to prove a problem.",
    ),
    click.option("--processed-limit", type=COUNT, help="Processed clauses to prove a problem."),
    click.option("--database", "--db", type=DATABASE, help="Store runs here, and resume from it."),
    worker_options,
)


def for_each[Done](
    work: Callable[[Problem], Done], problems: Sequence[Problem], workers: int
) -> Iterator[Done | LemmataError]:
    """Work on several problems at once, so that no worker waits for one problem's last search.

    The results come in the problems' order. A fault in one is printed, and spoils no other.
    """

    def attempt(problem: Problem) -> Done | LemmataError:
        try:
            return work(problem)
        except LemmataError as error:
            if error.exit_code in (ExitCode.USAGE, ExitCode.SYSTEM, ExitCode.FILE):
                raise
            click.echo(f"lemmata: {problem.name}: {error}", err=True)
            return error

    threads = ThreadPoolExecutor(workers + 1)
    try:
        results = threads.map(attempt, problems)
        if len(problems) > 1 and sys.stderr.isatty():
            console = Console(stderr=True)
            results = iter(
                track(results, "Problems", len(problems), console=console, transient=True)
            )
        yield from results
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
