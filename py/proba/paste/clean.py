"""What every reader does first: pasted text as lines, without what a copy picks up unseen."""

import re
import unicodedata

from proba.core.numbers import plain_signs

BULLETS = ("- ", "* ", "• ")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
_BLANK = re.compile(r'[\s|;,:"=_*#•+-]*|\s*```\w*\s*|\^[\w-]+\s*')
# Markdown's emphasis, code and links. Each keeps its last group.
_MARKS = re.compile(
    r"\*\*(.+?)\*\*|__(.+?)__|~~(.+?)~~|`([^`]+)`|\[\[(?:[^][|]*\|)?([^][]+)\]\]"
    r"|\[([^][]+)\]\((?:https?:|#)[^()\s]*\)|(?<![\w*])[*_]([^\s*_][^*_]*)(?<!\s)[*_](?![\w*])"
)


def clean_lines(text: str) -> list[str]:
    """Blank ones too, so that a line keeps its number."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).splitlines()


def is_blank(line: str) -> bool:
    """Empty cells, the rule under a heading, Markdown's fence and a block's id count as blank."""
    return bool(_BLANK.fullmatch(plain_signs(line)))


def without_marks(text: str) -> str:
    for _ in range(2):  # they may be nested, as in a bold link
        text = _MARKS.sub(lambda found: found[found.lastindex or 0], text)
    return re.sub(r"<br ?/?>", " ", text)
