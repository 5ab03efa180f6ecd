"""Each proof here would "prove" something that is not a theorem, or breaks a rule of the format."""

import os
import signal

import pytest

from lemmata.harness.check import checker
from lemmata.harness.check.checker import CheckedProof, check
from lemmata.harness.check.verdicts import UnverifiedProofError, WrongProofError
from lemmata.harness.tptp.problem import parse_problem
from lemmata.harness.tptp.proof import parse_proof


def by(rule, *parents):
    return f"inference({rule}, [status(thm)], [{', '.join(parents)}])"


def end(*parents):
    return f"cnf(end, plain, $false, {by('sr', *parents)})."


def run(problem, proof, seconds=10):
    return check(parse_problem(problem), parse_proof(proof), seconds)


P, NOT_P = "fof(a, axiom, p).", "fof(n, axiom, ~p)."
GOAL = "fof(g, conjecture, p)."
SOME = "fof(a, axiom, ?[X]: p(X)). fof(b, axiom, ?[X]: ~p(X))."
DEFINED = "introduced(definition)"
SORTS = """
tff(s, type, one: $tType). tff(c, type, c: one).
tff(a, axiom, ![X: one]: X = c). tff(b, axiom, d != e).
"""
ONE = "fof(a, axiom, ![X, Y]: X = Y)."
THF = "thf(p, type, p: $i > $o). thf(c, type, c: $i)."
ALL_EQUAL = (
    "tff(s, type, one: $tType). tff(a, axiom, ![X: one, Y: one]: X = Y). cnf(b, axiom, d != e)."
)

WRONG = {
    "empty": (P, "", None, "has no steps"),
    "no $false": (P, P, "a", r"does not end in \$false"),
    "invented axiom": (P, P + NOT_P + end("a", "n"), "n", "no formula of its name"),
    "altered axiom": (P, "fof(a, axiom, $false).", "a", "not the problem's formula a"),
    "weakened axiom": (
        "fof(a, axiom, $false).",
        P + end("a"),
        "a",
        "not the problem's formula a",
    ),
    "altered goal": (
        P + "fof(g, conjecture, q).",
        P + GOAL + end("a", by("assume_negation", "g")),
        "g",
        "not the problem's formula g",
    ),
    "flipped literal": (
        P,
        P + f"cnf(n, plain, ~p, {by('split_conjunct', 'a')})." + end("a", "n"),
        "n",
        "does not follow from a",
    ),
    "wrong parent": (P + NOT_P, P + NOT_P + end("a", "a"), "end", "does not follow from a"),
    "no parent": (P, end(), "end", "does not follow from nothing"),
    "missing parent": (P, P + end("a", "n"), "end", "parent n is not in the proof"),
    "cycle": (P, "cnf(x, plain, $false, end)." + end("x"), "end", "cycle"),
    "wrong step aside": (
        P + NOT_P,
        P + NOT_P + "fof(x, plain, q, a)." + end("a", "n"),
        "x",
        "does not follow",
    ),
    "unknown source": (P, "cnf(x, plain, $false, introduced(tautology)).", "x", "from nothing"),
    "goal as axiom": (
        NOT_P + GOAL,
        NOT_P + "fof(g, axiom, p)." + end("n", "g"),
        "g",
        "role in the problem is conjecture",
    ),
    "axiom as goal": (
        P,
        P + "fof(g, conjecture, p, file('x', a))." + end("a", by("assume_negation", "g")),
        "g",
        "role in the problem is axiom",
    ),
    "watchlist as axiom": ("cnf(w, watchlist, $false).", "cnf(w, axiom, $false).", "w", "role"),
    "unnegated goal": (NOT_P + GOAL, NOT_P + GOAL + end("n", "g"), "end", "g unnegated"),
    "goal 'negated' to itself": (
        NOT_P + GOAL,
        NOT_P + GOAL + f"fof(x, plain, p, {by('assume_negation', 'g')})." + end("n", "x"),
        "x",
        "does not follow",
    ),
    "negated axiom": (P, P + end("a", by("assume_negation", "a")), "end", "does not follow"),
    "the goal $false": ("fof(g, conjecture, $false).",) * 2 + ("g", r"does not end in \$false"),
    "reused Skolem symbol": (
        SOME,
        SOME
        + f"fof(x, plain, p(sk), {by('skolemize', 'a')})."
        + f"fof(y, plain, ~p(sk), {by('skolemize', 'b')})."
        + end("x", "y"),
        "y",
        "sk is not fresh: step x introduces it too",
    ),
    "Skolem symbol from the problem": (
        SOME + "fof(c, axiom, ~p(c)).",
        SOME
        + f"fof(c, axiom, ~p(c)). fof(x, plain, p(c), {by('skolemize', 'a')})."
        + end("x", "c"),
        "x",
        "c is not fresh: the problem uses it",
    ),
    "numeral as Skolem symbol": (
        SOME,
        SOME + f'fof(x, plain, p("o"), {by("skolemize", "a")}).' + end("x"),
        "x",
        "its meaning is fixed",
    ),
    "defining the problem's symbol": (
        P,
        P + f"fof(d, plain, p <=> $false, {DEFINED})." + end("a", "d"),
        "d",
        "p is not fresh",
    ),
    "defined twice": (
        P,
        f"fof(d, plain, e <=> $true, {DEFINED}). fof(f, plain, e <=> $false, {DEFINED})."
        + end("d", "f"),
        "f",
        "e is not fresh",
    ),
    "recursive definition": (P, f"fof(d, plain, e <=> ~e, {DEFINED})." + end("d"), "d", "form"),
    "definitions in a cycle": (
        P,
        f"fof(d, plain, e <=> (h & p), {DEFINED}). fof(f, plain, h <=> (~e & p), {DEFINED})."
        + P
        + end("a", "d", "f"),
        "d",
        "depend on each other",
    ),
    "definition with a loose variable": (
        SOME,
        SOME + f"fof(d, plain, ![X]: (e <=> (p(X) | p(X))), {DEFINED})." + end("a", "b", "d"),
        "d",
        "form of a definition",
    ),
    "Skolem symbol in its own definition": (
        SOME,
        SOME
        + f"fof(d, plain, e <=> p(sk), {DEFINED})."
        + f"fof(x, plain, ?[X]: (p(X) <~> e), {by('fof_nnf', 'a', 'b')})."
        + f"fof(y, plain, p(sk) <~> e, {by('skolemize', 'x')})."
        + end("d", "y"),
        "d",
        "depend on each other",
    ),
    "variable of another sort": (
        ALL_EQUAL,
        ALL_EQUAL + end("b", "a"),
        "end",
        "does not follow",
    ),
    "redeclared symbol": (
        SORTS,
        SORTS + "tff(d, type, d: one). tff(e, type, e: one)." + end("b", "a"),
        "end",
        "does not follow",
    ),
    "ill-typed step": (
        SORTS,
        SORTS + f"cnf(x, plain, d = c, {by('spm', 'a')})." + end("b", "x"),
        "x",
        "against its type",
    ),
    "no occurs check": (
        "cnf(a, axiom, X != f(X)).",
        f"cnf(a, axiom, X != f(X)). cnf(end, plain, $false, {by('er', 'a')}).",
        "end",
        "does not follow",
    ),
    "unknown role": ("cnf(u, unknown, $false).",) * 2 + ("u", "role in the problem is unknown"),
    "goal unnegated, with no status": (
        P + GOAL,
        P + GOAL + "cnf(end, plain, $false, inference(resolution, [], [a, g])).",
        "end",
        "g unnegated",
    ),
    "goal as its own negation": (
        NOT_P + GOAL,
        NOT_P + "fof(g, negated_conjecture, p)." + end("n", "g"),
        "g",
        "not the problem's formula g",
    ),
    **{
        f"invented {kind}": (
            ONE,
            f"{declared} {ONE} fof(x, plain, {pair[0]} = {pair[1]}, {by('rw', 'a')}). {end('x')}",
            "end",
            "does not follow from x",
        )
        for kind, pair, declared in [
            ("distinct objects", ('"u"', '"v"'), ""),
            ("individual numerals", "12", ""),
            ("types of numerals", "12", "tff(d, type, 1: $int). tff(e, type, 2: $int)."),
        ]
    },
    "distinct objects of a declared sort": (
        SORTS,
        SORTS
        + 'tff(u, type, "u": one). tff(v, type, "v": one).'
        + f'tff(x, plain, "u" = "v", {by("rw", "a")}). {end("x")}',
        "x",
        "does not follow from a",
    ),
    "a declaration for an undeclared symbol": (
        ALL_EQUAL,
        "tff(d, type, d: one). tff(e, type, e: one)." + ALL_EQUAL + end("b", "a"),
        "end",
        "does not follow",
    ),
    "two arities taken as one": (
        "cnf(a, axiom, f = c). cnf(b, axiom, p(f(c))).",
        "cnf(a, axiom, f = c). cnf(b, axiom, p(f(c)))."
        + f"cnf(x, plain, p(c(c)), {by('rw', 'b', 'a')}). {end('x')}",
        "x",
        "does not follow",
    ),
    "the other half of a definition": (
        P,
        f"fof(d, plain, ~e | p, {DEFINED}). cnf(x, plain, e, {by('fold', 'd')}). {end('x')}",
        "x",
        "does not follow",
    ),
    "choice of the problem's symbol": (
        SOME + "fof(c, axiom, ~p(c)).",
        f"fof(d, plain, ?[X]: p(X) => p(c), introduced(choice_axiom, [])). {end('d')}",
        "d",
        "c is not fresh",
    ),
    "altered higher-order axiom": (
        f"{THF} thf(a, axiom, ?[F: $i > $i]: (p @ (F @ c))).",
        f"{THF} thf(a, axiom, ![F: $i > $i]: (p @ (F @ c))). {end('a')}",
        "a",
        "not the problem's formula a",
    ),
    "splitting a shared variable": (
        "cnf(a, axiom, p(X) | q(X)).",
        f"cnf(a, axiom, p(X) | q(X)). fof(d, plain, ~e <=> ![X]: p(X), {DEFINED})."
        + f"cnf(x, plain, ~e | q(X), {by('apply_def', 'a', 'd')})."
        + end("x"),
        "x",
        "does not follow",
    ),
}


@pytest.mark.parametrize("case", WRONG)
def test_wrong(case):
    problem, proof, step, reason = WRONG[case]
    with pytest.raises(WrongProofError, match=reason) as raised:
        run(problem, proof)
    assert raised.value.step == step


@pytest.mark.parametrize(
    ("axiom", "skolem_form"),
    [
        ("![X]: ?[Y]: X != Y", "![X]: X != sk"),
        ("?[X, Y]: X != Y", "sk != sk"),
        ("![X, Z]: ?[Y]: X != Y", "![X, Z]: X != sk(Z)"),
    ],
)
def test_skolem_terms_with_wrong_arguments_do_not_pass(axiom, skolem_form):
    problem = f"fof(a, axiom, {axiom})."
    proof = f"{problem} fof(x, plain, {skolem_form}, {by('skolemize', 'a')}). {end('x')}"
    with pytest.raises(UnverifiedProofError) as raised:
        run(problem, proof)
    assert raised.value.step == "x"


def test_a_step_with_only_infinite_countermodels_is_unverified_and_hides_no_wrong_one():
    problem = "fof(a, axiom, ![X,Y]: (s(X) != z & (s(X) = s(Y) => X = Y)))."
    with pytest.raises(UnverifiedProofError, match="could not verify: step end"):
        run(problem, problem + end("a"), seconds=0.3)
    with pytest.raises(WrongProofError, match="wrong: step x"):
        run(problem, problem + end("a") + f"fof(x, plain, p, {by('cn')}).")


def test_arithmetic_is_neither_verified_nor_called_wrong():
    problem = "tff(a, axiom, $less(2, 1))."
    with pytest.raises(UnverifiedProofError):
        run(problem, problem + end("a"))


def test_one_of_several_conjectures_is_not_enough():
    with pytest.raises(UnverifiedProofError, match="only some of the problem's 2 conjectures"):
        run(P + GOAL + "fof(h, conjecture, q).", P + GOAL + end("a", by("assume_negation", "g")))


UNJUDGED = {
    "same name": (P, P + f"fof(a, plain, ~p, {by('cn')})." + end("a"), "two steps have this name"),
    "assumption": (P, P + "fof(h, assumption, ~q)." + end("a", "h"), "discharge"),
    "introduced assumption": (
        P,
        P + "fof(h, plain, ~p, introduced(assumption, []))." + end("a", "h"),
        "no other way",
    ),
    "equisatisfiable": (
        P,
        P + "fof(x, plain, ~p, inference(flip, [status(esa)], [a]))." + end("a", "x"),
        "no other way",
    ),
    "a name that is no definition": (
        "cnf(a, axiom, b != c). cnf(e, axiom, b = c).",
        f"cnf(a, axiom, b != c). cnf(e, axiom, b = c). cnf(d, plain, ~name(c), {DEFINED})."
        + f"cnf(x, plain, name(b), {by('split', 'a', 'd')})."
        + end("x", "d", "e"),
        "step d",
    ),
    "subgoal": (
        P + GOAL,
        P
        + GOAL
        + "fof(s, plain, p, inference(strip, [], [g]))."
        + "fof(n, plain, ~p, inference(negate, [], [s]))."
        + end("a", "n"),
        "step s",
    ),
    "numbers are infinite": (
        *["tff(a, axiom, ![X: $int, Y: $int]: X = Y)."] * 2,
        "found no proof",
    ),
    "ill-typed problem": ("fof(a, axiom, q & p(q)).",) * 2 + ("the problem's formula a uses",),
    "higher-order step": (f"{THF} thf(a, axiom, p @ c).",) * 2 + ("step end",),
}


@pytest.mark.parametrize("case", UNJUDGED)
def test_what_the_checker_cannot_judge_is_neither_verified_nor_wrong(case):
    problem, proof, reason = UNJUDGED[case]
    with pytest.raises(UnverifiedProofError, match=reason):
        run(problem, proof if "$false" in proof else proof + end("a"), seconds=3)


def test_only_the_checker_makes_checked_proofs():
    with pytest.raises(TypeError, match="only from check"):
        CheckedProof(parse_problem(P), parse_proof(P), {}, frozenset(), frozenset(), object())


def test_a_crash_of_z3_leaves_a_higher_order_proof_unverified(monkeypatch):
    monkeypatch.setattr(checker, "follows", lambda *_: os.kill(os.getpid(), signal.SIGKILL))
    problem = f"{THF} thf(a, axiom, p @ c)."
    with pytest.raises(UnverifiedProofError, match="no proof and no countermodel"):
        run(problem, f"{problem} {end('a')}")
