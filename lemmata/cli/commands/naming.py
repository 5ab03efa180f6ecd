"""`lemmata naming`: the tools around `lemmata name`."""

import json
from pathlib import Path

import click
lazy import numpy as np

from lemmata.cli.options import FILE, OUTPUT, PATH
lazy from lemmata.harness.naming import evaluation, hol_light, training
lazy from lemmata.harness.naming.audit import audit as find
lazy from lemmata.harness.naming.corpus import read_corpus
lazy from lemmata.harness.naming.features import describe
lazy from lemmata.harness.naming.model import SHIPPED, load_ranker, save_namer
lazy from lemmata.harness.naming.suggestions import namer_of, suggestion_line, suggestions_record

_library = click.argument("paths", metavar="LIBRARY...", type=PATH, nargs=-1, required=True)
_output = click.option("-o", "--output", type=OUTPUT, required=True, help="The file to write.")


@click.group()
def command() -> None:
    """Audit a library's names; export, train and evaluate namers.

    A LIBRARY is a TPTP file, a HOL Light export, or a folder of them.
    """


@command.command()
@_library
@click.option("--model", type=FILE, help="Use this model's ranker, not the shipped one.")
@click.option(
    "--confidence",
    type=click.FloatRange(0, 1),
    default=0.7,
    show_default=True,
    help="How sure the namer must be of the other name.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a list of JSON objects.")
def audit(paths: tuple[Path, ...], model: Path | None, confidence: float, as_json: bool) -> None:
    """List the names that break a library's own conventions."""
    theorems = read_corpus(paths)
    misnomers = find(theorems, load_ranker(model or SHIPPED), confidence)
    if as_json:
        records = [suggestions_record(theorem, [better]) for theorem, better in misnomers]
        click.echo(json.dumps(records, indent=2, ensure_ascii=False))
        return
    for theorem, better in misnomers:
        click.echo(f"{theorem.source}: {theorem.name} -> {suggestion_line(better)}")
    click.echo(f"Out of line: {len(misnomers):,} of {len(theorems):,} names.")


@command.command()
@_output
@click.option("--load", multiple=True, help="Load this file first, such as Library/prime.ml.")
@click.option("--program", default="hol-light", show_default=True, help="How HOL Light starts.")
def export(output: Path, load: tuple[str, ...], program: str) -> None:
    """Start HOL Light and write its named theorems to a .jsonl file."""
    click.echo(f"Wrote {hol_light.export(output, load, program):,} theorems to {output}.")


@command.command()
@_library
@_output
def train(paths: tuple[Path, ...], output: Path) -> None:
    """Learn a model from a library, for `lemmata name --model`."""
    theorems = read_corpus(paths)
    namer = training.train(theorems, [describe(theorem.statement) for theorem in theorems])
    save_namer(namer, output)
    click.echo(f"Wrote a model of {len(theorems):,} theorems to {output}.")


@command.command()
@_library
def table4(paths: tuple[Path, ...]) -> None:
    """Print Table 4 of "What's in a Theorem Name?" for a library."""
    theorems = read_corpus(paths)
    rows = evaluation.table_4(theorems)
    click.echo(f"Leave-one-out on {len(theorems):,} theorems. In brackets, the paper's results.\n")
    click.echo(evaluation.table_4_text(rows, drop_taken=False))
    click.echo("\nWith the names of other theorems dropped from our suggestions:\n")
    click.echo(evaluation.table_4_text(rows, drop_taken=True))


@command.command()
@_library
@click.option("--hold-out-files", is_flag=True, help="Name each source file from the others.")
@click.option("--on", "targets", type=PATH, multiple=True, help="Name this other library.")
@click.option(
    "--folds",
    type=click.IntRange(min=2),
    default=5,
    show_default=True,
    help="How many rankers are trained, each without the theorems that it names.",
)
def evaluate(
    paths: tuple[Path, ...], hold_out_files: bool, targets: tuple[Path, ...], folds: int
) -> None:
    """Compare our namer with the paper's, by default by leave-one-out."""
    if hold_out_files and targets:
        raise click.UsageError("--hold-out-files and --on are different tests: choose one.")
    theorems = read_corpus(paths)
    if targets:
        known = len(theorems)
        theorems += read_corpus(targets)
        plan = evaluation.transfer(known, len(theorems))
    elif hold_out_files:
        plan = evaluation.files_held_out(theorems, folds)
    else:
        plan = evaluation.leave_one_out(len(theorems), folds)
    results = evaluation.compare(theorems, plan)
    click.echo(f"Named {len(results['Ours'].kept):,} theorems.\n")
    click.echo(evaluation.comparison_text(results))


@command.command()
@_library
def speed(paths: tuple[Path, ...]) -> None:
    """Time suggestions against a library."""
    theorems = read_corpus(paths)
    times = evaluation.cpu_milliseconds(namer_of(theorems), theorems)
    click.echo(
        f"CPU time of a suggestion against {len(theorems):,} theorems: "
        f"median {np.median(times):.1f} ms, mean {np.mean(times):.1f} ms, "
        f"95th percentile {np.percentile(times, 95):.1f} ms."
    )
