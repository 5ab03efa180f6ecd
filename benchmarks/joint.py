"""One joint model against separate ones, for the problems of hammers.

All are trained on the searches that the recipe of the general model recorded, without a fifth of
each hammer's train problems, and are tried on that fifth with the general model's portfolios.
"""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from benchmarks.timing import own_runtime_folder
from lemmata.cli.options import COUNT, FILE, FOLDER, SECONDS
from lemmata.harness.learn.curriculum import hold_out
from lemmata.harness.learn.training import Corpus, train
from lemmata.harness.learn.validation import Validation, portfolio_of
from lemmata.harness.problems import find_problems
from lemmata.harness.runs.runner import Runner
from lemmata.harness.runs.store import Store
from lemmata.sidecar.model import load_model, save_model
from lemmata.sidecar.shipped import GENERAL_MODEL

HAMMERS = ("isabelle", "why3", "coq")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("data", type=FOLDER)
@click.option("--database", type=FILE, default="build/models/general/runs.sqlite")
@click.option("--trees", type=COUNT, default=144)
@click.option("-t", "--time-limit", type=SECONDS, default=0.25)
@click.option("-j", "--workers", type=COUNT)
def main(data: Path, database: Path, trees: int, time_limit: float, workers: int | None) -> None:
    sets = {name: find_problems([str(data / name / "train")]) for name in (*HAMMERS, "tptp")}
    divisions = {name: hold_out(sets[name]) for name in HAMMERS}
    sets |= {name: division.training for name, division in divisions.items()}
    with (
        own_runtime_folder() as folder,
        closing(Store(database)) as store,
        Runner(None, workers) as runner,
    ):
        for names in (*((name,) for name in HAMMERS), HAMMERS, tuple(sets)):
            trained = train(
                Corpus(store, [each for name in names for each in sets[name]]), trees, 0
            )
            path = folder / f"{'+'.join(names)}.model"
            save_model(
                replace(
                    load_model(GENERAL_MODEL),
                    forests=(trained.forest,),
                    priors=trained.tables[-1],
                    ranker=trained.ranker,
                ),
                path,
            )
            for name in (name for name in names if name in divisions):
                validation = Validation(divisions[name].held_out, time_limit, runner, click.echo)
                validation.measure(f"{path.stem} on {name}", portfolio_of(path))


if __name__ == "__main__":
    main()
