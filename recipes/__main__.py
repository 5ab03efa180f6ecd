"""Make shipped models from the public problem sets in DATA. The same command resumes."""

import math
import sys
import time
from pathlib import Path

import click

from lemmata.cli.options import COUNT, FOLDER, OUTPUT_FOLDER
from lemmata.errors import LemmataError
from lemmata.harness.learn.workspace import Workspace
from lemmata.harness.runs.runner import Runner
from lemmata.sidecar.model import load_model, save_model
from recipes.commands import make_lemma_model, make_naming_model
from recipes.datasets import Datasets
from recipes.guidance import RECIPES, make_model, with_new_portfolios

ROOT = Path(__file__).parent.parent
SHIPPED = {name: f"sidecar/models/{name}.model" for name in RECIPES} | {
    "lemmas": "harness/lemmas/models/lemmas.npz",
    "naming": "harness/naming/models/hol_light.npz",
}
LARGEST_SET = 20_000


def tell(news: str) -> None:
    click.echo(f"{time.strftime('%H:%M:%S')} {news}")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("data", type=FOLDER)
@click.argument("models", nargs=-1, type=click.Choice(list(SHIPPED)))
@click.option("--work", type=OUTPUT_FOLDER, default=ROOT / "build/models", help="Resume from here.")
@click.option("--to", type=OUTPUT_FOLDER, help="Write the models here, and not into the package.")
@click.option(
    "--scale",
    type=click.FloatRange(0, 1000, min_open=True),
    default=1.0,
    help="Multiply the time, and when that is less, the problems and trees too.",
)
@click.option("--portfolios", is_flag=True, help="Keep the shipped forests, and train nothing.")
@click.option("-j", "--workers", type=COUNT, help="Runs at a time.  [default: one a core]")
def main(
    data: Path,
    models: tuple[str, ...],
    work: Path,
    to: Path | None,
    scale: float,
    portfolios: bool,
    workers: int | None,
) -> None:
    datasets = Datasets(data, work / "sets", math.ceil(scale * LARGEST_SET) if scale < 1 else None)
    for name in models or (RECIPES if portfolios else SHIPPED):
        output = to / Path(SHIPPED[name]).name if to else ROOT / SHIPPED[name]
        output.parent.mkdir(parents=True, exist_ok=True)
        workspace = Workspace(work / name)
        with workspace.locked():
            if name == "lemmas":
                make_lemma_model(datasets, workspace.folder, output, workers)
            elif name == "naming":
                make_naming_model(workspace.folder, output)
            elif portfolios:
                save_model(with_new_portfolios(name, load_model(ROOT / SHIPPED[name])), output)
            else:
                with Runner(workspace.database, workers) as runner:
                    save_model(make_model(name, scale, datasets, workspace, runner, tell), output)
        tell(f"{name} is in {output}")


if __name__ == "__main__":
    try:
        main()
    except LemmataError as error:
        sys.exit(f"recipes: {error}")
