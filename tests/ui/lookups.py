"""The catalogue keys that the source looks up, found by reading it."""

import ast
import re
from collections import defaultdict

from proba import registry
from tools.paths import ROOT

SHARED = ""  # the scope of the keys that are no game's
DOTTED = re.compile(r"[a-z_]+\.([\w.]|\{\})+")

_FUNCTIONS = (ast.FunctionDef, ast.Lambda)
_BLOCKS = (ast.Module, *_FUNCTIONS, ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp)
_NODES = defaultdict(list)  # by type
_CALLS = defaultdict(list)  # by the last name of what is called
_BOUND = defaultdict(list)  # what a name is given, by block and name


def _last_name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _index(node, path, game, blocks=(), parent=None):
    node.path, node.game, node.blocks, node.parent = path, game, blocks, parent
    _NODES[type(node)].append(node)
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id="h"))):
            pass  # `h.label(...)` is not `form.label(...)`
        case ast.Call(func=func):
            _CALLS[_last_name(func)].append(node)
        case ast.arg(arg=name):
            _BOUND[blocks[0], name].append(node)
        case (
            ast.Assign(targets=[target], value=value)
            | ast.AnnAssign(target=target, value=ast.expr() as value)
            | ast.NamedExpr(target=target, value=value)
            | ast.For(target=ast.Name() as target, iter=value)
            | ast.comprehension(target=ast.Name() as target, iter=value)
        ):
            _bind(blocks[0], target, value)
        case ast.comprehension(target=target, iter=ast.Call(func=ast.Name(id="zip"), args=columns)):
            _bind(blocks[0], target, node.iter, columns)
        case ast.For(target=target) | ast.comprehension(target=target):
            _bind(blocks[0], target, node)
    inner = (node, *blocks) if isinstance(node, _BLOCKS) else blocks
    for child in ast.iter_child_nodes(node):
        _index(child, path, game, inner, node)


def _bind(block, target, value, parts=()):
    if isinstance(target, ast.Name):
        _BOUND[block, target.id].append(value)
    elif isinstance(target, ast.Tuple):
        parts = value.elts if isinstance(value, ast.Tuple) else parts
        for at, name in enumerate(target.elts):
            _bind(block, name, parts[at] if len(parts) == len(target.elts) else value)


for _path in (*(ROOT / "py").rglob("*.py"), *(ROOT / "tools").rglob("*.py")):
    _package = ".".join(_path.parent.relative_to(ROOT).parts[1:4])
    _game = next((game for game, name in registry.PACKAGES.items() if name == _package), None)
    _index(ast.parse(_path.read_text("utf-8")), _path, _game)


def _given_to(parameter):
    """What the callers of a function pass for one of its parameters."""
    function = parameter.blocks[0]
    name, is_method = getattr(function, "name", ""), isinstance(function.parent, ast.ClassDef)
    is_local = name.startswith("_") or len(function.blocks) > 1
    positional = [*function.args.posonlyargs, *function.args.args][is_method:]
    for call in _CALLS[name]:
        owner = getattr(call.func, "value", None)
        is_in_module = owner is None or _last_name(owner) == function.path.stem
        if not (owner if is_method else is_in_module) or (is_local and call.path != function.path):
            continue
        yield from (word.value for word in call.keywords if word.arg == parameter.arg)
        if parameter is function.args.vararg:
            yield from call.args[len(positional) :]
        elif parameter in positional:
            yield from call.args[positional.index(parameter) :][:1]


def _origins(node, seen=()):
    """The expressions that a value can come from, through conditions, variables and calls."""
    match node:
        case ast.IfExp(body=first, orelse=second):
            earlier = [first, second]
        case ast.BoolOp(values=earlier) | ast.Tuple(elts=earlier) | ast.List(elts=earlier):
            pass
        case ast.Dict(keys=keys):
            earlier = [key for key in keys if key]
        case ast.Call(func=ast.Attribute(attr="get") as campaign, args=[_, default]):
            earlier = [campaign, default]
        case ast.Starred(value=value):
            earlier = [value]
        case ast.Name(id=name):
            earlier = next(filter(None, (_BOUND.get((at, name)) for at in node.blocks)), [])
        case ast.arg(annotation=ast.Name(id="Translator")) if node.game:
            earlier = []  # a game is always given its own
        case ast.arg():
            earlier = list(_given_to(node))
        case _:
            earlier = []
    if not earlier or node in seen:
        yield node
    else:
        for each in earlier:
            yield from _origins(each, (*seen, node))


def _spellings(node):
    """Each string that a value can be, with `{}` for what is not known, and whose game it is."""
    for origin in _origins(node):
        if isinstance(origin, ast.Constant) and isinstance(origin.value, str):
            yield origin.value, origin.game
        elif isinstance(origin, ast.JoinedStr):
            holes = [part.value for part in origin.values if isinstance(part, ast.FormattedValue)]
            for filling, game in _spellings(holes[0]) if len(holes) == 1 else [("{}", None)]:
                parts = (p.value if isinstance(p, ast.Constant) else filling for p in origin.values)
                yield "".join(parts), game or origin.game
        else:
            yield "{}", origin.game


def _translators(callee):
    """For each translator that this can be, whether it is a game's."""
    for origin in _origins(callee):
        match origin:
            case ast.Call(func=ast.Attribute(attr="within")):
                yield True
            case ast.Attribute(attr="shared"):
                yield False
            case ast.Attribute(attr="text", value=owner):
                yield _last_name(owner) == "form" or _class_of(owner) == "Form"
            case ast.arg(annotation=ast.Name(id="Translator")):
                yield bool(origin.game)


def _class_of(node):
    """The class that a parameter is said to be, or that `self` is."""
    for block in node.blocks if isinstance(node, ast.Name) else ():
        for given in _BOUND.get((block, node.id), ()):
            if isinstance(given, ast.arg):
                return block.parent.name if node.id == "self" else _last_name(given.annotation)
    return None


def _python_lookups():
    direct = set()
    for call in (call for call in _NODES[ast.Call] if call.args):
        for is_games in set(_translators(call.func)):
            direct.update(_origins(call.args[0]))
            for key, game in _spellings(call.args[0]):
                # A key with no fixed part is known by the function that looks it up.
                key = f"{{}} in {call.blocks[-2].name}" if key == "{}" else key
                games = [call.game or game] if call.game or game else registry.PACKAGES
                yield from ((scope, key, call) for scope in (games if is_games else [SHARED]))
    # A game's reasons travel in results, so any other dotted string of a game counts as a key.
    for node in (*_NODES[ast.Constant], *_NODES[ast.JoinedStr]):
        if node.game and node not in direct and not isinstance(node.parent, ast.JoinedStr):
            keys = (key for key, _ in _spellings(node) if DOTTED.fullmatch(key))
            yield from ((node.game, key, node) for key in keys)
    # The build reads messages as `words(language)[key]`.
    for node in _NODES[ast.Subscript]:
        if node.path.is_relative_to(ROOT / "tools"):
            for origin in _origins(node.value):
                if isinstance(origin, ast.Call) and _last_name(origin.func) == "words":
                    yield from ((SHARED, key, node) for key, _ in _spellings(node.slice))


def python_lookups():
    """Where each scope and key is looked up. A key that is built at run time has `{}` in it."""
    return {
        (scope, key): f"{node.path.relative_to(ROOT)}:{node.lineno}"
        for scope, key, node in _python_lookups()
    }


def script_strings(folder):
    """The strings in a folder of scripts that are given as a key, or look like one."""
    for path in (ROOT / folder).rglob("*.js"):
        source = re.sub(r"\$\{[^}]*\}", "{}", path.read_text("utf-8"))
        yield from re.findall(r'(?:\b(?:say|button|notice|fail)\(|\bkey: )\s*["`](.*?)["`]', source)
        yield from filter(DOTTED.fullmatch, re.findall(r'["`]([\w.{}]+)["`]', source))


def strings(nodes):
    return {text for node in nodes for text, _ in _spellings(node)} - {"{}", ""}


def calls(name, game=None):
    return [call for call in _CALLS[name] if game in (None, call.game)]


def keywords(call):
    return {word.arg: word.value for word in call.keywords if word.arg}


def passed(name, position, keyword, game=None):
    """The strings that the source gives for one parameter of a function or class."""
    given = (keywords(call).get(keyword) or call.args[position] for call in calls(name, game))
    return strings(given)


def returned(name, game=None):
    """The strings, or the keys of the dicts, that the functions of this name return."""
    return strings(
        node.value
        for node in _NODES[ast.Return]
        if node.value and node.blocks[0].name == name and game in (None, node.game)
    )


def assigned(name):
    """The strings anywhere in what the variables of this name are given."""
    values = (value for (_, bound), given in _BOUND.items() if bound == name for value in given)
    nodes = (node for value in values for node in ast.walk(value))
    return strings(node for node in nodes if isinstance(node, ast.Constant))
