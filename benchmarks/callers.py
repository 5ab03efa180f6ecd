"""Goals closed end to end in Why3 and by CoqHammer, at their default limits: stock E, then us.

Give it `.mlw` files of Why3's gallery, and `.v` files of Coq's standard library that CoqHammer does
not load itself. Everything is set up in a scratch home, and each side begins with no sidecar.
"""

import os
import random
import re
import subprocess
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import click

from benchmarks.timing import LEMMATA, own_runtime_folder, stop_sidecars
from e_patches.build import build
from lemmata.cli.options import COUNT, FILE

# Stock E 3.2.5 refuses the -xAuto and -tAuto of Why3's own entry for E.
STOCK_PROVER = """
[prover]
command = "'{binary}' -s --{mode} --cpu-limit=%t --tstp-in %f"
driver = "eprover"
name = "Stock E"
shortcut = "{mode}"
version = "{mode}"
"""
STOCK_MODES = ("auto", "auto-schedule")


def output_of(*command: str | Path, folder: Path, programs: Path | None = None) -> str:
    path = os.pathsep.join(map(str, filter(None, [programs, os.environ["PATH"]])))
    environment = os.environ | {"PATH": path}
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True
    ).stdout


def why3_goals(files: list[Path], prover: str) -> list[bool]:
    command = ["why3", "prove", "-L", ".", "-a", "split_vc", "-P", prover]
    outputs = [output_of(*command, file.name, folder=file.parent) for file in files]
    answers = re.findall(r"Prover result is: (\w+)", "".join(outputs))
    return [answer == "Valid" for answer in answers]


def coq_scripts(file: Path) -> list[str]:
    """For each lemma, its file up to the proof, and `hammer` in place of that."""
    text, ending = file.read_text(), "hammer.\nQed.\nLocate hammer_closed_it."
    return [
        f"From Hammer Require Import Hammer.\n{text[: proof.end()]}\n{ending}"
        for proof in re.finditer(r"(?m)^\s*Proof\.", text)
    ]


def hammer_goals(scripts: list[str], folder: Path, programs: Path) -> list[bool]:
    """Coq comes to the last command only if the kernel has accepted the proof."""
    closed = []
    for script in scripts:
        (folder / "goal.v").write_text(script)
        closed.append(
            "basename hammer_closed_it"
            in output_of("coqc", "goal.v", folder=folder, programs=programs)
        )
    return closed


def compare(title: str, sides: Mapping[str, Callable[[], list[bool]]], folder: Path) -> None:
    click.echo(title)
    for name, close_goals in sides.items():
        stop_sidecars(folder)
        started = time.perf_counter()
        closed = close_goals()
        seconds = time.perf_counter() - started
        click.echo(f"  {name}: {sum(closed)} of {len(closed)} goals, in {seconds:.0f} s")


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--lemmas", type=COUNT, help="Take a sample of this many of the Coq lemmas.")
def main(files: tuple[Path, ...], lemmas: int | None) -> None:
    stock = build("stock")
    programs = [file for file in files if file.suffix == ".mlw"]
    scripts = [script for file in files if file.suffix == ".v" for script in coq_scripts(file)]
    scripts = random.Random(0).sample(scripts, min(lemmas or len(scripts), len(scripts)))
    with own_runtime_folder() as folder:
        os.environ.update(HOME=str(folder), XDG_DATA_HOME=str(folder))
        os.environ["WHY3CONFIG"] = str(folder / "why3.conf")
        if programs:
            output_of(LEMMATA, "setup", "why3", "--yes", folder=folder)
            with (folder / "why3.conf").open("a") as settings:
                settings.writelines(STOCK_PROVER.format(binary=stock, mode=m) for m in STOCK_MODES)
            provers = {f"stock --{mode}": mode for mode in STOCK_MODES} | {"Lemmata": "lemmata"}
            sides = {name: partial(why3_goals, programs, p) for name, p in provers.items()}
            compare("Why3", sides, folder)
        if scripts:
            output_of(LEMMATA, "setup", "coq", "--yes", folder=folder)
            folders = {"stock": stock.parent, "Lemmata": folder / "lemmata/callers/coq/bin"}
            sides = {name: partial(hammer_goals, scripts, folder, f) for name, f in folders.items()}
            compare("hammer", sides, folder)
        click.echo(output_of(LEMMATA, "status", folder=folder), nl=False)


if __name__ == "__main__":
    main()
