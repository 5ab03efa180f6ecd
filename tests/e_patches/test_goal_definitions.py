"""Goal definitions name the goal's ground terms, and change no answer."""

import re

import pytest

import lemmata
from tests.support import run_e

GROUP = """
cnf(associative, axiom, m(m(X,Y),Z) = m(X,m(Y,Z))).
cnf(identity, axiom, m(e,X) = X).
cnf(square, axiom, m(X,X) = e).
"""
SUBTERMS = ("--goal-defs", "--goal-subterm-defs")


def definitions(goal, *options):
    text = f"cnf(goal, negated_conjecture, {goal})."
    output = run_e("--cnf", "--tstp-out", *options, text=text).output
    return sorted(re.findall(r"\((\w+\(.*\))=esk\d+_0\)", output))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ((), []),
        (("--goal-defs",), ["f(g(a))", "h(b)"]),
        (("--goal-defs=Neg",), ["f(g(a))"]),
        (("--goal-defs=Neg", "--goal-subterm-defs"), ["f(esk1_0)", "g(a)"]),
    ],
)
def test_the_options_choose_the_terms(options, expected):
    assert definitions("~p(f(g(a)), X) | q(k(X, h(b)))", *options) == expected


@pytest.mark.parametrize("mode", ["--auto", "--guidance"])
def test_a_proof_that_uses_them_is_verified(mode):
    problem = GROUP + "cnf(goal, negated_conjecture, m(a,m(b,c)) != m(m(c,b),a))."
    run = run_e(mode, *SUBTERMS, "-p", text=problem)
    assert "introduced(definition)" in run.output
    assert not lemmata.check(problem.encode(), run.output).leaps


def test_an_answer_is_in_the_symbols_of_the_problem():
    problem = "fof(a, axiom, ![X]: r(X,X)). fof(q, question, ?[Y]: r(f(f(a)),Y))."
    assert "Tuple [[f(f(a))]|_]" in run_e("--auto", *SUBTERMS, "--answers=1", text=problem).output
