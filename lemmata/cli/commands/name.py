"""`lemmata name`: suggest names for formulas."""

import json
from pathlib import Path

import click

from lemmata.cli.options import COUNT, FILE, PATH
lazy from lemmata.harness.naming.corpus import read_argument
lazy from lemmata.harness.naming.suggestions import (
    name_all,
    namer_for,
    suggestions_record,
    suggestions_text,
)


@click.command()
@click.argument("subject", metavar="FILE_OR_FORMULA")
@click.option(
    "--library",
    "libraries",
    type=PATH,
    multiple=True,
    help="Follow the conventions of the named theorems in this file or folder. May be repeated.",
)
@click.option("--model", type=FILE, help="From `lemmata naming train`.")
@click.option("--top", type=COUNT, default=10, show_default=True, help="Names for each.")
@click.option("--json", "as_json", is_flag=True, help="Print a list of JSON objects.")
def command(
    subject: str, libraries: tuple[Path, ...], model: Path | None, top: int, as_json: bool
) -> None:
    """Suggest names for theorems, with the similar ones behind each.

    Give a TPTP file, a HOL Light export, or one TPTP formula:

        lemmata name 'join(X, Y) = join(Y, X)'

    To check the names that a library already has, see `lemmata naming audit`.
    """
    theorems = read_argument(subject)
    found = name_all(namer_for(libraries, model), theorems, top, bool(libraries or model))
    if as_json:
        records = list(map(suggestions_record, theorems, found, strict=True))
        click.echo(json.dumps(records, indent=2, ensure_ascii=False))
    else:
        for text in map(suggestions_text, theorems, found, strict=True):
            click.echo(text)
