import re
import sys
import tarfile
from dataclasses import replace

import pytest

from lemmata.errors import LemmataError
from lemmata.sidecar.model import load_model
from lemmata.sidecar.shipped import find_model
from recipes.coq import with_hammer_calls
from recipes.datasets import MORE_COQ, SETS, Datasets, shape_of
from recipes.guidance import RECIPES, with_new_portfolios
from tests.support import EASY, ROOT, Run, chain, run_e

COMMUTES = b"fof(t1, conjecture, ![A,B]: k2(A,B) = k2(B,A)). fof(a, axiom, p)."


@pytest.mark.parametrize(
    ("text", "same"),
    [
        (
            b"fof(b, axiom, q).\nfof('t 7',conjecture,\n (! [X, Y] : ('a.)'(X,Y)='a.)'(Y,X)))).",
            True,
        ),
        (b"% fof(old, conjecture, p).\n" + COMMUTES, True),
        (b"fof(t1, conjecture, ![A,B]: k2(A,B) = k2(A,B)).", False),
        (b"fof(t1, conjecture, ![A,B]: k2(A,B) = k3(B,A)).", False),
        (b"fof(t1, conjecture, ?[A,B]: k2(A,B) = k2(B,A)).", False),
    ],
)
def test_a_theorem_is_known_by_its_shape_and_not_its_names(text, same):
    assert (shape_of(text) == shape_of(COMMUTES)) == same


def test_a_short_goal_without_variables_is_known_by_its_names():
    shapes = [shape_of(b"fof(g, conjecture, %s)." % goal) for goal in (b"a=b", b"(a = b)", b"c=d")]
    assert shapes[0] == shapes[1] != shapes[2]


@pytest.fixture
def data(tmp_path):
    """Only `why3` has, in dev, the theorem that `mizar40` has in train. It comes as an archive."""
    for name in SETS:
        for split in ("train", "dev"):
            (tmp_path / "data" / name / split).mkdir(parents=True)
        (tmp_path / "data" / name / "dev/a.p").write_text("fof(g, conjecture, p | ~p).")
        for number in range(8):
            (tmp_path / "data" / name / f"train/{number}.p").write_text(chain(3 + number, name[:3]))
    (tmp_path / "data/why3/dev/b.p").write_bytes(COMMUTES)
    (tmp_path / "data/mizar40/train/t9_x").write_text(
        "C fof(t9_x, axiom, ![X,Y]: f(X,Y) = f(Y,X))."
    )
    with tarfile.open(tmp_path / "data/why3.tar.xz", "w:xz") as tar:
        tar.add((tmp_path / "data/why3").rename(tmp_path / "why3"), "why3")
    return tmp_path / "data"


def test_no_dev_theorem_of_any_set_is_trained_on(data, tmp_path):
    problems = Datasets(data, tmp_path / "work").training_problems("mizar40")
    assert [problem.name for problem in problems] == [f"mizar40/{n}.p" for n in range(8)]


def test_a_missing_set_is_named(data, tmp_path):
    (data / "why3.tar.xz").unlink()
    with pytest.raises(LemmataError, match="neither why3"):
        Datasets(data, tmp_path / "work").training_problems("hol4")


@pytest.mark.parametrize("name", RECIPES)
def test_each_recipe_names_known_sets_and_a_schedule(name):
    recipe = RECIPES[name]
    assert {each for stage in recipe.stages for each in stage.sets} <= {*SETS, MORE_COQ}
    schedules = recipe.schedules()
    for _, portfolio in schedules.values():
        assert {part.forest for part in portfolio} == {0, None}
    assert load_model(find_model(name)).schedules == schedules


def test_portfolios_are_renewed_only_for_the_strategies_that_were_trained_under():
    model = load_model(find_model("metamath"))
    bare = {kind: each._replace(portfolio=()) for kind, each in model.schedules.items()}
    renewed = with_new_portfolios("metamath", replace(model, schedules=bare))
    assert (renewed.schedules, renewed.forests) == (model.schedules, model.forests)
    with pytest.raises(LemmataError, match="other single strategies"):
        with_new_portfolios("hol4", model)


def test_hammer_is_called_in_a_spread_of_proofs_with_few_and_many_premises():
    text = with_hammer_calls("Lemma a : True.\nProof. auto. Qed.\n" * 100)
    assert (text.count("hammer; fail"), text.count("Qed.")) == (20, 100)
    assert {"Predictions 64.", "Predictions 1024."} <= set(re.findall(r"Predictions \d+\.", text))


def test_a_recipe_resumes_and_gives_a_model_that_says_how_it_was_made(data, tmp_path):
    def make(scale):
        options = ["--work", tmp_path / "work", "--to", tmp_path / "out", "--scale", scale, "-j", 1]
        return Run([sys.executable, "-m", "recipes", data, "hol4", *options], cwd=ROOT)

    rounds = len(RECIPES["hol4"].stages)
    assert "round 1: " in make(0.01).output
    (tmp_path / f"work/hol4/round-{rounds}.model").unlink()
    resumed = make(0.01).output
    assert ("round 1: " in resumed, f"round {rounds}: " in resumed) == (False, True)
    assert "another recipe" in make(0.02).errors

    path = tmp_path / "out/hol4.model"
    provenance = load_model(path).provenance
    assert provenance["recipe"]["command"] == "make model-hol4"
    assert len(provenance["rounds"]) == len(provenance["recipe"]["stages"]) == rounds
    run = run_e("--guidance", f"--guidance-model={path}", "--auto-schedule", EASY)
    assert (run.status, run.statistics["Guidance"]) == ("Theorem", "on")
