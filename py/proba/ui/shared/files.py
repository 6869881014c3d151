"""Files for the player to save or send."""

import re

from proba.ui.context import Context
from proba.ui.events import PageEffects

_TYPES = {".json": "application/json", ".csv": "text/csv", ".txt": "text/plain"}


def file_name(subject: str, local_time: str, extension: str) -> str:
    """Only letters and digits of a player's text go into it."""
    words = "-".join(re.findall(r"[^\W_]+", subject))[:40].rstrip("-")
    return "-".join(filter(None, ("proba", words, local_time[:10]))) + extension


def send_file(
    ctx: Context, subject: str, extension: str, text: str, share: bool = False
) -> PageEffects:
    name = file_name(subject, ctx.text.formats.local(ctx.env.now()), extension)
    if share:  # share sheets take few kinds of file, and plain text is one of them
        return {"share": {"file": {"name": f"{name}.txt", "type": "text/plain", "text": text}}}
    return {"download": {"name": name, "type": _TYPES[extension], "text": text}}
