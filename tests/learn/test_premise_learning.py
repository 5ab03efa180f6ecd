"""Learning to select premises from a library's own proofs."""

import random

import lemmata
from lemmata.harness.learn.schedule import class_of, first_schedules, run_trials
from lemmata.harness.problems import Problem
from lemmata.harness.runs.result import Result, Stop
from lemmata.sidecar.model import load_model
from lemmata.sidecar.schedule import LARGE, ProblemClass, schedule_for
from tests.support import HIGHER_ORDER, chain, run_lemmata

WAYS = 40


def theorem(number):
    """Of the many ways to the goal that look alike, the same one always leads there."""
    ways = random.Random(number).sample(range(WAYS), WAYS)
    axioms = [f"fof(way{n}, axiom, ![X]: (h{n}(X) => g(X)))." for n in ways]
    axioms += [f"fof(on{n}, axiom, ![X]: (k{n}(X) => h{n}(X)))." for n in ways]
    axioms += [f"fof(end{n}, axiom, ![X]: {'' if n == 7 else '~'}k{n}(X))." for n in ways]
    return "\n".join([*axioms, f"fof(goal, conjecture, g(c{number}))."])


def test_learn_finds_out_which_axioms_a_librarys_proofs_use(tmp_path):
    (tmp_path / "library").mkdir()
    for number in range(40):
        (tmp_path / f"library/{number}.p").write_text(theorem(number))
    options = ["--from", "nothing", "--rounds", 1, "--trees", 3, "-j", 1]
    run = run_lemmata("learn", tmp_path / "library", "-o", tmp_path / "m", *options)
    assert run.code == 0, run.errors
    assert len(load_model(tmp_path / "m").ranker.library.goals) == 32
    ranked = lemmata.premises(theorem(99).encode(), model=str(tmp_path / "m"))
    assert {premise.name for premise in ranked[:3]} == {"way7", "on7", "end7"}


def test_a_problem_has_a_class_by_its_axioms_and_its_order():
    sizes = (LARGE // 2 - 1, LARGE // 2)
    texts = [*map(chain, sizes), HIGHER_ORDER]
    assert [class_of(Problem.from_text("p", text)) for text in texts] == list(ProblemClass)[:3]


def test_trials_find_how_many_premises_to_keep_and_the_whole_problem_keeps_a_turn():
    def trial(part):
        stop = Stop.ANSWERED if part.premises == 24 else Stop.CPU_LIMIT
        return [Result("Theorem", stop, 0.05, 0.05, 0, 0, 1, 1, 1, "")] * 5

    start = schedule_for(first_schedules(None), ProblemClass.LARGE)
    strategy, portfolio = run_trials(trial, start, ProblemClass.LARGE, 1, 60, 0.1, random.Random(0))
    assert portfolio[0].premises == 24
    assert not any(option.startswith("--premises") for option in strategy)
    assert any(part.forest is not None and not part.premises for part in portfolio)
