"""`lemmata export`"""

from pathlib import Path

import click

from lemmata.cli.options import DATABASE, OUTPUT_FOLDER, configuration_option
from lemmata.cli.reporting import DEFAULT_DATABASE, back_option
lazy from lemmata.harness.bench.plan import stored_plan
lazy from lemmata.harness.bench.proofs import export_proofs
lazy from lemmata.harness.runs.store import Store


@click.command("export", context_settings={"show_default": True})
@click.argument("database", type=DATABASE, default=DEFAULT_DATABASE)
@click.option("-o", "--output", type=OUTPUT_FOLDER, default="proofs", help="Write them here.")
@configuration_option
@back_option
def command(database: Path, output: Path, configuration: str | None, back: int) -> None:
    """Write the proofs of the latest benchmark in a result database to files.

    Each is OUTPUT/CONFIGURATION/PROBLEM.proof.
    """
    with Store.reading(database) as store:
        count = export_proofs(store, stored_plan(store, back), output, configuration)
    click.echo(f"Wrote {count} proof{'s' * (count != 1)} to {output}")
