"""The public problem sets, and which of their problems a shipped model may be trained on.

Each set has the folders `train` and `dev`. Libraries rename their theorems and symbols between
releases, and share theorems with each other. So a theorem is known by the *shape* of its statement,
and a train problem is left out if a dev problem of any set has the same shape. Only where
the two Mizar sets disagree does MPTP2078's split hold: Mizar-40's dev has a quarter of its train.
"""

import re
import tarfile
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from lemmata.errors import ExitCode, LemmataError
from lemmata.files import write_whole
from lemmata.harness.problems import Problem, find_problems
from lemmata.harness.tptp.files import digest_of
from lemmata.harness.tptp.syntax import COMMENT_OR_QUOTE
from recipes.coq import export_problems

SETS = (
    *("mptp2078", "chainy", "mizar40", "hol4", "hol4-th0", "metamath"),
    *("tptp", "tptp-th0", "isabelle", "isabelle-typed", "why3", "coq"),
)
MPTP2078 = ("mptp2078", "chainy")
# This set has only train problems, which the recipe exports.
MORE_COQ = "coq-more"
ARCHIVE = ".tar.xz"

LAYOUT_OR_NAME = re.compile(COMMENT_OR_QUOTE.encode())
CONJECTURE = re.compile(rb",\s*(?:negated_)?conjecture\s*,(.*?)\)\s*\.", re.DOTALL)
TOKEN = re.compile(rb"\$?\w+|[^\s(),]")
SHORT = 16


def plain_word(match: re.Match[bytes]) -> bytes:
    return b"q" + match[0].hex().encode() if match[0][:1] in b"'\"" else b" "


def shape_of(text: bytes) -> str:
    """A digest of a problem's conjectures, or else of all its text, but for names and brackets.

    A short statement without variables keeps its names: thousands of goals are `a = b`, and say
    what they mean only through their constants. Reading tokens serves for all TPTP languages, and
    is far quicker than parsing.
    """
    text = LAYOUT_OR_NAME.sub(plain_word, text)
    tokens = TOKEN.findall(b"&".join(CONJECTURE.findall(text)) or text)
    if len(tokens) > SHORT or any(token[:1].isupper() for token in tokens):
        numbers: dict[bytes, bytes] = {}
        tokens = [
            numbers.setdefault(token, b"%d" % len(numbers)) if token[:1].isalnum() else token
            for token in tokens
        ]
    return digest_of(b" ".join(tokens))


@dataclass(frozen=True)
class Datasets:
    """`source` holds each set as a folder or an archive. What is derived is kept in `work`.

    With `sample`, only so many train problems of each set are taken.
    """

    source: Path
    work: Path
    sample: int | None = None

    def folder(self, name: str) -> Path:
        if (self.source / name).is_dir():
            return self.source / name
        if name == MORE_COQ:
            export_problems(self.work / name / "train")
            return self.work / name
        archive, unpacked = self.source / f"{name}{ARCHIVE}", self.work / name
        if not unpacked.is_dir():
            if not archive.is_file():
                message = f"{self.source} has neither {name} nor {archive.name}: see docs/models.md"
                raise LemmataError(message, ExitCode.FILE)
            self.work.mkdir(parents=True, exist_ok=True)
            with (
                tempfile.TemporaryDirectory(dir=self.work) as scratch,
                tarfile.open(archive) as tar,
            ):
                tar.extractall(scratch, filter="data")
                Path(scratch, name).rename(unpacked)
        return unpacked

    def dev_shapes_of(self, name: str) -> list[str]:
        kept = self.work / f"{name}.dev-shapes"
        if not kept.exists():
            problems = find_problems([str(self.folder(name) / "dev")])
            self.work.mkdir(parents=True, exist_ok=True)
            write_whole(kept, "\n".join(shape_of(each.load().text) for each in problems).encode())
        return kept.read_text().split()

    def barred_shapes(self, name: str) -> set[str]:
        """The theorems that the train problems of this set may not state."""
        sets = (other for other in SETS if other != "mizar40" or name not in MPTP2078)
        return {shape for other in sets for shape in self.dev_shapes_of(other)}

    def training_problems(self, name: str) -> list[Problem]:
        """Their names begin with the set's."""
        problems = find_problems([str(self.folder(name) / "train")], sample=self.sample)
        barred = self.barred_shapes(name)
        allowed = (problem for problem in problems if shape_of(problem.load().text) not in barred)
        return [replace(problem, name=f"{name}/{problem.name}") for problem in allowed]
