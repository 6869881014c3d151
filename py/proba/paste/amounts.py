"""Reads a name with an amount: `HP 18/22`, `3 torches`, `Healing potion x2` or `Max luck 5`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from proba.core.numbers import plain_signs
from proba.paste.cells import FORMULA, is_quoted, key_of, unquoted, words_of
from proba.paste.vocabulary import Vocabulary

_LONGEST_SHORT_FORM = 2
_NUMBER = r"[0-9]{1,3}(?:[ ,.][0-9]{3})(?![0-9])|[0-9]{1,6}"
_LAST = re.compile(
    rf"""(?P<name>.*?[^\s:=(])
    (?: (?P<times>[\s(]+[x×*]\s*|\s*×\s*) | \s+-\s+\(? | [\s:=(]+ | (?<=[^\W\d]) )
    (?P<sign>[+-]?) (?P<amount>{_NUMBER})
    (?: \s* (?:/|of|av|\(?max\.?:?) \s* (?P<most>{_NUMBER}) )?
    (?: \s* (?P<unit>[^\W\d_]+) )? [\s).]*""",
    re.VERBOSE | re.IGNORECASE,
)
_FIRST = re.compile(
    rf"(?P<amount>{_NUMBER})(?:/(?P<most>{_NUMBER}))?(?: ?[x×])? (?P<name>(?P<word>\S+).*)"
)


class Amount(NamedTuple):
    name: str
    amount: int | None = None
    most: int | None = None
    is_counted: bool = False  # as things are
    is_signed: bool = False

    @property
    def values(self) -> dict[str, int]:
        given = {"amount": self.amount, "most": self.most}
        return {key: value for key, value in given.items() if value is not None}


def _whole(text: str | None) -> int | None:
    return int(re.sub("[ ,.]", "", text)) if text else None


def read_amount(vocabulary: Vocabulary, text: str) -> Amount:
    """What has no amount is all name, as "Rope 15 m" is."""
    plain = plain_signs(text)
    last, first = _LAST.fullmatch(plain), _FIRST.fullmatch(plain)
    ends_in_dice = re.search(rf"(?:{FORMULA})[\s).]*(?: [^\W\d_]+)?$", plain, re.IGNORECASE)
    unit = key_of(last["unit"] or "") if last else ""
    is_known = not unit or unit in vocabulary.pieces or vocabulary.labels.get(unit) == "gear"
    if last and is_known and not ends_in_dice and any(map(str.isalpha, last["name"])):
        name, amount = text[: last.end("name")], _whole(last["amount"]) or 0
        is_counted = bool(last["times"] or unit)
        amount *= -1 if last["sign"] == "-" else 1
        found = Amount(name, amount, _whole(last["most"]), is_counted, bool(last["sign"]))
        if vocabulary.labels.get(unit) == "gear":
            found = _with_currency(vocabulary, found, last["unit"], text)
    elif first and key_of(first["word"]) not in vocabulary.units:
        name = text[first.start("name") :]
        if key_of(first["word"]) in vocabulary.pieces:
            name = name.partition(" ")[2] or name
        name = name[0].upper() + name[1:].removesuffix(".")
        found = Amount(name, _whole(first["amount"]), _whole(first["most"]), True)
    else:
        found = Amount(text)
    return _with_maximum(vocabulary, found)


def _with_currency(vocabulary: Vocabulary, found: Amount, unit: str, text: str) -> Amount:
    """ "Savings: 9 gold" is money, and "Sword 9 gold" has a price."""
    unit, key = unit[0].upper() + unit[1:], key_of(found.name)
    is_short_form = len(unit) <= _LONGEST_SHORT_FORM and key.startswith(unit[0].lower())
    if is_short_form and key not in vocabulary.sections and vocabulary.labels.get(key) == "gear":
        return found  # "Gold: 34 gp"
    if "gear" in (vocabulary.labels.get(key), vocabulary.sections.get(key)):
        return found._replace(name=unit)
    if ":" in text:
        return found._replace(name=f"{unit} ({found.name})")
    return Amount(text) if found.name[-1] != "+" else found


def _with_maximum(vocabulary: Vocabulary, found: Amount) -> Amount:
    words = found.name.split()
    others = [word for word in words if key_of(word) not in vocabulary.most]
    name = " ".join(others)
    if others != words and found.most is None and key_of(name) in vocabulary.labels:
        return found._replace(name=name[0].upper() + name[1:], amount=None, most=found.amount)
    return found._replace(name=unquoted(found.name)) if is_quoted(found.name) else found


def is_measure(vocabulary: Vocabulary, text: str) -> bool:
    """As "15 m" and "41 years" are."""
    words = words_of(text)
    return len(words) == 2 and words[0].kind == "number" and key_of(words[1:]) in vocabulary.units


def amount_in(vocabulary: Vocabulary, columns: Mapping[str, str], level: str) -> Amount:
    """Of a table's row. `level` is the slot that a column such as "Value" fills."""
    given = columns.get("amount") or columns.get(level) or ""
    found = read_amount(vocabulary, f"it {given}")
    most = read_amount(vocabulary, f"it {columns.get('most', '')}").amount
    name = unquoted(columns.get("name", ""))
    return Amount(name, found.amount, found.most if most is None else most)


def holds_only_an_amount(columns: Mapping[str, str], level: str) -> bool:
    """Whether `amount_in` leaves nothing of that row unread."""
    read = "name", "takes_damage"
    numbers = "most", "amount" if columns.get("amount") else level
    return all(
        slot in read or re.fullmatch(r"[-+−–—x×0-9 ,./]*" if slot in numbers else "[-–—]?", cell)
        for slot, cell in columns.items()
    )
