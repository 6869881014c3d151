"""A fight as the GM's table keeps it. What the combatants have left is on their sheets."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple, TypeVar

from proba.core.character import LONGEST_NAME
from proba.core.fields import Slot, Text, Whole

MOST_COMBATANTS = 50
MOST_MINUTES = 999
TORCH = Slot("torch", Whole(0, MOST_MINUTES), None)
REMARK = Slot("remark", Text(80), "")
LAST_ROUND = 9999
_Round = Annotated[int, Whole(0, LAST_ROUND + 1)]


class Combatant(NamedTuple):
    target: str | None = None
    attack: str | None = None  # the id of the skill or saved check that they attack with
    watched: str | None = None  # the id of their skill that stands for the fight's `watched`
    is_down: bool = False
    lost_round: _Round = 0  # the one that a lost tick takes from them
    acted_round: _Round = 0  # the last one in which they attacked with their group
    has_left: bool = False
    remark: Annotated[str, REMARK.field] = ""  # a condition that the game has no name for


class Fight(NamedTuple):
    """Combatants are named by a character's id, or a copy's."""

    order: tuple[str, ...] = ()
    round: _Round = 0
    turn: str | None = None
    torch: Annotated[int, TORCH.field] | None = None  # its minutes
    watched: Annotated[str, Text(LONGEST_NAME)] = ""  # the name of a skill that every row shows
    combatants: Mapping[str, Combatant] = {}

    @property
    def is_on(self) -> bool:
        return bool(self.order) or self.torch is not None

    def of(self, who: str | None) -> Combatant:
        return self.combatants.get(who or "", Combatant())

    def with_combatant(self, who: str, **changes: Any) -> "Fight":
        combatants = {**self.combatants, who: self.of(who)._replace(**changes)}
        return self._replace(combatants={k: v for k, v in combatants.items() if v != Combatant()})

    def having_acted(self, everyone: Iterable[str]) -> "Fight":
        fight = self
        for who in everyone:
            fight = fight.with_combatant(who, acted_round=self.round)
        return fight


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

    def applied(self, fight: Fight) -> Fight:
        """What has changed otherwise since then stays, so an older step can be undone too."""
        before, after = self
        changed = _merged(fight, before, after, keeps_later=True)
        if before.round != after.round:  # the turn belongs to its round
            at = fight if fight.round != before.round else _with_differences(fight, before, after)
            changed = changed._replace(round=at.round, turn=at.turn)
        if fight.order != before.order != after.order:
            gone = set(before.order) - set(after.order)
            order = dict.fromkeys(
                [*fight.order, *(k for k in after.order if k not in before.order)]
            )
            changed = changed._replace(order=tuple(k for k in order if k not in gone))
            changed = changed._replace(round=max(changed.round, 1) if changed.order else 0)
        if before.torch is None or after.torch is None:
            return changed if before.torch == after.torch else changed._replace(torch=after.torch)
        if fight.torch is None:
            return changed._replace(torch=None)
        minutes = fight.torch + after.torch - before.torch
        return changed._replace(torch=min(max(minutes, 0), MOST_MINUTES))


_Record = TypeVar("_Record", Fight, Combatant)


def _merged(base: Fight, before: Fight, after: Fight, keeps_later: bool = False) -> Fight:
    """The base, with the value from `after` of each part that differs from `before`.

    With `keeps_later`, a part stays if the base no longer has it as it was before.
    """
    fight = _with_differences(base, before, after, keeps_later)._replace(combatants=base.combatants)
    for who in {**before.combatants, **after.combatants}:
        own = _with_differences(base.of(who), before.of(who), after.of(who), keeps_later)
        fight = fight.with_combatant(who, **own._asdict())
    return fight


def _with_differences(
    base: _Record, before: _Record, after: _Record, keeps_later: bool = False
) -> _Record:
    changes: dict[str, Any] = {
        name: new
        for name, now, old, new in zip(base._fields, base, before, after, strict=True)
        if old != new and (now == old or not keeps_later)
    }
    return base._replace(**changes)
