"""Options that several commands share."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from lemmata.files import claim_output, protect, protect_database, protect_folder
from lemmata.harness.problems import SPLITS
from lemmata.sidecar.shipped import find_model
lazy from lemmata.harness.tptp.files import read_stream

SECONDS = click.FloatRange(0, 1e8, min_open=True)
COUNT = click.IntRange(1)


class DeclaredPath(click.Path):
    """A path that enters the command's ledger as it is parsed: see `lemmata.files`."""

    def __init__(self, declare: Callable[[Path], None], file: bool, folder: bool) -> None:
        super().__init__(file_okay=file, dir_okay=folder, readable=False, path_type=Path)
        self.declare = declare

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path: Any = super().convert(value, param, ctx)
        self.declare(path)
        return path


class ModelName(click.types.StringParamType):
    name = "model"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        protect(find_model(value))
        return value


def declare_input(path: Path) -> None:
    """Any file might be a database, whose side files belong to it."""
    (protect_folder if path.is_dir() else protect_database)(path)


FILE = DeclaredPath(declare_input, file=True, folder=False)
FOLDER = DeclaredPath(declare_input, file=False, folder=True)
PATH = DeclaredPath(declare_input, file=True, folder=True)
MODEL = ModelName()
DATABASE = DeclaredPath(protect_database, file=True, folder=False)
OUTPUT = DeclaredPath(claim_output, file=True, folder=False)
OUTPUT_FOLDER = DeclaredPath(claim_output, file=False, folder=True)
OUTPUT_PATH = DeclaredPath(claim_output, file=True, folder=True)


def combined[Command: Callable[..., Any]](
    *options: Callable[[Any], Any],
) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


sample_options = combined(
    click.option("--split", type=click.Choice(SPLITS), help="Take only this split's problems."),
    click.option("--sample", type=COUNT, metavar="N", help="Take a sample of N problems."),
    click.option("--seed", default=0, show_default=True, help="The sample's seed."),
)

# Gives `problems`, `split`, `sample` and `seed`, for `find_problems`.
problem_options = combined(click.argument("problems", nargs=-1, required=True), sample_options)

# Gives `workers` and `scheduler`, for `Runner`.
worker_options = combined(
    click.option("-j", "--workers", type=COUNT, help="Runs at a time.  [default: one a core]"),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)

# Gives `workspace`, for `Workspace`.
workspace_option = click.option(
    "--workspace",
    type=OUTPUT_FOLDER,
    help="The folder of training runs and rounds. For `learn` the default is OUTPUT.work.",
)

# Gives `configuration`, for `stored_proofs`.
configuration_option = click.option(
    "--config",
    "configuration",
    metavar="NAME",
    help="Of a result database, take only this configuration's proofs.",
)


def problem_in(file: str) -> Path | bytes:
    """The problem that a FILE argument names: for `-`, the text of standard input."""
    protect("/dev/stdin" if file == "-" else file)
    return read_stream("standard input", sys.stdin.fileno()) if file == "-" else Path(file)
