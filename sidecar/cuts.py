"""The choice of cuts: the row by which E describes one, and the doubt that a forest sets for it.

The forest predicts the logarithm of a cut's proof shortening ratio. E multiplies the price of the
cut's parts by its doubt, and goes the cheapest way.
"""

from enum import IntEnum

import numpy as np

from lemmata.errors import LemmataError
from lemmata.sidecar.forest import Bytes, Forest, Scores, predict
from lemmata.sidecar.wire import Frame, Words

# In the order of `cco_goals.h`. Models store these names.
CutWord = IntEnum(
    "CutWord",
    "kind rule_doubt has_conditions axiom_rank axiom_score axiom_weight head_weight is_reverse "
    "is_repeated depth goal_weight hypotheses conclusion_weight conclusion_form unsupported "
    "existentials effort_so_far earlier_kind rivals formulas parts parts_known parts_weight "
    "new_symbols most_hypotheses largest_conclusion most_unsupported most_existentials last_form",
    start=0,
)
# How the parts compare with the goal.
GROWTHS = {
    "weight_growth": (CutWord.parts_weight, CutWord.goal_weight),
    "conclusion_growth": (CutWord.largest_conclusion, CutWord.conclusion_weight),
    "hypotheses_growth": (CutWord.most_hypotheses, CutWord.hypotheses),
    "unsupported_growth": (CutWord.most_unsupported, CutWord.unsupported),
    "existentials_growth": (CutWord.most_existentials, CutWord.existentials),
}
FEATURES = (*CutWord.__members__, *GROWTHS)
STEPS_A_DOUBLING = 12

RULE_DOUBT_UNIT = 100
DOUBT_POWER = 0.5
EVEN_RATIO = 4.0
MAX_DOUBT = 16


def read_cuts(frame: Frame) -> tuple[Words, Words]:
    """A row for each cut, and the words that follow them."""
    width, count = frame.symbols, frame.scored
    if width < len(CutWord) or not 0 <= width * count <= len(frame.body):
        raise LemmataError("a table of cuts is malformed")
    return frame.body[: width * count].reshape(count, width), frame.body[width * count :]


def cut_features(cuts: Words) -> Bytes:
    steps = STEPS_A_DOUBLING * np.log2(1.0 + np.maximum(cuts[:, : len(CutWord)], 0))
    parts, whole = np.array(list(GROWTHS.values())).T
    growths = 128 + 2 * (steps[:, parts] - steps[:, whole])
    steps[:, CutWord.axiom_score] = cuts[:, CutWord.axiom_score]
    return np.hstack([steps, growths]).clip(0, 255).round().astype(np.uint8)


def doubts(forest: Forest | None, cuts: Words) -> Scores:
    """With no forest they are those of E's rules."""
    if forest is None:
        return (cuts[:, CutWord.rule_doubt] / RULE_DOUBT_UNIT).astype(np.float32)
    ratios = np.exp(predict(forest, cut_features(cuts)).clip(max=50))
    return np.asarray(((1 + ratios / EVEN_RATIO) ** DOUBT_POWER).clip(1, MAX_DOUBT), np.float32)
