"""What lines do to a sheet. The preview shows the same result."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from proba import registry
from proba.campaign.characters.traits import over_burned
from proba.campaign.journal.fields import MOST_TRAITS
from proba.core.character import DAMAGE, Character, Pick, Trait
from proba.core.errors import InvalidCheck
from proba.core.names import plain
from proba.paste.sheet import PastedLine
from proba.paste.traits import ATTRIBUTE, Item
from proba.paste.vocabulary import DEFENDS


class TraitEdit(NamedTuple):
    kind: str
    before: Trait | None
    after: Trait
    is_implied: bool = False  # an attribute that a skill names, and that no line gives a level


class Applied(NamedTuple):
    before: Character
    after: Character
    lines: tuple[tuple[PastedLine, tuple[TraitEdit, ...]], ...]

    @property
    def edits(self) -> list[TraitEdit]:
        return [edit for _, edits in self.lines for edit in edits]

    @property
    def refused(self) -> list[PastedLine]:
        return [line for line, _ in self.lines if line.problem]

    @property
    def left_over(self) -> str:
        """The refused lines, under their header if it tells of columns to leave out."""
        kept = (line.text for line, _ in self.lines if line.problem or line.unused)
        return "\n".join(kept) if self.refused else ""


def apply_lines(character: Character, lines: Sequence[PastedLine], id_prefix: str) -> Applied:
    """A name that is on the sheet is updated. A line is used whole or not at all."""
    ids, after = (f"{id_prefix}{number}" for number in count()), character
    done: dict[int, tuple[PastedLine, tuple[TraitEdit, ...]]] = {}
    # Attributes first, so that a skill finds one that a later line brings.
    for line in sorted(lines, key=lambda line: all(item.kind == "skills" for item in line.items)):
        changed, edits = after, list[TraitEdit]()
        try:
            for item in line.items:
                changed = _with_item(changed, item, ids, edits)
        except InvalidCheck as error:
            done[line.number] = line._replace(items=(), problem=error), ()
        else:
            after, done[line.number] = changed, (line, tuple(edits))
    return Applied(character, after, tuple(done[line.number] for line in lines))


def _namesake(traits: tuple[Trait, ...], name: str) -> Trait | None:
    """Accents tell two names apart only if the sheet has both."""
    key = plain(name)
    alike = [trait for trait in traits if plain(trait.name) == key]
    exact = (trait for trait in alike if trait.name.casefold() == name.casefold())
    return next(exact, alike[0] if alike else None)


def _with_item(
    sheet: Character, item: Item, ids: Iterator[str], edits: list[TraitEdit]
) -> Character:
    values: dict[str, Any] = dict(item.values)
    if ATTRIBUTE in values:
        if not (attribute := _namesake(sheet.attributes, values[ATTRIBUTE])):
            sheet = _with_item(sheet, Item("attributes", values[ATTRIBUTE], {}), ids, edits)
            attribute = sheet.attributes[-1]
        values[ATTRIBUTE] = attribute.id
    traits = sheet.traits(item.kind)
    before = _namesake(traits, item.name)
    if not before and len(traits) >= MOST_TRAITS:
        raise InvalidCheck("line", "line_full", "does not fit", {"limit": MOST_TRAITS})
    start = before or registry.game(sheet.game).sheet.trait(item.kind, next(ids), item.name)
    if values.pop(DEFENDS, False):
        sheet = sheet._replace(defends_with=Pick(skill=start.id))
    damage = values.pop(DAMAGE.name, start.damage)
    after = start._replace(values={**start.values, **values}, damage=damage)
    traits = (
        tuple(after if trait is before else trait for trait in traits)
        if before
        else (*traits, after)
    )
    sheet = sheet.with_traits(item.kind, traits)
    if item.kind == "attributes" and before and (name := over_burned(sheet)):
        raise InvalidCheck("line", "line_burned", "is under the levels burned", {"part": name})
    edits.append(TraitEdit(item.kind, before, after, is_implied=not item.values))
    return sheet
