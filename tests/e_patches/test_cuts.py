import csv
import random
import re
import subprocess

import psutil
import pytest

from lemmata.harness.check.checker import check
from lemmata.harness.check.signature import Signature
from lemmata.harness.check.smt import follows
from lemmata.harness.eprover import eprover
from lemmata.harness.tptp.files import read_bundle
from lemmata.harness.tptp.problem import parse_bundle
from lemmata.harness.tptp.proof import parse_proof
from lemmata.harness.tptp.szs import PROVED, SATISFIABLE
from lemmata.sidecar.model import load_model
from lemmata.sidecar.schedule import ProblemClass, Slice
from lemmata.sidecar.shipped import GENERAL_MODEL
from tests.support import (
    EASY,
    ENDLESS,
    EXAMPLES,
    is_gone,
    run_e,
    run_lemmata,
    wait_until,
    with_schedule,
)

# No search ends on these axioms, so only a proof or a limit settles a goal.
AXIOMS = re.sub(r"\w+\(\w+,\s*(negated_)?conjecture,.*?\)\.", "", ENDLESS, flags=re.DOTALL)
HALF_TRUE = f"{AXIOMS}fof(a, axiom, ![X]: good(X)). fof(g, conjecture, good(c) & bad(c) & ugly(c))."


@pytest.fixture(scope="module", autouse=True)
def warm_sidecar():
    """Under a short time limit, E does not wait long for one to start."""
    wait_until(lambda: not run_e("--guidance", EASY).errors, 300)


@pytest.fixture(scope="module")
def only_cuts(tmp_path_factory):
    """E's options for a portfolio that has a slice of cuts, and no other unless asked."""

    def options(*more, after=()):
        strategy = load_model(GENERAL_MODEL).schedules[ProblemClass.SMALL].strategy
        slices = (*after, (*strategy, "--cuts", *more))
        return [*with_schedule(tmp_path_factory.mktemp("cuts"), slices), "-p"]

    return options


def parsed(text):
    return parse_bundle(read_bundle(EXAMPLES / "problem.p", text.encode()))


def lemmas_in(text, run):
    """Those of a proof by cuts, which the checker verifies without z3."""
    assert (run.status in PROVED, run.code, run.errors) == (True, 0, "")
    assert "by cuts" in run.output
    checked = check(parsed(text), parse_proof(run.output))
    assert not checked.leaps
    return re.findall(r"^\w+\(c_0_\d+, lemma, (.*), inference", run.output, re.MULTILINE)


def cut(text, *options):
    return run_e("--guidance", "--cuts", "--time-limit=20", "-p", *options, text=text)


@pytest.mark.parametrize("cores", [1, 3])
def test_a_set_identity_is_proved_by_its_inclusions(cores):
    problem = EXAMPLES / "de_morgan.p"
    run = run_e("--guidance", "--cuts", f"--auto-schedule={cores}", "-p", problem)
    assert len(lemmas_in(problem.read_text(), run)) >= 2
    used = set(re.findall(r"file\('[^']*', (\w+)\)", run.output))
    assert used >= {"de_morgan", "extensionality", "subset", "minus", "union", "meet"}
    assert run.status == "Theorem"


@pytest.mark.parametrize(
    ("problem", "lemmas"),
    [
        pytest.param(
            "fof(a, axiom, p & (p => q)). fof(g, conjecture, p & q).",
            ["p", "(p=>q)"],
            id="conjuncts",
        ),
        pytest.param(
            "fof(a, axiom, p & q). fof(g, conjecture, p <=> q).",
            ["(p=>q)", "(q=>p)"],
            id="directions",
        ),
        pytest.param(
            "fof(a, axiom, p). fof(b, axiom, q). fof(g, conjecture, p). fof(h, conjecture, q).",
            ["p", "(p=>q)"],
            id="two conjectures",
        ),
        pytest.param(
            "cnf(a, axiom, p(X)). cnf(b, axiom, q(X)). cnf(g, negated_conjecture, ~p(c) | ~q(c)).",
            ["p(c)", "(p(c)=>q(c))"],
            id="clauses",
        ),
        pytest.param(
            "fof(a, axiom, (p => r) & (q => s) & (s => r)). fof(g, conjecture, (p | q) => r).",
            ["(p=>r)", "(q=>r)"],
            id="cases",
        ),
        pytest.param(
            "fof(d, axiom, ![X]: (ok(X) => (big(X) <=> ![Y]: le(Y,X))))."
            "fof(a, axiom, ok(top) & ![X]: le(X,top)). fof(g, conjecture, big(top)).",
            ["ok(top)", "![X1]:(le(X1,top))"],
            id="guarded definition",
        ),
        pytest.param(
            "fof(d, axiom, ![A,B]: (B = up(A) <=> ![X]: (in(X,B) <=> ?[Y]: le(A,X,Y))))."
            "fof(a, axiom, le(a,b,c)). fof(g, conjecture, in(b,up(a))).",
            ["?[X1]:(le(a,b,X1))"],
            id="definition by equation",
        ),
        pytest.param(
            "fof(e, axiom, ![A,F,G]: (mem(F,A) => (mem(G,A) => "
            "((![X]: ap(F,X) = ap(G,X)) => F = G)))). fof(a, axiom, ![F,X]: ap(F,X) = X)."
            "fof(g, conjecture, (mem(f,t) & mem(g,t)) => f = g).",
            ["![X1]:(((mem(f,t)&mem(g,t))=>ap(f,X1)=ap(g,X1)))"],
            id="guarded extensionality",
        ),
        pytest.param(
            "fof(r, axiom, ![X]: ((p(X) & q(X)) => r(X))). fof(a, axiom, ![X]: q(X))."
            "fof(g, conjecture, p(c) => r(c)).",
            ["(p(c)=>q(c))"],
            id="missing condition",
        ),
        pytest.param(
            "tff(s, type, s: $tType). tff(f, type, f: $int > s). tff(p, type, p: (s * $int) > $o)."
            "tff(a, axiom, ![N:$int]: p(f(N),N))."
            "tff(g, conjecture, (![N:$int]: ?[X:s]: p(X,N)) & p(f(1),1)).",
            ["![X1:$int]:(?[X2:s]:(p(X2,X1)))"],
            id="types",
        ),
    ],
)
def test_each_kind_of_cut(problem, lemmas):
    def blanked(formulas):
        return {re.sub(r"X\d+", "X", formula) for formula in formulas}

    assert blanked(lemmas_in(problem, cut(problem))) >= blanked(lemmas)


def test_a_lemma_may_rest_on_associativity_and_commutativity():
    problem = (
        "cnf(a, axiom, f(f(X,Y),Z) = f(X,f(Y,Z))). cnf(c, axiom, f(X,Y) = f(Y,X))."
        "cnf(r, axiom, f(U,f(V,f(W,f(X,Y)))) != f(Y,f(W,f(U,f(X,V)))) | r(U,V,W,X,Y))."
        "fof(p, axiom, p). fof(g, conjecture, p & r(a,b,c,d,e))."
    )
    run = cut(problem)
    assert lemmas_in(problem, run)
    assert "inference(ar," in run.output


def test_premises_are_ranked_for_each_subgoal(only_cuts):
    """The proof needs more premises than any one ranking keeps."""
    facts = "".join(f"fof(a{n}, axiom, ![X]: p{n}(f{n}(X),g{n}(X))).\n" for n in range(200))
    parts = " & ".join(f"p{n}(f{n}(c{n}),g{n}(c{n}))" for n in range(0, 200, 25))
    problem = f"{facts}fof(d, axiom, all <=> ({parts})). fof(g, conjecture, all)."
    assert len(lemmas_in(problem, run_e(*only_cuts("--premises=7"), text=problem))) == 8


def test_cuts_take_turns_with_other_slices(only_cuts):
    hopeless = Slice(("-H(1*FIFOWeight(ConstPrio))",), None, 0.05)
    problem = EXAMPLES / "de_morgan.p"
    run = run_e(*only_cuts(after=[hopeless]), problem)
    assert lemmas_in(problem.read_text(), run)
    assert "slice 2, by cuts" in run.output


def test_the_parts_that_are_proved_and_left_are_told():
    run = run_lemmata("prove", "--cuts", "-t", "0.5", text=HALF_TRUE)
    assert run.status == "ResourceOut"
    assert "# Part proved: good(c)\n# Part left: (good(c)=>bad(c))" in run.output


def test_proved_subgoals_and_efforts_are_recorded(tmp_path):
    assert cut(HALF_TRUE, "--time-limit=0.3", f"--record-cuts={tmp_path}/half").status not in PROVED
    (subgoal,) = tmp_path.glob("half-*.p")
    assert "conjecture, good(c))" in subgoal.read_text()
    assert run_e("--guidance", subgoal).status == "Theorem"
    first, *_ = csv.DictReader((tmp_path / "half.tsv").read_text().splitlines(), delimiter="\t")
    assert (first["kind"], first["parts"], first["parts_proved"]) == ("conjuncts", "3", "1")
    assert int(first["parts_effort"]) > 0


def test_a_recording_that_cannot_be_written_loses_no_proof(tmp_path):
    run = cut("fof(a, axiom, p). fof(g, conjecture, p & p).", f"--record-cuts={tmp_path}/no/such")
    assert (run.status, run.errors.count("cannot write")) == ("Theorem", 1)


def test_a_false_part_gives_no_status(only_cuts):
    """The first rule leads to `q`, whose search saturates."""
    problem = "fof(a, axiom, q => r). fof(b, axiom, s => r). fof(c, axiom, s). fof(g,conjecture,r)."
    assert lemmas_in(problem, run_e(*only_cuts(), text=problem))


def test_the_searches_count_toward_the_limit(only_cuts):
    before = psutil.Process().cpu_times()
    run = run_e(*only_cuts(), "--time-limit=0.6", text=HALF_TRUE)
    after = psutil.Process().cpu_times()
    own = after.children_user + after.children_system
    own -= before.children_user + before.children_system
    assert run.status == "ResourceOut"
    assert 0.55 < own + float(run.statistics["Time in the sidecar"].split()[0]) < 0.9


def test_searches_run_side_by_side_and_none_outlives_e(only_cuts, tmp_path):
    (tmp_path / "half.p").write_text(HALF_TRUE)
    command = [eprover(), "-s", "--auto-schedule=2", *only_cuts(), tmp_path / "half.p"]
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as prover:
        family = wait_until(lambda: len(found := prover.children()) == 3 and found)
        prover.kill()
    wait_until(lambda: all(map(is_gone, family)))


def random_formula(rng, variables, depth):
    def term():
        leaf = rng.choice([*variables, *variables, "a", "b"])
        return f"f({leaf})" if rng.random() < 0.15 else leaf

    if depth == 0:
        return rng.choice([f"p({term()})", f"q({term()})", f"d({term()})", f"{term()} = {term()}"])
    kind = rng.choice(["&", "&", "|", "=>", "=>", "<=>", "<=", "<~>", "~", "!", "?"])
    if kind in "!?":
        variable = rng.choice("XY")
        return f"({kind}[{variable}]: {random_formula(rng, [*variables, variable], depth - 1)})"
    left, right = (random_formula(rng, variables, rng.randrange(depth)) for _ in range(2))
    return f"(~ ({left}))" if kind == "~" else f"({left} {kind} {right})"


@pytest.mark.parametrize("seed", range(30))
def test_random_problems_are_answered_rightly(seed):
    rng = random.Random(seed)
    axioms = [f"![X]: (d(X) <=> {random_formula(rng, ['X'], 2)})"]
    axioms += [random_formula(rng, [], 3) for _ in range(2)]
    parts = [f"({random_formula(rng, [], 2)} | {rng.choice([*axioms, 'd(a)'])})" for _ in range(2)]
    lines = [f"fof(a{number}, axiom, {axiom})." for number, axiom in enumerate(axioms)]
    text = "\n".join([*lines, f"fof(g, conjecture, {rng.choice([' & ', ' <=> ']).join(parts)})."])
    run = cut(text, "--time-limit=0.5", f"--auto-schedule={1 + seed % 2}")
    signature = Signature([])
    *premises, goal = map(signature.read, parsed(text).statements)
    assert run.errors == ""
    if run.status in PROVED:
        check(parsed(text), parse_proof(run.output))
    if run.status in PROVED | SATISFIABLE:
        assert follows(premises, goal, signature, 1) in (None, run.status in PROVED)
