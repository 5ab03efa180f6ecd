"""`lemmata psr`: rate lemmas by how much they shorten the search."""

import json
from pathlib import Path

import click

from lemmata.cli.commands._experiments import RATIO, for_each, search_options
from lemmata.cli.options import COUNT, FILE, MODEL, PATH, configuration_option, problem_options
from lemmata.harness.lemmas.psr import DEFAULT_MAX_RATIO
lazy from lemmata.harness.given_proofs import problems_with_proofs
lazy from lemmata.harness.lemmas.baseline import SearchSettings
lazy from lemmata.harness.lemmas.lemma import Lemma
lazy from lemmata.harness.lemmas.model import SHIPPED, load_lemma_model
lazy from lemmata.harness.lemmas.report import records, study_text
lazy from lemmata.harness.lemmas.study import Study, StudyRequest, study
lazy from lemmata.harness.runs.job import Limits, usable_model
lazy from lemmata.harness.runs.runner import Runner


@click.command("psr", context_settings={"show_default": True})
@problem_options
@click.option("--proof", type=PATH, help="Start from any prover's proof, or a folder of them.")
@configuration_option
@click.option(
    "--lemma", "lemmas", multiple=True, metavar="FORMULA", help="Rate this formula instead."
)
@click.option(
    "--max-ratio",
    type=RATIO,
    default=DEFAULT_MAX_RATIO,
    help="Beyond this psr, give a lower bound.",
)
@click.option("--guidance", is_flag=True, help="Rate under guidance too, side by side.")
@click.option("--guidance-model", type=MODEL, help="Guide with this model.")
@click.option("--predict", is_flag=True, help="Rank by the lemma model, without sub-searches.")
@click.option("--top", type=COUNT, metavar="N", help="Predict, then measure the first N.")
@click.option("--lemma-model", type=FILE, help="Predict with this model, not the shipped one.")
@click.option("--json", "as_json", is_flag=True, help="Print a list of JSON objects.")
@search_options
def command(
    problems: tuple[str, ...],
    split: str | None,
    sample: int | None,
    seed: int,
    proof: Path | None,
    configuration: str | None,
    lemmas: tuple[str, ...],
    max_ratio: float,
    guidance: bool,
    guidance_model: str | None,
    predict: bool,
    top: int | None,
    lemma_model: Path | None,
    as_json: bool,
    strategy: str | None,
    time_limit: float,
    processed_limit: int | None,
    database: Path | None,
    workers: int | None,
    scheduler: str | None,
) -> int:
    """Rate the clauses of each problem's proof as lemmas, the best first.

    The proof shortening ratio of L is the processed clauses with L, plus those with ~L, over those
    with neither. Below 1, L is a useful cut. Proof lengths are in brackets.

    E finds the proofs, unless --proof gives them or PROBLEMS names a result database of `bench`.
    """
    limits = Limits(time_limit, processed=processed_limit)
    model = usable_model(guidance_model) if guidance_model else None
    request = StudyRequest(
        SearchSettings.of(strategy, limits, guidance, model),
        max_ratio,
        tuple(map(Lemma.parse, lemmas)),
        load_lemma_model(lemma_model or SHIPPED) if predict or top or lemma_model else None,
        top or 0,
    )
    given = problems_with_proofs(problems, split, sample, seed, proof, configuration)
    studies: list[Study] = []
    exit_code = 0
    in_process = request.runs_in_process(any(given.values()))
    with Runner(database, workers, scheduler, in_process) as runner:
        done = for_each(lambda p: study(runner, request, p, given[p]), list(given), runner.workers)
        for outcome in done:
            if isinstance(outcome, Study):
                if not as_json:
                    click.echo("\n" * bool(studies) + study_text(outcome))
                studies.append(outcome)
            else:
                exit_code = outcome.exit_code
    if as_json:
        click.echo(json.dumps([record for one in studies for record in records(one)], indent=1))
    return 0 if studies else exit_code
