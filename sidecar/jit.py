"""Compiling kernels with Numba, once.

The build leaves compiled kernels in `sidecar/compiled`. Where those do not fit (another Numba,
another processor) they are compiled on first use, into that folder or the user's cache.
"""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching

from sidecar.shipped import PACKAGE, source_stamp

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def cache_folder() -> Path:
    built = PACKAGE / "compiled"
    if os.access(PACKAGE, os.W_OK):
        return built
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "lemmata")


class KernelLocator(caching.InTreeCacheLocator):  # type: ignore[misc]
    def get_cache_path(self) -> str:
        return str(cache_folder())

    def get_source_stamp(self) -> tuple[str, object]:
        # By itself, Numba would not notice that a callee in another file has changed.
        return source_stamp(), super().get_source_stamp()


def kernel(function: Function) -> Function:
    """A function for other kernels to call. It may not allocate, so arrays pass uncounted.

    It is always inlined: passing a search's arrays to a real call costs a third of the time.
    """
    options = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "forceinline": True}
    return cast(Function, numba.njit(no_cpython_wrapper=True, **options)(function))


def entry_kernel(function: Function) -> Function:
    """A kernel for Python to call. It releases the GIL, and is cached."""
    compiled = numba.njit(_nrt=False, error_model="numpy", nogil=True)(function)
    locators = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.KernelLocator,UserWideCacheLocator"
    compiled.enable_caching()
    numba.config.CACHE_LOCATOR_CLASSES = locators
    return cast(Function, compiled)
