"""A sheet as text that pastes back the same: small tables, whose headers leave nothing to guess."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from proba.core.character import DAMAGE, OWN, Character, Pick, SavedCheck, Trait
from proba.core.fields import Choice, Slots
from proba.core.sheet import SKILLS_ATTRIBUTE, Sheet
from proba.paste.cells import key_of
from proba.paste.labels import labelled_parts
from proba.paste.outline import NOTE_MARK
from proba.paste.vocabulary import DEFENDS, Vocabulary

_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_PLAIN_FORMULA = re.compile(r"[0-9a-zA-Z+−/×-]+")
_Row = Mapping[str, object]  # by its column


class SheetWriter:
    """`words` gives the player's own for a column, a label or an option."""

    def __init__(
        self, sheet: Sheet[Any], fields: Slots, vocabulary: Vocabulary, words: Callable[[str], str]
    ) -> None:
        self.sheet, self.fields, self.vocabulary, self.words = sheet, fields, vocabulary, words

    def write(self, who: Character) -> str:
        counters = [self._counter(who, one) for one in who.counters]
        notes = [f"{NOTE_MARK} {line}" if line else NOTE_MARK for line in who.notes.splitlines()]
        parts = (
            list(self._numbers(who)),
            self._table([self._attribute(who, one) for one in who.attributes], "level"),
            self._table([self._skill(who, one) for one in who.skills], "attribute"),
            self._table([row for row in counters if "counter" in row], "amount", "takes_damage"),
            self._table([self._saved(who, one) for one in who.saved], "skill", DAMAGE.name),
            self._table([row for row in counters if "item" in row], "amount"),
            [self.words("notes"), *notes] if notes else [],
        )
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    def _name(self, name: str, kind: str = "") -> str:
        """In quotes if it could be taken for anything else."""
        key, known = key_of(name), self.vocabulary
        is_word = key in known.columns or key in known.scores or known.labels.get(key, kind) != kind
        is_word |= known.labels.get(key) != kind and bool(
            key in known.sections or labelled_parts(known, f"{name} 1")
        )
        is_word |= len(labelled_parts(known, f"{self.words('name')}: {name}")) > 1
        is_plain = _PLAIN_NAME.fullmatch(name) and not is_word
        return name if is_plain else '"' + name.replace('"', '""') + '"'

    def _damage(self, formula: str) -> str:
        return formula if not formula or _PLAIN_FORMULA.fullmatch(formula) else self._name(formula)

    def _numbers(self, who: Character) -> Iterator[str]:
        yield f"{self.words('name')}: {self._name(who.name)}"
        for key in self.sheet.points:
            most = who.values[f"most_{key}"]
            yield f"{self.words('points')}: {who.points.get(key, 0)}" + f"/{most}" * (
                most is not None
            )
        for key in self.sheet.numbers:
            yield f"{self.words('defence')}: {who.values[key]}"
        if who.protection is not None:
            yield f"{self.words('protection')}: {who.protection}"

    def _table(self, rows: Sequence[_Row], *always: str) -> list[str]:
        used = [
            key
            for key in (rows[0] if rows else ())
            if key in always or any(row[key] != "" for row in rows)
        ]
        lines = [[*map(self.words, used)], *([str(row[key]) for key in used] for row in rows)]
        return [" | ".join(cells).rstrip() for cells in lines] if rows else []

    def _attribute(self, who: Character, attribute: Trait) -> _Row:
        level = attribute.values[self.sheet.main_slot("attributes").name]
        burned = who.points.get(attribute.id)
        return {
            "attribute": self._name(attribute.name),
            "level": f"{level + burned}/{level}" if burned else level,
        }

    def _skill(self, who: Character, skill: Trait) -> _Row:
        attribute, main = who.attribute(Pick(skill=skill.id)), self.sheet.main_slot("skills")
        row: dict[str, object] = {
            "skill": self._name(skill.name),
            "attribute": self._name(attribute.name) if attribute else "",
        }
        for name, field, _ in (
            slot for slot in self.sheet.traits["skills"].values() if slot != SKILLS_ATTRIBUTE
        ):
            value = skill.values[name]
            if isinstance(field, Choice):
                row[name] = self.words(f"{name}.{value}") if value else ""
            else:
                row[name] = value if name == main.name else self._yes(value)
        defends = self.sheet.defends_by_skill and (who.defends_with or Pick()).skill == skill.id
        return row | {DAMAGE.name: self._damage(skill.damage), DEFENDS: self._yes(defends)}

    def _yes(self, is_on: object) -> str:
        return self.words("yes") if is_on else ""

    def _counter(self, who: Character, counter: Trait) -> _Row:
        most, is_health = counter.values["most"], counter.id == who.damage_counter
        row = {"amount": who.points.get(counter.id, 0), "most": "" if most is None else most}
        if counter.is_gear and not is_health:
            return {"item": self._name(counter.name, "gear"), **row}
        name = self._name(counter.name, "health" if is_health else "counter")
        return {"counter": name, **row, "takes_damage": self._yes(is_health)}

    def _saved(self, who: Character, saved: SavedCheck) -> _Row:
        pick, sheet = saved.picks.get(OWN, Pick()), self.sheet
        skill, paying = who.skill(pick), (one for one in who.counters if one.id == saved.paid_from)
        attribute = None if skill else who.attribute(pick)
        is_spell = bool(
            sheet.spell_level in saved.values
            and {*sheet.spell} <= {*saved.by_hand}
            and sheet.spell.items() <= saved.values.items()
        )
        told = {"game", *({*sheet.fields(OWN, who, pick)} - {*saved.by_hand})}
        told |= {sheet.spell_level, *sheet.spell} if is_spell else set()
        typed = {
            key: self.fields[key].field.write(value)
            for key, value in saved.values.items()
            if key not in told
        }
        more = (
            f"{key}={text if isinstance(text, str) else '+'.join(text)}"
            for key, text in typed.items()
        )
        return {
            "spell": self._name(saved.name),
            "skill": self._name(skill.name) if skill else "",
            "attribute": self._name(attribute.name) if attribute else "",
            "level": saved.values[sheet.spell_level] if is_spell else "",
            DAMAGE.name: self._damage(saved.damage),
            "cost": saved.cost or "",
            "counter": next((self._name(one.name, "counter") for one in paying), ""),
            "more": " ".join(more),
        }
