"""Files for the player to save or send."""

import re
from collections.abc import Sequence

from proba.ui.context import Context
from proba.ui.events import PageEffects
from proba.ui.shared.jobs import Work

_TYPES = {".json": "application/json", ".csv": "text/csv", ".txt": "text/plain"}


def file_name(ctx: Context, subject: str, extension: str) -> str:
    """Only letters and digits of a player's text go into it."""
    words = "-".join(re.findall(r"[^\W_]+", subject))[:40].rstrip("-")
    day = ctx.text.formats.local(ctx.now)[:10]
    return "-".join(filter(None, ("proba", words, day))) + extension


def send_file(name: str, pieces: Sequence[str], share: bool = False) -> Work:
    """A long text goes to the page in pieces, since crossing the bridge takes time too."""
    for number, text in enumerate(pieces[:-1]):
        yield PageEffects(piece={"number": number, "text": text})
    file = {"name": name, "type": _TYPES[name[name.rindex(".") :]], "text": pieces[-1]}
    last: dict[str, object] = {**file, "after": len(pieces) - 1}
    if share:  # share sheets take few kinds of file, and plain text is one of them
        return {"share": {"file": last | {"name": f"{name}.txt", "type": "text/plain"}}}
    return {"download": last}
