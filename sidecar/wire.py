"""The wire format: flat frames of 32-bit integers. `docs/wire-format.md` defines it."""

import struct
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lemmata.errors import LemmataError

MAGIC = 0x414D4D4C
VERSION = 3
MAX_FRAME_BYTES = 1 << 28
MAX_TOKENS = 512
MAX_LITERALS = 64
MAX_VARIABLES = 64
MAX_PARENTS = 8
ARITY_BITS = 6
# A symbol's token has its number below these bits, and any unusual count of arguments above.
SYMBOL_BITS = 24
# A symbol's flags have the type of its result above these bits.
FLAG_BITS = 8
MAX_TYPES = 64
# This is added to the role of a formula in THF.
IS_HIGHER_ORDER = 256

# A formula's relevance is its rank above a score, which has so many steps for a unit of log-odds.
SCORE_BITS = 8
SCORE_STEPS = 12
EVEN_SCORE = 192

REQUEST_HEADER = struct.Struct("<7i")
REPLY_HEADER = struct.Struct("<4i")

Words = NDArray[np.int32]
Mask = NDArray[np.bool_]


class FrameKind(IntEnum):
    PLAN = 1
    START = 2
    BATCH = 3
    PROOF = 4
    ORIGINS = 5
    USED = 6
    CUTS = 7


class FormulaWord(IntEnum):
    """A row of a plan request's table of formulas."""

    ROLE = 0
    STEM_HASH = 1
    TOKENS = 2


class Role(IntEnum):
    AXIOM = 0
    HYPOTHESIS = 1
    CONJECTURE = 2
    NEGATED_CONJECTURE = 3
    DEFINITION = 4


class Connective(IntEnum):
    """In a formula, the problem's own symbols are numbered after these."""

    OTHER = 0
    NOT = 1
    AND = 2
    OR = 3
    IMPLIES = 4
    EQUIVALENT = 5
    FOR_ALL = 6
    EXISTS = 7
    EQUAL = 8
    TRUE = 9
    APPLY = 10
    LAMBDA = 11


class Record(IntEnum):
    SYMBOL = 1
    INPUT = 2
    NEW = 3
    PROCESSED = 4
    DISCARDED = 5


class SymbolWord(IntEnum):
    ARITY = 1
    FLAGS = 2
    NAME_HASH = 3
    END = 4


class ClauseWord(IntEnum):
    """The head of a clause record. Its parents' slots and its literals follow."""

    ID = 1
    FLAGS = 2
    RULE = 3
    REWRITES = 4
    SIMPLIFY_REFLECTS = 5
    PARENTS = 6
    TOKENS = 7
    END = 8


DISCARDED_WORDS = 2


class SymbolFlag(IntEnum):
    PREDICATE = 1
    SKOLEM = 2
    DEFINED = 4
    APPLICATION = 8
    LAMBDA = 16
    BOUND = 32
    CONNECTIVE = 64


class Order(IntEnum):
    """Of a variable's type. A functional takes a function."""

    INDIVIDUAL = 0
    BOOLEAN = 1
    FUNCTION = 2
    FUNCTIONAL = 3


class ClauseFlag(IntEnum):
    GOAL = 1
    TRUNCATED = 2
    HIGHER_ORDER_UNIFIER = 4


class LiteralFlag(IntEnum):
    POSITIVE = 1
    EQUATION = 2
    SELECTED = 4
    MAXIMAL = 8
    ORIENTED = 16


class Rule(IntEnum):
    NONE = 0
    RESOLUTION = 1
    SUPERPOSITION = 2
    FACTORING = 3
    EQUALITY_RESOLUTION = 4
    SIMPLIFIED = 5
    OTHER = 6
    ARGUMENT_CONGRUENCE = 7
    EXTENSIONALITY = 8
    INSTANTIATION = 9
    CLAUSIFICATION = 10


class Frame(NamedTuple):
    kind: int
    symbols: int
    slots: int
    scored: int
    body: Words


def text_of(words: Words) -> str:
    return words.tobytes().rstrip(b"\0").decode(errors="surrogateescape")


def read_frame(content: bytes, offset: int = 0, oldest: int = VERSION) -> Frame:
    start = offset + REQUEST_HEADER.size
    if len(content) < start:
        raise LemmataError("a frame is cut off")
    magic, version, kind, length, symbols, slots, scored = REQUEST_HEADER.unpack_from(
        content, offset
    )
    if magic != MAGIC:
        raise LemmataError("not a Lemmata frame")
    if not oldest <= version <= VERSION:
        raise LemmataError(f"wire format {version} is not this release's, which is {VERSION}")
    if not 0 <= 4 * length <= len(content) - start:
        raise LemmataError("a frame is cut off")
    return Frame(kind, symbols, slots, scored, np.frombuffer(content, np.int32, length, start))


def read_frames(content: bytes) -> Iterator[Frame]:
    """The frames of a recording. Each version only adds to what the one before could say."""
    offset = 0
    while offset < len(content):
        frame = read_frame(content, offset, oldest=1)
        offset += REQUEST_HEADER.size + frame.body.nbytes
        yield frame


def reply(body: bytes, cpu_time: float, refused: bool = False) -> bytes:
    return REPLY_HEADER.pack(MAGIC, VERSION, refused, int(min(cpu_time, 2000) * 1e6)) + body
