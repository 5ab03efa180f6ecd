"""Confirms a step between clauses by doing its inferences again.

E prints a chain such as `cn(rw(spm(a, b), c))` without the clauses in between. This searches the
results of each inference in turn for a clause that subsumes the step's own. It follows first
choices first, then paths with one other choice, and so on. A rule's name only says what to try.
"""

import heapq
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain, count, islice
from typing import NamedTuple

from lemmata.harness.check.calculus import Calculus, resolve_modulo_ac
from lemmata.harness.check.clauses import Clause, Literal, Shapes, clause, is_tautology, sides
from lemmata.harness.check.clausify import clause_of
from lemmata.harness.check.unification import substitute
from lemmata.harness.tptp.statements import Inference, Source, parts
from lemmata.harness.tptp.terms import IFF, LOGICAL, TRUE, Term, subterms

_Results = Callable[[Clause], Iterator[Clause]]
_MAX_WAYS = 4
_MAX_FILLERS = 3
_AC, _SPLITTING = "ar", "apply_def"
_GENERATING = frozenset({"pm", "spm", "er", "ef", "of"})


@dataclass(frozen=True, slots=True)
class _Link:
    """One inference of a chain."""

    inference: Inference
    results: _Results
    detour: int
    """The cost of passing over a result. Zero where no result is likelier than another."""

    def choices(self, current: Clause) -> Iterator[Clause]:
        """Doing nothing comes last: dropping a repeated literal may have done the rule's work."""
        return chain(self.results(current), [current])


class _Path(NamedTuple):
    """The last inference of a path, its result, and the path before it."""

    inference: Inference
    result: Clause
    earlier: _Path | None


def inferences_needed(
    source: Source | None, premises: Mapping[str, Term], goal: Clause, calculus: Calculus
) -> int | None:
    """How many inferences lead from the premises to the goal. None if no way was found.

    One that changes nothing does not count, and a strict instance or weakening at the end does.
    """
    given = [members for members in map(clause_of, premises.values()) if members is not None]
    if is_tautology(goal) or (len(given) == 1 and calculus.are_variants(given[0], goal)):
        return 0
    is_flat = isinstance(source, Inference) and len(source.parents) >= len(given) > 2
    if is_flat and calculus.propagates(given, goal):
        return len(given) - 1
    found = _search(source, premises, goal, calculus)
    if found is None:
        return None
    current, path = found
    changes = []
    for inference, result in path:
        changes += [inference.rule] * (result != current)
        current = result
    # A clause is split once, into however many parts.
    splits = changes.count(_SPLITTING)
    is_weakened = not calculus.are_variants(calculus.evaluate(current), calculus.evaluate(goal))
    return len(changes) - splits + bool(splits) + is_weakened


def trace(
    source: Source | None, premises: Mapping[str, Term], goal: Clause, calculus: Calculus
) -> list[tuple[Inference, Clause]] | None:
    """The inferences with their results, of which the last subsumes the goal.

    An inference with several side premises comes once for each, with that one as its second parent.
    """
    found = _search(source, premises, goal, calculus)
    return found[1] if found else None


def _search(
    source: Source | None, premises: Mapping[str, Term], goal: Clause, calculus: Calculus
) -> tuple[Clause, list[tuple[Inference, Clause]]] | None:
    """The clause that the chain starts from, and a path from there to the goal."""
    inferences: list[Inference] = []
    while isinstance(source, Inference) and source.parents:
        inferences += reversed(_single_inferences(source))
        source = source.parents[0]
    start = clause_of(premises[source]) if isinstance(source, str) else None
    if start is None:
        return None

    cited = [clause_of(premises[name]) or () for i in inferences for name in _sides(i)]
    conditions = _conditions(goal, cited)
    new_rules = partial(_Rules, calculus, goal, conditions)

    def links(rules: _Rules) -> list[_Link]:
        return [
            _Link(inference, results, int(inference.rule not in _GENERATING))
            for inference in reversed(inferences)
            if (results := rules.bind(inference.rule, [premises[p] for p in _sides(inference)]))
        ]

    def attempts() -> Iterator[list[list[_Link]]]:
        chains = [links(rules := new_rules(None))]
        if rules.has_open_variables:
            fillers = _constants(*sides(goal), *premises.values())[:_MAX_FILLERS]
            chains += [links(new_rules(filler)) for filler in fillers]
        yield chains
        if rules.has_heeded_names:
            yield [links(new_rules(None, heeds_names=False))]

    bare = _without(start, conditions)
    for chains in attempts():
        ends = ((calculus.evaluate(end), last) for end, last in _ends(bare, chains))
        found = (pair for pair in ends if calculus.subsumes(pair[0], goal))
        # A single inference has few results, and one may be the goal itself where the first is not.
        if ways := list(islice(found, _MAX_WAYS if len(inferences) == 1 else 1)):
            _, last = max(ways, key=lambda way: calculus.are_variants(way[0], goal))
            return start, _with_conditions(start, last, conditions, premises)
    return None


def _conditions(goal: Clause, side_premises: list[Clause]) -> set[Literal]:
    """Propositions that side premises pass on to the goal, as when a proof splits into cases.

    The goal holds if one of them does, so they may be taken as false, and left out of the premises.
    """
    passed_on = {member for side in side_premises if len(side) > 1 for member in side}
    found = {m for m in goal if m in passed_on and m.right is TRUE and not m.left.args}
    return {member for member in found if not member.left.is_variable}


def _without(members: Clause, conditions: set[Literal]) -> Clause:
    return tuple(member for member in members if member not in conditions)


def _with_conditions(
    start: Clause, last: _Path | None, conditions: set[Literal], premises: Mapping[str, Term]
) -> list[tuple[Inference, Clause]]:
    """The path from its start, with each result under the conditions of its premises."""
    backwards = []
    while last:
        backwards.append(last)
        last = last.earlier
    path, previous = [], start
    for inference, result, _ in reversed(backwards):
        used = [previous, *(clause_of(premises[name]) or () for name in _sides(inference))]
        result = clause([*result, *(m for members in used for m in members if m in conditions)])
        previous = previous if set(result) == set(previous) else result
        path.append((inference, previous))
    return path


def _sides(inference: Inference) -> list[str]:
    return [p for side in inference.parents[1:] for p in parts(side) if isinstance(p, str)]


def _single_inferences(inference: Inference) -> list[Inference]:
    names = _sides(inference)
    if len(names) < 2 or inference.rule == _AC:
        return [inference]
    return [Inference(inference.rule, inference.status, (inference.parents[0], n)) for n in names]


class _Rules:
    """The rules of the calculus to try for an inference: one for a name of E's, or else all."""

    def __init__(
        self,
        calculus: Calculus,
        goal: Clause,
        conditions: set[Literal],
        filler: Term | None,
        *,
        heeds_names: bool = True,
    ) -> None:
        self._filler = filler
        self._conditions = conditions
        self._calculus = calculus
        self._heeds_names = heeds_names
        self._normal = Shapes(sides(goal))
        self._numbers = count()
        self.has_open_variables = False
        self.has_heeded_names = False

    def bind(self, rule: str, others: list[Term]) -> _Results | None:
        """The chain's next inference, as a function of its main premise. None passes over it."""
        calculus = self._calculus
        clauses = [_without(c, self._conditions) for c in map(clause_of, others) if c is not None]
        if rule == _AC and others:
            return partial(resolve_modulo_ac, laws=clauses, calculus=calculus)
        if rule == _SPLITTING and others and others[0].symbol == IFF:
            name, body = map(clause_of, others[0].args)
            return partial(calculus.split, name=name, body=body) if name and body else None
        if others and not clauses:
            return None
        rules = self._binary(clauses[0], rule == "rw") if others else self._unary()
        if self._heeds_names and (rule in rules or (rule == "cn" and not others)):
            self.has_heeded_names = True
            return rules.get(rule)
        return lambda current: chain.from_iterable(results(current) for results in rules.values())

    def _unary(self) -> dict[str, _Results]:
        calculus = self._calculus
        return {
            "er": calculus.resolve_equation,
            "of": calculus.factor,
            "ef": calculus.factor_equations,
            "condense": calculus.condense,
        }

    def _binary(self, side: Clause, is_rewrite: bool) -> dict[str, _Results]:
        calculus = self._calculus
        side = _renamed(side, next(self._numbers))
        return {
            "csr": partial(calculus.cut, using=side),
            "": partial(calculus.resolve, using=side),
            "rw": self._rewriting(side, is_rewrite and self._heeds_names),
            "spm": partial(calculus.paramodulate, using=side, everywhere=True),
            "spm reversed": partial(calculus.paramodulate, side, everywhere=True),
            "pm": partial(calculus.paramodulate, using=side, everywhere=False),
            "pm reversed": partial(calculus.paramodulate, side, everywhere=False),
            "sr": partial(calculus.reflect, unit=side),
        }

    def _rewriting(self, unit: Clause, is_certain: bool) -> _Results:
        """For a variable that only the right side has, E puts a constant that it does not print.

        With no filler to guess it, the variable stays open, and the rewrites after it unify.
        """
        rewrite = partial(
            self._calculus.rewrite, unit=unit, normal=self._normal, filler=self._filler
        )
        narrow = partial(self._calculus.paramodulate, using=unit, everywhere=False)
        if not (is_certain and unit):
            return rewrite
        if self.has_open_variables:
            return lambda current: chain(rewrite(current), narrow(current))
        left, right = (set(_variables(side)) for side in sides(unit)[:2])
        self.has_open_variables = self._filler is None and not right <= left
        return rewrite


def _variables(*terms: Term) -> list[Term]:
    return [term for term in subterms(*terms) if term.is_variable]


def _constants(*formulas: Term) -> list[Term]:
    inside = (t for t in subterms(*formulas) if t.symbol not in LOGICAL)
    return list({a: None for term in inside for a in term.args if not (a.args or a.is_variable)})


def _renamed(members: Clause, number: int) -> Clause:
    variables = _variables(*sides(members))
    return substitute(members, {v: Term(f"{v.symbol}'{number}", (), v.sort) for v in variables})


def _ends(start: Clause, chains: list[list[_Link]]) -> Iterator[tuple[Clause, _Path | None]]:
    """The clauses that the chains can end in, by the fewest detours first."""
    order = count(0, -1)
    seen: set[tuple[int, int, frozenset[object]]] = set()
    queue: list[tuple[int, int, int, int, Iterator[Clause], _Path | None]]
    queue = [(0, next(order), which, 0, iter([start]), None) for which in range(len(chains))]
    heapq.heapify(queue)
    while queue:
        detours, _, which, done, choices, path = heapq.heappop(queue)
        current = next(choices, None)
        if current is None:
            continue
        links = chains[which]
        detour = links[done - 1].detour if done else 0
        heapq.heappush(queue, (detours + detour, next(order), which, done, choices, path))
        if (state := (which, done, frozenset(current))) in seen:
            continue
        seen.add(state)
        if done:
            path = _Path(links[done - 1].inference, current, path)
        if done == len(links):
            yield current, path
        else:
            following = links[done].choices(current)
            heapq.heappush(queue, (detours, next(order), which, done + 1, following, path))
