"""Importing another table's characters, settings and history, and undoing that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from heapq import merge
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from proba.core.character import Character, SavedCheck
from proba.table import sheets
from proba.table.commands import change_setting
from proba.table.entries import Change, Entry, Participant
from proba.table.journal import Chunk, Journal, oldest_first
from proba.table.refusal import Refusal
from proba.table.state import LastImport, Table

# What a conflict can be answered with. The settings are asked about as one, under SETTINGS.
MINE, THEIRS, BOTH = "mine", "theirs", "both"
SETTINGS = ":settings"

Named = TypeVar("Named", Participant, Change)


class SettingChange(NamedTuple):
    game: str
    name: str
    mine: Any  # None if it was never set
    theirs: Any


class Difference(NamedTuple):
    """All that an incoming table has and this one lacks."""

    characters: list[Character]
    conflicts: list[Character]  # theirs, where this table has another version
    saved: list[tuple[str, SavedCheck]]
    settings: list[SettingChange]
    entries: list[Entry]

    @property
    def settings_conflict(self) -> bool:
        return any(change.mine is not None for change in self.settings)


def compare(table: Table, incoming: Table) -> Difference:
    unknown = [
        theirs
        for theirs in incoming.characters
        if table.find(theirs.id) != theirs and not table.find(_version_id(theirs))
    ]
    known = {entry.id for entry in oldest_first(table.journal)} if incoming.journal else set()
    saved_ids = {saved.id for checks in table.saved.values() for saved in checks}
    return Difference(
        [theirs for theirs in unknown if not table.find(theirs.id)],
        [theirs for theirs in unknown if table.find(theirs.id)],
        [
            (game, saved)
            for game, checks in incoming.saved.items()
            for saved in checks
            if saved.id not in saved_ids
        ],
        [
            SettingChange(game, name, mine, theirs)
            for game, values in incoming.settings.items()
            for name, theirs in values.items()
            if (mine := table.settings.get(game, {}).get(name)) != theirs
        ],
        [entry for entry in oldest_first(incoming.journal) if entry.id not in known],
    )


def _version_id(character: Character) -> str:
    """An id for a second version of a character. Importing that version again finds it."""
    # Empty parts that came with format 3 are left out, so that older copies keep their ids.
    parts = character if character.conditions or character.defends_with else character[:-2]
    return f"{character.id[:40]}~{crc32(ascii(_ordered(parts)).encode()):08x}"


def _ordered(value: object) -> object:
    if isinstance(value, Mapping):
        return sorted((key, _ordered(item)) for key, item in value.items())
    return [_ordered(item) for item in value] if isinstance(value, tuple) else value


def import_table(table: Table, batch: str, incoming: Table, answers: Mapping[str, str]) -> Table:
    """An unanswered conflict keeps both characters, and this table's settings."""
    new = compare(table, incoming)
    added, replaced = list(new.characters), []
    for theirs in new.conflicts:
        answer = answers.get(theirs.id, BOTH)
        if answer == BOTH:
            added.append(theirs._replace(id=_version_id(theirs)))
        elif answer == THEIRS:
            replaced.append(table.character(theirs.id))
            table = table.with_character(theirs)
    for character in added:
        table = sheets.add_character(_free_id(table, character), character)
    for game, saved in new.saved:
        checks = (*table.saved.get(game, ()), saved)
        if len(checks) > sheets.MOST_TRAITS:
            raise Refusal("too_many", limit=sheets.MOST_TRAITS)
        table = table._replace(saved={**table.saved, game: checks})
    overwritten: dict[str, dict[str, Any]] = {}
    for game, name, mine, value in new.settings:
        if mine is None or answers.get(SETTINGS) == THEIRS:
            overwritten.setdefault(game, {})[name] = mine
            table = change_setting(table, game, name, value)
    if new.entries:
        new_ids = {
            one.id: new_id for one in incoming.characters if table.find(new_id := _version_id(one))
        }
        table = _with_entries(
            table, [_with_new_ids(entry, new_ids) for entry in new.entries], batch
        )
    if not (added or replaced or new.saved or overwritten or new.entries):
        return table
    taken = tuple(character.id for character in added + replaced)
    saved_ids = tuple(saved.id for _, saved in new.saved)
    last = LastImport(batch, taken, tuple(replaced), (), saved_ids, overwritten)
    return table._replace(last_import=last)


def _with_new_ids(entry: Entry, new_ids: Mapping[str, str]) -> Entry:
    """Where both versions of a character are kept, incoming entries go with the incoming one."""

    def moved(part: Named) -> Named:
        return part._replace(character=new_ids.get(part.character or "", part.character))

    cast = {seat: moved(who) for seat, who in entry.cast.items()}
    return replace(entry, cast=cast, changes=tuple(map(moved, entry.changes)))


def _with_entries(table: Table, new: list[Entry], batch: str) -> Table:
    """An entry that was only cleared here gets no batch, so undoing the import leaves it."""
    cleared = {entry.id: entry for entry in oldest_first(table.cleared)}
    brought = [cleared.pop(entry.id, replace(entry, batch=batch)) for entry in new]
    entries = merge(oldest_first(table.journal), brought, key=lambda entry: entry.time)
    return table._replace(
        journal=tuple(_reusing_chunks(table.journal, list(entries))),
        cleared=tuple(_reusing_chunks(table.cleared, list(cleared.values()))),
    )


def _free_id(table: Table, arriving: Character) -> Table:
    """A deleted version of the arriving character stays restorable, under an id of its own."""
    deleted = (
        one._replace(id=_version_id(one)) if one.id == arriving.id else one
        for one in table.deleted
        if one != arriving
    )
    return table._replace(deleted=tuple(deleted))


def undo_import(table: Table) -> Table:
    """Undo the last import. An imported sheet that has changed since is kept among the deleted."""
    last = table.last_import
    if last is None:
        raise Refusal("already_undone")
    former = {character.id: character for character in last.replaced}
    played = (
        one._replace(id=_version_id(one)) if one.id in former else one
        for one in table.characters
        if one.id in last.touched
    )
    kept = (
        former.get(one.id, one)
        for one in table.characters
        if one.id in former or one.id not in last.taken
    )
    lost = (one._replace(id=_version_id(one)) for one in last.replaced if not table.find(one.id))
    table = table._replace(
        characters=tuple(kept),
        deleted=(*table.deleted, *played, *lost),
        journal=_without_batch(table.journal, last.id),
        cleared=_without_batch(table.cleared, last.id),
    )
    for game in list(table.saved):
        for saved_id in last.saved:
            table = sheets.remove_check(table, game, None, saved_id)
    for game, values in last.settings.items():
        for name, value in values.items():
            table = change_setting(table, game, name, value)
    return keep_import(table)


def keep_import(table: Table) -> Table:
    return table._replace(last_import=None)


def _without_batch(journal: Journal, batch: str) -> Journal:
    kept = [entry for entry in oldest_first(journal) if entry.batch != batch]
    return tuple(_reusing_chunks(journal, kept))


def _reusing_chunks(journal: Journal, entries: Sequence[Entry]) -> Iterator[Entry | Chunk]:
    """The entries as a journal. Old chunks that are unchanged are kept, to save writing them."""
    chunks = [item for item in journal if isinstance(item, Chunk)]
    # Nothing is known of an unreadable chunk, so it is never dropped.
    yield from (chunk for chunk in chunks if not chunk.entries())
    by_first = {chunk.entries()[0].id: chunk for chunk in chunks if chunk.entries()}
    position = 0
    while position < len(entries):
        chunk = by_first.get(entries[position].id)
        run = chunk.entries() if chunk else ()
        is_whole = tuple(entries[position : position + len(run)]) == run
        yield chunk if chunk and is_whole else entries[position]
        position += len(run) if chunk and is_whole else 1
