"""Proving again, under varied strategies: the whole theorem, or the pieces above and below a cut.

E pays for a type guard each time that it removes one, and lowering will save all but one of those
inferences. So a new proof is judged by its lowered length, and may be taken up although it is
longer than the best so far.
"""

import random
from collections.abc import Iterator

from lemmata.harness.compress.budget import Budget
from lemmata.harness.compress.derivation import Derivation, shortest
from lemmata.harness.compress.graph import Fact, FactGraph
from lemmata.harness.compress.passes.splice import improved
from lemmata.harness.compress.searches import Searcher
from lemmata.harness.compress.tstp import proof_of, step_names
from lemmata.harness.learn.strategies import DECISIONS, DEFAULT_STRATEGY, variation
from lemmata.harness.lemmas.model import predict_lemmas
from lemmata.harness.runs.job import Configuration, Limits
from lemmata.harness.runs.result import Result

FIRST_SECONDS = 0.06
"""For each search. It doubles after a round in which few succeeded."""
MIN_SUCCESS = 0.25
MARGIN = 1.15
SELECTIONS = 3
PROOFS_KEPT = 5
"""Reading a proof costs more than finding one, so only the most promising of a round are read."""
CUTS = 4
MIN_PIECE = 4

CHANGES = 6
GUIDED_SHARE = 0.2
AUTOMATIC_SHARE = 0.25
# These add inferences of their own, or drop premises that were chosen with care.
UNWANTED = ("--split", "--goal-", "--sine", "--condense", "--guidance", "-H", "-F")
# Taking old clauses often makes proofs shallow.
QUEUES = (
    "-H(1.FIFOWeight(ConstPrio),1.Clauseweight(ConstPrio,1,1,1))",
    "-H(1.FIFOWeight(SimulateSOS),2.Refinedweight(SimulateSOS,3,2,2,1.5,2))",
    "-H(1.FIFOWeight(ConstPrio),4.Refinedweight(PreferGoals,1,2,2,2,2),"
    "4.ConjectureRelativeSymbolWeight(ConstPrio,0.1,100,100,100,100,1.5,1.5,1.5))",
)
REWRITING = ("-F0", "-F1")


def some_calculus(generator: random.Random) -> tuple[str, ...]:
    """All of a strategy but its queues."""
    varied = variation(DEFAULT_STRATEGY, generator.randint(0, CHANGES), DECISIONS, generator)
    options = (option for option in varied if not option.startswith(UNWANTED))
    return (*options, generator.choice(REWRITING), "--repeatable")


def promising_cuts(graph: FactGraph, derivation: Derivation) -> list[Fact]:
    """The derived clauses, by the saving in search that the lemma model expects."""
    facts = {name: fact for fact, name in step_names(graph, derivation, {}).items()}
    guesses = (
        facts[str(guess.lemma.step)] for guess in predict_lemmas(proof_of(graph, derivation))
    )
    return [fact for fact in guesses if derivation.steps[fact].is_derived]


class Reprover:
    def __init__(self, searcher: Searcher, given: Derivation, guided: bool) -> None:
        self.searcher, self.guided = searcher, guided
        self.generator = searcher.inferences.generator
        self._seconds = FIRST_SECONDS
        self._steps = list(given.steps.values())
        """Those of the proofs as they were found, before any other pass."""
        self._untried = [given]
        self._seen = {frozenset(given.derived)}
        self._ever_used = dict.fromkeys(given.inputs)

    def whole(self, best: Derivation, budget: Budget) -> None:
        selections = budget.share(0.8).within(self._selections(best))
        results = [(self._search(premises, budget), premises) for premises in selections]
        found = sorted((pair for pair in results if pair[0].proved), key=lambda p: _lines(p[0]))
        self._seconds *= 1 if len(found) >= MIN_SUCCESS * len(results) else 2
        clausification = [step for step in self.searcher.graph.steps if not step.is_derived]
        proofs: list[Derivation] = []
        for result, premises in found[: 1 if budget.is_spent else PROOFS_KEPT]:
            self._steps += (steps := self.searcher.absorb(result, premises))
            proofs += filter(None, [shortest([*clausification, *steps], best.goal)])
        if proofs:
            first = min(proofs, key=lambda proof: proof.lowered_length)
            steps = [*clausification, *self._steps]
            proofs.append(improved(first, steps, self.generator, budget, lowered=True))
        for proof in proofs:
            self._ever_used |= dict.fromkeys(proof.inputs)
            if frozenset(proof.derived) not in self._seen:
                self._seen.add(frozenset(proof.derived))
                self._untried.append(proof)

    def promising(self, best: Derivation) -> Iterator[Derivation]:
        """The proofs that the other passes may make shorter than the best, each only once."""
        self._untried.sort(key=lambda proof: -proof.lowered_length)
        while self._untried and self._untried[-1].lowered_length <= MARGIN * best.length:
            yield self._untried.pop()

    def pieces(self, derivation: Derivation, budget: Budget) -> None:
        """What is found goes into the graph, where splicing finds it."""
        # A proof needs an inference for each input but one, so this one has little to lose.
        if derivation.length <= MARGIN * len(derivation.inputs) or budget.is_spent:
            return
        ranked = promising_cuts(self.searcher.graph, derivation)
        likely = ranked[: max(len(ranked) // 2, CUTS)]
        for cut in budget.within(self.generator.sample(likely, min(CUTS, len(likely)))):
            above = derivation.up_to(cut)
            if above.length >= MIN_PIECE:
                self._derive_again(above, derivation, budget)
            if derivation.length - above.length >= MIN_PIECE:
                self._conclude_again(above, derivation, budget)

    def _derive_again(self, above: Derivation, whole: Derivation, budget: Budget) -> None:
        """Lemmas that the rest of the proof needs anyway come free."""
        shared = [f for f in above.derived[:-1] if not above.steps.keys() >= set(whole.users[f])]
        premises = self._shuffled([*above.inputs, *shared])
        limits = Limits(min(self._seconds, budget.left))
        self.searcher.derive(above.goal, premises, self._strategy(), limits)

    def _conclude_again(self, above: Derivation, whole: Derivation, budget: Budget) -> None:
        free = [fact for fact in above.derived if len(whole.users[fact]) > 1]
        premises = self._shuffled([*whole.inputs, *free, above.goal])
        result = self._search(premises, budget)
        if result.proved and (result.proof_length or 0) < whole.length:
            self.searcher.absorb(result, premises)

    def _selections(self, derivation: Derivation) -> Iterator[list[Fact]]:
        """Mostly the premises in use: a search among them is quicker, and its proof shorter.

        Withholding one of them forces a proof with another idea.
        """
        everything, inputs = self.searcher.problem_clauses, derivation.inputs
        for _ in range(SELECTIONS):
            others = self.generator.sample(everything, min(len(inputs) // 2, len(everything)))
            withheld = self.generator.choice(inputs)
            yield self._shuffled(inputs)
            yield self._shuffled(list(self._ever_used))
            yield self._shuffled([*inputs, *others])
            yield self._shuffled([f for f in [*self._ever_used, *others] if f is not withheld])
        yield self._shuffled([*everything, *inputs])

    def _search(self, premises: list[Fact], budget: Budget) -> Result:
        limits = Limits(min(self._seconds, budget.left))
        return self.searcher.search(premises, self._strategy(), limits)

    def _strategy(self) -> Configuration:
        generator = self.generator
        if generator.random() < AUTOMATIC_SHARE:
            return Configuration(("--auto", "--repeatable"))
        options = (*some_calculus(generator), generator.choice(QUEUES))
        return Configuration(options, guided=generator.random() < GUIDED_SHARE and self.guided)

    def _shuffled(self, facts: list[Fact]) -> list[Fact]:
        distinct = list(dict.fromkeys(facts))
        return self.generator.sample(distinct, len(distinct))


def _lines(result: Result) -> int:
    """Each step and each premise will cost an inference, and few of the nested ones will."""
    return (result.proof or "").count("\n")
