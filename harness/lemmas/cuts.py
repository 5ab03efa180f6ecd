"""The useful cuts of a recorded run. A recording knows each step `c_0_N` by its N."""

from harness.lemmas.adoption import rate_proof
from harness.lemmas.features.timeline import step_number
from harness.lemmas.prediction import predict_lemmas
from harness.lemmas.strategy import DEFAULT_STRATEGY
from harness.problems.problem import Problem
from harness.running.job import Limits
from harness.running.runner import Runner
from harness.tptp.proof import parse_proof


def measured_cuts(
    runner: Runner, limits: Limits, problem: Problem, proof: str, _recording: bytes
) -> set[int]:
    ratings = rate_proof(runner, problem, parse_proof(proof), None, DEFAULT_STRATEGY, limits, 1.0)
    return {step_number(str(rating.lemma.step)) for rating in ratings if rating.useful}


def predicted_cuts(_problem: Problem, proof: str, recording: bytes) -> set[int]:
    guesses = predict_lemmas(parse_proof(proof), recording)
    return {step_number(str(guess.lemma.step)) for guess in guesses if guess.useful}
