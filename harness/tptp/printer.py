"""Writing TPTP text that reads back as the same trees, here and in E."""

from collections.abc import Iterable, Sequence

from lemmata.harness.tptp.statements import (
    Declaration,
    FromFile,
    Inference,
    Remark,
    Source,
    Statement,
)
from lemmata.harness.tptp.syntax import quote
from lemmata.harness.tptp.terms import (
    APPLY,
    BINDERS,
    CONNECTIVES,
    EQUALS,
    INDIVIDUAL,
    ITE,
    NOT,
    OR,
    QUANTIFIERS,
    Term,
    operands,
)


def formula_text(formula: Term, language: str = "tff") -> str:
    """A term or formula, without outer brackets. Only THF is written differently."""
    layout = _thf_layout if language == "thf" else _layout
    pieces: list[str] = []
    stack: list[Term | str] = [formula]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            pieces.append(item)
        elif item.args:
            stack.extend(reversed(layout(item)))
        else:
            pieces.append(item.symbol)
    return "".join(pieces)


def _layout(term: Term) -> Sequence[Term | str]:
    symbol, args = term.symbol, term.args
    if symbol == EQUALS:
        return *_side(args[0]), " = ", *_side(args[1])
    if symbol == NOT:
        if args[0].symbol == EQUALS:
            return *_side(args[0].args[0]), " != ", *_side(args[0].args[1])
        return NOT, *_operand(args[0])
    if symbol in BINDERS:
        return f"{symbol}[{','.join(map(_binder, args[:-1]))}]: ", *_operand(args[-1])
    if symbol in CONNECTIVES or symbol == APPLY:
        return [piece for operand in args for piece in (f" {symbol} ", *_operand(operand))][1:]
    return f"{symbol}(", *_separated(args, ","), ")"


def _thf_layout(term: Term) -> Sequence[Term | str]:
    """Provers differ on THF's precedences, so every compound part gets brackets."""
    symbol = term.symbol
    parts: list[Sequence[Term | str]] = [
        ("(", part, ")") if part.args else (part,) for part in term.args
    ]
    if symbol in BINDERS:
        binders = ",".join(f"{bound.symbol}:{bound.sort}" for bound in term.args[:-1])
        return f"{symbol}[{binders}]: ", *parts[-1]
    if symbol == NOT:
        return "~ ", *parts[0]
    if symbol == ITE:
        return _layout(term)
    if symbol not in CONNECTIVES and symbol not in (EQUALS, APPLY):
        symbol, parts = APPLY, [(symbol,), *parts]
    return [piece for part in parts for piece in (f" {symbol} ", *part)][1:]


def _side(term: Term) -> Sequence[Term | str]:
    is_compound = term.symbol in CONNECTIVES or term.symbol in BINDERS
    return ("(", term, ")") if is_compound or term.symbol in (EQUALS, APPLY) else (term,)


def _operand(formula: Term) -> Sequence[Term | str]:
    is_infix = formula.symbol == APPLY or (formula.symbol in CONNECTIVES and formula.symbol != NOT)
    return ("(", formula, ")") if is_infix else (formula,)


def _binder(variable: Term) -> str:
    return variable.symbol if variable.sort == INDIVIDUAL else f"{variable.symbol}:{variable.sort}"


def _separated[Item](items: Iterable[Item], separator: str) -> list[Item | str]:
    return [piece for item in items for piece in (separator, item)][1:]


def source_text(source: Source) -> str:
    pieces: list[str] = []
    stack = [source]
    while stack:
        match item := stack.pop():
            case Inference(rule, status, parents):
                pieces.append(f"inference({rule},[{f'status({status})' if status else ''}],[")
                stack.append("])")
                stack.extend(reversed(_separated(parents, ", ")))
            case FromFile(path, name):
                # A file's name is always quoted, even if it is a plain word.
                spelled = quoted if (quoted := quote(path)) != path else f"'{path}'"
                pieces.append(f"file({spelled}, {name})" if name else f"file({spelled})")
            case Remark(text):
                pieces.append(text)
            case _:
                pieces.append(item)
    return "".join(pieces)


def statement_text(statement: Statement) -> str:
    """One annotated formula, on one line."""
    formula, language = statement.formula, statement.language
    text = _clause_text(formula) if statement.is_clause else formula_text(formula, language)
    fields = [statement.name, statement.role, text]
    if statement.source is not None:
        fields.append(source_text(statement.source))
    return f"{statement.language}({', '.join(fields)})."


def _clause_text(clause: Term) -> str:
    """E's grammar of clauses allows one quantifier and no inner brackets."""
    binders: list[Term] = []
    while clause.symbol in QUANTIFIERS:
        *outer, clause = clause.args
        binders += outer
    body = " | ".join(map(formula_text, operands(OR, clause)))
    return f"![{','.join(map(_binder, binders))}]: ({body})" if binders else body


def declaration_text(declaration: Declaration) -> str:
    name, symbol, language = declaration.name, declaration.symbol, declaration.language
    domain = list(declaration.arguments)
    if len(domain) > 1 and language != "thf":
        domain = [f"({' * '.join(domain)})"]
    return f"{language}({name}, type, {symbol}: {' > '.join([*domain, declaration.result])})."


def file_text(declarations: Iterable[Declaration], statements: Iterable[Statement]) -> str:
    lines = [*map(declaration_text, declarations), *map(statement_text, statements)]
    return "".join(f"{line}\n" for line in lines)
