"""`lemmata lemmas`: the dataset of useful lemmas, and its classifiers."""

from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from typing import Any

import click

from lemmata.cli.commands._experiments import RATIO, for_each, search_options
from lemmata.cli.options import COUNT, FILE, FOLDER, OUTPUT, OUTPUT_FOLDER, problem_options
from lemmata.errors import LemmataError
from lemmata.harness.problems import SPLITS, Problem, find_problems, theorem_of
lazy from lemmata.harness.lemmas import dataset
lazy from lemmata.harness.lemmas.classifiers import chosen_classifiers, train_model
lazy from lemmata.harness.lemmas.control import control, control_text
lazy from lemmata.harness.lemmas.dataset import LabelledProof, counts_text, read_dataset
lazy from lemmata.harness.lemmas.evaluation import assessment_text, evaluation_tables
lazy from lemmata.harness.lemmas.examples import examples_of, export
lazy from lemmata.harness.lemmas.experiment import Experiment
lazy from lemmata.harness.lemmas.model import SHIPPED, load_lemma_model, save_lemma_model
lazy from lemmata.harness.lemmas.strategy import read_strategy
lazy from lemmata.harness.runs.job import Limits
lazy from lemmata.harness.runs.runner import Runner

CLASSIFIERS = ("svc", "graph", "xgboost", "ours")


@click.group("lemmas", context_settings={"show_default": True})
def command() -> None:
    """Label useful lemmas, and train and evaluate classifiers on the labels."""


def run_experiments[Done](
    work: Callable[[Runner, Experiment], Done],
    problems: tuple[str, ...],
    split: str | None,
    sample: int | None,
    seed: int,
    strategy: str | None,
    time_limit: float,
    processed_limit: int | None,
    database: Path | None,
    workers: int | None,
    scheduler: str | None,
) -> Iterator[Done]:
    chosen, limits = read_strategy(strategy), Limits(time_limit, processed=processed_limit)
    found = find_problems(problems, split, sample, seed)
    with Runner(database, workers, scheduler, in_process=not chosen.guided) as runner:

        def experiment_on(problem: Problem) -> Done:
            return work(runner, Experiment.of(problem, chosen, limits))

        results = for_each(experiment_on, found, runner.workers)
        yield from (result for result in results if not isinstance(result, LemmataError))


def on_dataset(action: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the labelled proofs that the user chose, as its first argument."""

    @click.argument("dataset", type=FOLDER)
    @click.option("--split", type=click.Choice(SPLITS), help="Take only this split's problems.")
    @click.option("--without", multiple=True, metavar="PROBLEMS", help="Leave out their theorems.")
    @wraps(action)
    def read(dataset: Path, split: str | None, without: tuple[str, ...], **options: Any) -> None:
        others = find_problems(without) if without else []
        action(read_dataset(dataset, split, {theorem_of(p.file_name) for p in others}), **options)

    return read


@command.command()
@problem_options
@click.option("-o", "--output", type=OUTPUT_FOLDER, required=True, help="The dataset's folder.")
@click.option("--max-ratio", type=RATIO, default=1.0, help="Beyond this psr, keep a lower bound.")
@search_options
def label(output: Path, max_ratio: float, **options: Any) -> None:
    """Measure the psr of each lemma of each proof. The same command resumes."""
    output.mkdir(parents=True, exist_ok=True)
    paths = list(run_experiments(lambda r, x: dataset.label(r, x, max_ratio, output), **options))
    click.echo(
        f"Labelled {len(paths) - paths.count(None):,} of {len(paths):,} problems in {output}."
    )


@command.command("control")
@problem_options
@click.option("--repeats", type=COUNT, default=5, help="Trials of each change on each problem.")
@search_options
def control_command(repeats: int, **options: Any) -> None:
    """Count how often an irrelevant clause or a reordering looks useful."""
    trials = run_experiments(lambda r, x: control(r, x, repeats, options["seed"]), **options)
    click.echo(control_text(trial for some in trials for trial in some))


@command.command()
@on_dataset
def count(proofs: list[LabelledProof]) -> None:
    """Print the dataset's counts beside the paper's."""
    click.echo(counts_text(proofs))


@command.command("export")
@on_dataset
@click.option("-o", "--output", type=OUTPUT_FOLDER, required=True, help="Write the files here.")
def export_command(proofs: list[LabelledProof], output: Path) -> None:
    """Write the dataset as CSV, and as features for scikit-learn."""
    click.echo(f"Wrote {export(proofs, output):,} lemmas to {output}.")


@command.command()
@on_dataset
@click.option(
    "--only",
    type=click.Choice(CLASSIFIERS),
    multiple=True,
    default=CLASSIFIERS,
    help="The classifiers to evaluate.",
)
@click.option(
    "--folds", type=click.IntRange(1, 10), default=1, help="Test on this many tenths in turn."
)
def classify(proofs: list[LabelledProof], only: tuple[str, ...], folds: int) -> None:
    """Train and evaluate the paper's three classifiers and ours."""
    for table in evaluation_tables(chosen_classifiers(only), examples_of(proofs), folds):
        click.echo(table)


@command.command()
@on_dataset
@click.option("-o", "--output", type=OUTPUT, required=True, help="Write the model here.")
@click.option("--credit", default="", help="Where the problems come from, kept in the model.")
def train(proofs: list[LabelledProof], output: Path, credit: str) -> None:
    """Train a lemma model for `lemmata psr --lemma-model`."""
    save_lemma_model(train_model(examples_of(proofs), credit), output)
    click.echo(f"Trained on {len(proofs):,} proofs. The model is in {output}.")


@command.command()
@on_dataset
@click.option("--lemma-model", type=FILE, help="Assess this model, not the shipped one.")
def assess(proofs: list[LabelledProof], lemma_model: Path | None) -> None:
    """Measure a lemma model on proofs that it was not trained on."""
    click.echo(assessment_text(load_lemma_model(lemma_model or SHIPPED), examples_of(proofs)))
