import json
import pickle
import random
from dataclasses import replace

import numpy as np
import pytest

from lemmata.errors import LemmataError
from lemmata.sidecar.forest import Forest
from lemmata.sidecar.lanes import predict
from lemmata.sidecar.model import Model, load_model, save_model
from lemmata.sidecar.schedule import ProblemClass, Schedule, Slice
from lemmata.sidecar.shipped import shipped_models

STUMP = Forest(np.array([1], np.int32), np.array([[0, 2, 0, 1]], np.uint8), np.array([3, 5], "f4"))
MODEL = Model(
    (STUMP,),
    np.zeros(4, np.uint16),
    np.array([7], np.int32),
    {ProblemClass.SMALL: Schedule(("-tKBO6",), (Slice(("--auto",), None, 0.5),))},
    {"made by": "a test"},
)


@pytest.fixture
def path(tmp_path):
    save_model(MODEL, tmp_path / "a.model")
    return tmp_path / "a.model"


def rewrite(path, header=None, **arrays):
    content = dict(np.load(path))
    fields = json.loads(content["header"].tobytes()) | (header or {})
    content["header"] = np.frombuffer(json.dumps(fields).encode(), np.uint8)
    with path.open("wb") as file:
        np.savez(file, **content | arrays)


def test_a_model_comes_back_whole(path):
    model = load_model(path)
    assert model.schedules == MODEL.schedules
    assert model.provenance == MODEL.provenance
    assert predict(model.forests[0], np.array([[1], [2]], np.uint8)).tolist() == [3, 5]


def test_features_are_matched_by_name(path):
    rewrite(path, {"features": ["positive_literals"]})
    rows = np.array([[9, 0], [0, 9]], np.uint8)
    assert predict(load_model(path).forests[0], rows).tolist() == [3, 5]


@pytest.mark.parametrize(
    ("header", "arrays", "cause"),
    [
        ({"features": ["moon_phase"]}, {}, "moon_phase"),
        ({"version": 99}, {}, "version is 99"),
        ({"schedules": {"small": {"strategy": ["problem.p"], "portfolio": []}}}, {}, "option"),
        ({"schedules": {"tiny": {}}}, {}, "tiny"),
        ({"features": []}, {}, "no feature"),
        ({}, {"splits_0": np.array([[0, 2, 0, 9]], np.uint8)}, "no leaf"),
        ({}, {"leaf_values_0": np.array([np.nan, 1], "f4")}, "not a number"),
        ({}, {"priors": np.zeros(0, np.uint16)}, "missing"),
    ],
)
def test_a_model_that_does_not_fit_is_refused(path, header, arrays, cause):
    rewrite(path, header, **arrays)
    with pytest.raises(LemmataError, match=cause):
        load_model(path)


def test_loading_runs_no_code(path, tmp_path):
    class Trap:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    rewrite(path, vocabulary=np.array([Trap()], object))
    (tmp_path / "pickled").write_bytes(pickle.dumps(Trap()))
    for candidate in (path, tmp_path / "pickled"):
        with pytest.raises(LemmataError):
            load_model(candidate)
    assert not (tmp_path / "ran").exists()


def test_damage_is_refused_or_harmless(path):
    content, generator = path.read_bytes(), random.Random(0)
    for _ in range(300):
        damaged = bytearray(content)
        damaged[generator.randrange(len(content))] ^= 1 << generator.randrange(8)
        path.write_bytes(damaged[: generator.choice([None, generator.randrange(len(content))])])
        try:
            model = load_model(path)
        except LemmataError as error:
            assert path.name in str(error)
        else:
            assert model.forests[0].leaf_values.tolist() == [3, 5]


def test_a_failed_save_keeps_the_old_file(path):
    with pytest.raises(TypeError):
        save_model(replace(MODEL, provenance={"bad": object()}), path)
    assert load_model(path).provenance == MODEL.provenance


def test_shipped_models_are_small_and_say_where_they_come_from():
    assert 0 < sum(shipped.stat().st_size for shipped in shipped_models()) < 40_000_000
    for shipped in shipped_models():
        assert load_model(shipped).provenance["rounds"]
