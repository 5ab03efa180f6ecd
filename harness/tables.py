"""Tables: as Markdown, which reads well in a terminal too, and as CSV for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from lemmata.files import write_whole

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def table_text(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(
        f"| {' | '.join(map(str.ljust, line, widths, strict=True))} |" for line in lines
    )


def as_text(cell: object) -> object:
    """Text must stay text when a spreadsheet opens it."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(as_text, header))
    writer.writerows(map(as_text, row) for row in rows)
    write_whole(path, text.getvalue().encode(errors="replace"))
