"""Writes entries into the journal and their changes onto the sheets, as one step."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from proba import registry
from proba.campaign.characters.copies import with_spare
from proba.campaign.fight.state import FightChange
from proba.campaign.journal.changes import Change, FieldChange, Participant
from proba.campaign.journal.entries import Entry, Move, Rest, Roll, Undo
from proba.campaign.journal.fields import for_all_copies, holder_of, value_of, with_value
from proba.campaign.refusal import Refusal
from proba.campaign.requests.audience import audience_of
from proba.campaign.state import Campaign
from proba.core.character import RIVAL, TEMPORARY, Character
from proba.core.sheet import POINTS, TESTED_ATTRIBUTE, Cost, Pool


class Recorded(NamedTuple):
    """What a command that writes entries returns."""

    campaign: Campaign
    entries: tuple[Entry, ...] = ()


def pools_of(character: Character) -> dict[str, Pool]:
    return registry.game(character.game).sheet.pools(character)


def pool_of(character: Character, key: str) -> Pool | None:
    sheet = registry.game(character.game).sheet
    return sheet.temporary_pool(character) if key == TEMPORARY else sheet.pools(character).get(key)


def damage_pool(character: Character) -> Pool | None:
    """The counter that takes damage."""
    return pools_of(character).get(character.damage_counter or "")


def following_maximums(
    before: Character,
    after: Character,
    is_unused: Callable[[Character, Pool], bool] = lambda who, pool: False,
) -> Character:
    """No pool stays above a new maximum. One that was full, or is unused, is filled to it."""

    def following(was: Character, now: Character) -> Character:
        for key, old in pools_of(was).items():
            pool = pools_of(now).get(key, old)
            if pool.most is not None and pool.most != old.most and not old.attribute:
                is_filled = old.amount == old.most or is_unused(was, old)
                now = _holding(now, pool, pool.most if is_filled else min(old.amount, pool.most))
        return now

    sheet = following(before, after)
    if any(
        pool.most != pools_of(after).get(key, pool).most for key, pool in pools_of(before).items()
    ):
        before = with_spare(before)
    for number in sorted(map(int, before.each), reverse=True):  # the others count from the spare
        now = after._replace(each={**before.each, **after.each}).copy(number)
        sheet = sheet.with_copy(following(before.copy(number), now))
    return sheet


def changes_for(costs: Iterable[Cost], cast: Mapping[str, Participant]) -> tuple[Change, ...]:
    """Charge each cost to whoever has its role."""
    changes = []
    for role, pool, by, _ in costs:
        who = cast.get(role, Participant())
        key = who.attribute if pool == TESTED_ATTRIBUTE else pool
        theirs = role == RIVAL and not who.name
        change = Change(key or pool, by, who.character, who.name, theirs=theirs, copy=who.copy)
        if who.has_points or by < 0:
            changes.append(change)
    return tuple(changes)


def added_up(changes: Iterable[Change]) -> tuple[Change, ...]:
    """One change for each pool, with what was left after the last."""
    net: dict[object, Change] = {}
    for change in changes:
        key = (change.individual or change.name, change.pool, change.theirs, change.is_shared)
        if earlier := net.get(key):
            change = change._replace(by=earlier.by + change.by, wanted=earlier.step + change.step)
        net[key] = change
    return tuple(net.values())


def reversal(changes: Iterable[Change]) -> tuple[Change, ...]:
    """The opposite of what they came to, for each pool."""
    net = added_up(changes)
    return tuple(
        change._replace(by=-change.by, left=None, wanted=None, is_set=False) for change in net
    )


def record(campaign: Campaign, *entries: Entry, allow_overspend: bool = False) -> Recorded:
    """Refuses to spend what is not there; with `allow_overspend`, takes what there is instead.

    A gain stops at the pool's maximum. Each entry is written with what really changed.
    """
    written = []
    for entry in entries:
        if campaign.remote.mark or campaign.fights or entry.answers or entry.continues:
            entry = replace(entry, audience=audience_of(campaign, entry))
        if entry.changes or entry.edits or entry.fight:
            campaign, entry = _with_changes(campaign, entry, allow_overspend)
        campaign = campaign._replace(journal=(*campaign.journal, entry))
        written.append(entry)
    return Recorded(campaign, tuple(written))


def _with_changes(
    campaign: Campaign, entry: Entry, allow_overspend: bool
) -> tuple[Campaign, Entry]:
    """What copies share comes first. It moves them too, so their own count from before it."""
    before, edits, changes = campaign, list[FieldChange](), list[Change]()
    if isinstance(entry, Undo):
        entry = replace(entry, changes=tuple(for_all_copies(campaign, entry, entry.changes)))
        entry = replace(entry, edits=tuple(for_all_copies(campaign, entry, entry.edits)))
    for edit in sorted(entry.edits, key=lambda edit: not edit.is_shared):
        campaign, made = _with_edit(before, campaign, entry, edit)
        edits += [made] if made else []
    for change in entry.changes:
        if not (isinstance(entry, Undo) or entry.changes[0].is_shared):
            before = campaign
        so_far = replace(entry, changes=tuple(changes))
        campaign, moved = _with_change(before, campaign, so_far, change, allow_overspend)
        changes += [moved] if moved else []
    entry = replace(entry, changes=tuple(changes), edits=tuple(edits))
    return _with_fight(campaign, entry, entry.fight) if entry.fight else (campaign, entry)


def _with_edit(
    before: Campaign, campaign: Campaign, entry: Entry, edit: FieldChange
) -> tuple[Campaign, FieldChange | None]:
    if edit.part != "scene" and not holder_of(campaign, edit):
        return campaign, None  # deleted for good
    edit = edit._replace(before=value_of(before, edit))
    if isinstance(entry, Undo):
        from proba.campaign.undo.tracks import field_after

        edit = edit._replace(after=field_after(before, entry, edit))
    elif edit.before == edit.after and not edit.who.copy:  # a copy's says that it stays so
        return campaign, None
    return with_value(campaign, edit), edit


def _with_fight(campaign: Campaign, entry: Entry, change: FightChange) -> tuple[Campaign, Entry]:
    before = campaign.fight(entry.game)
    if isinstance(entry, Undo) or entry.as_of is not None:
        from proba.campaign.undo.tracks import fight_after

        campaign = campaign.with_fight(entry.game, fight_after(campaign, entry, change))
    else:
        campaign = campaign.with_fight(entry.game, change.applied(before))
    made = FightChange.between(before, campaign.fight(entry.game))
    is_whole = entry.as_of is None or made == change
    return campaign, replace(entry, fight=made, wanted_fight=None if is_whole else change)


def _find_pool(campaign: Campaign, holder: Character, key: str) -> Pool | None:
    """One in the bin counts too, since it may come back with its amount."""
    for item in campaign.bin:
        if item.kind in ("attributes", "counters") and item.characters[0].id == holder.sheet_id:
            traits = item.characters[0].traits(item.kind) + holder.traits(item.kind)
            holder = holder.with_traits(item.kind, traits)
    return pool_of(holder, key)


def _pool_for(campaign: Campaign, holder: Character, entry: Entry, change: Change) -> Pool | None:
    """An Undo follows a counter that is on no sheet, as Redo may yet bring that back."""
    pool = _find_pool(campaign, holder, change.pool)
    if pool is None and isinstance(entry, Undo) and change.counter is not None:
        return Pool(change.pool, holder.points.get(change.pool, 0), None, None, "", -POINTS.high)
    return pool


def _with_change(
    before: Campaign, campaign: Campaign, entry: Entry, change: Change, allow_overspend: bool
) -> tuple[Campaign, Change | None]:
    """The amount is counted from `before`, and held to the bounds that `campaign` has."""
    sheet, is_undo = campaign.find(change.character), isinstance(entry, Undo)
    if sheet and sheet.copies > 1 and not (change.copy or is_undo):
        change = change._replace(is_shared=True)
    was, holder = holder_of(before, change), holder_of(campaign, change)
    old = was and _pool_for(before, was, entry, change)
    pool = holder and _pool_for(campaign, holder, entry, change)
    if not (was and holder and old and pool):
        return campaign, change._replace(character=None, left=None)
    amount = old.amount
    steps: Sequence[tuple[Entry, Change]] = [(entry, change)]
    if is_undo or entry.as_of is not None:
        from proba.campaign.undo.tracks import pool_steps

        if not (found := pool_steps(before, was, old, entry, change)):
            return campaign, None  # it is of another version of the sheet
        amount, steps = found
    # Nothing from before the last outright setting counts, and the maximum may have been another.
    settings = (at for at, (its_entry, step) in enumerate(steps) if _is_outright(its_entry, step))
    for its_entry, step in steps[max(settings, default=0) :]:
        # A spell goes ahead on what there is, since the books set no price.
        is_cost = isinstance(entry, Roll) and pool.counter is not None
        if step is change and not (allow_overspend or is_undo or change.is_set or is_cost):
            _refuse_debt(holder, pool._replace(amount=amount), change)
        amount = _stepped(pool, amount, its_entry, step)
    if pool.most is not None:  # format 3 let a maximum come down under the amount
        amount = min(amount, pool.most if entry.edits else max(pool.most, old.amount))
    amount = max(amount, 0) if pool.attribute else amount
    is_whole = is_undo or change.is_set or amount - old.amount == change.by
    return campaign.with_character(_holding(holder, pool, amount)), change._replace(
        by=amount - old.amount,
        left=amount,
        wanted=None if is_whole else change.by,
        attribute=pool.attribute or change.attribute,
        counter=pool.counter or change.counter,
    )


def _holding(holder: Character, pool: Pool, amount: int) -> Character:
    points = {**holder.points, pool.key: holder.points.get(pool.key, 0) + amount - pool.amount}
    return holder._replace(points={key: held for key, held in points.items() if held})


def _is_outright(entry: Entry, change: Change) -> bool:
    return change.is_set or isinstance(entry, (Rest, Move))


def _stepped(pool: Pool, amount: int, entry: Entry, change: Change) -> int:
    """An amount that is out of bounds already, as format 3 allowed, gets no further out."""
    most = pool.highest
    # A rest fills to the maximum that stands. Format 3 kept no record of what that was.
    if isinstance(entry, (Rest, Move)) and change.is_set and pool.most is not None:
        return most
    if _is_outright(entry, change):
        return min(change.left or 0, most)
    # A counter may be below 0 from when it was the one that took damage.
    was_damage = change.counter is not None and (change.left or 0) < 0
    least = -POINTS.high if was_damage else pool.least
    return min(max(amount + change.step, min(least, amount)), max(most, amount))


def _refuse_debt(holder: Character, pool: Pool, change: Change) -> None:
    if change.by < 0 and pool.amount + change.by < pool.least:
        own_name = pool.attribute or pool.counter
        named = {"attribute": own_name} if own_name else {"pool": pool.key}
        named |= {"game": holder.game, "name": holder.name}
        raise Refusal(
            "not_enough", amount=pool.amount, needed=-change.by, least=pool.least, **named
        )
