"""The models that come with Lemmata, each of which can be named in place of a model file."""

from pathlib import Path

FOLDER = Path(__file__).parent / "models"


def shipped_models() -> list[Path]:
    return sorted(FOLDER.glob("*.model"))


def find_model(name: str) -> Path:
    shipped = {path.stem: path for path in shipped_models()}
    return shipped[name] if name in shipped and not Path(name).is_file() else Path(name).absolute()
