"""Slow, obvious definitions of all features: a function for each family."""

import math
from collections import Counter

from lemmata.sidecar.wire import EVEN_SCORE, SCORE_STEPS, LiteralFlag, Rule
from tests.sidecar.frames import RESULT_TYPES, VARIABLE_KINDS, symbol_flags
from tests.sidecar.reference_search import (
    abstract,
    arguments,
    chained,
    exact,
    height,
    is_variable,
    mix,
    subterms,
)

NEVER = 2**30
FULL_COUNT = 2**14 - 1
NEUTRAL = 128


def log(count):
    """Eight steps for each doubling of 1 + count."""
    fraction, exponent = math.frexp(1 + count)
    return 8 * (exponent - 1) + int(16 * fraction - 8)


def share(part, whole):
    return 64 * part // max(whole, 1)


def literals_of(clauses):
    return [literal for clause in clauses for literal in clause.literals]


def eligible_of(clauses):
    return [literal for clause in clauses for literal in clause.eligible]


def units_of(clauses):
    return eligible_of(clause for clause in clauses if len(clause.literals) == 1)


def keys_of(literals):
    return Counter(literal.key for literal in literals)


def terms_of(clauses):
    return Counter(exact(term) for clause in clauses for term in clause.terms)


def rivals(literal, others):
    return sum((each.head, each.positive) == (literal.head, literal.positive) for each in others)


def partners(literal, others):
    return rivals(literal.complement, others)


def shape(_search, clause):
    literals, variables = clause.literals, clause.variables
    positive = [each for each in literals if each.positive]
    negative = [each for each in literals if not each.positive]
    equations = [each for each in literals if each.is_equation]
    sides = [side for each in literals for side in each.sides]
    in_positive, in_negative = (
        {variable for each in part for variable in each.variables} for part in (positive, negative)
    )
    return {
        "literals": len(literals),
        "positive_literals": len(positive),
        "negative_literals": len(negative),
        "positive_equations": sum(each.is_equation for each in positive),
        "negative_equations": sum(each.is_equation for each in negative),
        "unoriented_equations": sum(not each.flags & LiteralFlag.ORIENTED for each in equations),
        "bare_variable_sides": sum(map(is_variable, sides)),
        "ground_literals": sum(not each.variables for each in literals),
        "open_literals": sum(bool(each.variables) for each in literals),
        "open_positive_literals": sum(bool(each.variables) for each in positive),
        "size": log(len(clause.nodes)),
        "positive_size": log(sum(each.size for each in positive)),
        "negative_size": log(sum(each.size for each in negative)),
        "largest_literal": log(max(each.size for each in literals)),
        "smallest_literal": min(each.size for each in literals),
        "term_depth": max(map(height, sides)),
        "truncated": clause.truncated,
        "variables": len(variables),
        "variable_occurrences": log(variables.total()),
        "variable_share": share(variables.total(), len(clause.nodes)),
        "singleton_variables": list(variables.values()).count(1),
        "most_repeated_variable": max(variables.values(), default=0),
        "only_positive_variables": len(in_positive - in_negative),
        "only_negative_variables": len(in_negative - in_positive),
    }


def symbols(search, clause):
    names = set(clause.symbols)
    kinds = Counter((symbol_flags(n), bool(arguments(t))) for n, t in clause.symbols.items())
    in_goal, others = names & search.goal_symbols, names - search.goal_symbols
    distances = [search.distances.get(name, 5) for name in names]
    uses = (sum(name in each.symbols for each in search.processed) for name in names)
    return {
        "symbols": len(names),
        "skolem_constants": kinds[2, False],
        "skolem_functions": kinds[2, True],
        "defined_symbols": kinds[5, False] + kinds[5, True],
        "function_symbols": kinds[0, True],
        "goal_symbols": len(in_goal),
        "other_symbols": len(others),
        "goal_symbol_share": share(len(in_goal), len(names)),
        "goal_coverage": share(
            sum(map(search.rarity, in_goal)), sum(map(search.rarity, search.goal_symbols))
        ),
        "rarest_goal_symbol": max(map(search.rarity, in_goal), default=0),
        "rarest_other_symbol": max(map(search.rarity, others), default=0),
        "farthest_symbol": max(distances),
        "mean_symbol_distance": share(sum(distances), 2 * len(names)),
        "least_used_symbol": log(min(uses)),
    }


def paths(search, clause):
    goal, given, seen = (
        Counter(path for each in clauses for path in each.paths)
        for clauses in (search.goals, search.inputs, search.processed)
    )
    in_goal = sum(path in goal for path in clause.paths)
    return {
        "goal_paths": log(in_goal),
        "goal_path_share": share(in_goal, len(clause.paths)),
        "foreign_paths": log(sum(path not in given for path in clause.paths)),
        "unseen_paths": log(sum(path not in seen for path in clause.paths)),
        "rarest_path": log(min(seen[path] for path in clause.paths)),
    }


def terms(search, clause):
    goal, given, seen = map(terms_of, (search.goals, search.inputs, search.processed))
    in_goal = [term for term in clause.terms if exact(term) in goal]
    known = [term for term in clause.terms if exact(term) in given + seen]
    ground = [term for term in clause.terms if not any(map(is_variable, subterms(term)))]
    return {
        "compound_terms": log(len(clause.terms)),
        "goal_terms": log(len(in_goal)),
        "largest_goal_term": log(max((len(subterms(term)) for term in in_goal), default=0)),
        "other_ground_terms": log(sum(term not in in_goal for term in ground)),
        "unseen_ground_terms": log(sum(term not in known for term in ground)),
        "unseen_open_terms": log(sum(term not in known + ground for term in clause.terms)),
        "largest_seen_term": log(max((len(subterms(term)) for term in known), default=0)),
        "rarest_term": log(min((seen[exact(term)] for term in clause.terms), default=FULL_COUNT)),
    }


def literals(search, clause):
    goal, given, seen, generated = (
        keys_of(literals_of(clauses))
        for clauses in (search.goals, search.inputs, search.processed, search.generated)
    )
    keys = [each.key for each in clause.literals]
    complements = [each.complement.key for each in clause.literals]
    headed = [each for each in clause.literals if each.head]
    input_partners = (partners(each, literals_of(search.inputs)) for each in headed)
    return {
        "goal_literals": sum(key in goal for key in keys),
        "opposed_goal_literals": sum(key in goal for key in complements),
        "opposed_goal_heads": sum(partners(each, literals_of(search.goals)) > 0 for each in headed),
        "unseen_literals": sum(key not in seen for key in keys),
        "rarest_literal": log(min(seen[key] for key in keys)),
        "commonest_literal": log(max(seen[key] for key in keys)),
        "least_generated_literal": log(min(generated[key] for key in keys)),
        "most_generated_literal": log(max(generated[key] for key in keys)),
        "opposed_literals": sum(key in given + seen for key in complements),
        "unopposed_literals": sum(key not in given + seen for key in complements),
        "resolvable_literals": sum(
            k in keys_of(eligible_of(search.processed)) for k in complements
        ),
        "literals_without_units": sum(not partners(e, units_of(search.processed)) for e in headed),
        "fewest_input_partners": log(min(input_partners, default=NEVER)),
    }


def main_literal(search, clause):
    main, eligible = clause.main, eligible_of(search.processed)
    goal, seen = terms_of(search.goals), terms_of(search.processed)
    left, right = main.sides[0], main.sides[-1]
    of_head = {
        "main_partners": log(partners(main, eligible)),
        "main_rivals": log(rivals(main, eligible)),
        "main_unit_partners": log(partners(main, units_of(search.processed))),
        "main_opposes_goal": partners(main, literals_of(search.goals)),
        "main_rarity": search.rarity(main.head),
    }
    of_sides = {
        "left_size": log(len(subterms(left))),
        "right_size": log(len(subterms(right))),
        "left_seen": log(seen[exact(left)]),
        "right_seen": log(seen[exact(right)]),
        "sides_in_goal": 2 * (exact(left) in goal) + (exact(right) in goal),
    }
    return {
        "main_kind": main.flags & (LiteralFlag.POSITIVE | LiteralFlag.SELECTED)
        | 2 * main.is_equation,
        "main_size": log(main.size),
        "main_variables": len(set(main.variables)),
        "main_unbound_variables": len(clause.variables.keys() - main.variables),
        "main_processed": log(keys_of(eligible)[main.key]),
        "main_exact_partners": log(keys_of(eligible)[main.complement.key]),
        "main_prior": search.prior(main.abstract),
        **{name: value if main.head else 0 for name, value in of_head.items()},
        **{name: value if main.is_equation else 0 for name, value in of_sides.items()},
    }


def connections(search, clause):
    def counts(literal, atoms, rigid=False):
        """For each argument that is no variable, how many of these atoms it may unify with."""
        index = Counter(entry for atom in atoms for entry in atom.indexed)
        entries = [entry for entry in literal.complement.indexed if entry[-1]]
        return [index[entry] + (0 if rigid else index[*entry[:-1], None]) for entry in entries]

    def fewest(literal, atoms, rigid=False):
        return min(counts(literal, atoms, rigid), default=FULL_COUNT)

    def is_rigid(literal, atoms):
        return any(counts(literal, atoms, rigid=True))

    eligible, units = eligible_of(search.processed), units_of(search.processed)
    given, goal, main = literals_of(search.inputs), literals_of(search.goals), clause.main
    in_input = 1 + is_rigid(main, given) + 2 * is_rigid(main, goal)
    own = clause.literals
    return {
        "main_connections": log(fewest(main, eligible)),
        "main_rigid_connections": log(fewest(main, eligible, rigid=True)),
        "main_unit_connections": log(fewest(main, units)),
        "main_input_connection": in_input if fewest(main, given) else 0,
        "fewest_connections": log(min(fewest(each, eligible) for each in own)),
        "literals_without_connection": sum(not fewest(each, eligible) for each in own),
        "literals_without_unit_connection": sum(not fewest(each, units) for each in own),
        "literals_without_input_connection": sum(not fewest(each, given) for each in own),
        "literals_with_rigid_connection": sum(is_rigid(each, given) for each in own),
        "literals_with_goal_connection": sum(
            is_rigid(e, goal) and fewest(e, goal) > 0 for e in own
        ),
    }


def search_so_far(search, clause):
    def alike(clauses, aspect):
        return log(sum(getattr(each, aspect) == getattr(clause, aspect) for each in clauses))

    processed = search.processed
    uses = [sum(axiom in each.axioms for each in processed) for axiom in clause.axioms]
    shorter = [each for each in processed if len(each.literals) <= min(len(clause.literals), 4)]
    return {
        "times_generated": alike(search.generated, "exact"),
        "times_processed": alike(processed, "exact"),
        "alike_generated": alike(search.generated, "abstract"),
        "alike_processed": alike(processed, "abstract"),
        "skeleton_processed": alike(processed, "skeleton"),
        "ancestry_processed": alike(processed, "ancestry"),
        "origins_processed": alike(processed, "origins"),
        "parent_origins_processed": alike(processed, "parent_origins"),
        "better_alike": alike(shorter, "goals"),
        "least_used_axiom": log(min(uses, default=len(processed))),
        "most_used_axiom": share(max(uses, default=0), len(processed)),
        "processed_so_far": log(len(processed)),
    }


def problem(search, _clause):
    def quarters(condition):
        return 4 * sum(condition(each.literals) for each in search.inputs) // len(search.inputs)

    return {
        "input_clauses": log(len(search.inputs)) // 8,
        "goal_clauses": log(len(search.goals)) // 8,
        "input_unit_share": quarters(lambda literals: len(literals) == 1),
        "input_horn_share": quarters(lambda literals: sum(e.positive for e in literals) <= 1),
        "input_equation_share": quarters(lambda literals: any(e.is_equation for e in literals)),
    }


def derivation(search, clause):
    def change(measure):
        return 128 + measure(clause) - max(map(measure, clause.parents[:2]), default=0)

    leaves, steps, axioms = clause.leaves, clause.steps, len(clause.axioms)
    goal_leaves = sum(leaf.is_goal for leaf in leaves)
    return {
        "is_goal": clause.is_goal,
        "rule": clause.rule,
        "rewrites": clause.rewrites,
        "simplify_reflects": clause.reflects,
        "depth": clause.depth,
        "leaves": log(len(leaves)),
        "goal_leaf_share": share(goal_leaves, len(leaves)),
        "axiom_leaves": log(len(leaves) - goal_leaves),
        "axiom_ancestors": axioms,
        "goal_ancestors": len(clause.goals),
        "goal_ancestor_share": share(len(clause.goals), len(search.goals)),
        "axiom_reuse": share(axioms, len(leaves) - goal_leaves),
        "goal_distance": clause.goal_distance,
        "size_change": change(lambda each: len(each.nodes)),
        "literal_change": change(lambda each: len(each.literals)),
        "variable_change": change(lambda each: len(each.variables)),
        "axioms_added": change(lambda each: len(each.axioms)) - 128,
        "shared_axioms": 128 + sum(len(parent.axioms) for parent in clause.parents[:2]) - axioms,
        "largest_ancestor": log(max((len(each.nodes) for each in steps), default=0)),
        "longest_ancestor": max((len(each.literals) for each in steps), default=0),
        "longest_wait": max((log(each.wait) for each in clause.ancestors), default=0),
        "mean_wait": sum(log(each.wait) for each in steps) // max(len(steps), 1),
        "steps_without_new_input": clause.steps_without_new_input,
    }


def parents(search, clause):
    def of(parent):
        names = set(parent.symbols)
        return {
            "size": log(len(parent.nodes)),
            "literals": len(parent.literals),
            "variables": len(parent.variables),
            "depth": parent.depth,
            "goal_distance": parent.goal_distance,
            "children": log(sum(each.parents[:2].count(parent) for each in search.generated)),
            "kept_children": log(sum(each.parents[:2].count(parent) for each in search.processed)),
            "age": log(len(search.processed) - parent.born),
            "positives": sum(each.positive for each in parent.literals),
            "axioms": len(parent.axioms),
            "goal_symbol_share": share(len(names & search.goal_symbols), len(names)),
            "wait": log(parent.wait),
            "rule": parent.rule,
            "prior": search.prior(parent.abstract),
        }

    missing = dict.fromkeys(of(clause), 0)
    both = zip(("first", "second"), [*map(of, clause.parents), missing, missing], strict=False)
    return {f"{which}_{name}": value for which, each in both for name, value in each.items()}


def priors(search, clause):
    def summary(kind, plural, keys):
        known = [value for value in map(search.prior, keys) if value]
        return {
            f"least_{kind}_prior": min(known, default=0),
            f"mean_{kind}_prior": sum(known) // max(len(known), 1),
            f"best_{kind}_prior": max(known, default=0),
            f"unknown_{plural}": log(len(keys) - len(known)),
        }

    def of_premise(leaf):
        paired = (search.prior(mix(leaf.abstract, trigger)) for trigger in search.triggers)
        known = [search.prior(leaf.abstract) or NEUTRAL, *filter(None, paired)]
        return sum(known) // len(known)

    triggers, own = [*search.triggers, 0, 0][:2], [each.abstract for each in clause.literals]
    high, low = divmod(sum(1 << axiom for axiom in clause.axioms), 2**64)
    keys = {
        "clause": clause.abstract,
        "skeleton": clause.skeleton,
        "parents": mix(chained(parent.abstract for parent in clause.parents[:2]), 2),
        "origins": clause.origins,
        "axioms": mix(mix(low, 0), high),
        "parent_origins": clause.parent_origins,
        "step": clause.step_key,
        "triggered_skeleton": mix(clause.skeleton, triggers[0]),
    }
    steps = [search.prior(each.step_key) or NEUTRAL for each in clause.steps]
    premises = [of_premise(leaf) for leaf in clause.leaves]
    return {
        **{f"{name}_prior": search.prior(key) for name, key in keys.items()},
        **summary("path", "paths", clause.paths),
        **summary("literal", "literals", own),
        **summary("term", "terms", [abstract(term) for term in clause.terms]),
        **summary("triggered", "triggered", [mix(key, each) for key in own for each in triggers]),
        "least_ancestor_prior": min(steps, default=255),
        "mean_ancestor_prior": sum(steps) // max(len(steps), 1),
        "least_premise_prior": min(premises),
        "mean_premise_prior": sum(premises) // len(premises),
    }


def surprise(clause):
    """-log of the chance that the ranker gave each axiom. A parent adds its share of new axioms."""
    if clause.rank:
        return math.log1p(math.exp((EVEN_SCORE - clause.score) / SCORE_STEPS))
    total, counted = 0, set()
    for parent in clause.parents:
        total += surprise(parent) * len(parent.axioms - counted) / max(len(parent.axioms), 1)
        counted |= parent.axioms
    return total


def premise_ranks(_search, clause):
    ranks = [log(leaf.rank) for leaf in clause.leaves if not leaf.is_goal]
    inherited = max(map(surprise, clause.parents[:2]), default=0)
    return {
        "worst_premise_rank": max(ranks, default=0),
        "mean_premise_rank": sum(ranks) // max(len(ranks), 1),
        "least_premise_score": min(
            (each.score for each in clause.leaves if each.rank), default=255
        ),
        "premise_surprise": log(4 * surprise(clause)),
        "premise_surprise_added": log(4 * max(surprise(clause) - inherited, 0)),
    }


def types(search, clause):
    def of_variables(one):
        return {VARIABLE_KINDS.get(variable, (0, 0))[1] for variable in one.variables} - {0}

    def of(one):
        return of_variables(one) | {RESULT_TYPES[n] for n in one.symbols if n in RESULT_TYPES}

    orders = [VARIABLE_KINDS.get(variable, (0, 0))[0] for variable in clause.variables]
    return {
        "types": len(of(clause)),
        "other_types": len(of(clause).difference(*map(of, search.goals))),
        "variable_types": len(of_variables(clause)),
        "variable_order": max(orders, default=0),
        "boolean_variables": orders.count(1),
        "function_variables": orders.count(2) + orders.count(3),
    }


def higher_order(_search, clause):
    def is_flexible(term):
        return not is_variable(term) and term[0] == "@" and is_variable(term[1])

    def most_steps(one, counts):
        earlier = (most_steps(parent, counts) + counts(one) for parent in one.parents)
        return max(earlier, default=0)

    compound = [term for term in clause.nodes if not is_variable(term)]
    names = Counter(term[0] for term in compound)
    flexible = [each for each in clause.literals if any(map(is_flexible, each.sides))]
    return {
        "flexible_terms": sum(map(is_flexible, compound)),
        "flexible_literals": len(flexible),
        "flex_flex_literals": sum(
            each.is_equation and all(is_flexible(s) or is_variable(s) for s in each.sides)
            for each in flexible
        ),
        "main_flexible_sides": sum(map(is_flexible, clause.main.sides)),
        "lambdas": names["lambda"],
        "bound_variables": names["$0"],
        "partial_applications": sum(term[0] == "h" and len(term) < 4 for term in compound),
        "connectives": names["$and"],
        "higher_order_unifier": clause.has_higher_order_unifier,
        "unifier_steps": most_steps(clause, lambda one: one.has_higher_order_unifier),
        "extensionality_steps": most_steps(clause, lambda one: one.rule == Rule.EXTENSIONALITY),
        "instantiation_steps": most_steps(clause, lambda one: one.rule == Rule.INSTANTIATION),
    }


FAMILIES = (
    *(shape, symbols, paths, terms, literals, main_literal, connections),
    *(search_so_far, problem, derivation, parents, priors, premise_ranks, types, higher_order),
)
