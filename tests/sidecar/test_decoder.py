import os
import random
import subprocess
import sys

import numpy as np

from lemmata.errors import LemmataError
from lemmata.sidecar import wire
from lemmata.sidecar.model import load_model
from lemmata.sidecar.scorer import Scorer
from lemmata.sidecar.shipped import shipped_models
from tests.sidecar.frames import Batch, random_batch
from tests.support import ROOT

NASTY = [
    -(2**31),
    -65,
    -64,
    -1,
    0,
    1,
    2,
    3,
    5,
    8,
    9,
    64,
    512,
    513,
    2**24,
    2**25 + 1,
    3 << 24,
    2**31 - 1,
]


def new_scorer(model):
    return Scorer(model.forests[0], model.priors)


def fuzz(rounds):
    """Returns how many of the mutated batches were accepted."""
    generator, model, accepted = random.Random(0), load_model(shipped_models()[0]), 0
    for _ in range(rounds):
        words = np.frombuffer(random_batch(generator, 6).frame(), np.int32).copy()
        for _ in range(generator.randint(1, 3)):
            words[generator.randrange(3, len(words))] = generator.choice(NASTY)
        try:
            scores = new_scorer(model).score(wire.read_frame(words.tobytes()))
        except LemmataError:
            continue
        assert np.isfinite(scores).all()
        accepted += 1
    return accepted


def largest_clauses():
    sys.setrecursionlimit(10 * wire.MAX_TOKENS)
    deep = ("a",)
    for _ in range(wire.MAX_TOKENS - 3):
        deep = ("f", deep)
    batch = Batch()
    batch.add(wire.Record.INPUT, [(True, ("p3", deep))], goal=True)
    batch.add(wire.Record.INPUT, [(False, ("p4", *[n] * 6)) for n in range(wire.MAX_LITERALS)])
    return new_scorer(load_model(shipped_models()[0])).score(wire.read_frame(batch.frame()))


def test_no_request_makes_a_kernel_read_or_write_out_of_bounds(tmp_path):
    """The kernels are compiled afresh with bounds checks, which raise an IndexError."""
    script = (
        "import pathlib, lemmata.sidecar.jit\n"
        f"lemmata.sidecar.jit.cache_folder = lambda: pathlib.Path({str(tmp_path)!r})\n"
        "from tests.sidecar.test_decoder import fuzz, largest_clauses\n"
        "from tests.sidecar.test_premises import fuzz as fuzz_plans\n"
        "fuzz_plans(1500)\n"
        "print(fuzz(3000), len(largest_clauses()))"
    )
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment)
    accepted, scored = map(int, output.split())
    assert 100 < accepted < 2900
    assert scored == 2
