"""The state of a fight. What the combatants have left is on their sheets."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple, TypeVar

from proba.core.character import LONGEST_NAME, NAME
from proba.core.fields import Prose, Slot, Text, Time, Whole

MOST_COMBATANTS = 50
MOST_ENCOUNTERS = 200
MOST_MINUTES = 999
TORCH = Slot("torch", Whole(0, MOST_MINUTES), None)
REMARK = Slot("remark", Text(80), "")
ENCOUNTER_NOTE = Slot("note", Prose(5000), "")
_Name = Annotated[str, Text(LONGEST_NAME + 3)]
LAST_ROUND = 9999
_Round = Annotated[int, Whole(0, LAST_ROUND + 1)]


class Combatant(NamedTuple):
    target: str | None = None
    attack: str | None = None  # the id of the skill or saved check that they attack with
    watched: str | None = None  # the id of their skill that stands for the fight's `watched`
    is_down: bool = False
    fights_on: bool = False  # an opponent whom the GM keeps up at 0
    is_hidden: bool = False
    lost_round: _Round = 0  # the one that a lost tick takes from them
    acted_round: _Round = 0  # the last one in which they had their turn
    has_left: bool = False
    remark: Annotated[str, REMARK.field] = ""  # a condition that the game has no name for


_NOBODY = Combatant()


class Fight(NamedTuple):
    """Combatants are named by a character's id, or a copy's. turns.py says whose turn it is."""

    order: tuple[str, ...] = ()
    round: _Round = 0
    turn: str | None = None  # if it is not simply the first who is yet to act
    torch: Annotated[int, TORCH.field] | None = None  # its minutes
    watched: Annotated[str, Text(LONGEST_NAME)] = ""  # the name of a skill that every row shows
    combatants: Mapping[str, Combatant] = {}
    id: str = ""  # of the entry that began it
    encounter: str = ""  # the id of the one that was started last

    @property
    def round_key(self) -> str:
        return round_key(self.id, self.round)

    @property
    def is_on(self) -> bool:
        return bool(self.order) or self.torch is not None

    def of(self, who: str | None) -> Combatant:
        return self.combatants.get(who or "", _NOBODY)

    def with_combatant(self, who: str, **changes: Any) -> "Fight":
        combatants = {**self.combatants, who: self.of(who)._replace(**changes)}
        return self._replace(combatants={k: v for k, v in combatants.items() if v != _NOBODY})

    def losing(self, who: str, minutes: int, after: int) -> "Fight":
        """A lost tick: minutes of the torch, or with none their first turn after that round."""
        if minutes:
            return self._replace(torch=self.torch and max(self.torch - minutes, 0))
        return self.with_combatant(who, lost_round=max(after, self.of(who).acted_round) + 1)

    def having_acted(self, everyone: Iterable[str]) -> "Fight":
        acted = {who: self.of(who)._replace(acted_round=self.round) for who in everyone}
        turn = None if self.turn in acted else self.turn
        return self._replace(combatants={**self.combatants, **acted}, turn=turn)


class Encounter(NamedTuple):
    """A scene that the GM has prepared."""

    id: str
    game: str
    name: Annotated[str, NAME.field]
    changed: Time = 0
    opponents: tuple[str, ...] = ()  # the ids of their sheets
    hidden: tuple[str, ...] = ()  # those of them who begin hidden
    light: str | None = None  # None leaves it as it is
    note: Annotated[str, ENCOUNTER_NOTE.field] = ""


class FightSummary(NamedTuple):
    """How a fight went. It names nobody who was hidden, so that every phone may have it."""

    lasted: Time = 0  # in milliseconds, since the phones' clocks disagree
    rounds: _Round = 0
    foes: tuple[_Name, ...] = ()
    down: tuple[_Name, ...] = ()


class FightChange(NamedTuple):
    """The parts of a fight that an entry changed. The others are at their defaults in both."""

    before: Fight = Fight()
    after: Fight = Fight()

    @classmethod
    def between(cls, before: Fight, after: Fight) -> "FightChange":
        return cls(_merged(Fight(), after, before), _merged(Fight(), before, after))

    @property
    def opposite(self) -> "FightChange":
        return FightChange(self.after, self.before)

    def forced(self, fight: Fight) -> Fight:
        """The fight with each of these parts as it was afterwards."""
        return _merged(fight, self.before, self.after)

    def applied(self, fight: Fight) -> Fight:
        """The same step in a fight that may have gone otherwise before it."""
        (before, after), changed = self, self.forced(fight)
        if fight.order != before.order != after.order:
            gone = set(before.order) - set(after.order)
            joined = (who for who in after.order if who not in before.order)
            order = [who for who in dict.fromkeys([*fight.order, *joined]) if who not in gone]
            if {*before.order} == {*after.order}:  # only their places changed
                order.sort(key=lambda who: (*after.order, who).index(who))
            changed = changed._replace(order=tuple(order))
        if not changed.order:
            return Fight(torch=self._torch(fight.torch))
        return changed._replace(round=max(changed.round, 1), torch=self._torch(fight.torch))

    def _torch(self, minutes: int | None) -> int | None:
        before, after = self.before.torch, self.after.torch
        if before is None or after is None:
            return minutes if before == after else after
        return None if minutes is None else min(max(minutes + after - before, 0), MOST_MINUTES)


_Record = TypeVar("_Record", Fight, Combatant)


def _merged(base: Fight, before: Fight, after: Fight) -> Fight:
    """The base, with the value from `after` of each part that differs from `before`."""
    combatants = dict(base.combatants)
    for who in {**before.combatants, **after.combatants}:
        if before.of(who) != after.of(who):
            combatants[who] = _with_differences(base.of(who), before.of(who), after.of(who))
    kept = {who: own for who, own in combatants.items() if own != _NOBODY}
    return _with_differences(base, before, after)._replace(combatants=kept)


def _with_differences(base: _Record, before: _Record, after: _Record) -> _Record:
    changes: dict[str, Any] = {
        name: new for name, old, new in zip(base._fields, before, after, strict=True) if old != new
    }
    return base._replace(**changes)


def fight_key(game: str) -> str:
    """Stands for a game's fight where a sheet's id could, since both have versions."""
    return f"~fight-{game}"


def round_key(fight_id: str, number: int) -> str:
    """Tells a round from the same round of another fight."""
    return f"{fight_id}.r{number}"
