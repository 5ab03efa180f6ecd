import random
from compression import zstd
from dataclasses import replace

import numpy as np
import pytest

from lemmata.errors import LemmataError
from lemmata.harness.learn import grades
from lemmata.harness.learn.boosting import boost
from lemmata.harness.learn.examples import Examples
from lemmata.harness.learn.hindsight import in_hindsight
from lemmata.harness.learn.priors import FOLDS, Tally
from lemmata.harness.learn.recordings import open_recording
from lemmata.harness.learn.schedule import choose_portfolio
from lemmata.harness.learn.strategies import (
    DEFAULT_STRATEGY,
    HIGHER_ORDER_DECISIONS,
    choices_of,
    strategy_of,
    variation,
)
from lemmata.harness.learn.training import Corpus
from lemmata.harness.lemmas.cuts import grades_by_psr
from lemmata.harness.lemmas.strategy import DEFAULT_STRATEGY as PSR_STRATEGY
from lemmata.harness.problems import find_problems
from lemmata.harness.runs.job import Job, Limits
from lemmata.harness.runs.runner import Runner
from lemmata.sidecar import wire
from lemmata.sidecar.features.names import Feature
from lemmata.sidecar.features.tables import NO_PRIORS
from lemmata.sidecar.forest import predict
from lemmata.sidecar.model import load_model
from lemmata.sidecar.schedule import MAX_SLICES, Slice
from lemmata.sidecar.scorer import Scorer
from lemmata.sidecar.shipped import shipped_models
from tests.support import EASY, chain, run_e


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    path = tmp_path_factory.mktemp("recording") / "search"
    assert run_e("--guidance", f"--record-search={path}", EASY).status == "Theorem"
    return path.read_bytes()


def test_training_sees_what_the_sidecar_scored(recording):
    model = load_model(shipped_models()[0])
    scorer = Scorer(model.forests[0], model.priors)
    batches = [f for f in wire.read_frames(recording) if f.kind == wire.FrameKind.BATCH]
    served = np.concatenate([scorer.score(batch) for batch in batches])
    replay = open_recording(zstd.compress(recording), model.priors)
    rows = replay.features(replay.scored)
    assert len(batches) > 1
    assert predict(model.forests[0], rows).tolist() == served.tolist()


@pytest.mark.parametrize("mode", [["--guidance"], []])
def test_the_axioms_that_a_proof_uses_are_labelled_useful(tmp_path, mode):
    run_e(*mode, f"--record-search={tmp_path / 'search'}", text=chain(6))
    replay = open_recording(zstd.compress((tmp_path / "search").read_bytes()), NO_PRIORS)
    inputs = replay.kinds == wire.Record.INPUT
    assert (inputs & replay.in_proof).sum() == 6 + 2 < inputs.sum()


def test_in_hindsight_a_failure_proves_a_fact_that_it_derived(tmp_path):
    """The conjecture gives the start of a chain, and asks for what never comes."""
    text = chain(30).replace("axiom, p0(c)", "negated_conjecture, p0(c)").replace("f(X)", "X")
    text = text.replace("conjecture, ?[X]: p30(X)", "negated_conjecture, ~never")
    options = ("-WSelectNegativeLiterals", f"--record-search={tmp_path / 'search'}")
    assert run_e(*options, text=text).status == "Satisfiable"
    failure = open_recording(zstd.compress((tmp_path / "search").read_bytes()))
    for seed in range(5):
        proof = in_hindsight(failure, np.random.default_rng(seed))
        inputs, derived = (proof.kinds == wire.Record.INPUT), (proof.kinds == wire.Record.NEW)
        steps = (derived & proof.in_proof).sum()
        assert proof.in_proof[-1]
        assert steps >= 3
        # An axiom for each step, the start, and the negated fact
        assert (inputs & proof.in_proof).sum() == steps + 2
    rows = proof.features(proof.scored & proof.in_proof)
    assert rows[-1, Feature.IS_GOAL]


def test_a_problem_never_reads_its_own_priors(recording):
    compressed, tally = zstd.compress(recording), Tally(1)
    tally.add(open_recording(compressed), problem=1, fold=2)
    assert not tally.tables(NO_PRIORS)[-1].any(), "the keys of one problem alone are not kept"
    tally.add(open_recording(compressed), problem=2, fold=2)
    tables = tally.tables(NO_PRIORS)
    assert [table.any() for table in tables] == [fold != 2 for fold in range(FOLDS + 1)]
    assert np.count_nonzero(tables[-1]) <= len(tables[-1]) / 4
    replay = open_recording(compressed, tables[-1])
    in_proof = replay.in_proof[replay.scored]
    prior = replay.features(replay.scored)[:, Feature.CLAUSE_PRIOR]
    assert prior[in_proof].mean() > 2 * prior[~in_proof].mean()


@pytest.mark.parametrize("length", [0, 10, 400, -4])
def test_a_cut_off_recording_is_refused(recording, length):
    with pytest.raises(LemmataError, match="cut off"):
        open_recording(zstd.compress(recording[:length]), NO_PRIORS)


def test_a_variation_of_a_strategy_is_read_back_as_its_choices():
    generator = random.Random(0)
    for _ in range(25):
        strategy = variation(DEFAULT_STRATEGY, 6, HIGHER_ORDER_DECISIONS, generator)
        assert strategy_of(choices_of(strategy, HIGHER_ORDER_DECISIONS)) == strategy


def test_the_portfolio_prefers_searches_that_complement_each_other():
    a, like_a, b = (Slice((name,)) for name in ("-a", "-c", "-b"))
    never = np.inf
    times = np.array([[0.1, 0.1, 0.1, never], [0.1, 0.1, never, never], [never] * 3 + [0.1]])
    portfolio = choose_portfolio([a, like_a, b], times, 0.4)
    assert [part.options for part in portfolio] == [("-a",), ("-b",), ("-c",), ("--auto",)]
    assert portfolio[-1].forest is None


def test_the_unguided_slice_ends_the_first_second_of_a_long_portfolio():
    candidates = [Slice((f"-{number}",)) for number in range(40)]
    portfolio = choose_portfolio(candidates, np.where(np.eye(40), 0.2, np.inf), 0.25)
    assert len(portfolio) == MAX_SLICES
    assert [part.forest for part in portfolio].index(None) == 3
    assert [part.share for part in portfolio[:3]] == [0.333, 0.333, 0.25]


def test_boosting_learns_the_order_within_searches_and_not_their_rates():
    generator = np.random.default_rng(0)
    rows = generator.integers(0, 200, (40_000, 3)).astype(np.uint8)
    rows[:, 0] = searches = np.sort(generator.integers(0, 2, len(rows))).astype(np.int32)
    prior = np.exp(3.0 * searches + 2.0 * (rows[:, 1] > 99) - 3)
    labels = generator.random(len(rows)) < prior / (1 + prior)
    forest = boost(Examples(rows, labels, np.ones(len(rows), np.float32), searches), 120, 0)
    scores = predict(forest, rows)
    gaps = [scores[side].mean() - scores[~side].mean() for side in (searches == 1, rows[:, 1] > 99)]
    assert abs(gaps[0]) < 1 < 1.7 < gaps[1] < 2.3


def test_useful_cuts_weigh_more(monkeypatch):
    monkeypatch.setattr(grades, "MIN_PROCESSED", 0)
    problems = find_problems([str(EASY)])
    with Runner(None, 1) as runner:
        runner.run_one(Job(problems[0], replace(PSR_STRATEGY, recorded=True), Limits(10)))
        measured = grades_by_psr(3.0, Limits(10), runner)
        plain, graded = (
            Corpus(runner.store, problems, kind).examples([NO_PRIORS] * FOLDS, 0)
            for kind in (None, measured)
        )
    factors = graded.weights / plain.weights
    assert set(factors[plain.labels]) == {1, 3}
    assert set(factors[~plain.labels]) == {1}
