"""What premise selection costs, and how it does on a library's later articles."""

import statistics
import time
from dataclasses import replace
from pathlib import Path

import click

from benchmarks.timing import own_runtime_folder
from lemmata.cli.options import COUNT, FILE, FOLDER
from lemmata.harness.eprover import eprover
from lemmata.harness.learn.training import Corpus, train
from lemmata.harness.problems import Problem, find_problems
from lemmata.harness.runs.job import Configuration, Job, Limits
from lemmata.harness.runs.runner import Runner
from lemmata.harness.runs.store import Store
from lemmata.harness.supervision import Surroundings, supervise
from lemmata.harness.tables import table_text
from lemmata.harness.tptp.files import IncludeResolver
from lemmata.sidecar.catalogue import Catalogue
from lemmata.sidecar.model import load_model, save_model
from lemmata.sidecar.shipped import find_model, shipped_models
from lemmata.sidecar.wire import read_frames

SIZES = (20, 500, 5_000, 50_000)
CHAIN = 10
REPEATS = 15
PORTFOLIO = Configuration(("--auto-schedule",), guided=True)
SINGLE = Configuration(guided=True)


def synthetic(axioms: int) -> str:
    """A chain of implications, among axioms of a library's usual size that lead nowhere."""
    others = axioms - CHAIN - 1
    lines = [
        f"fof(other{n}, axiom, ![X,Y]: ((r{n}(X,Y) & s{n % 97}(X)) =>"
        f" ?[Z]: (r{(7 * n + 1) % others}(h{n % 50}(Y,Z),X) | s{n % 89}(k{n % 31}(Z))))).\n"
        for n in range(others)
    ]
    lines += [f"fof(step{n}, axiom, ![X]: (p{n}(X) => p{n + 1}(f(X)))).\n" for n in range(CHAIN)]
    return (
        "".join(lines) + f"fof(start, axiom, p0(c)).\nfof(goal, conjecture, ?[X]: p{CHAIN}(X)).\n"
    )


def planning_time(catalogue: Catalogue, problem: Path, recording: Path) -> float:
    """The median milliseconds that the sidecar takes to choose a model, recognise and rank."""
    command = [str(eprover()), "-s", "--guidance", "--premises=1", f"--record-search={recording}"]
    (resolver := IncludeResolver()).bundle(str(problem))
    library = Surroundings(environment={"TPTP": resolver.root} if resolver.root else None)
    recording.unlink(missing_ok=True)
    supervise([*command, "--time-limit=20", str(problem)], Limits(30), library)
    request, times = next(read_frames(recording.read_bytes())), []
    for _ in range(REPEATS):
        started = time.process_time()
        catalogue.plan(request)
        times.append(time.process_time() - started)
    return 1000 * statistics.median(times)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("files", nargs=-1, type=FILE)
def cost(files: tuple[Path, ...]) -> None:
    """Time the ranking of FILES and of made-up problems, and the searches of the latter."""
    catalogue, rows = Catalogue(shipped_models()), []
    with own_runtime_folder() as folder, Runner(None, workers=1) as runner:
        for file in files:
            rows.append([file.name, f"{planning_time(catalogue, file, folder / 'r'):.1f}", "", ""])
        for size in SIZES:
            (folder / "p").write_text(text := synthetic(size))
            problem = Problem.from_text(f"{size:,} made-up axioms", text)
            results = (runner.run_one(Job(problem, way, Limits(60))) for way in (PORTFOLIO, SINGLE))
            cells = [f"{r.status} in {r.cpu_time:.2f} s, {r.peak_memory:.0f} MB" for r in results]
            milliseconds = planning_time(catalogue, folder / "p", folder / "r")
            rows.append([problem.name, f"{milliseconds:.1f}", *cells])
    click.echo(table_text(("Problem", "Ranking, ms", "Portfolio", "One guided search"), rows))


def article_of(problem: Problem) -> str:
    return problem.file_name.partition("__")[0]


@main.command()
@click.argument("data", type=FOLDER)
@click.option("--database", type=FILE, required=True, help="`runs.sqlite` of `make model-mizar`.")
@click.option("--sample", type=COUNT, help="Try so many of the later dev problems.")
@click.option("--trees", type=COUNT, default=240)
@click.option("-j", "--workers", type=COUNT)
def later(data: Path, database: Path, sample: int | None, trees: int, workers: int | None) -> None:
    """Train on the recorded searches of chainy's earlier articles alone, and try the later ones."""
    dev = find_problems([str(data / "chainy/dev")])
    dev.sort(key=lambda problem: len(problem.load().includes))
    recent = {article_of(problem) for problem in dev[2 * len(dev) // 3 :]}
    first = min(len(p.load().includes) for p in dev if article_of(p) in recent)
    chainy = find_problems([str(data / "chainy/train")])
    early = {article_of(problem) for problem in chainy if len(problem.load().includes) < first}
    known = [*chainy, *find_problems([str(data / "mptp2078/train")])]
    trained = train(Corpus(Store(database), [p for p in known if article_of(p) in early]), trees, 0)
    tried = sorted((p for p in dev if article_of(p) in recent), key=lambda p: p.digest)[:sample]
    model = replace(
        load_model(find_model("mizar")),
        forests=(trained.forest, trained.forest),
        priors=trained.tables[-1],
        ranker=trained.ranker,
    )
    with own_runtime_folder() as folder, Runner(None, workers) as runner:
        save_model(model, folder / "early.model")
        ways = {
            "Stock `--auto`": Configuration(("--auto",)),
            f"Trained on the first {len(early)} articles": replace(
                PORTFOLIO, model=str(folder / "early.model")
            ),
            "The shipped model": PORTFOLIO,
        }
        rows = [
            [name, str(sum(r.proved for _, r in runner.run(Job(p, way, Limits(1)) for p in tried)))]
            for name, way in ways.items()
        ]
    click.echo(table_text((f"{len(tried)} problems of the last {len(recent)}", "Proved"), rows))


if __name__ == "__main__":
    main()
