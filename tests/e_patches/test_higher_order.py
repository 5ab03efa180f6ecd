"""`eprover-ho` under guidance: the wire, the portfolio, cuts, and our additions to its calculus."""

import json
import os
import re

import pytest

import lemmata
from e_patches.build import build
from lemmata.harness.eprover import eprover
from lemmata.harness.lemmas.strategy import default_for
from lemmata.harness.tptp.files import Bundle
from lemmata.harness.tptp.szs import PROVED
from lemmata.sidecar.features.names import FEATURE_NAMES
from lemmata.sidecar.features.replay import Replay
from lemmata.sidecar.model import load_model
from lemmata.sidecar.schedule import ProblemClass
from lemmata.sidecar.shipped import GENERAL_MODEL, shipped_models
from tests.e_patches.random_problems import RandomProblem
from tests.support import EASY, ROOT, run_e, run_lemmata, wait_until, with_schedule

SET = "($i > $o)"
SETS = f"""
thf(u, type, union: {SET} > {SET} > $i > $o).
thf(s, type, sub: {SET} > {SET} > $o).
thf(m, type, image: ($i > $i) > {SET} > $i > $o).
thf(union, axiom, ![A: {SET}, B: {SET}]: ((union @ A @ B) = (^[X: $i]: ((A @ X) | (B @ X))))).
thf(sub, axiom, ![A: {SET}, B: {SET}]: ((sub @ A @ B) <=> ![X: $i]: ((A @ X) => (B @ X)))).
thf(image, axiom, ![F: $i > $i, A: {SET}, Y: $i]:
  ((image @ F @ A @ Y) <=> ?[X: $i]: ((A @ X) & (Y = (F @ X))))).
"""
FOR_ALL = f"![F: $i > $i, A: {SET}, B: {SET}]"
MONOTONE = (
    f"{SETS}thf(goal, conjecture, {FOR_ALL}: "
    "(sub @ (image @ F @ A) @ (image @ F @ (union @ A @ (^[Z: $i]: (B @ (F @ Z))))))).\n"
)
DISTRIBUTES = (
    f"{SETS}thf(goal, conjecture, {FOR_ALL}: "
    "((image @ F @ (union @ A @ B)) = (union @ (image @ F @ A) @ (image @ F @ B)))).\n"
)
NESTED = f"thf(nested, axiom, ![A: {SET}]: (sub @ (^[X: $i]: (~ (A @ X) & (A @ X))) @ A))."
DIFFERENT = "thf(k, type, k: $i > $i). thf(l, type, l: $i > $i). thf(differ, axiom, k != l)."
LAMBDAS = ("--lift-lambdas=false", "--neg-ext=all", "--abstraction", "--lookahead=negative")


def run_ho(*arguments, **options):
    return run_e(*arguments, binary=eprover(higher_order=True), **options)


@pytest.fixture(scope="module", autouse=True)
def warm_sidecar():
    wait_until(lambda: not run_e("--guidance", EASY).errors, 300)


@pytest.mark.parametrize("mode", [default_for(Bundle(SETS.encode())).options, ["--auto-schedule"]])
def test_a_search_and_a_portfolio_are_guided(mode):
    run = run_ho("--guidance", "--time-limit=5", *mode, text=MONOTONE)
    assert (run.status, run.errors, run.statistics["Guidance"]) == ("Theorem", "", "on")
    assert int(run.statistics["Guided picks"]) > 0


def test_first_order_problems_are_guided_as_well():
    run = run_ho("--guidance", "--auto-schedule", EASY)
    assert (run.status, run.statistics["Guidance"]) == ("Theorem", "on")


def test_a_model_that_has_seen_only_first_order_problems_guides_with_the_higher_order_rules():
    model = ROOT / "tests/stored/0.2.0/guidance.model"
    problem = f"{SETS}thf(goal, conjecture, {FOR_ALL}: ((union @ A @ B) = (union @ B @ A)))."
    run = run_ho("--guidance", f"--guidance-model={model}", "--time-limit=20", text=problem)
    assert (run.status, run.statistics["Guidance"]) == ("Theorem", "on")


def test_the_wire_carries_all_that_is_higher_order(tmp_path):
    options = [*LAMBDAS[:2], "--prim-enum-max-depth=0", "--processed-clauses-limit=60"]
    run_ho(f"--record-search={tmp_path / 'search'}", *options, text=MONOTONE + NESTED + DIFFERENT)
    replay = Replay.of((tmp_path / "search").read_bytes())
    highest = dict(zip(FEATURE_NAMES, replay.features(replay.scored).max(axis=0), strict=True))
    first = FEATURE_NAMES.index("function_variables")
    assert [name for name in FEATURE_NAMES[first:] if not highest[name]] == []
    assert not highest["truncated"]


def test_the_wire_carries_the_sorts_of_a_first_order_problem(tmp_path):
    problem = (
        "tff(s, type, s: $tType). tff(t, type, t: $tType). tff(c, type, c: s).\n"
        "tff(p, type, p: (s * t) > $o). tff(q, type, q: s > $o).\n"
        "tff(a, axiom, ![X: s, Y: t]: (p(X,Y) | q(X))). tff(g, conjecture, q(c))."
    )
    run_e(f"--record-search={tmp_path / 'search'}", text=problem)
    replay = Replay.of((tmp_path / "search").read_bytes())
    columns = [FEATURE_NAMES.index(name) for name in ("types", "other_types", "variable_types")]
    assert sorted(replay.features(replay.scored)[:2, columns].tolist()) == [[1, 0, 0], [2, 1, 2]]


def test_abstraction_solves_a_flex_rigid_pair_in_one_step():
    problem = (
        "thf(p, type, p: $i > $i > $o). thf(f, type, f: $i > $i > $i). thf(q, type, q: $o).\n"
        "thf(a, type, a: $i). thf(b, type, b: $i). thf(c, type, c: $i).\n"
        "thf(h, axiom, p @ (f @ (f @ a @ b) @ (f @ b @ a)) @ (f @ (f @ c @ b) @ (f @ b @ c))).\n"
        "thf(g, conjecture, ?[F: $i > $i]: ((p @ (F @ a) @ (F @ c)) | q))."
    )
    modes = ("--unif-mode=multi", "--abstraction")
    statuses = [run_ho(mode, "--processed-clauses-limit=50", text=problem).status for mode in modes]
    assert [status in PROVED for status in statuses] == [False, True]


def test_a_goal_is_cut_by_extensionality_and_no_step_of_the_proof_is_wrong(tmp_path):
    strategy = load_model(GENERAL_MODEL).schedules[ProblemClass.LARGE_HIGHER_ORDER].strategy
    options = with_schedule(tmp_path, [(*strategy, *LAMBDAS, "--cuts")])
    run = run_ho(*options, "--time-limit=30", "-p", text=DISTRIBUTES)
    assert (run.status, ", lemma, " in run.output) == ("Theorem", True)
    (tmp_path / "p").write_text(DISTRIBUTES)
    (tmp_path / "proof").write_text(run.output)
    verdict = run_lemmata(
        "check", tmp_path / "p", tmp_path / "proof", "--json", "--time-limit", 1
    ).output
    assert json.loads(verdict)["verdict"] != "wrong"


def test_the_commands_take_thf_with_no_flag(tmp_path):
    (problem := tmp_path / "monotone.p").write_text(MONOTONE)
    assert lemmata.prove(problem).status == "Theorem"
    assert {premise.name for premise in lemmata.premises(problem)} == {"union", "sub", "image"}
    rated = json.loads(run_lemmata("psr", problem, "--max-ratio", 3, "--json", "-j", 1).output)
    assert any(each["psr"] and " @ " in each["lemma"] for each in rated)
    (own,) = lemmata.psr(problem, [f"![A: {SET}]: (sub @ A @ A)"])
    assert own["with_negation_proved"]


def test_learn_trains_on_thf(tmp_path):
    for number in range(6):
        goal = f"(p{number} @ (f @ (f @ (f @ c))))"
        (tmp_path / f"{number}.p").write_text(
            f"thf(p, type, p{number}: $i > $o). thf(f, type, f: $i > $i). thf(c, type, c: $i).\n"
            f"thf(start, axiom, p{number} @ c). thf(q, type, q: {SET} > $i > $o).\n"
            f"thf(step, axiom, ![X: $i]: ((p{number} @ X) => (p{number} @ (f @ X)))).\n"
            f"thf(astray, axiom, ![P: {SET}, X: $i]: ((p{number} @ X) => (q @ P @ X))).\n"
            f"thf(goal, conjecture, {goal})."
        )
    options = ["--from", "nothing", "--rounds", 1, "--trees", 2, "-j", 1]
    run = run_lemmata("learn", tmp_path, "-o", tmp_path / "m.model", *options)
    assert (run.code, "5 of 5 training problems proved" in run.output) == (0, True)


def test_the_shipped_strategies_prove_nothing_false_and_are_clean_under_the_sanitizers():
    strategies = {
        part.options
        for path in shipped_models()
        for kind, schedule in load_model(path).schedules.items()
        for part in schedule.portfolio[:6]
        if kind.is_higher_order and "--cuts" not in part.options
    }
    environment = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}
    limits = (
        "--guidance",
        "--time-limit=10",
        "--processed-clauses-limit=100",
        "--generated-limit=300",
    )
    for seed, options in enumerate(sorted(strategies)):
        problem = RandomProblem(seed, "thf")
        run = run_e(
            *options, *limits, text=problem.text, binary=build("sanitized"), env=environment
        )
        assert (bool(run.status), run.errors) == (True, ""), (seed, options)
        assert run.status not in PROVED or problem.has_proof() is not False, (seed, options)


@pytest.mark.parametrize(
    "problem",
    [
        # One definition is unfolded in another.
        f"""thf(a, type, all: {SET} > $o). thf(v, type, valid: {SET} > $o).
        thf(p, type, p: $i > $o). thf(c, type, c: $i).
        thf(all, definition, all = (^[P: {SET}]: ![X: $i]: (P @ X))).
        thf(valid, definition, valid = all).
        thf(goal, conjecture, (valid @ p) => (p @ c)).""",
        # Applications stand beside a connective.
        f"""thf(goal, conjecture, ![P: {SET}, Q: {SET}]:
        ((^[X: $i]: ((P @ X) & (Q @ X))) = (^[X: $i]: ((Q @ X) & (P @ X))))).""",
    ],
)
def test_a_proof_quotes_the_problem_and_is_thf(problem):
    run = run_e("--auto", "-p", text=problem, binary=eprover(higher_order=True))
    assert lemmata.check(problem.encode(), run.output).verdict.outcome == "verified"


def test_an_instance_of_induction_does_not_rest_on_the_conjecture():
    problem = f"""thf(z, type, z: $i). thf(s, type, s: $i > $i).
    thf(induction, axiom, ![P: {SET}]:
    (((P @ z) & ![X: $i]: ((P @ X) => (P @ (s @ X)))) => ![X: $i]: (P @ X))).
    thf(goal, conjecture, ![X: $i]: ((X = z) | ?[Y: $i]: (X = (s @ Y))))."""
    options = ("--auto", "--preinstantiate-induction=true", "-p")
    output = run_e(*options, text=problem, binary=eprover(higher_order=True)).output
    assert re.search(r"trigger,\[status\(thm\)\],\[c_0_\d+\]", output)
    assert ", goal)." not in output
