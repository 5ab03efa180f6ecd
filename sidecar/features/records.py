"""Vetting a batch. This is the only kernel that reads words it cannot trust."""

import numpy as np

from lemmata.sidecar.features.reading import SYMBOL_MASK, arguments_of
from lemmata.sidecar.features.state import FAR, Hashes, Records, Search
from lemmata.sidecar.features.tables import mix
from lemmata.sidecar.jit import kernel
from lemmata.sidecar.wire import (
    DISCARDED_WORDS,
    FLAG_BITS,
    MAX_LITERALS,
    MAX_PARENTS,
    MAX_TOKENS,
    MAX_TYPES,
    ClauseWord,
    LiteralFlag,
    Record,
    SymbolFlag,
    SymbolWord,
    Words,
)

MALFORMED = -1
MADE_UP = SymbolFlag.SKOLEM | SymbolFlag.DEFINED


@kernel
def known_name(renamings: Hashes, name: int) -> int:
    at = np.searchsorted(renamings, np.int64(name) << 32)
    is_renamed = at < len(renamings) and renamings[at] >> 32 == name
    return int(np.int32(renamings[at]) if is_renamed else name)


@kernel
def define_symbol(search: Search, words: Words, at: int) -> int:
    totals = search.totals[0]
    if at + SymbolWord.END > len(words) or totals["symbols"] >= len(search.symbols):
        return MALFORMED
    symbol = search.symbols[totals["symbols"]]
    symbol["arity"] = words[at + SymbolWord.ARITY]
    symbol["flags"] = words[at + SymbolWord.FLAGS] % (1 << FLAG_BITS)
    symbol["type"] = (words[at + SymbolWord.FLAGS] >> FLAG_BITS) % MAX_TYPES
    symbol["name_hash"] = known_name(search.renamings, words[at + SymbolWord.NAME_HASH])
    symbol["level"] = FAR
    if symbol["flags"] & MADE_UP:
        symbol["label"] = mix(symbol["flags"], symbol["arity"])
    else:
        symbol["label"] = mix(symbol["name_hash"], 0)
    totals["symbols"] += 1
    return at + SymbolWord.END if symbol["arity"] >= 0 else MALFORMED


@kernel
def literals_are_whole(symbols: Records, defined: int, tokens: Words) -> bool:
    missing = literals = 0
    for token in tokens:
        if missing == 0:
            literals += 1
            missing = 2 if token & LiteralFlag.EQUATION else 1
        elif token < 0:
            missing -= 1
        elif token & SYMBOL_MASK < defined:
            missing += arguments_of(symbols, token) - 1
        else:
            return False
    return missing == 0 and literals <= MAX_LITERALS


@kernel
def vet_clause(search: Search, words: Words, at: int, slots: int) -> int:
    if at + ClauseWord.END > len(words):
        return MALFORMED
    parents: int = words[at + ClauseWord.PARENTS]
    tokens: int = words[at + ClauseWord.TOKENS]
    start = at + ClauseWord.END + parents
    if not (0 <= parents <= MAX_PARENTS and 0 <= tokens <= min(MAX_TOKENS, len(words) - start)):
        return MALFORMED
    for parent in words[start - parents : start]:
        if not 0 <= parent < slots:
            return MALFORMED
    defined = search.totals[0]["symbols"]
    whole = literals_are_whole(search.symbols, defined, words[start : start + tokens])
    return start + tokens if whole else MALFORMED


@kernel
def index_records(search: Search, words: Words, starts: Words, scored: int) -> int:
    """Define the batch's symbols, and list where its other records start.

    Returns how many those are, or MALFORMED. `starts` has room for one in every two words.
    """
    totals = search.totals[0]
    slots = int(totals["slots"])
    takes_input = totals["last_id"] == 0
    at = count = 0
    while 0 <= at < len(words) - 1:
        kind = words[at]
        if kind == Record.SYMBOL:
            at = define_symbol(search, words, at)
            continue
        starts[count] = at
        count += 1
        identifier = words[at + ClauseWord.ID]
        takes_input = takes_input and kind == Record.INPUT
        if kind == Record.NEW or takes_input:
            scored -= 1
            totals["last_id"] += 1
            if identifier != totals["last_id"]:
                return MALFORMED
        elif not (Record.PROCESSED <= kind <= Record.DISCARDED):
            return MALFORMED
        if not 0 < identifier <= totals["last_id"]:
            return MALFORMED
        if kind == Record.DISCARDED:
            at += DISCARDED_WORDS
        else:
            at = vet_clause(search, words, at, slots)
            slots += kind != Record.NEW
    is_whole = at == len(words) and scored == 0 and slots <= len(search.slots)
    return count if is_whole else MALFORMED
