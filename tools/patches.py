"""Every change that the build makes to the insides of Pyodide, its standard library and segno.

The page's are in static/js/start/patches.js. docs/start-up.md says how the gains were measured.
"""

# Modules that are replaced by the little that their importers read.
STUBS = {
    # The event loop: Próba's Python never awaits. Gain of the two: 26 ms and 369 kB.
    "asyncio": b"",
    "pyodide.webloop": b"def _initialize_event_loop(): pass",
    # The package installer, which imports zipfile, shutil and pathlib. Gain: 10 ms and 150 kB.
    "pyodide._package_loader": (
        b"class Folder:\n"
        b"    def __str__(self): return '/usr/lib'\n"
        b"SITE_PACKAGES = DSO_DIR = Folder()\n"
        b"def init_loaded_packages(): pass"
    ),
    # Writes image files, and imports an HTTP client. Próba draws from the matrix. Gain: 244 kB.
    "segno.writers": b"",
    # For PyScript's `display`, and for IPv6 hosts in urllib. Próba uses neither. 55 kB, gzipped.
    "html": b"",
    "ipaddress": b"",
}


# The esbuild options that turn pyodide.asm.mjs into a classic script. Chrome compiles one of those
# when the service worker stores it, but a module at every start. Gain: 67 ms, in new tabs.
CLASSIC_SCRIPT = (
    "--format=iife",
    "--global-name=pyodideFactory",
    "--charset=ascii",
    "--minify-identifiers=false",
    "--define:import.meta.url=location.href",
    "--external:node:*",
    "--external:ws",
    "--log-level=error",
)

# Pyodide links for C extensions that might be loaded later, and Próba loads none. These edits to
# that script skip the addresses of its exports and WebGL functions. Gain: 8% of a start.
NO_EXTENSIONS = {
    b"updateGOT(origExports),": b"",
    b"of Object.entries(GOT))if(entry.value==-1)": (
        b'of Object.entries(GOT))if(entry.value==-1&&!symName.startsWith("emscripten_gl"))'
    ),
}


def without_extensions(script: bytes) -> bytes:
    """Fails the build if an upgrade has changed what is to be edited."""
    for old, new in NO_EXTENSIONS.items():
        if script.count(old) != 1:
            raise ValueError(f"Pyodide's script does not have {old!r} exactly once")
        script = script.replace(old, new)
    return script


def require_shipped(modules: set[str]) -> None:
    """Fail the build if a patched module was renamed, or nothing imports it any more."""
    if unused := sorted(STUBS.keys() - modules):
        raise ModuleNotFoundError(f"tools/patches.py patches {unused}, which nothing imports")
