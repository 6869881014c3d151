"""Runs pytest in the site's own Python. boot.js starts this, and mounts the folders.

pytest and the tests need modules and codecs that the site does not ship. They get them on loan,
and Próba is refused them.
"""

import builtins
import codecs
import encodings.aliases
import os
import sys
from importlib import import_module
from importlib.machinery import PathFinder

import sitecustomize

STDLIB = "/pyodide/python_stdlib.zip"
LENDERS = (STDLIB, "/packages", "/project")

lent = set()


def is_for_proba():
    """Whether the nearest caller that is Próba or a test is Próba."""
    frame = sys._getframe()
    while frame:
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package in ("proba", "tests", "tools"):
            return package == "proba"
        frame = frame.f_back
    return False


class Lender:
    """The last of the importers, and so asked only for what the site does not have."""

    def find_spec(self, name, path, target=None):
        if name.startswith("encodings.") or is_for_proba():
            return None
        package = name.split(".")[:-1]
        spec = PathFinder.find_spec(name, ["/".join([home, *package]) for home in LENDERS])
        if spec:
            lent.add(name)
        return spec


def refuse_lent_modules(load=builtins.__import__):
    """What has been lent is in `sys.modules`, where an import finds it without any importer."""

    def load_unless_lent(name, globals=None, locals=None, fromlist=(), level=0):
        names = {name, name.partition(".")[0], *(f"{name}.{part}" for part in fromlist or ())}
        if not level and names & lent and is_for_proba():
            raise ModuleNotFoundError(f"{name} is not shipped", name=name)
        return load(name, globals, locals, fromlist, level)

    builtins.__import__ = load_unless_lent


def lend_codec(name):
    """Python remembers each codec that it has found, so the refusal has to be in the codec."""
    name = encodings.normalize_encoding(name)
    name = encodings.aliases.aliases.get(name, name)
    spec = PathFinder.find_spec(f"encodings.{name}", [f"{STDLIB}/encodings"])
    if spec is None or is_for_proba():
        return None
    module = {"__name__": spec.name}
    exec(spec.loader.get_code(spec.name), module)
    codec = module["getregentry"]()

    def guarded(function):
        def call(*arguments, **options):
            if is_for_proba():
                raise LookupError(f"unknown encoding: {name}")
            return function(*arguments, **options)

        return call

    parts = ("encode", "decode", "incrementalencoder", "incrementaldecoder")
    return codecs.CodecInfo(name=name, **{part: guarded(getattr(codec, part)) for part in parts})


class Anything:
    """Stands in for Hypothesis, far enough for a module of tests to be imported."""

    def __getattr__(self, name):
        if name.startswith("_") or name == "pytestmark":
            raise AttributeError(name)
        return self

    def __call__(self, *arguments, **options):
        return self

    __or__ = __ror__ = __call__


def main(arguments):
    sys.dont_write_bytecode = True
    sys.meta_path.append(Lender())
    refuse_lent_modules()
    codecs.register(lend_codec)
    for name in ("hypothesis", "hypothesis.strategies", "hypothesis.stateful"):
        sys.modules[name] = Anything()
    del sitecustomize.importer.modules["html"]  # the site has only a stub
    sys.path.remove("")  # or the project's folder would be a source of modules for all
    os.chdir("/project")
    sys.modules["tests.ui.element"] = import_module("tests.bundle.element")
    return int(import_module("pytest").main(list(arguments)))
