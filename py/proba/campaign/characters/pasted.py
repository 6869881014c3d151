"""What pasted items do to a sheet. The preview shows the same result."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeVar

from proba import registry
from proba.campaign.characters.saved_checks import as_spell
from proba.campaign.characters.traits import over_burned
from proba.campaign.journal.fields import MOST_TRAITS
from proba.core.character import (
    COST,
    DAMAGE,
    NAME,
    NOTES,
    OWN,
    PROTECTION,
    Character,
    Pick,
    SavedCheck,
    Trait,
)
from proba.core.errors import InvalidCheck
from proba.core.names import plain
from proba.core.sheet import COUNTER, POINTS
from proba.paste.cells import key_of
from proba.paste.items import Item, Unreadable
from proba.paste.traits import ATTRIBUTE
from proba.paste.vocabulary import DEFENDS
from proba.paste.weapons import is_named_after

_Named = TypeVar("_Named", bound=Trait | SavedCheck)
# Each may name those before it.
_ORDER = {"attributes": 0, "saved": 2, "note": 3}


class Applied(NamedTuple):
    before: Character
    after: Character
    items: tuple[Item, ...]  # with those that did not fit the sheet as notes


def apply_items(
    character: Character, items: Sequence[Item], id_prefix: str, magic: Iterable[str] = ()
) -> Applied:
    """A name that is on the sheet is updated. Raises InvalidCheck if the notes grow too long."""
    filling, done = _Filling(character, id_prefix, tuple(magic)), list(items)
    for at, item in sorted(enumerate(items), key=lambda pair: _ORDER.get(pair[1].kind, 1)):
        so_far = filling.who
        try:
            filling.add(item)
        except (InvalidCheck, Unreadable):
            filling.who, done[at] = so_far, Item("note", item.text, text=item.text)
    known = set(filter(None, character.notes.splitlines()))
    new = [item.name for item in done if item.kind == "note" and item.name not in known]
    notes = (
        NOTES.accept("\n".join([character.notes, *new]).strip()) if any(new) else character.notes
    )
    return Applied(character, filling.who._replace(notes=str(notes)), tuple(done))


def namesake(among: Sequence[_Named], name: str) -> _Named | None:
    """Accents tell two names apart only if the sheet has both."""
    alike = [one for one in among if plain(one.name) == plain(name)]
    exact = (one for one in alike if one.name.casefold() == name.casefold())
    return next(exact, alike[0] if alike else None)


def counter_for(who: Character, item: Item) -> Trait | None:
    """ "HP" is the counter that takes damage, whatever the sheet calls that."""
    health = (one for one in who.counters if item.kind == "health" and one.id == who.damage_counter)
    return namesake(who.counters, item.name) or next(health, None)


def _with(among: tuple[_Named, ...], one: _Named) -> tuple[_Named, ...]:
    if any(other.id == one.id for other in among):
        return tuple(one if other.id == one.id else other for other in among)
    if len(among) >= MOST_TRAITS:
        raise Unreadable
    return (*among, one)


class _Filling:
    def __init__(self, character: Character, id_prefix: str, magic: tuple[str, ...]) -> None:
        self.before, self.who, self.magic = character, character, magic
        self.game = registry.game(character.game)
        self.ids: Iterator[str] = (f"{id_prefix}{number}" for number in count())

    def add(self, item: Item) -> None:
        sheet, values = self.game.sheet, item.values
        number = values.get("amount", values.get("most"))
        match item.kind:
            case "name":
                self.who = self.who._replace(name=item.name)
            case "attributes":
                self._attribute(item.name, values)
            case "skills":
                self._skill(item.name, dict(values))
            case "health" | "counter" | "gear":
                self._counter(item)
            case "saved":
                self._saved(item)
            case "protection":
                PROTECTION.accept(number)
                self.who = self.who._replace(protection=number)
            case "defence":
                if not (slot := next(iter(sheet.numbers.values()), None)):
                    raise Unreadable
                self._set(slot.name, slot.accept(number))
            case "points":
                key = sheet.points[0]
                amount, most = self._amounts(key, self.who.values[f"most_{key}"], values)
                POINTS.accept(key, amount)
                self._set(f"most_{key}", sheet.sheet_slots()[f"most_{key}"].accept(most))
                self._hold(key, amount)

    def _set(self, name: str, value: object) -> None:
        self.who = self.who._replace(values={**self.who.values, name: value})

    def _hold(self, key: str, amount: int) -> None:
        points = {**self.who.points, key: amount}
        self.who = self.who._replace(points={key: held for key, held in points.items() if held})

    def _amounts(
        self, key: str, most: int | None, given: Mapping[str, Any]
    ) -> tuple[int, int | None]:
        """A maximum alone fills a pool that was empty. An amount alone may raise the maximum."""
        if "most" in given:
            amount = given.get(
                "amount", min(self.who.points.get(key) or given["most"], given["most"])
            )
            if amount > given["most"]:
                raise Unreadable
            return amount, given["most"]
        amount = given.get("amount", self.who.points.get(key, 0))
        return amount, most if most is None else max(most, amount)

    def _find(self, among: tuple[_Named, ...], old: tuple[_Named, ...], name: str) -> _Named | None:
        """Two names in one text that differ in an accent are two things."""
        found = namesake(among, name)
        is_same = found and (
            found.name.casefold() == name.casefold() or found.id in {one.id for one in old}
        )
        return found if is_same else None

    def _attribute(self, name: str, given: Mapping[str, Any]) -> Trait:
        sheet, slot = self.game.sheet, self.game.sheet.main_slot("attributes")
        NAME.accept(name)
        trait = namesake(self.who.attributes, name) or sheet.trait(
            "attributes", next(self.ids), name
        )
        level = given.get(
            "most", given.get("amount", given.get(slot.name, trait.values[slot.name]))
        )
        trait = trait._replace(values={**trait.values, slot.name: slot.accept(level)})
        self.who = self.who._replace(attributes=_with(self.who.attributes, trait))
        if "most" in given:  # burned levels
            if trait.id not in sheet.pools(self.who) or given.get("amount", level) > level:
                raise Unreadable
            self._hold(trait.id, given.get("amount", level) - level)
        if trait.id in self.who.points and over_burned(self.who):
            raise Unreadable
        return trait

    def _skill(self, name: str, values: dict[str, Any]) -> None:
        if ATTRIBUTE in values:
            values[ATTRIBUTE] = self._attribute(values[ATTRIBUTE], {}).id
        found = self._find(self.who.skills, self.before.skills, name)
        skill = found or self.game.sheet.trait("skills", next(self.ids), name)
        if values.pop(DEFENDS, False):
            self.who = self.who._replace(defends_with=Pick(skill=skill.id))
        DAMAGE.accept(damage := values.pop(DAMAGE.name, skill.damage))
        skill = skill._replace(values={**skill.values, **values}, damage=damage)
        self.who = self.who._replace(skills=_with(self.who.skills, skill))

    def _counter(self, item: Item) -> Trait:
        who, given = self.who, dict(item.values)
        NAME.accept(item.name)
        found = self._find(who.counters, self.before.counters, item.name) or counter_for(
            self.before, item
        )
        found = found and next(one for one in who.counters if one.id == found.id)
        counter = found or Trait(next(self.ids), item.name, {"most": None})
        if item.kind == "gear" and not given.keys() & {"amount", "most"}:
            is_again = found and counter.id not in {one.id for one in self.before.counters}
            given["amount"] = (
                who.points.get(counter.id, 0) + 1
                if is_again or not found
                else who.points.get(counter.id) or 1
            )
        if (
            item.kind == "health"
            and not (found or "is_exact" in given)
            and given.get("amount", 0) > 0
        ):
            given.setdefault("most", given["amount"])
        amount, most = self._amounts(counter.id, counter.values["most"], given)
        # A counter may be below 0 from when it was the one that took damage.
        if amount < (-POINTS.high if item.kind == "health" or "is_exact" in given else 0):
            raise Unreadable
        values = {"most": COUNTER["most"].accept(most)}
        counter = counter._replace(values=values, is_gear=item.kind == "gear")
        self.who = who._replace(counters=_with(who.counters, counter))
        if item.kind == "health" and not who.takes_damage:
            self.who = self.who._replace(damage_counter=counter.id)
        self._hold(counter.id, amount)
        return counter

    def _saved(self, item: Item) -> None:
        sheet, name, given = self.game.sheet, item.name, item.values
        saved = self._find(self.who.saved, self.before.saved, name) or SavedCheck(
            next(self.ids), name, {}
        )
        if pick := self._pick(item, has_pick=OWN in saved.picks):
            saved = saved._replace(picks={**saved.picks, OWN: pick})
        if "more" in given:
            saved = self._with_fields(saved, given["more"])
        if "level" in given:
            if not sheet.spell_level:  # the game has none, and it is only kept
                saved = saved._replace(name=str(NAME.accept(f"{name} ({given['level']})")))
                saved = saved._replace(id=(namesake(self.who.saved, saved.name) or saved).id)
            else:
                self.game.check_class.slot(sheet.spell_level).accept(given["level"])
                saved = as_spell(sheet, saved, given["level"])
        if paid_from := given.get("paid_from"):
            counter = namesake(self.who.counters, paid_from) or self._counter(
                Item("counter", paid_from)
            )
            saved = saved._replace(paid_from=counter.id)
        DAMAGE.accept(damage := given.get(DAMAGE.name, saved.damage))
        COST.accept(cost := given.get("cost", saved.cost))
        self.who = self.who._replace(
            saved=_with(self.who.saved, saved._replace(damage=damage, cost=cost))
        )

    def _with_fields(self, saved: SavedCheck, text: str) -> SavedCheck:
        """From `modifier=2 conditions=no_tools+watched`."""
        slots, values = self.game.check_class.slots(), dict(saved.values)
        for key, _, typed in (pair.partition("=") for pair in text.split()):
            if key not in slots:
                raise Unreadable
            values[key] = slots[key].read(typed.split("+") if slots[key].field.is_list else typed)
        from_sheet = self.game.sheet.fields(OWN, self.who, saved.picks.get(OWN, Pick()))
        by_hand = {key for key in from_sheet if f" {key}=" in f" {text}"}
        return saved._replace(values=values, by_hand=tuple(sorted({*saved.by_hand, *by_hand})))

    def _pick(self, item: Item, *, has_pick: bool) -> Pick | None:
        """The one that it names, or else the likeliest, which the preview shows."""
        who, sheet, name, given = self.who, self.game.sheet, item.name, item.values
        if named := given.get("rolls") or given.get("rolls_attribute"):
            skill = namesake(who.skills, named) if "rolls" in given else None
            if not (trait := skill or namesake(who.attributes, named)):
                raise Unreadable
            return Pick(skill=trait.id) if skill else Pick(trait.id)
        if has_pick:
            return None
        is_attack = given.keys() == {DAMAGE.name}

        def likeness(skill: Trait) -> tuple[bool, bool, bool]:
            key = key_of(skill.name)
            is_magic = any(word in key for word in self.magic) or (
                bool(sheet.spell) and sheet.spell.items() <= skill.values.items()
            )
            is_alike = is_named_after(name, skill.name)
            # "Healing magic" for a spell that "heals".
            stems = (word[:4] for word in key.split() if word[3:] and word not in self.magic)
            is_hinted = is_magic and any(stem in key_of(item.text) for stem in stems)
            return is_magic and not is_attack, is_alike, is_hinted and not is_attack

        best = max(who.skills, key=likeness, default=None)
        if best and any(likeness(best)):
            return Pick(skill=best.id)
        usual = Pick(sheet.spell_attribute)
        return (
            usual
            if who.has(usual) and not is_attack
            else who.first_pick()
            if who.attributes or who.skills
            else None
        )
