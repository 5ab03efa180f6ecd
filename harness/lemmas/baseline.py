"""The baseline |Γ ⊢ C| of an experiment, and the choice of one for a proof found elsewhere.

Such a proof may come from a schedule or another prover, whose search cannot be repeated with a
lemma added. So a few single strategies are tried briefly, those most like the proof's own search
first. If none proves the problem, they are tried on the proof's input clauses alone.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from lemmata.harness.lemmas.experiment import DEFAULT_LIMITS, Experiment, adopt
from lemmata.harness.lemmas.lemma import ClausalProof
from lemmata.harness.lemmas.strategy import (
    AUTOMATIC_STRATEGY,
    default_for,
    is_single,
    read_strategy,
    with_guidance,
)
from lemmata.harness.problems import Problem
from lemmata.harness.runs.job import Configuration
from lemmata.harness.runs.result import Result
from lemmata.harness.runs.runner import Runner
from lemmata.harness.supervision import Limits

PLAIN, GUIDED = "unguided", "guided"

BRIEF_SEARCH = 10_000
"""Processed clauses. Each lemma costs a multiple of the baseline, so a longer one is of no use."""


class Baseline(NamedTuple):
    experiment: Experiment
    result: Result


Baselines = dict[str, Baseline]
"""By the kind of search: `PLAIN`, `GUIDED` or both."""


class SearchSettings(NamedTuple):
    """With `side_by_side`, an unguided strategy also runs under guidance, by `model` if given."""

    strategy: Configuration | None = None
    limits: Limits = DEFAULT_LIMITS
    side_by_side: bool = False
    model: str | None = None

    @classmethod
    def of(
        cls, strategy: str | None, limits: Limits, guided: bool = False, model: str | None = None
    ) -> SearchSettings:
        """From a user's words. A strategy that asks for guidance runs with and without it."""
        if strategy is None:
            return cls(None, limits, guided or bool(model), model)
        given = read_strategy(strategy)
        unguided = replace(given, guided=False, model=None)
        return cls(unguided, limits, guided or bool(model) or given.guided, model or given.model)


def measure_baselines(
    runner: Runner, experiment: Experiment, settings: SearchSettings, recorded: bool = False
) -> Baselines:
    strategy = experiment.strategy
    experiments = {GUIDED if strategy.guided else PLAIN: experiment}
    if settings.side_by_side and not strategy.guided:
        experiments[GUIDED] = replace(experiment, strategy=with_guidance(strategy, settings.model))
    return {
        kind: Baseline(each, runner.run_one(each.baseline(recorded)).sound())
        for kind, each in experiments.items()
    }


def find_baselines(
    runner: Runner,
    problem: Problem,
    proof: ClausalProof,
    found_by: Configuration | None,
    settings: SearchSettings,
) -> tuple[str, Baselines]:
    """The first that have a proof, with their setting in words. There are none if all fail."""
    limits = settings.limits
    if settings.strategy:
        strategies = {"the given strategy": settings.strategy}
    else:
        strategies = likely_strategies(problem, found_by, settings.model)
        seconds = limits.cpu / (2 * len(strategies))
        limits = replace(limits, cpu=seconds, processed=limits.processed or BRIEF_SEARCH)
    for setting, experiment in experiments_for(problem, proof, strategies, limits):
        baselines = measure_baselines(runner, experiment, settings)
        if any(result.proved for _, result in baselines.values()):
            return setting, {
                kind: Baseline(replace(each, limits=settings.limits), result)
                for kind, (each, result) in baselines.items()
            }
    return "", {}


def likely_strategies(
    problem: Problem, found_by: Configuration | None, model: str | None
) -> dict[str, Configuration]:
    was_guided = bool(found_by and found_by.guided)
    model = model or (found_by.model if found_by else None)
    strategies = {"the proof's own strategy": found_by} if found_by and is_single(found_by) else {}
    strategies |= {
        "the default strategy": default_for(problem.load()),
        "--auto's strategy": AUTOMATIC_STRATEGY,
        "the model's strategy": Configuration(guided=True, model=model),
    }
    return dict(sorted(strategies.items(), key=lambda entry: entry[1].guided != was_guided))


def experiments_for(
    problem: Problem, proof: ClausalProof, strategies: dict[str, Configuration], limits: Limits
) -> Iterator[tuple[str, Experiment]]:
    for title, strategy in strategies.items():
        yield title, adopt(Experiment.of(problem, strategy, limits), proof)
    clauses = proof.input_problem()
    for title, strategy in strategies.items():
        setting = f"{title}, on the proof's {len(clauses.statements)} input clauses alone"
        yield setting, Experiment.on(problem.name, clauses, strategy, limits)
