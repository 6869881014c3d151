"""Which modules a piece of Python can import, read from its syntax tree."""

import ast
from collections.abc import Iterator
from importlib.util import resolve_name

# Functions that only run when a module of the standard library is used as a command.
_COMMANDS = {"main", "_main", "test", "_test"}
_NEVER_TRUE = ("TYPE_CHECKING", "__name__ == '__main__'")


def imported(tree: ast.AST, package: str, *, in_functions: bool) -> Iterator[str]:
    """Absolute names. `from a import b` gives `a` and `a.b`, as `b` may be a module."""
    if isinstance(tree, ast.Import):
        yield from (alias.name for alias in tree.names)
    elif isinstance(tree, ast.ImportFrom):
        module = resolve_name("." * tree.level + (tree.module or ""), package)
        yield module
        yield from (f"{module}.{alias.name}" for alias in tree.names)
    elif in_functions or not isinstance(tree, ast.FunctionDef | ast.AsyncFunctionDef):
        for child in _live_statements(tree):
            yield from imported(child, package, in_functions=in_functions)


def statements(tree: ast.AST) -> Iterator[ast.AST]:
    """As `ast.walk`, but far quicker, since it enters no expression."""
    yield tree
    for child in _live_statements(tree):
        yield from statements(child)


def without_commands(tree: ast.Module) -> ast.Module:
    body = [
        node
        for node in tree.body
        if not (isinstance(node, ast.FunctionDef) and node.name in _COMMANDS)
    ]
    return ast.Module(body, [])


def _live_statements(tree: ast.AST) -> Iterator[ast.AST]:
    if isinstance(tree, ast.If) and ast.unparse(tree.test).endswith(_NEVER_TRUE):
        yield from tree.orelse
        return
    for block in ("body", "handlers", "cases", "orelse", "finalbody"):
        yield from getattr(tree, block, ())
