"""The lemma model: forests that tell from a proof's features which lemmas are useful cuts.

Its file is a NumPy archive of plain arrays and a JSON header, so loading it runs no code.
"""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from harness.lemmas.features.columns import Columns
from harness.tptp.files import read_bytes
from sidecar.errors import LemmataError
from sidecar.files import write_whole
from sidecar.kernels.forest import Forest, Scores, predict
from sidecar.model import MAX_UNPACKED_BYTES, read_array, read_forest, require

FORMAT = "lemmata-lemma-model"
FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "models" / "lemmas.npz"


class Predictor(NamedTuple):
    """`useful` gives the log odds of psr < 1, and `saving` the logit of max(1 − psr, 0)."""

    features: tuple[str, ...]
    useful: Forest
    saving: Forest
    threshold: float

    def predict(self, columns: Columns) -> tuple[Scores, Scores]:
        """The chance that each row is useful, and its expected saving."""
        if missing := [name for name in self.features if name not in columns]:
            raise LemmataError(f"the lemma model needs a feature that is unknown: {missing[0]}")
        rows = np.column_stack([columns[name] for name in self.features])
        return expit(predict(self.useful, rows)), expit(predict(self.saving, rows))


@dataclass(frozen=True)
class LemmaModel:
    """One predictor for a proof whose search was recorded, and one for a bare proof."""

    with_search: Predictor
    proof_only: Predictor
    provenance: dict[str, Any]


def save_lemma_model(model: LemmaModel, path: Path) -> None:
    predictors = (model.with_search, model.proof_only)
    header = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "predictors": [{"features": p.features, "threshold": p.threshold} for p in predictors],
        "provenance": model.provenance,
    }
    arrays: dict[str, Any] = {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}
    for number, forest in enumerate(forest for p in predictors for forest in (p.useful, p.saving)):
        arrays |= {f"{name}_{number}": array for name, array in forest._asdict().items()}
    content = io.BytesIO()
    np.savez_compressed(content, **arrays)
    write_whole(path, content.getvalue())


def read_predictor(archive: Any, number: int, entry: dict[str, Any]) -> Predictor:
    features = tuple(map(str, entry["features"]))
    require(features, "it names no features")
    columns = np.arange(len(features)).astype(np.uint8)
    useful, saving = (read_forest(archive, 2 * number + part, columns) for part in (0, 1))
    return Predictor(features, useful, saving, float(entry["threshold"]))


@cache
def load_lemma_model(path: Path = SHIPPED) -> LemmaModel:
    try:
        archive: Any = np.lib.npyio.NpzFile(io.BytesIO(read_bytes(path)), allow_pickle=False)
        unpacked = sum(member.file_size for member in archive.zip.infolist())
        require(unpacked <= MAX_UNPACKED_BYTES, "it is too large")
        header = json.loads(read_array(archive, "header", np.uint8).tobytes())
        require(header["format"] == FORMAT, "it is another kind of file")
        require(header["version"] == FORMAT_VERSION, f"it has format version {header['version']}")
        predictors = (read_predictor(archive, *entry) for entry in enumerate(header["predictors"]))
        with_search, proof_only = predictors
        return LemmaModel(with_search, proof_only, dict(header["provenance"]))
    except (ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise LemmataError(f"{path} is not a usable lemma model: {error}") from error
