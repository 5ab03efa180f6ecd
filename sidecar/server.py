"""The server: its loop receives a request, scores it and replies, until it is time to leave.

A lone request is answered on the spot. When several wait, batches go to threads, so the sidecar
uses more cores as more provers come.
"""

import ctypes
import fcntl
import gc
import math
import os
import resource
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from queue import SimpleQueue

import zmq

from lemmata.errors import LemmataError
from lemmata.sidecar import wire
from lemmata.sidecar.catalogue import Catalogue
from lemmata.sidecar.endpoint import Endpoint, Socket, open_endpoint
from lemmata.sidecar.scorer import Scorer
from lemmata.sidecar.wire import Frame, FrameKind

SWEEP_SECONDS = 0.5
# After this pause, the C library is told to give back what the largest searches once took.
TRIM_SECONDS = 3
# A portfolio may keep a slice suspended for this long before it can reconnect.
RECONNECT_SECONDS = 120
# A detached sidecar that takes this long to start, or over one turn of its loop, is stuck.
STUCK_SECONDS = 300
THREAD_STACK_BYTES = 2 << 20

# Plain integers: combining pyzmq's enums costs as much as scoring a few clauses.
MORE, NOW = int(zmq.SNDMORE | zmq.DONTWAIT), int(zmq.DONTWAIT)
EVENTS, READABLE = int(zmq.EVENTS), int(zmq.POLLIN)


@dataclass(slots=True)
class Session:
    """One prover's search. Its last exchange is kept, in case the reply is lost in a renewal."""

    scorer: Scorer
    request: bytes = b""
    reply: bytes = b""
    awaited_until: float = 0.0


def installation() -> int | None:
    """Changes when Lemmata is upgraded or removed."""
    source = Path(__file__)
    return source.stat().st_mtime_ns if source.exists() else None


class Lifetime:
    """When a sidecar leaves, and how it outlives a limit on CPU time.

    A detached sidecar is one that E started. It has its caller's hard limits and cannot raise them.
    But the kernel counts CPU time for each process, so at half of that limit the sidecar forks and
    carries on in the child, with its socket and its sessions. That is a renewal.
    """

    def __init__(self, idle_limit: float | None, detached: bool) -> None:
        self.idle_limit = idle_limit
        self.detached = detached
        self.installed = installation()
        cpu_limit, _ = resource.getrlimit(resource.RLIMIT_CPU)
        limited = detached and cpu_limit != resource.RLIM_INFINITY
        self.renewal_time = cpu_limit / 2 if limited else math.inf
        self.stay_alive()

    def stay_alive(self) -> None:
        """Nobody watches a detached sidecar, so an alarm ends it unless this is called again."""
        if self.detached:
            signal.alarm(STUCK_SECONDS)

    def end_start(self) -> None:
        """The prover that started us locked our log, for others to wait on."""
        if self.detached:
            fcntl.flock(sys.stderr, fcntl.LOCK_UN)

    def is_over(self, idle: float) -> bool:
        """With an idle limit, the sidecar also makes way for an upgrade as soon as it is idle."""
        return self.idle_limit is not None and (
            idle >= self.idle_limit or installation() != self.installed
        )

    def renew(self) -> None:
        if os.fork():
            os._exit(0)


def score_timed(scorer: Scorer, batch: Frame) -> tuple[bytes, float]:
    started = time.thread_time()
    return scorer.score(batch).tobytes(), time.thread_time() - started


class Server:
    def __init__(self, socket: Socket, catalogue: Catalogue, sessions: dict[bytes, Session]):
        self.socket = socket
        self.catalogue = catalogue
        self.sessions = sessions
        self.cores = len(os.sched_getaffinity(0))
        self.threads = ThreadPoolExecutor(self.cores)
        self.in_threads: dict[bytes, Future[tuple[bytes, float]]] = {}
        self.scored: SimpleQueue[bytes] = SimpleQueue()
        self.wake_up = os.eventfd(0)
        self.poller = zmq.Poller()
        self.poller.register(socket, zmq.POLLIN)
        self.poller.register(self.wake_up, zmq.POLLIN)
        socket.rcvtimeo = int(SWEEP_SECONDS * 1000)
        self.charged_until = time.process_time()

    def run(self, endpoint: Endpoint, lifetime: Lifetime) -> bool:
        """Returns True when a renewal is due, and False when the sidecar is to leave."""
        last_request = swept = trimmed = time.monotonic()
        with self.threads:
            while self.charged_until < lifetime.renewal_time:
                request = self.receive()
                now = time.monotonic()
                if request:
                    self.handle(request[0], request[1])
                    last_request = now
                if now - swept >= SWEEP_SECONDS:
                    swept = now
                    lifetime.stay_alive()
                    self.forget_ended_sessions()
                    unused = not request and not self.sessions
                    if unused and (endpoint.is_lost() or lifetime.is_over(now - last_request)):
                        return False
                    if unused and trimmed < last_request < now - TRIM_SECONDS:
                        ctypes.CDLL(None).malloc_trim(0)
                        trimmed = now
        self.suspend_sessions()
        return True

    def receive(self) -> list[bytes] | None:
        if self.in_threads:
            ready = dict(self.poller.poll(int(SWEEP_SECONDS * 1000)))
            if self.wake_up in ready:
                self.reply_for_threads()
            if self.socket not in ready:
                return None
        try:
            return self.socket.recv_multipart()
        except zmq.Again:
            self.charged_until = time.process_time()
            return None

    def handle(self, prover: bytes, content: bytes) -> None:
        try:
            frame = wire.read_frame(content)
            if prover in self.in_threads:
                raise LemmataError("a request came before the last was answered")
            if frame.kind == FrameKind.BATCH and prover in self.sessions:
                self.score(prover, content, frame)
            elif frame.kind == FrameKind.PLAN:
                self.reply(prover, self.catalogue.plan(frame))
            elif frame.kind == FrameKind.CUTS:
                self.reply(prover, self.catalogue.judge_cuts(frame))
            elif frame.kind == FrameKind.START:
                self.forget_ended_sessions()
                self.sessions[prover] = Session(self.catalogue.scorer(frame))
                self.reply(prover, b"")
            else:
                raise LemmataError("the request belongs to no search")
        except (LemmataError, OSError, ValueError, MemoryError) as error:
            self.refuse(prover, error)

    def score(self, prover: bytes, request: bytes, batch: Frame) -> None:
        session = self.sessions[prover]
        repeated = session.awaited_until and request == session.request
        session.request, session.awaited_until = request, 0.0
        if repeated:
            self.send(prover, session.reply)
        elif self.cores > 1 and len(self.sessions) > 1 and self.others_wait():
            self.in_threads[prover] = self.threads.submit(score_timed, session.scorer, batch)
            self.in_threads[prover].add_done_callback(partial(self.announce_scored, prover))
        else:
            self.reply(prover, session.scorer.score(batch).tobytes())

    def others_wait(self) -> bool:
        return bool(self.in_threads or int(self.socket.get(EVENTS)) & READABLE)

    def announce_scored(self, prover: bytes, _result: object) -> None:
        self.scored.put(prover)
        os.eventfd_write(self.wake_up, 1)

    def reply_for_threads(self) -> None:
        for _ in range(os.eventfd_read(self.wake_up)):
            prover = self.scored.get()
            try:
                self.reply(prover, *self.in_threads.pop(prover).result())
            except (LemmataError, MemoryError) as error:
                self.refuse(prover, error)

    def charge(self, thread_time: float) -> float:
        """A reply costs its own scoring, and a share of the CPU time that nobody has paid for."""
        unpaid = max(0.0, time.process_time() - self.charged_until - thread_time)
        cost = thread_time + unpaid / (1 + len(self.in_threads))
        self.charged_until += cost
        return cost

    def reply(self, prover: bytes, body: bytes, thread_time: float = 0.0) -> None:
        content = wire.reply(body, self.charge(thread_time))
        if session := self.sessions.get(prover):
            session.reply = content
        self.send(prover, content)

    def refuse(self, prover: bytes, error: Exception) -> None:
        self.sessions.pop(prover, None)
        reason = "the sidecar is out of memory" if isinstance(error, MemoryError) else str(error)
        self.send(prover, wire.reply(os.fsencode(reason), self.charge(0.0), refused=True))

    def send(self, prover: bytes, content: bytes) -> None:
        try:
            with suppress(zmq.Again):
                self.socket.send(prover, MORE)
                self.socket.send(content, NOW)
        except zmq.ZMQError:
            self.sessions.pop(prover, None)

    def forget_ended_sessions(self) -> None:
        """ZeroMQ tells that a peer has gone only by failing to send to it."""
        now = time.monotonic()
        for prover, session in list(self.sessions.items()):
            if session.awaited_until < now:
                self.send(prover, b"")

    def suspend_sessions(self) -> None:
        """The threads have ended, and the provers are about to lose their connections."""
        if self.in_threads:
            self.reply_for_threads()
        os.close(self.wake_up)
        self.forget_ended_sessions()
        for session in self.sessions.values():
            session.awaited_until = session.awaited_until or time.monotonic() + RECONNECT_SECONDS


def serve(
    address: str, catalogue: Catalogue, lifetime: Lifetime, ready: Callable[[], object]
) -> None:
    """The kernels have been loaded, so that no prover waits for that."""
    # Numba's hundreds of thousands of objects would make each full collection stall the provers.
    gc.freeze()
    gc.enable()
    threading.stack_size(THREAD_STACK_BYTES)
    sessions: dict[bytes, Session] = {}
    with open_endpoint(address, list(catalogue.defaults)) as endpoint:
        lifetime.end_start()
        while True:
            with endpoint.router() as socket:
                ready()
                if not Server(socket, catalogue, sessions).run(endpoint, lifetime):
                    return
            lifetime.renew()
