"""QR codes, drawn."""

import re

import segno

from proba.markup import html as h
from proba.markup.cache import cached

# Up to 121 modules across: over four screen pixels each on the narrowest phone.
LONGEST_FOR_QR = 1360

_QUIET_ZONE = 4


@cached
def qr_code(content: str, label: str) -> h.Node:
    """Always dark on white, which every reader takes."""
    # Any mask is valid, and trying all eight would take a phone a second or more.
    code = segno.make(content.encode(errors="replace"), error="l", micro=False, mask=2)
    size = len(code.matrix) + 2 * _QUIET_ZONE
    strokes = "".join(
        f"M{run.start() + _QUIET_ZONE} {y + _QUIET_ZONE}.5h{len(run[0])}"
        for y, row in enumerate(code.matrix)
        for run in re.finditer(b"\x01+", row)
    )
    drawing = h.svg("#qr", viewBox=f"0 0 {size} {size}", role="img", aria_label=label)
    return drawing[h.path(d=strokes)]
