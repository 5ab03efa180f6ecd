"""Search strategies for guided search: a starting point, and the choices that trials may vary.

E's own queues get few picks, so they are chosen to be cheap, yet able to search alone.
"""

import random

from lemmata.sidecar.schedule import ProblemClass, Strategy

Decisions = tuple[tuple[Strategy, ...], ...]

FIFO = "1.FIFOWeight(ConstPrio)"
SMALL = "Refinedweight(SimulateSOS,3,2,2,1.5,2)"
SHORT = "Clauseweight(ConstPrio,2,1,1)"
NEAR_GOAL = "ConjectureRelativeSymbolWeight(ConstPrio,0.1,100,100,100,100,1.5,1.5,1.5)"

SCHEDULE_ENTRIES = 7
PREPROCESSING_ENTRIES = 4
LOOKAHEADS = ((), ("--lookahead=any",), ("--lookahead=negative",))

COMMON = ("--simul-paramod", "--destructive-er", "--delete-bad-limit=2000000000")

# Each line is one decision. Its first choice is the default.
DECISIONS: Decisions = (
    (
        (f"-H({FIFO},2.{SMALL},3.{NEAR_GOAL})",),
        (f"-H({FIFO},5.{SMALL})",),
        (f"-H({FIFO},3.{SHORT})",),
    ),
    tuple((f"--guidance-share={share}",) for share in (8, 2, 32)),
    tuple(
        (f"-W{selection}",)
        for selection in (
            "SelectComplexG",
            "SelectMaxLComplexAvoidPosPred",
            "SelectComplexExceptUniqMaxHorn",
            "SelectNewComplexAHP",
            "SelectCQIPrecWNTNp",
            "SelectCQArNTNpEqFirst",
            "SelectNegativeLiterals",
            "SelectCQIArNTNpEqFirst",
            "SelectSmallestNegLit",
            "SelectUnlessUniqMax",
            "PSelectComplexExceptUniqMaxHorn",
            "NoSelection",
        )
    ),
    (
        ("-tKBO6", "-winvfreqrank", "-c1", "-Ginvfreq"),
        ("-tKBO6", "-wconstant", "-Ginvfreqconjmax"),
        ("-tKBO6", "-wprecedence", "-Ginvfreqhack"),
        ("-tKBO6", "-warity", "-c1", "-Gunary_first"),
        ("-tKBO6", "-winvconjfreqrank", "-Ginvconjfreq"),
        ("-tLPO4", "-Ginvfreqconstmin"),
        ("-tLPO4", "-Garity"),
        ("-tKBO6", "-winvarity", "-Ginvarity"),
        ("-tLPO4", "-Ginvfreqconjmin"),
    ),
    LOOKAHEADS,
    ((), ("--guidance-batch=48",)),
    (("-F1",), ("-F2",)),
    (("--forward-context-sr",), ()),
    (("--destructive-er-aggressive",), ("--destructive-er-aggressive", "--strong-destructive-er")),
    ((), ("--presat-simplify",), ("--prefer-initial-clauses",)),
    ((), ("--split-clauses=4", "--split-reuse-defs"), ("--split-clauses=7", "--split-aggressive")),
    ((), ("--no-eq-unfolding",)),
    ((), ("--definitional-cnf=4",), ("--definitional-cnf=100",)),
    ((), ("--condense",)),
    (
        (),
        ("--sine=gf500_h_gu_R04_F100_L20000",),
        ("--sine=gf120_h_gu_RUU_F100_L00500",),
        ("--sine=gf200_h_gu_R03_F100_L20000",),
    ),
)
SAT_CHECKS = ((), ("--satcheck=ConjMinMinFreq", "--satcheck-proc-interval=500"))
GUARDS = ((), ("--discharge-guards",))
GOAL_DEFINITIONS = ((), ("--goal-defs",), ("--goal-defs", "--goal-subterm-defs"))
FIRST_ORDER_DECISIONS: Decisions = (
    *DECISIONS,
    SAT_CHECKS,
    GUARDS,
    GOAL_DEFINITIONS,
    ((), ("--bce=true",), ("--bce=true", "--pred-elim=true", "--pred-elim-recognize-gates=true")),
)
HIGHER_ORDER_DECISIONS: Decisions = (
    *DECISIONS,
    SAT_CHECKS,
    GUARDS,
    GOAL_DEFINITIONS,
    (("--neg-ext=all",), ("--neg-ext=all", "--pos-ext=all"), ()),
    ((), ("--ext-sup-max-depth=0",), ("--ext-sup-max-depth=1",)),
    ((), ("--lift-lambdas=false",), ("--lift-lambdas=false", "--cnf-lambda-to-forall=false")),
    ((), ("--ho-order-kind=lambda",)),
    ((), ("--unroll-formulas-only=false",)),
    ((), ("--fool-unroll=false",)),
    ((), ("--local-rw=true",)),
    (("--prune-args=true",), ()),
    ((), ("--arg-cong=off",)),
    ((), ("--demod-under-lambda=true",)),
    ((), ("--eliminate-leibniz-eq=1", "--inst-choice-max-depth=0")),
    ((), ("--prim-enum-max-depth=0",), ("--prim-enum-max-depth=0", "--prim-enum-mode=full")),
    ((), ("--abstraction",), ("--unif-mode=multi", "--imit-limit=2", "--func-proj-limit=1")),
)


def strategy_of(choices: list[Strategy]) -> Strategy:
    return (*COMMON, *(option for choice in choices for option in choice))


DEFAULT_STRATEGY = strategy_of([decision[0] for decision in DECISIONS])


def choices_of(strategy: Strategy, decisions: Decisions) -> list[Strategy]:
    """For each decision the fullest choice that the strategy contains, or else the default."""
    return [
        max((c for c in decision if set(c) <= set(strategy)), key=len, default=decision[0])
        for decision in decisions
    ]


def variation(
    strategy: Strategy, changes: int, decisions: Decisions, generator: random.Random
) -> Strategy:
    choices = choices_of(strategy, decisions)
    # Decisions with many choices are varied more often. Those of the calculus matter most.
    weights = [len(each) - 1 + 4 * (each == LOOKAHEADS) for each in decisions]
    for index in generator.choices(range(len(decisions)), weights, k=changes):
        choices[index] = generator.choice([c for c in decisions[index] if c != choices[index]])
    return strategy_of(choices)


def scheduled(kind: ProblemClass, generator: random.Random, guided: bool) -> Strategy:
    """An entry of the schedules that E has for each of its own classes of problems."""
    entry, share = generator.randrange(SCHEDULE_ENTRIES), generator.choice((1, 2, 8))
    options = ["--auto", f"--schedule-entry={entry}"]
    for decision in (LOOKAHEADS, SAT_CHECKS, GOAL_DEFINITIONS):
        options += generator.choice(((), *decision))
    if kind.is_higher_order:
        options.append(f"--preprocessing-entry={generator.randrange(PREPROCESSING_ENTRIES)}")
    return (*options, f"--guidance-share={share}") if guided else tuple(options)


def is_scheduled(strategy: Strategy) -> bool:
    return "--auto" in strategy
