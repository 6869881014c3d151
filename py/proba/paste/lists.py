"""Says which cells of one line belong together, where the line lists several items."""

import re
from itertools import pairwise

from proba.core.character import DAMAGE, NAME
from proba.core.fields import Whole
from proba.paste.amounts import is_measure, read_amount
from proba.paste.cells import has_digit, key_of, words_of, written
from proba.paste.traits import NUMBER, TraitReader
from proba.paste.vocabulary import Kind, Vocabulary

_AFTER_NUMBER = re.compile(r"(?<=[0-9]) (?!(?i:of|av|max)\b|[^(]*\))(?=[^\W\d])")
_WITH_FACTOR = re.compile(r"\D+\n[0-9]+\n(?:[-−–+][0-9]|0)")
_BEFORE_NUMBER = re.compile(r"(?<=[^\W\d]) (?=[0-9])")


def grouped(
    reader: TraitReader, cells: list[str], section: Kind | None, *, are_weapons: bool
) -> list[list[str]]:
    """A cell begins another item if the one before it has no room for what it holds."""
    vocabulary = reader.vocabulary
    if not isinstance(reader.main.field, Whole) and _WITH_FACTOR.fullmatch("\n".join(cells)):
        cells = cells[:2]  # the factor follows from the level
    cells = [
        part
        for cell in cells
        for part in _coins(vocabulary, cell)
        or _ranked(reader, cell)
        or _side_by_side(reader, cell, section)
    ]
    groups: list[list[str]] = []
    held: set[str] = set()
    levels, is_named = {NUMBER, reader.main.name}, False
    if are_weapons and sum(reader.slots_in(cell) >= {NAME.name, DAMAGE.name} for cell in cells) > 1:
        levels.add(DAMAGE.name)
    is_list = section == "gear" or (
        section and not any(reader.slots_in(cell) - {NAME.name} for cell in cells)
    )
    for cell in filter(None, cells):
        own = reader.slots_in(cell) | ({NUMBER} if cell[-1] in "-–—" else set())
        is_whole = bool(own & levels and NAME.name in own)
        is_full = bool(is_named and held & levels)
        if groups and vocabulary.labels.get(key_of(groups[-1][0].partition(":")[0])) == "name":
            is_new = bool(own & levels)
        elif is_list:
            is_amount = read_amount(vocabulary, f"it {cell}").name == "it"
            is_new = _is_money(vocabulary, cell) or not (is_amount or is_measure(vocabulary, cell))
        elif cell[0].isdigit() and NAME.name in own and DAMAGE.name not in own:
            is_new = is_full or (not held & levels and section is None and is_named)
        else:
            is_new = (is_whole and is_named) or (is_full and bool(own & (held | {NAME.name})))
        if is_new or not groups:
            groups.append([])
            held, is_named = set(), not cell[0].isdigit() or NAME.name in own
        groups[-1].append(cell)
        held |= own
    return groups


def spells_in(reader: TraitReader, cells: list[str]) -> list[list[str]]:
    """Each begins with a name, in the same case as the first."""
    groups: list[list[str]] = []
    for cell in filter(None, cells):
        first = key_of(words_of(cell)[:1])
        is_name = cell[0].isalpha() and first not in reader.vocabulary.columns
        is_name = is_name and NAME.name in reader.slots_in(cell)
        if not groups or (is_name and cell[0].isupper() == groups[0][0][0].isupper()):
            groups.append([])
        groups[-1].append(cell)
    return groups


def says_what_to_roll(reader: TraitReader, line: str) -> bool:
    vocabulary = reader.vocabulary
    known = {*reader.attributes, *vocabulary.usual_attributes, *vocabulary.options}
    return has_digit(line) or any(key_of((word,)) in known for word in words_of(line))


def _side_by_side(reader: TraitReader, cell: str, section: Kind | None) -> list[str]:
    """As in "INT 7 ÜGY 5", but not "Language 2 INT 3"."""
    parts, vocabulary = _AFTER_NUMBER.split(cell), reader.vocabulary
    if not parts[1:]:
        return parts
    known, first = (
        {*reader.attributes, *vocabulary.labels, *vocabulary.usual_attributes},
        words_of(parts[0]),
    )
    is_numbered = all(words_of(part)[-1].kind == "number" for part in parts if words_of(part))
    begins_known = key_of(first[:-1]) in known or any(key_of((word,)) in known for word in first)
    is_short = all(len(words_of(part)) <= 4 for part in parts)
    is_row = parts[2:] or begins_known or section == "attributes"
    return parts if is_numbered and is_short and is_row else [cell]


def _ranked(reader: TraitReader, cell: str) -> list[str]:
    """Of "Bow Expert Stealth Skilled"."""
    if ":" in cell:
        return []
    words, options = words_of(cell), reader.vocabulary.options
    ranks = [
        at
        for at, word in enumerate(words)
        if options.get(key_of((word,)), ("",))[0] == reader.main.name
    ]
    spans = list(pairwise([-1, *ranks]))
    if (
        len(ranks) < 2
        or ranks[-1] != len(words) - 1
        or any(end - start < 2 for start, end in spans)
    ):
        return []
    return [written(words[start + 1 : end + 1]) for start, end in spans]


def _coins(vocabulary: Vocabulary, cell: str) -> list[str]:
    """Of "3 gold and 12 silver"."""
    words = (word for word in cell.split() if key_of(word) not in vocabulary.joins)
    parts = _BEFORE_NUMBER.split(" ".join(words))
    return parts if parts[1:] and all(_is_money(vocabulary, part) for part in parts) else []


def _is_money(vocabulary: Vocabulary, cell: str) -> bool:
    return cell[0].isdigit() and vocabulary.labels.get(key_of(words_of(cell)[1:])) == "gear"
