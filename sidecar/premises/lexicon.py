"""Recognising symbols by the axioms that they occur in, whatever they are called.

Why3 numbers its symbols anew in each file, and Mizar in each release. A *lexicon* lists the
statements of a library, each as a shape and the names of its symbols. An axiom that has the shape
of a few of them votes for their names. The symbols that this settles tell more statements apart,
so the vote is taken several times.
"""

import numpy as np

from lemmata.sidecar.jit import allocating_kernel
from lemmata.sidecar.premises.formulas import CONNECTIVES, Formulas, keys_of
from lemmata.sidecar.premises.ranker import Lexicon, Weights, among
from lemmata.sidecar.wire import Mask, Words

VOTES = 4
MAX_CANDIDATES = 96

# A vote weighs as much as the axiom has tokens, up to MAX_VOTE. A small shape recurs by chance, so
# a name must lead by more than that.
MAX_VOTE = 40
WINNING_LEAD = 12

# Marks a symbol whose name the library gives to another symbol of the problem.
DISPLACED = 0x5BD1E995


@allocating_kernel
def vote(
    formulas: Formulas, lexicon: Lexicon, settled: Mask, firsts: Words, lasts: Words
) -> tuple[Words, Weights]:
    """For each symbol the name that leads, and by how much: Boyer and Moore's majority vote.

    A formula's candidates are the statements from `firsts` to `lasts` that agree with it on the
    settled symbols.
    """
    leaders, leads = formulas.names.copy(), np.zeros(len(settled), np.float32)
    candidates = np.empty(MAX_CANDIDATES, np.int32)
    for formula, first in enumerate(firsts):
        start, stop = formulas.symbol_starts[formula], formulas.symbol_starts[formula + 1]
        open_symbols = count = 0
        for at in range(start, stop):
            open_symbols += not settled[formulas.symbols[at]]
        if not open_symbols or lasts[formula] - first > MAX_CANDIDATES:
            continue
        for statement in range(first, lasts[formula]):
            names_at = lexicon.starts[statement] - start
            agrees = lexicon.starts[statement + 1] == names_at + stop
            for at in range(start, stop if agrees else start):
                symbol = formulas.symbols[at]
                agrees &= (
                    not settled[symbol] or formulas.names[symbol] == lexicon.names[names_at + at]
                )
            candidates[count] = names_at
            count += agrees
        size = min(formulas.starts[formula + 1] - formulas.starts[formula], MAX_VOTE)
        for names_at in candidates[:count]:
            for at in range(start, stop):
                symbol, name = formulas.symbols[at], lexicon.names[names_at + at]
                leads[symbol] += (size if name == leaders[symbol] else -size) / count**2
                if leads[symbol] < 0:
                    leaders[symbol], leads[symbol] = name, -leads[symbol]
    return leaders, leads


def recognise(formulas: Formulas, lexicon: Lexicon) -> Formulas:
    """The formulas with the library's names for those symbols that it knows."""
    stated = among(lexicon.keys, keys_of(formulas))
    settled = np.arange(len(formulas.names)) < CONNECTIVES
    settled[formulas.symbols[np.repeat(stated, np.diff(formulas.symbol_starts))]] = True
    if settled.all():
        return formulas
    firsts, lasts = (
        np.searchsorted(lexicon.shapes, formulas.shapes, side).astype(np.int32)
        for side in ("left", "right")
    )
    formulas = formulas._replace(names=(names := formulas.names.copy()))
    for _ in range(VOTES):
        leaders, leads = vote(formulas, lexicon, settled, firsts, lasts)
        winners = np.flatnonzero((leads >= WINNING_LEAD) & ~settled)
        winners = winners[~among(np.sort(names[settled]), leaders[winners])]
        if not len(winners):
            break
        winners = winners[np.argsort(-leads[winners], kind="stable")]
        winners = winners[np.unique(leaders[winners], return_index=True)[1]]
        names[~settled & among(leaders[winners], names)] ^= DISPLACED
        names[winners], settled[winners] = leaders[winners], True
    return formulas
