"""An endpoint is where a sidecar listens, so that only this user's provers can connect.

A local one (`ipc://FILE`) is a Unix socket that only its owner can open, with a lock beside it.
A TCP one needs CURVE keys on both sides.
"""

import fcntl
import os
import socket
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import zmq
lazy from zmq.auth.thread import ThreadAuthenticator

from lemmata.errors import ExitCode, LemmataError
from lemmata.files import private_folder, write_whole
from lemmata.sidecar.wire import MAX_FRAME_BYTES, VERSION

Socket = zmq.Socket[bytes]

KEY_HEADER = [b"lemmata-keys", b"1"]
KEY_LENGTH = 40
SIDECAR_KEY_FILE = "sidecar.key"
PROVER_KEY_FILE = "prover.key"

LINGER_MILLISECONDS = 500


def default_endpoint() -> str:
    return f"ipc://{private_folder()}/sidecar-{VERSION}.sock"


class Endpoint(ABC):
    @contextmanager
    def router(self) -> Iterator[Socket]:
        with zmq.Context() as context, context.socket(zmq.ROUTER) as router:
            router.linger = LINGER_MILLISECONDS
            router.maxmsgsize = MAX_FRAME_BYTES
            router.router_mandatory = router.router_handover = True
            # A prover has one request under way, so a longer queue is a client that floods us.
            router.rcvhwm = 4
            with self.bound(router):
                yield router

    @abstractmethod
    def bound(self, router: Socket) -> AbstractContextManager[None]: ...

    def is_lost(self) -> bool:
        """No new prover can find this endpoint any more."""
        return False


class LocalEndpoint(Endpoint):
    """The listening socket is ours and not ZeroMQ's, so that it outlasts a router and a fork."""

    def __init__(self, listener: socket.socket, lock: int) -> None:
        self.listener = listener
        self.lock = lock

    @contextmanager
    def bound(self, router: Socket) -> Iterator[None]:
        # Provers take the process that last called `listen` for the sidecar.
        self.listener.listen(socket.SOMAXCONN)
        router.use_fd = os.dup(self.listener.fileno())
        router.bind("ipc://listener")
        yield

    def is_lost(self) -> bool:
        return not os.fstat(self.lock).st_nlink


@contextmanager
def short_path(path: Path) -> Iterator[Path]:
    """Another path to a file or folder, as the address of a socket holds only 107 bytes."""
    descriptor = os.open(path, os.O_PATH)
    try:
        yield Path(f"/proc/self/fd/{descriptor}")
    finally:
        os.close(descriptor)


def bind_privately(listener: socket.socket, path: Path) -> None:
    """The socket appears under its name only once it is private and listens."""
    with short_path(path.parent) as folder:
        unnamed = folder / f".{os.urandom(8).hex()}"
        listener.bind(str(unnamed))
        unnamed.chmod(0o600)
        listener.listen(socket.SOMAXCONN)
        unnamed.replace(path)


def listening_process(path: Path) -> int:
    """Raises OSError if there is none."""
    with short_path(path) as address, socket.socket(socket.AF_UNIX) as probe:
        probe.setblocking(False)
        probe.connect(str(address))
        return probe.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED)


def lock_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.lock")


def models_at(path: Path) -> list[str]:
    return os.fsdecode(lock_of(path).read_bytes()).splitlines()


@contextmanager
def local_endpoint(path: Path, models: list[Path]) -> Iterator[LocalEndpoint]:
    """The lock keeps a second sidecar away, and lists the models for `lemmata status`."""
    if path.exists() and not path.is_socket():
        raise LemmataError(f"{path} exists and is not a socket", ExitCode.FILE)
    with ExitStack() as stack:
        lock = os.open(lock_of(path), os.O_CREAT | os.O_WRONLY | os.O_NOFOLLOW, 0o600)
        stack.callback(os.close, lock)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise LemmataError(f"a sidecar already serves {path}", ExitCode.SYSTEM) from None
        listener = stack.enter_context(socket.socket(socket.AF_UNIX))
        listener.setblocking(False)
        endpoint = LocalEndpoint(listener, lock)
        try:
            os.ftruncate(lock, 0)
            os.write(lock, b"".join(os.fsencode(model.stem) + b"\n" for model in models))
            bind_privately(listener, path)
            yield endpoint
        finally:
            if not endpoint.is_lost():
                path.unlink(missing_ok=True)
                lock_of(path).unlink(missing_ok=True)


class Keys(NamedTuple):
    """A key file holds the other side's public key, then its own public and secret keys."""

    peer: bytes
    public: bytes
    secret: bytes

    def callback(self, _domain: str, key: bytes) -> bool:
        """pyzmq's authenticator asks this whether a client may connect."""
        return key == self.peer


def key_folder() -> Path:
    return Path(os.environ.get("LEMMATA_KEYS") or Path.home() / ".config/lemmata")


def make_keys(folder: Path) -> None:
    if (folder / SIDECAR_KEY_FILE).exists() or (folder / PROVER_KEY_FILE).exists():
        raise LemmataError(
            f"{folder} has keys already; delete them to make new ones", ExitCode.FILE
        )
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    sidecar, prover = zmq.curve_keypair(), zmq.curve_keypair()
    for name, own, peer in (SIDECAR_KEY_FILE, sidecar, prover), (PROVER_KEY_FILE, prover, sidecar):
        write_whole(folder / name, b" ".join([*KEY_HEADER, peer[0], *own]) + b"\n", mode=0o600)


def read_sidecar_keys() -> Keys:
    path = key_folder() / SIDECAR_KEY_FILE
    if not path.exists():
        raise LemmataError(f"a TCP endpoint needs {path}: run `lemmata keys`", ExitCode.FILE)
    fields = path.read_bytes().split()
    if fields[:2] != KEY_HEADER or [len(key) for key in fields[2:]] != [KEY_LENGTH] * 3:
        raise LemmataError(f"{path} is not a key file that `lemmata keys` made")
    return Keys(*fields[2:])


class TcpEndpoint(Endpoint):
    def __init__(self, address: str) -> None:
        self.address = address
        self.keys = read_sidecar_keys()

    @contextmanager
    def bound(self, router: Socket) -> Iterator[None]:
        authenticator = ThreadAuthenticator(router.context)
        authenticator.start()
        try:
            authenticator.configure_curve_callback(credentials_provider=self.keys)
            router.curve_server = True
            router.curve_publickey, router.curve_secretkey = self.keys.public, self.keys.secret
            try:
                router.bind(self.address)
            except zmq.ZMQError as error:
                message = f"cannot listen on {self.address}: {os.strerror(error.errno or 0)}"
                raise LemmataError(message, ExitCode.SYSTEM) from error
            yield
        finally:
            authenticator.stop()


@contextmanager
def open_endpoint(address: str, models: list[Path]) -> Iterator[Endpoint]:
    scheme, _, rest = address.partition("://")
    # An abstract (@) socket has no permissions, and a wildcard no name that a prover could use.
    if scheme == "ipc" and rest and rest[0] not in "@*":
        with local_endpoint(Path(rest), models) as endpoint:
            yield endpoint
    elif scheme == "tcp" and rest:
        yield TcpEndpoint(address)
    else:
        raise LemmataError(f"{address} is neither ipc://FILE nor tcp://HOST:PORT", ExitCode.USAGE)
