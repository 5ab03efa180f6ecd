"""The strategy of the three searches, which must not change when a clause is added."""

from dataclasses import replace

from lemmata.errors import ExitCode, LemmataError
from lemmata.harness.eprover import preprocess
from lemmata.harness.runs.job import Configuration, parse_configuration
from lemmata.harness.tptp.files import Bundle, File

QUEUES = (
    "1.ConjectureRelativeSymbolWeight(SimulateSOS,0.5,100,100,100,100,1.5,1.5,1)",
    "4.ConjectureRelativeSymbolWeight(ConstPrio,0.1,100,100,100,100,1.5,1.5,1.5)",
    "1.FIFOWeight(PreferProcessed)",
    "1.ConjectureRelativeSymbolWeight(PreferNonGoals,0.5,100,100,100,100,1.5,1.5,1)",
    "4.Refinedweight(SimulateSOS,3,2,2,1.5,2)",
)
# Its term ordering does not count symbols, so a lemma cannot help or harm by changing that.
DEFAULT_STRATEGY = Configuration(
    (
        "--simul-paramod",
        "--forward-context-sr",
        "--destructive-er",
        "--destructive-er-aggressive",
        "-F1",
        "-WSelectMaxLComplexAvoidPosPred",
        "-tKBO6",
        "-wconstant",
        "-Garity",
        f"-H({','.join(QUEUES)})",
    )
)
HIGHER_ORDER_RULES = (
    "--neg-ext=all",
    "--ext-sup-max-depth=1",
    "--lift-lambdas=false",
    "--abstraction",
    "--lookahead=negative",
)
AUTOMATIC_STRATEGY = Configuration(("--auto",))
AUTOMATIC = ("--auto", "--satauto")
SCHEDULES = ("--auto-schedule", "--satauto-schedule")
PREMISE_SELECTION = ("--sine", "--rel-pruning-level")
HEURISTICS = ("-H", "-x", "--define-heuristic", "--expert-heuristic")
WHOLE_STRATEGIES = ("--parse-strategy", "--select-strategy")
E_DEFAULT_QUEUES = "-H(3.rweight21_a,1.rweight21_g)"
REPEATABLE = "--repeatable"


def default_for(problem: Bundle) -> Configuration:
    more = HIGHER_ORDER_RULES if problem.is_higher_order else ()
    return Configuration(DEFAULT_STRATEGY.options + more)


def read_strategy(text: str | None) -> Configuration:
    """A strategy file, E's options or `auto`; the default for None."""
    return DEFAULT_STRATEGY if text is None else parse_configuration(text)[1]


def is_single(strategy: Configuration) -> bool:
    return not (strategy.command or any(o.startswith(SCHEDULES) for o in strategy.options))


def require_single(strategy: Configuration) -> None:
    if not is_single(strategy):
        raise LemmataError(
            "psr needs a single strategy of E, not a schedule or another prover", ExitCode.USAGE
        )


def may_select_premises(strategy: Configuration) -> bool:
    selecting = AUTOMATIC + PREMISE_SELECTION + WHOLE_STRATEGIES
    return any(option.startswith(selecting) for option in strategy.options)


def frozen(strategy: Configuration, clauses: Bundle) -> Configuration:
    """What the strategy comes to on these clauses. Premises have been selected by then."""
    options = [option for option in strategy.options if not option.startswith(PREMISE_SELECTION)]
    files = strategy.files
    if any(option in AUTOMATIC for option in options):
        printed = preprocess(clauses, [*options, "--print-strategy"], files)
        file = File.of(printed[printed.index("{") :].encode(), ".txt")
        options = [option for option in options if option not in AUTOMATIC]
        options, files = [*options, f"--parse-strategy={file.name}"], (*files, file)
    return replace(strategy, options=(*options, REPEATABLE), files=files, recorded=False)


def with_guidance(strategy: Configuration, model: str | None = None) -> Configuration:
    """The same strategy with the guided queue added, where E would take the model's own."""
    names_queues = any(o.startswith(HEURISTICS + WHOLE_STRATEGIES) for o in strategy.options)
    queues = () if names_queues else (E_DEFAULT_QUEUES,)
    return replace(strategy, options=strategy.options + queues, guided=True, model=model)
