"""Adding the clause in hand to the search state."""

from sidecar.jit import kernel
from sidecar.kernels.clause import NO_PARENT, NO_SYMBOL, literal_key
from sidecar.kernels.state import Search
from sidecar.kernels.tables import mix, note, note_generated
from sidecar.wire import LiteralFlag, Record

AS_PROCESSED = 0
ELIGIBLE_LABEL = 7


@kernel
def eligible_key(key: int) -> int:
    """The key under which a literal is counted when inferences may use it."""
    eligible: int = mix(key, ELIGIBLE_LABEL)
    return eligible


@kernel
def ancestry_key(search: Search) -> int:
    lineage = search.lineage[0]
    key: int = mix(mix(lineage["axioms_low"], lineage["axioms_high"]), lineage["goals"])
    return key


@kernel
def note_parts(search: Search, marks: int) -> None:
    clause, known = search.clause[0], search.known
    for path in search.keys[: clause["paths"]]:
        note(known, path, marks)
    for term in search.terms[: clause["terms"]]:
        note(known, term["exact"], marks)
    for literal in search.literals[: clause["literals"]]:
        note(known, literal_key(literal, literal["positive"]), marks)


@kernel
def note_eligible_literals(search: Search) -> None:
    """Inferences use the selected literals, or if there are none the maximal ones."""
    literals = search.literals[: search.clause[0]["literals"]]
    eligible = LiteralFlag.MAXIMAL.value
    for literal in literals:
        if literal["flags"] & LiteralFlag.SELECTED:
            eligible = LiteralFlag.SELECTED.value
    is_unit = len(literals) == 1
    for literal in literals:
        if literal["flags"] & eligible and literal["head"] != NO_SYMBOL:
            head, positive = search.symbols[literal["head"]], literal["positive"]
            head["eligible_positive"] += positive
            head["eligible_negative"] += 1 - positive
            head["units_positive"] += is_unit * positive
            head["units_negative"] += is_unit * (1 - positive)
            note(search.known, eligible_key(literal_key(literal, positive)), AS_PROCESSED)


@kernel
def note_processed(search: Search) -> None:
    clause = search.clause[0]
    search.totals[0]["processed"] += 1
    note_parts(search, AS_PROCESSED)
    note_eligible_literals(search)
    for key in (clause["exact"], clause["abstract"], clause["skeleton"], ancestry_key(search)):
        note(search.known, key, AS_PROCESSED)
    for number in search.clause_symbols[: clause["symbols"]]:
        search.symbols[number]["processed_clauses"] += 1


@kernel
def note_new(search: Search) -> None:
    clause = search.clause[0]
    note_generated(search.generated, clause["exact"])
    note_generated(search.generated, clause["abstract"])
    for literal in search.literals[: clause["literals"]]:
        note_generated(search.generated, literal_key(literal, literal["positive"]))


@kernel
def remember(search: Search) -> None:
    totals, clause = search.totals[0], search.clause[0]
    for slot in (clause["first_parent"], clause["second_parent"]):
        if slot != NO_PARENT:
            search.slots[slot]["children"] += clause["kind"] == Record.NEW
            search.slots[slot]["kept_children"] += clause["kind"] == Record.PROCESSED
    if clause["kind"] == Record.PROCESSED:
        note_processed(search)
    else:
        note_new(search)
    if clause["kind"] != Record.NEW:
        search.slots[totals["slots"]] = search.lineage[0]
        totals["slots"] += 1
