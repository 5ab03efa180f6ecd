import random
import socket
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psutil
import zmq

from benchmarks.premises import synthetic
from lemmata.sidecar import wire
from lemmata.sidecar.shipped import shipped_models
from lemmata.sidecar.wire import FrameKind
from tests.sidecar.frames import frame, random_batch
from tests.support import EASY, ENDLESS, run_e, run_lemmata, wait_until

START = frame(FrameKind.START, text=f"0:{shipped_models()[0]}")


@contextmanager
def client(endpoint):
    with zmq.Context.instance().socket(zmq.DEALER) as dealer:
        dealer.linger, dealer.rcvtimeo = 0, 30_000
        dealer.connect(endpoint)

        def ask(content):
            dealer.send(content)
            while not (reply := dealer.recv()):
                pass
            *_, refused, _ = wire.REPLY_HEADER.unpack_from(reply)
            return refused, reply[wire.REPLY_HEADER.size :]

        yield ask


def test_many_provers_at_once_each_search_as_if_alone(start_sidecar):
    options = [f"--guidance={start_sidecar().endpoint}", "--processed-clauses-limit=150"]

    def search(_):
        run = run_e(*options, "--print-saturated=eigEIG", text=ENDLESS)
        assert run.statistics["Guidance"] == "on"
        return run.output.partition("# Time in the sidecar")[0]

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(search, range(8))) == {search(0)}


def test_a_bad_client_is_refused_and_harms_no_other(start_sidecar):
    endpoint = start_sidecar().endpoint
    batch = random_batch(random.Random(0)).frame()
    nonsense = [
        b"hello",
        batch[:-8],
        frame(FrameKind.BATCH, [3] * 40, scored=1),
        frame(FrameKind.BATCH, symbols=2**31 - 1),
        frame(FrameKind.PLAN, text="", version=99),
        frame(FrameKind.PLAN, text="no\0such"),
        frame(FrameKind.START, text="7:/"),
        frame(FrameKind.CUTS, [1] * 40, symbols=29, scored=2),
        frame(FrameKind.CUTS, [1] * 40, symbols=20, scored=2),
        frame(99),
    ]
    with client(endpoint) as good, client(endpoint) as bad:
        assert good(START) == (0, b"")
        for content in nonsense:
            bad(START)
            refused, reason = bad(content)
            assert refused
            assert reason
        bad(START)
        assert good(batch) == bad(batch)


def test_the_state_of_ended_searches_is_freed(start_sidecar):
    sidecar = start_sidecar()
    batch = random_batch(random.Random(0), 300).frame()

    def memory_after(searches):
        for _ in range(searches):
            with client(sidecar.endpoint) as ask:
                assert not ask(START)[0]
                assert not ask(batch)[0]
        return psutil.Process(sidecar.pid).memory_info().rss

    before = memory_after(20)
    assert memory_after(300) - before < 50e6


def test_an_idle_sidecar_gives_back_what_a_large_problem_took(start_sidecar, tmp_path):
    sidecar = start_sidecar()
    memory = psutil.Process(sidecar.pid).memory_info
    before = memory().rss
    (tmp_path / "large.p").write_text(synthetic(50_000))
    run = run_e(f"--guidance={sidecar.endpoint}", "--premises=64", tmp_path / "large.p")
    assert run.status == "Theorem"
    wait_until(lambda: memory().rss - before < 15e6, 20)


def test_the_socket_is_private_taken_once_and_removed(start_sidecar, runtime):
    sidecar = start_sidecar()
    assert stat.S_IMODE(Path(sidecar.endpoint[6:]).stat().st_mode) == 0o600
    second = run_lemmata("serve", "--endpoint", sidecar.endpoint)
    assert "already serves" in second.errors
    assert run_e(f"--guidance={sidecar.endpoint}", EASY).statistics["Guidance"] == "on"
    sidecar.terminate()
    sidecar.wait()
    assert not list(runtime.glob("*.sock*"))


def test_a_file_in_the_sockets_place_is_kept(runtime):
    (runtime / "notes").write_text("mine")
    assert "not a socket" in run_lemmata("serve", "--endpoint", f"ipc://{runtime}/notes").errors
    assert (runtime / "notes").read_text() == "mine"


def test_it_leaves_when_idle_but_not_during_a_search(start_sidecar):
    sidecar = start_sidecar("--idle", 1)
    with client(sidecar.endpoint) as ask:
        ask(START)
        time.sleep(2)
        assert sidecar.poll() is None
    assert sidecar.wait(60) == 0


def test_tcp_needs_keys_on_both_sides(start_sidecar, runtime, monkeypatch):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        endpoint = f"tcp://127.0.0.1:{probe.getsockname()[1]}"
    assert "lemmata keys" in run_lemmata("serve", "--endpoint", endpoint).errors
    assert run_lemmata("keys").code == 0
    start_sidecar(endpoint=endpoint)

    def guidance():
        return run_e(f"--guidance={endpoint}", "--cpu-limit=4", EASY).statistics["Guidance"]

    assert guidance() == "on"
    header, version, sidecar_key, *_ = (runtime / "keys/prover.key").read_bytes().split()
    monkeypatch.setenv("LEMMATA_KEYS", str(runtime))
    assert guidance() == "failed"
    stranger = b" ".join([header, version, sidecar_key, *zmq.curve_keypair()])
    (runtime / "prover.key").write_bytes(stranger)
    assert guidance() == "failed"
