"""The fights of an import. As with a sheet, `unapplied` names the entries that one never had."""

from collections.abc import Collection, Mapping
from itertools import takewhile
from typing import NamedTuple

from proba import registry
from proba.table import binning
from proba.table.entries import Stamp
from proba.table.journal import NewHistory, newest_first
from proba.table.renaming import renamed_fight
from proba.table.state import Binned, Fights, LastImport, Table, Unapplied, fight_key


class Former(NamedTuple):
    """The fights that gave way to incoming ones."""

    fights: Fights
    unapplied: Unapplied


def take_in(
    table: Table,
    incoming: Table,
    history: NewHistory,
    twins: Mapping[str, str],
    wanted: Collection[str],
) -> tuple[Table, Former]:
    """`wanted` are the games in which the incoming fight takes this table's place."""
    fights, unapplied = {}, dict[str, str]()
    for game in registry.PACKAGES:
        key = fight_key(game)
        mine, theirs = table.fight(game), renamed_fight(incoming.fight(game), twins)
        new, missed = history.theirs.get(key, set()), history.mine.get(key, set())
        if mine == theirs and not missed:  # the same fight, with no other past
            new = new & set(incoming.unapplied.get(key, "").split())
        table = table.with_unapplied(key, new, table.unapplied)
        if game in wanted:
            fights[game] = mine
            unapplied |= {key: table.unapplied[key]} if key in table.unapplied else {}
            table = table.with_fight(game, theirs).with_unapplied(key, missed, incoming.unapplied)
    return table, Former(fights, unapplied)


def take_out(table: Table, stamp: Stamp, item: Binned, last: LastImport) -> tuple[Table, Binned]:
    """The fights that the import brought go in the item, and the former ones come back."""
    for game, former in last.fights.items():
        key = fight_key(game)
        if game in table.fights:
            item = item._replace(fights={**item.fights, game: table.fight(game)})
            item = binning.set_apart(table, stamp, item, key)
        missed = _changing_since(table, game, last.time or 0)
        table = table.with_fight(game, former).with_unapplied(key, missed, last.unapplied)
    return table, item


def unapplied_of(table: Table, item: Binned) -> dict[str, str]:
    """The ids of the entries whose changes the item's fights have not had."""
    elsewhere, marks = binning.without(table, [item.id]), Table()
    for game in item.fights:
        missed = _changing_since(elsewhere, game, item.apart_since.get(fight_key(game), 0))
        marks = marks.with_unapplied(fight_key(game), missed, item.unapplied)
    return dict(marks.unapplied)


def _changing_since(table: Table, game: str, since: int) -> list[str]:
    return [
        entry.id
        for journal in binning.journals_in(table)
        for entry in takewhile(lambda one: one.time >= since, newest_first(journal, '"fight":'))
        if entry.fight and entry.game == game
    ]
