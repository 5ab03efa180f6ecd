"""Exporting problems from Coq's standard library, as CoqHammer sends them to E.

A file is replayed with a call of `hammer` at the start of some proofs, and an `eprover` that only
keeps its input. Only files of the train split are taken, and none that CoqHammer itself loads, as
a lemma would then be its own premise.
"""

import os
import re
import subprocess
import tempfile
from itertools import cycle
from pathlib import Path

from lemmata.errors import ExitCode, LemmataError
from lemmata.harness.problems import split_of

FOLDERS = ("Sets", "Lists", "Sorting", "Wellfounded", "Logic", "QArith")
LEMMAS_A_FILE = 24
PREMISE_COUNTS = (64, 256, 64, 128, 64, 1024)

PRELUDE = """From Hammer Require Import Hammer.
Set Hammer SAutoLimit 0. Set Hammer GSMode 0.
Unset Hammer Vampire. Unset Hammer CVC4. Unset Hammer Z3.
"""
PROOF = re.compile(r"(?m)(?<=\bProof\.)(?=\s)")
KEEPER = """#!/bin/sh
for problem; do :; done
[ ! -f "$problem" ] || cp "$problem" "$KEEP_IN/$(ls "$KEEP_IN" | wc -l).p"
"""


def coq(*arguments: str, folder: Path, environment: dict[str, str] | None = None) -> str:
    try:
        command = ["coqc", *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    except FileNotFoundError as error:
        raise LemmataError("Coq is not installed: see docs/models.md", ExitCode.FILE) from error
    return done.stdout


def with_hammer_calls(text: str) -> str:
    """The calls are spread evenly over the file's proofs."""
    first, *proofs = PROOF.split(text)
    step, counts = -(-len(proofs) // LEMMAS_A_FILE), cycle(PREMISE_COUNTS)
    calls = (
        "" if n % step else f" Set Hammer Predictions {next(counts)}. all: try (hammer; fail).\n"
        for n in range(len(proofs))
    )
    return PRELUDE + first + "".join(map(str.__add__, calls, proofs, strict=True))


def export_problems(to: Path) -> None:
    """Fill a folder for each source file. Those that are there already are skipped."""
    to.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=to.parent) as name:
        scratch = Path(name).absolute()
        (scratch / "eprover").write_text(KEEPER)
        (scratch / "eprover").chmod(0o700)
        (scratch / "loaded.v").write_text(f"{PRELUDE}Print Libraries.\n")
        loaded = coq("loaded.v", folder=scratch).split()
        if not loaded:
            raise LemmataError("CoqHammer is not installed: see docs/models.md", ExitCode.FILE)
        theories = Path(coq("-where", folder=scratch).strip(), "theories")
        for file in (file for each in FOLDERS for file in sorted((theories / each).glob("*.v"))):
            group, library = (
                f"{file.parent.name}_{file.stem}",
                f"Coq.{file.parent.name}.{file.stem}",
            )
            if split_of(group) == "train" and library not in loaded and not (to / group).exists():
                (kept := scratch / group).mkdir()
                (scratch / file.name).write_text(with_hammer_calls(file.read_text()))
                path = f"{scratch}{os.pathsep}{os.environ['PATH']}"
                coq(
                    file.name,
                    folder=scratch,
                    environment=os.environ | {"PATH": path, "KEEP_IN": str(kept)},
                )
                for problem in list(kept.iterdir()):
                    problem.rename(kept / f"{group}_more_{problem.name}")
                kept.rename(to / group)
