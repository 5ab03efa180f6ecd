"""The models that a sidecar has loaded, and the plan that it makes from one for a problem.

A plan names the symbols as the model knows them, ranks the axioms, and lists the searches to run.
"""

import os
from contextlib import suppress
from pathlib import Path

import numpy as np

from lemmata.errors import LemmataError
from lemmata.sidecar.cuts import doubts, read_cuts
from lemmata.sidecar.features.state import Briefing
from lemmata.sidecar.model import Model, current_model, load_model
from lemmata.sidecar.premises.formulas import CONNECTIVES, Formulas, read_formulas
from lemmata.sidecar.premises.lexicon import recognise
from lemmata.sidecar.premises.ranker import among
from lemmata.sidecar.premises.ranking import rank
from lemmata.sidecar.schedule import ProblemClass, Slice, schedule_for, slices_to_run
from lemmata.sidecar.scorer import Scorer
from lemmata.sidecar.shipped import GENERAL_MODEL, find_model
from lemmata.sidecar.wire import Frame, text_of

# A problem belongs to a model's library if this share of its symbols do.
MIN_COVERAGE = 0.3


def as_known_to(model: Model, formulas: Formulas) -> Formulas:
    return recognise(formulas, model.ranker.lexicon) if model.ranker else formulas


def coverage(model: Model, formulas: Formulas) -> float:
    if not len(model.vocabulary):
        return MIN_COVERAGE
    names = formulas.names[CONNECTIVES:]
    return np.count_nonzero(among(model.vocabulary, names)) / max(len(names), 1)


class Catalogue:
    """`own` is where the user's own model would be, which serves the problems that it knows."""

    def __init__(self, defaults: list[Path], own: Path | None = None) -> None:
        self.defaults = {path: current_model(path) for path in defaults}
        self.own = own

    def model(self, path: Path) -> Model:
        """The defaults stay as they were loaded, even if an upgrade takes their files away."""
        return (
            current_model(path) if path.is_file() else self.defaults.get(path) or load_model(path)
        )

    def choose(self, formulas: Formulas) -> tuple[Path, Formulas]:
        """A model, and the formulas as it knows them.

        It is chosen by the names of the symbols, or where those say nothing, by the axioms' shapes.
        """
        if not self.defaults:
            raise LemmataError("the sidecar has no model")
        if self.own and self.own.is_file():
            with suppress(LemmataError):
                known = as_known_to(own := current_model(self.own), formulas)
                if coverage(own, known) >= MIN_COVERAGE:
                    return self.own, known
        covered = {path: coverage(model, formulas) for path, model in self.defaults.items()}
        best = max(covered.values())
        candidates = {
            path: as_known_to(model, formulas)
            for path, model in self.defaults.items()
            if covered[path] == best or best <= MIN_COVERAGE
        }
        return max(candidates.items(), key=lambda each: coverage(self.defaults[each[0]], each[1]))

    def plan(self, request: Frame) -> bytes:
        """A model from before there were rankers borrows that of the general model."""
        formulas, rest = read_formulas(request)
        if name := text_of(rest):
            path = find_model(name)
            formulas = as_known_to(self.model(path), formulas)
        else:
            path, formulas = self.choose(formulas)
        model = self.model(path)
        relevance, axioms = np.zeros(len(formulas.roles), np.int32), 0
        ranker = model.ranker or self.model(GENERAL_MODEL).ranker
        if ranker and formulas.conjectures().any():
            relevance = rank(ranker, formulas).relevance()
            axioms = int(np.count_nonzero(~formulas.goal() & ~formulas.trivial()))
        kind = ProblemClass.of(axioms, formulas.is_higher_order)
        strategy, portfolio = schedule_for(model.schedules, kind)
        lines = []
        for part in (Slice(strategy, request.slots), *slices_to_run(portfolio, axioms)):
            scorer = "" if part.forest is None else f"{part.forest}:{path}"
            lines.append("\t".join((repr(part.share), scorer, *part.options)))
        ranked = np.concatenate([formulas.names[CONNECTIVES:], relevance])
        return ranked.tobytes() + os.fsencode("\n".join(lines))

    def scorer(self, request: Frame) -> Scorer:
        """Start a search with a forest that a plan has named."""
        if min(request.symbols, request.slots) < 0:
            raise LemmataError("the start of a search is malformed")
        pairs, relevance, rest = np.split(
            request.body, np.cumsum([2 * request.symbols, request.slots])
        )
        number, _, path = text_of(rest).partition(":")
        model = self.model(Path(path))
        if number not in map(str, range(len(model.forests))):
            raise LemmataError(f"{path} has no forest {number}")
        briefing = Briefing.of(pairs[::2], pairs[1::2], relevance)
        return Scorer(model.forests[int(number)], model.priors, briefing)

    def judge_cuts(self, request: Frame) -> bytes:
        """The doubts that a plan's model has of some cuts."""
        cuts, rest = read_cuts(request)
        return doubts(self.model(Path(text_of(rest).partition(":")[2])).cuts, cuts).tobytes()
