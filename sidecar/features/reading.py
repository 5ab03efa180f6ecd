"""Taking a clause in hand: one walk over its tokens finds its literals, terms and paths.

A path is ENIGMA's: three symbols, each the parent of the next, with the literal's sign at the
root, and with variables and Skolem symbols abstracted. The paths are the first of `search.keys`.
"""

from typing import Any

from lemmata.sidecar.features.state import INDEXED_ARGUMENTS, Records, Search
from lemmata.sidecar.features.tables import mix
from lemmata.sidecar.jit import kernel
from lemmata.sidecar.wire import (
    MAX_TYPES,
    MAX_VARIABLES,
    SYMBOL_BITS,
    ClauseWord,
    LiteralFlag,
    Order,
    SymbolFlag,
    Words,
)

VARIABLE_LABEL = 1
EQUALITY_LABEL = 2
SIGN_LABEL = 3
NO_SYMBOL = -1
NO_PARENT = -1
SYMBOL_MASK = (1 << SYMBOL_BITS) - 1
ORDERS = len(Order)
NOT_RIGID = SymbolFlag.APPLICATION | SymbolFlag.LAMBDA
BUILT_IN = NOT_RIGID | SymbolFlag.BOUND | SymbolFlag.CONNECTIVE


@kernel
def arguments_of(symbols: Records, token: int) -> int:
    count: int = (token >> SYMBOL_BITS) - 1 if token > SYMBOL_MASK else symbols[token]["arity"]
    return count


@kernel
def rigid_symbol(search: Search, token: int) -> int:
    """The symbol that all instances of a term have at the top, or NO_SYMBOL."""
    is_rigid = token >= 0 and not search.symbols[token & SYMBOL_MASK]["flags"] & NOT_RIGID
    return token & SYMBOL_MASK if is_rigid else NO_SYMBOL


@kernel
def see_variable(search: Search, literal: Any, token: int, position: int) -> None:
    clause, code = search.clause[0], -1 - token
    number, kind = code % MAX_VARIABLES, code // MAX_VARIABLES
    while clause["variables"] <= number:
        unseen = search.variables[clause["variables"]]
        unseen["occurrences"] = unseen["positions"] = unseen["order"] = unseen["type"] = 0
        clause["variables"] += 1
    variable = search.variables[number]
    variable["order"], variable["type"] = kind % ORDERS, kind // ORDERS % MAX_TYPES
    variable["occurrences"] += 1
    variable["positions"] += position >> 8
    literal["variable_occurrences"] += 1
    literal["variable_set"] |= 1 << number


@kernel
def see_symbol(search: Search, number: int) -> None:
    clause, symbol = search.clause[0], search.symbols[number]
    stamp = search.totals[0]["stamp"]
    search.clause_symbols[clause["symbols"]] = number
    clause["symbols"] += symbol["stamp"] != stamp
    symbol["stamp"] = stamp


@kernel
def see_higher_order(search: Search, words: Words, at: int, literal: Any, depth: int) -> None:
    """The token at this place is one of E's own symbols, or has too few arguments."""
    clause, flags = search.clause[0], search.symbols[words[at] & SYMBOL_MASK]["flags"]
    has_arguments = arguments_of(search.symbols, words[at]) > 0
    is_flexible = flags & SymbolFlag.APPLICATION != 0 and has_arguments and words[at + 1] < 0
    literal["flexible_sides"] += is_flexible and depth == 0
    clause["flexible_terms"] += is_flexible
    clause["lambdas"] += flags & SymbolFlag.LAMBDA != 0
    clause["bound_variables"] += flags & SymbolFlag.BOUND != 0
    clause["connectives"] += flags & SymbolFlag.CONNECTIVE != 0
    clause["partial_applications"] += flags & BUILT_IN == 0


@kernel
def read_side(search: Search, words: Words, at: int, literal: Any) -> int:
    """Read one term below `open_terms[0]`, and leave its hashes there. Returns where it ends."""
    clause, open_terms = search.clause[0], search.open_terms
    depth = 0
    while True:
        token, parent = words[at], open_terms[depth]
        label = search.symbols[token & SYMBOL_MASK]["label"] if token >= 0 else VARIABLE_LABEL
        path = mix(parent["path"], label)
        search.keys[clause["paths"]] = path
        clause["paths"] += 1
        at += 1
        exact, abstract = VARIABLE_LABEL, label
        if depth == 1 and parent["missing"] <= INDEXED_ARGUMENTS:
            literal["arguments"][parent["missing"] - 1] = rigid_symbol(search, token)
        if token < 0:
            see_variable(search, literal, token, mix(path, parent["missing"]))
        else:
            symbol, arguments = (
                search.symbols[token & SYMBOL_MASK],
                arguments_of(search.symbols, token),
            )
            see_symbol(search, token & SYMBOL_MASK)
            if token > SYMBOL_MASK or symbol["flags"] & BUILT_IN:
                see_higher_order(search, words, at - 1, literal, depth)
            exact = mix(symbol["name_hash"], 1)
            if arguments:
                depth += 1
                literal["depth"] = max(literal["depth"], depth)
                opened = open_terms[depth]
                opened["missing"] = arguments
                opened["start"] = at
                opened["variables_before"] = literal["variable_occurrences"]
                opened["exact"], opened["abstract"] = exact, label
                opened["label"], opened["path"] = label, mix(parent["label"], label)
                continue
        while depth:
            closing = open_terms[depth]
            exact = closing["exact"] = mix(closing["exact"], exact)
            abstract = closing["abstract"] = mix(closing["abstract"], abstract)
            closing["missing"] -= 1
            if closing["missing"]:
                break
            depth -= 1
            if depth or literal["flags"] & LiteralFlag.EQUATION:
                term = search.terms[clause["terms"]]
                term["exact"], term["size"] = exact, at - closing["start"] + 1
                term["abstract"] = abstract
                term["ground"] = literal["variable_occurrences"] == closing["variables_before"]
                clause["terms"] += 1
        if depth == 0:
            open_terms[0]["exact"], open_terms[0]["abstract"] = exact, abstract
            return at


@kernel
def read_literal(search: Search, words: Words, start: int, literal: Any) -> int:
    """An atom's `exact` hash leaves its sign out, and an equation's hashes are symmetric."""
    flags = literal["flags"] = words[start]
    literal["positive"] = flags & LiteralFlag.POSITIVE
    literal["head"] = rigid_symbol(search, words[start + 1])
    literal["depth"] = literal["variable_occurrences"] = literal["bare_sides"] = 0
    literal["variable_set"] = literal["flexible_sides"] = 0
    sign = SIGN_LABEL + literal["positive"]
    is_equation = flags & LiteralFlag.EQUATION != 0
    root = search.open_terms[0]
    root["label"] = EQUALITY_LABEL if is_equation else sign
    root["path"] = mix(sign, root["label"])
    at, exact, abstract = start + 1, 0, 0
    for side in range(1 + is_equation):
        literal["bare_sides"] += words[at] < 0
        at = read_side(search, words, at, literal)
        exact += root["exact"]
        abstract += root["abstract"]
        if side == 0:
            literal["left"], literal["left_size"] = exact, at - start - 1
    literal["size"] = at - start - 1
    literal["exact"], literal["abstract"] = exact, mix(abstract, sign)
    return at


@kernel
def literal_key(literal: Any, positive: int) -> int:
    """The key of the literal's atom under the given sign."""
    key: int = mix(literal["exact"], SIGN_LABEL + positive)
    return key


@kernel
def read_clause(search: Search, words: Words, start: int) -> None:
    clause = search.clause[0]
    search.totals[0]["stamp"] += 1
    clause["kind"] = words[start]
    clause["flags"] = words[start + ClauseWord.FLAGS]
    clause["rule"] = words[start + ClauseWord.RULE]
    clause["rewrites"] = words[start + ClauseWord.REWRITES]
    clause["simplify_reflects"] = words[start + ClauseWord.SIMPLIFY_REFLECTS]
    parents = clause["parents"] = words[start + ClauseWord.PARENTS]
    at = start + ClauseWord.END
    clause["first_parent"] = words[at] if parents > 0 else NO_PARENT
    clause["second_parent"] = words[at + 1] if parents > 1 else NO_PARENT
    clause["literals"] = clause["size"] = clause["depth"] = clause["variables"] = 0
    clause["symbols"] = clause["paths"] = clause["terms"] = clause["flexible_terms"] = 0
    clause["lambdas"] = clause["bound_variables"] = clause["connectives"] = 0
    clause["partial_applications"] = 0
    at += parents
    end = at + words[start + ClauseWord.TOKENS]
    exact = abstract = skeleton = sharing = 0
    while at < end:
        literal = search.literals[clause["literals"]]
        first_path = search.keys[clause["paths"] :]
        at = read_literal(search, words, at, literal)
        clause["literals"] += 1
        clause["size"] += literal["size"]
        clause["depth"] = max(clause["depth"], literal["depth"])
        exact += literal_key(literal, literal["positive"])
        abstract += literal["abstract"]
        skeleton += first_path[0]
    for variable in search.variables[: clause["variables"]]:
        sharing += mix(variable["positions"], 0)
    clause["exact"] = mix(exact, sharing)
    clause["abstract"] = mix(abstract, sharing)
    clause["skeleton"] = mix(skeleton, 0)
