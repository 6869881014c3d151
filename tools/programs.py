"""Find the programs that the build and the tests run, and install the tests' where missing."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path


def find(program: str) -> str | None:
    """Servers are installed where only root's PATH looks."""
    return shutil.which(program) or shutil.which(program, path="/usr/sbin:/usr/local/sbin")


def node() -> str:
    return shutil.which("node") or sys.exit("The build needs Node, which is not on the PATH.")


def esbuild(node_modules: Path) -> str:
    """The program itself, from this system's package.

    On Windows the one in `.bin` is a batch file, and cmd.exe would read the JSON in its arguments.
    """
    folders = [*node_modules.glob("@esbuild/*"), *node_modules.glob("@esbuild/*/bin")]
    found = shutil.which("esbuild", path=os.pathsep.join(map(str, folders)))
    return found or sys.exit("The build needs esbuild. Install it with: npm ci --include=dev")


def _missing(packages: Mapping[str, str]) -> dict[str, str]:
    return {name: package for name, package in packages.items() if not find(name)}


def _install(packages: list[str]) -> None:
    sudo = ["sudo"] if shutil.which("sudo") and os.geteuid() != 0 else []
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "Acquire::Retries=3"]
    for command in (["update"], ["install", "-y", "--no-install-recommends", *packages]):
        print("Installing: apt-get", *command, flush=True)
        subprocess.run([*apt, *command], check=False)  # what is still missing is the judge


def ensure_installed(packages: Mapping[str, str], who: str) -> None:
    """`packages` has each program, with the package that holds it."""
    has_apt = bool(shutil.which("apt-get"))
    if _missing(packages) and has_apt:
        _install(list(_missing(packages).values()))
    if missing := _missing(packages):
        cause = "apt-get could not install them" if has_apt else "this system has no apt-get"
        sys.exit(
            f"{who} need these programs, and {cause}: {', '.join(missing)}.\n"
            f"Put them on the PATH, or use Debian, which has them in {' '.join(missing.values())}."
        )
