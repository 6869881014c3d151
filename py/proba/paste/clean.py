"""What every reader does first: pasted text as lines, without what a copy picks up unseen."""

import re
import unicodedata

from proba.core.numbers import plain_signs

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
_BLANK = re.compile(r'[\s|;,:"=_*#•+-]*|\s*```\w*\s*')


def clean_lines(text: str) -> list[str]:
    """Blank ones too, so that a line keeps its number."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).splitlines()


def is_blank(line: str) -> bool:
    """Empty cells, the rule under a heading and Markdown's fence count as blank."""
    return bool(_BLANK.fullmatch(plain_signs(line)))
