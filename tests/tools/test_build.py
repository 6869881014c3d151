import ast
import json
import struct
from subprocess import CalledProcessError

import pytest

from tools.bytecode.imports import imported, without_commands


def test_an_import_that_the_browser_lacks_fails_the_build(checkout):
    checkout.append("py/proba/registry.py", "\ndef later():\n    import asyncio\n")
    with pytest.raises(CalledProcessError) as failure:
        checkout.build()
    assert "proba.registry imports asyncio" in failure.value.stderr


def test_the_manifest_names_icons_of_the_sizes_that_it_states(built):
    manifest = json.loads((built / "manifest.webmanifest").read_bytes())
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        width, height = struct.unpack(">II", (built / icon["src"]).read_bytes()[16:24])
        assert icon["sizes"] == f"{width}x{height}"


SOURCE = """
import json
from . import sibling
try:
    import fast
except ImportError:
    import slow
if TYPE_CHECKING:
    import only_for_types
class Sheet:
    def export(self):
        import csv
def main():
    import argparse
"""
AT_IMPORT = {"json", "games", "games.sibling", "fast", "slow"}


def test_the_scan_tells_imports_in_functions_from_the_rest():
    tree = ast.parse(SOURCE)
    assert set(imported(tree, "games", in_functions=False)) == AT_IMPORT
    assert set(imported(tree, "games", in_functions=True)) == AT_IMPORT | {"csv", "argparse"}
    assert set(imported(without_commands(tree), "games", in_functions=True)) == AT_IMPORT | {"csv"}
