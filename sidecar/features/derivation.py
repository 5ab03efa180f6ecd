"""A clause's derivation: what it inherits from its parents, and the features that this gives.

A clause's *lineage* sums up its ancestry in a fixed size. `state.SLOT` lists its fields.
"""

import math
from typing import Any

from lemmata.sidecar.features.encoding import Row, bits_set, capped, change, logarithm, share
from lemmata.sidecar.features.names import Feature
from lemmata.sidecar.features.priors import Key, list_keys, premise_prior
from lemmata.sidecar.features.reading import NO_PARENT
from lemmata.sidecar.features.state import FAR, Search
from lemmata.sidecar.features.tables import NEUTRAL_PRIOR, prior_of
from lemmata.sidecar.jit import kernel
from lemmata.sidecar.wire import (
    EVEN_SCORE,
    SCORE_BITS,
    SCORE_STEPS,
    ClauseFlag,
    Record,
    Rule,
    Words,
)

MAX_LEAVES = 1e9
SECOND_PARENT = Feature.SECOND_SIZE - Feature.FIRST_SIZE


@kernel
def axioms_of(lineage: Any) -> int:
    return bits_set(lineage["axioms_low"]) + bits_set(lineage["axioms_high"])


@kernel
def take_relevance(search: Search, lineage: Any) -> None:
    """Input clauses take the first slots, in the order in which their relevance is listed."""
    number = search.totals[0]["slots"]
    if search.clause[0]["kind"] == Record.INPUT and number < len(search.relevance):
        rank, score = divmod(max(search.relevance[number], 0), 1 << SCORE_BITS)
        lineage["worst_rank"] = lineage["leaf_ranks"] = logarithm(rank)
        if rank:
            lineage["least_score"] = score
            lineage["surprise"] = math.log1p(math.exp((EVEN_SCORE - score) / SCORE_STEPS))


@kernel
def start_lineage(search: Search, lineage: Any) -> None:
    clause = search.clause[0]
    is_goal = clause["flags"] & ClauseFlag.GOAL
    lineage["origin"] = clause["abstract"]
    lineage["goal_distance"] = 0 if is_goal else FAR
    lineage["leaves"], lineage["goal_leaves"] = 1, is_goal
    take_relevance(search, lineage)
    if is_goal:
        lineage["goals"] = 1 << (clause["exact"] >> 20 & 63)
    elif clause["abstract"] >> 30 & 1:
        lineage["axioms_low"] = 1 << (clause["abstract"] >> 20 & 63)
    else:
        lineage["axioms_high"] = 1 << (clause["abstract"] >> 20 & 63)


@kernel
def inherit(lineage: Any, parent: Any) -> None:
    before = axioms_of(lineage)
    lineage["axioms_low"] |= parent["axioms_low"]
    lineage["axioms_high"] |= parent["axioms_high"]
    lineage["surprise"] += (
        parent["surprise"] * (axioms_of(lineage) - before) / max(axioms_of(parent), 1)
    )
    lineage["worst_rank"] = max(lineage["worst_rank"], parent["worst_rank"])
    lineage["least_score"] = min(lineage["least_score"], parent["least_score"])
    lineage["goals"] |= parent["goals"]
    lineage["depth"] = max(lineage["depth"], parent["depth"])
    lineage["goal_distance"] = min(lineage["goal_distance"], parent["goal_distance"])
    lineage["least_prior"] = min(lineage["least_prior"], parent["least_prior"])
    lineage["least_step_prior"] = min(lineage["least_step_prior"], parent["least_step_prior"])
    lineage["longest_wait"] = max(lineage["longest_wait"], parent["longest_wait"])
    lineage["largest"] = max(lineage["largest"], parent["largest"])
    lineage["longest"] = max(lineage["longest"], parent["longest"])
    lineage["unifier_steps"] = max(lineage["unifier_steps"], parent["unifier_steps"])
    lineage["extensionality_steps"] = max(
        lineage["extensionality_steps"], parent["extensionality_steps"]
    )
    lineage["instantiation_steps"] = max(
        lineage["instantiation_steps"], parent["instantiation_steps"]
    )
    if lineage["leaves"] < MAX_LEAVES:
        lineage["steps"] += parent["steps"]
        lineage["step_priors"] += parent["step_priors"]
        lineage["waits"] += parent["waits"]
        lineage["leaves"] += parent["leaves"]
        lineage["goal_leaves"] += parent["goal_leaves"]
        lineage["leaf_priors"] += parent["leaf_priors"]
        lineage["leaf_ranks"] += parent["leaf_ranks"]


@kernel
def has_same_inputs(lineage: Any, parent: Any) -> bool:
    return bool(
        lineage["axioms_low"] == parent["axioms_low"]
        and lineage["axioms_high"] == parent["axioms_high"]
        and lineage["goals"] == parent["goals"]
    )


@kernel
def trace_lineage(search: Search, words: Words, parents_at: int) -> None:
    """Fill `search.lineage`, which becomes the clause's slot if it gets one."""
    clause, lineage = search.clause[0], search.lineage[0]
    lineage["axioms_low"] = lineage["axioms_high"] = lineage["goals"] = lineage["depth"] = 0
    lineage["leaves"] = lineage["goal_leaves"] = lineage["leaf_priors"] = 0
    lineage["steps"] = lineage["step_priors"] = lineage["waits"] = 0
    lineage["longest_wait"] = lineage["largest"] = lineage["longest"] = lineage["stale"] = 0
    lineage["goal_distance"] = lineage["least_prior"] = lineage["least_step_prior"] = FAR
    lineage["worst_rank"] = lineage["leaf_ranks"] = lineage["surprise"] = 0
    lineage["unifier_steps"] = lineage["extensionality_steps"] = lineage["instantiation_steps"] = 0
    lineage["least_score"] = FAR
    if clause["parents"] == 0:
        start_lineage(search, lineage)
    else:
        for slot in words[parents_at : parents_at + clause["parents"]]:
            inherit(lineage, search.slots[slot])
        step = clause["rule"] != Rule.SIMPLIFIED
        lineage["depth"] += step
        lineage["unifier_steps"] += clause["flags"] & ClauseFlag.HIGHER_ORDER_UNIFIER != 0
        lineage["extensionality_steps"] += clause["rule"] == Rule.EXTENSIONALITY
        lineage["instantiation_steps"] += clause["rule"] == Rule.INSTANTIATION
        lineage["goal_distance"] = min(lineage["goal_distance"] + step, FAR)
        lineage["origin"] = search.slots[clause["first_parent"]]["origin"]
        for slot in words[parents_at : parents_at + clause["parents"]]:
            if has_same_inputs(lineage, search.slots[slot]):
                lineage["stale"] = max(lineage["stale"], search.slots[slot]["stale"] + step)
    list_keys(search)
    if clause["parents"] == 0:
        lineage["leaf_priors"] = lineage["least_prior"] = premise_prior(search)
    lineage["abstract"], lineage["skeleton"] = clause["abstract"], clause["skeleton"]
    lineage["prior"] = prior_of(search.priors, clause["abstract"])
    lineage["size"], lineage["literals"] = clause["size"], clause["literals"]
    lineage["variables"], lineage["rule"] = clause["variables"], clause["rule"]
    lineage["born"] = search.totals[0]["processed"]


@kernel
def take_slot(search: Search) -> None:
    """Add the clause in hand to its own lineage, which its children inherit."""
    totals, clause, lineage = search.totals[0], search.clause[0], search.lineage[0]
    born = positives = in_goal = 0
    for slot in (clause["first_parent"], clause["second_parent"]):
        if slot != NO_PARENT:
            born = max(born, search.slots[slot]["born"])
    for literal in search.literals[: clause["literals"]]:
        positives += literal["positive"]
    for number in search.clause_symbols[: clause["symbols"]]:
        in_goal += search.symbols[number]["in_goal"]
    lineage["positives"], lineage["goal_share"] = positives, share(in_goal, clause["symbols"])
    lineage["wait"] = logarithm(lineage["born"] - born)
    lineage["longest_wait"] = max(lineage["longest_wait"], lineage["wait"])
    if lineage["depth"]:
        prior = prior_of(search.priors, search.keys[clause["paths"] + Key.STEP]) or NEUTRAL_PRIOR
        lineage["largest"] = max(lineage["largest"], clause["size"])
        lineage["longest"] = max(lineage["longest"], clause["literals"])
        lineage["least_step_prior"] = min(lineage["least_step_prior"], prior)
        lineage["steps"] += 1
        lineage["step_priors"] += prior
        lineage["waits"] += lineage["wait"]
    search.slots[totals["slots"]] = lineage
    totals["slots"] += 1


@kernel
def describe_premises(search: Search, row: Row) -> None:
    clause, lineage = search.clause[0], search.lineage[0]
    inherited = 0.0
    for slot in (clause["first_parent"], clause["second_parent"]):
        if slot != NO_PARENT:
            inherited = max(inherited, search.slots[slot]["surprise"])
    axiom_leaves = max(lineage["leaves"] - lineage["goal_leaves"], 1)
    row[Feature.WORST_PREMISE_RANK] = lineage["worst_rank"]
    row[Feature.MEAN_PREMISE_RANK] = capped(int(lineage["leaf_ranks"] / axiom_leaves))
    row[Feature.LEAST_PREMISE_SCORE] = lineage["least_score"]
    row[Feature.PREMISE_SURPRISE] = logarithm(4 * lineage["surprise"])
    row[Feature.PREMISE_SURPRISE_ADDED] = logarithm(4 * max(lineage["surprise"] - inherited, 0))


@kernel
def describe_parent(search: Search, slot: int, row: Row) -> None:
    if slot == NO_PARENT:
        row[Feature.FIRST_SIZE.value : Feature.FIRST_PRIOR + 1] = 0
        return
    parent = search.slots[slot]
    row[Feature.FIRST_SIZE] = logarithm(parent["size"])
    row[Feature.FIRST_LITERALS] = parent["literals"]
    row[Feature.FIRST_VARIABLES] = parent["variables"]
    row[Feature.FIRST_DEPTH] = capped(parent["depth"])
    row[Feature.FIRST_GOAL_DISTANCE] = parent["goal_distance"]
    row[Feature.FIRST_CHILDREN] = logarithm(parent["children"])
    row[Feature.FIRST_KEPT_CHILDREN] = logarithm(parent["kept_children"])
    row[Feature.FIRST_AGE] = logarithm(search.totals[0]["processed"] - parent["born"])
    row[Feature.FIRST_POSITIVES] = parent["positives"]
    row[Feature.FIRST_AXIOMS] = axioms_of(parent)
    row[Feature.FIRST_GOAL_SYMBOL_SHARE] = parent["goal_share"]
    row[Feature.FIRST_WAIT] = parent["wait"]
    row[Feature.FIRST_RULE] = capped(parent["rule"])
    row[Feature.FIRST_PRIOR] = parent["prior"]


@kernel
def describe_derivation(search: Search, row: Row) -> None:
    clause, lineage = search.clause[0], search.lineage[0]
    size = literals = variables = inherited = repeated = 0
    for slot in (clause["first_parent"], clause["second_parent"]):
        if slot != NO_PARENT:
            parent = search.slots[slot]
            size, literals = max(size, parent["size"]), max(literals, parent["literals"])
            variables = max(variables, parent["variables"])
            parent_axioms = axioms_of(parent)
            inherited = max(inherited, parent_axioms)
            repeated += parent_axioms
    axioms = axioms_of(lineage)
    axiom_leaves = lineage["leaves"] - lineage["goal_leaves"]
    row[Feature.IS_GOAL] = clause["flags"] & ClauseFlag.GOAL
    row[Feature.RULE] = capped(clause["rule"])
    row[Feature.REWRITES] = capped(clause["rewrites"])
    row[Feature.SIMPLIFY_REFLECTS] = capped(clause["simplify_reflects"])
    row[Feature.DEPTH] = capped(lineage["depth"])
    row[Feature.LEAVES] = logarithm(lineage["leaves"])
    row[Feature.GOAL_LEAF_SHARE] = share(lineage["goal_leaves"], lineage["leaves"])
    row[Feature.AXIOM_LEAVES] = logarithm(axiom_leaves)
    row[Feature.AXIOM_ANCESTORS] = axioms
    row[Feature.GOAL_ANCESTORS] = bits_set(lineage["goals"])
    row[Feature.GOAL_ANCESTOR_SHARE] = share(bits_set(lineage["goals"]), search.totals[0]["goals"])
    row[Feature.AXIOM_REUSE] = share(axioms, axiom_leaves)
    row[Feature.GOAL_DISTANCE] = lineage["goal_distance"]
    row[Feature.SIZE_CHANGE] = change(clause["size"] - size)
    row[Feature.LITERAL_CHANGE] = change(clause["literals"] - literals)
    row[Feature.VARIABLE_CHANGE] = change(clause["variables"] - variables)
    row[Feature.AXIOMS_ADDED] = axioms - inherited
    row[Feature.SHARED_AXIOMS] = change(repeated - axioms)
    row[Feature.LARGEST_ANCESTOR] = logarithm(lineage["largest"])
    row[Feature.LONGEST_ANCESTOR] = lineage["longest"]
    row[Feature.LONGEST_WAIT] = lineage["longest_wait"]
    row[Feature.MEAN_WAIT] = capped(int(lineage["waits"] / max(lineage["steps"], 1)))
    row[Feature.STEPS_WITHOUT_NEW_INPUT] = capped(lineage["stale"])
    describe_premises(search, row)
    describe_parent(search, clause["first_parent"], row)
    describe_parent(search, clause["second_parent"], row[SECOND_PARENT:])
