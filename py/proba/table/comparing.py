"""What an incoming table's characters, saved checks and settings have that this one's lack."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from zlib import crc32

from proba.core.character import Character, SavedCheck, Trait
from proba.table.fight import Fight, fight_key
from proba.table.renaming import renamed_fight
from proba.table.state import Table

# What a conflict can be answered with. The settings are asked about as one, under SETTINGS,
# and a game's fight under its `fight_key`.
MINE, THEIRS, BOTH = "mine", "theirs", "both"
SETTINGS = ":settings"

_FIELDS_IN_FORMAT_2: dict[type, int] = {Character: 9, Trait: 3, SavedCheck: 5}


class SettingChange(NamedTuple):
    game: str
    name: str
    mine: Any  # None if it was never set
    theirs: Any


class Difference(NamedTuple):
    characters: list[Character]
    conflicts: list[Character]  # theirs, where this table has another version
    saved: list[tuple[str, SavedCheck]]
    settings: list[SettingChange]
    fights: dict[str, Fight]  # theirs, by game, where this table has none
    other_fights: dict[str, Fight]  # and where it has another

    @property
    def usual_answers(self) -> dict[str, str]:
        """Those that lose nothing: both characters, and no setting or fight of the player's."""
        is_set = any(change.mine is not None for change in self.settings)
        return {
            SETTINGS: MINE if is_set else THEIRS,
            **{one.id: BOTH for one in self.conflicts},
            **{fight_key(game): MINE for game in self.other_fights},
        }


def compare(table: Table, incoming: Table) -> Difference:
    saved_ids = {saved.id for checks in table.saved.values() for saved in checks}
    known_twins = twins(table, incoming, {}) if incoming.fights else {}
    fights = {
        game: theirs
        for game, theirs in incoming.fights.items()
        if table.fight(game) not in (theirs, renamed_fight(theirs, known_twins))
    }
    return Difference(
        [theirs for theirs in incoming.characters if not table.find(theirs.id)],
        [
            one
            for one in _other_versions(table, incoming)
            if not table.find(_twin_id(incoming, one))
        ],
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
        {game: theirs for game, theirs in fights.items() if game not in table.fights},
        {game: theirs for game, theirs in fights.items() if game in table.fights},
    )


def twins(table: Table, incoming: Table, answers: Mapping[str, str]) -> dict[str, str]:
    """The new id of each incoming character that stands, or will, beside this table's version."""
    ids = {one.id: _twin_id(incoming, one) for one in _other_versions(table, incoming)}
    return {old: new for old, new in ids.items() if table.find(new) or answers.get(old) == BOTH}


def _other_versions(table: Table, incoming: Table) -> list[Character]:
    return [theirs for theirs in incoming.characters if table.find(theirs.id) not in (None, theirs)]


def _twin_id(incoming: Table, character: Character) -> str:
    """It follows from the version, so that importing that version again finds the twin."""
    twin = f"{character.id[:40]}~{crc32(ascii(_ordered(character)).encode()):08x}"
    return _twin_id(incoming, character._replace(id=twin)) if incoming.find(twin) else twin


def _ordered(value: object) -> object:
    if isinstance(value, Mapping):
        return sorted((key, _ordered(item)) for key, item in value.items())
    if isinstance(value, Character | Trait | SavedCheck):
        # Empty parts that came with format 3 are left out, so that older twins keep their ids.
        older = _FIELDS_IN_FORMAT_2[type(value)]
        value = value if any(value[older:]) else value[:older]
    return [_ordered(item) for item in value] if isinstance(value, tuple) else value
