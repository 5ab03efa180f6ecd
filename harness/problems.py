"""Problem sets: from what a user names (files, folders, globs, lists, archives) to problems.

A problem is known by the digest of its content, and is split and sampled by its file's name, so
that every copy of a set divides alike.
"""

import glob
import hashlib
import lzma
import os
import re
import tarfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lemmata.errors import ExitCode, LemmataError
from lemmata.files import protect
from lemmata.harness.tptp.files import Bundle, IncludeResolver, check_size, digest_of, read_text
from lemmata.harness.tptp.problem import ParsedProblem, parse_bundle

HEADER_STATUS = re.compile(rb"^% Status\s*:\s*(\w+)", re.MULTILINE)
HEADER_BYTES = 8192


@dataclass(frozen=True, eq=False, slots=True)
class Problem:
    """`expected` is the status in its TPTP header. `load` reads it again, to save memory."""

    name: str
    digest: str
    expected: str | None
    load: Callable[[], Bundle]

    @classmethod
    def of(cls, name: str, bundle: Bundle, load: Callable[[], Bundle] | None = None) -> Problem:
        header = b"% Status" in bundle.text[:HEADER_BYTES] and HEADER_STATUS.search(bundle.text)
        expected = header[1].decode() if header else None
        return cls(name, digest_of(bundle.text), expected, load or (lambda: bundle))

    @classmethod
    def read(
        cls, path: Path | str, name: str | None = None, resolver: IncludeResolver | None = None
    ) -> Problem:
        # Making a Path takes as long as reading a small problem, and a set may have very many.
        absolute = str(path) if str(path).startswith("/") else str(Path(path).absolute())
        load = partial((resolver or IncludeResolver()).bundle, absolute)
        return cls.of(name or Path(path).name, load(), load)

    @classmethod
    def from_text(cls, name: str, text: str) -> Problem:
        """A problem made in memory, with no includes."""
        return cls.of(name, Bundle(text.encode()))

    def parse(self) -> ParsedProblem:
        return parse_bundle(self.load(), self.name)

    @property
    def file_name(self) -> str:
        return self.name.rpartition("/")[2]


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


ARCHIVE_SUFFIXES = (".tar", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.bz2")
PROBLEM_SUFFIXES = frozenset({"", "p", "tptp", "tstp", "cnf", "fof", "tff"})
OTHER_FOLDERS = frozenset({"Axioms", "Documents", "Generators", "Scripts", "TPTP2X"})
OTHER_FILES = re.compile(r"(?i)00|readme|licen[cs]e|copying|makefile")
HAS_FORMULAS = re.compile(r"(?m)^(?!\s*[%#]).*\b(cnf|fof|tff|tcf|thf|include)\s*\(")

# In a clone of a public set, the folder that holds its problems.
PROBLEM_FOLDERS = ("nndata", "bushy", "problems", "Problems")


MAX_ARCHIVE_BYTES = 8 << 30


class Archive(IncludeResolver):
    """A tar archive, held in memory as if it were a folder. Nothing is unpacked to the disk."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        folder = path.absolute()
        self.members: dict[str, bytes] = {}
        size = 0
        try:
            with tarfile.open(path) as tar:
                for member in tar:
                    size += member.size
                    check_size(f"{path}: {member.name}", member.size)
                    if size > MAX_ARCHIVE_BYTES:
                        raise LemmataError(f"{path}: unpack an archive of over 8 GiB first")
                    if member.isfile() and (file := tar.extractfile(member)):
                        self.members[os.path.normpath(f"{folder}/{member.name}")] = file.read()
        except (tarfile.TarError, EOFError, lzma.LZMAError, zlib.error) as error:
            raise LemmataError(f"{path}: the archive is damaged or cut off") from error

    def read(self, path: str) -> bytes:
        content = self.members.get(os.path.normpath(path))
        return super().read(path) if content is None else content

    def exists(self, path: str) -> bool:
        return os.path.normpath(path) in self.members or super().exists(path)


class Found(NamedTuple):
    resolver: IncludeResolver
    path: str


def is_problem(relative: str) -> bool:
    *folders, name = relative.split("/")
    suffix = name.rpartition(".")[2] if "." in name else ""
    if any(folder in OTHER_FOLDERS or folder.startswith(".") for folder in folders):
        return False
    is_other = name.startswith(".") or (not suffix and OTHER_FILES.match(name))
    return suffix in PROBLEM_SUFFIXES and not is_other


def problems_among(resolver: IncludeResolver, root: str, paths: Iterable[str]) -> list[Found]:
    names = [name for path in paths if is_problem(name := path[len(root) + 1 :])]
    for folder in PROBLEM_FOLDERS:
        if inside := [name for name in names if name.startswith(f"{folder}/")]:
            names = inside
            break
    return [Found(resolver, f"{root}/{name}") for name in names]


def walk(root: str) -> Iterator[str]:
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        yield from (f"{folder}/{name}" for name in names)


def in_archive(path: Path) -> list[Found]:
    archive = Archive(path)
    folders = {member.rpartition("/")[0] for member in archive.members}
    return problems_among(archive, os.path.commonpath(folders or ["/"]), archive.members)


def listed_in(path: Path) -> list[str] | None:
    """The entries of a list, which lie relative to it or to here. None if it is no list."""
    if path.suffix == ".p" or HAS_FORMULAS.search(text := read_text(path)):
        return None
    lines = (line.strip().strip('"') for line in text.splitlines())
    entries = [line for line in lines if line and line[0] not in "#%"]
    beside = ((entry, str(path.parent / entry)) for entry in entries)
    return [
        entry if Path(entry).exists() and not Path(near).exists() else near
        for entry, near in beside
    ] or None


def expand(disk: IncludeResolver, source: str, may_list: bool = True) -> list[Found]:
    path = Path(source).absolute()
    if path.is_dir():
        return problems_among(disk, str(path), walk(str(path)))
    if not path.exists():
        matches = glob.glob(source, recursive=True)  # noqa: PTH207, as it may be absolute
        if not matches:
            raise LemmataError(f"{source}: no such file or folder", ExitCode.FILE)
        return [found for match in matches for found in expand(disk, match, may_list=False)]
    if source.endswith(ARCHIVE_SUFFIXES):
        return in_archive(path)
    if may_list and (entries := listed_in(path)):
        return [found for entry in entries for found in expand(disk, entry, may_list=False)]
    return [Found(disk, str(path))]


def find_problems(
    sources: Sequence[str], split: str | None = None, sample: int | None = None, seed: int = 0
) -> list[Problem]:
    """The problems in order of name. A name is the path below the folder that they all share."""
    disk = IncludeResolver()
    resolvers = {path: resolver for source in sources for resolver, path in expand(disk, source)}
    for path in resolvers:
        protect(path)
    paths = [path for path in resolvers if not split or split_of(path.rpartition("/")[2]) == split]
    if sample is not None:
        paths = sorted(paths, key=lambda path: sample_order(path.rpartition("/")[2], seed))[:sample]
    if not paths:
        chosen = f" of the {split} split" if split else ""
        raise LemmataError(f"no problems{chosen} in {', '.join(sources)}", ExitCode.FILE)
    shared = len(os.path.commonpath({path.rpartition("/")[0] or "/" for path in paths}))
    return [
        Problem.read(path, path[shared:].lstrip("/"), resolvers[path]) for path in sorted(paths)
    ]
