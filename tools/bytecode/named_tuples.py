"""Rewrites Próba's NamedTuples as plain classes, whose base is in `named_tuple_base.py`.

`typing.NamedTuple` compiles a constructor and evaluates the annotations as each class is defined.
Here the build writes the constructor, and annotations wait until they are read.
Gain: 10% of a start.
"""

import ast

from tools.bytecode.imports import statements

BASE = "named_tuple_base"


def with_plain_tuples(tree: ast.Module) -> ast.Module:
    classes = [
        node
        for node in statements(tree)
        if isinstance(node, ast.ClassDef) and "NamedTuple" in map(ast.unparse, node.bases[:1])
    ]
    for node in classes:
        node.bases[0] = ast.copy_location(ast.Name("_Fields", ast.Load()), node.bases[0])
        node.body += _at(node, f"__slots__ = ()\n{_constructor(node)}")
    if classes:
        tree.body[:0] = _at(classes[0], f"from {BASE} import Fields as _Fields")
    return tree


def _constructor(node: ast.ClassDef) -> str:
    """A default is the class's attribute of that name."""
    fields = {
        ast.unparse(line.target): line.value
        for line in node.body
        if isinstance(line, ast.AnnAssign)
    }
    parameters = "".join(f", {name}={name}" if fields[name] else f", {name}" for name in fields)
    values = "".join(f"{name}, " for name in fields)
    return f"def __new__(_cls{parameters}): return tuple.__new__(_cls, ({values}))"


def _at(place: ast.stmt, code: str) -> list[ast.stmt]:
    parsed = ast.parse(code)
    for node in ast.walk(parsed):
        ast.copy_location(node, place)
    return parsed.body
