"""Imports modules from the bundles. The browser's Python runs this as `sitecustomize`.

Modules are looked up in a dict, since Pyodide's file system is slow. A bundle is three things,
marshalled and packed with Zstandard: the modules of the first screen, data files, and the other
modules, which are packed once more and stay so until one of them is imported. They have much in
common with the first, whose code is the prefix that they are packed against.
This file can import only modules that are built into Python.
"""
# ruff: noqa: PTH103, PTH107, PTH120, PTH123, PTH208

import gc
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec

from _zstd import ZstdDecompressor, ZstdDict  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

BUNDLES = "/bundles"  # static/js/start/interpreter.js puts them there
# Imported at a start, but not used then. Each runs when it is first read from. Gain: 4% of a start.
DEFERRED = ("_colorize", "base64", "codeop", "inspect")


def unpack(packed: bytes, prefix: bytes = b"") -> "Any":
    known = ZstdDict(prefix, is_raw=True).as_prefix if prefix else None
    return marshal.loads(ZstdDecompressor(known).decompress(packed))


class BundleImporter:
    def __init__(self) -> None:
        self.modules: dict[str, tuple[str, bytes]] = {}
        # By the name of each module in it, with the names of its bundle's first modules.
        self.packed: dict[str, tuple[bytes, list[str]]] = {}

    def add(self, bundle: str) -> None:
        """Take in a bundle's modules, and write its data files to the working folder."""
        with open(bundle, "rb") as file:
            modules, data, (later, packed) = unpack(file.read())
        os.remove(bundle)
        self.modules |= modules
        self.packed |= dict.fromkeys(later, (packed, list(modules)))
        for folder in {os.path.dirname(path) for path in data}:
            os.makedirs(folder, exist_ok=True)
        for path, content in data.items():
            with open(path, "wb") as file:
                file.write(content)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name in self.packed:
            packed, first = self.packed[name]
            self.modules |= unpack(packed, b"".join(self.modules[key][1] for key in first))
            self.packed = {
                key: later for key, later in self.packed.items() if key not in self.modules
            }
        if name not in self.modules:
            return None
        origin, _ = self.modules[name]
        return ModuleSpec(name, self, origin=origin, is_package=origin.endswith("/__init__.py"))  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        module.__file__, code = self.modules[module.__name__]
        namespace = vars(module)

        def run_at_first_use(name: str) -> object:
            del namespace["__getattr__"]
            exec(marshal.loads(code), namespace)
            return getattr(module, name)

        if module.__name__ in DEFERRED:
            namespace["__getattr__"] = run_at_first_use
        else:
            exec(marshal.loads(code), namespace)


gc.disable()  # main.py turns it on again. Gain: 11% of a start
importer = BundleImporter()
for name in os.listdir(BUNDLES):
    importer.add(f"{BUNDLES}/{name}")
sys.meta_path.insert(0, importer)
