"""`lemmata report`"""

from pathlib import Path

import click

from lemmata.cli.options import DATABASE, OUTPUT
from lemmata.cli.reporting import DEFAULT_DATABASE, back_option, report_options, write_reports
lazy from lemmata.harness.bench.plan import stored_plan
lazy from lemmata.harness.runs.store import Store


@click.command("report", context_settings={"show_default": True})
@click.argument("database", type=DATABASE, default=DEFAULT_DATABASE)
@click.option("-o", "--output", type=OUTPUT, default="report.html", help="Write the page here.")
@back_option
@report_options
def command(
    database: Path, output: Path, back: int, as_json: bool, csv: Path | None, runs_csv: Path | None
) -> int:
    """Write an HTML page of the latest benchmark in a result database."""
    with Store.reading(database) as store:
        return write_reports(store, stored_plan(store, back), as_json, csv, runs_csv, output)
