"""The guidance model and its file: forests that score clauses, their priors, and schedules.

It may also have a ranker of premises, and a forest that chooses cuts.
"""

from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lemmata.archive import Format, read_array, require
from lemmata.sidecar.cuts import FEATURES as CUT_FEATURES
from lemmata.sidecar.features.names import FEATURE_NAMES, current_name
from lemmata.sidecar.forest import Forest, columns_of, forest_arrays, read_forest
from lemmata.sidecar.premises.ranker import FEATURES as PREMISE_FEATURES
from lemmata.sidecar.premises.ranker import Ranker
from lemmata.sidecar.schedule import MAX_SLICES, ProblemClass, Schedule, Schedules, Slice

FORMAT = Format("lemmata-model", 3, "model")


@dataclass(frozen=True, eq=False)
class Model:
    """`vocabulary` holds the name hashes of the library that the model is for, if it is for one."""

    forests: tuple[Forest, ...]
    priors: NDArray[np.uint16]
    vocabulary: NDArray[np.int32]
    schedules: Schedules
    provenance: dict[str, Any]
    ranker: Ranker | None = None
    cuts: Forest | None = None


def save_model(model: Model, path: Path) -> None:
    header = {
        "features": FEATURE_NAMES,
        "forests": len(model.forests),
        "schedules": {
            kind: {"strategy": strategy, "portfolio": [asdict(part) for part in portfolio]}
            for kind, (strategy, portfolio) in model.schedules.items()
        },
        "premise features": PREMISE_FEATURES if model.ranker else None,
        "cut features": CUT_FEATURES if model.cuts else None,
        "provenance": model.provenance,
    }
    arrays: dict[str, Any] = {"priors": model.priors, "vocabulary": model.vocabulary}
    for number, forest in enumerate(model.forests):
        arrays |= forest_arrays(forest, number)
    if model.cuts:
        arrays |= forest_arrays(model.cuts, "cuts")
    FORMAT.write(path, header, arrays | (model.ranker.arrays() if model.ranker else {}))


def read_options(options: Any) -> tuple[str, ...]:
    require(all(text.startswith("-") and text.isprintable() for text in options), "a bad option")
    return tuple(options)


def read_slice(entry: dict[str, Any], forests: int) -> Slice:
    require(entry["forest"] in (None, *range(forests)), "a slice has no forest")
    return Slice(read_options(entry["options"]), entry["forest"], float(entry["share"]))


def read_schedule(entry: dict[str, Any], forests: int) -> Schedule:
    require(len(entry["portfolio"]) <= MAX_SLICES, f"it has more than {MAX_SLICES} slices")
    portfolio = tuple(read_slice(part, forests) for part in entry["portfolio"])
    return Schedule(read_options(entry["strategy"]), portfolio)


def schedules_in(header: dict[str, Any]) -> dict[str, Any]:
    """Before version 3 a header was itself the schedule, and might add one for large problems."""
    if header["version"] >= 3:
        return dict(header["schedules"])
    large = header | {"portfolio": header.get("large portfolio")}
    return {
        ProblemClass.SMALL: header,
        **({ProblemClass.LARGE: large} if large["portfolio"] else {}),
    }


def read_model(header: dict[str, Any], archive: Any) -> Model:
    columns = columns_of([current_name(name) for name in header["features"]], FEATURE_NAMES)
    forests = tuple(read_forest(archive, number, columns) for number in range(header["forests"]))
    priors = read_array(archive, "priors" if header["version"] > 1 else "experience", np.uint16)
    require(forests and len(priors).bit_count() == 1, "a part is missing")
    premise_features, cut_features = header.get("premise features"), header.get("cut features")
    return Model(
        forests,
        priors,
        read_array(archive, "vocabulary", np.int32),
        {
            ProblemClass(kind): read_schedule(entry, len(forests))
            for kind, entry in schedules_in(header).items()
        },
        dict(header["provenance"]),
        Ranker.read(archive, premise_features) if premise_features else None,
        read_forest(archive, "cuts", columns_of(cut_features, CUT_FEATURES))
        if cut_features
        else None,
    )


def load_model(path: Path) -> Model:
    with FORMAT.opened(path) as (header, archive):
        return read_model(header, archive)


@lru_cache(maxsize=16)
def load_version(path: Path, _version: object) -> Model:
    return load_model(path)


def current_model(path: Path) -> Model:
    """A model file is read again when it has changed."""
    status = path.stat() if path.is_file() else None
    version = status and (status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size)
    return load_version(path, version)
