"""The container of every model: a NumPy archive of plain arrays and a JSON header.

Nothing in it is code, and it is opened with pickling off.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lemmata.errors import ExitCode, LemmataError
from lemmata.files import write_whole

MAX_UNPACKED_BYTES = 1 << 30
DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    EOFError,
    MemoryError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
)


class Arrays(zipfile.ZipFile):
    def __getitem__(self, name: str) -> NDArray[Any]:
        """A member is read whole, so that its checksum is verified before NumPy parses it."""
        return np.lib.format.read_array(io.BytesIO(self.read(f"{name}.npy")), allow_pickle=False)


def require(condition: object, complaint: str) -> None:
    """For use while an archive is open, which turns the complaint into a user's error."""
    if not condition:
        raise ValueError(complaint)


def read_array(archive: Any, name: str, kind: type, dimensions: int = 1) -> NDArray[Any]:
    array = archive[name]
    require(array.dtype == kind and array.ndim == dimensions, f"{name} has the wrong type")
    return np.ascontiguousarray(array)


def json_array(value: object) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


class Format(NamedTuple):
    """`noun` is what messages call such a file.

    Files are written at `version`. Earlier versions open too, and their headers say which they are.
    """

    name: str
    version: int
    noun: str

    def write(self, path: Path, header: dict[str, Any], arrays: dict[str, Any]) -> None:
        content = io.BytesIO()
        stamped = {"format": self.name, "version": self.version} | header
        np.savez_compressed(content, header=json_array(stamped), **arrays)
        write_whole(path, content.getvalue())

    def read_header(self, archive: Any) -> dict[str, Any]:
        require(
            sum(member.file_size for member in archive.infolist()) <= MAX_UNPACKED_BYTES,
            f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GiB",
        )
        header: dict[str, Any] = json.loads(read_array(archive, "header", np.uint8).tobytes())
        require(header["format"] == self.name, "it is another kind of file")
        require(
            header["version"] in range(1, self.version + 1),
            f"its format version is {header['version']}; this release reads up to {self.version}",
        )
        return header

    @contextmanager
    def opened(self, path: Path) -> Iterator[tuple[dict[str, Any], Any]]:
        """The header and the arrays. Whatever proves wrong with them is reported as the file's."""
        try:
            with path.open("rb") as file:
                require(zipfile.is_zipfile(file), "it is cut off, or another kind of file")
                archive = Arrays(file)
                yield self.read_header(archive), archive
        except OSError as error:
            raise LemmataError(f"{path}: {error.strerror or error}", ExitCode.FILE) from error
        except DAMAGE as error:
            raise LemmataError(f"{path} is not a usable {self.noun}: {error}") from error
