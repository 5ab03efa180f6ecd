"""How well a trained lemma model does on labelled proofs that it has not seen."""

import numpy as np

from harness.lemmas.classifiers.scoring import TOP, Quality, saving_found
from harness.lemmas.examples import Examples
from harness.lemmas.model import LemmaModel
from harness.lemmas.tables import table_text

SHUFFLES = 20


def assessment_text(model: LemmaModel, examples: Examples) -> str:
    labelled, rows = examples.labelled, []
    for title, predictor in (
        ("With the search", model.with_search),
        ("Proof only", model.proof_only),
    ):
        chances, savings = predictor.predict(examples.columns)
        quality = Quality.of(examples.useful[labelled], chances[labelled] >= predictor.threshold)
        rows.append([title, *quality.cells(), f"{saving_found(examples, savings):.1%}"])
    shuffles = np.random.default_rng(0).random((SHUFFLES, len(labelled)))
    by_chance = np.mean([saving_found(examples, scores) for scores in shuffles])
    rows.append(["Random order", "", "", "", "", f"{by_chance:.1%}"])
    header = ("", "F-score", "Precision", "Recall", "Accuracy", f"Saving found in the top {TOP}")
    helped = len(set(examples.problem[examples.useful]))
    caption = f"{len(examples.names):,} proofs, {helped:,} of them with a useful lemma."
    return f"{caption}\n\n{table_text(header, rows)}"
