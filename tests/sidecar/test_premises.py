"""The ranker's kernels against slow, obvious references, on seeded random problems.

A term is a variable's number, or (symbol, *arguments). A symbol is a name or a `Connective`.
"""

import math
import random
import zlib

import numpy as np
import pytest

from lemmata.errors import LemmataError
from lemmata.harness.learn.library import ProvedGoal, build_lexicon, build_library
from lemmata.sidecar.premises import library, relevance
from lemmata.sidecar.premises.formulas import CONNECTIVES, keys_of, read_formulas
from lemmata.sidecar.premises.lexicon import recognise
from lemmata.sidecar.premises.ranker import FIRST_FEATURES, NO_LEXICON, NO_LIBRARY
from lemmata.sidecar.premises.ranking import Goal
from lemmata.sidecar.premises.relevance import Form, Match, Pattern, Support
from lemmata.sidecar.wire import ARITY_BITS, Connective, FrameKind, Role, read_frame
from tests.sidecar.frames import frame

SEEDS = range(12)


def subterms(term):
    yield term
    for argument in () if isinstance(term, int) else term[1:]:
        yield from subterms(argument)


def symbols(term):
    found = (t[0] for t in subterms(term) if isinstance(t, tuple) and isinstance(t[0], str))
    return list(dict.fromkeys(found))


def request(formulas, rename=lambda name: name):
    """The last formula is the conjecture."""
    names = list(dict.fromkeys(name for each in formulas for name in symbols(each)))
    table, words = [], []
    for number, formula in enumerate(formulas, 1):
        variables, start = {}, len(words)
        for term in subterms(formula):
            if isinstance(term, int):
                words.append(-1 - variables.setdefault(term, len(variables)))
            else:
                symbol = CONNECTIVES + names.index(term[0]) if term[0] in names else term[0]
                words.append(symbol << ARITY_BITS | len(term) - 1)
        table += [Role.CONJECTURE * (number == len(formulas)), 0, len(words) - start]
    hashes = [zlib.crc32(rename(name).encode()) >> 1 for name in names]
    return frame(FrameKind.PLAN, [*hashes, *table, *words], len(names), 0, len(formulas), text="")


def read(formulas, **options):
    return read_formulas(read_frame(request(formulas, **options)))[0]


def random_term(generator, depth):
    if depth == 0 or generator.random() < 0.35:
        return generator.choice([0, 1, 2, ("a",), ("b",)])
    name, arity = generator.choice([("f", 1), ("g", 2), ("h", 1), ("k", 2), ("m", 3)])
    return (name, *(random_term(generator, depth - 1) for _ in range(arity)))


def random_formula(generator, depth=2):
    if depth == 0:
        head, arity = generator.choice([("p", 1), ("q", 2), ("r", 1), (Connective.EQUAL, 2)])
        return (head, *(random_term(generator, 2) for _ in range(arity)))
    connective = Connective(generator.randint(Connective.NOT, Connective.EXISTS))
    arity = 2 if Connective.AND <= connective <= Connective.EQUIVALENT else 1
    return (connective, *(random_formula(generator, depth - 1) for _ in range(arity)))


def random_problem(seed, size=25):
    generator = random.Random(seed)
    return [random_formula(generator, generator.randint(0, 2)) for _ in range(size)]


def atoms(formula, polarity=1):
    head, *parts = formula
    if isinstance(head, str) or head == Connective.EQUAL:
        return [(formula, polarity)]
    signs = {Connective.NOT: [-1], Connective.IMPLIES: [-1, 1], Connective.EQUIVALENT: [0, 0]}
    pairs = zip(parts, signs.get(head, [1, 1]), strict=False)
    return [atom for part, sign in pairs for atom in atoms(part, polarity * sign)]


def rarities(problem):
    counts = {
        name: sum(name in symbols(f) for f in problem) for f in problem for name in symbols(f)
    }
    found = {name: math.log((len(problem) + 1) / count) for name, count in counts.items()}
    return found | {Connective.EQUAL: 0.5}


@pytest.mark.parametrize("seed", SEEDS)
def test_shapes_ignore_names_and_keys_do_not(seed):
    problem = random_problem(seed)
    plain, renamed = read(problem), read(problem, rename=str.upper)
    closed = read([(Connective.FOR_ALL, formula) for formula in problem])
    assert np.array_equal(plain.shapes, renamed.shapes)
    assert np.array_equal(keys_of(plain), keys_of(closed))
    assert list(keys_of(plain) == keys_of(renamed)) == [not symbols(f) for f in problem]


@pytest.mark.parametrize("seed", SEEDS)
def test_forms_count_atoms_by_polarity(seed):
    *axioms, _ = problem = random_problem(seed)
    forms = Goal(read(problem)).forms
    for row, polarity in (
        (Form.POSITIVE_ATOMS, 1),
        (Form.NEGATIVE_ATOMS, -1),
        (Form.TWO_WAY_ATOMS, 0),
    ):
        assert list(forms[row, :-1]) == [[p for _, p in atoms(f)].count(polarity) for f in axioms]
    variables = [len({t for t in subterms(f) if isinstance(t, int)}) for f in problem]
    assert list(forms[Form.VARIABLES]) == variables


def test_definitions_are_recognised():
    equivalent, equal, implies = Connective.EQUIVALENT, Connective.EQUAL, Connective.IMPLIES
    problem = [
        (equivalent, ("q", 0, 1), ("p", ("g", 0, 1))),
        (implies, ("p", 0), (equal, ("h", ("a",)), ("f", 0))),
        (equivalent, (equal, 2, ("g", 0, 1)), ("r", ("h", 2))),
        (implies, (equal, ("f", 0), 1), ("p", ("a",))),
        ("p", ("a",)),
    ]
    names = list(dict.fromkeys(name for each in problem for name in symbols(each)))
    defined = [names[n - CONNECTIVES] if n else None for n in Goal(read(problem)).defined]
    assert defined == ["q", "f", "g", None, None]


def patterns(formula):
    def blanked(term):
        return "*" if isinstance(term, int) else (term[0], *map(blanked, term[1:]))

    for atom, _ in atoms(formula):
        for head, *arguments in (t for t in subterms(atom) if isinstance(t, tuple)):
            yield Pattern.SYMBOL, head
            for place, argument in enumerate(arguments):
                if isinstance(argument, tuple):
                    yield Pattern.PAIR, head, place * isinstance(head, str), argument[0]
            if arguments:
                yield Pattern.TERM, blanked((head, *arguments))


@pytest.mark.parametrize("seed", SEEDS)
def test_patterns_shared_with_the_goal(seed):
    problem = random_problem(seed)
    _, kinds, found, found_in = Goal(read(problem)).patterns
    for number, formula in enumerate(problem):
        shared = set(patterns(formula)) & set(patterns(problem[-1]))
        assert sorted(kinds[found[found_in == number]]) == sorted(each[0] for each in shared)


def generalises(term, instance):
    if isinstance(term, int):
        return True
    return (
        isinstance(instance, tuple)
        and term[0] == instance[0]
        and all(map(generalises, term[1:], instance[1:], strict=False))
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_terms_that_have_an_instance_in_the_goal(seed):
    problem = random_problem(seed)
    goal, rarity, wanted = Goal(read(problem)), rarities(problem), atoms(problem[-1], -1)
    instances = [term for atom, _ in wanted for term in subterms(atom)]
    table = relevance.match_goal(goal.formulas, goal.mask, goal.inside, goal.rarity)
    for row, formula in zip(table.T, problem[:-1], strict=False):
        weights = [
            sum(rarity[t[0]] for t in subterms(term) if isinstance(t, tuple))
            for atom, _ in atoms(formula)
            for term in subterms(atom)
            if any(generalises(term, instance) for instance in instances)
        ]
        opposed = sum(
            any(generalises(atom, other) and sign * other_sign <= 0 for other, other_sign in wanted)
            for atom, sign in atoms(formula)
        )
        assert row[Match.BEST_MATCHED] == pytest.approx(max(weights, default=0), rel=1e-4)
        assert row[Match.OPPOSED_ATOMS] == opposed


@pytest.mark.parametrize("seed", SEEDS)
def test_support_comes_from_the_other_formulas(seed):
    problem = random_problem(seed)
    strengths = np.random.default_rng(seed).random(len(problem), np.float32)
    strengths[-1] = 1
    table, rarity = Goal(read(problem)).support(strengths)[0], rarities(problem)
    for number, formula in enumerate(problem):
        others = [
            (f, s) for n, (f, s) in enumerate(zip(problem, strengths, strict=True)) if n != number
        ]
        lent = {
            name: max((s for f, s in others if name in symbols(f)), default=0)
            for name in symbols(formula)
        }
        total = sum(rarity[name] * given for name, given in lent.items())
        assert table[Support.LENT, number] == pytest.approx(total, rel=1e-4)
        assert table[Support.LEAST, number] == min(lent.values(), default=1)


def theory(seed):
    generator = random.Random(seed)
    return [random_formula(generator) for _ in range(40)]


@pytest.mark.parametrize("seed", SEEDS)
def test_renamed_symbols_are_recognised_and_a_strangers_are_not(seed):
    known = theory(seed)
    lexicon = build_lexicon([read(known)], NO_LEXICON)
    swapped = {"f": "h", "h": "f", "p": "r", "r": "p"}
    part = random.Random(seed).sample(known, 30)
    for rename in (str.upper, lambda name: swapped.get(name, name)):
        recognised = recognise(read(part, rename=rename), lexicon)
        assert np.array_equal(recognised.names, read(part).names)
    stranger = read(theory(seed + 100), rename=str.upper)
    assert np.array_equal(recognise(stranger, lexicon).names, stranger.names)


def proved(axioms, conjecture, *used):
    return ProvedGoal.of(Goal(read([*axioms, conjecture])), np.isin(range(len(axioms) + 1), used))


def test_near_theorems_vote_for_their_premises_and_no_problem_for_its_own():
    axioms = theory(0)
    near, far, goal = ("p", ("f", ("a",))), ("r", ("h", ("b",))), ("p", ("f", ("f", ("a",))))
    others = [proved(axioms, near, 3), proved(axioms, far, 5)]
    problem = Goal(read([*axioms, near, goal]))
    without = problem.by_library(build_library(others, NO_LIBRARY))
    assert list(np.flatnonzero(without["vote_of_all"])) == [3]
    assert list(np.flatnonzero(without["vote_for_itself"])) == [len(axioms)]
    assert list(np.flatnonzero(without["statement_used"])) == [3, 5]

    known = build_library([proved([*axioms, near], goal, 7)], build_library(others, NO_LIBRARY))
    within = problem.by_library(known)
    assert list(np.flatnonzero(within["vote_of_all"])) == [3]
    for identity in library.IDENTITIES[:2]:
        assert np.array_equal(within[f"{identity}_used"], without[f"{identity}_used"])


def test_every_feature_that_is_computed_is_in_the_table():
    goal = Goal(read(random_problem(0)))
    columns = goal.by_itself() | goal.by_patterns() | goal.by_matching() | goal.by_symbols()
    columns |= goal.by_order(columns["likeness"]) | goal.by_library(NO_LIBRARY)
    assert sorted(columns) == sorted(FIRST_FEATURES)


def fuzz(rounds):
    """Damaged requests are refused or described. Returns how many were described."""
    generator, described = random.Random(0), 0
    lexicon = build_lexicon([read(theory(0))], NO_LEXICON)
    for _ in range(rounds):
        words = np.frombuffer(request(theory(0)[:8]), np.int32).copy()
        for _ in range(generator.randint(1, 4)):
            values = [-1, 0, 1, 63, -(2**31), 2**31 - 1, generator.randrange(-70, 1400)]
            words[generator.randrange(4, len(words))] = generator.choice(values)
        try:
            formulas, _ = read_formulas(read_frame(words.tobytes()))
        except LemmataError:
            continue
        if formulas.conjectures().any():
            described += len(Goal(recognise(formulas, lexicon)).first_features(NO_LIBRARY)) > 0
    return described


def test_a_damaged_request_is_refused_or_ranked():
    assert 100 < fuzz(600) < 600
