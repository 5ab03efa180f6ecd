"""`lemmata prove`"""

from functools import partial
from pathlib import Path

import click

from lemmata.cli.options import COUNT, FILE, MODEL, OUTPUT, SECONDS, problem_in
from lemmata.files import write_whole
lazy from lemmata.harness.mining.lemmas import read_lemmas, single_strategy
lazy from lemmata.harness.mining.reuse import prove_with_lemmas
lazy from lemmata.harness.proving import MEGABYTES_A_CORE, prove
lazy from lemmata.harness.supervision import Limits
lazy from lemmata.harness.viewer.page import proof_page


@click.command("prove", context_settings={"show_default": True})
@click.argument("file", default="-")
@click.option("-t", "--time-limit", type=SECONDS, default=30.0, help="CPU seconds for each core.")
@click.option("-j", "--cores", type=COUNT, default=1, help="Search on this many cores.")
@click.option(
    "--memory-limit",
    type=COUNT,
    metavar="MB",
    help="Megabytes for the whole search.  [default: 2048 a core, at most half the machine's]",
)
@click.option(
    "--model", type=MODEL, help="A model file, or a shipped model's name.  [default: by problem]"
)
@click.option("--guidance/--no-guidance", default=True, help="Without, run E's own schedule.")
@click.option("--cuts", is_flag=True, help="Give most of the time to cutting the goal into lemmas.")
@click.option("--lemmas", type=FILE, multiple=True, help="Try the lemmas that `mine` saved here.")
@click.option("--html", type=OUTPUT, help="Write a page on which to explore the proof.")
def command(
    file: str,
    time_limit: float,
    cores: int,
    memory_limit: int | None,
    model: str | None,
    guidance: bool,
    cuts: bool,
    lemmas: tuple[Path, ...],
    html: Path | None,
) -> int:
    """Prove a TPTP problem, verify the proof, and print the SZS status and the TSTP proof.

    With no FILE, or -, read standard input. The exit code is E's.
    """
    problem = problem_in(file)
    usual = partial(
        prove, cores=cores, model=model, guided=guidance, memory_limit=memory_limit, cuts=cuts
    )
    if lemmas:
        saved = [lemma for path in lemmas for lemma in read_lemmas(path)]
        limits = Limits(time_limit, memory=memory_limit or MEGABYTES_A_CORE)
        answer = prove_with_lemmas(problem, saved, single_strategy(guidance, model), limits, usual)
    else:
        answer = usual(problem, time_limit)
    if answer.warnings:
        click.echo(answer.warnings, err=True)
    click.echo(answer.text())
    if html and answer.proof:
        title = "standard input" if file == "-" else Path(file).name
        page = proof_page(title, answer.proof, f"{answer.status}, {answer.verdict}")
        write_whole(html, page.encode(errors="replace"))
    elif html:
        click.echo(f"lemmata: with no proof, {html} is not written", err=True)
    return answer.exit_code
