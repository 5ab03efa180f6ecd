"""The recipes of the guidance models: which sets each round proves, and for how long.

Most proofs come early in a search and a failure costs its whole limit, so the early rounds make
many short searches with small forests. The last round spends its time on what is still hard.

A model's schedules are in a file of `strategies/`. The line `class NAME` begins the schedule of a
class of problems. Its line `single OPTIONS` is the strategy of a single search, and each line
`SECONDS guided|unguided OPTIONS` is a portfolio slice. After `let WORD OPTIONS`, that word stands
for those options.
"""

import json
import math
import shlex
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from lemmata.errors import LemmataError
from lemmata.files import write_whole
from lemmata.harness.learn.rounds import Quota, Round, Training
from lemmata.harness.learn.workspace import Workspace
from lemmata.harness.runs.runner import Runner
from lemmata.sidecar.model import Model, load_model
from lemmata.sidecar.schedule import ProblemClass, Schedule, Schedules, Slice
from recipes.datasets import Datasets

STRATEGIES = Path(__file__).parent / "strategies"
FORESTS = {"guided": 0, "unguided": None}


class Spend(NamedTuple):
    """CPU seconds in all, on searches of at most `limit` each."""

    seconds: float
    limit: float


@dataclass(frozen=True)
class Stage:
    """What one round spends on single searches of some sets, and on cuts."""

    sets: Mapping[str, Spend]
    trees: int
    cuts: Mapping[str, Spend]


@dataclass(frozen=True)
class Recipe:
    strategies: str
    stages: tuple[Stage, ...]
    general: bool = False

    def schedules(self) -> Schedules:
        return read_schedules(STRATEGIES / f"{self.strategies}.txt")


def spends(**sets: tuple[float, float]) -> dict[str, Spend]:
    return {name.replace("_", "-"): Spend(*spend) for name, spend in sets.items()}


def stage_of(trees: int, **sets: tuple[float, float]) -> Stage:
    return Stage(spends(**sets), trees, {})


RECIPES = {
    "mizar": Recipe(
        "mizar",
        (
            stage_of(96, mizar40=(50, 0.04), mptp2078=(45, 0.08)),
            stage_of(144, mizar40=(170, 0.06), mptp2078=(75, 0.12), chainy=(90, 0.2)),
            stage_of(240, mizar40=(360, 0.1), mptp2078=(140, 0.3), chainy=(210, 0.35)),
            stage_of(480, mizar40=(200, 0.2), mptp2078=(260, 0.6), chainy=(300, 0.6)),
            Stage(spends(mptp2078=(240, 3.0)), 480, spends(mptp2078=(420, 1.4), chainy=(200, 1.0))),
        ),
    ),
    "hol4": Recipe(
        "hol4",
        (
            stage_of(96, hol4=(110, 0.06)),
            stage_of(144, hol4=(300, 0.1)),
            stage_of(360, hol4=(450, 0.15)),
            stage_of(360, hol4_th0=(420, 0.15)),
            stage_of(480, hol4=(400, 0.25), hol4_th0=(500, 0.3)),
        ),
    ),
    "metamath": Recipe(
        "metamath",
        (
            stage_of(96, metamath=(60, 0.05)),
            stage_of(180, metamath=(200, 0.07)),
            stage_of(300, metamath=(380, 0.15)),
            stage_of(480, metamath=(560, 0.3)),
        ),
    ),
    "general": Recipe(
        "general",
        (
            stage_of(96, tptp=(60, 0.05), why3=(40, 0.08), coq=(20, 0.1), isabelle=(60, 0.2)),
            stage_of(144, tptp=(180, 0.08), why3=(100, 0.1), coq=(35, 0.15), isabelle=(110, 0.25)),
            stage_of(400, tptp=(280, 0.15), why3=(170, 0.2), coq=(50, 0.25), isabelle=(170, 0.4)),
            stage_of(
                400,
                tptp_th0=(170, 0.2),
                isabelle_typed=(70, 0.7),
                metamath=(50, 0.08),
                coq_more=(90, 0.35),
                isabelle=(220, 0.7),
                why3=(200, 0.25),
                tptp=(260, 0.2),
            ),
            Stage(
                spends(isabelle=(380, 2.0), tptp=(300, 1.0)),
                480,
                spends(
                    isabelle=(140, 1.0),
                    why3=(160, 0.6),
                    coq_more=(90, 0.7),
                    tptp=(180, 0.5),
                    tptp_th0=(60, 0.5),
                ),
            ),
        ),
        general=True,
    ),
}


def read_schedules(path: Path) -> Schedules:
    schedules: dict[ProblemClass, Schedule] = {}
    abbreviations: dict[str, list[str]] = {}
    for first, *rest in filter(
        None, (shlex.split(line, True) for line in path.read_text().splitlines())
    ):
        words = tuple(each for word in rest for each in abbreviations.get(word, [word]))
        if first == "let":
            abbreviations[words[0]] = list(words[1:])
        elif first == "class":
            kind = ProblemClass(" ".join(words))
        elif first == "single":
            schedules[kind] = Schedule(words, ())
        else:
            part = Slice(words[1:], FORESTS[words[0]], float(first))
            schedules[kind] = Schedule(schedules[kind].strategy, (*schedules[kind].portfolio, part))
    return schedules


def with_new_portfolios(name: str, model: Model) -> Model:
    """The recipe's last step again, for a model whose workspace is gone."""
    schedules = RECIPES[name].schedules()
    trained, wanted = (
        {kind: schedule.strategy for kind, schedule in each.items()}
        for each in (model.schedules, schedules)
    )
    if trained != wanted:
        raise LemmataError(f"{name} was trained under other single strategies: make it anew")
    return replace(model, schedules=schedules)


def scaled(stage: Stage, scale: float) -> Stage:
    sets, cuts = (
        {name: Spend(scale * seconds, limit) for name, (seconds, limit) in each.items()}
        for each in (stage.sets, stage.cuts)
    )
    return Stage(sets, math.ceil(min(scale, 1) * stage.trees), cuts)


def record_of(recipe: Recipe, workspace: Workspace) -> dict[str, Any]:
    """The recipe as plain data. A workspace resumes only if its rounds were made by this one."""
    record: dict[str, Any] = json.loads(json.dumps(asdict(recipe)))
    kept, done = workspace.folder / "recipe.json", workspace.rounds_done()
    if done:
        earlier, now = (
            each | {"stages": each["stages"][:done]}
            for each in (json.loads(kept.read_text()), record)
        )
        if earlier != now:
            raise LemmataError(f"{workspace.folder} holds rounds of another recipe: delete it")
    write_whole(kept, json.dumps(record).encode())
    return record


def make_model(
    name: str,
    scale: float,
    datasets: Datasets,
    workspace: Workspace,
    runner: Runner,
    tell: Callable[[str], object],
) -> Model:
    """Play the rounds that are missing. Nothing is held out: the dev splits are there for that."""
    recipe = RECIPES[name]
    recipe = replace(recipe, stages=tuple(scaled(stage, scale) for stage in recipe.stages))
    record, done = record_of(recipe, workspace), workspace.rounds_done()
    names = dict.fromkeys(each for stage in recipe.stages for each in stage.sets)
    sets = {each: datasets.training_problems(each) for each in names}
    problems = [problem for each in sets.values() for problem in each]
    training = Training(problems, workspace, runner, tell, general=recipe.general)
    schedules = recipe.schedules()
    for number, stage in enumerate(recipe.stages[done:], done):
        guide = workspace.model(number) if number else None
        played = Round(training, guide, schedules)
        for each, (seconds, limit) in stage.sets.items():
            played.prove(Quota(sets[each], limit, len(sets[each]), seconds))
        for each, (seconds, limit) in stage.cuts.items():
            played.cut(Quota(sets[each], limit, len(sets[each]), seconds))
        played.train(stage.trees)
    model = load_model(workspace.model(len(recipe.stages)))
    origin = {"command": f"make model-{name}", "scale": scale} | record
    return replace(model, schedules=schedules, provenance={"recipe": origin} | model.provenance)
