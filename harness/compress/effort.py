"""The search effort that a set of lemmas leaves, and the choice of the set that leaves the least.

    effort(L1..Ln) = |Γ, L1..Ln ⊢ C| + Σ |Γ, ¬C, earlier lemmas ⊢ Li|

in processed clauses under one frozen strategy. Every search has all of the problem's clauses. In a
lemma's search the lemma is the goal, and ¬C is one more hypothesis. That differs from psr, where C
stays the goal.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from lemmata.harness.compress.budget import Budget
from lemmata.harness.compress.derivation import Derivation, cheapest, even_cuts, shortest
from lemmata.harness.compress.graph import Fact, Step
from lemmata.harness.compress.guards import Guards
from lemmata.harness.compress.passes.reprove import promising_cuts
from lemmata.harness.compress.passes.unfold import unfolded
from lemmata.harness.compress.searches import Searcher
from lemmata.harness.lemmas.lemma import Lemma, sides
from lemmata.harness.lemmas.psr import NOT_RUN, Effort, Rating
from lemmata.harness.lemmas.strategy import frozen
from lemmata.harness.runs.job import Configuration, Limits
from lemmata.harness.tptp.files import Bundle
from lemmata.harness.tptp.printer import file_text
from lemmata.harness.tptp.problem import ParsedProblem
from lemmata.harness.tptp.statements import Statement

MAX_PSR = 2
MAX_LEMMAS = 6
PAIRED = 12
MAX_OTHERS = 250
TRIAL_SHARE = 0.3
"""No one set may use more than this of the time that is left."""


class Subproblem(NamedTuple):
    """One search: for a lemma, or with None for the theorem."""

    goal: Fact | None
    helpers: tuple[Fact, ...] = ()
    as_in_psr: bool = False


def lemma_statement(lemma: Fact, name: str) -> Statement:
    """As part of the goal, so that a goal-directed search turns to it early."""
    return Statement(lemma.language, name, "negated_conjecture", lemma.formula)


class EffortMeter:
    """Measures the baseline at once. If that ends unproved, its count is a lower bound."""

    def __init__(self, searcher: Searcher, strategy: Configuration, seconds: float) -> None:
        self.searcher, self.is_guided = searcher, strategy.guided
        facts = searcher.problem_clauses
        clauses = tuple(map(Fact.statement, facts))
        self.clauses = ParsedProblem(searcher.graph.declarations(facts), clauses)
        self._text = self.clauses.text()
        hypotheses = tuple(replace(clause, role="axiom") for clause in clauses)
        self._hypotheses = replace(self.clauses, statements=hypotheses).text()
        self._strategy = replace(frozen(strategy, Bundle(self._text.encode())), keeps_proof=False)
        self._known: dict[Subproblem, Effort] = {}
        self.baseline = self._search(Subproblem(None), Limits(seconds))

    def of(self, subproblem: Subproblem, allowance: int, budget: Budget) -> Effort:
        known = self._known.get(subproblem, NOT_RUN)
        if known.proved or known.processed >= allowance or budget.is_spent:
            return known
        return self._search(subproblem, Limits(budget.left, processed=allowance))

    def total(self, parts: Sequence[Subproblem], allowance: int, budget: Budget) -> int | None:
        """None unless all the parts are proved with fewer clauses than the allowance."""
        left = allowance
        for part in sorted(parts, key=lambda part: part not in self._known):
            effort = self.of(part, left, budget)
            left -= effort.processed
            if not effort.proved or left <= 0:
                return None
        return allowance - left

    def rating(self, lemma: Fact, budget: Budget) -> Rating | None:
        """None if there is no baseline to compare with, or no time to measure anything."""
        if not self.baseline.proved or not self.searcher.can_state(lemma):
            return None
        baseline = max(self.baseline.processed, 1)
        assumed = self.of(Subproblem(None, (lemma,), as_in_psr=True), MAX_PSR * baseline, budget)
        left = MAX_PSR * baseline - assumed.processed if assumed.proved else 0
        denied = self.of(Subproblem(lemma, as_in_psr=True), left, budget)
        rating = Rating(Lemma(lemma.formula), baseline, assumed, denied)
        return None if assumed is NOT_RUN else rating

    def proof_with(self, lemmas: Sequence[Fact], budget: Budget) -> Derivation | None:
        """The proof that the strategy finds with their help. Its leaves are clauses."""
        searcher, strategy = self.searcher, replace(self._strategy, keeps_proof=True)
        text = self._text_of(Subproblem(None, tuple(lemmas)))
        result = searcher.run(text, strategy, Limits(budget.left))
        if not result.proved:
            return None
        premises = [*searcher.problem_clauses, *lemmas]
        steps = [*searcher.absorb(result, premises), *(Step(fact, None) for fact in premises)]
        return shortest(steps, searcher.graph.contradiction)

    def _search(self, subproblem: Subproblem, limits: Limits) -> Effort:
        result = self.searcher.run(self._text_of(subproblem), self._strategy, limits)
        self._known[subproblem] = Effort.of(result)
        return self._known[subproblem]

    def _text_of(self, subproblem: Subproblem) -> str:
        def side(lemma: Fact, negated: bool) -> Statement:
            language = "tff" if self.searcher.graph.is_typed else "fof"
            return sides(Lemma(lemma.formula), language)[negated]

        goal, helpers, as_in_psr = subproblem
        added = [side(f, False) if as_in_psr else lemma_statement(f, f.name) for f in helpers]
        added += [side(goal, True)] if goal else []
        return (self._hypotheses if goal and not as_in_psr else self._text) + file_text((), added)


class LemmaChoice:
    """Hill climbing on the effort of a set of lemmas.

    A short proof's lemmas need not suit the search. So the candidates come from several proofs, of
    which the first is always the one that the strategy itself finds with the best set so far.
    """

    def __init__(self, meter: EffortMeter, guards: Guards) -> None:
        self.meter, self._guards = meter, guards
        self.lemmas: list[Fact] = []
        self.effort = meter.baseline.processed
        self.sets_measured = 0
        self._ancestors: dict[Fact, set[Fact]] = {}

    def climb(self, proofs: list[Derivation], budget: Budget) -> None:
        inferences = self.meter.searcher.inferences
        rankings = []
        for proof in budget.within(proofs):
            rankings.append(self._ranked(unfolded(proof, inferences, budget)))
            for chosen in self._starts(proof):
                self._attempt(chosen, budget)
        previous, others = None, None
        while self.lemmas is not previous and not budget.is_spent:
            previous = self.lemmas
            is_proved = self.lemmas or self.meter.baseline.proved
            if is_proved and (own := self.meter.proof_with(self.lemmas, budget)):
                rankings.insert(0, self._ranked(unfolded(own, inferences, budget)))
            ranked = _interleaved(rankings)
            for chosen in budget.share(0.5).within(self._neighbours(ranked)):
                self._attempt(chosen, budget)
            if self.lemmas is previous and not budget.is_spent:
                others = others or self._smallest(Derivation(cheapest(inferences.graph.steps)))
                for chosen in budget.share(0.7).within(self._neighbours(others)):
                    self._attempt(chosen, budget)
            for chosen in budget.within(self._further(ranked)):
                if self.lemmas is not previous:
                    break
                self._attempt(chosen, budget)

    def _ranked(self, proof: Derivation) -> list[Fact]:
        """The proof's lemmas, the most promising first."""
        lemmas = self._lemmas_of(proof)
        cuts = promising_cuts(self.meter.searcher.graph, proof)
        return [lemmas[fact] for fact in cuts if fact in lemmas]

    def _smallest(self, everything: Derivation) -> list[Fact]:
        lemmas = dict.fromkeys(self._lemmas_of(everything).values())
        return sorted(lemmas, key=lambda lemma: lemma.size)[:MAX_OTHERS]

    def _lemmas_of(self, derivation: Derivation) -> dict[Fact, Fact]:
        """The lemma that each clause states. Notes the lemmas that each one rests on."""
        readable = set(self._guards.readable(derivation))
        lemmas: dict[Fact, Fact] = {}
        above: dict[Fact, set[Fact]] = {}
        for fact, step in derivation.steps.items():
            above[fact] = set(() if step.parents else self._ancestors.get(fact, ()))
            above[fact].update(*(above[p] | {lemmas.get(p, p)} for p in step.parents))
            if fact in readable and self.meter.searcher.can_state(self._guards.lemma(fact)):
                lemmas[fact] = self._guards.lemma(fact)
                self._ancestors.setdefault(lemmas[fact], above[fact])
        return lemmas

    def _starts(self, proof: Derivation) -> Iterator[set[Fact]]:
        """No single lemma may pay where several do."""
        for count in (2, 4):
            cuts = even_cuts(proof, self._guards.readable(proof), count)
            yield set(map(self._guards.lemma, cuts)) & self._ancestors.keys()

    def _neighbours(self, ranked: list[Fact]) -> Iterator[set[Fact]]:
        """Drawn one at a time, so that each starts from the best set so far."""
        for lemma in self.lemmas:
            yield set(self.lemmas) - {lemma}
        for lemma in ranked:
            if lemma not in self.lemmas:
                yield {lemma}
                yield {*self.lemmas, lemma}

    def _further(self, ranked: list[Fact]) -> Iterator[set[Fact]]:
        """One lemma for another, then two at once, as neither may pay without the other."""
        for lemma in ranked:
            yield from ({*self.lemmas, lemma} - {other} for other in self.lemmas)
        for pair in combinations(ranked[:PAIRED], 2):
            yield {*self.lemmas[: MAX_LEMMAS - 2], *pair}

    def _attempt(self, chosen: Collection[Fact], budget: Budget) -> None:
        if not 0 < len(chosen) <= MAX_LEMMAS or budget.is_spent:
            return
        lemmas = sorted(chosen, key=lambda lemma: (len(self._ancestors[lemma]), lemma.name))
        # A lemma is offered only the lemmas that it rests on, so that most searches are reused.
        parts = [
            Subproblem(lemma, tuple(f for f in lemmas[:index] if f in self._ancestors[lemma]))
            for index, lemma in enumerate(lemmas)
        ]
        parts.insert(0, Subproblem(None, tuple(lemmas)))
        effort = self.meter.total(parts, self.effort, trial := budget.share(TRIAL_SHARE))
        self.sets_measured += effort is not None or not trial.is_spent
        if effort is not None:
            self.lemmas, self.effort = lemmas, effort


def _interleaved(rankings: list[list[Fact]]) -> list[Fact]:
    ranks = (pair for ranking in rankings for pair in enumerate(ranking))
    return list(dict.fromkeys(fact for _, fact in sorted(ranks, key=lambda pair: pair[0])))
