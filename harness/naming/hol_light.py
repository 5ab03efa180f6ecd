"""HOL Light's theorems: exporting them from the prover, and reading the export."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from lemmata.errors import ExitCode, LemmataError
from lemmata.harness.naming.theorem import (
    LAMBDA,
    Theorem,
    applied,
    hol_constant,
    tidy,
    typed_variable,
)
from lemmata.harness.tptp.files import read_text
from lemmata.harness.tptp.terms import EXISTS, IFF, Term

EXPORTER = Path(__file__).with_name("export.ml")
SUFFIX = ".jsonl"
_LOAD_FAILURE = "Error in included file"


def export(output: Path, loads: Sequence[str] = (), program: str = "hol-light") -> int:
    """Start HOL Light, load more files, and write its named theorems. Returns their number."""
    if shutil.which(program) is None:
        message = f"{program} not found: on Debian, install hol-light and libnum-ocaml-dev"
        raise LemmataError(message, ExitCode.SYSTEM)
    if output.suffix != SUFFIX:
        raise LemmataError(f"{output}: the name of an export ends in {SUFFIX}", ExitCode.USAGE)
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as folder:
        draft = Path(folder, output.name)
        phrases = [
            *(f"needs {_ocaml_string(file)}" for file in loads),
            f"use_file {_ocaml_string(str(EXPORTER))}",  # `#use` would not read the escapes.
            f"lemmata_export {_ocaml_string(str(draft))}",
        ]
        log = subprocess.run(
            [program],
            input="".join(f"{phrase};;\n" for phrase in phrases),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=False,
        ).stdout
        # HOL Light reaches its prompt and exits with 0 whatever failed on the way.
        failures = [line for line in log.splitlines() if _is_failure(line)]
        if failures or not draft.exists():
            cause = failures[0].strip("# ") if failures else "nothing was written"
            advice = "it needs libnum-ocaml-dev, and every file given to load must exist"
            raise LemmataError(f"HOL Light failed ({cause}): {advice}", ExitCode.SYSTEM)
        count = len(read_export(draft))
        draft.replace(output)
    return count


def _is_failure(line: str) -> bool:
    return _LOAD_FAILURE in line or line.lstrip("# ").startswith("Exception:")


def _ocaml_string(text: str) -> str:
    return '"' + "".join(f"\\{byte:03d}" for byte in text.encode()) + '"'


def read_export(path: Path) -> list[Theorem]:
    theorems = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            try:
                theorems.append(_theorem(line))
            except ValueError, KeyError, IndexError, TypeError, AttributeError, RecursionError:
                raise LemmataError(f"{path}:{number}: not a theorem of HOL Light") from None
    return theorems


def _theorem(line: str) -> Theorem:
    entry = json.loads(line)
    stack: list[Term] = []
    for item in entry["statement"]:
        match item:
            case ["var", str(name), *types]:
                named = (t for t in types if t not in ("fun", "bool") and not t.startswith("'"))
                stack.append(typed_variable(f"V{name}", named))
            case ["const", "=", "fun", "bool", *_]:
                stack.append(Term(IFF))
            case ["const", str(name), *_]:
                stack.append(hol_constant(name))
            case ["app"]:
                argument = stack.pop()
                stack.append(_comprehension(applied(stack.pop(), argument)))
            case ["abs"]:
                body = stack.pop()
                stack.append(Term(LAMBDA, (stack.pop(), body)))
            case _:
                raise ValueError(item)
    (statement,) = stack
    return Theorem(entry["name"].strip(), entry["source"].strip(), tidy(statement))


def _comprehension(term: Term) -> Term:
    """`{t | P}` as `GSPEC(t, P)`, without the `GEN%PVAR` variable that HOL Light invents for it."""
    if term.symbol != "'GSPEC'" or len(term.args) != 1:
        return term
    inner = term.args[0]
    while inner.symbol in (LAMBDA, EXISTS) and inner.args:
        inner = inner.args[-1]
    if inner.symbol != "'SETSPEC'" or len(inner.args) != 3:
        return term
    _, condition, element = inner.args
    return Term(term.symbol, (element, condition))
