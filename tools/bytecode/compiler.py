"""Picks the modules to ship and compiles them. This runs in Pyodide, in the build's folder."""

import ast
import json
import marshal
import sys
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from functools import cache
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple
from zipfile import ZipFile, ZipInfo

from compression import zstd  # type: ignore[import-not-found]

from tools.bytecode.imports import imported, statements, without_commands
from tools.bytecode.named_tuples import BASE, with_plain_tuples
from tools.bytecode.trimming import (
    EXCLUDED,
    FIRST_SCREEN,
    HIDDEN_IMPORTS,
    ONLY_IF_APP_IMPORTS,
    PACKAGES,
    SEED,
)
from tools.patches import STUBS, require_shipped

# An entry of a line table, as CPython's InternalDocs/code_objects.md describes them.
_EIGHT_ON_THE_SAME_LINE = b"\xef\x00"


class Source(NamedTuple):
    path: str
    code: bytes
    origin: str  # "stdlib", or the folder that it came in

    @property
    def name(self) -> str:
        return self.path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")

    @property
    def is_package(self) -> bool:
        return self.path.endswith("/__init__.py")


def main(started_with: list[str]) -> None:
    """`started_with` names the modules that Pyodide had imported when it was ready."""
    seed = {name: _sources()[name] for name in SEED}
    seed["sitecustomize"] = Source("sitecustomize.py", _read("tools/bytecode/loader.py"), "stdlib")
    _write_seed(seed.values())

    # The runtime is compiled first, so that its bytes do not depend on the app.
    pyodide = [name for name in started_with if name.startswith(("pyodide", "_pyodide"))]
    runtime = _reachable([*pyodide, "pyscript", *HIDDEN_IMPORTS])
    _write_bundle("runtime.bundle", runtime - {*SEED}, set(), {})

    ours = [name for name, source in _sources().items() if source.origin == "app"]
    _require_known_imports(ours)
    app = _reachable([*ours, *PACKAGES, *_lazy_imports_of_stdlib(ours)])
    require_shipped(runtime | app)
    app -= {*runtime, *SEED, "main"}
    roots = [name for name in ours if any(fnmatch(name, pattern) for pattern in FIRST_SCREEN)]
    first = app & _reachable(roots, in_functions=False)
    _write_bundle("app.bundle", first, app - first, _catalogues())


def _catalogues() -> dict[str, bytes]:
    """One file for each language, since each file costs a start time."""
    merged: dict[str, dict[str, object]] = {}
    for path in _paths("data", "*.json"):
        folder = path.rpartition("/")[0]
        merged.setdefault(f"{folder}/all.json", {}).update(json.loads(_read(f"data/{path}")))
    return {
        path: json.dumps(words, ensure_ascii=False, separators=(",", ":")).encode()
        for path, words in merged.items()
    }


@cache
def _sources() -> dict[str, Source]:
    with ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as stdlib:
        found = [
            Source(path, stdlib.read(path), "stdlib")
            for path in stdlib.namelist()
            if path.endswith(".py")
        ]
    for origin in ("pyscript", "packages", "app"):
        found += [
            Source(path, _read(f"{origin}/{path}"), origin) for path in _paths(origin, "*.py")
        ]
    found.append(Source(f"{BASE}.py", _read(f"tools/bytecode/{BASE}.py"), "app"))
    return {
        source.name: source._replace(code=STUBS.get(source.name, source.code)) for source in found
    }


def _is_shipped(name: str) -> bool:
    return name in _sources() and name not in EXCLUDED


@cache
def _tree(name: str) -> ast.Module:
    source = _sources()[name]
    tree = ast.parse(source.code, source.path)
    return with_plain_tuples(tree) if source.origin == "app" else tree


@cache
def _imports(name: str, *, in_functions: bool) -> tuple[str, ...]:
    source = _sources()[name]
    package = name if source.is_package else name.rpartition(".")[0]
    tree = _tree(name) if source.origin == "app" else without_commands(_tree(name))
    return tuple(imported(tree, package, in_functions=in_functions))


def _reachable(names: Iterable[str], *, in_functions: bool = True) -> set[str]:
    """Those modules and all that they import. Imports inside functions count only in the app."""
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if name not in found and _is_shipped(name):
            found.add(name)
            waiting.append(name.rpartition(".")[0])
            ours = _sources()[name].origin == "app"
            wanted = _imports(name, in_functions=ours and in_functions)
            waiting += wanted if ours else _without_optional(wanted)
    return found


def _without_optional(names: Iterable[str]) -> Iterator[str]:
    return (name for name in names if name.partition(".")[0] not in ONLY_IF_APP_IMPORTS)


def _lazy_imports_of_stdlib(ours: list[str]) -> Iterator[str]:
    """Imports inside the functions of the standard modules that the app and its packages use."""
    if any(b"strptime" in _sources()[name].code for name in ours):
        yield "_strptime"  # imported from C
    callers = [name for name in _reachable(ours) if _sources()[name].origin != "stdlib"]
    for caller in callers:
        origin = _sources()[caller].origin
        if origin == "pyscript":
            continue
        for name in filter(_is_shipped, _imports(caller, in_functions=origin == "app")):
            if _sources()[name].origin == "stdlib":
                yield from _without_optional(_imports(name, in_functions=True))


def _require_known_imports(ours: list[str]) -> None:
    """Fail the build if the app imports a module that the browser would not find."""
    provided = {*sys.builtin_module_names, "js"}
    for name in ours:
        for wanted in _imports(name, in_functions=True):
            top = wanted.partition(".")[0]
            if wanted in STUBS or not (top in provided or _is_shipped(top)):
                raise ModuleNotFoundError(f"{name} imports {wanted}, which is not shipped")


def _compile(source: Source) -> bytes:
    # The app keeps its asserts.
    is_ours = source.origin == "app"
    code = _trimmed(_tree(source.name)) if is_ours else source.code
    optimize = 0 if is_ours else 2
    compiled = compile(code, source.path, "exec", dont_inherit=True, optimize=optimize)
    return marshal.dumps(_short_named(compiled) if is_ours else _without_lines(compiled))


def _without_lines(code: CodeType) -> CodeType:
    """A traceback then has the line where a library's function begins. That saves 30 kB."""
    inner = (_without_lines(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    table = _EIGHT_ON_THE_SAME_LINE * (len(code.co_code) // 16 + 1)
    return code.replace(co_consts=tuple(inner), co_linetable=table)


def _short_named(code: CodeType) -> CodeType:
    """Tracebacks show only a function's own name, and the qualified ones are 11 kB."""
    inner = (_short_named(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_consts=tuple(inner), co_qualname=code.co_name)


def _trimmed(tree: ast.Module) -> ast.Module:
    """Without docstrings, and without the annotations of functions, which are over 40 kB.

    Actions keep theirs, as an event's arguments are checked against them.
    """
    for node in statements(tree):
        if isinstance(node, ast.Module | ast.FunctionDef) and ast.get_docstring(node, clean=False):
            node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
        # A dataclass without a docstring is slow to generate one.
        if isinstance(node, ast.ClassDef) and ast.get_docstring(node, clean=False):
            node.body[0] = ast.fix_missing_locations(
                ast.copy_location(ast.Expr(ast.Constant("-")), node.body[0])
            )
        if isinstance(node, ast.FunctionDef) and not _is_action(node):
            node.returns, given = None, node.args
            for argument in (
                *given.posonlyargs,
                *given.args,
                *given.kwonlyargs,
                given.vararg,
                given.kwarg,
            ):
                if argument:
                    argument.annotation = None
    return tree


def _is_action(function: ast.FunctionDef) -> bool:
    return "Action" in map(ast.unparse, function.decorator_list)


def _write_seed(sources: Iterable[Source]) -> None:
    header = MAGIC_NUMBER + bytes(12)  # no flags, time or size: there is no source to compare
    with ZipFile("seed.zip", "w") as archive:
        for source in sources:
            archive.writestr(ZipInfo(f"{source.path}c"), header + _compile(source))


def _write_bundle(file: str, first: set[str], later: set[str], data: dict[str, bytes]) -> None:
    """loader.py says what a bundle is."""
    modules, rest = _compiled(first), _compiled(later)
    prefix = b"".join(code for _, code in modules.values())
    Path(file).write_bytes(_pack((modules, data, (list(rest), _pack(rest, prefix)))))


def _pack(value: Any, prefix: bytes = b"") -> bytes:
    known = zstd.ZstdDict(prefix, is_raw=True).as_prefix if prefix else None
    return bytes(zstd.compress(marshal.dumps(value), level=19, zstd_dict=known))


def _compiled(names: set[str]) -> dict[str, tuple[str, bytes]]:
    return {
        name: (_sources()[name].path, _compile(_sources()[name]))
        for name in sorted(names)
        if FrozenImporter.find_spec(name) is None
    }


def _paths(folder: str, pattern: str) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob(pattern))


def _read(path: str) -> bytes:
    return Path(path).read_bytes()
