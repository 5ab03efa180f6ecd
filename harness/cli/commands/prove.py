"""`lemmata prove`"""

import sys
from pathlib import Path

import click

from harness.cli.options import COUNT, SECONDS


@click.command("prove", context_settings={"show_default": True})
@click.argument("file", default="-")
@click.option("-t", "--time-limit", type=SECONDS, default=30.0, help="CPU seconds for each core.")
@click.option("-j", "--cores", type=COUNT, default=1, help="Search on this many cores.")
@click.option("--model", help="A model file, or a shipped model's name.  [default: by problem]")
@click.option("--guidance/--no-guidance", default=True, help="Without, run E's own schedule.")
def command(file: str, time_limit: float, cores: int, model: str | None, guidance: bool) -> int:
    """Prove a TPTP problem, and print its SZS status and TSTP proof.

    With no FILE, or -, read standard input. The exit code is E's.
    """
    from harness.proving import prove

    problem = sys.stdin.buffer.read() if file == "-" else Path(file)
    answer = prove(problem, time_limit, cores, model, guidance)
    if answer.warnings:
        click.echo(answer.warnings, err=True)
    click.echo(f"# SZS status {answer.status}")
    if answer.proof:
        click.echo(
            f"# SZS output start CNFRefutation\n{answer.proof}# SZS output end CNFRefutation"
        )
    return answer.exit_code
