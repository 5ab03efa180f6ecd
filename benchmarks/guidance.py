"""What guidance costs: the rate at which clauses are generated and scored, start-up, and memory."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import numpy as np
import zmq

from benchmarks.timing import (
    TRIVIAL,
    median_seconds,
    own_runtime_folder,
    seconds,
    sidecars_under,
    stop_sidecars,
)
from lemmata.cli.options import problem_options
from lemmata.harness.eprover import eprover, statistics_in
from lemmata.harness.learn.schedule import class_of
from lemmata.harness.problems import Problem, find_problems
from lemmata.harness.runs.job import Configuration, Job, Limits
from lemmata.harness.runs.result import Stop
from lemmata.harness.runs.runner import Runner
from lemmata.sidecar import wire
from lemmata.sidecar.endpoint import Socket, default_endpoint
from lemmata.sidecar.model import load_model
from lemmata.sidecar.schedule import schedule_for
from lemmata.sidecar.shipped import find_model

MEGABYTE = 1 << 20
ENDLESS = Path(__file__).parent.parent / "tests/endless.p"


def generation_rates(problems: list[Problem], model: Path) -> None:
    strategy = schedule_for(load_model(model).schedules, class_of(problems[0])).strategy
    configurations = {
        "guided": Configuration(guided=True, model=str(model)),
        "unguided": Configuration(strategy),
        "unguided, --repeatable": Configuration((*strategy, "--repeatable")),
    }
    results = {}
    with Runner(None) as runner:
        for name, configuration in configurations.items():
            runs = runner.run(Job(problem, configuration, Limits(1.0)) for problem in problems)
            results[name] = {
                job.problem: result
                for job, result in runs
                if result.stop == Stop.CPU_LIMIT and result.generated
            }
            problems = list(results[name])
    print(f"On {len(problems)} problems that time out at 1 s under all three:")
    for name, by_problem in results.items():
        timed_out = [by_problem[problem] for problem in problems]
        total = sum(result.cpu_time for result in timed_out)
        rate = sum(result.generated or 0 for result in timed_out) / total
        sidecar = sum(result.sidecar_time for result in timed_out) / total
        print(f"  {name}: {rate:,.0f} clauses a second, {sidecar:.0%} of the time in the sidecar")


def start_up(folder: Path) -> None:
    (folder / "trivial.p").write_text(TRIVIAL)
    plain = [eprover(), "-s", folder / "trivial.p"]
    cold = []
    for _ in range(5):
        stop_sidecars(folder)
        cold.append(seconds([*plain, "--guidance"]))
    modes = [["--auto"], ["--guidance"], ["--guidance", "--auto-schedule"]]
    stock, *warm = median_seconds([[*plain, *mode] for mode in modes], 100)
    print(f"A trivial problem takes {stock * 1e3:.1f} ms with --auto. Guidance adds:")
    print(f"  warm: {(warm[0] - stock) * 1e3:.1f} ms; portfolio {(warm[1] - stock) * 1e3:.1f} ms")
    print(f"  cold: {sorted(cold)[2] - stock:.2f} s")


def memory(folder: Path, in_a_row: int) -> None:
    (sidecar,) = sidecars_under(folder)
    idle = sidecar.memory_info().rss
    command = [str(eprover()), "-s", "--guidance", "--print-statistics", str(ENDLESS)]
    peak = idle
    with subprocess.Popen(
        [*command, "--generated-limit=1200000"], stdout=subprocess.PIPE
    ) as prover:
        while prover.poll() is None:
            peak = max(peak, sidecar.memory_info().rss)
            time.sleep(0.05)
        scored = int(statistics_in(prover.communicate()[0].decode())["Clauses scored"])
    print(f"The idle sidecar holds {idle / MEGABYTE:.0f} MB.")
    print(f"  A search of {scored:,} scored clauses adds {(peak - idle) / MEGABYTE:.0f} MB.")
    for done in (in_a_row // 2, in_a_row):
        median_seconds([[eprover(), "--guidance", folder / "trivial.p"]], in_a_row // 2)
        print(f"  After {done:,} more problems: {sidecar.memory_info().rss / MEGABYTE:.0f} MB.")


def scaling(folder: Path, model: Path) -> None:
    """The clients replay a recorded search, so that the sidecar has the cores to itself."""
    recording = folder / "search"
    options = [f"--record-search={recording}", "--generated-limit=200000"]
    seconds([eprover(), "-s", "--guidance", *options, ENDLESS])
    frames = wire.read_frames(recording.read_bytes())
    batches = [frame for frame in frames if frame.kind == wire.FrameKind.BATCH]
    name = os.fsencode(f"0:{model}")
    text = np.frombuffer(name + bytes(4 - len(name) % 4), np.int32)
    requests = [
        wire.REQUEST_HEADER.pack(wire.MAGIC, wire.VERSION, kind, len(body), *counts)
        + body.tobytes()
        for kind, *counts, body in (wire.Frame(wire.FrameKind.START, 0, 0, 0, text), *batches)
    ]

    def replay(_: int) -> int:
        socket: Socket
        with zmq.Context.instance().socket(zmq.DEALER) as socket:
            socket.connect(default_endpoint())
            for request in requests:
                socket.send(request)
                while not socket.recv():
                    pass
        return sum(batch.scored for batch in batches)

    (sidecar,) = sidecars_under(folder)
    for clients in (1, 2, 8):
        started, used = time.perf_counter(), sum(sidecar.cpu_times())
        with ThreadPoolExecutor(clients) as pool:
            scored = sum(pool.map(replay, range(8)))
        wall = time.perf_counter() - started
        cores = (sum(sidecar.cpu_times()) - used) / wall
        print(f"{clients} at a time: {scored / wall:,.0f} clauses a second, on {cores:.1f} cores")


@click.command(help=__doc__)
@problem_options
@click.option("--model", default="mizar", help="The model whose generation rate is measured.")
@click.option("--in-a-row", default=10_000, help="Problems served while memory is watched.")
def main(
    problems: tuple[str, ...],
    split: str | None,
    sample: int | None,
    seed: int,
    model: str,
    in_a_row: int,
) -> None:
    generation_rates(find_problems(problems, split, sample, seed), find_model(model))
    with own_runtime_folder() as folder:
        scaling(folder, find_model(model))
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
        start_up(folder)
        memory(folder, in_a_row)


if __name__ == "__main__":
    main()
