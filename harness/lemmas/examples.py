"""The dataset as arrays: each step of each proof has a row, and the lemmas among them a label.

Beside our features stand the paper's, the paths. A clause is a tree with a sign above each literal,
and each descending path of length 3 is counted. Variables are all alike, and so are Skolem symbols.
"""

import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.datasets import dump_svmlight_file
from sklearn.feature_extraction import DictVectorizer

from lemmata.errors import LemmataError
from lemmata.files import write_whole
from lemmata.harness.lemmas.dataset import LabelledProof
from lemmata.harness.lemmas.features import Columns, structure_columns
from lemmata.harness.lemmas.lemma import GOAL
from lemmata.harness.lemmas.proof_graph import Indices, ProofGraph, Values
from lemmata.harness.lemmas.psr import NOT_RUN, Rating
from lemmata.harness.lemmas.timeline import search_columns
from lemmata.harness.tables import write_csv
from lemmata.harness.tptp.terms import NOT, Term, atom_of, literals, subterms
from lemmata.sidecar.wire import Mask

SKOLEM = re.compile(r"esk\d+_\d+")
POSITIVE, NEGATIVE, ANY_VARIABLE, ANY_SKOLEM = "⊕", "⊖", "⊛", "⊙"

CSV_HEADER = (
    "problem",
    "step",
    "lemma",
    "baseline",
    "with_lemma",
    "with_negation",
    "psr",
    "lower_bound",
    "useful",
)


@dataclass(frozen=True)
class LemmaExamples:
    """`problem` indexes `names`. `edges` has a parent and a child in each row.

    `labelled` marks the lemmas whose usefulness is known: no axiom is one, nor the empty clause.
    """

    names: list[str]
    problem: Indices
    edges: Indices
    structure: Columns
    search: Columns
    paths: sparse.csr_matrix
    path_names: list[str]
    labelled: Mask
    saving: Values

    @property
    def useful(self) -> Mask:
        return self.saving > 0

    @property
    def columns(self) -> Columns:
        return self.structure | self.search


def joined(parts: list[Columns]) -> Columns:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def examples_of(proofs: Iterable[LabelledProof]) -> LemmaExamples:
    names: list[str] = []
    problem: list[int] = []
    edges: list[tuple[int, int]] = []
    structure, search, clauses, conjectures = [], [], [], []
    savings: dict[int, float] = {}
    for entry in proofs:
        ratings = [rating for rating in entry.ratings if rating.useful is not None]
        if not ratings:
            continue
        graph, first = ProofGraph.of(entry.proof), len(problem)
        problem += [len(names)] * len(graph)
        names.append(entry.name)
        edges += [(first + p, first + c) for c, ps in enumerate(graph.parents) for p in ps]
        structure.append(structure_columns(graph))
        search.append(search_columns(graph, entry.recording))
        clauses += [paths_of([step.formula]) for step in graph.steps]
        conjectures.append(conjecture_paths(entry))
        for row, rating in zip(graph.rows_of(r.lemma for r in ratings), ratings, strict=True):
            savings[first + row] = max(1 - rating.lower_bound, 0)
    if not names:
        raise LemmataError("none of these proofs has a labelled lemma")
    of_clause, of_conjecture = DictVectorizer(dtype=np.float32), DictVectorizer(dtype=np.float32)
    halves = [of_clause.fit_transform(clauses), of_conjecture.fit_transform(conjectures)[problem]]
    path_names = [*of_clause.feature_names_, *(f"goal {x}" for x in of_conjecture.feature_names_)]
    labelled, saving = np.zeros(len(problem), bool), np.zeros(len(problem))
    labelled[list(savings)], saving[list(savings)] = True, list(savings.values())
    return LemmaExamples(
        names,
        np.array(problem),
        np.array(edges).reshape(-1, 2),
        joined(structure),
        joined(search),
        sparse.hstack(halves, format="csr"),
        path_names,
        labelled,
        saving,
    )


def conjecture_paths(entry: LabelledProof) -> Counter[str]:
    return paths_of(c.formula for c in entry.clauses.statements if c.role == GOAL)


def node_label(term: Term) -> str:
    if term.is_variable:
        return ANY_VARIABLE
    return ANY_SKOLEM if SKOLEM.fullmatch(term.symbol) else term.symbol


def paths_of(clauses: Iterable[Term]) -> Counter[str]:
    paths: Counter[str] = Counter()
    occurrences: Counter[Term] = Counter()
    for literal in (literal for clause in clauses for literal in literals(clause) or []):
        sign, atom = NEGATIVE if literal.symbol == NOT else POSITIVE, atom_of(literal)
        occurrences[atom] += 1
        paths.update(f"{sign} {node_label(atom)} {node_label(child)}" for child in atom.args)
    for term in reversed(list(subterms(*occurrences))):
        for child in term.args:
            occurrences[child] += occurrences[term]
            for grandchild in child.args:
                paths[f"{node_label(term)} {node_label(child)} {node_label(grandchild)}"] += (
                    occurrences[term]
                )
    return paths


def row_of(problem: str, rating: Rating) -> tuple[object, ...]:
    efforts = (rating.with_lemma, rating.with_negation)
    counts = (None if effort == NOT_RUN else effort.processed for effort in efforts)
    verdict = (rating.psr, rating.lower_bound, int(bool(rating.useful)))
    return (problem, rating.lemma.step, rating.lemma.text, rating.baseline, *counts, *verdict)


def export(proofs: Sequence[LabelledProof], folder: Path) -> int:
    """Write CSV and SVMlight files with a row for each labelled lemma, and return their number."""
    examples = examples_of(proofs)
    folder.mkdir(parents=True, exist_ok=True)
    rows = [row_of(p.name, r) for p in proofs for r in p.ratings if r.useful is not None]
    write_csv(folder / "lemmas.csv", CSV_HEADER, rows)
    columns, kept = examples.columns, examples.labelled
    for stem, matrix, names in (
        ("paths", examples.paths, examples.path_names),
        ("features", np.column_stack(list(columns.values())).astype(np.int32), list(columns)),
    ):
        content, labels = io.BytesIO(), examples.useful[kept].astype(int)
        dump_svmlight_file(matrix[kept], labels, content, query_id=examples.problem[kept])
        write_whole(folder / f"{stem}.svm", content.getvalue())
        write_csv(folder / f"{stem}-columns.csv", ("column", "name"), enumerate(names))
    return len(rows)
