"""`lemmata compress`"""

import json
from collections.abc import Iterable
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import click

from lemmata.cli.options import (
    OUTPUT,
    OUTPUT_PATH,
    PATH,
    SECONDS,
    configuration_option,
    problem_options,
    worker_options,
    workspace_option,
)
from lemmata.errors import ExitCode, LemmataError
lazy from lemmata.harness.compress.batch import CompressionRequest, OutputFiles
lazy from lemmata.harness.compress.compression import CompressionSettings
lazy from lemmata.harness.given_proofs import problems_with_proofs
lazy from lemmata.harness.runs.job import Limits, parse_configuration
lazy from lemmata.harness.runs.store import is_database


@click.command("compress", context_settings={"show_default": True})
@problem_options
@click.option("-o", "--output", type=OUTPUT_PATH, help="The proof's file, or a folder for many.")
@click.option("--proof", type=PATH, help="Start from this saved proof, or from a folder of them.")
@configuration_option
@click.option("-t", "--time-limit", type=SECONDS, default=10.0, help="CPU seconds for each proof.")
@click.option("--prover", default="guided", help="How to find a proof: as for `lemmata bench`.")
@click.option("--prove-limit", type=SECONDS, default=10.0, help="CPU seconds to find a proof.")
@click.option("--outline", type=OUTPUT, help="Write the outline here too.")
@click.option("--html", type=OUTPUT, help="Write a page that shows the proof before and after.")
@click.option("--with-lemmas", type=OUTPUT, help="Write the problem with its best lemmas.")
@workspace_option
@click.option("--psr/--no-psr", default=True, help="Without, spend all the time on shortening.")
@click.option("--guidance/--no-guidance", default=True, help="Let some searches be guided.")
@click.option("--json", "as_json", is_flag=True, help="Print a list with an object a problem.")
@worker_options
def command(
    problems: tuple[str, ...],
    split: str | None,
    sample: int | None,
    seed: int,
    output: Path | None,
    proof: Path | None,
    configuration: str | None,
    time_limit: float,
    prover: str,
    prove_limit: float,
    outline: Path | None,
    html: Path | None,
    with_lemmas: Path | None,
    workspace: Path | None,
    psr: bool,
    guidance: bool,
    as_json: bool,
    workers: int | None,
    scheduler: str | None,
) -> int:
    """Shorten proofs by any prover, verify them, and print their outlines.

    For a folder, a result database or several problems, OUTPUT is a folder that gets each one's
    proof, outline, page and problem with lemmas. The same command resumes. With --workspace, it
    also records training data for `lemmata learn`.
    """
    proofs = problems_with_proofs(problems, split, sample, seed, proof, configuration)
    _, finder = parse_configuration(
        "auto-schedule" if prover == "guided" and not guidance else prover
    )
    settings = CompressionSettings(time_limit, seed, guidance, psr)
    request = CompressionRequest(settings, finder, Limits(prove_limit), workspace, scheduler)
    is_set = all(map(is_database, problems)) or any(Path(source).is_dir() for source in problems)
    if is_set or len(proofs) > 1:
        if not output or output.is_file() or outline or html or with_lemmas:
            raise click.UsageError("for several problems, give -o a folder, and no other outputs")
        return report(request.many(proofs, output, workers), as_json)

    if with_lemmas and not psr:
        raise click.UsageError("--with-lemmas needs the measurements that --no-psr leaves out")
    outputs = OutputFiles(output, outline, html, with_lemmas)
    for path in filter(None, outputs):
        if path.is_dir() or not path.parent.is_dir():
            raise LemmataError(f"{path}: cannot write a file there", ExitCode.FILE)
    done, summary = request.one(*proofs.popitem(), outputs)
    click.echo(json.dumps([summary], indent=2) if as_json else done.text())
    return 0


def report(results: Iterable[dict[str, Any]], as_json: bool) -> int:
    summaries = []
    for summary in results:
        summaries.append(summary)
        outcome = summary.get("error") or (
            "{original_length} inferences to {length}, {original_size} symbols to {size}"
        ).format_map(summary)
        click.echo(f"{summary['problem']}: {outcome}", err=as_json)
    done = [summary for summary in summaries if "error" not in summary]

    def mean(measure: str) -> float:
        return geometric_mean(max(s[measure], 1) / max(s[f"original_{measure}"], 1) for s in done)

    line = f"Compressed {len(done)} of {len(summaries)} proofs"
    if done:
        line += f", to {mean('length'):.2f} of their length and {mean('size'):.2f} of their size"
        line += " (geometric means)"
    click.echo(f"{line}.", err=as_json)
    if as_json:
        click.echo(json.dumps(sorted(summaries, key=lambda s: s["problem"]), indent=2))
    return 0 if done else ExitCode.RESOURCE_OUT
