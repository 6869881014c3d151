"""Writes a change to the sheets or the scene as an entry. A run of small ones is one entry."""

from collections.abc import Iterator
from dataclasses import replace

from proba.campaign.fight.state import FightChange
from proba.campaign.journal.cast import cast_of
from proba.campaign.journal.changes import Change, FieldChange
from proba.campaign.journal.entries import Adjustment, Edit, Entry, Move, Stamp
from proba.campaign.journal.fields import holders, of_holder, scene_differences, sheet_differences
from proba.campaign.journal.ledger import Recorded, added_up, pools_of
from proba.campaign.state import Campaign, Command
from proba.core.character import Character

# Steps that are closer than this are one run.
_RUN_MS = 30_000
_MOST_STEPS = 100
_TYPED_FIELDS = ("name", "notes", "damage")


def edit(campaign: Campaign, stamp: Stamp, command: Command) -> Recorded:
    """Carry out a command, and write what it did to sheets that were there, and to the scene."""
    after, known = command(campaign), {character.id: character for character in campaign.characters}
    pairs = [
        (known[character.id], character)
        for character in after.characters
        if known.get(character.id, character) != character
    ]
    edits = (
        *scene_differences(campaign, after),
        *(e for pair in pairs for e in sheet_differences(*pair)),
    )
    changes = tuple(change for pair in pairs for change in _new_amounts(*pair))
    if not (edits or changes):
        return Recorded(after)
    game = pairs[0][1].game if pairs else edits[0].item
    is_renumbered = any(change.field == "copies" for change in edits)
    was, now = campaign.fight(game), after.fight(game)
    fight = FightChange.between(was, now) if was != now and not is_renumbered else None
    cast = cast_of(sheet for _, sheet in pairs)
    entry = Edit(*stamp, game, cast=cast, changes=changes, edits=edits, fight=fight)
    return as_run(Recorded(after._replace(journal=(*after.journal, entry)), (entry,)))


def _new_amounts(before: Character, after: Character) -> Iterator[Change]:
    """A new maximum sets its pool outright, even to the amount that it had."""
    shared = set[str]()
    for was, now in holders(before, after):
        known = pools_of(was)
        for key, pool in pools_of(now).items():
            if old := known.get(key):
                by, is_set = pool.amount - old.amount, pool.most != old.most
            else:  # a new attribute is at its level, and a new counter at what it was given
                by, is_set = now.points.get(key, 0) - was.points.get(key, 0), False
            if by or is_set or key in shared:  # a copy that does not go with the rest is named too
                change = Change(key, by, now.sheet_id, "", pool.attribute, pool.amount)
                change = of_holder(
                    change._replace(counter=pool.counter, is_set=bool(by or is_set)), now
                )
                shared.update([key] if change.is_shared else [])
                yield change


def as_run(recorded: Recorded) -> Recorded:
    """Fold the entry just written into the one before it, if both are steps of the same thing."""
    campaign, entries = recorded
    if len(entries) != 1 or len(campaign.journal) < 2:
        return recorded
    (new,), last = entries, campaign.journal[-2]
    if not (isinstance(last, Entry) and 0 <= new.time - last.time < _RUN_MS):
        return recorded
    if (subject := _subject(new)) is None or subject != _subject(last):
        return recorded
    if len(last.changes) >= _MOST_STEPS:
        return recorded
    run = _joined(last, new)
    kept = () if _is_back_at_start(run) else (run,)
    return Recorded(campaign._replace(journal=(*campaign.journal[:-2], *kept)), kept)


def _is_back_at_start(run: Entry) -> bool:
    if run.fight and run.fight.before != run.fight.after:
        return False
    is_same = all(change.before == change.after for change in run.edits)
    return is_same and not any(change.by for change in added_up(run.changes))


def _subject(entry: Entry) -> object:
    """What a small edit is of: a number or a text. Each pick from a list is a step for Undo."""
    pools = {(_whose(change), change.pool, change.is_set) for change in entry.changes}
    if isinstance(entry, Adjustment):
        return entry.kind, pools
    if isinstance(entry, Move) and entry.name == "torch" and entry.fight:
        return (
            (entry.name, entry.game) if None not in (fight.torch for fight in entry.fight) else None
        )
    if isinstance(entry, Edit) and len(entry.edits) == 1 and _is_small(change := entry.edits[0]):
        return change.part, change.item, change.field, change.who.individual, pools
    return None


def _is_small(change: FieldChange) -> bool:
    return change.field in _TYPED_FIELDS or int in (type(change.before), type(change.after))


def _joined(last: Entry, new: Entry) -> Entry:
    edits = (b._replace(before=a.before) for a, b in zip(last.edits, new.edits, strict=True))
    fight = last.fight and new.fight and FightChange(last.fight.before, new.fight.after)
    changes = list(last.changes)
    for change in new.changes:
        same = [at for at, other in enumerate(changes) if _whose(other) == _whose(change)]
        earlier = changes[same[-1]]
        # Steps up and steps down stay apart, as the bounds may stop one and not the other.
        if change.is_set or (earlier.step > 0) == (change.step > 0):
            by, step = earlier.by + change.by, earlier.step + change.step
            changes[same[-1]] = change._replace(by=by, wanted=None if by == step else step)
        else:
            changes.append(change)
    return replace(new, changes=tuple(changes), edits=tuple(edits), fight=fight)


def _whose(change: Change) -> tuple[str | None, bool]:
    return change.individual, change.is_shared
