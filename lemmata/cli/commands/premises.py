"""`lemmata premises`: rank a problem's axioms, or keep only the best."""

import json
from pathlib import Path

import click

from lemmata.cli.options import COUNT, MODEL, OUTPUT, problem_in
from lemmata.files import write_whole
lazy from lemmata.harness.premises import RankedProblem


@click.command("premises")
@click.argument("file", default="-")
@click.option("-n", "--top", type=COUNT, metavar="N", help="Take only the best N axioms.")
@click.option(
    "-o", "--output", type=OUTPUT, help="Write the problem with only those, or - for stdout."
)
@click.option(
    "--model", type=MODEL, help="A model file, or a shipped model's name.  [default: by problem]"
)
@click.option("--json", "as_json", is_flag=True, help="Print a list of JSON objects.")
def command(
    file: str, top: int | None, output: Path | None, model: str | None, as_json: bool
) -> None:
    """Rank the axioms of a TPTP problem by the chance that a proof uses them.

    With no FILE, or -, read standard input. With --top and --output, write the smaller problem,
    for any prover.
    """
    if output and not top:
        raise click.UsageError("--output needs --top, the number of axioms to keep")
    problem = problem_in(file)
    ranked = RankedProblem(problem, model)
    premises = ranked.premises()[:top]
    if top and output == Path("-"):
        click.echo(ranked.best(top), nl=False)
    elif top and output:
        write_whole(output, ranked.best(top).encode())
    elif as_json:
        click.echo(json.dumps([premise._asdict() for premise in premises], indent=2))
    else:
        click.echo(
            "\n".join(f"{rank:>6}  {chance:6.4f}  {name}" for rank, name, chance in premises)
        )
