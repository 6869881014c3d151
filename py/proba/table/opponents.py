"""Whoever a roll is up against or may hurt, whether their sheet is on this phone or on another."""

from itertools import islice
from typing import NamedTuple

from proba import registry
from proba.core.character import OWN, RIVAL, TARGET, Character, Pick, Trait
from proba.table.cast import participant
from proba.table.entries import Change, Participant
from proba.table.journal import newest_first
from proba.table.state import Table
from proba.table.turns import defence_of

_ENTRIES_SEARCHED = 50
_ANY_COUNTER = Trait("damage", "", {"most": None})


class Opponent(NamedTuple):
    sheet: Character  # as far as this phone knows it

    @classmethod
    def find(cls, table: Table, game: str, who: Participant) -> "Opponent | None":
        """A sheet that another phone shows goes before this phone's copy of it."""
        if who.is_remote:
            return cls.named(who.individual or "", game, who.name)
        sheet = table.find_seated(who.individual)
        return cls(sheet) if sheet else None

    @classmethod
    def named(cls, sheet_id: str, game: str, name: str, is_npc: bool = False) -> "Opponent":
        """Someone on another phone, of whom only the name is known."""
        return cls(Character(sheet_id, game, name, copies=int(is_npc), is_remote=True))

    @property
    def who(self) -> Participant:
        return (
            Participant.of(self.sheet) if self.sheet.is_remote else participant(self.sheet, Pick())
        )

    @property
    def needs_defence(self) -> bool:
        """Whether an attack on them is judged here, against one of their skills."""
        return not self.sheet.is_remote and RIVAL in registry.game(self.sheet.game).form.seats

    @property
    def defence(self) -> Pick | None:
        """That skill. None while there is a choice that nobody has made."""
        pick = defence_of(self.sheet) if self.needs_defence else None
        return pick and pick._replace(character=self.sheet.id)

    @property
    def taker(self) -> Character:
        """As damage finds them. It travels whole, since their phone knows their Protection."""
        if not self.sheet.is_remote:
            return self.sheet
        sheet = self.sheet._replace(counters=(_ANY_COUNTER,), damage_counter=_ANY_COUNTER.id)
        return sheet._replace(protection=None)

    def wounds(self, damage: int) -> tuple[Change, ...]:
        """What that damage changes on this phone."""
        sheet = self.sheet
        is_marked = damage and sheet.takes_damage and not sheet.is_remote
        return (Change.of(sheet, sheet.damage_counter or "", -damage),) if is_marked else ()


def within_reach(table: Table, game: str, attacker: Participant) -> list[Character]:
    """Everyone else with a counter for damage, the likeliest first."""
    fight, own = table.fight(game), table.find(attacker.individual)
    others = [
        one
        for sheet in (Opponent(each).taker for each in table.with_remote_sheets().characters)
        if sheet.game == game and sheet.takes_damage
        for one in sheet.individuals
        if one.id != attacker.individual
    ]
    likeliest = others[1:] and (
        fight.of(attacker.individual).target or _last_struck(table, attacker)
    )

    def unlikeliness(one: Character) -> tuple[bool, ...]:
        is_ally = bool(one.copies) == bool(own and own.copies)
        return fight.of(one.id).is_down, one.id != likeliest, one.id not in fight.order, is_ally

    return sorted(others, key=unlikeliness)


def _last_struck(table: Table, attacker: Participant) -> str | None:
    for entry in islice(newest_first(table.journal), _ENTRIES_SEARCHED):
        struck = entry.at(TARGET).individual
        if entry.at(OWN).individual == attacker.individual != struck and struck:
            return struck
    return None
