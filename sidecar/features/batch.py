"""The steps that each clause of a batch goes through: it is taken in hand, and described."""

from lemmata.sidecar.features.clause import (
    describe_literals,
    describe_main_literal,
    describe_paths,
    describe_shape,
    describe_symbols,
    describe_terms,
    find_main_literal,
)
from lemmata.sidecar.features.connections import describe_connections
from lemmata.sidecar.features.derivation import describe_derivation, trace_lineage
from lemmata.sidecar.features.encoding import Row
from lemmata.sidecar.features.higher_order import describe_higher_order, describe_types
from lemmata.sidecar.features.priors import describe_priors
from lemmata.sidecar.features.problem import study_problem
from lemmata.sidecar.features.reading import read_clause
from lemmata.sidecar.features.search import describe_search
from lemmata.sidecar.features.state import Search
from lemmata.sidecar.jit import kernel
from lemmata.sidecar.wire import ClauseWord, Record, Words


@kernel
def study_inputs(search: Search, words: Words, starts: Words) -> None:
    """Input clauses open a search's first batch. All are studied before any is described."""
    inputs = 0
    while inputs < len(starts) and words[starts[inputs]] == Record.INPUT:
        inputs += 1
    if inputs:
        study_problem(search, words, starts[:inputs])


@kernel
def take_in_hand(search: Search, words: Words, start: int) -> None:
    read_clause(search, words, start)
    trace_lineage(search, words, start + ClauseWord.END)


@kernel
def describe(search: Search, row: Row) -> None:
    describe_shape(search, row)
    describe_symbols(search, row)
    describe_paths(search, row)
    describe_terms(search, row)
    describe_literals(search, row)
    main = find_main_literal(search)
    describe_main_literal(search, main, row)
    describe_connections(search, main, row)
    describe_types(search, row)
    describe_higher_order(search, main, row)
    describe_derivation(search, row)
    describe_search(search, row)
    describe_priors(search, row)
