"""All the Python that the browser runs, as bytecode from Pyodide's own compiler."""

import subprocess
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tools import programs, vendor
from tools.bytecode.trimming import PACKAGES
from tools.files import Files, digest, read_tree, write_tree
from tools.paths import NODE_MODULES, ROOT

_DESKTOP_ONLY = "proba/cli"
_HERE = Path(__file__).parent
# Compiling is most of a build, so its result is kept under a hash of all that goes into it.
_CACHE = ROOT / "build/bytecode"
_OUTPUTS = ("seed.zip", "runtime.bundle", "app.bundle")


class Bytecode(NamedTuple):
    """Only `app` depends on our code, so an update leaves the other two in the cache."""

    seed: bytes  # a zip of what Python imports before it can read a bundle
    runtime: bytes  # what Pyodide and PyScript import
    app: bytes  # Próba, its catalogues, its packages and the rest of the standard library in use


def compile_python() -> Bytecode:
    ours = read_tree(ROOT / "py", "proba/**/*.py") | read_tree(ROOT / "py", "main.py")
    inputs = {
        "app": {path: code for path, code in ours.items() if not path.startswith(_DESKTOP_ONLY)},
        "data": read_tree(ROOT / "static", "locales/*/*"),
        "packages": {path: code for name in PACKAGES for path, code in _package(name).items()},
        "pyscript": read_tree(NODE_MODULES / "@pyscript/core/src/stdlib", "pyscript/*.py"),
        "tools": read_tree(ROOT / "tools", "patches.py"),
        "tools/bytecode": read_tree(_HERE, "[a-z]*.*"),
    }
    contents = (name.encode() + code for files in inputs.values() for name, code in files.items())
    kept = _CACHE / digest(vendor.version("pyodide").encode(), *contents)
    if not kept.exists():
        _compile(inputs, kept)
    return Bytecode(*((kept / name).read_bytes() for name in _OUTPUTS))


def _compile(inputs: dict[str, Files], kept: Path) -> None:
    _CACHE.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=_CACHE.parent) as temporary:
        work = Path(temporary)
        for folder, files in inputs.items():
            write_tree(work / folder, files)
        subprocess.run([programs.node(), _HERE / "in_pyodide.js", work], check=True)
        write_tree(work / "made", {name: (work / name).read_bytes() for name in _OUTPUTS})
        with suppress(OSError):  # a build beside this one was first
            (work / "made").rename(kept)


def _package(name: str) -> Files:
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(name)
    return read_tree(Path(spec.origin).parent.parent, f"{name}/**/*.py")
