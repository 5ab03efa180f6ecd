"""A study as text and as JSON."""

import math
from collections.abc import Iterator

from lemmata.harness.lemmas.baseline import GUIDED, PLAIN, Baseline
from lemmata.harness.lemmas.psr import NOT_RUN, Effort, Rating
from lemmata.harness.lemmas.study import Finding, Study
from lemmata.harness.runs.result import Result
from lemmata.harness.tptp.printer import statement_text


def measures(baseline: Baseline | None, rating: Rating | None) -> dict[str, object]:
    """A count is exact only if its search found a proof."""
    record: dict[str, object] = {
        "psr": rating and rating.psr,
        "lower_bound": rating and rating.lower_bound,
        "useful": rating and rating.useful,
    }
    efforts = {
        "baseline": Effort.of(baseline.result) if baseline else NOT_RUN,
        "with_lemma": rating.with_lemma if rating else NOT_RUN,
        "with_negation": rating.with_negation if rating else NOT_RUN,
    }
    for search, effort in efforts.items():
        record[search] = None if effort is NOT_RUN else effort.processed
        record[f"{search}_proved"] = effort.proved
        record[f"{search}_proof_length"] = effort.proof_length
    return record


def records(study: Study) -> Iterator[dict[str, object]]:
    """The counts at the top of a record are unguided, unless only guided searches ran."""
    first = next(iter(study.baselines), PLAIN)
    for name, lemma, ratings, prediction in study.findings:
        record = {
            "problem": study.problem,
            "name": name,
            "step": lemma.step,
            "lemma": lemma.text,
            "definitions": list(map(statement_text, lemma.definitions)),
            **measures(study.baselines.get(first), ratings.get(first)),
        }
        if study.setting:
            record["judged_by"] = study.setting
        if GUIDED in study.baselines:
            record[GUIDED] = measures(study.baselines[GUIDED], ratings.get(GUIDED))
        if prediction:
            record["predicted"] = {
                "chance": round(prediction.chance, 4),
                "saving": round(prediction.saving, 4),
                "useful": prediction.useful,
            }
        yield record


def effort_text(effort: Effort) -> str:
    if effort.proved:
        return f"{effort.processed} ({effort.proof_length or 0})"
    return "-" if effort is NOT_RUN else f">{effort.processed}"


def rating_cells(rating: Rating | None) -> list[str]:
    if not rating:
        return [""] * 3
    bound = f">{math.floor(1000 * rating.lower_bound) / 1000:.3f}"
    ratio = bound if rating.psr is None else f"{rating.psr:.3f}"
    return [ratio, effort_text(rating.with_lemma), effort_text(rating.with_negation)]


def baseline_text(kind: str, result: Result) -> str:
    if not result.proved:
        return f"{kind}, no proof ({result.stop})"
    return (
        f"{kind}, {result.processed} processed clauses and a proof of length {result.proof_length}"
    )


def lemma_text(finding: Finding) -> str:
    definitions = "".join(f"  where {entry.formula!r}" for entry in finding.lemma.definitions)
    return f"{finding.name}: {finding.lemma.text}{definitions}"


def study_text(study: Study) -> str:
    facts = [baseline_text(kind, result) for kind, (_, result) in study.baselines.items()]
    facts += [f"judged by {study.setting}"] if study.setting else []
    title, findings = f"{study.problem}: {'; '.join(facts)}", study.findings
    if not findings:
        return f"{title}\nThe proof derives no clause but the empty one."
    kinds = [kind for kind in study.baselines if any(kind in f.ratings for f in findings)]
    header = ["chance", "saving"] if findings[0].prediction else []
    for kind in kinds:
        header += ["psr" if kind == PLAIN else "guided psr", "with L", "with ~L"]
    rows = [header]
    for _, _, ratings, guess in findings:
        rows.append([f"{guess.chance:.0%}", f"{guess.saving:.1%}"] if guess else [])
        rows[-1] += [cell for kind in kinds for cell in rating_cells(ratings.get(kind))]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([*map(str.rjust, row, widths, strict=True), lemma])
        for row, lemma in zip(rows, ["lemma", *map(lemma_text, findings)], strict=True)
    ]
    return "\n".join([title, *lines])
