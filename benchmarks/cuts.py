"""What the learned choice of cuts adds to the fixed rules, in proofs by cuts alone.

The problems are those of the set that the model's single search fails on in a tenth of the limit.
"""

from dataclasses import replace

import click

from benchmarks.timing import own_runtime_folder
from lemmata.cli.options import COUNT, SECONDS
from lemmata.harness.problems import find_problems
from lemmata.harness.runs.job import Configuration, Job, Limits
from lemmata.harness.runs.runner import Runner
from lemmata.sidecar.model import load_model, save_model
from lemmata.sidecar.shipped import find_model


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("problems", nargs=-1, required=True)
@click.option("--model", default="mizar")
@click.option("--sample", type=COUNT)
@click.option("-t", "--time-limit", type=SECONDS, default=1.0)
@click.option("-j", "--workers", type=COUNT)
def main(
    problems: tuple[str, ...],
    model: str,
    sample: int | None,
    time_limit: float,
    workers: int | None,
) -> None:
    learned = find_model(model)
    with own_runtime_folder() as folder, Runner(None, workers) as runner:
        save_model(replace(load_model(learned), cuts=None), fixed := folder / "fixed.model")
        single, limits = Configuration((), True, str(learned)), Limits(time_limit)
        first = (
            Job(p, single, Limits(time_limit / 10)) for p in find_problems(problems, None, sample)
        )
        hard = [job.problem for job, result in runner.run(first) if not result.proved]
        click.echo(f"{len(hard)} problems")
        for name, path in {"The fixed rules": fixed, "The learned choice": learned}.items():
            # A recorded run has only the slice of cuts.
            cuts = Configuration(("--cuts",), True, str(path), recorded=True)
            results = runner.run(Job(problem, cuts, limits) for problem in hard)
            times = [result.cpu_time for _, result in results if result.proved]
            early = sum(time <= time_limit / 4 for time in times)
            click.echo(f"{name}: {len(times)} proved, {early} within a quarter of the limit")


if __name__ == "__main__":
    main()
