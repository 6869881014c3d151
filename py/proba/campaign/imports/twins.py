"""Entries and fights with the new ids of characters who come in beside another version."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from proba.campaign.fight.state import Fight, FightChange
from proba.campaign.journal.changes import Change, Participant
from proba.campaign.journal.entries import Entry, Version

_Named = TypeVar("_Named", Participant, Change)


def renamed_entry(entry: Entry, twins: Mapping[str, str]) -> Entry:
    def moved(part: _Named) -> _Named:
        return part._replace(character=twins.get(part.character or "", part.character))

    def in_fight(change: FightChange | None) -> FightChange | None:
        return change and FightChange(*(renamed_fight(fight, twins) for fight in change))

    if isinstance(entry, Version):
        return replace(entry, of=twins.get(entry.of, entry.of))
    return replace(
        entry,
        cast={role: moved(who) for role, who in entry.cast.items()},
        changes=tuple(map(moved, entry.changes)),
        edits=tuple(edit._replace(who=moved(edit.who)) for edit in entry.edits),
        fight=in_fight(entry.fight),
        wanted_fight=in_fight(entry.wanted_fight),
    )


def renamed_fight(fight: Fight, twins: Mapping[str, str], *, with_copies: bool = True) -> Fight:
    def moved(who: str) -> str:
        sheet, _, number = who.rpartition(".")
        is_copy = with_copies and sheet in twins and number.isdigit() and who not in twins
        return f"{twins[sheet]}.{number}" if is_copy else twins.get(who, who)

    return fight._replace(
        order=tuple(dict.fromkeys(map(moved, fight.order))),
        turn=fight.turn and moved(fight.turn),
        combatants={
            moved(who): own._replace(target=own.target and moved(own.target))
            for who, own in fight.combatants.items()
        },
    )
