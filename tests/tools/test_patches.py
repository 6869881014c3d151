"""The patches in tools/patches.py take effect. tests/browser/test_patches.py has the rest."""

import marshal

import pytest
import zstandard

from tools.patches import (
    STUBS,
    require_shipped,
    without_extensions,
)


@pytest.fixture(scope="module")
def shipped(built):
    bundles = [
        marshal.loads(zstandard.decompress(path.read_bytes())) for path in built.rglob("*.bundle")
    ]
    return {name for first, _, (later, _) in bundles for name in (*first, *later)}


@pytest.mark.parametrize(
    ("stub", "kept_out"),
    [
        ("asyncio", "asyncio.events"),
        ("pyodide.webloop", "contextvars"),
        ("pyodide._package_loader", "zipfile"),
        ("segno.writers", "http.client"),
        ("html", "html.entities"),
    ],
)
def test_a_stub_keeps_out_what_the_real_module_imports(shipped, stub, kept_out):
    assert stub in shipped
    assert kept_out not in shipped


@pytest.mark.parametrize("patched", STUBS)
def test_a_patch_to_a_module_that_does_not_ship_is_an_error(shipped, patched):
    with pytest.raises(ModuleNotFoundError, match=patched):
        require_shipped(shipped - {patched})


def test_an_edit_that_finds_nothing_to_edit_is_an_error():
    with pytest.raises(ValueError, match="updateGOT"):
        without_extensions(b"a script of another version")
