"""The words of TPTP: names, comments and tokens, and the limits on a text."""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from itertools import islice

lazy import numpy as np

from lemmata.errors import LemmataError

# A pattern that looks for something in TPTP text matches this too, so as to pass over it.
COMMENT_OR_QUOTE = r"""[%#][^\r\n]*|/\*(?s:.*?)\*/|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""

MAX_PLAIN_POWER = 20
"""A real is written with an exponent beyond this power of ten."""

_WORD = re.compile(r"[a-z][A-Za-z0-9_]*")
_ESCAPE = re.compile(r"\\(.)")
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


def quote(text: str) -> str:
    """Any text as a TPTP name: as it is if it is a lower-case word, and in quotes otherwise.

    TPTP cannot spell control characters, so they become spaces.
    """
    if _WORD.fullmatch(text):
        return text
    return "'" + _CONTROL.sub(" ", text).replace("\\", "\\\\").replace("'", "\\'") + "'"


def unquote(name: str) -> str:
    """The text that a TPTP name stands for."""
    return _ESCAPE.sub(r"\1", name[1:-1]) if name.startswith("'") else name


def canonical(name: str) -> str:
    """The name without needless quotes: in TPTP, `'cat'` is `cat`."""
    return name[1:-1] if name[0] == "'" and _WORD.fullmatch(name, 1, len(name) - 1) else name


def is_numeral(symbol: str) -> bool:
    return symbol[0] in "0123456789+-"


def numeral_sort(numeral: str) -> str:
    return "$int" if numeral.lstrip("+-").isdigit() else "$rat" if "/" in numeral else "$real"


def normal_numeral(numeral: str) -> str:
    """The one spelling of a number's sort and value, however many digits it has."""
    sign, digits = "-" * (numeral[0] == "-"), numeral.lstrip("+-")
    match numeral_sort(numeral):
        case "$int":
            return sign + digits.lstrip("0") if digits.strip("0") else "0"
        case "$rat":
            # Decimal converts any number of digits, where `int` and `str` refuse.
            top, bottom = (int(Decimal(part)) for part in digits.split("/"))
            common = math.gcd(top, bottom) or 1
            return f"{sign * bool(top)}{Decimal(top // common)}/{Decimal(bottom // common)}"
    mantissa, _, exponent = digits.lower().partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    power = int(Decimal(exponent or 0)) + len(digits) - len(fraction) - 1
    if not digits:
        return "0.0"
    scientific = f"{sign}{digits[0]}.{digits[1:].rstrip('0') or 0}e{Decimal(power)}"
    if abs(power) > MAX_PLAIN_POWER:
        return scientific
    whole, _, fraction = f"{Decimal(scientific):f}".partition(".")
    return f"{whole}.{fraction.rstrip('0') or 0}"


def is_distinct_object(symbol: str) -> bool:
    return symbol[0] == '"'


MAX_DEPTH = 100_000
"""The deepest nesting of terms, of formulas or of inferences."""

MAX_NAMES = 2_000_000
"""Different symbols, variables and names of formulas in one file."""

CHUNK = 1 << 22
# With its separator, as there are too few shorter names.
MIN_NAME_BYTES = 4
NOT_BRACKETS = bytes(set(range(256)) - set(b"()"))
PUNCTUATION = bytes.maketrans(b"(),[]:&|=<>~!?.", b" " * 15)


def bare(text: bytes) -> bytes:
    """The text without its comments and without what stands in quotes."""
    return re.sub(COMMENT_OR_QUOTE.encode(), b" ", text)


def has_thf(text: bytes) -> bool:
    """Whether some annotated formula is higher-order. Most texts that have none cost one scan."""
    layout = _LAYOUT.pattern
    starts = re.compile(rf"(?s)(?:\A|\.){layout}(thf){layout}\(|{COMMENT_OR_QUOTE}".encode())
    return b"thf" in text and any(match[1] for match in starts.finditer(text))


def is_too_deep(text: bytes) -> bool:
    if len(text) <= MAX_DEPTH or text.count(b"(") <= MAX_DEPTH:
        return False
    depth = 0
    for start in range(0, len(text), CHUNK):
        brackets = np.frombuffer(
            text[start : start + CHUNK].translate(None, NOT_BRACKETS), np.uint8
        )
        depths = np.cumsum(np.where(brackets == ord("("), 1, -1))
        if depth + depths.max(initial=0) > MAX_DEPTH:
            return True
        depth += int(depths[-1:].sum())
    return False


def has_too_many_names(text: bytes) -> bool:
    names: set[bytes] = set()
    for start in range(0, len(text) if len(text) > MIN_NAME_BYTES * MAX_NAMES else 0, CHUNK):
        names.update(text[start : start + CHUNK].translate(PUNCTUATION).split())
        if len(names) > MAX_NAMES:
            return True
    return False


def check_limits(origin: object, text: bytes) -> None:
    """Comments and quotes are slow to take out, so that is done only to confirm a refusal."""
    for is_beyond, complaint in (
        (is_too_deep, f"nested more than {MAX_DEPTH:,} deep"),
        (has_too_many_names, f"more than {MAX_NAMES:,} different symbols and names"),
    ):
        if is_beyond(text) and is_beyond(bare(text)):
            raise LemmataError(f"{origin}: {complaint}")


END = "\0"

_LAYOUT = re.compile(r"\s*+(?:(?:[%\#][^\n]*+|/\*.*?\*/)\s*+)*+", re.DOTALL | re.ASCII)
# Text that is no token swallows the rest of the input and shows as an empty token.
_TOKEN = re.compile(
    _LAYOUT.pattern
    + r"""
    (?:( [(),\[\]&|] | :=? | \${0,2}[A-Za-z_]\w*+
       | [+-]?\d++(?:/\d++|(?:\.\d++)?(?:[eE][+-]?\d++)?)
       | <=> | <~> | => | <= | != | ~[|&] | !> | !! | \?\? | @[+-] | [.~=!?*>@^{}-] | \0\Z
       | '(?:[^'\\\n]|\\[^\n])*+' | "(?:[^"\\\n]|\\[^\n])*+"
       ) | .+)""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_UNSUPPORTED = {
    "!>": "polymorphism (TF1)",
    "{": "non-classical logic",
    "input_formula": "the old TPTP-2 syntax",
    "input_clause": "the old TPTP-2 syntax",
}


# A full stop ends an annotated formula, unless it is in a number, a comment or quotes.
_ENTRY = re.compile(
    rf"{_LAYOUT.pattern}"
    r"(?:(?:cnf|fof|t[cfh]f)\s*+\(\s*+(?P<name>\w++|'(?:[^'\\]|\\.)*+')\s*+,\s*+(?P<role>\w++))?"
    rf"""(?:[^.'"%#/]++|{COMMENT_OR_QUOTE}|\.\d|/)*+\.""",
    re.DOTALL | re.ASCII,
)

Filter = Callable[[str, str, str], bool]
"""Whether an annotated formula is wanted, from its name, its role and its text."""


def excerpt(text: str, is_wanted: Filter) -> str:
    """The text with blank lines for the formulas that are not wanted. Far quicker than parsing."""
    pieces, at = [], 0
    while entry := _ENTRY.match(text, at):
        piece, name, role = entry.group(0, "name", "role")
        is_kept = not name or is_wanted(canonical(name), role, piece)
        pieces.append(piece if is_kept else "\n" * piece.count("\n"))
        at = entry.end()
    return "".join([*pieces, text[at:]])


class Tokens:
    def __init__(self, text: str, origin: str) -> None:
        self._text = f"{text}\n{END}"
        self._origin = origin
        # With one more at the end, so that a parser can always look one token ahead.
        self.items: list[str] = [*_TOKEN.findall(self._text), END]
        self.at = 0

    def peek(self) -> str:
        return self.items[self.at]

    def accept(self, token: str) -> bool:
        """Pass the next token if it is this one."""
        found = self.items[self.at] == token
        self.at += found
        return found

    def expect(self, *tokens: str) -> None:
        for token in tokens:
            if self.items[self.at] != token:
                raise self.unexpected(f"'{token}'")
            self.at += 1

    def name(self, what: str = "a name") -> str:
        token = self.items[self.at]
        if not (token[:1].isalnum() or token.startswith(("'", '"', "$", "_", "-", "+"))):
            raise self.unexpected(what)
        self.at += 1
        return canonical(token)

    def bracketed(self) -> str:
        """Pass a group in round or square brackets, and return its text."""
        start = self.at
        closers: list[str] = []
        while closers or self.at == start:
            token = self.items[self.at]
            if token in ("(", "["):
                closers.append(")" if token == "(" else "]")
                self.limit_depth(len(closers))
            elif not closers:
                raise self.unexpected("'['")
            elif token in (")", "]", "", END) and token != (closer := closers.pop()):
                raise self.unexpected(f"'{closer}'")
            self.at += 1
        return "".join(self.items[start : self.at])

    def limit_depth(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise self.error(f"nested more than {MAX_DEPTH:,} deep")

    def unexpected(self, wanted: str) -> LemmataError:
        token = self.peek()
        if token in _UNSUPPORTED:
            return self.error(f"{_UNSUPPORTED[token]} is not supported")
        if token == END:
            return self.error(f"expected {wanted}, but the text ends")
        token = token or self._text[self._offset() : -2].partition("\n")[0]
        return self.error(f"expected {wanted}, but found {token[:40]!r}")

    def error(self, message: str) -> LemmataError:
        offset = min(self._offset(), len(self._text[:-1].rstrip()))
        line = self._text.count("\n", 0, offset) + 1
        return LemmataError(f"{self._origin}:{line}: {message}")

    def _offset(self) -> int:
        match = next(islice(_TOKEN.finditer(self._text), self.at, None))
        layout = _LAYOUT.match(self._text, match.start())
        assert layout
        return layout.end()
