"""The gate that every proof passes before it is reported or written."""

import os
import pickle
import re
import signal
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import InitVar, dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from lemmata.errors import LemmataError
from lemmata.harness.check.calculus import Allowance
from lemmata.harness.check.entailment import Prover
from lemmata.harness.check.signature import is_unique_name
from lemmata.harness.check.structure import Obligation, Structure
from lemmata.harness.check.verdicts import (
    DEFAULT_SECONDS,
    RejectedProofError,
    UnverifiedProofError,
    Verdict,
    WrongProofError,
)
from lemmata.harness.tptp.files import Bundle
from lemmata.harness.tptp.problem import ParsedProblem, parse_bundle
from lemmata.harness.tptp.proof import Proof, parse_proof
from lemmata.harness.tptp.syntax import Filter
from lemmata.harness.tptp.terms import size, symbols
lazy from lemmata.harness.check.smt import follows  # Loading z3 takes longer than most checks.

_ALLOWANCE = 5000
_Z3_SECONDS = 0.2
_Z3_READINGS = 3
_SCALES = tuple(4**turn for turn in range(7))
_HIGHER_ORDER_SECONDS = 0.5
"""Many higher-order steps are beyond z3, and whoever waits for a proof should not wait for them."""
_SEAL = object()


@dataclass(frozen=True)
class CheckedProof:
    """A proof that is verified for its problem. Only `check` makes one."""

    problem: ParsedProblem
    proof: Proof
    lengths: Mapping[str, int]
    """For each step, the inferences between clauses that it takes."""
    derived: frozenset[str]
    """The steps that rest on such an inference. The others lead from the problem to its clauses."""
    leaps: frozenset[str]
    """The steps that only z3 confirmed. Their lengths are lower bounds."""
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("a CheckedProof comes only from check()")

    @property
    def length(self) -> int:
        return sum(self.lengths.values())

    @property
    def size(self) -> int:
        """The symbols in all the steps."""
        return sum(size(step.formula) for step in self.proof.steps)

    @property
    def verdict(self) -> Verdict:
        measures = len(self.proof.steps), self.length, self.size, len(self.leaps)
        return Verdict("verified", None, None, *measures)

    def write(self, path: Path) -> None:
        path.write_text(self.proof.text(), encoding="utf-8")


def check(problem: ParsedProblem, proof: Proof, seconds: float = DEFAULT_SECONDS) -> CheckedProof:
    """Verify a refutation, or raise `WrongProofError` or `UnverifiedProofError`.

    Every step gets one short search. `seconds` limits the further work on those that are left.
    """
    # What is verified is the text that would be written, whatever code built the trees.
    return _Check(problem, parse_proof(proof.text())).finish(seconds)


def judge(problem: ParsedProblem, proof: Proof, seconds: float = DEFAULT_SECONDS) -> Verdict:
    """As `check`, for a proof that was read from text, with a verdict in place of an exception."""
    try:
        return _Check(problem, proof).finish(seconds).verdict
    except RejectedProofError as rejection:
        return rejection.verdict


def verify(problem: Bundle, output: str, seconds: float) -> Verdict:
    """The verdict on a prover's output, within `seconds` of wall time whatever the input.

    It reads only the formulas that matter to the proof. Text that it cannot read is unverified.
    """

    def work() -> Verdict:
        try:
            proof = parse_proof(output)
            share = min(seconds, _HIGHER_ORDER_SECONDS) if problem.is_higher_order else seconds
            verdict = judge(parse_bundle(problem, only=_relevant_to(proof)), proof, share)
            # What was passed over cannot make a proof right that is not, but might excuse a step.
            is_wrong = verdict.outcome == "wrong"
            return judge(parse_bundle(problem), proof, seconds) if is_wrong else verdict
        except LemmataError as error:
            return Verdict("unverified", reason=str(error))

    verdict = _within(seconds, work)
    return verdict or Verdict(
        "unverified", reason=f"the checker reached no verdict in {seconds:.3g} s"
    )


class _Check:
    """Building one gives each obligation a short search."""

    def __init__(self, problem: ParsedProblem, proof: Proof) -> None:
        self._problem, self._proof = problem, proof
        self._structure = Structure(problem, proof)
        self._prover = Prover(self._structure.signature, self._structure.introduced)
        self._lengths = {step.name: 0 for step in self._structure.steps}
        self._leaps: set[str] = set()
        self._unjudged: list[Obligation] = []
        self._pending = [
            obligation
            for obligation in self._structure.obligations
            if not self._search(obligation, Allowance(_ALLOWANCE))
        ]

    def finish(self, seconds: float) -> CheckedProof:
        """Take turns with growing limits, so that a hard step cannot hide a wrong one."""
        deadline = time.monotonic() + seconds
        # More time seldom helps with a higher-order step.
        for scale in _SCALES[:1] if self._structure.is_higher_order else _SCALES:
            self._pending = [o for o in self._pending if not self._settle(o, scale, deadline)]
        if left := self._unjudged + self._pending:
            reason = left[0].complaint if self._unjudged else "found no proof and no countermodel"
            others = len({obligation.step for obligation in left}) - 1
            more = f"; {others} more of the {len(self._lengths)} steps are open" * bool(others)
            raise UnverifiedProofError(left[0].step, reason + more)
        derived: set[str] = set()
        for step in self._structure.steps:
            if step.is_leaf:
                self._lengths[step.name] = 0
            elif self._lengths[step.name] or not derived.isdisjoint(step.parents):
                derived.add(step.name)
        measures = self._lengths, frozenset(derived), frozenset(self._leaps)
        return CheckedProof(self._problem, self._proof, *measures, _SEAL)

    def _search(self, obligation: Obligation, allowance: Allowance) -> bool:
        length = self._prover.confirm(obligation, allowance)
        self._lengths[obligation.step] = length or 0
        return length is not None

    def _settle(self, obligation: Obligation, scale: int, deadline: float) -> bool:
        """Whether z3, or a longer search of our own, decides the obligation."""
        if time.monotonic() >= deadline:
            return False
        answers = []
        for premises, conclusion in islice(self._prover.readings(obligation), _Z3_READINGS):
            seconds = min(_Z3_SECONDS * scale, deadline - time.monotonic())
            ask = partial(follows, premises, conclusion, self._prover.signature, seconds)
            # Lambdas can crash z3.
            answers.append(_within(seconds + 1, ask) if self._structure.is_higher_order else ask())
            if answers[-1]:
                self._lengths[obligation.step] = self._prover.least_length(obligation)
                self._leaps.add(obligation.step)
                return True
        if answers == [False] and obligation.is_decisive:
            raise WrongProofError(obligation.step, obligation.complaint)
        if self._search(obligation, Allowance(_ALLOWANCE * 4 * scale, deadline)):
            return True
        if None not in answers:
            self._unjudged.append(obligation)
        return None not in answers


def _relevant_to(proof: Proof) -> Filter | None:
    """The formulas that the proof cites, the conjectures, and any that has one of its new symbols.

    If these have no model, the whole problem has none. None stands for all the formulas.
    """
    leaves = [step for step in proof.steps if step.is_leaf]
    cited = {leaf.cited_name for leaf in leaves}
    new = symbols(*(s.formula for s in proof.steps)) - symbols(*(s.formula for s in leaves))
    if any(map(is_unique_name, new)):
        return None
    words = re.compile("|".join(re.escape(symbol.strip("'")) for symbol in new) or "(?!)")

    def is_relevant(name: str, role: str, text: str) -> bool:
        return (
            name in cited or role in ("conjecture", "question", "type") or bool(words.search(text))
        )

    return is_relevant


def _within[Answer](seconds: float, work: Callable[[], Answer]) -> Answer | None:
    """Work in a child process that an alarm ends: z3 cannot be stopped on time in any other way."""
    if seconds <= 0:
        return None
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGALRM})
            signal.setitimer(signal.ITIMER_REAL, min(seconds, 1e6))
            # Others may be waiting for the end of a pipe that the parent has open.
            os.closerange(3, writer)
            os.closerange(writer + 1, os.sysconf("SC_OPEN_MAX"))
            with os.fdopen(writer, "wb") as pipe:
                pickle.dump(work(), pipe)
        except Exception:  # A bug, whose traceback is shown. The proof is then unverified.
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(writer)
    try:
        with os.fdopen(reader, "rb") as answer, suppress(EOFError, pickle.UnpicklingError):
            result: Answer = pickle.load(answer)
            return result
        return None
    finally:
        with suppress(ProcessLookupError, ChildProcessError):  # The caller may ignore SIGCHLD.
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
