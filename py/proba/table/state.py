"""The table's state: its settings, its characters and its journal."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from proba.core.character import Character, SavedCheck
from proba.table.journal import Journal
from proba.table.refusal import Refusal

# By game, then by field.
Settings = Mapping[str, Mapping[str, Any]]


class LastImport(NamedTuple):
    """What it takes to undo an import. Its entries carry its id as their `batch`."""

    id: str
    taken: tuple[str, ...] = ()  # the ids of the characters that it added or replaced
    replaced: tuple[Character, ...] = ()
    touched: tuple[str, ...] = ()  # those of `taken` that have changed since
    saved: tuple[str, ...] = ()  # the ids of the saved checks that it added
    settings: Settings = {}  # what it overwrote; None where nothing was set


class Table(NamedTuple):
    settings: Settings = {}
    characters: tuple[Character, ...] = ()
    saved: Mapping[str, tuple[SavedCheck, ...]] = {}  # by game: those that are no character's
    journal: Journal = ()
    # Kept for Undo, until the player deletes them for good.
    cleared: Journal = ()
    deleted: tuple[Character, ...] = ()
    last_import: LastImport | None = None

    def find(self, character_id: str | None) -> Character | None:
        return next((one for one in self.characters if one.id == character_id), None)

    def character(self, character_id: str) -> Character:
        found = self.find(character_id)
        if found is None:
            raise Refusal("no_character")
        return found

    def saved_checks(self, game: str, character_id: str | None) -> tuple[SavedCheck, ...]:
        owner = self.find(character_id)
        return owner.saved if owner else self.saved.get(game, ())

    def with_character(self, changed: Character) -> "Table":
        """Replace a sheet, deleted or not. Every change to a sheet goes through here."""

        def swap(among: tuple[Character, ...]) -> tuple[Character, ...]:
            return tuple(changed if one.id == changed.id else one for one in among)

        last = self.last_import
        if last and changed.id in last.taken and changed.id not in last.touched:
            last = last._replace(touched=(*last.touched, changed.id))
        if self.find(changed.id):
            return self._replace(characters=swap(self.characters), last_import=last)
        return self._replace(deleted=swap(self.deleted), last_import=last)


# Takes a table and returns the next one, or raises Refusal.
Command = Callable[[Table], Table]
