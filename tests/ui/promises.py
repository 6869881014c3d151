"""What must hold after any event, in any tab. The monkey checks these."""

from collections import Counter

from proba.campaign.imports.differences import THEIRS
from proba.campaign.journal.chunks import count_rows, oldest_first, run_of
from proba.campaign.journal.entries import Version
from proba.campaign.journal.lookup import find_action, find_roll, rows
from proba.campaign.state import Campaign
from proba.campaign.statistics.summary import band_of, dice_source, summarise, throws_of
from proba.campaign.statistics.totals import statistics
from proba.campaign.undo import commands
from proba.storage.backup import read_backup, write_backup
from proba.storage.store import Store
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
        self.give_up([Campaign(journal=read_backup(file).journal)])

    def give_up_run(self, before, after):
        """Whether the last entry was a small edit, and has been folded into the next."""
        last = oldest_first(before.journal)[-1:]
        is_small = last and last[0].kind in ("adjust", "edit", "move")
        is_folded = is_small and not any(
            last[0].id in things_in(holder) for holder in (after, *after.bin)
        )
        self.given_up |= {last[0].id} if is_folded else set()
        return is_folded

    def check(self, backend):
        store = Store(MemoryBackend(backend.data))
        known = store.damaged.names
        held = set().union(*map(things_in, (store.campaign, *store.campaign.bin)))
        assert (store.damaged.names, len(known) <= 1) == (known, True)  # the monkey's own at most
        assert self.held - held - self.given_up == set()
        self.held = held


def points(campaign):
    sheets = campaign.characters + campaign.deleted
    everyone = (who for sheet in sheets for who in (sheet, *sheet.individuals))
    return (
        [(character.id, character.points, character.conditions) for character in everyone],
        campaign.fights,
        campaign.scenes,
    )


def undo_is_exact(before, after, made):
    """Undoing the steps gives the points from before them, and redoing the points after them."""
    firsts = {entry.step: entry for entry in reversed(made) if is_told(entry)}
    if firsts:
        # An opponent who was made in order to join keeps his sheet.
        new = tuple(
            character
            for character in after.characters
            if character.copies and not before.find(character.id)
        )
        before = before._replace(characters=before.characters + new)
        campaign, undos = after, []
        for entry in firsts.values():
            campaign, (undo, *_) = commands.undo(campaign, later_stamp(campaign), entry.id)
            undos.append(undo)
        assert points(campaign) == points(before)
        for undo in reversed(undos):
            campaign = commands.undo(campaign, later_stamp(campaign), undo.id).campaign
        assert points(campaign) == points(after)


def later_stamp(campaign):
    return stamp()._replace(time=max(entry.time for entry in oldest_first(campaign.journal)) + 1)


def dice_stay_rolled(before, after, made):
    for roll in (entry for entry in made if entry.kind == "roll" and entry.corrects):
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
    if {None, *(entry.id for entry in entries)}.issuperset(map(dice_source, entries)):
        counted = Counter()
        for seen in figures.faces.values():
            counted.update(dict(enumerate(seen, 1)))
        trays = (
            tally for entry in entries if entry.kind == "dice" for tally in entry.result.tallies
        )
        expected = Counter(band_of(tray.sides, face) + 1 for tray in trays for face in tray.faces)
        expected.update(face for entry in entries for face in thrown.get(entry.id, ()))
        unasked = (entry for entry in entries if entry.kind == "step" and entry.is_unasked)
        faces = {entry.id: entry.faces for entry in entries if entry.kind == "step"}
        for step in (step for step in unasked if step.id not in thrown):
            # Damage that is worked out again keeps its dice, but doubling it adds one.
            expected.update(step.faces[len(faces.get(step.corrects, ())) :])
        assert +counted == expected


def _last_own_entry(campaign):
    """What is imported comes as a run. The rest may be packed into a chunk by the same write."""
    own = oldest_first(tuple(item for item in campaign.journal if not run_of(item)))
    return [entry for entry in own if not isinstance(entry, Version)][-1:]


def import_keeps_what_was_kept(before, after, answers):
    for sheet in before.characters:
        assert answers.get(sheet.id) == THEIRS or after.find(sheet.id) == sheet
    for game, checks in before.saved.items():
        assert after.saved[game][: len(checks)] == checks
    assert _last_own_entry(after) == _last_own_entry(before)
    assert {entry.id for entry in oldest_first(before.journal)} <= {
        entry.id for entry in oldest_first(after.journal)
    }
    if answers[":settings"] != THEIRS:
        assert after.settings == before.settings


def rows_agree(campaign):
    """However an action is found, it is the same, and the count of rows is right."""
    journal = campaign.journal
    actions = list(rows(journal))
    assert count_rows(journal) == sum(action.first.is_row for action in actions)
    for action in actions:
        assert find_action(journal, action.entries[-1].id) == action
    for sheet in campaign.characters:
        theirs = [action.first.id for action in actions if action.involves(sheet.id)]
        assert sorted(action.first.id for action in rows(journal, sheet.id)) == sorted(theirs)
