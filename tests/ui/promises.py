"""What must hold after any event, in any tab. The monkey checks these."""

from collections import Counter

from proba.storage.backup import read_backup, write_backup
from proba.storage.store import Store
from proba.table import Table, undoing
from proba.table.comparing import THEIRS
from proba.table.entries import Version
from proba.table.journal import count_rows, oldest_first
from proba.table.lookup import find_action, find_roll, rows
from proba.table.statistics import statistics
from proba.table.summary import band_of, dice_source, summarise, throws_of
from proba.ui.shared.words import is_told
from tests.fakes import MemoryBackend, stamp
from tests.ui.tab import Tab


def restores_exactly(file, quota):
    tab = Tab()
    tab.backend.quota = quota
    if tab.open_file(file).in_sight("#take-in"):
        tab.use("#take-in")
    assert write_backup(tab.reloaded().app.ctx.store.phone.to_file()) == file


def things_in(holder):
    """All that a table, or an item of its bin, holds."""
    entries = oldest_first(holder.journal)
    things = {entry.id for entry in entries}
    things |= {saved.id for checks in holder.saved.values() for saved in checks}
    for sheet in holder.characters:
        parts = (*sheet.attributes, *sheet.skills, *sheet.counters, *sheet.saved)
        things |= {sheet.id, *((sheet.id, part.id) for part in parts)}
    for edit in (edit for entry in entries for edit in entry.edits if not edit.field):
        things.add((edit.who.character, edit.item))  # Undo or Redo brings it back
    return things


class Inventory:
    """Nothing leaves storage but what the player has been asked about."""

    def __init__(self):
        self.held, self.given_up = set(), set()

    def give_up(self, holders):
        self.given_up.update(*map(things_in, holders))

    def give_up_rolls(self, file):
        self.give_up([Table(journal=read_backup(file).journal)])

    def give_up_run(self, before, after):
        """Whether the last entry was a small edit, and has been folded into the next."""
        last = oldest_first(before.journal)[-1:]
        is_small = last and last[0].kind in ("adjust", "edit", "move")
        is_folded = is_small and not any(
            last[0].id in things_in(one) for one in (after, *after.bin)
        )
        self.given_up |= {last[0].id} if is_folded else set()
        return is_folded

    def check(self, backend):
        store = Store(MemoryBackend(backend.data))
        known = store.damaged.names
        held = set().union(*map(things_in, (store.table, *store.table.bin)))
        assert (store.damaged.names, len(known) <= 1) == (known, True)  # the monkey's own at most
        assert self.held - held - self.given_up == set()
        self.held = held


def points(table):
    sheets = table.characters + table.deleted
    everyone = (one for sheet in sheets for one in (sheet, *sheet.individuals))
    return [(one.id, one.points, one.conditions) for one in everyone], table.fights, table.scenes


def undo_is_exact(before, after, made):
    """Undoing the steps gives the points from before them, and redoing the points after them."""
    firsts = {entry.step: entry for entry in reversed(made) if is_told(entry)}
    if firsts:
        # An opponent who was made in order to join keeps his sheet.
        new = tuple(one for one in after.characters if one.copies and not before.find(one.id))
        before = before._replace(characters=before.characters + new)
        table, undos = after, []
        for entry in firsts.values():
            table, (undo, *_) = undoing.undo(table, later_stamp(table), entry.id)
            undos.append(undo)
        assert points(table) == points(before)
        for undo in reversed(undos):
            table = undoing.undo(table, later_stamp(table), undo.id).table
        assert points(table) == points(after)


def later_stamp(table):
    return stamp()._replace(time=max(entry.time for entry in oldest_first(table.journal)) + 1)


def dice_stay_rolled(before, after, made):
    for roll in (one for one in made if one.kind == "roll" and one.corrects):
        old, new = find_roll(before.journal, roll.corrects), find_roll(after.journal, roll.id)
        for had, has in zip(throws_of(old.entry), throws_of(roll), strict=False):
            assert has[: len(had)] == had
        before_correction = {step.name: step for step in old.follow_ups}
        for step in new.follow_ups:
            if (was := before_correction[step.name]).formula == step.formula:
                assert step.faces[: len(was.faces)] == was.faces


def each_die_counts_once(journal, thrown):
    """`thrown` has the faces that the app or the pad gave, by the id of their entry."""
    entries, figures = oldest_first(journal), statistics(journal)
    assert figures.outcomes == summarise(entries).outcomes
    if {None, *(one.id for one in entries)}.issuperset(map(dice_source, entries)):
        counted = Counter()
        for seen in figures.faces.values():
            counted.update(dict(enumerate(seen, 1)))
        trays = (tally for one in entries if one.kind == "dice" for tally in one.result.tallies)
        expected = Counter(band_of(one.sides, face) + 1 for one in trays for face in one.faces)
        expected.update(face for one in entries for face in thrown.get(one.id, ()))
        assert +counted == expected


def import_keeps_what_was_kept(before, after, answers):
    for sheet in before.characters:
        assert answers.get(sheet.id) == THEIRS or after.find(sheet.id) == sheet
    for game, checks in before.saved.items():
        assert after.saved[game][: len(checks)] == checks
    ends = [
        [item for item in table.journal if not isinstance(item, Version)][-1:]
        for table in (before, after)
    ]
    assert ends[0] == ends[1] or ends[1][0].run
    assert {one.id for one in oldest_first(before.journal)} <= {
        one.id for one in oldest_first(after.journal)
    }
    if answers[":settings"] != THEIRS:
        assert after.settings == before.settings


def rows_agree(table):
    """However an action is found, it is the same, and the count of rows is right."""
    journal = table.journal
    actions = list(rows(journal))
    assert count_rows(journal) == sum(action.first.is_row for action in actions)
    for action in actions:
        assert find_action(journal, action.entries[-1].id) == action
    for sheet in table.characters:
        theirs = [action.first.id for action in actions if action.involves(sheet.id)]
        assert sorted(action.first.id for action in rows(journal, sheet.id)) == sorted(theirs)
