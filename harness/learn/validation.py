"""Measuring models on the held-out problems, run as users run them: the whole portfolio."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lemmata.harness.problems import Problem
from lemmata.harness.runs.job import Configuration, Job, Limits
from lemmata.harness.runs.result import Stop
from lemmata.harness.runs.runner import Runner

STOCK = Configuration(("--auto",))

# Times vary from run to run, so a model that solves no more must be clearly faster.
CLEARLY_FASTER = 0.9

# Starting models differ widely, so a few short searches tell them apart.
RACE_PROBLEMS = 64
RACE_SHARE_OF_LIMIT = 0.25


class Standing(NamedTuple):
    """How many of the held-out problems were solved, and how much CPU time those took."""

    solved: int
    cpu_time: float

    def beats(self, other: Standing | None) -> bool:
        return other is None or (
            (self.solved, -self.cpu_time) > (other.solved, -CLEARLY_FASTER * other.cpu_time)
        )


def portfolio_of(model: Path) -> Configuration:
    return Configuration(("--auto-schedule",), guided=True, model=str(model.absolute()))


@dataclass(frozen=True)
class Validation:
    """The runner knows a model by its content, so measuring one again costs nothing."""

    problems: Sequence[Problem]
    time_limit: float
    runner: Runner
    tell: Callable[[str], object]

    def standing(
        self, configuration: Configuration, problems: Sequence[Problem], seconds: float
    ) -> Standing:
        runs = self.runner.run(Job(problem, configuration, Limits(seconds)) for problem in problems)
        times = [result.cpu_time for _, result in runs if result.stop == Stop.ANSWERED]
        return Standing(len(times), sum(times))

    def measure(self, name: str, configuration: Configuration) -> Standing:
        standing = self.standing(configuration, self.problems, self.time_limit)
        self.tell(f"{name}: {standing.solved} of {len(self.problems)} held-out problems solved")
        return standing

    def race(self, models: Sequence[Path]) -> Path:
        """The model that does best in a quick comparison."""

        def merit(model: Path) -> tuple[int, float]:
            seconds = RACE_SHARE_OF_LIMIT * self.time_limit
            solved, time = self.standing(
                portfolio_of(model), self.problems[:RACE_PROBLEMS], seconds
            )
            return solved, -time

        return max(models, key=merit) if len(models) > 1 else models[0]
