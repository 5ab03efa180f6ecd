"""A portfolio selects premises, shares clauses between its slices, and keeps to its limits."""

import json
import re
import subprocess

import psutil
import pytest

import lemmata
from lemmata.harness.eprover import eprover
from lemmata.sidecar.schedule import Slice
from tests.support import (
    ENDLESS,
    NON_THEOREM,
    chain,
    is_gone,
    run_e,
    run_lemmata,
    wait_until,
    with_schedule,
)


def distractors(count):
    return "".join(
        f"fof(other{n}, axiom, ![X,Y]: (r{n}(X,Y) => r{(7 * n + 1) % count}(h{n % 50}(Y),X))).\n"
        for n in range(count)
    )


LARGE = distractors(600) + chain(4)
NEEDED = {"start", "step0", "step1", "step2", "step3"}


def test_the_portfolio_proves_a_large_problem_from_a_few_of_its_axioms():
    run = run_e("--guidance", "--auto-schedule", "--time-limit=5", "-p", text=LARGE)
    assert (run.status, run.statistics["Guidance"]) == ("Theorem", "on")
    assert int(run.statistics["Initial clauses"]) < 300
    assert set(re.findall(r"file\('[^']*', (\w+)\)", run.output)) == {*NEEDED, "goal"}


@pytest.mark.parametrize("mode", [[], ["--auto"]])
def test_a_search_without_some_axioms_never_claims_a_model(mode):
    text = "fof(b, axiom, q(c)).\n" + NON_THEOREM
    statuses = [run_e("--guidance", *mode, f"--premises={n}", text=text).status for n in (1, 2)]
    assert statuses == ["GaveUp", "CounterSatisfiable"]


def test_the_whole_problem_gets_its_turn_and_may_claim_a_model():
    facts = "".join(f"fof(fact{n}, axiom, p(c{n})).\n" for n in range(2000))
    run = run_e("--guidance", "--auto-schedule", "--time-limit=20", text=facts + NON_THEOREM)
    assert run.status == "CounterSatisfiable"


def test_a_slice_searches_alike_from_its_own_clauses_and_from_another_slices(tmp_path):
    stuck = Slice(("-WNoGeneration", "-H(1.FIFOWeight(ConstPrio))"), None, 0.1)
    able = Slice(("-WSelectComplexG", "-H(1.Clauseweight(ConstPrio,2,1,1))"), None, 5)
    alone, second = (
        run_e(
            *with_schedule(tmp_path, slices),
            "--time-limit=20",
            "-p",
            text=distractors(60) + chain(6),
        )
        for slices in ((able,), (stuck, able))
    )
    assert ("slice 1" in alone.output, "slice 2" in second.output) == (True, True)
    assert second.statistics["Processed clauses"] == alone.statistics["Processed clauses"]
    lemmata.check((distractors(60) + chain(6)).encode(), second.output)


def family_of(process):
    return [process, *process.children(recursive=True)]


def proportional_size(processes):
    total = 0
    for process in processes:
        try:
            total += process.memory_full_info().pss
        except psutil.NoSuchProcess:
            continue
    return total


def test_the_memory_limit_holds_for_all_slices_together(tmp_path):
    (tmp_path / "p").write_text(ENDLESS)
    run_e("--guidance", text=NON_THEOREM)  # The sidecar is no child of the prover below.
    command = [eprover(), "-s", "--guidance", "--auto-schedule", "--time-limit=3"]
    peaks = [0]
    with psutil.Popen([*command, "--memory-limit=60", tmp_path / "p"], stdout=subprocess.PIPE) as e:

        def has_ended():
            peaks.append(proportional_size(family_of(e)))
            return is_gone(e)

        wait_until(has_ended)
        assert b"SZS status ResourceOut" in e.stdout.read()
    assert 30 << 20 < max(peaks) < 70 << 20


@pytest.mark.parametrize("guidance", ["--guidance", "--guidance=off"])
def test_no_search_outlives_its_prover(tmp_path, guidance):
    (tmp_path / "p").write_text(distractors(100) + ENDLESS)
    run_e("--guidance", text=NON_THEOREM)
    command = [eprover(), "-s", guidance, "--auto-schedule", "--cpu-limit=100", tmp_path / "p"]
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as prover:
        wait_until(lambda: len(family_of(prover)) >= 3)
        family = family_of(prover)
        prover.kill()
    wait_until(lambda: all(map(is_gone, family)), seconds=10)


def test_premises_prints_the_ranking_and_writes_a_problem_that_is_still_a_theorem(tmp_path):
    problem, small = tmp_path / "large.p", tmp_path / "small.p"
    problem.write_text(LARGE.replace("fof(start,", "fof('the start',"))
    ranked = json.loads(run_lemmata("premises", problem, "--json").output)
    assert [each["rank"] for each in ranked] == list(range(1, 610))
    assert NEEDED - {"start"} | {"'the start'"} <= {each["name"] for each in ranked[:32]}
    assert [each._asdict() for each in lemmata.premises(problem)] == ranked
    assert len(run_lemmata("premises", problem, "-n", 3).output.splitlines()) == 3

    assert run_lemmata("premises", problem, "--top", 32, "-o", small).code == 0
    assert small.read_text().count("fof(") == 33
    assert run_e("--auto", small).status == "Theorem"
    assert run_lemmata("premises", problem, "--top", 32, "-o", problem).code != 0


def test_premises_keeps_declarations_and_hypotheses_and_does_not_rank_them():
    text = (
        "tff(s, type, s: $tType). tff(c, type, c: s). tff(p, type, p: s > $o).\n"
        "tff(h, hypothesis, q). tff(far, axiom, r). tff(near, axiom, ![X:s]: (q => p(X))).\n"
        "tff(g, conjecture, p(c)).\n"
    )
    assert [each.name for each in lemmata.premises(text.encode())] == ["near", "far"]
    small = run_lemmata("premises", "-n", 1, "-o", "-", text=text).output
    assert ("far" in small, run_e("--auto", text=small).status) == (False, "Theorem")


def test_premises_needs_a_conjecture():
    run = run_lemmata("premises", text="fof(a, axiom, p).\n")
    assert (run.code, "no conjecture" in run.errors) == (3, True)
