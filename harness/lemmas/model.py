"""The lemma model: forests that tell from a proof's features which lemmas are useful cuts.

It ranks the lemmas of a proof without any sub-search.
"""

from collections import ChainMap
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lemmata.archive import Format, require
from lemmata.errors import LemmataError
from lemmata.harness.lemmas.features import Columns, structure_columns
from lemmata.harness.lemmas.lemma import ClausalProof, Lemma
from lemmata.harness.lemmas.proof_graph import ProofGraph
from lemmata.harness.tptp.proof import Proof
from lemmata.sidecar.features.names import current_name
from lemmata.sidecar.forest import Bytes, Forest, Scores, forest_arrays, predict, read_forest
lazy from lemmata.harness.lemmas.timeline import search_columns

FORMAT = Format("lemmata-lemma-model", 1, "lemma model")
SHIPPED = Path(__file__).parent / "models" / "lemmas.npz"
RENAMED = {"lead_on_other_parents": "slack_of_other_parents"}
"""Our features that stored models know by another name."""


class Predictor(NamedTuple):
    """`useful` gives the logit of the chance of psr < 1, and `saving` that of max(1 − psr, 0)."""

    features: tuple[str, ...]
    useful: Forest
    saving: Forest
    threshold: float

    def predict(self, columns: Columns) -> tuple[Scores, Scores]:
        """The chance that each row is useful, and its expected saving."""
        if missing := [name for name in self.features if name not in columns]:
            raise LemmataError(f"the lemma model needs a feature that is unknown: {missing[0]}")
        rows = np.column_stack([columns[name] for name in self.features])
        return chances_of(self.useful, rows), chances_of(self.saving, rows)


@dataclass(frozen=True)
class LemmaModel:
    """One predictor for a proof whose search was recorded, and one for a bare proof."""

    with_search: Predictor
    proof_only: Predictor
    provenance: dict[str, Any]


class Prediction(NamedTuple):
    """`chance` is that of psr < 1, and `saving` the expected value of max(1 − psr, 0)."""

    lemma: Lemma
    chance: float
    saving: float
    useful: bool


def chances_of(forest: Forest, rows: Bytes) -> Scores:
    return np.asarray(np.exp(-np.logaddexp(0, -predict(forest, rows))))


def predict_lemmas(
    proof: Proof | ClausalProof, recording: bytes | None = None, model: LemmaModel | None = None
) -> list[Prediction]:
    """The most promising first. The recording of the proof's search makes this more accurate."""
    clausal = ClausalProof.of(proof) if isinstance(proof, Proof) else proof
    lemmas = clausal.lemmas()
    if not lemmas:
        return []
    model = model or load_lemma_model()
    predictor = model.with_search if recording else model.proof_only
    graph = ProofGraph.of(clausal)
    columns = structure_columns(graph)
    if recording:
        columns |= search_columns(graph, recording)
    chances, savings = (x.tolist() for x in predictor.predict(columns))
    predictions = (
        Prediction(lemma, chances[row], savings[row], chances[row] >= predictor.threshold)
        for lemma, row in zip(lemmas, graph.rows_of(lemmas), strict=True)
    )
    return sorted(predictions, key=lambda prediction: -prediction.saving)


def save_lemma_model(model: LemmaModel, path: Path) -> None:
    predictors = (model.with_search, model.proof_only)
    header = {
        "predictors": [{"features": p.features, "threshold": p.threshold} for p in predictors],
        "provenance": model.provenance,
    }
    forests = (forest for p in predictors for forest in (p.useful, p.saving))
    arrays = ChainMap(*(forest_arrays(forest, number) for number, forest in enumerate(forests)))
    FORMAT.write(path, header, dict(arrays))


def read_predictor(archive: Any, number: int, entry: dict[str, Any]) -> Predictor:
    features = tuple(RENAMED.get(name) or current_name(name) for name in entry["features"])
    require(features, "it names no features")
    columns = range(len(features))
    useful, saving = (read_forest(archive, 2 * number + part, columns) for part in (0, 1))
    return Predictor(features, useful, saving, float(entry["threshold"]))


@cache
def load_lemma_model(path: Path = SHIPPED) -> LemmaModel:
    with FORMAT.opened(path) as (header, archive):
        predictors = (read_predictor(archive, *entry) for entry in enumerate(header["predictors"]))
        with_search, proof_only = predictors
        return LemmaModel(with_search, proof_only, dict(header["provenance"]))
