"""PyScript and Pyodide, from their npm packages."""

import json

from tools import assets, patches
from tools.files import digest, read_tree
from tools.paths import NODE_MODULES

# What the page calls each file, and its name in the package.
PYODIDE = {"wasm": "pyodide.asm.wasm", "pyodide": "pyodide.mjs"}
# With its plugins off, these are all the chunks that PyScript asks for.
PYSCRIPT = {
    "pyscript": "core.js",
    "pyscriptCore": "core-*.js",
    "pyscriptErrors": "error-*.js",
    "pyscriptToml": "toml-V*.js",
}


def version(package: str) -> str:
    return str(json.loads((NODE_MODULES / package / "package.json").read_bytes())["version"])


def runtime() -> dict[str, tuple[str, bytes]]:
    """Each file's path in the site, in a folder named for its version, and its content."""
    packages = {
        f"pyodide-{version('pyodide')}": ("pyodide", PYODIDE),
        f"pyscript-{version('@pyscript/core')}": ("@pyscript/core/dist", PYSCRIPT),
    }
    found = {}
    for folder, (home, patterns) in packages.items():
        for role, pattern in patterns.items():
            ((name, content),) = read_tree(NODE_MODULES / home, pattern).items()
            found[role] = f"vendor/{folder}/{name}", content
    classic = assets.esbuild("node_modules/pyodide/pyodide.asm.mjs", *patches.CLASSIC_SCRIPT)
    emscripten = patches.without_extensions(classic)
    found["emscripten"] = f"vendor/pyodide.{digest(emscripten)}.classic.js", emscripten
    return found


def empty_lock_file() -> dict[str, object]:
    """Pyodide's list of installable packages, with none on it. The full list adds 26 kB."""
    published = json.loads((NODE_MODULES / "pyodide/pyodide-lock.json").read_bytes())
    return {"info": published["info"], "packages": {}}
