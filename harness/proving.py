"""Proving one problem with this user's warm sidecar, and verifying the proof: the front door."""

import math
import re
from pathlib import Path

from lemmata.errors import ExitCode, LemmataError
from lemmata.harness.answer import DEFAULT_SECONDS, Part
from lemmata.harness.answer import Answer as Answer
from lemmata.harness.eprover import (
    INPUT_ERRORS,
    UNGUIDED,
    complaint,
    own_guidance,
    rejects_input,
    run_e,
)
from lemmata.harness.supervision import Ending, Excess, Limits, Surroundings, machine_memory
from lemmata.harness.tptp.files import Bundle, IncludeResolver, is_deepmath, read_bytes
from lemmata.harness.tptp.szs import PROVED, answers_in, proof_in, status_in
from lemmata.sidecar.shipped import find_model
lazy from lemmata.harness.check.checker import verify

MEGABYTES_A_CORE = 2048
CHECK_SHARE = 0.1
MIN_CHECK_SECONDS = 2.0
# E keeps to its limits by itself. Should it not, it is killed this far beyond them.
BACKSTOP_FACTOR = 1.1
BACKSTOP_SECONDS = 5.0
BACKSTOP_MEGABYTES = 16

PART = re.compile(r"^# Part (proved|left): (.*)", re.MULTILINE)


def guidance_options(model: str | None) -> list[str]:
    if model and not find_model(model).is_file():
        raise LemmataError(f"{model}: no such model", ExitCode.FILE)
    return [*([f"--guidance-model={find_model(model)}"] if model else []), *own_guidance()]


def search_options(limits: Limits, cores: int, model: str | None, guided: bool) -> list[str]:
    return [
        "--proof-object",
        f"--time-limit={limits.cpu}",
        f"--memory-limit={limits.memory}",
        f"--auto-schedule={cores}",
        *(guidance_options(model) if guided else [UNGUIDED]),
    ]


def search(problem: Path | bytes, options: list[str], backstop: Limits) -> tuple[Bundle, Ending]:
    """E reads a plain file itself, so that its proof and its messages name that file."""
    path = Path("-") if isinstance(problem, bytes) else problem
    text = problem if isinstance(problem, bytes) else read_bytes(problem)
    resolver = IncludeResolver()
    bundle = resolver.bundle(str(path.absolute()), text)
    environment = {"TPTP": resolver.root} if resolver.root else None
    if isinstance(problem, Path) and problem.is_file() and not is_deepmath(text):
        file, given = f"./{path}" if str(path).startswith("-") else str(path), b""
    else:
        file, given = "-", bundle.text if is_deepmath(text) else text
    surroundings = Surroundings(environment=environment, standard_input=given)
    return bundle, run_e(options, file, bundle, backstop, surroundings)


def answer_of(ending: Ending) -> Answer:
    warnings = ending.errors.strip()
    if ending.exceeded == Excess.MEMORY:
        return Answer("ResourceOut", None, ExitCode.OUT_OF_MEMORY, warnings)
    if ending.exceeded:
        return Answer("ResourceOut", None, ExitCode.CPU_LIMIT, warnings)
    code, status = ending.exit_code, status_in(ending.output)
    if rejects_input(ending):
        raise LemmataError(complaint(ending), code if code in INPUT_ERRORS else ExitCode.BAD_INPUT)
    if status is None or code < 0:
        failure = code if code > ExitCode.SATISFIABLE else ExitCode.SYSTEM
        raise LemmataError(complaint(ending), failure)
    if status not in PROVED:
        parts = (Part(text, state == "proved") for state, text in PART.findall(ending.output))
        return Answer(status, None, code, warnings, parts=tuple(parts))
    answers = tuple(answers_in(ending.output))
    return Answer(status, proof_in(ending.output), code, warnings, answers=answers)


def with_verdict(answer: Answer, problem: Bundle, time_limit: float) -> Answer:
    """A proof that the checker shows to be wrong raises."""
    seconds = max(MIN_CHECK_SECONDS, CHECK_SHARE * time_limit)
    verdict = verify(problem, answer.proof or "", seconds)
    if verdict.outcome == "wrong":
        message = f"E claimed {answer.status}, but its proof is {verdict}"
        raise LemmataError(message, ExitCode.SYSTEM)
    return answer._replace(verdict=verdict)


def prove(
    problem: Path | bytes,
    time_limit: float = DEFAULT_SECONDS,
    cores: int = 1,
    model: str | None = None,
    guided: bool = True,
    memory_limit: int | None = None,
    cuts: bool = False,
) -> Answer:
    """Prove a file, or a problem's text. Input that E rejects raises a LemmataError."""
    if not (time_limit > 0 and cores >= 1 and (memory_limit is None or memory_limit >= 1)):
        raise LemmataError("the limits and the number of cores must be positive", ExitCode.USAGE)
    memory = memory_limit or min(MEGABYTES_A_CORE * cores, machine_memory() // 2)
    limits = Limits(time_limit, memory=memory)
    backstop = Limits(
        cpu=BACKSTOP_FACTOR * time_limit * cores + BACKSTOP_SECONDS,
        wall=math.inf,
        memory=round(BACKSTOP_FACTOR * limits.memory) + BACKSTOP_MEGABYTES,
    )
    options = search_options(limits, cores, model, guided) + ["--cuts"] * (cuts and guided)
    bundle, ending = search(problem, options, backstop)
    answer = answer_of(ending)
    return with_verdict(answer, bundle, time_limit) if answer.status in PROVED else answer
