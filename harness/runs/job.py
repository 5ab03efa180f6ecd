"""A job: a problem, a configuration and limits.

A configuration with its limits is a setup. It is known by the content of all that a result
depends on besides the problem, which `describe_setup` gives.
"""

import json
import os
import re
import shlex
import shutil
from dataclasses import asdict, dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

from lemmata.errors import ExitCode, LemmataError
from lemmata.files import protect
from lemmata.harness.eprover import eprover
from lemmata.harness.problems import Problem
from lemmata.harness.supervision import Limits as Limits
from lemmata.harness.tptp.files import Bundle, File, digest_of, read_bytes, read_text
from lemmata.sidecar.shipped import find_model, shipped_models, source_stamp
lazy from lemmata.sidecar.model import load_model

BUILT_IN = {
    "auto": "--auto",
    "auto-schedule": "--auto-schedule",
    "guided": "--auto-schedule --guidance",
    "guided-single": "--guidance",
}
FILE_OPTIONS = ("--parse-strategy", "--watchlist", "--static-watchlist")


@dataclass(frozen=True)
class Configuration:
    """Our E with `options`, or another prover if there is a `command`.

    `model` is a model file's absolute path, or None for the shipped models. `files` are those that
    the options name. A `recorded` search returns its training data.
    """

    options: tuple[str, ...] = ()
    guided: bool = False
    model: str | None = None
    command: tuple[str, ...] = ()
    files: tuple[File, ...] = ()
    recorded: bool = False
    keeps_proof: bool = True

    @property
    def models(self) -> list[Path]:
        """The models that may guide it."""
        return [Path(self.model)] if self.model else shipped_models() if self.guided else []

    @property
    def programs(self) -> list[Path]:
        """Our two provers, or the files that another prover's command names."""
        if not self.command:
            return [eprover(), eprover(higher_order=True)]
        return [path for path in map(Path, self.command) if path.is_absolute() and path.is_file()]


@dataclass(frozen=True)
class Job:
    problem: Problem
    configuration: Configuration
    limits: Limits

    def loaded(self) -> Job:
        """With the problem as it is now, in memory, so that the job can travel to any worker."""
        bundle = self.problem.load()
        problem = Problem.of(self.problem.name, bundle, partial(Bundle, *bundle))
        return replace(self, problem=problem)


@lru_cache(maxsize=256)
def digest_of_version(path: Path, _version: tuple[int, ...]) -> str:
    return digest_of(path.read_bytes())


def file_digest(path: Path) -> str:
    """The file is read again only if it has changed."""
    now = path.stat()
    return digest_of_version(path, (now.st_ino, now.st_size, now.st_mtime_ns, now.st_ctime_ns))


def describe_setup(configuration: Configuration, limits: Limits) -> str:
    """As JSON. Files count by their present content, not by where they lie."""
    programs = {str(path): file_digest(path) for path in configuration.programs}
    setup = {
        "prover": [programs.get(word, word) for word in configuration.command or programs],
        "options": configuration.options,
        "guidance": configuration.guided
        and [source_stamp(), *map(file_digest, configuration.models)],
        "recorded": configuration.recorded,
        "keeps_proof": configuration.keeps_proof,
        "limits": asdict(limits) | {"cpu": float(limits.cpu), "wall": float(limits.wall_seconds)},
    }
    return json.dumps(setup, sort_keys=True)


def split_words(text: str, origin: object) -> list[str]:
    try:
        return shlex.split(text.replace("\\\n", " "))
    except ValueError as error:
        raise LemmataError(f"{origin}: {str(error).lower()}", ExitCode.USAGE) from error


def strategy_options(path: Path) -> list[str]:
    """A strategy file holds E's options, or what `eprover --print-strategy` prints."""
    text = re.sub(r"(?m)^\s*[#%].*", "", read_text(path)).strip()
    return [f"--parse-strategy={path}"] if text.startswith("{") else split_words(text, path)


def e_configuration(words: list[str]) -> Configuration:
    """`@FILE` stands for the options in a strategy file."""
    expanded = (strategy_options(Path(word[1:])) if word[:1] == "@" else [word] for word in words)
    options, files, guided, model = [], [], False, None
    for word in (word for group in expanded for word in group):
        option, _, value = word.partition("=")
        if option == "--guidance" and value:
            raise LemmataError(f"{word}: each worker starts its own sidecar", ExitCode.USAGE)
        if option == "--guidance":
            guided = True
        elif option == "--guidance-model":
            guided, model = True, usable_model(value)
        elif option in FILE_OPTIONS and value:
            files.append(File.of(read_bytes(value), ".txt"))
            options.append(f"{option}={files[-1].name}")
        else:
            options.append(word)
    return Configuration(tuple(options), guided, model, files=tuple(files))


def usable_model(name: str) -> str:
    protect(path := find_model(name))
    load_model(path)
    return str(path)


def other_prover(words: list[str]) -> Configuration:
    """Workers run it in a folder of their own, so the files that it names are made absolute."""
    program = shutil.which(words[0])
    if not program:
        raise LemmataError(f"{words[0]}: no such strategy file or program", ExitCode.FILE)
    files = (program, *words[1:])
    command = [str(Path(word).absolute()) if Path(word).is_file() else word for word in files]
    if not any("{problem}" in word for word in command):
        command.append("{problem}")
    return Configuration(command=tuple(command))


def parse_configuration(text: str) -> tuple[str, Configuration]:
    """`[NAME=]WHAT`, where WHAT is a built-in name, E's options, a strategy file or a command."""
    named = re.fullmatch(r"(?s)([^\s=@/-][^\s=/]*)=(.*)", text)
    name, what = named.groups() if named else (text, text)
    path = Path(what)
    if what not in BUILT_IN and len(what) < 255 and path.is_file() and not os.access(path, os.X_OK):
        name, words = name if named else path.stem, [f"@{what}"]
    else:
        words = split_words(BUILT_IN.get(what, what), name)
    is_other = words and not words[0].startswith(("-", "@"))
    configuration = other_prover(words) if is_other else e_configuration(words)
    for file in (*configuration.programs, *configuration.models):
        protect(file)
    return name, configuration
