"""`lemmata keys`"""

from pathlib import Path

import click

from lemmata.cli.options import OUTPUT_FOLDER
lazy from lemmata.sidecar.endpoint import PROVER_KEY_FILE, SIDECAR_KEY_FILE, key_folder, make_keys


@click.command("keys")
@click.argument("folder", required=False, type=OUTPUT_FOLDER)
def command(folder: Path | None) -> None:
    """Make the keys that a TCP endpoint needs.

    They go in FOLDER, by default $LEMMATA_KEYS or ~/.config/lemmata, where both sides look.
    """
    folder = folder or key_folder()
    make_keys(folder)
    click.echo(f"The sidecar needs {folder / SIDECAR_KEY_FILE}.")
    click.echo(f"Each prover needs {folder / PROVER_KEY_FILE}.")
