"""Whatever the sidecar does, E says so once and finishes unguided."""

import math
import signal
import struct
import subprocess
import threading
from contextlib import contextmanager

import psutil
import pytest
import zmq

from lemmata.harness.eprover import eprover, statistics_in
from lemmata.sidecar import wire
from lemmata.sidecar.wire import FrameKind
from tests.support import EASY, ENDLESS, is_gone, run_e, sidecars_under, wait_until


def assert_finished_unguided(run, cause):
    assert (run.status, run.code, run.statistics["Guidance"]) == ("Theorem", 0, "failed")
    assert len(run.errors.splitlines()) == 1
    assert cause in run.errors


def plan(text):
    """An answer to a plan request that ranks nothing."""
    return lambda frame: wire.reply(bytes(4 * (frame.symbols + frame.scored)) + text, 0)


@contextmanager
def fake_sidecar(endpoint, answers):
    """Answers soundly, except for the kinds of request in `answers`."""
    sound = {
        FrameKind.PLAN: plan(b"1\tm\t--auto\n1\tm\t--auto\n1\tm\t--auto"),
        FrameKind.START: lambda _: wire.reply(b"", 0),
        FrameKind.BATCH: lambda frame: wire.reply(bytes(4 * frame.scored), 0),
    }
    done = threading.Event()

    def serve(router):
        while not done.is_set():
            if router.poll(20):
                prover, content = router.recv_multipart()
                frame = wire.read_frame(content)
                if (answer := (sound | answers)[frame.kind](frame)) is not None:
                    router.send_multipart([prover, answer])

    with zmq.Context() as context, context.socket(zmq.ROUTER) as router:
        router.linger = 0
        router.bind(endpoint)
        thread = threading.Thread(target=serve, args=[router])
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()


def batch_reply(body):
    return {FrameKind.BATCH: lambda frame: wire.reply(body(frame.scored), 0)}


def plan_reply(content):
    return {FrameKind.PLAN: lambda _: content}


@pytest.mark.parametrize("mode", [[], ["--auto-schedule"]])
@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        (batch_reply(lambda count: struct.pack("f", math.nan) * count), "not a number"),
        (batch_reply(lambda count: bytes(4 * count - 1)), "wrong length"),
        (batch_reply(lambda _: bytes(1 << 20)), "malformed"),
        ({FrameKind.BATCH: lambda _: None}, "does not answer"),
        (plan_reply(b"?"), "malformed"),
        (plan_reply(struct.pack("<4i", wire.MAGIC, 99, 0, 0)), "protocol version"),
        ({FrameKind.PLAN: plan(b"1\tm\t--output-file=stolen")}, "no search option"),
        ({FrameKind.PLAN: plan(b"1\tm\t--assume-completeness")}, "no search option"),
        (plan_reply(wire.reply(b"two\nlines", 0, refused=True)), "two lines"),
    ],
)
def test_nonsense(runtime, answers, cause, mode):
    endpoint = f"ipc://{runtime}/fake.sock"
    with fake_sidecar(endpoint, answers):
        run = run_e(f"--guidance={endpoint}", "--cpu-limit=3", *mode, EASY, cwd=runtime)
    assert_finished_unguided(run, cause)


@pytest.mark.parametrize(
    ("doubt", "cause"),
    [(math.nan, "malformed"), (0.0, "malformed"), (None, "does not answer")],
)
def test_nonsense_about_cuts(runtime, doubt, cause):
    def answer(frame):
        return None if doubt is None else wire.reply(struct.pack("f", doubt) * frame.scored, 0)

    endpoint = f"ipc://{runtime}/fake.sock"
    with fake_sidecar(endpoint, {FrameKind.CUTS: answer}):
        text = "fof(a, axiom, p & q). fof(goal, conjecture, q & p)."
        run = run_e(f"--guidance={endpoint}", "--cpu-limit=2", "--cuts", text=text)
    assert_finished_unguided(run, cause)


@pytest.mark.parametrize("mode", [[], ["--auto"], ["--auto-schedule"]])
def test_an_absent_sidecar(runtime, mode):
    run = run_e(f"--guidance=ipc://{runtime}/nothing.sock", *mode, EASY)
    assert_finished_unguided(run, "no sidecar is listening")


def test_a_model_that_is_not_one():
    assert_finished_unguided(run_e("--guidance", f"--guidance-model={EASY}", EASY), "usable model")


def test_a_folder_that_others_can_enter_is_not_trusted(runtime):
    (runtime / "lemmata").mkdir()
    (runtime / "lemmata").chmod(0o777)
    assert_finished_unguided(run_e("--guidance", EASY), "not private")


def test_a_stale_socket_is_replaced(runtime):
    run_e("--guidance", EASY)
    (sidecar,) = sidecars_under(runtime)
    sidecar.kill()
    wait_until(lambda: is_gone(sidecar))
    run = run_e("--guidance", EASY)
    assert (run.errors, run.statistics["Guidance"]) == ("", "on")


def start_endless(endpoint, tmp_path, *options):
    (tmp_path / "endless.p").write_text(ENDLESS)
    command = [eprover(), f"--guidance={endpoint}", "--print-statistics", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*command, "-s", tmp_path / "endless.p"], **pipes)


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGTERM])
def test_the_sidecar_fails_in_mid_search(start_sidecar, tmp_path, fault):
    sidecar = start_sidecar()
    prover = start_endless(sidecar.endpoint, tmp_path, "--soft-cpu-limit=2")
    wait_until(lambda: sum(psutil.Process(prover.pid).cpu_times()) > 0.1)
    sidecar.send_signal(fault)
    output, errors = prover.communicate(timeout=60)
    statistics = statistics_in(output)
    assert (prover.returncode, statistics["Guidance"], len(errors.splitlines())) == (9, "failed", 1)
    assert 0 < int(statistics["Guided picks"]) < int(statistics["Processed clauses"])


def test_the_sidecar_is_restarted_in_mid_search(start_sidecar, tmp_path):
    sidecar = start_sidecar()
    prover = start_endless(sidecar.endpoint, tmp_path, "--soft-cpu-limit=2")
    wait_until(lambda: sum(psutil.Process(prover.pid).cpu_times()) > 0.1)
    prover.send_signal(signal.SIGSTOP)
    sidecar.kill()
    sidecar.wait()
    start_sidecar()
    prover.send_signal(signal.SIGCONT)
    output, errors = prover.communicate(timeout=60)
    guidance = statistics_in(output)["Guidance"]
    assert (prover.returncode, guidance, len(errors.splitlines())) == (9, "failed", 1)
    assert run_e(f"--guidance={sidecar.endpoint}", EASY).statistics["Guidance"] == "on"


def test_a_killed_portfolio_leaves_no_slice_and_the_sidecar_serves_on(start_sidecar, tmp_path):
    sidecar = start_sidecar()
    with start_endless(sidecar.endpoint, tmp_path, "--auto-schedule") as prover:
        slices = wait_until(lambda: (found := psutil.Process(prover.pid).children())[1:] and found)
        prover.kill()
    wait_until(lambda: all(map(is_gone, slices)))
    assert run_e(f"--guidance={sidecar.endpoint}", EASY).statistics["Guidance"] == "on"


def test_a_recording_that_cannot_be_written_does_not_lose_the_proof():
    run = run_e("--guidance", "--record-search=/dev/full", EASY)
    assert (run.status, run.code) == ("Theorem", 0)
    assert "No space left" in run.errors
