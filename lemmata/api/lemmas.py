"""Rating, predicting and naming lemmas, from Python."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

lazy from lemmata.harness.given_proofs import GivenProof
lazy from lemmata.harness.lemmas.baseline import SearchSettings
lazy from lemmata.harness.lemmas.lemma import Lemma
lazy from lemmata.harness.lemmas.model import SHIPPED, load_lemma_model
lazy from lemmata.harness.lemmas.report import records
lazy from lemmata.harness.lemmas.study import StudyRequest, study
lazy from lemmata.harness.naming import lemmas
lazy from lemmata.harness.naming.corpus import read_argument
lazy from lemmata.harness.naming.suggestions import name_all, namer_for
lazy from lemmata.harness.problems import Problem
lazy from lemmata.harness.runs.job import Limits
lazy from lemmata.harness.runs.runner import Runner
lazy from lemmata.harness.tptp.files import read_text
lazy from lemmata.harness.tptp.parser import parse_formula

__all__ = ["name", "name_lemmas", "predict_lemmas", "psr", "rate_proof"]


def psr(
    problem: str | Path,
    lemmas: Sequence[str] = (),
    strategy: str | None = None,
    time_limit: float = 10.0,
) -> list[dict[str, Any]]:
    """Rate the given formulas, or else the clauses of a proof, best first, as `psr --json` does."""
    search = SearchSettings.of(strategy, Limits(time_limit))
    return _study(StudyRequest(search, own_lemmas=tuple(map(Lemma.parse, lemmas))), problem, None)


def rate_proof(
    problem: str | Path,
    proof: str | Path,
    steps: Collection[str] | None = None,
    strategy: str | None = None,
    time_limit: float = 10.0,
    max_ratio: float = 5.0,
) -> list[dict[str, Any]]:
    """Verify any prover's proof and rate its clauses, or those of `steps`, as `psr --proof` does.

    `proof` is TSTP text, or the `Path` of a file.
    """
    search = SearchSettings.of(strategy, Limits(time_limit))
    return _study(StudyRequest(search, max_ratio, steps=steps), problem, proof)


def predict_lemmas(
    problem: str | Path, proof: str | Path | None = None, model: str | Path | None = None
) -> list[dict[str, Any]]:
    """Rank the clauses of a proof by a lemma model, with no sub-search, as `psr --predict` does.

    Without a `proof` the problem is proved first, and that search makes the ranking more accurate.
    """
    request = StudyRequest(SearchSettings(), lemma_model=load_lemma_model(Path(model or SHIPPED)))
    return _study(request, problem, proof)


def _study(
    request: StudyRequest, path: str | Path, proof: str | Path | None
) -> list[dict[str, Any]]:
    text = read_text(proof) if isinstance(proof, Path) else proof
    given = None if text is None else GivenProof(lambda: text)
    with Runner(None, in_process=request.runs_in_process(bool(given))) as runner:
        return list(records(study(runner, request, Problem.read(path), given)))


def name(formula: str, library: Sequence[str | Path] = (), count: int = 10) -> list[str]:
    """Names for a TPTP formula, best first, by the conventions of `library` if one is given."""
    namer = namer_for(list(map(Path, library)), None)
    suggestions = next(name_all(namer, read_argument(formula), count, bool(library)))
    return [suggestion.name for suggestion in suggestions]


def name_lemmas(formulas: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """One name for each TPTP formula. They differ from each other and from those `taken`."""
    return lemmas.name_lemmas(map(parse_formula, formulas), taken)
