"""Compressing one proof: shorten it, choose its lemmas, and verify what will be written."""

from contextlib import suppress
from dataclasses import dataclass, replace

from harness.checking.checker import CheckedProof, check
from harness.checking.rejections import RejectedProofError
from harness.compression.absorbing import absorb
from harness.compression.budget import Budget
from harness.compression.choosing import Choice, choose_lemmas
from harness.compression.compressor import Compressor
from harness.compression.cuts import even_cuts
from harness.compression.effort import Efforts
from harness.compression.facts import Fact
from harness.compression.outline import Entry, outline_of, outline_text
from harness.compression.pool import Pool
from harness.compression.reading import formulas_of
from harness.compression.routes import Route, shortest
from harness.compression.searching import Run, Searcher
from harness.compression.writing import proof_of
from harness.lemmas.psr import Effort
from harness.naming.lemmas import name_lemmas
from harness.problems.problem import Problem
from harness.tptp import problem as tptp
from harness.tptp.length import proof_length
from harness.tptp.proof import Proof
from sidecar.errors import LemmataError

DEFAULT_SECONDS = 10.0
# Each is a share of the time that the stages before it have left.
SHORTENING_SHARE = 0.55
BASELINE_SHARE = 0.25
CHOOSING_SHARE = 0.8
OUTLINE_LEMMAS = 3
MIN_PIECE = 5


@dataclass(frozen=True)
class Settings:
    """Without `lemmas`, all the time goes into shortening, and the outline has no psr."""

    seconds: float = DEFAULT_SECONDS
    seed: int = 0
    guided: bool = True
    lemmas: bool = True


@dataclass(frozen=True)
class Help:
    """The problem with its chosen lemmas, and the clauses processed without and with them."""

    problem: tptp.Problem
    baseline: Effort
    effort: int


@dataclass(frozen=True)
class Compression:
    name: str
    original: CheckedProof
    compressed: CheckedProof
    outline: list[Entry]
    help: Help | None
    seconds: float

    @property
    def lengths(self) -> tuple[int, int]:
        return proof_length(self.original.proof.text()), proof_length(self.compressed.proof.text())

    @property
    def effort_text(self) -> str:
        if not self.help or not any(entry.chosen for entry in self.outline):
            return "No lemma was found to shorten the search." if self.help else ""
        before = f"{'' if self.help.baseline.proved else 'over '}{self.help.baseline.processed:,}"
        return (
            f"With the chosen lemmas, and their proofs included, E processes "
            f"{self.help.effort:,} clauses instead of {before}."
        )

    def text(self) -> str:
        before, after = self.lengths
        head = f"{self.name}: {before} inferences compressed to {after}, verified"
        return "\n\n".join(filter(None, [head, outline_text(self.outline), self.effort_text]))


def compress(problem: Problem, proof: Proof, run: Run, settings: Settings) -> Compression:
    """Raises `RejectedProofError` if the given proof is not one of the problem."""
    budget = Budget(settings.seconds)
    pool = Pool(formulas_of(problem), problem.file_name)
    original = check(pool.problem, proof)
    given = shortest(absorb(pool, original.proof), pool.contradiction)
    if given is None:
        raise LemmataError(f"{problem.name}: the proof does not end in a clause that is empty")
    searcher = Searcher(pool, run, budget.clock)
    compressor = Compressor(searcher, settings.seed, settings.guided)
    routes = compressor.shorten(given, budget.share(SHORTENING_SHARE if settings.lemmas else 1))
    route, compressed = _shortest_verified(pool, routes) or (given, original)

    efforts = Efforts(searcher, budget.share(BASELINE_SHARE).left) if settings.lemmas else None
    choice = Choice([], 0)
    if efforts and route.length:
        choice = choose_lemmas(pool, route, efforts, budget.share(CHOOSING_SHARE))
    shown = _shown(route, choice.lemmas)
    taken = (statement.name for statement in pool.problem.statements)
    names = dict(zip(shown, name_lemmas((f.formula for f in shown), taken), strict=True))
    rated = {lemma: efforts.rating(lemma, budget.share(0.5)) for lemma in shown if efforts}
    outline = outline_of(route, names, choice.lemmas, {f: r for f, r in rated.items() if r})
    if names and compressed is not original:
        compressed = check(pool.problem, proof_of(pool, route, names))
    help_ = _help(efforts, choice, names) if efforts else None
    return Compression(problem.name, original, compressed, outline, help_, budget.clock.spent)


def _shortest_verified(pool: Pool, routes: list[Route]) -> tuple[Route, CheckedProof] | None:
    for route in reversed(routes):
        with suppress(RejectedProofError):
            return route, check(pool.problem, proof_of(pool, route), seconds=1)
    return None


def _shown(route: Route, chosen: list[Fact]) -> list[Fact]:
    """The chosen lemmas, and if they are few, some that divide the proof evenly."""
    wanted = min(OUTLINE_LEMMAS, route.length // MIN_PIECE)
    others = [cut for cut in even_cuts(route, wanted + 1) if cut not in chosen]
    return chosen + others[: max(wanted - len(chosen), 0)]


def _help(efforts: Efforts, choice: Choice, names: dict[Fact, str]) -> Help:
    lemmas = tuple(efforts.statement(lemma, names[lemma]) for lemma in choice.lemmas)
    problem = replace(efforts.clauses, statements=efforts.clauses.statements + lemmas)
    return Help(problem, efforts.baseline, choice.effort if lemmas else efforts.baseline.processed)
