"""Puts E into the distributions: its source into the one, its binaries into a wheel."""

import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildProver(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name == "sdist":
            self.add_source(build_data)
        else:
            self.add_binaries(build_data)

    def add_source(self, build_data: dict[str, Any]) -> None:
        for archive in self.run_module("e_patches.source").splitlines():
            build_data["force_include"][archive] = f"e_patches/upstream/{Path(archive).name}"

    def add_binaries(self, build_data: dict[str, Any]) -> None:
        with ThreadPoolExecutor(1) as thread:
            kernels = thread.submit(self.run_module, "lemmata.precompile")
            for variant in ("patched", "higher-order"):
                binary = self.run_module("e_patches.build", variant)
                build_data["shared_scripts"][binary] = Path(binary).name
            kernels.result()
        build_data["artifacts"].append("/lemmata/sidecar/compiled")
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{sysconfig.get_platform().replace('-', '_')}"

    def run_module(self, *arguments: str) -> str:
        command = [sys.executable, "-m", *arguments]
        done = subprocess.run(command, cwd=self.root, stdout=subprocess.PIPE, text=True)
        if done.returncode:
            sys.exit(done.returncode)
        return done.stdout.strip()
