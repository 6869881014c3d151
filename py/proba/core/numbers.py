"""Whole numbers as people type them."""

import re

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014\uff0d", "-"),
        "\uff0b": "+",
        **{chr(0xFF10 + digit): str(digit) for digit in range(10)},
    }
)
# Nine digits exceed every range, and the cap keeps int() away from huge strings.
_WHOLE = re.compile(r"([+-]?)\s*0*([0-9]{1,9})")


def read_whole(text: str) -> int | None:
    """Read digits with an optional sign, any dash as minus; None for anything else."""
    match = _WHOLE.fullmatch(text.translate(_PLAIN).strip())
    return int(match[1] + match[2]) if match else None


def is_bare_sign(text: str) -> bool:
    """Whether the text is a sign still waiting for its digits."""
    return text.translate(_PLAIN).strip() in ("+", "-")


def has_sign(text: str) -> bool:
    return text.translate(_PLAIN).strip().startswith(("+", "-"))
