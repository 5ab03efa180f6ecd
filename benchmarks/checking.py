"""Measures the proof checker: `python -m benchmarks.checking --help`. All times are CPU time."""

import random
import resource
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import click

from benchmarks.timing import LEMMATA
from lemmata.harness.check.checker import check, judge, verify
from lemmata.harness.check.clausify import atoms
from lemmata.harness.check.entailment import Prover
from lemmata.harness.check.smt import follows
from lemmata.harness.check.structure import Obligation, Structure
from lemmata.harness.check.verdicts import DEFAULT_SECONDS, RejectedProofError
from lemmata.harness.given_proofs import read_saved
from lemmata.harness.problems import Problem, find_problems, sample_order
from lemmata.harness.runs.job import Job, Limits, parse_configuration
from lemmata.harness.runs.runner import Runner
from lemmata.harness.tptp import terms
from lemmata.harness.tptp.problem import ParsedProblem, parse_problem
from lemmata.harness.tptp.proof import Proof, parse_proof
from lemmata.harness.tptp.statements import Inference, Statement
from lemmata.harness.tptp.terms import Term

ATTEMPTS_PER_PROOF = 10
COMMANDS_APART = 4
Z3_SECONDS = 0.5
RATE_COLUMNS = "Set", "Proofs", "Verified", "Wrong", "Median (s)", "Slowest (s)"
IMPORT_TIME = """
import time, lemmata.harness.proving
start = time.process_time()
import lemmata.harness.check.checker
print(time.process_time() - start)
"""
CHAIN_PROBLEM = """
cnf(s0, axiom, p(a)).
cnf(there, axiom, q(X) | ~p(X)).
cnf(back, axiom, p(X) | ~q(X)).
cnf(goal, negated_conjecture, ~p(a) | ~q(a)).
"""


@click.group()
def main() -> None:
    """Measure the proof checker."""


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed[Result](work: Callable[[], Result]) -> tuple[Result, float]:
    start = cpu_time()
    return work(), cpu_time() - start


def print_header(*columns: str) -> None:
    click.echo(f"| {' | '.join(columns)} |\n" + "| --- " * len(columns) + "|")


def print_rates(label: str, proofs: Iterable[tuple[Problem, str]]) -> None:
    """Each proof is checked as `prove` checks it, which includes reading both texts."""
    outcomes: Counter[str] = Counter()
    times = []
    for problem, proof in proofs:
        verdict, seconds = timed(partial(verify, problem.load(), proof, DEFAULT_SECONDS))
        outcomes[verdict.outcome] += 1
        times.append(seconds)
        if not verdict.is_verified:
            click.echo(f"{problem.name}: {verdict}", err=True)
    spread = f"{statistics.median(times):.3f} | {max(times):.2f}" if times else " | "
    counts = f"{len(times)} | {outcomes['verified']} | {outcomes['wrong']}"
    click.echo(f"| {label} | {counts} | {spread} |")


@main.command()
@click.argument("sets", nargs=-1, required=True)
@click.option("--proofs", default=100, show_default=True, help="Proofs to check in each set.")
@click.option("--configuration", default="auto", show_default=True, help="How to run E.")
@click.option("--cpu-limit", default=1.0, show_default=True, help="For each search.")
@click.option("--database", type=click.Path(path_type=Path), help="Keeps E's proofs for next time.")
def rate(
    sets: tuple[str, ...], proofs: int, configuration: str, cpu_limit: float, database: Path | None
) -> None:
    """How many of the first proofs that E finds in each set are verified, and how fast."""
    _, options = parse_configuration(configuration)

    def proved(runner: Runner, source: str) -> Iterator[tuple[Problem, str]]:
        problems = find_problems([source], sample=proofs * ATTEMPTS_PER_PROOF)
        for problem in sorted(problems, key=lambda problem: sample_order(problem.file_name, 0)):
            result = runner.run_one(Job(problem, options, Limits(cpu=cpu_limit)))
            if result.proved and result.proof:
                yield problem, result.proof

    print_header(*RATE_COLUMNS)
    with Runner(database, workers=1) as runner:
        for source in sets:
            print_rates(source, list(islice(proved(runner, source), proofs)))


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
def saved(folder: Path) -> None:
    """The same for a FOLDER with `a.proof` beside each `a.p`, and the time of the whole command."""
    problems = find_problems([str(folder)])
    print_header(*RATE_COLUMNS)
    print_rates(folder.name, ((problem, read_saved(folder, problem)) for problem in problems))
    paths = [folder / problem.name for problem in problems[::COMMANDS_APART]]
    commands = [[LEMMATA, "check", path, path.with_suffix(".proof")] for path in paths]
    click.echo(f"\n`lemmata check`, median of {len(paths)}: {median_time(commands):.3f} s")
    importing = [[sys.executable, "-c", IMPORT_TIME]] * 5
    times = [float(subprocess.check_output(command)) for command in importing]
    click.echo(f"Importing the checker into `prove`: {statistics.median(times):.3f} s")


def median_time(commands: list[list[Any]]) -> float:
    runs = (partial(subprocess.run, command, capture_output=True) for command in commands)
    return statistics.median(timed(run)[1] for run in runs)


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--mutants", default=3, show_default=True, help="For each proof.")
def mutate(folder: Path, mutants: int) -> None:
    """What becomes of the proofs in FOLDER with one step changed, and what z3 says of that step."""
    rng = random.Random(0)
    counts: Counter[tuple[bool, bool | None]] = Counter()
    for problem in find_problems([str(folder)]):
        parsed, proof = problem.parse(), parse_proof(read_saved(folder, problem))
        counts.update(trial(parsed, proof, rng) for _ in range(mutants))
    print_header("Mutants", "Valid by z3", "Invalid by z3", "Undecided")
    for label, passed in (("Verified", True), ("Rejected", False)):
        click.echo(
            f"| {label} | {' | '.join(str(counts[passed, a]) for a in (True, False, None))} |"
        )


def trial(problem: ParsedProblem, proof: Proof, rng: random.Random) -> tuple[bool, bool | None]:
    """Whether the checker passes a mutant without z3's help, and whether z3 finds it valid."""
    name, changed = mutant(proof, rng)
    passed = judge(problem, changed, seconds=0).is_verified
    try:
        structure = Structure(problem, changed)
    except RejectedProofError:
        return passed, None
    prover = Prover(structure.signature, ())

    def is_met(obligation: Obligation) -> bool | None:
        readings = islice(prover.readings(obligation), 3)
        answers = {follows(*reading, structure.signature, Z3_SECONDS) for reading in readings}
        return True if True in answers else None if None in answers else False

    touched = (o for o in structure.obligations if o.step == name or name in o.premises)
    answers = set(map(is_met, touched))
    return passed, False if False in answers else None if None in answers else True


def mutant(proof: Proof, rng: random.Random) -> tuple[str, Proof]:
    """The name of a step, and the proof with a small change to its formula or its parents."""
    steps = list(proof.steps)
    while True:
        at = rng.choice([at for at, step in enumerate(steps) if at and step.inferences])
        step = steps[at]
        changed = rng.choice([*FORMULA_CHANGES, None])
        if changed is None:
            steps[at] = with_other_parent(step, rng.choice(steps[:at]).name, rng)
        else:
            steps[at] = replace(step, formula=changed(step.formula, rng))
        is_readable = not step.is_clause or terms.literals(steps[at].formula) is not None
        if is_readable and steps[at] != step:
            return step.name, replace(proof, steps=tuple(steps))
        steps[at] = step


def with_other_parent(step: Statement, other: str, rng: random.Random) -> Statement:
    inference = step.inferences[-1]
    parents = list(inference.parents)
    parents[rng.randrange(len(parents))] = other
    return replace(step, source=Inference(inference.rule, inference.status, tuple(parents)))


def negate_atom(formula: Term, rng: random.Random) -> Term:
    atom = rng.choice(atoms(formula))
    return terms.replace(formula, {atom: terms.negation(atom), terms.negation(atom): atom})


def drop_operand(formula: Term, rng: random.Random) -> Term:
    junctions = [t for t in terms.subterms(formula) if t.symbol in (terms.AND, terms.OR)]
    old = rng.choice(junctions or [formula])
    return terms.replace(formula, {old: rng.choice(old.args)}) if junctions else formula


def change_argument(formula: Term, rng: random.Random) -> Term:
    """Swap two arguments of a term or atom, or put one of them for both."""
    wide = [t for t in terms.subterms(*atoms(formula)) if len(t.args) > 1]
    if not wide:
        return formula
    args = list((old := rng.choice(wide)).args)
    first, second = rng.sample(range(len(args)), 2)
    args[first], args[second] = args[second], args[rng.choice([first, second])]
    return terms.replace(formula, {old: Term(old.symbol, tuple(args))})


def swap_quantifier(formula: Term, rng: random.Random) -> Term:
    quantified = [t for t in terms.subterms(formula) if t.symbol in terms.QUANTIFIERS]
    old = rng.choice(quantified or [formula])
    (other, *_) = sorted(terms.QUANTIFIERS - {old.symbol})
    return terms.replace(formula, {old: Term(other, old.args)}) if quantified else formula


FORMULA_CHANGES = negate_atom, drop_operand, change_argument, swap_quantifier


@main.command()
@click.argument("lengths", type=click.IntRange(min=1), nargs=-1, required=True)
def scaling(lengths: tuple[int, ...]) -> None:
    """The time for proofs that are single chains of these numbers of steps."""
    problem = parse_problem(CHAIN_PROBLEM)
    print_header("Steps", "Read (s)", "Structure (s)", "Write (s)", "Whole check (s)")
    for length in lengths:
        proof, reading = timed(partial(parse_proof, chain_proof(length)))
        stages = partial(Structure, problem, proof), proof.text, partial(check, problem, proof)
        times = [reading, *(timed(stage)[1] for stage in stages)]
        click.echo(f"| {length:,} | {' | '.join(f'{seconds:.1f}' for seconds in times)} |")


def chain_proof(length: int) -> str:
    """A refutation of `CHAIN_PROBLEM` in which each step is the parent of the next."""

    def resolution(first: str, second: str) -> str:
        return f"inference(spm,[status(thm)],[{first}, {second}])"

    lines = [CHAIN_PROBLEM]
    for number in range(1, length + 1):
        atom, rule = ("q(a)", "there") if number % 2 else ("p(a)", "back")
        lines.append(f"cnf(s{number}, plain, {atom}, {resolution(rule, f's{number - 1}')}).")
    last = resolution(resolution("goal", f"s{length}"), f"s{length - 1}")
    return "\n".join([*lines, f"cnf(end, plain, $false, {last})."])


if __name__ == "__main__":
    main()
