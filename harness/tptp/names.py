"""TPTP's rules for spelling the names of formulas and symbols."""

import re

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


def is_distinct_object(symbol: str) -> bool:
    return symbol[0] == '"'
