"""Compiling kernels with Numba, once.

The build leaves them in `sidecar/compiled`. Where those do not suit (another Numba, another
processor) they are compiled on first use, so the folder must be one that we can write.
"""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
from numba.core import caching

from lemmata.files import private_folder, write_whole
from lemmata.sidecar.shipped import PACKAGE, source_stamp


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """A function for other kernels to call. It may not allocate, so arrays pass uncounted.

    It is always inlined: passing a search's arrays to a real call costs a third of the time.
    """
    options = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "forceinline": True}
    return cast(Function, numba.njit(no_cpython_wrapper=True, **options)(function))


def entry_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """A kernel for Python to call. It releases the GIL, and is cached."""
    return cached(function, allocates=False)


def allocating_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """An entry kernel that may make arrays. Counting their references is too slow for a search."""
    return cached(function, allocates=True)


def cached[Function: Callable[..., Any]](function: Function, allocates: bool) -> Function:
    compiled = numba.njit(_nrt=allocates, error_model="numpy", nogil=True)(function)
    locators = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.KernelLocator"
    compiled.enable_caching()
    numba.config.CACHE_LOCATOR_CLASSES = locators
    return cast(Function, compiled)


@cache
def cache_folder() -> Path:
    """In the package, or else a copy of that in the user's cache, or else beside the socket."""
    built = PACKAGE / "compiled"
    if os.access(PACKAGE, os.W_OK):
        return built
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    writable = os.access(caches if caches.exists() else caches.parent, os.W_OK)
    folder = (caches / "lemmata" if writable else private_folder()) / source_stamp()[:16]
    if not folder.exists() and built.exists():
        folder.mkdir(parents=True, exist_ok=True)
        for file in built.iterdir():
            write_whole(folder / file.name, file.read_bytes())
    return folder


class KernelLocator(caching.InTreeCacheLocator):  # type: ignore[misc]
    def get_cache_path(self) -> str:
        return str(cache_folder())

    def get_source_stamp(self) -> tuple[str, object]:
        # By itself, Numba would not notice that a callee in another file has changed.
        return source_stamp(
            Path(self._py_file).parent.name == "premises"
        ), super().get_source_stamp()
