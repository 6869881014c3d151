"""When two names are the same name."""

import unicodedata
from functools import lru_cache

# Letters that Unicode does not take apart into a plain one and an accent.
_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "ð": "d", "đ": "d", "ł": "l"})


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """Without case, accents or extra spaces, so that "klokt" finds "Kløkt"."""
    if not name.isascii():
        apart = unicodedata.normalize("NFKD", name.casefold().translate(_LETTERS))
        name = "".join(letter for letter in apart if not unicodedata.combining(letter))
    return " ".join(name.lower().split())
