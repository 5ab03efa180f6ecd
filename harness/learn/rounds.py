"""One round of learning: prove, cut what failed, try strategies, and train on the recordings."""

import math
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lemmata.harness.learn.curriculum import sets_of, size_of, take_turn
from lemmata.harness.learn.grades import Grades
from lemmata.harness.learn.recordings import by_problem, forget_old_failures
from lemmata.harness.learn.schedule import class_of, run_trials, some_slice, trial_problems
from lemmata.harness.learn.training import Corpus, Trained, fold_of, train
from lemmata.harness.learn.workspace import Workspace
from lemmata.harness.problems import Problem
from lemmata.harness.runs.job import Configuration, Job, Limits
from lemmata.harness.runs.result import Result
from lemmata.harness.runs.runner import Runner
from lemmata.harness.tptp.szs import SATISFIABLE
from lemmata.sidecar.model import Model, load_model
from lemmata.sidecar.schedule import CUTS, ProblemClass, Schedules, Slice, schedule_for

TRIAL_SHARE_OF_LIMIT = 0.4
TOP_FEATURES = 20

# Each class of problems has trials of its own, if it makes up this share of them.
MIN_SHARE_FOR_TRIALS = 0.15


class Quota(NamedTuple):
    """Attempt these problems until `attempts` are made or `cpu_seconds` are spent."""

    problems: Sequence[Problem]
    time_limit: float
    attempts: int
    cpu_seconds: float = math.inf


@dataclass(frozen=True)
class Training:
    """What all rounds of a model share.

    Each round's trees and priors are added to those of `base`. A `general` model claims no
    library's symbols as its own.
    """

    problems: Sequence[Problem]
    workspace: Workspace
    runner: Runner
    tell: Callable[[str], object]
    base: Path | None = None
    general: bool = False
    grades: Grades | None = None


class Round:
    """The workspace's next round, whose searches `guide` guides until `deadline`.

    If it was interrupted it asks for the same searches again, and the runner has their results.
    """

    def __init__(
        self,
        training: Training,
        guide: Path | None,
        schedules: Schedules,
        deadline: float = math.inf,
    ) -> None:
        self.training, self.guide, self.schedules = training, guide, dict(schedules)
        self.deadline = deadline
        self.workspace, self.store = training.workspace, training.runner.store
        self.number = self.workspace.rounds_done() + 1
        self.results: dict[Problem, Result] = {}
        self.time_limit = 0.0
        self.trials = 0
        recordings, cuts = self.store.recordings(), self.store.recordings(of_cuts=True)
        progress = self.workspace.progress()
        if progress.round_begun != self.number:
            newest = max((recording.id for recording in recordings + cuts), default=0)
            progress = self.workspace.note(round_begun=self.number, last_recording=newest)
        self.earlier = [each for each in recordings if each.id <= progress.last_recording]
        self.earlier_cuts = [each for each in cuts if each.id <= progress.last_recording]

    def job(self, problem: Problem, part: Slice, seconds: float) -> Job:
        """A recorded search, guided as if the problem were new."""
        configuration = Configuration(part.options, recorded=True)
        if self.guide and part.forest is not None:
            model = self.workspace.without_fold(self.guide, fold_of(problem))
            options = (*part.options, f"--guidance-forest={part.forest}")
            configuration = replace(configuration, options=options, guided=True, model=str(model))
        return Job(problem, configuration, Limits(seconds))

    def attempt(self, jobs: Iterable[Job], cpu_seconds: float = math.inf) -> dict[Problem, Result]:
        results, spent = {}, 0.0
        in_time = takewhile(
            lambda _: spent < cpu_seconds and time.monotonic() < self.deadline, jobs
        )
        for job, result in self.training.runner.run(in_time):
            results[job.problem] = result._replace(proof=None, recording=None)
            spent += result.cpu_time
        return results

    def prove(self, quota: Quota) -> None:
        easy = {digest for digest, searches in by_problem(self.earlier).items() if searches.is_easy}
        hard = [problem for problem in quota.problems if problem.digest not in easy]
        turn = take_turn(hard, quota.attempts, {each.problem: each.id for each in self.earlier})

        def job(problem: Problem) -> Job:
            kind, generator = class_of(problem), random.Random(f"{self.number}:{problem.digest}")
            part = some_slice(schedule_for(self.schedules, kind), generator)
            if kind.is_large and not self.guide:
                part = Slice((*part.keeping(None).options, "--sine=Auto"))
            return self.job(problem, part, quota.time_limit)

        results = self.attempt(map(job, turn), quota.cpu_seconds)
        self.results |= results
        self.time_limit = max(self.time_limit, quota.time_limit)
        proved, skipped = proofs_in(results), len(quota.problems) - len(hard)
        remark = f", and {skipped} skipped as easy" if skipped else ""
        self.tell(f"{proved} of {len(results)} training problems proved{remark}")

    def cut(self, quota: Quota) -> None:
        """Prove by cuts the problems whose last search failed, and record cuts and subgoals."""
        if not self.guide:
            return
        last = {each.problem: each for each in self.store.recordings()}
        failed = {digest for digest, each in last.items() if each.proof_length is None}
        hard = [p for p in quota.problems if p.digest in failed and p.expected not in SATISFIABLE]
        last_cut = {each.problem: each.id for each in self.earlier_cuts}
        turn = take_turn(hard, quota.attempts, last_cut)
        jobs = (self.job(problem, Slice((CUTS,)), quota.time_limit) for problem in turn)
        if results := self.attempt(jobs, quota.cpu_seconds):
            self.tell(f"{proofs_in(results)} of {len(results)} failed problems proved by cuts")

    def try_strategies(self, count: int, seconds: float | None = None) -> None:
        """Choose the schedules anew, from searches of `seconds` on this round's hard problems."""
        if not (self.guide and count and time.monotonic() < self.deadline):
            return
        limit = seconds or TRIAL_SHARE_OF_LIMIT * self.time_limit
        generator = random.Random(self.number)
        proved = {each.problem for each in self.earlier if each.proof_length is not None}
        forests = len(load_model(self.guide).forests)
        classes: dict[ProblemClass, dict[Problem, Result]] = defaultdict(dict)
        for problem, result in self.results.items():
            classes[class_of(problem)][problem] = result
        for kind, results in sorted(classes.items()):
            problems = trial_problems(results, proved, generator)
            if problems and len(results) >= MIN_SHARE_FOR_TRIALS * len(self.results):
                self.trials += count
                trial, before = (
                    partial(self.trial, problems, limit),
                    schedule_for(self.schedules, kind),
                )
                self.schedules[kind] = run_trials(
                    trial, before, kind, forests, count, limit, generator
                )

    def trial(self, problems: Sequence[Problem], limit: float, part: Slice) -> list[Result] | None:
        """None if the round's time ran out."""
        results = self.attempt(self.job(problem, part, limit) for problem in problems)
        return [results[p] for p in problems] if len(results) == len(problems) else None

    def train(self, trees: int) -> Path:
        """Finish the round, and return its model's file."""
        training = self.training
        forget_old_failures(self.store)
        corpus = Corpus(self.store, training.problems, training.grades)
        base, guide = (load_model(path) if path else None for path in (training.base, self.guide))
        trained = train(corpus, trees, self.number, base)
        rounds = [*(guide.provenance.get("rounds", []) if guide else [])]
        model = Model(
            # The guide's forest errs differently, which a portfolio can use.
            forests=(trained.forest, *(guide.forests[:1] if guide else ())),
            priors=trained.tables[-1],
            vocabulary=np.zeros(0, np.int32) if training.general else trained.vocabulary,
            schedules=self.schedules,
            ranker=trained.ranker,
            cuts=trained.cuts,
            provenance={
                "rounds": [*rounds, self.description(trained, trees)],
                "top features": trained.features[:TOP_FEATURES],
            },
        )
        folds = [replace(model, priors=table) for table in trained.tables[:-1]]
        self.workspace.finish_round(self.number, model, folds)
        return self.workspace.model(self.number)

    def description(self, trained: Trained, trees: int) -> dict[str, object]:
        sets, grades = sets_of(self.training.problems), self.training.grades
        return {
            "date": time.strftime("%Y-%m-%d"),
            "sets": {name or ".": size_of(groups) for name, groups in sets.items()},
            "time limit": self.time_limit,
            "attempted": len(self.results),
            "proved": proofs_in(self.results),
            "trials": self.trials,
            "problems with proofs": trained.problems,
            "recordings": trained.recordings,
            "examples": trained.rows,
            "trees": trees,
            "cut weight": grades.weight if grades else 1,
        }

    def tell(self, news: str) -> None:
        self.training.tell(f"round {self.number}: {news}")


def proofs_in(results: Mapping[Problem, Result]) -> int:
    return sum(result.proved for result in results.values())
