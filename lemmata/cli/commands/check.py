"""`lemmata check`: verify a proof against its problem, or all the proofs of a benchmark."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from lemmata.cli.options import OUTPUT, PATH, configuration_option
from lemmata.errors import ExitCode, LemmataError
from lemmata.files import write_whole
from lemmata.harness.check.verdicts import DEFAULT_SECONDS, Verdict
lazy from lemmata.harness.bench.proofs import stored_proofs
lazy from lemmata.harness.check.checker import judge
lazy from lemmata.harness.runs.store import is_database
lazy from lemmata.harness.tptp.files import read_text
lazy from lemmata.harness.tptp.problem import read_problem
lazy from lemmata.harness.tptp.proof import parse_proof
lazy from lemmata.harness.viewer.page import proof_page


@click.command()
@click.argument("files", metavar="PROBLEM PROOF | DATABASE", nargs=-1, required=True, type=PATH)
@click.option(
    "--time-limit",
    type=click.FloatRange(min=0),
    default=DEFAULT_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="Time for the steps of a proof that a first short search does not confirm.",
)
@click.option("--json", "as_json", is_flag=True, help="Print each verdict as a JSON object.")
@click.option("--html", "page", type=OUTPUT, help="Write a page that shows the proof.")
@configuration_option
def command(
    files: Sequence[Path],
    time_limit: float,
    as_json: bool,
    page: Path | None,
    configuration: str | None,
) -> None:
    """Verify PROOF, any prover's TSTP refutation, against PROBLEM.

    Given the DATABASE of a benchmark, verify all its proofs, or those of the problems beside it.
    Exits with 0 if all is verified, 1 if a proof is wrong, and 10 if one could not be verified.
    """
    if any(map(is_database, files)):
        if page:
            raise click.UsageError("--html shows one proof: take it out with `lemmata export`")
        code = check_benchmark(list(map(str, files)), configuration, time_limit, as_json)
    elif len(files) != 2 or configuration:
        raise click.UsageError("name a problem and its proof, or a result database")
    else:
        code = check_file(files[0], files[1], time_limit, as_json, page)
    click.get_current_context().exit(code)


def check_file(problem: Path, proof: Path, seconds: float, as_json: bool, page: Path | None) -> int:
    parsed, text = read_problem(problem), read_text(proof)
    verdict = judge(parsed, parse_proof(text, str(proof)), seconds)
    click.echo(json.dumps(verdict.fields()) if as_json else str(verdict))
    if page:
        write_whole(page, proof_page(problem.name, text, str(verdict), verdict.step).encode())
    return verdict.exit_code


def check_benchmark(
    sources: list[str], configuration: str | None, seconds: float, as_json: bool
) -> int:
    """A proof that cannot be read is unverified, so that the others still get their verdicts."""
    outcomes: Counter[str] = Counter()
    for stored in stored_proofs(sources, configuration, every=True):
        try:
            verdict = judge(stored.problem.parse(), parse_proof(stored.text), seconds)
        except LemmataError as error:
            verdict = Verdict("unverified", reason=str(error))
        outcomes[verdict.outcome] += 1
        if as_json:
            run = {"problem": stored.problem.name, "configuration": stored.name}
            click.echo(json.dumps(run | verdict.fields()))
        elif not verdict.is_verified:
            click.echo(f"{stored.problem.name} ({stored.name}): {verdict}")
    if not as_json:
        counts = (f"{outcomes[kind]} {kind}" for kind in ("verified", "unverified", "wrong"))
        click.echo(", ".join(counts))
    if outcomes["wrong"]:
        return ExitCode.SATISFIABLE
    return ExitCode.INCOMPLETE if outcomes["unverified"] else ExitCode.PROOF
