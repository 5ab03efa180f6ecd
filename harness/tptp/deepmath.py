"""Mizar-40 as DeepMath publishes it: each line is marked C (conjecture), + or - (premises)."""

import codecs
import re


def is_deepmath(content: bytes) -> bool:
    return content.startswith((b"C fof(", codecs.BOM_UTF8 + b"C fof("))


def deepmath_to_tptp(content: bytes) -> bytes:
    """The premises are sorted by name, as their published order tells which ones are needed."""
    first, *premises = content.removeprefix(codecs.BOM_UTF8).splitlines()
    conjecture = re.sub(rb",\s*axiom\s*,", b", conjecture,", first[2:], count=1)
    return b"\n".join([conjecture, *sorted(line[2:] for line in premises if line.strip()), b""])
