"""The three kinds of value that entries change: a pool's amount, a field, and a game's fight."""

from typing import Any, NamedTuple, TypeVar

from proba.campaign.characters.copies import renumbered
from proba.campaign.fight.state import Fight, FightChange, fight_key
from proba.campaign.journal.changes import Change, FieldChange
from proba.campaign.journal.entries import Entry, Undo
from proba.campaign.journal.fields import holder_of
from proba.campaign.state import Campaign
from proba.campaign.undo.replay import ReplayStep, wound_back
from proba.core.character import Character
from proba.core.sheet import Pool

_Change = TypeVar("_Change", Change, FieldChange)


class PoolTrack(NamedTuple):
    campaign: Campaign
    holder: Character
    pool: Pool

    @property
    def is_backdated(self) -> bool:
        return True

    @property
    def subject(self) -> str:
        return self.holder.sheet_id

    @property
    def word(self) -> str:
        return f'"pool":"{self.pool.key}"'

    def changes(self, entry: Entry) -> list[Change]:
        wanted = self.pool.key, self.holder.sheet_id
        found = [change for change in entry.changes if (change.pool, change.character) == wanted]
        return _own(self.campaign, found, self.holder.id)

    def has_left(self, change: Change, value: int) -> bool:
        return change.left == value

    def before(self, change: Change, value: int) -> int:
        return value - change.by


class FieldTrack(NamedTuple):
    campaign: Campaign
    of: FieldChange

    @property
    def is_backdated(self) -> bool:
        """What a correction changes of the scene or a sheet holds from then on."""
        return False

    @property
    def subject(self) -> str:
        return self.of.who.character or ""

    @property
    def word(self) -> str:
        return f'"part":"{self.of.part}"'

    def changes(self, entry: Entry) -> list[FieldChange]:
        found = [edit for edit in entry.edits if _field(edit) == _field(self.of)]
        return _own(self.campaign, found, _id(holder_of(self.campaign, self.of)))

    def has_left(self, change: FieldChange, value: Any) -> bool:
        """A trait's own fields have tracks of their own, so here it is only there or not."""
        return bool(change.after == value) if change.field else bool(change.after) == bool(value)

    def before(self, change: FieldChange, value: Any) -> Any:
        return change.before


class FightTrack(NamedTuple):
    campaign: Campaign
    game: str

    @property
    def is_backdated(self) -> bool:
        return True

    @property
    def subject(self) -> str:
        return fight_key(self.game)

    @property
    def word(self) -> str:
        return '"fight":'

    def changes(self, entry: Entry) -> list[FightChange]:
        is_own = entry.game == self.game
        return [renumbered(self.campaign, entry.fight)] if entry.fight and is_own else []

    def has_left(self, change: FightChange, value: Fight) -> bool:
        return change.forced(value) == value

    def before(self, change: FightChange, value: Fight) -> Fight:
        return change.opposite.forced(value)


def _field(change: FieldChange) -> tuple[str | None, ...]:
    return change.part, change.item, change.field, change.who.character


def _own(campaign: Campaign, changes: list[_Change], holder_id: str | None) -> list[_Change]:
    """A copy that an entry does not name was absent, and went with what the copies share."""
    own = [change for change in changes if _id(holder_of(campaign, change)) == holder_id]
    return own or [change for change in changes if change.is_shared]


def _id(holder: Character | None) -> str | None:
    return holder.id if holder else None


def pool_steps(
    campaign: Campaign, holder: Character, pool: Pool, new: Entry, change: Change
) -> tuple[int, list[ReplayStep[Change]]] | None:
    """An earlier amount, and the steps since. `new` has the changes that it has made so far."""
    if not isinstance(new, Undo):
        campaign = campaign._replace(journal=(*campaign.journal, new))
    return wound_back(
        PoolTrack(campaign, holder, pool), pool.amount, campaign, ReplayStep(new, change)
    )


def field_after(campaign: Campaign, undo: Undo, change: FieldChange) -> Any:
    """`change.before` is what the field holds now."""
    track = FieldTrack(campaign, change)
    found = wound_back(track, change.before, campaign, ReplayStep(undo, change))
    value, steps = found or (change.before, [])
    value = steps[-1].change.after if steps else value
    if change.field or not value:
        return value
    # A trait is as it was last seen, whatever was changed in it since it first came.
    return change.before or change.after or value


def fight_after(campaign: Campaign, new: Entry, change: FightChange) -> Fight:
    """`new` is an Undo or a correction."""
    track, now = FightTrack(campaign, new.game), campaign.fight(new.game)
    fight, steps = wound_back(track, now, campaign, ReplayStep(new, change)) or (now, [])
    for entry, made in steps:
        fight = renumbered(campaign, entry.wanted_fight or made).applied(fight)
        fight = fight if fight.is_on else Fight()
    return fight
