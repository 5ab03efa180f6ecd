import numpy as np
import pytest

from harness.learning.boosting import boost, forest_of
from harness.learning.examples import Examples
from sidecar.kernels.forest import joined, predict


def random_examples(generator, count):
    rows = generator.integers(0, [2, 7, 256, 256, 40, 256], (count, 6)).astype(np.uint8)
    signal = (rows[:, 2] > 200) ^ (rows[:, 1] > 3) ^ (rows[:, 3] == 255) ^ (rows[:, 5] < 90)
    return Examples(rows, signal ^ (generator.random(count) < 0.1), np.ones(count, np.float32))


@pytest.mark.parametrize(("seed", "count"), [(0, 1), (1, 63), (2, 64), (3, 65), (4, 1000)])
def test_scores_equal_xgboost(seed, count):
    generator = np.random.default_rng(seed)
    booster = boost(random_examples(generator, 6000), 15, seed)
    rows = random_examples(generator, count).rows
    forest = forest_of(booster)
    assert len(forest.splits) > 30
    expected = booster.inplace_predict(rows, predict_type="margin")
    np.testing.assert_allclose(predict(forest, rows), expected, atol=1e-5)


def test_joined_forests_add_their_scores():
    examples = random_examples(np.random.default_rng(5), 3000)
    first, second = (forest_of(boost(examples, 4, seed)) for seed in (1, 2))
    total = predict(first, examples.rows) + predict(second, examples.rows)
    np.testing.assert_allclose(predict(joined(first, second), examples.rows), total, atol=1e-5)
