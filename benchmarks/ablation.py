"""What each part of training adds. Every variant is trained on the same recordings.

PROBLEMS are those that `lemmata learn` had, and the variants are tried on those of --on, each as
one search with MODEL's strategy. A run resumes from the folder of --out.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import click

from lemmata.cli.options import COUNT, FILE, FOLDER, SECONDS, problem_options
from lemmata.harness.learn.boosting import boost
from lemmata.harness.learn.examples import Examples
from lemmata.harness.learn.priors import FOLDS
from lemmata.harness.learn.recordings import Searches
from lemmata.harness.learn.training import Corpus
from lemmata.harness.lemmas.cuts import grades_by_psr
from lemmata.harness.problems import Problem, find_problems
from lemmata.harness.runs.job import Configuration, Job, Limits
from lemmata.harness.runs.result import Result
from lemmata.harness.runs.runner import Runner
from lemmata.harness.runs.store import Store
from lemmata.harness.tables import table_text
from lemmata.sidecar.features.names import Feature
from lemmata.sidecar.features.tables import NO_PRIORS, Priors
from lemmata.sidecar.model import load_model, save_model

GROUPS = {
    "partners by their arguments": (Feature.MAIN_CONNECTIONS, Feature.IS_GOAL),
    "the conjecture": (Feature.IS_GOAL, Feature.FOREIGN_PATHS),
    "the search so far": (Feature.FOREIGN_PATHS, Feature.RULE),
    "the derivation": (Feature.RULE, Feature.INPUT_CLAUSES),
}
CUT_WEIGHTS = (2, 5)


def without(examples: Examples, first: int, end: int) -> Examples:
    rows = examples.rows.copy()
    rows[:, first:end] = 0
    return examples._replace(rows=rows)


def compared(results: dict[Problem, Result], first: dict[Problem, Result]) -> list[str]:
    ours, theirs = ({p for p in each if each[p].proved} for each in (results, first))

    def ratio(measure: Callable[[Result], int | None]) -> str:
        ratios = ((measure(results[p]) or 1) / (measure(first[p]) or 1) for p in ours & theirs)
        return f"{geometric_mean(ratios):.2f}"

    changes = f"{len(ours - theirs)}, {len(theirs - ours)}"
    return [str(len(ours)), changes, ratio(lambda r: r.processed), ratio(lambda r: r.proof_length)]


def variants(
    corpus: Corpus, examples_of: Callable[[], Examples]
) -> Iterator[tuple[str, Callable[[], Examples]]]:
    """Each one's examples are to be asked for, if at all, before the next is drawn."""
    whole, chosen = examples_of(), corpus.chosen
    yield "Everything", lambda: whole
    yield "Everything, another seed", lambda: whole
    for name, (first, end) in GROUPS.items():
        yield f"No features of {name}", partial(without, whole, first, end)
    yield "No offset for each search", lambda: whole._replace(searches=0 * whole.searches)
    corpus.chosen = {problem: Searches(rows.proofs, []) for problem, rows in chosen.items()}
    yield "No failed searches", examples_of
    corpus.chosen, grades = chosen, grades_by_psr(1, Limits(1))
    for weight in CUT_WEIGHTS:
        corpus.grades = replace(grades, weight=weight)
        yield f"Useful cuts weigh {weight} times", examples_of
    corpus.grades = None


@click.command(help=__doc__)
@problem_options
@click.option("--database", type=FILE, required=True, help="`runs.sqlite` of the workspace.")
@click.option("--model", type=FILE, required=True)
@click.option("--on", multiple=True, required=True, metavar="PROBLEMS")
@click.option("--out", type=FOLDER, required=True)
@click.option("--trees", type=COUNT, default=120)
@click.option("--time-limit", type=SECONDS, default=0.2)
@click.option("-j", "--workers", type=COUNT)
def main(
    problems: tuple[str, ...],
    split: str | None,
    sample: int | None,
    seed: int,
    database: Path,
    model: Path,
    on: tuple[str, ...],
    out: Path,
    trees: int,
    time_limit: float,
    workers: int | None,
) -> None:
    corpus = Corpus(Store(database), find_problems(problems, split, sample, seed))
    shell, tried = load_model(model), find_problems(on, "dev")
    corpus.ranker = shell.ranker
    tables, _ = corpus.priors(NO_PRIORS)
    out.mkdir(exist_ok=True)
    results: dict[str, dict[Problem, Result]] = {}
    with Runner(out / "runs.sqlite", workers) as runner:

        def measure(name: str, examples: Callable[[], Examples], priors: Priors) -> None:
            path = (out / f"{name}.model").absolute()
            if not path.exists():
                forest = boost(examples(), trees, "seed" in name)
                save_model(replace(shell, forests=(forest,), priors=priors), path)
            guided = Configuration(guided=True, model=str(path))
            runs = runner.run(Job(problem, guided, Limits(time_limit)) for problem in tried)
            results[name] = {job.problem: result for job, result in runs}
            click.echo(f"{name}: {compared(results[name], results['Everything'])}", err=True)

        for name, examples in variants(corpus, partial(corpus.examples, tables, 0)):
            measure(name, examples, tables[-1])
        measure("No priors", partial(corpus.examples, [NO_PRIORS] * FOLDS, 0), NO_PRIORS)
    header = ("Variant", "Proved", "Gained, lost", "Search length", "Proof length")
    rows = ([name, *compared(each, results["Everything"])] for name, each in results.items())
    click.echo(table_text(header, rows))


if __name__ == "__main__":
    main()
