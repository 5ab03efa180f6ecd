"""The learning loop: play rounds, and keep the model that does best on the held-out problems.

No model is ever lost. Only a round that beats both the starting model and the one in the output
replaces the output, and what was there is set aside first, unless the workspace has it.
"""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from lemmata.errors import ExitCode, LemmataError
from lemmata.files import write_whole
from lemmata.harness.learn.curriculum import hold_out
from lemmata.harness.learn.grades import Grades
from lemmata.harness.learn.rounds import Quota, Round, Training
from lemmata.harness.learn.schedule import first_schedules
from lemmata.harness.learn.validation import STOCK, Standing, Validation, portfolio_of
from lemmata.harness.learn.workspace import Progress, Workspace
from lemmata.harness.problems import Problem
from lemmata.harness.runs.job import file_digest
from lemmata.harness.runs.runner import Runner
from lemmata.sidecar.model import load_model
from lemmata.sidecar.schedule import Strategy

# Of the time that is left, a round spends at most this much before it trains.
PROVING_SHARE = 0.6
# After its single searches, it gives cuts so much of their time.
CUTS_SHARE = 0.25


@dataclass(frozen=True)
class Settings:
    """Learning builds on the best of `starts`, or with `may_build_on_output` on the output.

    If no round is better and there is no output yet, `copies_start` makes it a copy of the start.
    """

    output: Path
    starts: Sequence[Path]
    rounds: int
    time_limit: float
    test_limit: float
    per_round: int
    trees: int
    trials: int = 0
    budget: float = math.inf
    strategy: Strategy | None = None
    general: bool = False
    grades: Grades | None = None
    may_build_on_output: bool = False
    copies_start: bool = True


def holds_model(output: Path) -> bool:
    """An empty file, as `mktemp` makes, may be written to. Any other must be a model."""
    if not (output.is_file() and output.stat().st_size):
        return False
    try:
        load_model(output)
    except LemmataError as error:
        message = f"{error}. It is left as it is: move it away, or name another output"
        raise LemmataError(message, ExitCode.FILE) from error
    return True


class Learner:
    def __init__(
        self,
        problems: Sequence[Problem],
        settings: Settings,
        workspace: Workspace,
        runner: Runner,
        tell: Callable[[str], object],
    ) -> None:
        if workspace.owns(settings.output):
            raise LemmataError(f"{settings.output} is a file of the workspace", ExitCode.USAGE)
        if not settings.output.absolute().parent.is_dir():
            raise LemmataError(f"{settings.output.parent}: no such folder", ExitCode.FILE)
        self.has_output = holds_model(settings.output)
        self.settings, self.workspace, self.runner, self.tell = settings, workspace, runner, tell
        self.deadline = time.monotonic() + settings.budget
        self.recorded = {recording.problem for recording in runner.store.recordings()}
        self.division = hold_out(problems, set(workspace.progress().held_out), self.recorded)
        self.validation = Validation(self.division.held_out, settings.test_limit, runner, tell)
        self.start: Standing | None = None
        self.output: Standing | None = None

    def learn(self) -> None:
        settings, workspace, measure = self.settings, self.workspace, self.validation.measure
        training, held_out, _ = self.division
        self.tell(f"{len(training)} training problems, {len(held_out)} held out")
        progress = self.take_stock()
        measure("stock --auto", STOCK)
        guide = workspace.start if settings.starts else None
        if guide:
            self.start = measure(f"start {progress.start_name}", portfolio_of(guide))
        if self.has_output:
            self.output = measure(f"existing {settings.output}", portfolio_of(settings.output))
        before = progress.rounds_before
        for number in range(max(before, 1), before + settings.rounds + 1):
            if number > workspace.rounds_done():
                if time.monotonic() >= self.deadline and (self.start or self.output):
                    self.tell("The time budget is spent. The same command goes on from here.")
                    break
                self.play_round(guide)
            if (model := workspace.model(number)).exists():
                standing = measure(f"round {number}", portfolio_of(model))
                self.consider(model, standing)
                # A model of other problems guides only if it does well on these.
                if number > before or standing.beats(self.start):
                    guide = model
        self.conclude()

    def take_stock(self) -> Progress:
        """New problems or other starting models call for as many rounds again."""
        settings, progress = self.settings, self.workspace.progress()
        given = {problem.digest for problem in self.division.training}
        known = self.recorded if progress.problems is None else set(progress.problems)
        starts = [file_digest(path) for path in settings.starts]
        restarts = progress.starts not in (None, starts) or given.isdisjoint(known)
        done, before = self.workspace.rounds_done(), progress.rounds_before
        if done and (restarts or given - known):
            news = f"{len(given - known)} new problems" if given - known else "another start"
            self.tell(f"The workspace has {news}, so learning goes on from round {done + 1}.")
            before = done
        name = progress.start_name
        if starts and (restarts or not self.workspace.start.exists()):
            name = self.choose_start()
        return self.workspace.note(
            problems=sorted(given | known),
            held_out=sorted(self.division.keys),
            starts=starts,
            start_name=name,
            rounds_before=before,
        )

    def choose_start(self) -> str:
        """The workspace keeps a copy, as the original may be replaced or upgraded."""
        settings, starts = self.settings, list(self.settings.starts)
        if settings.may_build_on_output and self.output_is_only_copy():
            starts.append(settings.output)
        start = self.validation.race(starts)
        if not self.workspace.start.exists() or not start.samefile(self.workspace.start):
            write_whole(self.workspace.start, start.read_bytes())
        return start.name

    def output_is_among(self, models: Sequence[Path]) -> bool:
        return file_digest(self.settings.output) in map(file_digest, models)

    def output_is_only_copy(self) -> bool:
        others = [*self.workspace.models().values(), *self.settings.starts]
        return holds_model(self.settings.output) and not self.output_is_among(others)

    def play_round(self, guide: Path | None) -> None:
        settings, problems, now = self.settings, self.division.training, time.monotonic()
        base = self.workspace.start if settings.starts else None
        training = Training(
            problems,
            self.workspace,
            self.runner,
            self.tell,
            base,
            settings.general,
            settings.grades,
        )
        schedules = load_model(guide).schedules if guide else first_schedules(settings.strategy)
        deadline = now + PROVING_SHARE * max(self.deadline - now, 1.0)
        played = Round(training, guide, schedules, deadline)
        played.prove(Quota(problems, settings.time_limit, settings.per_round))
        spent = sum(result.cpu_time for result in played.results.values())
        played.cut(Quota(problems, settings.time_limit, settings.per_round, CUTS_SHARE * spent))
        played.try_strategies(settings.trials)
        played.train(settings.trees)

    def consider(self, model: Path, standing: Standing) -> None:
        output = self.settings.output
        if self.output and self.output_is_among([model]):
            self.output = standing
        elif standing.beats(self.start) and standing.beats(self.output):
            if self.output_is_only_copy():
                names = (output.with_name(f"{output.name}.old-{n}") for n in count(1))
                aside = next(name for name in names if not name.exists())
                write_whole(aside, output.read_bytes())
                self.tell(f"The model that was in {output} is now in {aside}.")
            write_whole(output, model.read_bytes())
            self.output = standing

    def conclude(self) -> None:
        output, start, best = self.settings.output, self.start, self.output
        if best and best.beats(start):
            if self.output_is_among(list(self.workspace.models().values())):
                against = f", against {start.solved} for the starting model" if start else ""
                solved = f"{best.solved} of {len(self.division.held_out)} held-out problems"
                self.tell(f"The best model is in {output}. It solved {solved}{against}.")
            else:
                self.tell(f"No round did better than the model in {output}, which is unchanged.")
            return
        name = self.workspace.progress().start_name
        self.tell(f"No round did better than the starting model, {name}.")
        if best:
            self.tell(f"{output} is unchanged.")
        elif self.settings.copies_start:
            write_whole(output, self.workspace.start.read_bytes())
            self.tell(f"{output} is a copy of it, and holds nothing learned from these problems.")
