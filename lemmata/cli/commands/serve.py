"""`lemmata serve`"""

import gc
import os
from concurrent.futures import ThreadPoolExecutor

import click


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
    from lemmata.harness.callers.collection import own_model
    from lemmata.sidecar.catalogue import Catalogue
    from lemmata.sidecar.endpoint import default_endpoint
    from lemmata.sidecar.scorer import load_kernels
    from lemmata.sidecar.server import Lifetime, serve
    from lemmata.sidecar.shipped import find_model, shipped_models

    lifetime = Lifetime(idle, detached)
    address = endpoint or default_endpoint()
    own = own_model() if not model and (detached or not endpoint) else None
    # Unpacking the models frees the interpreter, so the kernels load in the same time.
    with ThreadPoolExecutor(1) as thread:
        loading = thread.submit(Catalogue, [find_model(model)] if model else shipped_models(), own)
        load_kernels()
    serve(address, loading.result(), lifetime, ready=lambda: click.echo(f"Serving on {address}"))
