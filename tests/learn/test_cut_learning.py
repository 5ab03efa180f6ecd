import re
from dataclasses import replace

import numpy as np
import pytest

from lemmata.harness.learn.cuts import Outcome, ratio_bounds, train_cuts
from lemmata.harness.learn.rounds import Quota, Round, Training
from lemmata.harness.learn.training import Corpus
from lemmata.harness.learn.workspace import Workspace
from lemmata.harness.problems import Problem
from lemmata.harness.runs.runner import Runner
from lemmata.sidecar.cuts import CutWord, doubts
from lemmata.sidecar.features.tables import NO_PRIORS
from lemmata.sidecar.model import load_model, save_model
from lemmata.sidecar.shipped import GENERAL_MODEL
from tests.support import ENDLESS, chain, run_e

AXIOMS = re.sub(r"\w+\(\w+,\s*(negated_)?conjecture,.*?\)\.", "", ENDLESS, flags=re.DOTALL)


def table(count, **columns):
    cuts = np.zeros((count, len(CutWord) + len(Outcome)), np.int32)
    cuts[:, CutWord.parts] = 2
    for name, values in columns.items():
        cuts[:, CutWord.__members__.get(name, Outcome.__members__.get(name.upper()))] = values
    return cuts


def forest_that_favours(weight):
    """Cuts by an axiom of that weight have proved their parts, and no others."""
    weights = np.random.default_rng(0).integers(weight - 3, weight + 4, 2000)
    outcomes = {"whole_effort": 100, "parts_effort": 40, "parts_proved": 2 * (weights == weight)}
    return train_cuts([table(len(weights), axiom_weight=weights, **outcomes)], None, 0)


def test_a_side_that_was_not_proved_bounds_the_ratio():
    cuts = table(
        5,
        whole_proved=[1, 0, 1, 0, 0],
        whole_effort=[100, 100, 100, 100, 0],
        parts_proved=[2, 2, 1, 0, 2],
        parts_effort=[50, 50, 300, 50, 20],
    )
    least, greatest = ratio_bounds(cuts)
    assert least.tolist() == [0.5, 0, 3, 1, 0]
    assert greatest.tolist() == [0.5, 0.5, np.inf, np.inf, 0.2]


def test_too_few_successes_leave_the_choice_as_it_was():
    failures = table(500, whole_effort=100, parts_effort=200, rule_doubt=250)
    assert train_cuts([failures, table(3)], None, 0) is None
    assert doubts(None, failures[:1]).tolist() == [2.5]


def test_the_cut_that_a_model_favours_is_tried_first(tmp_path):
    """Both axioms define `r`, both bodies hold, and the axioms differ in weight."""
    problem = (
        "fof(light, axiom, r <=> (p(a) & q)). fof(heavy, axiom, r <=> (s(f(a)) & t))."
        "fof(facts, axiom, p(a) & q & s(f(a)) & t). fof(goal, conjecture, r)."
    )

    def first_cut(model):
        options = (f"--guidance-model={model}", f"--record-cuts={tmp_path}/cuts")
        assert run_e("--guidance", "--cuts", *options, text=problem).status == "Theorem"
        rows = [line.split("\t") for line in (tmp_path / "cuts.tsv").read_text().splitlines()[1:]]
        return [row[2] for row in rows if row[0] == "0" and int(row[-1])]

    for name, weight in {"light": 24, "heavy": 26}.items():
        model = replace(load_model(GENERAL_MODEL), cuts=forest_that_favours(weight))
        save_model(model, tmp_path / name)
        assert first_cut(tmp_path / name) == [name]


@pytest.fixture
def half_proved(tmp_path):
    """A round in which a theorem has failed, and cuts have proved its first conjunct."""
    text = AXIOMS + chain(60).replace("?[X]: p60(X)", "(?[X]: p60(X)) & never")
    problems, workspace = [Problem.from_text("half.p", text)], Workspace(tmp_path)
    with Runner(workspace.database, 1) as runner:
        training = Training(problems, workspace, runner, print)
        played = Round(training, GENERAL_MODEL, load_model(GENERAL_MODEL).schedules)
        played.prove(Quota(problems, 0.5, 1))
        played.cut(Quota(problems, 1.5, 1))
        yield Corpus(runner.store, problems)


def test_a_proved_subgoal_of_an_unproved_theorem_is_trained_on(half_proved):
    ((subgoal, searches),) = half_proved.chosen.items()
    assert (subgoal.name, searches.proofs[0].is_subgoal) == ("half.p", True)
    half_proved.train_ranker(None, 0)
    assert len(half_proved.ranker.library.premises) == 61
    assert half_proved.examples([NO_PRIORS] * 6, 0).labels.sum() > 60
    (cuts,) = half_proved.tables_of_cuts()
    assert cuts[0, [CutWord.parts, Outcome.PARTS_PROVED]].tolist() == [2, 1]
