import pytest

from lemmata.harness.check.checker import check
from lemmata.harness.check.clauses import as_clause
from lemmata.harness.compress.budget import Budget
from lemmata.harness.compress.derivation import shortest
from lemmata.harness.compress.graph import FactGraph
from lemmata.harness.compress.inferences import Inferences
from lemmata.harness.compress.passes.clausification import terse
from lemmata.harness.compress.passes.lower import lowered
from lemmata.harness.compress.passes.reorder import narrowed, reordered
from lemmata.harness.compress.passes.shortcut import with_shortcuts
from lemmata.harness.compress.passes.splice import spliced
from lemmata.harness.compress.passes.unfold import folded, unfolded
from lemmata.harness.compress.tstp import absorb, proof_of
from lemmata.harness.tptp.parser import parse_formula
from lemmata.harness.tptp.problem import parse_problem
from lemmata.harness.tptp.proof import parse_proof, proof_length
from tests.compress.cases import (
    UNION,
    absorbed,
    e_output,
    guarded_chain,
    random_clauses,
    resolution,
    wasteful_chain,
)

AMPLE = 1000


def verified(inferences, derivation):
    """By the checker's calculus alone, which must count what the compressor counts."""
    checked = check(inferences.graph.problem, proof_of(inferences.graph, derivation))
    assert not checked.leaps
    assert checked.length <= derivation.length
    return checked


def empty_graph():
    graph = FactGraph(parse_problem(""), "problem.p")
    return graph, lambda text: graph.clause(as_clause(parse_formula(text)))


def test_variants_are_one_fact_and_other_clauses_are_not():
    _, fact = empty_graph()
    assert fact("p(X,Y) | f(X) != a") is fact("a != f(Z) | p(Z,X)")
    assert fact("p(X,Y) | f(X) != a") is not fact("p(X,Y) | f(Y) != a")
    assert fact("p(X,Y)") is not fact("~p(X,Y)")


@pytest.mark.parametrize(
    ("first", "second", "result"),
    [
        ("~p(X) | ~p(a) | q(X)", "p(a) | r", "q(a) | r"),
        ("f(X) != X | q(X)", "a = f(a)", "q(a)"),
        ("p(X) | ~q(X) | r", "q(Y) | p(Y)", "p(X) | r"),
        ("p(f(a),f(a))", "f(X) = X", "p(a,f(a))"),
    ],
)
def test_single_inferences(first, second, result):
    graph, fact = empty_graph()
    outcomes = Inferences(graph).among([fact(first), fact(second)])
    assert fact(result) in {graph.clause(outcome.clause) for outcome in outcomes}


def test_the_skolem_symbols_of_two_searches_are_kept_apart():
    inferences, _ = absorbed(UNION)
    graph = inferences.graph
    first = set(graph.new_symbols)
    swapped = e_output(UNION).replace("esk1_0", "esk9_0").replace("esk2_0", "esk1_0")
    second = shortest(absorb(graph, parse_proof(swapped)).steps, graph.contradiction)
    assert all(first.isdisjoint(fact.symbols) for fact in second.steps)
    verified(inferences, shortest(graph.steps, graph.contradiction))


def test_a_guard_is_removed_once_after_lowering():
    inferences, proof = absorbed(guarded_chain(6), wasteful_chain(6))
    assert (proof.length, proof.lowered_length) == (13, 8)
    assert verified(inferences, lowered(proof, inferences, Budget(AMPLE))).length == 8


def test_reordering_brings_guards_together_too():
    inferences, proof = absorbed(guarded_chain(4), wasteful_chain(4))
    assert verified(inferences, reordered(proof, inferences, Budget(AMPLE))).length < proof.length


def test_narrowing_removes_a_condition_before_it_is_carried_along():
    problem = """
    cnf(a, axiom, ~big(f(f(f(c)))) | p). cnf(b, axiom, ~p | q). cnf(c, axiom, big(f(f(f(c))))).
    cnf(d, axiom, ~q).
    """
    wide = [
        resolution("s1", "~big(f(f(f(c)))) | q", "b", "a"),
        resolution("s2", "q", "s1", "c"),
        resolution("s3", "$false", "d", "s2"),
    ]
    inferences, proof = absorbed(problem, "\n".join([problem, *wide]))
    narrow = narrowed(proof, inferences, Budget(AMPLE))
    assert verified(inferences, narrow).length == 3
    assert all("big" not in fact.symbols for fact in narrow.derived)


def test_folding_and_terse_clausification_save_symbols_and_hide_no_inference():
    inferences, proof = absorbed(UNION)
    proof = unfolded(proof, inferences)
    forms = [proof, terse(proof), folded(terse(proof), inferences, proof.size // 2)]
    checked = [verified(inferences, form) for form in forms]
    assert checked[0].size > checked[1].size > checked[2].size
    assert len({each.length for each in checked}) == 1


def test_a_subsumed_step_gives_way_to_the_general_clause():
    problem = """
    cnf(general, axiom, p(X)). cnf(there, axiom, ~p(b) | q). cnf(back, axiom, ~q | p(a)).
    cnf(goal, axiom, ~p(a)).
    """
    detour = [
        resolution("s1", "q", "there", "general"),
        resolution("s2", "p(a)", "back", "s1"),
        resolution("s3", "$false", "goal", "s2"),
    ]
    inferences, proof = absorbed(problem, "\n".join([problem, *detour]))
    short = spliced(with_shortcuts(proof, inferences, Budget(AMPLE)), inferences, Budget(AMPLE))
    assert verified(inferences, short).length == 1
    assert short.premise_names == ["general", "goal"]


def test_a_deep_proof_loses_its_repeated_steps():
    problem = "cnf(s0, axiom, p). cnf(there, axiom, ~p | q). cnf(back, axiom, ~q | p)."
    problem += "cnf(goal, axiom, ~q)."
    turns = [("p", "back"), ("q", "there")]
    steps = [resolution(f"s{n}", *turns[n % 2], f"s{n - 1}") for n in range(1, 2002)]
    steps.append(resolution("end", "$false", "goal", "s2001"))
    assert verified(*absorbed(problem, "\n".join([problem, *steps]))).length == 2


def test_every_pass_keeps_a_random_proof_valid_and_no_longer():
    proofs = 0
    for seed in range(40):
        text = random_clauses(seed)
        output = e_output(text)
        if "CNFRefutation" not in output or proof_length(output) > 25:
            continue
        proofs += 1
        inferences, proof = absorbed(text, output)
        proof = unfolded(proof, inferences)
        for one_pass in (lowered, reordered, with_shortcuts, spliced, narrowed):
            after = one_pass(proof, inferences, Budget(0.1))
            assert verified(inferences, after).length <= proof.length, (seed, one_pass)
            proof = after
        # With no room, the inferences may nest so deep that the checker needs z3.
        graph = inferences.graph
        tight = check(graph.problem, proof_of(graph, folded(proof, inferences, 0)))
        assert tight.size <= verified(inferences, proof).size
    assert proofs >= 6
