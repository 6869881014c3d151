"""The exceptions to shipping exactly what the sources import."""

PACKAGES = ("htpy", "markupsafe", "segno")

# Python needs these before it has run the loader.
SEED = ("encodings", "encodings.aliases", "encodings.utf_8")

# Imported by name or from C, where no scan sees it.
HIDDEN_IMPORTS = (
    "asyncio",
    "encodings.ascii",
    "encodings.cp1250",
    "encodings.cp1252",
    "encodings.latin_1",
    "encodings.raw_unicode_escape",
    "encodings.shift_jis",
    "encodings.unicode_escape",
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
    "encodings.utf_32",
    "encodings.utf_32_be",
    "encodings.utf_32_le",
    "encodings.utf_8_sig",
    "traceback",
)

# Aliases of built-in modules, fallbacks for those, and a part of the package installer.
EXCLUDED = (
    "_py_abc",
    "_pydatetime",
    "_pydecimal",
    "importlib._bootstrap",
    "importlib._bootstrap_external",
    "pyodide.common",
)

# The standard library reaches for these to test itself, to start a process or to report its own
# faults. They ship only if Próba imports them.
ONLY_IF_APP_IMPORTS = (
    "argparse",
    "difflib",
    "doctest",
    "logging",
    "pdb",
    "pydoc",
    "statistics",
    "subprocess",
)

# Imported at start but seldom used. Each runs when something first reads from it.
DEFERRED = ("_colorize", "base64", "codeop", "dis", "html", "ipaddress")

# Imported for jobs that Próba never asks for. Each ships as no more than its importers read.
CUT_DOWN = {
    # The event loop, and with it sockets, threads and logging. Próba's Python never awaits.
    "asyncio": b"",
    "pyodide.webloop": b"def _initialize_event_loop(): pass",
    # The package installer, and with it zipfile, shutil and pathlib.
    "pyodide._package_loader": (
        b"class Folder:\n"
        b"    def __str__(self): return '/usr/lib'\n"
        b"SITE_PACKAGES = DSO_DIR = Folder()\n"
        b"def init_loaded_packages(): pass"
    ),
    # Works out the help text of every method of a JavaScript proxy.
    "_pyodide.docstring": b"def get_cmeth_docstring(function): return ''",
    # Writes image files, and would bring in an HTTP client. Próba draws from the matrix.
    "segno.writers": b"",
}
