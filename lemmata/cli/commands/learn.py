"""`lemmata learn`"""

import math
from dataclasses import replace
from pathlib import Path

import click

from lemmata.cli.options import (
    COUNT,
    FILE,
    MODEL,
    OUTPUT,
    SECONDS,
    sample_options,
    worker_options,
    workspace_option,
)
from lemmata.errors import ExitCode, LemmataError
from lemmata.files import protect
from lemmata.harness.callers.collection import (
    collected_folder,
    collected_goals,
    data_folder,
    own_model,
    revert_model,
)
from lemmata.harness.problems import Problem, find_problems
lazy from lemmata.harness.learn.loop import Learner, Settings
lazy from lemmata.harness.learn.workspace import Workspace
lazy from lemmata.harness.lemmas.cuts import grades_by_psr
lazy from lemmata.harness.runs.job import Limits, strategy_options, usable_model
lazy from lemmata.harness.runs.runner import Runner
lazy from lemmata.sidecar.shipped import shipped_models

WEIGHT = click.FloatRange(0, 1000, min_open=True)
LEAST_TEST_LIMIT = 1.0
COLLECTED_BUDGET = 600.0


def revert(context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        aside = revert_model()
        click.echo(
            f"Your own model is now in {aside}." if aside else "You have no model of your own."
        )
        click.echo("Later calls use the shipped models.")
        context.exit()


def collected_problems(split: str | None, sample: int | None, seed: int) -> list[Problem]:
    """They are held in memory, as a caller may push goals out of the folder while we learn."""
    if len(collected_goals()) < 2:
        advice = "run `lemmata setup CALLER --collect`, and use that caller for a while"
        raise LemmataError(f"too few goals have been collected: {advice}", ExitCode.FILE)
    problems = find_problems([str(collected_folder())], split, sample, seed)
    return [Problem.of(problem.name, problem.load()) for problem in problems]


@click.command("learn", context_settings={"show_default": True})
@click.argument("problems", nargs=-1)
@sample_options
@click.option("-o", "--output", type=OUTPUT, help="Write the best model here.")
@click.option("--collected", is_flag=True, help="Learn from the goals that your callers sent.")
@click.option(
    "--revert",
    is_flag=True,
    expose_value=False,
    callback=revert,
    help="Stop using the model that --collected made.",
)
@click.option(
    "--from",
    "start",
    type=MODEL,
    default="shipped",
    help="Build on this model, on 'nothing', or on the best of the 'shipped' ones and the output.",
)
@click.option("--rounds", type=COUNT, default=4, help="Rounds to play on these problems.")
@click.option("--budget", type=SECONDS, help="Begin nothing new after this many seconds.")
@click.option("--time-limit", type=SECONDS, default=1.0, help="CPU seconds for a training search.")
@click.option(
    "--test-limit",
    type=SECONDS,
    help="CPU seconds for a held-out problem.  [default: the time limit, or at least 1]",
)
@click.option("--per-round", type=COUNT, default=3000, help="Problems attempted in a round.")
@click.option("--trials", type=click.IntRange(0), default=0, help="Strategies tried in a round.")
@click.option("--trees", type=COUNT, default=300, help="Trees trained in a round.")
@click.option("--strategy", type=FILE, help="Starting from nothing, search with these options.")
@click.option("--general", is_flag=True, help="The model is for no library in particular.")
@click.option("--cut-weight", type=WEIGHT, default=1.0, help="How much more a psr < 1 counts.")
@click.option("--measure-psr", is_flag=True, help="Measure psr for that, rather than predict it.")
@workspace_option
@worker_options
def command(
    problems: tuple[str, ...],
    split: str | None,
    sample: int | None,
    seed: int,
    output: Path | None,
    collected: bool,
    start: str,
    rounds: int,
    budget: float | None,
    time_limit: float,
    test_limit: float | None,
    per_round: int,
    trials: int,
    trees: int,
    strategy: Path | None,
    general: bool,
    cut_weight: float,
    measure_psr: bool,
    workspace: Path | None,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Learn guidance from your own problems.

    Each round proves problems, records the searches, trains a model and tries it on problems that
    are held out. The same command resumes. With new problems or a larger --rounds it goes on.

    With --collected the budget is 600 seconds, and a better model serves all later calls.
    """
    if collected == bool(problems) or not (collected or output):
        raise click.UsageError("give either PROBLEMS and --output, or --collected")
    if collected:
        found, budget = collected_problems(split, sample, seed), budget or COLLECTED_BUDGET
    else:
        found = find_problems(problems, split, sample, seed)
    is_own = output is None
    if output is None:
        output, workspace = own_model(), workspace or data_folder() / "workspace"
    named = {"shipped": shipped_models(), "nothing": []}
    for path in named.get(start, ()):
        protect(path)
    settings = Settings(
        output=output,
        starts=named[start] if start in named else [Path(usable_model(start))],
        strategy=tuple(strategy_options(strategy)) if strategy else None,
        rounds=rounds,
        budget=budget or math.inf,
        time_limit=time_limit,
        test_limit=test_limit or max(time_limit, LEAST_TEST_LIMIT),
        per_round=per_round,
        trials=trials,
        trees=trees,
        general=general,
        may_build_on_output=start == "shipped",
        copies_start=not is_own,
    )
    folder = Workspace(workspace or output.with_name(f"{output.name}.work"))
    with folder.locked(), Runner(folder.database, workers, scheduler) as runner:
        if cut_weight != 1:
            grades = grades_by_psr(cut_weight, Limits(time_limit), runner if measure_psr else None)
            settings = replace(settings, grades=grades)
        Learner(found, settings, folder, runner, click.echo).learn()
    if is_own and output.exists():
        click.echo("Later calls use your own model. `lemmata learn --revert` goes back.")
    elif is_own:
        click.echo("Later calls use the shipped models, as before.")
