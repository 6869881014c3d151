"""The languages that Próba speaks, and their catalogues."""

import json
import os
from collections.abc import Iterable

from proba.markup.text import Catalogue

# Each language, with the browser languages that pick it. The first is for everyone else.
LANGUAGES = {"en": ("en",), "hu": ("hu",), "nb": ("nb", "nn", "no")}
# The game that a first visit opens on, where that is not the first one.
OWN_GAMES = {"nb": "d20"}


def choose_language(preferred: Iterable[str]) -> str:
    """The first of the browser's language tags that Próba speaks."""
    for tag in preferred:
        for language, picked_by in LANGUAGES.items():
            if tag.partition("-")[0].lower() in picked_by:
                return language
    return next(iter(LANGUAGES))


def read_catalogue(locales: str, language: str) -> Catalogue:
    """All the files of one language as one catalogue. Plain `os` spares start-up pathlib."""
    catalogue = {}
    for part in os.scandir(f"{locales}/{language}"):
        with open(part.path, encoding="utf-8") as file:  # noqa: PTH123
            catalogue.update(json.load(file))
    return catalogue
