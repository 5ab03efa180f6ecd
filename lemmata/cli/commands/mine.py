"""`lemmata mine`"""

import json
from pathlib import Path

import click

from lemmata.cli.options import COUNT, FILE, MODEL, OUTPUT, SECONDS
lazy from lemmata.harness.mining.lemmas import mine, single_strategy
lazy from lemmata.harness.problems import Problem
lazy from lemmata.harness.runs.worker import run_here
lazy from lemmata.harness.tptp.printer import formula_text


@click.command("mine", context_settings={"show_default": True})
@click.argument("problem", type=FILE)
@click.option("-t", "--time-limit", type=SECONDS, default=10.0, help="CPU seconds in all.")
@click.option("-n", "--count", type=COUNT, default=20, help="Print at most this many lemmas.")
@click.option("--save", type=OUTPUT, help="Write those that follow from the axioms alone here.")
@click.option(
    "--model", type=MODEL, help="A model file, or a shipped model's name.  [default: by problem]"
)
@click.option("--guidance/--no-guidance", default=True, help="Without, search with --auto.")
@click.option("--json", "as_json", is_flag=True, help="Print a list with an object a lemma.")
def command(
    problem: Path,
    time_limit: float,
    count: int,
    save: Path | None,
    model: str | None,
    guidance: bool,
    as_json: bool,
) -> None:
    """Search for a proof, and print the search's most promising lemmas as TPTP.

    Those with the role `lemma` follow from the axioms alone. `lemmata prove --lemmas` reuses them.
    """
    strategy = single_strategy(guidance, model)
    mined = mine(Problem.read(problem), run_here, time_limit, count, strategy)
    if as_json:
        objects = [
            {
                "name": lemma.statement.name,
                "lemma": formula_text(lemma.statement.formula),
                "basis": lemma.basis,
                "premises": lemma.statement.parents,
                "generalised": lemma.is_generalised,
                "promise": round(lemma.promise, 3),
            }
            for lemma in mined.lemmas
        ]
        click.echo(json.dumps(objects, indent=2))
    else:
        click.echo(f"% {mined.ending}\n{mined.text()}", nl=False)
    if save:
        click.echo(f"Lemmas saved in {save}: {mined.save(save)}", err=True)
