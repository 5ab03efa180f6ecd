"""The loop, with the real E."""

import shutil
from dataclasses import replace

import pytest

from lemmata.errors import LemmataError
from lemmata.harness.callers.collection import collected_folder
from lemmata.harness.learn.loop import Learner, Settings
from lemmata.harness.learn.rounds import Round
from lemmata.harness.learn.strategies import DEFAULT_STRATEGY
from lemmata.harness.learn.validation import Standing
from lemmata.harness.learn.workspace import Workspace
from lemmata.harness.problems import Problem
from lemmata.harness.runs.runner import Runner
from lemmata.sidecar.model import load_model
from lemmata.sidecar.schedule import Slice
from tests.support import (
    ROOT,
    chain,
    run_e,
    run_lemmata,
    save_with_schedule,
    wait_until,
)

ABLE = ROOT / "tests/stored/0.2.0/guidance.model"


def chains(count):
    return {f"{n}.p": chain(4 + n % 7, f"_{n % 3}") + f"%{n}" for n in range(count)}


def unable(path):
    """A model whose only search generates nothing."""
    return save_with_schedule(path, [Slice(("-WNoGeneration",), None)], DEFAULT_STRATEGY, ABLE)


@pytest.fixture
def output(tmp_path):
    return tmp_path / "my.model"


@pytest.fixture
def learn(tmp_path, output):
    def learn(count=10, **changes):
        said, workspace = [], Workspace(tmp_path / "work")
        problems = [Problem.from_text(*each) for each in chains(count).items()]
        settings = Settings(output, [], 1, time_limit=0.5, test_limit=0.5, per_round=99, trees=3)
        with Runner(workspace.database, 1, in_process=True) as runner:
            Learner(problems, replace(settings, **changes), workspace, runner, said.append).learn()
        return "\n".join(said)

    return learn


@pytest.fixture
def no_faster(monkeypatch):
    """Between models that solve the same problems, time is noise."""
    monkeypatch.setattr(Standing, "beats", lambda one, other: not other or one[0] > other[0])


@pytest.mark.usefixtures("no_faster")
def test_an_output_that_no_round_beats_is_unchanged(learn, output):
    shutil.copy(ABLE, output)
    assert "No round did better than the model in" in learn()
    assert output.read_bytes() == ABLE.read_bytes()


@pytest.mark.usefixtures("no_faster")
def test_the_starting_model_never_replaces_an_output(learn, output):
    before = unable(output).read_bytes()
    said = learn(starts=[ABLE])
    assert "No round did better than the starting model, guidance.model" in said
    assert output.read_bytes() == before


@pytest.mark.usefixtures("no_faster")
def test_a_copy_of_the_starting_model_is_called_that(learn, output):
    assert "is a copy of it" in learn(starts=[ABLE])
    assert output.read_bytes() == ABLE.read_bytes()


def test_an_output_that_is_beaten_is_set_aside(learn, output):
    output.with_name("my.model.old-1").write_text("taken")
    before = unable(output).read_bytes()
    assert "is now in" in learn()
    assert output.with_name("my.model.old-1").read_text() == "taken"
    assert output.with_name("my.model.old-2").read_bytes() == before
    assert output.read_bytes() == (output.parent / "work/round-1.model").read_bytes()


def test_learning_builds_on_the_output_if_that_is_the_best_start(learn, output, tmp_path):
    shutil.copy(ABLE, output)
    assert "start my.model" in learn(starts=[unable(tmp_path / "a")], may_build_on_output=True)
    trees = [
        len(load_model(m).forests[0].tree_splits) for m in (ABLE, tmp_path / "work/round-1.model")
    ]
    assert trees[1] == trees[0] + 3


@pytest.mark.parametrize("content", [b"my thesis", ABLE.read_bytes()[:-100]], ids=["text", "cut"])
def test_an_output_that_is_no_model_is_refused_and_kept(learn, output, content):
    output.write_bytes(content)
    with pytest.raises(LemmataError, match="left as it is"):
        learn()
    assert output.read_bytes() == content


def test_the_output_is_no_file_of_the_workspace(learn, tmp_path):
    with pytest.raises(LemmataError, match="of the workspace"):
        learn(output=tmp_path / "work/round-1.model")


def test_an_interrupted_round_leaves_the_output_and_resumes(learn, output, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = unable(output).read_bytes()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Round, "train", interrupt)
        learn(starts=[ABLE])
    assert output.read_bytes() == before
    assert "round 1: 8 of 8 training" in learn(starts=[ABLE])
    assert load_model(tmp_path / "work/round-1.model").provenance["rounds"][-1]["recordings"] == 8


def test_a_finished_workspace_learns_from_new_problems_and_only_from_those(learn, tmp_path):
    learn()
    assert "training problems proved" not in learn()
    said = learn(count=20)
    assert "8 new problems" in said
    assert "round 2: 8 of 8 training problems proved, and 8 skipped as easy" in said
    last = load_model(tmp_path / "work/round-2.model").provenance["rounds"][-1]
    assert last["problems with proofs"] == 16
    assert "training problems proved" not in learn(count=20)


def test_a_stale_workspace_follows_another_start_and_keeps_its_rounds(learn, tmp_path):
    learn(rounds=2)
    (tmp_path / "work/round-1.model").unlink()
    second = (tmp_path / "work/round-2.model").read_bytes()
    assert "another start" in learn(starts=[ABLE])
    assert (tmp_path / "work/round-2.model").read_bytes() == second
    assert len(load_model(tmp_path / "work/round-3.model").forests[0].tree_splits) > 25


def test_one_run_at_a_time_has_a_workspace(tmp_path):
    with Workspace(tmp_path).locked(), pytest.raises(LemmataError, match="another run"):
        Workspace(tmp_path).locked().__enter__()


def test_the_command_refuses_to_write_over_its_start(output):
    shutil.copy(ABLE, output)
    run = run_lemmata("learn", ROOT / "examples", "--from", output, "-o", output)
    assert run.code and "would replace the input" in run.errors
    assert output.read_bytes() == ABLE.read_bytes()


def test_the_command_learns_from_nothing_and_gives_a_model_that_guides(tmp_path, output):
    for name, text in chains(30).items():
        (tmp_path / name).write_text(text)
    run = run_lemmata(
        *("learn", tmp_path, "-o", output, "--from", "nothing", "--trees", 20, "-j", 1),
        *("--rounds", 2, "--trials", 2, "--cut-weight", 2),
    )
    assert "round 1: 24 of 24 training problems proved" in run.output
    assert "It solved 6 of 6 held-out problems." in run.output
    options = ["--guidance", f"--guidance-model={output}"]
    guided, plain = (
        run_e(*options, f"--guidance-share={share}", text=chain(9, "_1")) for share in (1000, 0)
    )
    assert guided.status == plain.status == "Theorem"
    assert int(guided.statistics["Processed clauses"]) < int(plain.statistics["Processed clauses"])


def test_collected_goals_give_a_model_that_later_calls_use_until_it_is_reverted(
    tmp_path, monkeypatch, runtime
):
    def model_of_a_call():
        """A call goes unguided if the sidecar is slow to start."""
        return wait_until(
            lambda: run_e("--guidance", text=problem).statistics.get("Guidance model")
        )

    problem = chain(7, "_1")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert "too few goals" in run_lemmata("learn", "--collected").errors
    collected_folder().mkdir(parents=True)
    for name, text in chains(15).items():
        (collected_folder() / name).write_text(text)
    assert model_of_a_call() == "general"
    options = ["--from", "nothing", "--rounds", 1, "--trees", 3, "-j", 1]
    assert "It solved 3 of 3 held-out" in run_lemmata("learn", "--collected", *options).output
    assert model_of_a_call() == "own"
    assert "Your own model is now in" in run_lemmata("learn", "--revert").output
    assert model_of_a_call() == "general"


@pytest.mark.usefixtures("no_faster")
def test_without_a_gain_no_model_is_adopted(learn, output):
    assert "No round did better than the starting" in learn(starts=[ABLE], copies_start=False)
    assert not output.exists()
