"""Files that earlier releases wrote open whole, and give the same values.

`0.2.0/` was written by that release's own commands, and is never rewritten. `expected.npz` and
`results.json` hold what it read from those files. The keys protect nothing.
`0.3.0/` has a model and a recording of format version 2, with the scores that they gave.
"""

import json
import shutil
import socket
from pathlib import Path

import numpy as np
import pytest

from lemmata.harness.learn.recordings import premises_in
from lemmata.sidecar import wire
from lemmata.sidecar.features.names import FEATURE_NAMES, current_name
from lemmata.sidecar.features.replay import Replay
from lemmata.sidecar.model import load_model, save_model
from lemmata.sidecar.premises.ranking import rank
from lemmata.sidecar.schedule import ProblemClass
from lemmata.sidecar.scorer import Scorer
from tests.support import EASY, run_e, run_lemmata

STORED = Path(__file__).parent / "0.2.0"
EXPECTED = np.load(STORED / "expected.npz")
RECORDINGS = ["proved", "failed"]


@pytest.fixture
def copy(tmp_path):
    """Opening a file may migrate it."""
    return shutil.copytree(STORED, tmp_path / "stored")


def contains(found, expected):
    """Later releases may add keys."""
    if isinstance(expected, dict):
        return all(key in found and contains(found[key], each) for key, each in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(contains, found, expected, strict=True))
    return found == expected


@pytest.mark.parametrize("name", RECORDINGS)
def test_a_recording_gives_the_same_features_and_proof(name):
    priors = load_model(STORED / "guidance.model").priors
    replay = Replay.of((STORED / f"{name}.recording").read_bytes(), priors)
    columns = [FEATURE_NAMES.index(current_name(stored)) for stored in EXPECTED["names"]]
    assert np.array_equal(replay.features(replay.scored)[:, columns], EXPECTED[f"{name}_features"])
    assert np.array_equal(replay.proof, EXPECTED[f"{name}_proof"])


@pytest.mark.parametrize("name", RECORDINGS)
@pytest.mark.parametrize("saved_again", [False, True])
def test_a_model_scores_bit_for_bit_as_it_did(name, saved_again, tmp_path):
    model = load_model(STORED / "guidance.model")
    if saved_again:
        save_model(model, tmp_path / "again.model")
        model = load_model(tmp_path / "again.model")
    *batches, _ = wire.read_frames((STORED / f"{name}.recording").read_bytes())
    assert len(model.forests) == 2
    for number, forest in enumerate(model.forests):
        scorer = Scorer(forest, model.priors)
        scores = np.concatenate([scorer.score(batch) for batch in batches])
        assert scores.tobytes() == EXPECTED[f"{name}_scores_{number}"].tobytes()


def test_a_model_keeps_its_strategies_and_guides_a_search():
    path = STORED / "guidance.model"
    model, header = load_model(path), json.loads(np.load(path)["header"].tobytes())
    strategy, portfolio = model.schedules[ProblemClass.SMALL]
    assert (list(strategy), model.provenance) == (header["strategy"], header["provenance"])
    assert [(list(part.options), part.forest, part.share) for part in portfolio] == [
        (part["options"], part["forest"], part["share"]) for part in header["portfolio"]
    ]
    run = run_e("--guidance", f"--guidance-model={path}", "--auto-schedule", EASY)
    assert (run.status, run.statistics["Guidance"]) == ("Theorem", "on")


def test_a_model_and_a_recording_of_version_2_open_whole():
    folder = STORED.with_name("0.3.0")
    model, content = (
        load_model(folder / "guidance.model"),
        (folder / "typed.recording").read_bytes(),
    )
    assert [len(each.portfolio) for each in model.schedules.values()] == [2, 1]
    assert model.schedules[ProblemClass.LARGE].portfolio[0].premises == 64
    scorer = Scorer(model.forests[0], model.priors)
    batches = [frame for frame in wire.read_frames(content) if frame.kind == wire.FrameKind.BATCH]
    scores = np.concatenate([scorer.score(batch) for batch in batches])
    assert scores.tobytes() == np.load(folder / "scores.npy").tobytes()
    formulas, used, _ = premises_in(content)
    assert rank(model.ranker, formulas).ranks.tolist() == np.load(folder / "ranks.npy").tolist()
    assert used.any()


def test_a_result_database_gives_the_same_figures(copy):
    report = run_lemmata("report", "results.sqlite", "--json", cwd=copy)
    assert contains(json.loads(report.output), json.loads((copy / "results.json").read_text()))


def test_a_workspace_resumes_with_its_recordings(copy):
    run = run_lemmata(
        *("learn", "problems", "-o", "learned.model", "--from", "nothing"),
        *("--rounds", 3, "--trees", 4, "-j", 1),
        cwd=copy,
    )
    assert run.code == 0
    before = load_model(STORED / "learned.model").provenance["rounds"]
    *earlier, last = load_model(copy / "learned.model.work/round-3.model").provenance["rounds"]
    assert earlier == before
    assert last["problems with proofs"] > last["attempted"]


def test_keys_are_read_by_both_sides(copy, start_sidecar, monkeypatch):
    monkeypatch.setenv("LEMMATA_KEYS", str(copy / "keys"))
    for file in (copy / "keys").iterdir():
        file.chmod(0o600)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        endpoint = f"tcp://127.0.0.1:{probe.getsockname()[1]}"
    start_sidecar(endpoint=endpoint)
    assert run_e(f"--guidance={endpoint}", EASY).statistics["Guidance"] == "on"
