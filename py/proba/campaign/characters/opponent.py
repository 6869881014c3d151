"""Whoever a roll is up against or may hurt, whether their sheet is on this phone or on another."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from proba import registry
from proba.campaign.fight.turns import defence_of
from proba.campaign.journal.cast import participant
from proba.campaign.journal.changes import Change, Participant
from proba.campaign.state import Campaign
from proba.core.character import RIVAL, TEMPORARY, Character, Pick, Trait

_ANY_COUNTER = Trait("damage", "", {"most": None})


class Opponent(NamedTuple):
    sheet: Character  # as far as this phone knows it

    @classmethod
    def find(cls, campaign: Campaign, game: str, who: Participant) -> "Opponent | None":
        """A sheet that another phone shows goes before this phone's copy of it."""
        if who.is_remote:
            return cls.named(who.individual or "", game, who.name)
        sheet = campaign.find_seated(who.individual)
        return cls(sheet) if sheet else None

    @classmethod
    def named(cls, sheet_id: str, game: str, name: str, is_npc: bool = False) -> "Opponent":
        """Someone on another phone, of whom only the name is known."""
        return cls(Character(sheet_id, game, name, copies=int(is_npc), is_remote=True))

    @property
    def who(self) -> Participant:
        if self.sheet.is_remote:
            return Participant.of(self.sheet)._replace(standing=self.sheet.standing)
        return participant(self.sheet, Pick())

    @property
    def needs_defence(self) -> bool:
        """Whether an attack on them is judged here, against one of their skills."""
        return not self.sheet.is_remote and RIVAL in registry.game(self.sheet.game).form.roles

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
        if sheet.is_remote or not sheet.takes_damage:
            return ()
        first = min(sheet.points.get(TEMPORARY, 0), damage)
        parts = ((TEMPORARY, first), (sheet.damage_counter or "", damage - first))
        return tuple(Change.of(sheet, pool, -amount) for pool, amount in parts if amount)


def standing_defence(sheet: Character, settings: Mapping[str, Any]) -> int | None:
    """What an attack on them must reach if they do not roll. None if the game has no such rule."""
    pick = defence_of(sheet) if registry.game(sheet.game).form.against_remote else None
    return registry.view(sheet.game).standing_number(sheet, pick, settings) if pick else None
