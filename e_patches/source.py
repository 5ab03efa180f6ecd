"""The source of E 3.2.5 and PicoSAT. `python -m e_patches.source` prints the archives' paths.

A source distribution carries both. A checkout fetches them from the Debian mirror that apt uses,
unless the user names a copy of their own.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import urllib.request
from pathlib import Path

from e_patches.requirements import BuildError

UPSTREAM = Path(__file__).parent / "upstream"
SETTING = "LEMMATA_E_SOURCE"
E_ARCHIVE = "pool/main/e/eprover/eprover_3.2.5+ds.orig.tar.xz"
PICOSAT_ARCHIVE = "pool/main/p/picosat/picosat_965.orig.tar.gz"
SHA256 = {
    E_ARCHIVE: "a49af51a5d61596c172a60d6ab2607f66344ceb3926b2bd2f7a39fe8aec3346a",
    PICOSAT_ARCHIVE: "15169b4f28ba8f628f353f6f75a100845cdef4a2244f101a02b6e5a26e46a754",
}


def apt_mirrors() -> list[str]:
    """The repositories that apt is set up with, even if it has never fetched their lists."""
    if not shutil.which("apt-get"):
        return []
    command = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    uris = subprocess.run(command, capture_output=True, text=True).stdout.split()
    return sorted(set(uris), key=lambda uri: (not uri.endswith("/debian/"), uri))


def fetch(archive: str) -> Path:
    path = UPSTREAM / Path(archive).name
    if path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == SHA256[archive]:
        return path
    failures = []
    for mirror in apt_mirrors():
        try:
            with urllib.request.urlopen(mirror + archive, timeout=60) as response:
                content = response.read()
        except OSError as error:
            failures.append(f"{mirror}: {error}")
            continue
        if hashlib.sha256(content).hexdigest() == SHA256[archive]:
            UPSTREAM.mkdir(exist_ok=True)
            path.write_bytes(content)
            return path
        failures.append(f"{mirror}: wrong checksum")
    raise BuildError(
        f"cannot fetch {path.name} ({'; '.join(failures) or 'apt names no mirror'}). "
        "Install from Lemmata's source distribution, which carries it, "
        f"or set {SETTING} to a folder or archive with E 3.2.5's source."
    )


def extract(archive: Path, folder: Path) -> Path:
    """Unpack an archive of one folder, and return that."""
    with tarfile.open(archive) as tar:
        tar.extractall(folder, filter="tar")
        return folder / Path(tar.getnames()[0]).parts[0]


def unpack_source(tree: Path) -> None:
    """Make `tree` a fresh copy of E as its authors release it, with PicoSAT."""
    own_copy = os.environ.get(SETTING)
    if own_copy and not Path(own_copy).exists():
        raise BuildError(f"{SETTING} names {own_copy}, which does not exist")
    if own_copy and Path(own_copy).is_dir():
        shutil.copytree(own_copy, tree, symlinks=True, ignore=shutil.ignore_patterns("*.[oa]"))
    else:
        archive = Path(own_copy) if own_copy else fetch(E_ARCHIVE)
        extract(archive, tree.parent).rename(tree)
    version = tree / "PROVER/e_version.h"
    if not version.exists() or b'"3.2.5"' not in version.read_bytes():
        raise BuildError(f"{SETTING} must name the source of E 3.2.5")
    if not (tree / "CONTRIB/picosat-965").exists():
        extract(fetch(PICOSAT_ARCHIVE), tree / "CONTRIB")


if __name__ == "__main__":
    try:
        print(*map(fetch, SHA256), sep="\n")
    except BuildError as error:
        sys.exit(f"lemmata: {error}")
