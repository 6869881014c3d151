"""Reads a whole character: the text is cleaned, split into pieces, and those are classified."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from proba.core.character import Character
from proba.core.errors import InvalidCheck
from proba.core.fields import Choice
from proba.core.sheet import Sheet
from proba.paste.cells import key_of, tidy, words_of
from proba.paste.clean import clean_lines
from proba.paste.items import Choices, Item, Question, Reading
from proba.paste.kinds import Classifier
from proba.paste.outline import Outline
from proba.paste.pieces import Piece
from proba.paste.traits import ATTRIBUTE, NUMBER, TraitReader
from proba.paste.vocabulary import Vocabulary
from proba.paste.weapons import with_skills

MOST_LINES = 1000
LONGEST_TEXT = 40_000
_BONUS = re.compile(r'[^"0-9]*[ (:|][-+−][0-9]')
_COUNTERS = ("health", "counter", "gear")


def read_sheet(
    sheet: Sheet[Any], character: Character, vocabulary: Vocabulary, text: str, choices: Choices
) -> Reading:
    """Raises InvalidCheck only for a text that is too long."""
    if len(text) > LONGEST_TEXT:
        raise InvalidCheck("lines", "text", "is too long", {"limit": LONGEST_TEXT})
    rows = clean_lines(text)
    if sum(bool(row.strip()) for row in rows) > MOST_LINES:
        raise InvalidCheck("lines", "line_count", "has too many lines", {"limit": MOST_LINES})
    reader, items = TraitReader(sheet, character, vocabulary), list[Item]()
    # A line may use an attribute, a skill or a counter that only a later one brings.
    for _ in range(2):
        reader.learn(item.name for item in items if item.kind == "attributes")
        if not sheet.offered_attributes:
            reader.learn(
                reader.attribute(item.values[ATTRIBUTE])
                for item in items
                if ATTRIBUTE in item.values
            )
        counters = [one.name for one in character.counters]
        counters += (item.name for item in items if item.kind in _COUNTERS)
        skills = reader.skills | {key_of(item.name) for item in items if item.kind == "skills"}
        classifier = Classifier(
            reader, character, {key_of(name): name for name in counters}, skills
        )
        outline = Outline(reader, choices)
        items = _items(classifier, list(outline.pieces(rows)), choices)
    items = _without_subtitle(vocabulary, list(_without_rivals(items, choices)), choices)
    questions = list(outline.questions)
    items = [
        _answered(reader, item, choices, questions) for item in _with_own_attributes(reader, items)
    ]
    items = with_skills(character, items, choices, questions)
    return Reading(tuple(items), tuple(dict.fromkeys(questions)), tuple(outline.unused))


def _items(classifier: Classifier, pieces: list[Piece], choices: Choices) -> list[Item]:
    """A line that has become nothing but notes is one note, word for word."""
    items: list[Item] = []
    for line, group in groupby(pieces, lambda piece: piece.line):
        own = list(group)
        found = [
            item for piece in own for item in classifier.items(piece, choices.kinds.get(piece.text))
        ]
        if own[1:] and _is_prose(own[0], found, choices):
            whole = Piece(line[1], (tidy(line[1]),))
            found = classifier.items(whole, choices.kinds.get(whole.text, "note"))
        items += found
    return items


def _is_prose(first: Piece, found: list[Item], choices: Choices) -> bool:
    """Outside a list, "a wanderer, 3 winters away" counts no gear."""
    kinds = {item.kind for item in found}
    is_chosen = any(item.text in choices.kinds for item in found)
    is_loose = found[0].kind == "note" and not (first.section or is_chosen)
    return kinds <= ({"note", "gear"} if is_loose else {"note"})


def _without_rivals(items: list[Item], choices: Choices) -> Iterator[Item]:
    """The first name with a label stands, and so does the level before a bonus such as "INT +2"."""
    named, seen = [item for item in items if item.kind == "name"], set[tuple[str, str]]()
    names = [
        item.name for item in (*(item for item in named if ":" in item.text[:-1]), *named[::-1])
    ]
    for item in items:
        key = item.kind, key_of(item.name)
        is_bonus = item.kind == "attributes" and key in seen and _BONUS.match(item.text)
        is_rival = is_bonus or (item.kind == "name" and item.name != names[0])
        seen.add(key)
        is_note = is_rival and item.text not in choices.kinds
        yield Item("note", item.text, text=item.text) if is_note else item


def _without_subtitle(vocabulary: Vocabulary, items: list[Item], choices: Choices) -> list[Item]:
    """Under the name, "Hunter, level 3" is no skill, unless there are more like it."""
    alike = [
        at
        for at, item in enumerate(items)
        if item.kind in ("attributes", "skills")
        and ATTRIBUTE not in item.values
        and any(
            vocabulary.labels.get(key_of((word,))) == "note" for word in words_of(item.text)[1:]
        )
    ]
    at = alike[0] if alike else 0
    is_under_name = at and items[at - 1].kind == "name"
    is_alone = at + 1 not in alike
    if is_under_name and is_alone and (text := items[at].text) not in choices.kinds:
        return [*items[:at], Item("note", text, text=text), *items[at + 1 :]]
    return items


def _with_own_attributes(reader: TraitReader, items: list[Item]) -> list[Item]:
    """A name with a number is an attribute if a skill is based on it."""
    used = {key_of(item.values[ATTRIBUTE]) for item in items if ATTRIBUTE in item.values}
    used -= reader.skills | {*reader.attributes}

    def settled(item: Item) -> Item:
        if (
            item.kind != "skills"
            or key_of(item.name) not in used
            or {*item.values} != {reader.main.name}
        ):
            return item
        reader.learn([item.name])
        return item._replace(kind="attributes")

    return list(map(settled, items))


def _answered(reader: TraitReader, item: Item, choices: Choices, asked: list[Question]) -> Item:
    values, main = dict(item.values), reader.main
    if ATTRIBUTE in values and key_of(name := values[ATTRIBUTE]) not in reader.attributes:
        # No attribute, one of the sheet's, or a new one of that name.
        options = ("", *dict.fromkeys(reader.attributes.values()), name)
        asked.append(Question("attribute", name, options))
        if not (answer := choices.answer(asked[-1])):
            del values[ATTRIBUTE]
        else:
            values[ATTRIBUTE] = answer
    if (
        (number := values.pop(NUMBER, None))
        and isinstance(main.field, Choice)
        and main.name not in values
    ):
        ranks = dict.fromkeys(map(str, (main.default, *main.field.options)))
        asked.append(Question("rank", number, tuple(ranks)))
        values[main.name] = choices.answer(asked[-1])
    return item._replace(values=values)
