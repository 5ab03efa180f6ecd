"""The runner: give it jobs, get results. Stored results are returned without running anything.

with Runner(Path("runs.sqlite")) as runner:
    for job, result in runner.run(jobs):
        ...

A result is stored under the problem, programs and models that really ran. If a file has changed
since the job was made, that is its new content.
"""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, nullcontext
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

from lemmata.harness.problems import Problem
from lemmata.harness.runs.job import Configuration, Job, Limits, describe_setup
from lemmata.harness.runs.pool import WorkerPool
from lemmata.harness.runs.result import Result
from lemmata.harness.runs.store import Store
from lemmata.harness.runs.worker import SetupAndResult
lazy from lemmata.harness.runs.cluster import Cluster

JOBS_PER_WORKER = 3
# A commit waits for the disk, longer than a short run takes. So those that end together share one.
SAVE_SECONDS = 0.5


def open_pool(size: int | None, scheduler: str | None, in_process: bool) -> WorkerPool | Cluster:
    if scheduler is None:
        return WorkerPool(size, in_process)
    return Cluster(scheduler)


class Runner:
    """Threads may share one.

    With `in_process`, local jobs are started from this process, and guided by the user's sidecar.
    That starts at once, but pins nothing to a core, so it suits counts better than timings.
    It is ignored if there is a database, as nothing tells which model that sidecar has.
    """

    def __init__(
        self,
        database: Path | None,
        workers: int | None = None,
        scheduler: str | None = None,
        in_process: bool = False,
    ) -> None:
        self.scheduler, in_process = scheduler, in_process and database is None
        self.unsaved: deque[tuple[Problem, int, Result]] = deque()
        self.saved_at = time.monotonic()
        with ExitStack() as stack:
            self.store = stack.enter_context(closing(Store(database)))
            stack.callback(self.save)
            self.pool = stack.enter_context(closing(open_pool(workers, scheduler, in_process)))
            self.resources = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.resources.close()

    @property
    def workers(self) -> int:
        return self.pool.size

    def setup(self, configuration: Configuration, limits: Limits) -> int:
        return self.store.setup(describe_setup(configuration, limits))

    def stored(self, job: Job) -> Result | None:
        return self.store.get(self.setup(job.configuration, job.limits), job.problem.digest)

    def run(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Result]]:
        """Results in the order in which they finish. Jobs are drawn only as workers need them."""
        running: dict[Future[SetupAndResult], tuple[Job, Problem]] = {}
        finished: SimpleQueue[Future[SetupAndResult]] = SimpleQueue()

        def next_finished() -> tuple[Job, Result]:
            try:
                future = finished.get(timeout=SAVE_SECONDS)
            except Empty:
                self.save()
                future = finished.get()
            job, problem = running.pop(future)
            setup, result = future.result()
            self.unsaved.append((problem, self.store.setup(setup), result))
            if time.monotonic() - self.saved_at >= SAVE_SECONDS:
                self.save()
            return job, result

        try:
            for job in jobs:
                if result := self.stored(job):
                    yield job, result
                    continue
                loaded = job.loaded()
                future = self.pool.submit(loaded)
                running[future] = job, loaded.problem
                future.add_done_callback(finished.put)
                while len(running) >= JOBS_PER_WORKER * self.workers:
                    yield next_finished()
            while running:
                yield next_finished()
            self.save()
        finally:
            for future in running:
                future.cancel()

    def save(self) -> None:
        with self.store.lock:
            runs = [self.unsaved.popleft() for _ in range(len(self.unsaved))]
            with self.store.transaction() if runs else nullcontext():
                for problem, setup, result in runs:
                    self.store.put(setup, problem.digest, result)
                    if result.proof and self.store.path:
                        self.store.put_problem(problem)
            self.saved_at = time.monotonic()

    def run_one(self, job: Job) -> Result:
        ((_, result),) = self.run([job])
        return result
