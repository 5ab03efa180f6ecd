import random
from functools import cache

import numpy as np
import pytest

from lemmata.sidecar.features.names import FEATURE_NAMES
from lemmata.sidecar.features.replay import Replay
from lemmata.sidecar.features.state import NO_BRIEFING
from lemmata.sidecar.wire import SCORE_BITS, FrameKind, LiteralFlag, Record
from tests.sidecar.frames import Batch, frame, random_term
from tests.sidecar.reference_features import FAMILIES, log
from tests.sidecar.reference_search import Clause, Literal, Search

SEEDS = range(8)
PREDICATES = {"p0": 0, "p1": 1, "p2": 2, "p4": 4, "def1": 1}
MARKS = (LiteralFlag.POSITIVE, LiteralFlag.SELECTED, LiteralFlag.MAXIMAL, LiteralFlag.ORIENTED)


class RandomPriors:
    """Invents a prior for most keys that it is asked for, and enters it in a model's table."""

    def __init__(self):
        self.table, self.asked = np.zeros(1 << 20, np.uint16), set()

    def __call__(self, key):
        home, tag = key >> 16 & len(self.table) - 1, key >> 40 & 0xFF
        if home not in self.asked and key % 3:
            self.table[home] = tag << 8 | 1 + key % 255
        self.asked.add(home)
        found, prior = divmod(int(self.table[home]), 256)
        return prior if found == tag else 0


def random_atom(generator, equations):
    if generator.random() < 0.1:
        return tuple(
            ("@", head, random_term(generator, 1)) for head in (5, 6)[: generator.randint(1, 2)]
        )
    if generator.random() < equations:
        sides = [random_term(generator, 2), ("f", random_term(generator, 1))]
        return tuple(generator.sample(sides, 2))
    name, arity = generator.choice(list(PREDICATES.items()))
    return ((name, *(random_term(generator, generator.randrange(3)) for _ in range(arity))),)


def random_clauses(generator):
    """Few atoms, and some clauses twice, so that a search often meets what it has seen."""
    equations, longest = generator.random(), generator.choice([2, 3, 5])
    atoms, earlier = [random_atom(generator, equations) for _ in range(25)], []
    while True:
        chosen = generator.sample(atoms, generator.randint(1, longest))
        flags = (sum(mark for mark in MARKS if generator.random() < 0.45) for _ in chosen)
        earlier.append(list(map(Literal, flags, chosen, strict=False)))
        yield generator.choice([earlier[-1], earlier[-1], generator.choice(earlier)])


def features(batch, *arguments):
    replay = Replay.of(batch.frame() + frame(FrameKind.PROOF), *arguments)
    rows = replay.features(replay.scored)
    return [dict(zip(FEATURE_NAMES, row.tolist(), strict=True)) for row in rows]


@cache
def random_search(seed):
    """For each scored clause, the kernels' features, and the reference's by family."""
    generator, batch, expected = random.Random(seed), Batch(), []
    # One key of a predicate numbered 0 collides with the hash of a variable.
    batch.tokens(("unused",), {})
    source = random_clauses(generator)
    kept = [Clause(next(source), is_goal=True) for _ in range(generator.randint(1, 3))]
    for _ in range(generator.randint(2, 14)):
        rank, score = generator.randrange(300), generator.randrange(100, 250)
        kept.append(Clause(next(source), rank=rank, score=score))
    search = Search(list(kept), RandomPriors())

    def send(kind, clause):
        literals = [(literal.flags, *literal.sides) for literal in clause.literals]
        flags, steps = (
            clause.is_goal + 2 * clause.truncated + 4 * clause.has_higher_order_unifier,
            (clause.rule, clause.rewrites, clause.reflects),
        )
        batch.add(kind, literals, flags, list(map(kept.index, clause.parents)), steps=steps)
        if kind == Record.PROCESSED:
            search.processed.append(clause)
            kept.append(clause)
        else:
            expected.append({family: family(search, clause) for family in FAMILIES})
            search.generated.append(clause)

    for clause in search.inputs:
        send(Record.INPUT, clause)
    for _ in range(50):
        clause = Clause(
            next(source),
            generator.choices(kept, k=generator.randint(1, 3)),
            is_goal=generator.random() < 0.3,
            truncated=generator.random() < 0.1,
            has_higher_order_unifier=generator.random() < 0.2,
            rule=generator.randint(1, 10),
            rewrites=generator.randrange(3),
            reflects=generator.randrange(3),
            born=len(search.processed),
        )
        send(generator.choice([Record.NEW, Record.PROCESSED]), clause)
    relevance = np.array([each.rank << SCORE_BITS | each.score for each in search.inputs], np.int32)
    found = features(batch, search.prior.table, NO_BRIEFING._replace(relevance=relevance))
    return list(zip(found, expected, strict=True))


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_kernels_agree_with_the_obvious_definitions(family):
    for seed in SEEDS:
        for found, expected in random_search(seed):
            wanted = {name: min(value, 255) for name, value in expected[family].items()}
            assert {name: found[name] for name in wanted} == wanted


def test_every_feature_has_one_reference_and_varies_in_these_searches():
    _, expected = random_search(0)[0]
    assert sorted(name for family in expected.values() for name in family) == sorted(FEATURE_NAMES)
    rows = [found for seed in SEEDS for found, _ in random_search(seed)]
    assert [name for name in FEATURE_NAMES if len({row[name] for row in rows}) < 2] == []


def test_a_variant_counts_as_generated_before_and_an_instance_does_not():
    p, q = (True, ("p1", 0, 1)), (False, ("f", 0), ("a",))
    batch = Batch()
    batch.add(Record.INPUT, [p, q])
    batch.add(Record.NEW, [(False, ("a",), ("f", 7)), (True, ("p1", 7, 3))])
    batch.add(Record.NEW, [(True, ("p1", 0, 0)), q])
    assert [row["times_generated"] for row in features(batch)] == [0, log(1), 0]


def test_derivation_features_follow_the_parents():
    batch = Batch()
    for number, name in enumerate("abc"):
        batch.add(Record.INPUT, [(True, ("p1", (name,), 0))], goal=number == 0)
    derived = [(True, ("p2", ("a",), ("b",)))]
    batch.add(Record.NEW, derived, parents=[0, 1])
    batch.add(Record.PROCESSED, derived, parents=[0, 1])
    batch.add(Record.NEW, [], parents=[2, 3])
    row = features(batch)[-1]
    assert (row["depth"], row["goal_distance"], row["second_depth"]) == (2, 2, 1)
    assert (row["axiom_ancestors"], row["goal_ancestors"], row["leaves"]) == (2, 1, log(3))
