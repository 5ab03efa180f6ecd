"""The result database: one SQLite file, written as runs end. All of Lemmata's SQL is here.

It keeps SQLite's rollback journal, since a write-ahead log does not work on network file systems.
"""

import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from compression import zstd
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from lemmata.errors import ExitCode, LemmataError
from lemmata.files import database_files, protect_database
from lemmata.harness.problems import Problem
from lemmata.harness.runs.result import VOID, Result, Stop
from lemmata.harness.tptp.files import Bundle, File

MAGIC = b"SQLite format 3\0"
VERSION_BYTES = slice(60, 64)
APPLICATION_ID = 0x4C4D4D41
BUSY_SECONDS = 60
MEASURES = Result._fields[: Result._fields.index("proof")]
IS_FINAL = f"stop NOT IN {tuple(map(str, VOID))}"

# The statements that lead from each format version to the next. A new file starts at 0.
MIGRATIONS = (
    f"""
    CREATE TABLE setups (id INTEGER PRIMARY KEY, description TEXT NOT NULL UNIQUE);
    CREATE TABLE runs (
        setup INTEGER NOT NULL REFERENCES setups, problem TEXT NOT NULL,
        status TEXT NOT NULL, stop TEXT NOT NULL,
        cpu_time REAL NOT NULL, wall_time REAL NOT NULL, sidecar_time REAL NOT NULL,
        peak_memory REAL NOT NULL, processed INTEGER, generated INTEGER, proof_length INTEGER,
        message TEXT NOT NULL,
        PRIMARY KEY (setup, problem)
    ) WITHOUT ROWID;
    CREATE TABLE artefacts (setup, problem, proof, recording);
    CREATE TABLE benchmarks (
        id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE, plan TEXT NOT NULL
    );
    PRAGMA application_id = {APPLICATION_ID}
    """,
    """
    ALTER TABLE artefacts RENAME TO unnumbered;
    CREATE TABLE artefacts (
        id INTEGER PRIMARY KEY AUTOINCREMENT, setup INTEGER NOT NULL, problem TEXT NOT NULL,
        log BLOB, proof BLOB, recording BLOB,
        UNIQUE (setup, problem)
    );
    INSERT INTO artefacts (id, setup, problem, proof, recording)
        SELECT rowid, setup, problem, proof, recording FROM unnumbered;
    DROP TABLE unnumbered;
    CREATE TABLE files (name TEXT PRIMARY KEY, includes TEXT NOT NULL, content BLOB NOT NULL)
    """,
)
FORMAT_VERSION = len(MIGRATIONS)


class Recording(NamedTuple):
    """A stored search. A later one has a larger `id`, and a failed one no `proof_length`.

    A run with `--cuts` stores the searches of several subgoals. One of those has its `place` there.
    """

    id: int
    problem: str
    proof_length: int | None
    processed: int
    place: slice = slice(None)

    @property
    def is_subgoal(self) -> bool:
        return self.place.stop is not None


def header_of(path: Path | str) -> bytes:
    if not Path(path).is_file():
        return b""
    with Path(path).open("rb") as file:
        return file.read(VERSION_BYTES.stop)


def is_database(path: Path | str) -> bool:
    return header_of(path).startswith(MAGIC)


def packed(text: str | None) -> bytes | None:
    return zstd.compress(text.encode()) if text else None


def unpacked(blob: bytes | None) -> str | None:
    return zstd.decompress(blob).decode() if blob else None


class Store:
    """Threads may share one. With no path it lives in memory. An older format is migrated."""

    def __init__(self, path: Path | None, copy: Path | None = None) -> None:
        """A `copy` of the file is opened in its place."""
        self.path = path
        self.lock = threading.RLock()
        self.setups: dict[str, int] = {}
        self.includes: dict[str, File] = {}
        if path:
            protect_database(path)
        with self.guarded(), ExitStack() as on_failure:
            self.connection = sqlite3.connect(
                copy or path or ":memory:",
                timeout=BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
            on_failure.callback(self.connection.close)
            self._execute("PRAGMA synchronous = NORMAL")
            if self._version() < FORMAT_VERSION:
                self._migrate()
            on_failure.pop_all()

    @classmethod
    @contextmanager
    def reading(cls, path: Path) -> Iterator[Store]:
        """An existing database, which stays as it is: an older one is migrated in a copy."""
        if not path.is_file():
            message = f"{path}: no such database; `lemmata bench` makes one"
            raise LemmataError(message, ExitCode.FILE)
        with ExitStack() as stack:
            copy = None
            if not is_database(path):
                raise LemmataError(f"{path} is not a Lemmata result database")
            if int.from_bytes(header_of(path)[VERSION_BYTES]) < FORMAT_VERSION:
                copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), "copy")
                for file, twin in zip(database_files(path), database_files(copy), strict=True):
                    if file.exists():
                        shutil.copyfile(file, twin)
            yield stack.enter_context(closing(cls(path, copy)))

    def _version(self) -> int:
        ((tables, application, version),) = self._execute(
            "SELECT (SELECT count(*) FROM sqlite_master), *"
            " FROM pragma_application_id, pragma_user_version"
        )
        if not tables:
            return 0
        if application != APPLICATION_ID:
            raise LemmataError(f"{self.path} is not a Lemmata result database")
        if version > FORMAT_VERSION:
            raise LemmataError(f"{self.path} has format version {version}: upgrade Lemmata")
        return int(version)

    def _migrate(self) -> None:
        # Version 1 kept a write-ahead log, which this folds into the file.
        self._execute("PRAGMA journal_mode = DELETE")
        with self.transaction():
            # Another process may have come first.
            for script in MIGRATIONS[self._version() :]:
                for statement in script.split(";"):
                    self._execute(statement)
            self._execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            with self.lock:
                yield
        except (sqlite3.DatabaseError, zstd.ZstdError) as error:
            raise LemmataError(f"{self.path}: {error}", ExitCode.FILE) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is written inside is committed together, by the outermost one."""
        with self.guarded(), ExitStack() as stack:
            if not self.connection.in_transaction:
                stack.enter_context(self.connection).execute("BEGIN IMMEDIATE")
            yield

    def _execute(self, statement: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self.guarded():
            return self.connection.execute(statement, parameters).fetchall()

    def close(self) -> None:
        with self.guarded():
            self.connection.close()

    def setup(self, description: str) -> int:
        if description not in self.setups:
            self._execute("INSERT OR IGNORE INTO setups (description) VALUES (?)", [description])
            rows = self._execute("SELECT id FROM setups WHERE description = ?", [description])
            self.setups[description] = rows[0][0]
        return self.setups[description]

    def description(self, setup: int) -> str:
        return str(self._execute("SELECT description FROM setups WHERE id = ?", [setup])[0][0])

    def put(self, setup: int, problem: str, result: Result) -> None:
        run = (setup, problem, *result[: len(MEASURES)])
        artefacts = (packed(result.log), packed(result.proof), result.recording)
        with self.transaction():
            self._execute(f"REPLACE INTO runs VALUES ({','.join('?' * len(run))})", run)
            self._execute("DELETE FROM artefacts WHERE setup = ? AND problem = ?", run[:2])
            if any(artefacts):
                self._execute("INSERT INTO artefacts VALUES (NULL,?,?,?,?,?)", run[:2] + artefacts)

    def _result(self, condition: str, parameters: Sequence[object]) -> Result | None:
        rows = self._execute(
            f"SELECT {', '.join(MEASURES)}, proof, recording, log FROM runs"
            f" LEFT JOIN artefacts USING (setup, problem) WHERE {condition}",
            parameters,
        )
        if not rows:
            return None
        status, stop, *measures, proof, recording, log = rows[0]
        with self.guarded():
            artefacts = (unpacked(proof), recording, unpacked(log))
        return Result._make((status, Stop(stop), *measures, *artefacts))

    def get(self, setup: int, problem: str, final: bool = True) -> Result | None:
        """A void run is not `final`."""
        condition = f"setup = ? AND problem = ? AND {IS_FINAL if final else 'TRUE'}"
        return self._result(condition, [setup, problem])

    def finished(self, setup: int) -> dict[str, bool]:
        """For each problem with a final run, whether that gave an answer."""
        statement = f"SELECT problem, stop = ? FROM runs WHERE setup = ? AND {IS_FINAL}"
        return dict(self._execute(statement, [Stop.ANSWERED, setup]))

    def measures(self, setup: int) -> list[tuple[Any, ...]]:
        """For each run, its problem and then its `MEASURES`."""
        statement = f"SELECT problem, {', '.join(MEASURES)} FROM runs WHERE setup = ?"
        return self._execute(statement, [setup])

    def recordings(self, of_cuts: bool = False) -> list[Recording]:
        """Those of single searches, or else of runs with `--cuts`, oldest first."""
        rows = self._execute(
            "SELECT artefacts.id, problem, proof_length, processed FROM artefacts"
            " JOIN runs USING (setup, problem) JOIN setups ON setups.id = setup"
            " WHERE typeof(recording) = 'blob' AND (instr(description, '\"--cuts\"') > 0) = ?"
            " ORDER BY artefacts.id",
            [of_cuts],
        )
        return [Recording(*row) for row in rows]

    def recording(self, number: int) -> bytes:
        return bytes(self._execute("SELECT recording FROM artefacts WHERE id = ?", [number])[0][0])

    def recorded_run(self, number: int) -> Result:
        result = self._result("id = ?", [number])
        assert result
        return result

    def forget_recordings(self, numbers: Iterable[int]) -> None:
        with self.transaction():
            for number in numbers:
                self._execute("UPDATE artefacts SET recording = NULL WHERE id = ?", [number])

    def put_problem(self, problem: Problem) -> None:
        """Keep its text under its digest, and each included file once, under that file's name."""
        bundle = problem.load()
        with self.transaction():
            self.put_file(File(problem.digest, bundle.text), bundle.includes)
            for file in bundle.includes:
                self.put_file(file)

    def put_file(self, file: File, includes: Sequence[File] = ()) -> None:
        if not self._execute("SELECT 1 FROM files WHERE name = ?", [file.name]):
            names = " ".join(name for name, _ in includes)
            row = [file.name, names, zstd.compress(file.content)]
            self._execute("INSERT INTO files VALUES (?,?,?)", row)

    def bundle(self, name: str) -> Bundle | None:
        """A stored file with all that it includes, which problems share in memory too."""
        rows = self._execute("SELECT includes, content FROM files WHERE name = ?", [name])
        if not rows:
            return None
        names, content = rows[0]
        with self.guarded():
            for each in set(names.split()) - self.includes.keys():
                ((blob,),) = self._execute("SELECT content FROM files WHERE name = ?", [each])
                self.includes[each] = File(each, zstd.decompress(blob))
            includes = tuple(self.includes[each] for each in names.split())
            return Bundle(zstd.decompress(content), includes, tuple(names.split()))

    def put_benchmark(self, digest: str, plan: str) -> None:
        """One with the same digest becomes the latest again."""
        self._execute("REPLACE INTO benchmarks (digest, plan) VALUES (?, ?)", [digest, plan])

    def benchmark(self, back: int) -> str | None:
        """The latest plan, or the one so many before it."""
        statement = "SELECT plan FROM benchmarks ORDER BY id DESC LIMIT 1 OFFSET ?"
        return next((plan for (plan,) in self._execute(statement, [back])), None)

    def benchmark_with(self, digest: str) -> str | None:
        statement = "SELECT plan FROM benchmarks WHERE digest = ?"
        return next((plan for (plan,) in self._execute(statement, [digest])), None)
