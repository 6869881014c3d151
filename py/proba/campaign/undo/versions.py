"""Which entries changed the version of a sheet or fight that is on this phone.

Two phones may each play one character, and an import merges both histories but takes one sheet.
A `Version` entry then names the other's entries, so that undoing one of those gives nothing back.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from itertools import takewhile
from typing import NamedTuple
from zlib import crc32

from proba import registry
from proba.campaign.fight.state import fight_key
from proba.campaign.journal.chunks import newest_first
from proba.campaign.journal.entries import Entry, Stamp, Version
from proba.campaign.state import Campaign
from proba.core.character import Character


class Divergence(NamedTuple):
    """The ids of the entries that only one of two histories has, by the sheet or fight changed."""

    here: Mapping[str, Set[str]] = {}
    arriving: Mapping[str, Set[str]] = {}


def left_out(campaign: Campaign, subject: str) -> set[str]:
    """A `Version` that is itself left out tells of the other phone's sheet, and does not count."""
    ids = set[str]()
    for version in versions_of(campaign, subject):
        if version.id not in ids:
            ids.update(version.left_out.split())
    return ids


def last_change(campaign: Campaign, sheet: str) -> int:
    """When the version of that sheet which is here was last changed, or 0 if that is not known."""
    foreign = left_out(campaign, sheet)
    marks = (
        version.time
        for version in versions_of(campaign, sheet)
        if version.is_mark and version.id not in foreign
    )
    changes = (
        entry.time
        for entry in newest_first(campaign.journal, sheet, skim=True)
        if not isinstance(entry, Version) and entry.id not in foreign and sheet in _subjects(entry)
    )
    deletions = (
        item.time or 0
        for item in campaign.bin
        if item.kind in ("attributes", "skills", "counters", "check")
        and any(owner.id == sheet for owner in item.characters)
    )
    return max(0, next(changes, 0), *marks, *deletions)


def on_its_own(campaign: Campaign, sheet: Character) -> Campaign:
    """That sheet with no history, but for a mark of when it was last changed."""
    time = last_change(campaign, sheet.id)
    mark = Version(f"{crc32(sheet.id.encode()):x}.{time:x}", time, sheet.game, sheet.id)
    return Campaign(characters=(sheet,), journal=(mark,) if time else ())


def with_imported(
    before: Campaign, after: Campaign, incoming: Campaign, stamp: Stamp, apart: Divergence
) -> Campaign:
    """No entry is needed where both histories are of one and the same version."""
    old, new, theirs = map(_in_play, (before, after, incoming))
    binned = {sheet.id for item in before.bin for sheet in item.characters}
    binned.update(fight_key(game) for item in before.bin for game in item.fights)
    for number, (subject, game) in enumerate(games_of(after).items()):
        here, arriving = (_joined(ids.get(subject, ())) for ids in apart)
        is_taken = old.get(subject) != new.get(subject)
        has_rival = subject in binned or (is_taken and subject in old)
        is_same = subject not in binned - new.keys() and new.get(subject) == theirs.get(subject)
        if is_taken or (arriving and not here and is_same):
            if here or has_rival:
                after = _with(
                    after, Version(*stamp.nth(number), game, subject, here, True, arriving)
                )
        elif arriving:
            after = _with(after, Version(*stamp.nth(number), game, subject, arriving))
    return after


def games_of(campaign: Campaign) -> dict[str, str]:
    """Of all that has versions: each sheet, in the bin too, and each game's fight."""
    sheets = (*campaign.characters, *(sheet for item in campaign.bin for sheet in item.characters))
    fights = {fight_key(game): game for game in registry.PACKAGES}
    return {sheet.id: sheet.game for sheet in sheets} | fights


def _in_play(campaign: Campaign) -> dict[str, object]:
    fights = {fight_key(game): fight for game, fight in campaign.fights.items()}
    return {**{sheet.id: sheet for sheet in campaign.characters}, **fights}


def with_resumed(
    campaign: Campaign, stamp: Stamp, subjects: Collection[str], binned_at: int | None
) -> Campaign:
    """For the sheets and fights that have come back after being set aside at that time."""
    for number, (subject, game) in enumerate(games_of(campaign).items()):
        if subject in subjects and (
            others := _of_later_versions(campaign, subject, binned_at or 0)
        ):
            campaign = _with(
                campaign, Version(*stamp.nth(number), game, subject, _joined(others), True)
            )
    return campaign


def _of_later_versions(campaign: Campaign, subject: str, binned_at: int) -> set[str]:
    """The entries that were made or imported since another version first took its place."""
    since, imported, found = None, set[str](), set[str]()
    for version in takewhile(lambda entry: entry.time >= binned_at, versions_of(campaign, subject)):
        if version.id not in imported:
            imported.update((version.arrived if version.is_replaced else version.left_out).split())
            if version.is_replaced:
                since, found = version.time, set(imported)
    if since is None:
        return found
    for journal in campaign.journals:
        recent = takewhile(lambda entry: entry.time >= since, newest_first(journal))
        found.update(entry.id for entry in recent if subject in _subjects(entry))
    return found


def _with(campaign: Campaign, version: Version) -> Campaign:
    return campaign._replace(journal=(*campaign.journal, version))


def versions_of(campaign: Campaign, subject: str) -> list[Version]:
    """Newest first."""
    entries = (
        entry
        for journal in campaign.journals
        for entry in newest_first(journal, Version.kind, skim=True)
    )
    own = (entry for entry in entries if isinstance(entry, Version) and entry.of == subject)
    return sorted(own, key=lambda version: -version.time)


def _subjects(entry: Entry) -> Iterator[str | None]:
    yield from (change.character for change in entry.changes)
    yield from (edit.who.character for edit in entry.edits)
    if entry.fight:
        yield fight_key(entry.game)
    if isinstance(entry, Version):
        yield entry.of


def _joined(ids: Iterable[str]) -> str:
    return " ".join(sorted(ids))
