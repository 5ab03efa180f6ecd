"""The outputs that `bench` and `report` share."""

import json
from pathlib import Path

import click

from lemmata.cli.options import OUTPUT, combined
lazy from lemmata.harness.bench import report
lazy from lemmata.harness.bench.page import write_page
lazy from lemmata.harness.bench.plan import Plan
lazy from lemmata.harness.bench.statistics import load_columns, summarise
lazy from lemmata.harness.runs.store import Store

DEFAULT_DATABASE = "lemmata.sqlite"
CONTRADICTED = 1

back_option = click.option(
    "--back", type=click.IntRange(0), default=0, metavar="N", help="Go back N benchmarks."
)
report_options = combined(
    click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON."),
    click.option("--csv", type=OUTPUT, help="Write the figures here."),
    click.option("--runs-csv", type=OUTPUT, help="Write every run here."),
)


def write_reports(
    store: Store,
    plan: Plan,
    as_json: bool,
    csv: Path | None,
    runs_csv: Path | None,
    page: Path | None,
) -> int:
    """Returns the exit code."""
    table = load_columns(store, plan)
    summary = summarise(plan, table)
    if as_json:
        click.echo(json.dumps(report.as_json(plan, summary), indent=2))
    else:
        report.print_table(summary)
    report.print_alarms(summary)
    if csv:
        report.write_summary_csv(csv, summary)
    if runs_csv:
        report.write_runs_csv(runs_csv, plan, table)
    if page:
        write_page(page, store, plan, table, summary)
        click.echo(f"Wrote {page}", err=True)
    return CONTRADICTED if summary.contradictions else 0
