"""Links that carry a check in the address's hash."""

import re
from urllib.parse import parse_qsl, unquote, urlencode

from proba import registry
from proba.campaign.refusal import Refusal
from proba.core.errors import InvalidCheck
from proba.core.form_model import Values

# Longer ones do not survive every chat program.
LONGEST_LINK = 8000

_LINK = re.compile(r"#/(?:roll|call|receive|join)\?[^\s<>\"“”«»`\]]*")
_BAD_ESCAPE = re.compile(r"%(?![0-9A-Fa-f]{2})")

# The fields that chat programs, mailers and advertisers add to any address.
_TRACKER = (
    r"(?:utm_\w+|(?:fb|g|d|tt|tw|y)clid|msclkid|[gw]braid|gclsrc|gad_source|srsltid"
    r"|igsh|igshid|mibextid|si|mc_[ce]id|_g[al]|_hsenc|_hsmi|li_fat_id|mkt_tok)="
)
_TRACKED = re.compile(_TRACKER)
# Those who add one do not always notice that the hash has a query already.
_JOINT = re.compile(rf"&(?:amp;)*|\?(?={_TRACKER})")


def read_query(query: str) -> dict[str, str]:
    """The fields of an opened or pasted link, without what it has picked up on its way.

    Raises Refusal or InvalidCheck.
    """
    pairs = [pair for pair in _JOINT.split(query) if pair and not _TRACKED.match(pair)]
    if len("&".join(pairs)) > LONGEST_LINK:
        raise Refusal("link_too_long", limit=LONGEST_LINK)
    if pairs and not _without_punctuation(unquote(pairs[-1])):
        pairs.pop()
    given: dict[str, str] = {}
    for pair in pairs:
        try:
            ((name, text),) = parse_qsl(pair, keep_blank_values=True, errors="strict")
        except UnicodeDecodeError:
            name = None
        if name is None or _BAD_ESCAPE.search(pair):
            raise InvalidCheck(pair.partition("=")[0], "escape", "has broken percent-encoding")
        if name in given:
            raise InvalidCheck(name, "repeated", "is given twice")
        given[name] = text
    if given:
        name, text = given.popitem()
        # Packed data has these in its alphabet.
        bare = _without_punctuation(text, "-_" if name == "data" else "")
        # A value that is only a sign is a mistake, and must not pass for the default.
        given[name] = bare or text.rstrip(".,)")
    return given


def is_empty(query: str) -> bool:
    """Whether it has trackers at most."""
    return all(not pair or _TRACKED.match(pair) for pair in _JOINT.split(query))


def _without_punctuation(text: str, kept: str = "") -> str:
    """Take off the end what belongs to the sentence around a link."""
    return text.rstrip("".join(mark for mark in {*text} - {*kept, "="} if not mark.isalnum()))


def read_link(query: str, *, is_call: bool = False) -> tuple[str, dict[str, object]]:
    """Return the game and the fields that a link gives. Raises InvalidCheck or Refusal."""
    given = read_query(query)
    game = given.pop("game", "").strip()
    if not game:
        raise InvalidCheck("game", "cut", "is missing")
    model = registry.game(game).form
    values = {}
    for name, text in given.items():
        slot = model.check_class.slot(name)
        if text.strip():
            values[name] = slot.read(text.split(",") if slot.field.is_list else text)
    # A call leaves out the numbers that the receiver has, even those that a check must have.
    required = (name for name in model.own_numbers if model.defaults[name] is None and is_call)
    model.check_class.from_values({name: model.typical[name] for name in required} | values)
    model.refuse_link(values)
    return game, values


def write_fields(route: str, game: str, given: Values) -> str:
    """The game comes last: a link that was cut short then lacks it, and cannot pass for whole."""
    pairs = []
    for name, field, _ in registry.game(game).check_class.slots().values():
        if name in given:
            typed = field.write(given[name])
            pairs.append((name, typed if isinstance(typed, str) else ",".join(typed)))
    return f"#/{route}?" + urlencode([*pairs, ("game", game)], safe=",")


def find_link(text: str) -> str | None:
    """The hash of the first link in a message. `read_query` tidies it, as if opened."""
    found = _LINK.search(text)
    return found[0] if found else None
