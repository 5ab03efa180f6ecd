"""The grammar of terms, formulas and types, with explicit stacks in place of recursion.

One grammar serves all the languages. The untyped ones have no formulas inside terms, and only THF
has applications and lambdas. `$let` is expanded as it is read.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from string import ascii_lowercase, ascii_uppercase, digits

from lemmata.harness.tptp.statements import SORT_OF_SORTS
from lemmata.harness.tptp.syntax import Tokens, canonical, is_numeral, normal_numeral
from lemmata.harness.tptp.terms import (
    AND,
    APPLY,
    BINARY,
    BINDERS,
    EQUALS,
    INDIVIDUAL,
    ITE,
    LAMBDA,
    NOT,
    OR,
    QUANTIFIERS,
    Arrow,
    Term,
    applied,
    curried,
    negation,
    replace,
    variable,
)

MAX_SORT_DEPTH = 200
MAX_LET_DEPTH = 100

_VARIABLE_START = frozenset(ascii_uppercase + "_")
_SYMBOL_START = frozenset(ascii_lowercase + digits + "'\"$+-")
_INFIX = BINARY | {AND, OR, APPLY}
_EQUALITIES = (EQUALS, "!=")
_PREFIXES = BINDERS | {NOT}
# THF can write these as constants, in brackets. Each has this many operands.
_OPERATORS = {NOT: 1, "!!": 1, "??": 1, ITE: 3} | dict.fromkeys([*BINARY, AND, OR, *_EQUALITIES], 2)


def read_declared(tokens: Tokens, language: str) -> tuple[str, tuple[str, ...], str]:
    """`symbol: type`, in any brackets: the symbol, the sorts of its arguments, and its result."""
    depth = 0
    while tokens.accept("("):
        depth += 1
    symbol = tokens.name("a symbol")
    tokens.expect(":")
    arguments: list[str] = []
    (result,) = _read_sorts(tokens, 0)
    tokens.expect(*")" * depth)
    while isinstance(result, Arrow):
        arguments.append(result.domain)
        result = result.result
    if arguments and SORT_OF_SORTS in (*arguments, result):
        raise tokens.error("polymorphism is not supported")
    if language != "thf" and any(isinstance(argument, Arrow) for argument in arguments):
        raise tokens.error(f"the higher-order type of {symbol} needs THF")
    return symbol, tuple(arguments), result


def _read_sorts(tokens: Tokens, depth: int) -> list[str]:
    """A sort, or the factors of a product. `(a * b) > c` is read as `a > b > c`."""
    if depth > MAX_SORT_DEPTH:
        raise tokens.error(f"a type is nested more than {MAX_SORT_DEPTH} deep")
    sorts: list[str] = []
    separator = None
    while True:
        if tokens.accept("("):
            sorts += _read_sorts(tokens, depth + 1)
            tokens.expect(")")
        else:
            sorts.append(tokens.name("a sort"))
        if tokens.peek() not in ("*", ">"):
            break
        separator = tokens.peek()
        tokens.at += 1
    if separator == ">":
        return [curried(sorts[:-1], sorts[-1])]
    if len(sorts) > 1 and not depth:
        raise tokens.unexpected("'>'")
    return sorts


@dataclass(slots=True)
class _Open:
    """Something whose last part is still being read.

    `opener` is a prefix, an equality, a bracket, or the function that a bracket follows. Within
    brackets, `operands` has those of the `connective` so far.
    """

    opener: str
    args: list[Term]
    connective: str = ""
    operands: list[Term] = field(default_factory=list)


class FormulaParser:
    """Reads one formula. Variables outside any quantifier are allowed only if `is_open`."""

    def __init__(self, tokens: Tokens, language: str, *, is_open: bool) -> None:
        self._tokens = tokens
        self._is_typed = language not in ("cnf", "fof")
        self._is_higher_order = language == "thf"
        self._is_clausal = language in ("cnf", "tcf")
        self._is_open = is_open
        self._bound: list[str] = []
        self._scopes: dict[str, list[Term]] = {}
        self._lets: list[dict[str, tuple[Term, Term]]] = []

    def formula(self) -> Term:
        return self._truth_valued(self._expression())

    def _expression(self) -> Term:
        stack = [_Open("(", [])]
        while True:
            term = self._close(stack, self._open(stack))
            if term is not None:
                return term

    def _open(self, stack: list[_Open]) -> Term:
        """Open everything up to the next variable or constant, and read that."""
        tokens = self._tokens
        while True:
            token = tokens.items[tokens.at]
            start = token[:1]
            if start in _VARIABLE_START:
                scope = self._scopes.get(token)
                term = scope[-1] if scope else self._free_variable(token)
                tokens.at += 1
                return term
            if self._is_higher_order and self._is_constant_operator(token):
                tokens.at += 1
                return Term(f"({token})")
            if start in _SYMBOL_START and token != "-":
                if token == "$let" and self._is_typed:
                    return self._let()
                tokens.at += 1
                if is_numeral(token):
                    return Term(normal_numeral(token))
                if not tokens.accept("("):
                    return self._call(canonical(token), ())
                stack.append(_Open(canonical(token), []))
            else:
                stack.append(self._prefix(token, stack[-1]))
            tokens.limit_depth(len(stack))

    def _is_constant_operator(self, token: str) -> bool:
        following = self._tokens.items[self._tokens.at + 1]
        return token in _OPERATORS and (following in (")", APPLY) or token in ("!!", "??"))

    def _prefix(self, token: str, outer: _Open) -> _Open:
        tokens = self._tokens
        is_in_formula = outer.opener == "(" or outer.opener in _PREFIXES
        known = token in ("(", NOT) or token in (BINDERS if self._is_higher_order else QUANTIFIERS)
        if not known or not (is_in_formula or self._is_typed):
            raise tokens.unexpected("a formula" if is_in_formula else "a term")
        tokens.at += 1
        return _Open(token, self._binders() if token in BINDERS else [])

    def _close(self, stack: list[_Open], term: Term) -> Term | None:
        """Close all that the term completes. None if more is to be read."""
        tokens = self._tokens
        while True:
            top, token = stack[-1], tokens.items[tokens.at]
            opener = top.opener
            if opener in _EQUALITIES:
                term = _operation(opener, [*top.args, term])
                if token in _EQUALITIES:
                    raise tokens.error(f"'{token}' after '{opener}' needs brackets")
            elif token in _EQUALITIES and (opener == "(" or self._takes_formulas(opener)):
                tokens.at += 1
                stack.append(_Open(token, [term]))
                return None
            elif opener in _PREFIXES:
                term = self._prefixed(top, term)
            elif token in _INFIX and (opener == "(" or self._is_typed):
                self._join(top, term, token)
                return None
            else:
                if top.connective:
                    term = self._joined(top, term)
                if len(stack) == 1:
                    return term
                if token == "," and opener != "(":
                    top.args.append(term)
                    tokens.at += 1
                    return None
                if token != ")":
                    raise tokens.unexpected("')'" if opener == "(" else "',' or ')'")
                if opener != "(":
                    term = self._call(opener, (*top.args, term))
                tokens.at += 1
            stack.pop()

    def _takes_formulas(self, opener: str) -> bool:
        return self._is_typed or opener in _PREFIXES

    def _prefixed(self, prefix: _Open, body: Term) -> Term:
        self._unbind(len(prefix.args))
        if prefix.opener == NOT and self._is_clausal:  # So that `~ a != b` is a literal.
            return negation(self._truth_valued(body))
        if prefix.opener != LAMBDA:
            return Term(prefix.opener, (*prefix.args, self._truth_valued(body)))
        for bound in reversed(prefix.args):
            body = Term(LAMBDA, (bound, body))
        return body

    def _join(self, bracket: _Open, operand: Term, connective: str) -> None:
        tokens = self._tokens
        if connective == APPLY and not self._is_higher_order:
            raise tokens.error("'@' needs THF")
        if bracket.connective and (connective != bracket.connective or connective in BINARY):
            raise tokens.error(f"'{connective}' after '{bracket.connective}' needs brackets")
        bracket.connective = connective
        bracket.operands.append(operand)
        tokens.at += 1

    def _joined(self, bracket: _Open, last: Term) -> Term:
        connective, operands = bracket.connective, [*bracket.operands, last]
        bracket.connective, bracket.operands = "", []
        if connective != APPLY:
            return Term(connective, tuple(map(self._truth_valued, operands)))
        term = applied(operands[0], operands[1:])
        operator = term.symbol[1:-1] if term.symbol[0] == "(" else ""
        arity = _OPERATORS.get(operator, 0)
        if not 0 < arity <= len(term.args):
            return term
        if operator in ("!!", "??"):
            predicate = term.args[0]
            return Term(operator[0], predicate.args) if predicate.symbol == LAMBDA else term
        return applied(_operation(operator, list(term.args[:arity])), term.args[arity:])

    def _truth_valued(self, term: Term) -> Term:
        if term.sort and not self._is_typed:
            raise self._tokens.unexpected(f"'=' or '!=' after the variable {term.symbol}")
        return term

    def _call(self, symbol: str, args: tuple[Term, ...]) -> Term:
        if symbol == ITE and (len(args) != 3 or not self._is_typed):
            raise self._tokens.error("$ite needs a typed language, a condition and two branches")
        for definitions in reversed(self._lets):
            head, body = definitions.get(symbol, (None, None))
            if head and body and len(head.args) == len(args):
                return replace(body, dict(zip(head.args, args, strict=True)))
        return Term(symbol, args)

    def _binders(self) -> list[Term]:
        tokens = self._tokens
        tokens.expect("[")
        binders: list[Term] = []
        while not binders or tokens.accept(","):
            name = self._variable_name()
            (sort,) = _read_sorts(tokens, 0) if tokens.accept(":") else [INDIVIDUAL]
            if sort == SORT_OF_SORTS:
                raise tokens.error("polymorphism is not supported")
            if isinstance(sort, Arrow) and not self._is_higher_order:
                raise tokens.error(f"the higher-order type of {name} needs THF")
            binders.append(self._bind(name, sort))
        tokens.expect("]", ":")
        return binders

    def _variable_name(self) -> str:
        if self._tokens.peek()[:1] not in _VARIABLE_START:
            raise self._tokens.unexpected("a variable")
        return self._tokens.name()

    def _bind(self, name: str, sort: str) -> Term:
        """Within a `$let` each binder gets a name of its own, so that expanding captures none."""
        spelling = f"{name}_{self._tokens.at}" if self._lets else name
        while self._lets and spelling in self._scopes:
            spelling += "_"
        self._bound.append(name)
        self._scopes.setdefault(name, []).append(variable(spelling, sort))
        return self._scopes[name][-1]

    def _unbind(self, number: int) -> None:
        for _ in range(number):
            self._scopes[self._bound.pop()].pop()

    def _free_variable(self, name: str) -> Term:
        if not self._is_open or self._lets:
            raise self._tokens.error(f"the variable {name} has no quantifier")
        self._scopes[name] = [variable(name)]
        return self._scopes[name][0]

    def _let(self) -> Term:
        """`$let(types, definitions, body)`. The definitions do not see each other."""
        tokens = self._tokens
        if len(self._lets) >= MAX_LET_DEPTH:
            raise tokens.error(f"$let is nested more than {MAX_LET_DEPTH} deep")
        tokens.expect("$let", "(")
        self._lets.append({})
        types = {
            symbol: sorts for symbol, sorts, _ in self._listed(lambda: read_declared(tokens, "thf"))
        }
        self._lets[-1] = dict(self._listed(lambda: self._definition(types)))
        body = self._expression()
        self._lets.pop()
        tokens.expect(")")
        return body

    def _listed[Item](self, read: Callable[[], Item]) -> list[Item]:
        """One item or a list of them, and the comma that follows."""
        is_list = self._tokens.accept("[")
        items = [read()]
        while is_list and self._tokens.accept(","):
            items.append(read())
        self._tokens.expect(*"]," if is_list else ",")
        return items

    def _definition(self, types: dict[str, tuple[str, ...]]) -> tuple[str, tuple[Term, Term]]:
        """`f(X, Y) := body`. THF's `f @ X @ Y := body` defines `f` alone, as a lambda."""
        tokens = self._tokens
        symbol = tokens.name("a symbol")
        if symbol not in types:
            raise tokens.error(f"$let gives no type for {symbol}")
        parameters: list[Term] = []
        for sort in types[symbol]:
            if not tokens.accept(APPLY if self._is_higher_order else "," if parameters else "("):
                break
            parameters.append(self._bind(self._variable_name(), sort))
        if parameters and not self._is_higher_order:
            tokens.expect(")")
        tokens.expect(":=")
        body = self._expression()
        if self._is_higher_order:
            return symbol, (Term(symbol), self._prefixed(_Open(LAMBDA, parameters), body))
        self._unbind(len(parameters))
        return symbol, (Term(symbol, tuple(parameters)), body)


def _operation(operator: str, operands: list[Term]) -> Term:
    if operator == "!=":
        return Term(NOT, (Term(EQUALS, tuple(operands)),))
    return Term(operator, tuple(operands))
