"""Lines that begin with a known label: `HP 9/12 Luck 3`, `Armour: mail (3)` or `NAME Ada`."""

import re
from typing import NamedTuple

from proba.paste.cells import Phrase, key_of, words_of, written
from proba.paste.vocabulary import Kind, Vocabulary

_MOST_WORDS = 3
_MARKS = " \t:;,|·•/="
_BRACKETS = re.compile(r"\(([^()]*)\)")


class Labelled(NamedTuple):
    kind: Kind
    text: str  # as it was pasted
    label: str
    value: str  # with a "max" that stood before the label


def labelled_parts(vocabulary: Vocabulary, line: str) -> list[Labelled]:
    """The line, cut before each label. Nothing unless it begins with one."""
    words, at = words_of(line), 0
    found: list[tuple[int, Kind, Phrase]] = []
    while at < len(words) and (found or not at):
        is_qualified = key_of(words[at : at + 1]) in vocabulary.most | vocabulary.current
        kind, label = _label(vocabulary, words[at + is_qualified :])
        start = words[at].start
        if kind and (not at or _is_apart(line, words[at - 1 : at + 1], label)):
            found.append((start, kind, label))
            at += is_qualified + len(label) - 1
        at += 1
    stops = [*(start for start, _, _ in found[1:]), len(line)]
    return [
        Labelled(
            kind,
            line[start:stop].strip(_MARKS),
            written(label),
            line[start : label[0].start] + line[label[-1].end : stop].rstrip(_MARKS),
        )
        for (start, kind, label), stop in zip(found, stops, strict=False)
    ]


def _label(vocabulary: Vocabulary, words: Phrase) -> tuple[Kind | None, Phrase]:
    """It must end there, as it does not in "Mana potion"."""
    for size in range(min(len(words), _MOST_WORDS), 0, -1):
        label, after = words[:size], words[size : size + 1]
        kind = vocabulary.labels.get(key_of(label))
        if kind not in (None, "gear") and after and all(word.kind == "word" for word in label):
            gap = after[0].cell[label[-1].end : after[0].start]
            is_value = (
                after[0].kind == "number" or key_of(after) in vocabulary.most | vocabulary.current
            )
            is_printed = written(label).isupper() and after[0].text.istitle()
            if gap.strip(" -") or is_value or (is_printed and kind in ("name", "note")):
                return kind, label
    return None, ()


def _is_apart(line: str, pair: Phrase, label: Phrase) -> bool:
    """Whether the label is no part of the value before it."""
    before, first = pair
    head, gap = line[: first.start], line[before.end : first.start]
    is_marked = line[label[-1].end :].startswith(":") or written(label).isupper()
    is_after_value = before.kind == "number" or bool(gap.strip(" -:("))
    return (is_marked or is_after_value) and head.count("(") == head.count(")")


def plain_amount(vocabulary: Vocabulary, part: Labelled) -> tuple[str, str] | None:
    """As "HP 9/12" or "HP max 12", and the words that remain. None if it is no amount."""
    value, remarks = part.value, list[str]()
    if value.startswith(","):  # a CSV's "16,20" is no decimal
        value = value.replace(",", ";")
    for found in _BRACKETS.finditer(value):
        if _has_own_words(vocabulary, found[1]):
            value, remarks = value.replace(found[0], " "), [*remarks, found[1]]
    if (thing := re.match(r": *([^\d,;|\t(]+)", value)) and _has_own_words(vocabulary, thing[1]):
        value, remarks = value[thing.end() :], [thing[1].strip(_MARKS + "-"), *remarks]
    has_dice = any(word.kind == "formula" for word in words_of(part.value))
    is_thousands = part.kind == "counter" and re.search(r"[0-9] [0-9]{3}\b", value)
    if has_dice or is_thousands or _has_own_words(vocabulary, value):
        return None
    amount = _amount(vocabulary, value, has_most=part.kind not in ("defence", "protection"))
    return (f"{part.label} {amount}", ", ".join(remarks)) if amount else None


def _amount(vocabulary: Vocabulary, value: str, *, has_most: bool) -> str | None:
    """Of two numbers with nothing to tell them apart, the higher is the maximum."""
    words = words_of(value)
    numbers = [word.text for word in words if word.kind == "number"]
    if not all(map(str.isdecimal, numbers)) or not 0 < len(numbers) <= 1 + has_most:
        return None
    mosts = [word for word in words if key_of((word,)) in vocabulary.most]
    if not numbers[1:]:
        return " ".join([*(word.text for word in mosts[:1]), *numbers])
    if words[0] in mosts:
        numbers.reverse()
    elif len(words) == len(numbers) and "/" not in value:
        numbers.sort(key=int)
    return "/".join(numbers)


def _has_own_words(vocabulary: Vocabulary, text: str) -> bool:
    plain = vocabulary.most | vocabulary.current | vocabulary.joins
    return any(word.kind != "number" and key_of((word,)) not in plain for word in words_of(text))
