"""Whole numbers as people type them."""

import re

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014\u2015\ufe58\ufe63\uff0d", "-"),
        "\uff0b": "+",
        **{chr(0xFF10 + digit): str(digit) for digit in range(10)},
    }
)
# Nine digits exceed every range, and the cap keeps int() away from huge strings.
_WHOLE = re.compile(r"([+-]?)\s*0*([0-9]{1,9})")


def plain_signs(text: str) -> str:
    """With any dash as a hyphen, and full-width digits and plus as the ASCII ones."""
    return text.translate(_PLAIN)


def read_whole(text: str) -> int | None:
    """Read digits with an optional sign, any dash as minus; None for anything else."""
    match = _WHOLE.fullmatch(plain_signs(text).strip())
    return int(match[1] + match[2]) if match else None


def is_bare_sign(text: str) -> bool:
    """Whether the text is a sign still waiting for its digits."""
    return plain_signs(text).strip() in ("+", "-")


def has_sign(text: str) -> bool:
    return plain_signs(text).strip().startswith(("+", "-"))
