"""A slow, obvious encoder for the wire format, written from its documentation."""

import struct
import zlib

import numpy as np

from lemmata.sidecar import wire
from lemmata.sidecar.wire import FrameKind, Record


def frame(kind, words=(), symbols=0, slots=0, scored=0, text=None, version=wire.VERSION):
    body = np.array(words, "<i4").tobytes()
    if text is not None:
        body += text.encode() + b"\0" * (4 - len(text.encode()) % 4)
    return (
        struct.pack("<7i", wire.MAGIC, version, kind, len(body) // 4, symbols, slots, scored) + body
    )


BUILT_IN = {"@": 8, "lambda": 16, "$0": 32, "$and": 64}
ARITIES = {"h": 3, "@": 2}
RESULT_TYPES = {"b": 2, "g": 3}
# The order and the type of some variables. The others are individuals.
VARIABLE_KINDS = {3: (0, 2), 4: (1, 0), 5: (2, 4), 6: (3, 63)}


def symbol_flags(name):
    """Names say what a symbol is: p1 a predicate, sk1 a Skolem symbol, def1 a defined predicate."""
    own = name.startswith("p") + 2 * name.startswith("sk") + 5 * name.startswith("def")
    return BUILT_IN.get(name, own)


class Batch:
    """A term is a variable's number or (name, *arguments). A literal is (positive, *sides)."""

    def __init__(self):
        self.words, self.symbols, self.last_id, self.slots = [], {}, 0, 0

    def tokens(self, term, variables):
        if isinstance(term, int):
            order, type_number = VARIABLE_KINDS.get(term, (0, 0))
            number = variables.setdefault(term, len(variables))
            return [-1 - number - 64 * order - 256 * type_number]
        name, *arguments = term
        arity = ARITIES.get(name, len(arguments))
        if name not in self.symbols:
            self.symbols[name] = len(self.symbols)
            flags = symbol_flags(name) + 256 * RESULT_TYPES.get(name, 0)
            self.words += [Record.SYMBOL, arity, flags, zlib.crc32(name.encode()) >> 1]
        token = self.symbols[name] + (len(arguments) != arity) * (len(arguments) + 1 << 24)
        return [token, *(t for a in arguments for t in self.tokens(a, variables))]

    def add(self, kind, literals, goal=False, parents=(), identifier=None, steps=None):
        """`steps` are the rule and the counts of simplifications."""
        variables, tokens = {}, []
        for positive, *sides in literals:
            tokens.append(positive + 2 * (len(sides) == 2))
            tokens += [token for side in sides for token in self.tokens(side, variables)]
        self.last_id += kind != Record.PROCESSED
        self.slots += kind != Record.NEW
        head = [
            kind,
            identifier or self.last_id,
            goal,
            *(steps or (bool(parents), 0, 0)),
            len(parents),
        ]
        self.words += [*head, len(tokens), *parents, *tokens]

    def frame(self):
        return frame(FrameKind.BATCH, self.words, len(self.symbols), self.slots, self.last_id)


def random_term(generator, depth):
    if depth == 0 or generator.random() < 0.3:
        return generator.choice([0, 1, 2, 3, ("a",), ("b",), ("sk1",), ("sk2",)] * 2 + [4, ("$0",)])
    if generator.random() < 0.15:
        arguments = (random_term(generator, 0) for _ in range(generator.randint(1, 2)))
        return ("@", generator.choice([5, 6, ("$0",)]), *arguments)
    first_order = [("f", 1), ("g", 2), ("h", 3), ("sk3", 1)]
    name, arity = generator.choice(first_order * 2 + [("h", 1), ("lambda", 1), ("$and", 2)])
    return (name, *(random_term(generator, depth - 1) for _ in range(arity)))


def random_clause(generator):
    literals = []
    for _ in range(generator.randint(0, 5)):
        sides = [random_term(generator, 2), random_term(generator, 3)]
        atom = sides if generator.random() < 0.4 else [(generator.choice(["p1", "p2"]), *sides)]
        literals.append((generator.random() < 0.5, *atom))
    return literals


def random_batch(generator, clauses=12):
    batch = Batch()
    for number in range(4):
        batch.add(Record.INPUT, random_clause(generator), goal=number == 0)
    for _ in range(clauses):
        parents = [generator.randrange(batch.slots) for _ in range(generator.randint(0, 3))]
        kind = generator.choice([Record.NEW, Record.NEW, Record.PROCESSED])
        batch.add(kind, random_clause(generator), parents=parents)
    return batch
