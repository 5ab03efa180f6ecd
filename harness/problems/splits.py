"""Dividing problems by their file names, so that every copy of a set divides alike."""

import hashlib
import os

SPLITS = ("train", "dev", "test")


def name_hash(name: str) -> int:
    return int.from_bytes(hashlib.sha256(os.fsencode(name)).digest())


def split_of(file_name: str) -> str:
    return {0: "test", 1: "dev"}.get(name_hash(file_name) % 5, "train")


def sample_order(file_name: str, seed: int) -> int:
    """A sample is the first problems in this order, so a larger sample contains a smaller."""
    return name_hash(f"{seed}:{file_name}")


def theorem_of(file_name: str) -> str:
    """Mizar sets name the same theorem `t4_xboole_1` or `xboole_1__t4_xboole_1.p`."""
    return file_name.removesuffix(".p").rpartition("__")[2]
