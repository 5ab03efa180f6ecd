"""What comes with this release: its kernels, and models that can be named in place of a file."""

import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent
GENERAL_MODEL = PACKAGE / "models" / "general.model"


@cache
def source_stamp(with_ranking: bool = True) -> str:
    """Changes whenever the code that scores clauses does, or that which ranks axioms and cuts."""
    modules = ("forest", "jit", "lanes", "scorer", "wire")
    sources = [*sorted(PACKAGE.glob("features/*.py")), *(PACKAGE / f"{m}.py" for m in modules)]
    sources += [*sorted(PACKAGE.glob("premises/*.py")), PACKAGE / "cuts.py"] if with_ranking else []
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def shipped_models() -> list[Path]:
    return sorted(PACKAGE.glob("models/*.model"))


def find_model(name: str) -> Path:
    shipped = {path.stem: path for path in shipped_models()}
    return shipped[name] if name in shipped and not Path(name).is_file() else Path(name).absolute()
