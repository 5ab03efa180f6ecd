"""`lemmata serve`"""

import gc
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import click

lazy from lemmata.harness.callers.collection import own_model
lazy from lemmata.sidecar.catalogue import Catalogue
lazy from lemmata.sidecar.endpoint import default_endpoint
lazy from lemmata.sidecar.model import current_model
lazy from lemmata.sidecar.scorer import load_kernels
lazy from lemmata.sidecar.server import Lifetime, serve
lazy from lemmata.sidecar.shipped import find_model, shipped_models


@click.command("serve")
@click.option("--endpoint", help="ipc://FILE or tcp://HOST:PORT.  [default: a private socket]")
@click.option("--model", help="A model file, or a shipped model's name.  [default: by problem]")
@click.option("--idle", type=click.FloatRange(0), help="Leave after this many idle seconds.")
@click.option("--detached", is_flag=True, hidden=True, help="E has started this sidecar.")
def command(endpoint: str | None, model: str | None, idle: float | None, detached: bool) -> None:
    """Run a sidecar that scores clauses for any number of provers."""
    # Neither BLAS threads nor collecting the imports' garbage is worth delaying the start.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    gc.disable()
    # Numba would load SciPy's linear algebra, which no kernel uses, for a fifth of a second.
    sys.modules["scipy"] = None  # type: ignore[assignment]
    defaults = [find_model(model)] if model else shipped_models()
    # Unpacking the models frees the interpreter, so Numba and the kernels load in the same time.
    with ThreadPoolExecutor(1) as thread:
        thread.map(current_model, defaults)
        lifetime = Lifetime(idle, detached)
        load_kernels()
    address = endpoint or default_endpoint()
    own = own_model() if not model and (detached or not endpoint) else None
    catalogue = Catalogue(defaults, own)
    serve(address, catalogue, lifetime, ready=lambda: click.echo(f"Serving on {address}"))
