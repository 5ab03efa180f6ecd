"""Features of types, and of what only higher-order clauses and their derivations have.

A term is *flexible* if it is a variable applied to arguments. Nearly anything unifies with it.
"""

from lemmata.sidecar.features.encoding import Row, bits_set, capped
from lemmata.sidecar.features.names import Feature
from lemmata.sidecar.features.state import Search
from lemmata.sidecar.jit import kernel
from lemmata.sidecar.wire import ClauseFlag, Order

# The bit of $i and $o in a set of types
PLAIN = 1


@kernel
def variable_types(search: Search) -> int:
    types = 0
    for variable in search.variables[: search.clause[0]["variables"]]:
        types |= 1 << variable["type"]
    return types & ~PLAIN


@kernel
def types_of(search: Search) -> int:
    """The set of the types of the clause's variables, and of its symbols' results."""
    types = variable_types(search)
    for number in search.clause_symbols[: search.clause[0]["symbols"]]:
        types |= 1 << search.symbols[number]["type"]
    return types & ~PLAIN


@kernel
def describe_types(search: Search, row: Row) -> None:
    highest = booleans = functions = 0
    for variable in search.variables[: search.clause[0]["variables"]]:
        highest = max(highest, variable["order"])
        booleans += variable["order"] == Order.BOOLEAN
        functions += variable["order"] >= Order.FUNCTION
    types = types_of(search)
    row[Feature.TYPES] = bits_set(types)
    row[Feature.OTHER_TYPES] = bits_set(types & ~search.totals[0]["goal_types"])
    row[Feature.VARIABLE_TYPES] = bits_set(variable_types(search))
    row[Feature.VARIABLE_ORDER] = highest
    row[Feature.BOOLEAN_VARIABLES] = booleans
    row[Feature.FUNCTION_VARIABLES] = functions


@kernel
def describe_higher_order(search: Search, main: int, row: Row) -> None:
    clause, lineage = search.clause[0], search.lineage[0]
    flexible = flex_flex = of_main = 0
    for index, literal in enumerate(search.literals[: clause["literals"]]):
        sides = literal["flexible_sides"]
        flexible += sides > 0
        flex_flex += (sides > 0) & (sides + literal["bare_sides"] == 2)
        of_main += sides * (index == main)
    row[Feature.FLEXIBLE_TERMS] = capped(clause["flexible_terms"])
    row[Feature.FLEXIBLE_LITERALS] = flexible
    row[Feature.FLEX_FLEX_LITERALS] = flex_flex
    row[Feature.MAIN_FLEXIBLE_SIDES] = of_main
    row[Feature.LAMBDAS] = capped(clause["lambdas"])
    row[Feature.BOUND_VARIABLES] = capped(clause["bound_variables"])
    row[Feature.PARTIAL_APPLICATIONS] = capped(clause["partial_applications"])
    row[Feature.CONNECTIVES] = capped(clause["connectives"])
    row[Feature.HIGHER_ORDER_UNIFIER] = clause["flags"] & ClauseFlag.HIGHER_ORDER_UNIFIER != 0
    row[Feature.UNIFIER_STEPS] = capped(lineage["unifier_steps"])
    row[Feature.EXTENSIONALITY_STEPS] = capped(lineage["extensionality_steps"])
    row[Feature.INSTANTIATION_STEPS] = capped(lineage["instantiation_steps"])
