"""Discharging type guards shortens a search, and changes no answer."""

import random

import pytest

import lemmata
from lemmata.harness.tptp.szs import PROVED, SATISFIABLE
from tests.support import run_e

STRATEGY = ("-WSelectComplexG", "-H(1.FIFOWeight(ConstPrio),4.Clauseweight(ConstPrio,2,1,1))")
TYPING = """
fof(application, axiom, ![F,X,A,B]: ((mem(F,arr(A,B)) & mem(X,A)) => mem(ap(F,X),B))).
fof(plus, axiom, mem(plus,arr(nat,arr(nat,nat)))).
fof(even, axiom, mem(even,arr(nat,bool))).
fof(nil, axiom, ![A]: (type(A) => mem(nil(A),list(A)))).
fof(list, axiom, ![A]: (type(A) => type(list(A)))).
fof(nat, axiom, type(nat) & mem(zero,nat)).
"""


def sum_of(depth, leaf):
    return leaf if not depth else f"ap(ap(plus,{sum_of(depth - 1, leaf)}),{leaf})"


def search(problem, *options):
    return run_e(*STRATEGY, *options, "--processed-clauses-limit=150", "-p", text=problem)


@pytest.mark.parametrize(
    "more",
    [
        "fof(a, axiom, ![X]: ((mem(X,nat) & found(in(a(l(X))))) => good)).\n"
        f"fof(g, conjecture, found(in(a(l({sum_of(6, 'zero')})))) => good).",
        f"fof(a, axiom, ![X,Y]: ((mem(X,nat) & mem({sum_of(6, 'X')},nat)) => r(X,Y))).\n"
        "fof(g, conjecture, ![N]: (mem(N,nat) => r(N,N))).",
    ],
)
def test_a_deep_term_is_typed_at_once_in_steps_that_the_checker_verifies(more):
    assert search(TYPING + more).status == "ResourceOut"
    run = search(TYPING + more, "--discharge-guards")
    assert run.status == "Theorem"
    assert not lemmata.check((TYPING + more).encode(), run.output).leaps


def random_typed(generator, depth):
    """A term, and its type or None."""
    if not depth or generator.random() < 0.2:
        leaves = {"zero": "nat", "nil(nat)": "list(nat)", "nil(list(nat))": "list(list(nat))"}
        return generator.choice([*leaves.items(), *[("zero", "nat")] * 6, ("nil(zero)", None)])
    (left, first), (right, second) = (random_typed(generator, depth - 1) for _ in range(2))
    if generator.random() < 0.2:
        return f"ap(even,{left})", "bool" if first == "nat" else None
    return f"ap(ap(plus,{left}),{right})", "nat" if first == second == "nat" else None


def test_a_guard_is_discharged_just_if_it_holds():
    generator, outcomes = random.Random(0), set()
    for _ in range(40):
        term, kind = random_typed(generator, 3)
        wanted = generator.choice(["nat", "nat", "bool", "list(nat)"])
        run = search(f"{TYPING}fof(g, conjecture, mem({term},{wanted})).", "--discharge-guards")
        assert (run.status in PROVED) == (kind == wanted), (term, wanted)
        outcomes.add(kind == wanted)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    "clauses",
    [
        "cnf(r, axiom, t(f(X),Y) | ~t(X,g(Y)) | ~s(X,Y,Y)). cnf(a, axiom, t(a,Z)).\n"
        "cnf(b, axiom, s(a,Z,g(Z))). cnf(g, negated_conjecture, ~t(f(a),b)).",
        "cnf(r, axiom, t(f(X)) | ~t(X)). cnf(a, axiom, ~t(f(X)) | ~t(Y) | ~u(X,Y)).\n"
        "cnf(b, axiom, u(a,b)). cnf(c, axiom, t(b)).",
    ],
    ids=["occurs check", "another variable's hypothesis"],
)
def test_a_guard_that_only_seems_to_follow_stays(clauses):
    run = run_e("--discharge-guards", "--processed-clauses-limit=150", text=clauses)
    assert run.status in SATISFIABLE
