"""Every command's wall time: cold and warm, on a small input and on a large one.

Cold is with no sidecar running. The large problem has 10,000 axioms and a proof ten times as long.
The large set has ten times the problems.
`name` gets as many formulas as the set has problems.
"""

import subprocess
from pathlib import Path

import click

from benchmarks.timing import LEMMATA, Command, own_runtime_folder, seconds, stop_sidecars
from lemmata.harness.eprover import eprover
from lemmata.harness.tables import table_text

SIZES = {"small": (5, 10, 10), "large": (50, 10_000, 100)}


def chain_problem(steps: int, axioms: int, tag: int = 0) -> str:
    lines = ["fof(start, axiom, p0(c)).", f"fof(goal{tag}, conjecture, ?[X]: p{steps}(X))."]
    lines += [f"fof(s{n}, axiom, ![X]: (p{n}(X) => p{n + 1}(f(X))))." for n in range(steps)]
    lines += [
        f"fof(o{n}, axiom, ![X,Y]: ((q{n}(X) & r{n % 97}(X,Y)) => q{n + 1}(g{n % 89}(Y))))."
        for n in range(axioms - steps)
    ]
    return "\n".join(lines)


def commands_in(folder: Path, steps: int, axioms: int, problems: int) -> dict[str, Command]:
    problem, proof, many = folder / "problem.p", folder / "proof", folder / "set"
    many.mkdir(parents=True)
    problem.write_text(chain_problem(steps, axioms))
    proof.write_bytes(subprocess.check_output([eprover(), "--guidance", "-s", "-p", problem]))
    for number in range(problems):
        (many / f"{number}.p").write_text(chain_problem(3 + number % 9, 40, number))
    database, formulas = folder / "runs.sqlite", folder / "formulas.p"
    formulas.write_text(chain_problem(steps, problems - 2))
    return {
        "eprover --guidance": [eprover(), "--guidance", "-s", problem],
        "prove": [LEMMATA, "prove", problem],
        "check": [LEMMATA, "check", problem, proof],
        "psr --top 1": [LEMMATA, "psr", problem, "--top", 1],
        "psr --predict": [LEMMATA, "psr", problem, "--predict"],
        "compress -t 1": [LEMMATA, "compress", problem, "--proof", proof, "-t", 1],
        "mine -t 1": [LEMMATA, "mine", problem, "-t", 1],
        "name": [LEMMATA, "name", formulas],
        "bench (warm: resumed)": [LEMMATA, "bench", many, "--database", database],
        "report": [LEMMATA, "report", database, "-o", folder / "page.html"],
        "learn (warm: resumed)": [
            LEMMATA,
            "learn",
            many,
            "-o",
            folder / "m",
            "--rounds",
            1,
            "--trees",
            24,
        ],
    }


@click.command(help=__doc__)
def main() -> None:
    cells: dict[str, list[float]] = {}
    with own_runtime_folder() as folder:
        for size, shape in SIZES.items():
            for name, command in commands_in(folder / size, *shape).items():
                stop_sidecars(folder)
                cells.setdefault(name, []).extend([seconds(command), seconds(command)])
                click.echo(f"{name}, {size}: {cells[name][-1]:.2f} s", err=True)
    header = ["Command", "Small, cold", "Small, warm", "Large, cold", "Large, warm"]
    print(
        table_text(header, ([name, *(f"{t:.2f}" for t in times)] for name, times in cells.items()))
    )


if __name__ == "__main__":
    main()
