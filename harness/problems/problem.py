"""A problem, known by its content, and the bundle of files that carries it to any machine."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

HEADER_STATUS = re.compile(rb"^% Status\s*:\s*(\w+)", re.MULTILINE)
HEADER_BYTES = 8192


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


class File(NamedTuple):
    """A file named after its content, so that a worker need write it only once."""

    name: str
    content: bytes

    @classmethod
    def of(cls, content: bytes, suffix: str) -> "File":
        return cls(digest_of(content) + suffix, content)


class Bundle(NamedTuple):
    """A problem's text, in which each `include` names one of `includes`."""

    text: bytes
    includes: tuple[File, ...] = ()


@dataclass(frozen=True, eq=False, slots=True)
class Problem:
    """`expected` is the status in its TPTP header. `load` reads it again, to save memory."""

    name: str
    digest: str
    expected: str | None
    load: Callable[[], Bundle]

    @classmethod
    def of(cls, name: str, bundle: Bundle, load: Callable[[], Bundle] | None = None) -> "Problem":
        header = b"% Status" in bundle.text[:HEADER_BYTES] and HEADER_STATUS.search(bundle.text)
        expected = header[1].decode() if header else None
        return cls(name, digest_of(bundle.text), expected, load or (lambda: bundle))

    @classmethod
    def from_text(cls, name: str, text: str) -> "Problem":
        """A problem made in memory, with no includes."""
        return cls.of(name, Bundle(text.encode()))

    @property
    def file_name(self) -> str:
        return self.name.rpartition("/")[2]
