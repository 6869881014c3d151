"""Modules that are added to, or left out of, what the import scan finds. None is changed."""

PACKAGES = ("markupsafe", "segno")

# What a start, a roll and a pause import, and all that these import. No other is unpacked then.
FIRST_SCREEN = ("main", "proba.ui.roll.screen", "proba.games.*.view", "proba.storage.rescue_keys")

# Python needs these before it has run the loader.
SEED = ("encodings", "encodings.aliases", "encodings.utf_8")

# Imported by name or from C, where no scan sees it. json.detect_encoding can name any UTF codec.
_UTF = ("utf_8_sig", "utf_16", "utf_16_be", "utf_16_le", "utf_32", "utf_32_be", "utf_32_le")
_CODECS = (*_UTF, "ascii", "latin_1", "shift_jis")  # segno tries the last two on text
HIDDEN_IMPORTS = ("asyncio", "traceback", *(f"encodings.{name}" for name in _CODECS))

# Aliases of built-in modules, fallbacks for those, and a part of the package installer.
EXCLUDED = (
    "_py_abc",
    "_pydatetime",
    "importlib._bootstrap",
    "importlib._bootstrap_external",
    "pyodide.common",
)

# The standard library imports these only to test itself, start a process or report its own faults.
# Leaving them out, unless Próba imports them, saves 153 kB.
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
