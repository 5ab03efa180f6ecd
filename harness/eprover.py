"""Our patched E: where it is, how it is started, and what it prints besides SZS lines.

Every E that Lemmata runs is started by `run_e`.
"""

import os
import re
import sysconfig
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from lemmata.errors import ExitCode, LemmataError
from lemmata.harness.supervision import Ending, Limits, Surroundings, supervise
from lemmata.harness.tptp.files import Bundle, File

OUTPUT_OPTIONS = ("--silent", "--tstp-format")
UNGUIDED = "--guidance=off"
# Simplifying could drop a symbol that a lemma speaks of.
CLAUSIFY_ONLY = (
    "--cnf",
    "--no-preprocessing",
    "--no-eq-unfolding",
    "--presat-simplify=false",
    "--bce=false",
    "--pred-elim=false",
)
PREPROCESSING_LIMITS = Limits(300, memory=1 << 14)

STATISTIC = re.compile(r"^[#%] ([A-Z][\w ]*?) +: (\S+)", re.MULTILINE)
GUIDANCE_FAILURE = "guidance failed"
INPUT_ERRORS = (ExitCode.BAD_INPUT, ExitCode.TYPE, ExitCode.FILE, ExitCode.BAD_SEMANTICS)
# Preprocessing may settle a problem, and otherwise ends as a search with no answer does.
PREPROCESSED = (ExitCode.PROOF, ExitCode.SATISFIABLE, ExitCode.RESOURCE_OUT, ExitCode.INCOMPLETE)


@cache
def eprover(higher_order: bool = False) -> Path:
    """The E that was installed beside this `lemmata`, never another one on the PATH."""
    name = "eprover-ho" if higher_order else "eprover"
    for scheme in (sysconfig.get_default_scheme(), "posix_user"):
        path = Path(sysconfig.get_path("scripts", scheme), name)
        if path.exists():
            return path
    message = f"{name} is not installed beside lemmata: run `pip install .`"
    raise LemmataError(message, ExitCode.FILE)


def own_guidance() -> list[str]:
    """The options for this user's sidecar, or for the one that the environment names."""
    return [] if "://" in os.environ.get("LEMMATA_GUIDANCE", "") else ["--guidance"]


def run_e(
    options: Sequence[str], file: str, bundle: Bundle, limits: Limits, surroundings: Surroundings
) -> Ending:
    """Run the E that suits the problem, which it finds in `file`. A rejected option raises.

    E is killed if it passes the limits. To make it stop in good order, name them in the options.
    """
    program = str(eprover(bundle.is_higher_order))
    ending = supervise([program, *OUTPUT_OPTIONS, *options, file], limits, surroundings)
    if ending.exit_code == ExitCode.USAGE:
        raise LemmataError(complaint(ending), ExitCode.USAGE)
    return ending


@contextmanager
def scratch_folder(files: Iterable[File] = ()) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="lemmata-") as folder:
        for name, content in files:
            Path(folder, name).write_bytes(content)
        yield Path(folder)


def preprocess(bundle: Bundle, options: Sequence[str], files: Sequence[File] = ()) -> str:
    """What E prints when the options end it before the search, as `CLAUSIFY_ONLY` does.

    `files` are those that the options name.
    """
    problem = File("problem", bundle.text)
    with scratch_folder([problem, *bundle.includes, *files]) as folder:
        options, surroundings = [UNGUIDED, *options], Surroundings(folder)
        ending = run_e(options, problem.name, bundle, PREPROCESSING_LIMITS, surroundings)
    if ending.exit_code not in PREPROCESSED:
        raise LemmataError(complaint(ending))
    return ending.output


def rejects_input(ending: Ending) -> bool:
    """E finds some type errors only in clausification, and a schedule then just gives up."""
    unanswered = ending.exit_code > ExitCode.SATISFIABLE
    return ending.exit_code in INPUT_ERRORS or (unanswered and "Type error" in ending.errors)


def complaint(ending: Ending) -> str:
    """Why E gave no answer, in one line."""
    said = " ".join(re.sub(r"eprover(-ho)?: ", "", ending.errors).split())
    return said or f"E {ending.manner}, and gave no answer"


def statistics_in(output: str) -> dict[str, str]:
    return dict(STATISTIC.findall(output))


def clause_count(statistics: dict[str, str], kind: str) -> int | None:
    """Processed or generated clauses. A portfolio counts those of all its slices."""
    count = statistics.get(f"Clauses {kind} in all slices") or statistics.get(
        f"{kind.title()} clauses"
    )
    return int(count) if count and count.isdigit() else None
