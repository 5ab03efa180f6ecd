"""A study: all that `lemmata psr` finds out about the lemmas of one problem.

It starts from the proof of a baseline search, or from one that is given and is verified first.
Its lemmas are then ranked by the lemma model, rated by sub-searches, or both, and named.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from lemmata.errors import ExitCode, LemmataError
from lemmata.harness.given_proofs import GivenProof
from lemmata.harness.lemmas.baseline import (
    Baselines,
    SearchSettings,
    find_baselines,
    measure_baselines,
)
from lemmata.harness.lemmas.experiment import Experiment
from lemmata.harness.lemmas.lemma import ClausalProof, Lemma
from lemmata.harness.lemmas.model import LemmaModel, Prediction, load_lemma_model, predict_lemmas
from lemmata.harness.lemmas.psr import DEFAULT_MAX_RATIO, Rating, rate
from lemmata.harness.lemmas.strategy import (
    DEFAULT_STRATEGY,
    default_for,
    may_select_premises,
    require_single,
)
from lemmata.harness.naming.lemmas import name_lemmas
from lemmata.harness.problems import Problem
from lemmata.harness.runs.job import Configuration
from lemmata.harness.runs.result import Result
from lemmata.harness.runs.runner import Runner
from lemmata.harness.tptp.problem import parse_bundle
from lemmata.harness.tptp.proof import parse_proof
lazy from lemmata.harness.check.checker import check

MAX_PREDICTED = 20_000
"""Clauses of a proof. Its features take memory that grows with the square of their number."""

MIN_REPLAYED = 100
"""Processed clauses. A shorter search is not worth loading the kernels that would replay it."""

NO_BASELINE = "E finds no proof within the limits"


@dataclass(frozen=True)
class StudyRequest:
    """With a `lemma_model`, lemmas are ranked by it, and only the `top` ones are measured.

    `own_lemmas` stand in for the proof's, and `steps` selects among the proof's.
    """

    search: SearchSettings
    max_ratio: float = DEFAULT_MAX_RATIO
    own_lemmas: tuple[Lemma, ...] = ()
    lemma_model: LemmaModel | None = None
    top: int = 0
    steps: Collection[str] | None = None

    def __post_init__(self) -> None:
        if self.own_lemmas and self.lemma_model:
            raise LemmataError("only a proof's own lemmas can be predicted", ExitCode.USAGE)
        require_single(self.search.strategy or DEFAULT_STRATEGY)

    def runs_in_process(self, has_given_proofs: bool) -> bool:
        """That starts at once, but only workers wait for their sidecars and store guided runs."""
        return not (self.search.side_by_side or (has_given_proofs and not self.search.strategy))


class Finding(NamedTuple):
    """`ratings` are by the kind of search, as the study's baselines are."""

    name: str
    lemma: Lemma
    ratings: dict[str, Rating]
    prediction: Prediction | None


class Study(NamedTuple):
    """`setting` says how a given proof's lemmas were judged. The best finding comes first."""

    problem: str
    baselines: Baselines
    findings: list[Finding]
    setting: str | None = None


def study(
    runner: Runner, request: StudyRequest, problem: Problem, given: GivenProof | None = None
) -> Study:
    if given:
        return study_proof(runner, request, problem, given)
    return study_search(runner, request, problem)


def study_search(runner: Runner, request: StudyRequest, problem: Problem) -> Study:
    search, strategy = request.search, request.search.strategy or default_for(problem.load())
    experiment = Experiment.of(problem, strategy, search.limits)
    baselines = measure_baselines(runner, experiment, search, recorded=bool(request.lemma_model))
    results = [result for _, result in baselines.values()]
    first = next((result for result in results if result.proved), None)
    if not first:
        raise not_proved(results[0], strategy)
    proof = ClausalProof.of(parse_proof(first.proof or ""))
    recording = first.recording if (first.processed or 0) >= MIN_REPLAYED else None
    return Study(problem.name, baselines, judge(runner, request, proof, baselines, recording))


def study_proof(
    runner: Runner, request: StudyRequest, problem: Problem, given: GivenProof
) -> Study:
    checked = check(parse_bundle(problem.load()), parse_proof(given.read()))
    proof = ClausalProof.of_checked(checked)
    setting, baselines = "the lemma model", Baselines()
    if request.top or not request.lemma_model:
        setting, baselines = find_baselines(runner, problem, proof, given.found_by, request.search)
    if not setting:
        if request.own_lemmas:
            raise LemmataError(f"no baseline: {NO_BASELINE}", ExitCode.RESOURCE_OUT)
        setting = f"the lemma model, as {NO_BASELINE}"
        request = replace(request, lemma_model=request.lemma_model or load_lemma_model())
    return Study(problem.name, baselines, judge(runner, request, proof, baselines), setting)


def judge(
    runner: Runner,
    request: StudyRequest,
    proof: ClausalProof,
    baselines: Baselines,
    recording: bytes | None = None,
) -> list[Finding]:
    experiments = [experiment for experiment, _ in baselines.values()]
    known = experiments[0].symbols if experiments else ()
    lemmas = list(request.own_lemmas) or chosen(proof.lemmas(known), request.steps)
    measured, predictions = lemmas, {}
    if request.lemma_model:
        if len(proof.inputs) + len(proof.derived) > MAX_PREDICTED:
            raise LemmataError(f"the lemma model takes proofs of up to {MAX_PREDICTED:,} clauses")
        ranked = predict_lemmas(proof, recording, request.lemma_model)
        predictions = {prediction.lemma.step: prediction for prediction in ranked}
        lemmas.sort(key=lambda lemma: -predictions[lemma.step].saving)
        measured = lemmas[: request.top]
    ratings: dict[Lemma, dict[str, Rating]] = {lemma: {} for lemma in lemmas}
    for kind, (experiment, result) in baselines.items():
        if result.proved:
            for rating in rate(runner, experiment, result, measured, request.max_ratio, True):
                ratings[rating.lemma][kind] = rating
    statements = experiments[0].clauses.statements if experiments else proof.source.steps
    names = name_lemmas((lemma.formula for lemma in ratings), (each.name for each in statements))
    findings = (
        Finding(name, lemma, rated, predictions.get(lemma.step))
        for name, (lemma, rated) in zip(names, ratings.items(), strict=True)
    )
    return sorted(findings, key=merit)


def chosen(lemmas: list[Lemma], steps: Collection[str] | None) -> list[Lemma]:
    return [lemma for lemma in lemmas if steps is None or lemma.step in steps]


def merit(finding: Finding) -> tuple[bool, float]:
    """Ratios come first, then bounds, then what was not measured."""
    rating = next(iter(finding.ratings.values()), None)
    return (rating.psr is None, rating.lower_bound) if rating else (True, math.inf)


def not_proved(result: Result, strategy: Configuration) -> LemmataError:
    if result.satisfiable and may_select_premises(strategy):
        message = "no proof from the premises that the strategy selects: try the default one"
        return LemmataError(message, ExitCode.INCOMPLETE)
    if result.satisfiable:
        return LemmataError(
            "its clauses are satisfiable, so it has no lemmas", ExitCode.SATISFIABLE
        )
    advice = "try a higher limit, --strategy auto, --guidance, or --proof with a proof of it"
    return LemmataError(f"no proof ({result.stop}): {advice}", ExitCode.RESOURCE_OUT)
