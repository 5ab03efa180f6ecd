"""The model file: a NumPy archive of plain arrays and a JSON header. Nothing in it is code."""

import io
import json
import zipfile
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sidecar.errors import ExitCode, LemmataError
from sidecar.files import write_whole
from sidecar.kernels.columns import FEATURE_NAMES
from sidecar.kernels.forest import MAX_LEAVES, Forest, Split

FORMAT = "lemmata-model"
FORMAT_VERSION = 1
MAX_UNPACKED_BYTES = 1 << 30
MAX_SLICES = 32


@dataclass(frozen=True)
class Slice:
    """One search of a portfolio: E's options, and the forest that guides it, if any."""

    options: tuple[str, ...]
    forest: int | None = 0
    share: float = 1.0


@dataclass(frozen=True, eq=False)
class Model:
    """`vocabulary` holds the name hashes of the library that the model is for, if it is for one."""

    forests: tuple[Forest, ...]
    experience: NDArray[np.uint16]
    vocabulary: NDArray[np.int32]
    strategy: tuple[str, ...]
    portfolio: tuple[Slice, ...]
    provenance: dict[str, Any]


def save_model(model: Model, path: Path) -> None:
    header = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "features": FEATURE_NAMES,
        "forests": len(model.forests),
        "strategy": model.strategy,
        "portfolio": [asdict(part) for part in model.portfolio],
        "provenance": model.provenance,
    }
    arrays: dict[str, Any] = {
        "header": np.frombuffer(json.dumps(header).encode(), np.uint8),
        "experience": model.experience,
        "vocabulary": model.vocabulary,
    }
    for number, forest in enumerate(model.forests):
        arrays |= {f"{name}_{number}": array for name, array in forest._asdict().items()}
    content = io.BytesIO()
    np.savez_compressed(content, **arrays)
    write_whole(path, content.getvalue())


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)


def read_array(archive: Any, name: str, kind: type, dimensions: int = 1) -> NDArray[Any]:
    array = archive[name]
    require(array.dtype == kind and array.ndim == dimensions, f"{name} has the wrong type")
    return np.array(array, order="C")


def read_forest(archive: Any, number: int, columns: NDArray[np.uint8]) -> Forest:
    """Everything that the scoring kernel takes on trust is checked here."""
    sizes = read_array(archive, f"tree_splits_{number}", np.int32)
    splits = read_array(archive, f"splits_{number}", np.uint8, 2)
    values = read_array(archive, f"leaf_values_{number}", np.float32)
    require(np.all((sizes >= 0) & (sizes < MAX_LEAVES)), "a tree has too many leaves")
    require(splits.shape == (sizes.sum(), len(Split)), "the splits do not match the trees")
    require(len(values) == len(splits) + len(sizes), "the leaves do not match the trees")
    require(np.all(splits[:, Split.NEW_LEAF] <= np.repeat(sizes, sizes)), "a split has no leaf")
    require(np.all(splits[:, Split.FEATURE] < len(columns)), "a split has no feature")
    require(np.abs(values).sum(dtype=np.float64) < 1e30, "a leaf's value is not a number")
    splits[:, Split.FEATURE] = columns[splits[:, Split.FEATURE]]
    return Forest(sizes, splits, values)


def read_options(options: Any) -> tuple[str, ...]:
    require(all(text.startswith("-") and text.isprintable() for text in options), "a bad option")
    return tuple(options)


def read_slice(entry: dict[str, Any], forests: int) -> Slice:
    require(entry["forest"] in (None, *range(forests)), "a slice has no forest")
    return Slice(read_options(entry["options"]), entry["forest"], float(entry["share"]))


def read_model(archive: Any) -> Model:
    require(
        sum(member.file_size for member in archive.zip.infolist()) <= MAX_UNPACKED_BYTES,
        f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GiB",
    )
    header = json.loads(read_array(archive, "header", np.uint8).tobytes())
    require(header["format"] == FORMAT, "it is another kind of file")
    require(
        header["version"] == FORMAT_VERSION,
        f"its format version is {header['version']}, and this release reads {FORMAT_VERSION}",
    )
    unknown = [name for name in header["features"] if name not in FEATURE_NAMES]
    require(not unknown, f"it needs features that this release lacks: {', '.join(unknown[:5])}")
    columns = np.array([FEATURE_NAMES.index(name) for name in header["features"]], np.uint8)
    forests = tuple(read_forest(archive, number, columns) for number in range(header["forests"]))
    experience = read_array(archive, "experience", np.uint16)
    require(forests and len(experience).bit_count() == 1, "a part is missing")
    require(len(header["portfolio"]) <= MAX_SLICES, f"it has more than {MAX_SLICES} slices")
    return Model(
        forests,
        experience,
        read_array(archive, "vocabulary", np.int32),
        read_options(header["strategy"]),
        tuple(read_slice(entry, len(forests)) for entry in header["portfolio"]),
        dict(header["provenance"]),
    )


def load_model(path: Path) -> Model:
    try:
        with path.open("rb") as file:
            require(zipfile.is_zipfile(file), "it is cut off, or another kind of file")
            return read_model(np.lib.npyio.NpzFile(file, allow_pickle=False))
    except OSError as error:
        raise LemmataError(f"{path}: {error.strerror or error}", ExitCode.FILE) from error
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        EOFError,
        MemoryError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise LemmataError(f"{path} is not a usable model: {error}") from error
