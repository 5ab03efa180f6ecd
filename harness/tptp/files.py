"""Reading users' files, and bundling a problem with all the files that it includes.

Every problem comes in through `IncludeResolver.bundle`. So only that checks the limits on input,
converts DeepMath's format and looks for includes.
"""

import codecs
import hashlib
import io
import os
import re
from pathlib import Path
from typing import NamedTuple

from lemmata.errors import ExitCode, LemmataError
from lemmata.files import protect
from lemmata.harness.tptp.syntax import COMMENT_OR_QUOTE, check_limits, has_thf, unquote

MAX_FILE_BYTES = 1 << 30
MAX_INCLUDE_DEPTH = 32

_INCLUDE = re.compile(
    COMMENT_OR_QUOTE.encode()
    + rb"""|(?:^|(?<=[.\s])|(?<=\*/))include\s*\(\s*'(?P<name>(?:[^'\\]|\\.)*)'""",
)


def check_size(name: object, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LemmataError(f"{name}: larger than the limit of {MAX_FILE_BYTES >> 30} GiB")


def decode(content: bytes) -> str:
    """TPTP is ASCII outside comments, so a comment in another encoding costs only its accents."""
    return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", errors="replace").read()


def read_stream(name: object, file: int) -> bytes:
    """A pipe or a device tells no size, and may never end."""
    with os.fdopen(file, "rb", closefd=False) as stream:
        content = stream.read(MAX_FILE_BYTES + 1)
    check_size(name, len(content))
    return content


def read_bytes(path: Path | str) -> bytes:
    """With few system calls, as a benchmark reads tens of thousands of problems to plan."""
    protect(path)
    try:
        file = os.open(path, os.O_RDONLY)
        try:
            size = os.fstat(file).st_size
            check_size(path, size)
            return os.read(file, size) if size else read_stream(path, file)
        finally:
            os.close(file)
    except OSError as error:
        raise LemmataError(f"{path}: {error.strerror}", ExitCode.FILE) from error


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def is_deepmath(content: bytes) -> bool:
    """DeepMath marks each line of Mizar-40 with C (the conjecture), + or - (premises)."""
    return content.startswith((b"C fof(", codecs.BOM_UTF8 + b"C fof("))


def deepmath_to_tptp(content: bytes) -> bytes:
    """The premises are sorted by name, as their published order tells which ones are needed."""
    first, *premises = content.removeprefix(codecs.BOM_UTF8).splitlines()
    conjecture = re.sub(rb",\s*axiom\s*,", b", conjecture,", first[2:], count=1)
    return b"\n".join([conjecture, *sorted(line[2:] for line in premises if line.strip()), b""])


def digest_of(content: bytes) -> str:
    """Result databases know a problem by this digest of its bundle's text."""
    return hashlib.sha256(content).hexdigest()[:32]


class File(NamedTuple):
    """A file named after its content, so that a worker need write it only once."""

    name: str
    content: bytes

    @classmethod
    def of(cls, content: bytes, suffix: str) -> File:
        return cls(digest_of(content) + suffix, content)


class Bundle(NamedTuple):
    """A problem's text, in which each `include` names one of `includes`.

    `paths` tells where each of those was found, for messages.
    """

    text: bytes
    includes: tuple[File, ...] = ()
    paths: tuple[str, ...] = ()

    @property
    def is_higher_order(self) -> bool:
        return has_thf(self.text) or any(has_thf(file.content) for file in self.includes)


class IncludeResolver:
    """Bundles problems on the disk, and reads an include that many of them share only once.

    `root` is what $TPTP must be for E to find the includes that were found here.
    """

    def __init__(self) -> None:
        self.root: str | None = None
        self._included: dict[tuple[str, bytes], dict[File, str]] = {}

    def read(self, path: str) -> bytes:
        return read_bytes(path)

    def exists(self, path: str) -> bool:
        return Path(path).is_file()

    def bundle(self, path: str, text: bytes | None = None) -> Bundle:
        """Give `text` if it has been read already, as from a pipe."""
        return self._bundle((path,), self.read(path) if text is None else text)

    def _bundle(self, chain: tuple[str, ...], text: bytes) -> Bundle:
        """`chain` has the file's path, after those of the files that led to it."""
        text = text.removeprefix(codecs.BOM_UTF8)
        check_limits(chain[-1], text)
        if is_deepmath(text):
            return Bundle(deepmath_to_tptp(text))
        last = text.rfind(b"include")
        if last < 0:
            return Bundle(text)
        includes: dict[File, str] = {}
        pieces, done = [], 0
        for match in _INCLUDE.finditer(text):
            if match["name"] and (files := self._include(match["name"], chain)):
                includes |= files
                pieces += [text[done : match.start("name")], next(iter(files)).name.encode()]
                done = match.end("name")
            if match.end() > last:
                break
        return Bundle(b"".join([*pieces, text[done:]]), tuple(includes), tuple(includes.values()))

    def _include(self, name: bytes, chain: tuple[str, ...]) -> dict[File, str]:
        """The included file, then all that it includes. A missing one is its reader's to report."""
        key = (chain[-1].rpartition("/")[0], name)
        if key not in self._included:
            path = self._find(unquote(f"'{os.fsdecode(name)}'"), Path(chain[-1]))
            if path in chain:
                raise LemmataError(f"{chain[-1]}: {os.fsdecode(name)} includes itself")
            if len(chain) > MAX_INCLUDE_DEPTH:
                raise LemmataError(f"{chain[-1]}: includes nest over {MAX_INCLUDE_DEPTH} deep")
            files = {}
            if path:
                text, includes, paths = self._bundle((*chain, path), self.read(path))
                files = {File.of(text, ".ax"): path} | dict(zip(includes, paths, strict=True))
            self._included[key] = files
        return self._included[key]

    def _find(self, name: str, including: Path) -> str | None:
        """E looks beside the including file, then under $TPTP.

        With no $TPTP, the two folders above stand in for it, so that a library works as unpacked.
        """
        folder = including.absolute().parent
        library = os.environ.get("TPTP")
        for root in (folder, *([Path(library)] if library else folder.parents[:2])):
            if self.exists(path := str(root / name)):
                self.root = self.root if root is folder else str(root)
                return path
        return None


def read_bundle(path: Path | str, text: bytes | None = None) -> Bundle:
    return IncludeResolver().bundle(str(path), text)
