"""E and z3 agree on random problems. `LEMMATA_TEST_SEEDS=5000` makes a long run of it."""

import os

import pytest

from e_patches.build import build
from lemmata.harness.eprover import eprover
from lemmata.harness.tptp.szs import PROVED, SATISFIABLE
from tests.e_patches.random_problems import LANGUAGES, RandomProblem
from tests.support import run_e

SEEDS = int(os.environ.get("LEMMATA_TEST_SEEDS", "90"))
MODES = (["--auto"], ["--auto-schedule"], ["--guidance"], ["--guidance", "--auto-schedule"])
DEFINING = ["--auto", "--goal-defs", "--goal-subterm-defs"]
LIMITS = ("--cpu-limit=10", "--processed-clauses-limit=200", "--generated-limit=1000")


def mode_for(seed):
    """A schedule tries all its strategies on a problem that it cannot settle, so it gets fewer."""
    if seed % 5 == 2:
        return DEFINING
    return MODES[{0: 1, 1: 3}.get(seed % 15, 2 * (seed % 2))]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_status_contradicts_z3(language):
    binary = eprover(higher_order=language == "thf")
    provable = proved = 0
    for seed in range(SEEDS):
        problem = RandomProblem(seed, language)
        run = run_e(*LIMITS, *mode_for(seed), text=problem.text, binary=binary)
        has_proof = problem.has_proof()
        wrong = {True: SATISFIABLE, False: PROVED, None: ()}[has_proof]
        assert run.status, f"{seed}: {run.errors}\n{problem.text}"
        assert run.status not in wrong, f"{seed}:\n{problem.text}"
        provable += has_proof is True
        proved += run.status in PROVED
    assert proved >= 0.7 * provable >= 0.15 * SEEDS


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sanitizers_find_nothing(language, monkeypatch):
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")
    for seed in range(SEEDS // 15):
        text, mode = RandomProblem(seed, language).text, DEFINING if seed % 2 else MODES[0]
        run = run_e(*LIMITS, *mode, "--proof-object", text=text, binary=build("sanitized"))
        assert not run.errors, f"{seed}:\n{text}"
