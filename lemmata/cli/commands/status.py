"""`lemmata status`"""

import json
from dataclasses import asdict

import click

lazy from lemmata.harness.callers.status import current_status, describe


@click.command("status")
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON.")
def command(as_json: bool) -> None:
    """Show the sidecar, its models, and how the recent calls went."""
    status = current_status()
    click.echo(json.dumps(asdict(status), indent=2) if as_json else "\n".join(describe(status)))
