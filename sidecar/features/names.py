"""The table of features. Each is one byte of a clause's row."""

from enum import IntEnum, auto


class Feature(IntEnum):
    """Models store these names. A feature whose meaning changes needs a new one."""

    # The clause's shape
    LITERALS = 0
    POSITIVE_LITERALS = auto()
    NEGATIVE_LITERALS = auto()
    POSITIVE_EQUATIONS = auto()
    NEGATIVE_EQUATIONS = auto()
    UNORIENTED_EQUATIONS = auto()
    BARE_VARIABLE_SIDES = auto()
    GROUND_LITERALS = auto()
    OPEN_LITERALS = auto()
    OPEN_POSITIVE_LITERALS = auto()
    SIZE = auto()
    POSITIVE_SIZE = auto()
    NEGATIVE_SIZE = auto()
    LARGEST_LITERAL = auto()
    SMALLEST_LITERAL = auto()
    TERM_DEPTH = auto()
    TRUNCATED = auto()
    VARIABLES = auto()
    VARIABLE_OCCURRENCES = auto()
    VARIABLE_SHARE = auto()
    SINGLETON_VARIABLES = auto()
    MOST_REPEATED_VARIABLE = auto()
    ONLY_POSITIVE_VARIABLES = auto()
    ONLY_NEGATIVE_VARIABLES = auto()
    SYMBOLS = auto()
    SKOLEM_CONSTANTS = auto()
    SKOLEM_FUNCTIONS = auto()
    DEFINED_SYMBOLS = auto()
    FUNCTION_SYMBOLS = auto()
    COMPOUND_TERMS = auto()
    # The main literal: the selected one, or else the largest
    MAIN_KIND = auto()
    MAIN_SIZE = auto()
    MAIN_VARIABLES = auto()
    MAIN_UNBOUND_VARIABLES = auto()
    MAIN_PARTNERS = auto()
    MAIN_UNIT_PARTNERS = auto()
    MAIN_EXACT_PARTNERS = auto()
    MAIN_RIVALS = auto()
    MAIN_PROCESSED = auto()
    MAIN_OPPOSES_GOAL = auto()
    MAIN_RARITY = auto()
    MAIN_PRIOR = auto()
    # Its two sides, if it is an equation
    LEFT_SIZE = auto()
    RIGHT_SIZE = auto()
    LEFT_SEEN = auto()
    RIGHT_SEEN = auto()
    SIDES_IN_GOAL = auto()
    # Connections: atoms of the other sign with which a literal may unify
    MAIN_CONNECTIONS = auto()
    MAIN_RIGID_CONNECTIONS = auto()
    MAIN_UNIT_CONNECTIONS = auto()
    MAIN_INPUT_CONNECTION = auto()
    FEWEST_CONNECTIONS = auto()
    LITERALS_WITHOUT_CONNECTION = auto()
    LITERALS_WITHOUT_UNIT_CONNECTION = auto()
    LITERALS_WITHOUT_INPUT_CONNECTION = auto()
    LITERALS_WITH_RIGID_CONNECTION = auto()
    LITERALS_WITH_GOAL_CONNECTION = auto()
    # Against the conjecture
    IS_GOAL = auto()
    GOAL_SYMBOLS = auto()
    OTHER_SYMBOLS = auto()
    GOAL_SYMBOL_SHARE = auto()
    GOAL_COVERAGE = auto()
    RAREST_GOAL_SYMBOL = auto()
    RAREST_OTHER_SYMBOL = auto()
    FARTHEST_SYMBOL = auto()
    MEAN_SYMBOL_DISTANCE = auto()
    GOAL_PATHS = auto()
    GOAL_PATH_SHARE = auto()
    GOAL_TERMS = auto()
    LARGEST_GOAL_TERM = auto()
    OTHER_GROUND_TERMS = auto()
    GOAL_LITERALS = auto()
    OPPOSED_GOAL_LITERALS = auto()
    OPPOSED_GOAL_HEADS = auto()
    # Against the input and the search so far
    FOREIGN_PATHS = auto()
    UNSEEN_PATHS = auto()
    RAREST_PATH = auto()
    UNSEEN_GROUND_TERMS = auto()
    UNSEEN_OPEN_TERMS = auto()
    RAREST_TERM = auto()
    LARGEST_SEEN_TERM = auto()
    LEAST_USED_SYMBOL = auto()
    UNSEEN_LITERALS = auto()
    RAREST_LITERAL = auto()
    COMMONEST_LITERAL = auto()
    LEAST_GENERATED_LITERAL = auto()
    MOST_GENERATED_LITERAL = auto()
    OPPOSED_LITERALS = auto()
    UNOPPOSED_LITERALS = auto()
    RESOLVABLE_LITERALS = auto()
    LITERALS_WITHOUT_UNITS = auto()
    FEWEST_INPUT_PARTNERS = auto()
    TIMES_GENERATED = auto()
    TIMES_PROCESSED = auto()
    ALIKE_GENERATED = auto()
    ALIKE_PROCESSED = auto()
    SKELETON_PROCESSED = auto()
    ANCESTRY_PROCESSED = auto()
    ORIGINS_PROCESSED = auto()
    PARENT_ORIGINS_PROCESSED = auto()
    LEAST_USED_AXIOM = auto()
    MOST_USED_AXIOM = auto()
    BETTER_ALIKE = auto()
    PROCESSED_SO_FAR = auto()
    # The derivation
    RULE = auto()
    REWRITES = auto()
    SIMPLIFY_REFLECTS = auto()
    DEPTH = auto()
    LEAVES = auto()
    GOAL_LEAF_SHARE = auto()
    AXIOM_LEAVES = auto()
    AXIOM_ANCESTORS = auto()
    GOAL_ANCESTORS = auto()
    GOAL_ANCESTOR_SHARE = auto()
    AXIOM_REUSE = auto()
    GOAL_DISTANCE = auto()
    SIZE_CHANGE = auto()
    LITERAL_CHANGE = auto()
    VARIABLE_CHANGE = auto()
    AXIOMS_ADDED = auto()
    SHARED_AXIOMS = auto()
    LARGEST_ANCESTOR = auto()
    LONGEST_ANCESTOR = auto()
    LONGEST_WAIT = auto()
    MEAN_WAIT = auto()
    STEPS_WITHOUT_NEW_INPUT = auto()
    # The first parent (paramodulated into), then the same for the second
    FIRST_SIZE = auto()
    FIRST_LITERALS = auto()
    FIRST_VARIABLES = auto()
    FIRST_DEPTH = auto()
    FIRST_GOAL_DISTANCE = auto()
    FIRST_CHILDREN = auto()
    FIRST_KEPT_CHILDREN = auto()
    FIRST_AGE = auto()
    FIRST_POSITIVES = auto()
    FIRST_AXIOMS = auto()
    FIRST_GOAL_SYMBOL_SHARE = auto()
    FIRST_WAIT = auto()
    FIRST_RULE = auto()
    FIRST_PRIOR = auto()
    SECOND_SIZE = auto()
    SECOND_LITERALS = auto()
    SECOND_VARIABLES = auto()
    SECOND_DEPTH = auto()
    SECOND_GOAL_DISTANCE = auto()
    SECOND_CHILDREN = auto()
    SECOND_KEPT_CHILDREN = auto()
    SECOND_AGE = auto()
    SECOND_POSITIVES = auto()
    SECOND_AXIOMS = auto()
    SECOND_GOAL_SYMBOL_SHARE = auto()
    SECOND_WAIT = auto()
    SECOND_RULE = auto()
    SECOND_PRIOR = auto()
    # The problem
    INPUT_CLAUSES = auto()
    GOAL_CLAUSES = auto()
    INPUT_UNIT_SHARE = auto()
    INPUT_HORN_SHARE = auto()
    INPUT_EQUATION_SHARE = auto()
    # Priors: how often the like was part of a proof in training, by its symbols' names
    CLAUSE_PRIOR = auto()
    SKELETON_PRIOR = auto()
    PARENTS_PRIOR = auto()
    ORIGINS_PRIOR = auto()
    AXIOMS_PRIOR = auto()
    PARENT_ORIGINS_PRIOR = auto()
    STEP_PRIOR = auto()
    TRIGGERED_SKELETON_PRIOR = auto()
    LEAST_PATH_PRIOR = auto()
    MEAN_PATH_PRIOR = auto()
    BEST_PATH_PRIOR = auto()
    UNKNOWN_PATHS = auto()
    LEAST_LITERAL_PRIOR = auto()
    MEAN_LITERAL_PRIOR = auto()
    BEST_LITERAL_PRIOR = auto()
    UNKNOWN_LITERALS = auto()
    LEAST_TERM_PRIOR = auto()
    MEAN_TERM_PRIOR = auto()
    BEST_TERM_PRIOR = auto()
    UNKNOWN_TERMS = auto()
    LEAST_TRIGGERED_PRIOR = auto()
    MEAN_TRIGGERED_PRIOR = auto()
    BEST_TRIGGERED_PRIOR = auto()
    UNKNOWN_TRIGGERED = auto()
    LEAST_ANCESTOR_PRIOR = auto()
    MEAN_ANCESTOR_PRIOR = auto()
    LEAST_PREMISE_PRIOR = auto()
    MEAN_PREMISE_PRIOR = auto()
    # How the ranker rated the axioms that the clause descends from
    WORST_PREMISE_RANK = auto()
    MEAN_PREMISE_RANK = auto()
    LEAST_PREMISE_SCORE = auto()
    PREMISE_SURPRISE = auto()
    PREMISE_SURPRISE_ADDED = auto()
    # Types
    TYPES = auto()
    OTHER_TYPES = auto()
    VARIABLE_TYPES = auto()
    VARIABLE_ORDER = auto()
    BOOLEAN_VARIABLES = auto()
    FUNCTION_VARIABLES = auto()
    # Higher-order terms, and the most steps of a kind on one path of the derivation
    FLEXIBLE_TERMS = auto()
    FLEXIBLE_LITERALS = auto()
    FLEX_FLEX_LITERALS = auto()
    MAIN_FLEXIBLE_SIDES = auto()
    LAMBDAS = auto()
    BOUND_VARIABLES = auto()
    PARTIAL_APPLICATIONS = auto()
    CONNECTIVES = auto()
    HIGHER_ORDER_UNIFIER = auto()
    UNIFIER_STEPS = auto()
    EXTENSIONALITY_STEPS = auto()
    INSTANTIATION_STEPS = auto()


FEATURE_NAMES = tuple(feature.name.lower() for feature in Feature)

# Files of format version 1 call these features by other names.
RENAMED = {
    "lead_kind": "main_kind",
    "lead_size": "main_size",
    "lead_variables": "main_variables",
    "lead_unbound_variables": "main_unbound_variables",
    "lead_partners": "main_partners",
    "lead_unit_partners": "main_unit_partners",
    "lead_exact_partners": "main_exact_partners",
    "lead_rivals": "main_rivals",
    "lead_processed": "main_processed",
    "lead_opposes_goal": "main_opposes_goal",
    "lead_rarity": "main_rarity",
    "lead_odds": "main_prior",
    "lead_fits": "main_connections",
    "lead_close_fits": "main_rigid_connections",
    "lead_unit_fits": "main_unit_connections",
    "lead_fit_in_input": "main_input_connection",
    "fewest_fits": "fewest_connections",
    "literals_without_fit": "literals_without_connection",
    "literals_without_unit_fit": "literals_without_unit_connection",
    "literals_without_input_fit": "literals_without_input_connection",
    "literals_with_close_fit": "literals_with_rigid_connection",
    "literals_with_goal_fit": "literals_with_goal_connection",
    "trail_processed": "parent_origins_processed",
    "cuts": "simplify_reflects",
    "steps_without_news": "steps_without_new_input",
    "first_odds": "first_prior",
    "second_odds": "second_prior",
    "clause_odds": "clause_prior",
    "skeleton_odds": "skeleton_prior",
    "parents_odds": "parents_prior",
    "origins_odds": "origins_prior",
    "axioms_odds": "axioms_prior",
    "trail_odds": "parent_origins_prior",
    "step_odds": "step_prior",
    "topic_odds": "triggered_skeleton_prior",
    "least_path_odds": "least_path_prior",
    "mean_path_odds": "mean_path_prior",
    "best_path_odds": "best_path_prior",
    "least_literal_odds": "least_literal_prior",
    "mean_literal_odds": "mean_literal_prior",
    "best_literal_odds": "best_literal_prior",
    "least_term_odds": "least_term_prior",
    "mean_term_odds": "mean_term_prior",
    "best_term_odds": "best_term_prior",
    "least_topical_odds": "least_triggered_prior",
    "mean_topical_odds": "mean_triggered_prior",
    "best_topical_odds": "best_triggered_prior",
    "unknown_topical": "unknown_triggered",
    "least_ancestor_odds": "least_ancestor_prior",
    "mean_ancestor_odds": "mean_ancestor_prior",
    "least_premise_odds": "least_premise_prior",
    "mean_premise_odds": "mean_premise_prior",
}


def current_name(stored: str) -> str:
    return RENAMED.get(stored, stored)
