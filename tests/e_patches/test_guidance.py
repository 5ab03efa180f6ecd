import os
import random
import resource
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from e_patches.build import build
from lemmata.harness.eprover import eprover
from lemmata.harness.learn.strategies import (
    FIRST_ORDER_DECISIONS,
    HIGHER_ORDER_DECISIONS,
    scheduled,
    strategy_of,
)
from lemmata.sidecar.schedule import ProblemClass, Slice
from tests.support import (
    EASY,
    ENDLESS,
    EXAMPLES,
    NON_THEOREM,
    ROOT,
    TRIVIAL,
    run_e,
    save_with_schedule,
    sidecars_under,
    with_schedule,
)

OWN_HEURISTIC = ["-H(1*Clauseweight(ConstPrio,1,1,1))", "-WSelectMaxLComplexAvoidPosPred"]
MODES = [[], ["--auto"], ["--auto-schedule"], OWN_HEURISTIC]
NEEDS_INFERENCE = "cnf(a, axiom, p(X) | p(Y)). cnf(b, axiom, ~p(f(X)) | ~p(g(Y)))."
EXIT_CODES = {"Theorem": 0, "Unsatisfiable": 0, "ContradictoryAxioms": 0}


@pytest.mark.parametrize("mode", MODES)
def test_each_mode_is_guided(mode):
    run = run_e("--guidance", "--cpu-limit=30", "-p", *mode, EASY)
    assert (run.status, run.code, run.errors) == ("Theorem", 0, "")
    assert int(run.statistics["Clauses scored"]) >= int(run.statistics["Guided picks"]) > 0
    assert float(run.statistics["Time in the sidecar"]) > 0


@pytest.mark.parametrize("mode", MODES[:3])
@pytest.mark.parametrize(
    ("problem", "status"),
    [
        (NON_THEOREM, "CounterSatisfiable"),
        ("", "Satisfiable"),
        ("fof(g, conjecture, $true).", "Theorem"),
        ("fof(g, conjecture, $false).", "CounterSatisfiable"),
        ("cnf(a, axiom, $false).", "Unsatisfiable"),
        ("fof(a, axiom, p & ~p). fof(g, conjecture, q).", "ContradictoryAxioms"),
        ("tff(t, type, p: $o > $o). tff(g, conjecture, ![X:$o]: (p(X) => p(X))).", "Theorem"),
        (f"cnf(a, axiom, p({'f(' * 900}X{')' * 900})). cnf(b, axiom, ~p(Y)).", "Unsatisfiable"),
    ],
)
def test_odd_problems_cross_the_wire(problem, status, mode):
    run = run_e("--guidance", "--tstp-format", *mode, text=problem)
    assert (run.status, run.code, run.errors) == (status, EXIT_CODES.get(status, 1), "")


def test_a_goal_that_is_an_axiom_is_found_among_many():
    noise = "".join(f"fof(n{n}, axiom, ![X]: (q{n}(X) => q{n + 1}(f(X)))).\n" for n in range(3000))
    problem = f"{noise}fof(a, axiom, ![X]: r(X,X)). fof(g, conjecture, ![X]: r(X,X))."
    assert run_e("--guidance", "--cpu-limit=30", text=problem).status == "Theorem"


def test_each_schedule_entry_names_a_strategy():
    runs = [run_e("--auto", f"--schedule-entry={entry}", text=TRIVIAL) for entry in range(20)]
    assert {run.status for run in runs} == {"Theorem"}
    assert len({run.output.split("# Configuration: ")[2].split()[0] for run in runs}) > 8


def run_with_strategy(folder, strategy, problem="fof(a, axiom, p(c)). fof(g, conjecture, p(c))."):
    """The options reach E from a model, and so must pass its list of search options."""
    path = folder / f"{len(list(folder.iterdir()))}.model"
    save_with_schedule(path, strategy=strategy, model=ROOT / "tests/stored/0.2.0/guidance.model")
    options = ("--guidance", f"--guidance-model={path}", "--cpu-limit=30")
    return run_e(*options, text=problem, binary=eprover(higher_order="thf(" in problem))


@pytest.mark.parametrize(
    ("kind", "decisions", "problem"),
    [
        (ProblemClass.SMALL, FIRST_ORDER_DECISIONS, TRIVIAL),
        (
            ProblemClass.SMALL_HIGHER_ORDER,
            HIGHER_ORDER_DECISIONS,
            "thf(g, conjecture, ![P: $o]: (P => P)).",
        ),
    ],
)
def test_every_option_that_learning_may_choose_is_accepted_from_a_model(
    tmp_path, kind, decisions, problem
):
    generator = random.Random(0)
    strategies = [
        *(
            strategy_of([each[n % len(each)] for each in decisions])
            for n in range(max(map(len, decisions)))
        ),
        *(scheduled(kind, generator, guided=True) for _ in range(4)),
    ]
    for strategy in strategies:
        run = run_with_strategy(tmp_path, strategy, problem)
        assert (run.errors, run.statistics.get("Guidance")) == ("", "on"), strategy
        assert run.status in ("Theorem", "GaveUp")


def test_the_strategy_of_a_model_is_the_one_that_runs(tmp_path):
    assert (
        run_with_strategy(tmp_path, ["-WSelectComplexG"], NEEDS_INFERENCE).status == "Unsatisfiable"
    )
    assert run_with_strategy(tmp_path, ["-WNoGeneration"], NEEDS_INFERENCE).status == "GaveUp"


@pytest.mark.parametrize(
    "option",
    [
        *(
            "--output-file={}",
            "-o{}",
            "--record-search={}",
            "--parse-strategy={}",
            "--watchlist={}",
        ),
        *("--assume-completeness", "--cpu-limit=1", "--free-numbers", "--cnf", "--no-such-option"),
        *("-W", "--term-ordering", "--auto=1"),
    ],
)
def test_any_other_option_is_refused_from_a_model(tmp_path, option):
    run = run_with_strategy(tmp_path, [option.format(tmp_path / "written")])
    assert "no search option" in run.errors
    assert run.status == "Theorem"
    assert not (tmp_path / "written").exists()


def test_slices_that_end_early_leave_their_time_to_later_ones(tmp_path):
    stuck, able = Slice(("-WNoGeneration",), None, 0.6), Slice(("--auto",), None, 0.1)
    options = [
        *with_schedule(tmp_path, [stuck, replace(stuck, options=(*stuck.options, "-tLPO4")), able]),
        EASY,
    ]
    assert "slice 3" in run_e(*options, "--time-limit=1").output


@pytest.mark.parametrize(("kind", "status"), [("negative", "Satisfiable"), ("any", "GaveUp")])
def test_lookahead_claims_satisfiability_only_where_it_is_complete(kind, status):
    problem = "cnf(a, axiom, p(c)). cnf(b, axiom, ~p(X) | ~r(X) | q(X)). cnf(c, axiom, r(d))."
    assert run_e(f"--lookahead={kind}", "--tstp-format", text=problem).status == status
    run = run_e(f"--lookahead={kind}", "--guidance", EASY)
    assert run.status in ("Theorem", "GaveUp" if kind == "any" else "Theorem")


def test_a_pruned_search_never_claims_satisfiability():
    problem = f"{NON_THEOREM} fof(x, axiom, s(e)). fof(y, axiom, ~s(e))."
    run = run_e("--guidance", "--sine=gf120_gu_R02_F100_L20000", text=problem)
    assert run.status == "GaveUp"


def test_the_environment_turns_guidance_on_and_the_option_off():
    environment = os.environ | {"LEMMATA_GUIDANCE": "1"}
    assert run_e("--auto", EASY, env=environment).statistics["Guidance"] == "on"
    assert "Guidance" not in run_e("--auto", "--guidance=off", EASY, env=environment).statistics


@pytest.mark.parametrize("mode", [["--guidance"], ["--guidance", "--auto"], ["--repeatable"]])
def test_the_search_repeats(mode):
    def search(padding):
        environment = os.environ | {"PADDING": "x" * padding}
        options = ["--output-level=1", "--processed-clauses-limit=400"]
        output = run_e(*mode, *options, EXAMPLES / "de_morgan.p", env=environment).output
        return output.partition("# Time in the sidecar")[0]

    assert len({search(padding) for padding in (0, 700, 9000, 31)}) == 1


@pytest.mark.parametrize("mode", [[], ["--auto-schedule"]])
@pytest.mark.parametrize(("limit", "code"), [("--soft-cpu-limit=1", 9), ("--time-limit=1.0", 9)])
def test_the_sidecars_time_counts_toward_the_limit(mode, limit, code):
    run_e("--guidance", text=TRIVIAL)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run = run_e("--guidance", "--guidance-batch=1", limit, *mode, text=ENDLESS)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    own = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    assert (run.status, run.code) == ("ResourceOut", code)
    sidecar = float(run.statistics["Time in the sidecar"])
    assert own < 1 - sidecar / 3 < own + sidecar


@pytest.mark.parametrize("mode", [[], ["--auto-schedule=2"]])
def test_the_hard_limit_ends_the_search(mode):
    run = run_e("--guidance", "--cpu-limit=1", *mode, text=ENDLESS)
    assert (run.status, run.code) == ("ResourceOut", 8)


def test_running_out_of_memory_is_reported_as_stock_does():
    run = run_e("--guidance", "--memory-limit=40", "--cpu-limit=60", text=ENDLESS)
    assert (run.status, run.code) == ("ResourceOut", 2)


def test_of_many_provers_starting_at_once_one_starts_the_sidecar(runtime):
    with ThreadPoolExecutor(32) as pool:
        runs = list(pool.map(lambda _: run_e("--guidance", text=TRIVIAL), range(32)))
    assert {(run.status, run.statistics["Guidance"]) for run in runs} == {("Theorem", "on")}
    assert len(sidecars_under(runtime)) == 1


def test_a_started_sidecar_has_none_of_the_provers_limits(runtime):
    run_e("--guidance", "--cpu-limit=20", "--memory-limit=50", text=TRIVIAL)
    (sidecar,) = sidecars_under(runtime)
    for limit in (resource.RLIMIT_CPU, resource.RLIMIT_DATA):
        assert sidecar.rlimit(limit)[0] == resource.getrlimit(limit)[1]


@pytest.mark.parametrize(
    "mode",
    [
        [],
        ["--auto-schedule"],
        ["--split-clauses=7", "--auto", "--lookahead=any", "--discharge-guards"],
    ],
)
def test_our_code_is_clean_under_the_sanitizers(mode, tmp_path):
    run_e("--guidance", text=TRIVIAL)
    environment = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}
    options = ["--guidance", f"--record-search={tmp_path / 'search'}", *mode]
    for problem in (EASY, EXAMPLES / "functions_compose.p"):
        run = run_e(
            *options, "--soft-cpu-limit=2", problem, binary=build("sanitized"), env=environment
        )
        assert int(run.statistics["Guided picks"]) > 0
        ours = [path.name for path in (EXAMPLES.parent / "e_patches/src").glob("*/*")]
        assert "AddressSanitizer" not in run.errors
        assert not [name for name in ours if name in run.errors]
