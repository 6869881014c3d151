"""Any sequence of commands keeps the table honest."""

from collections import Counter
from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from proba.core.character import SavedCheck
from proba.storage.backup import read_backup, write_backup
from proba.storage.store import Store
from proba.table import commands, corrections, merging, rolling, sheets
from proba.table.entries import Stamp
from proba.table.journal import oldest_first
from proba.table.ledger import pools_of
from proba.table.refusal import Refusal
from proba.table.state import Table
from proba.table.threads import threads
from tests import strategies
from tests.fakes import MemoryBackend, attempt, example, stamp

randoms = st.randoms(use_true_random=True)


def throw(random, dice):
    """The faces that lead to follow-ups are common."""
    return tuple(
        random.choice([1, 1, sides, sides // 2, random.randint(1, sides)]) for sides in dice
    )


def rolls(journal):
    return (row for row in threads(journal) if row.entry.kind == "roll")


def everything(table):
    """All entries, cleared or not."""
    return {entry.id: entry for entry in oldest_first(table.cleared + table.journal)}


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.backend = MemoryBackend()
        self.store = Store(self.backend)
        self.opening = {}
        self.backups = []
        self.written = {}  # every entry that there has been, by id
        for game in ("2d6", "2d6", "d20"):
            self.create(game)

    @property
    def table(self):
        return self.store.table

    def run(self, command, *arguments):
        """Whether it was carried out. A refusal changes nothing."""
        before = self.table
        try:
            is_recorded = arguments and isinstance(arguments[0], Stamp)
            apply = self.store.record if is_recorded else self.store.apply
            made = apply(lambda table: command(table, *arguments))
        except Refusal:
            assert self.table == before
            return False
        if is_recorded:
            known = {one.id for one in oldest_first(before.journal)}
            assert list(made) == [
                one for one in oldest_first(self.table.journal) if one.id not in known
            ]
        return True

    def run_and_maybe_undo(self, random, command, *arguments):
        before, made = self.table, stamp()
        if self.run(command, made, *arguments) and self.table != before and random.random() < 0.25:
            assert self.run(corrections.undo, stamp(), made.id)
            assert (self.table.characters, self.table.deleted) == (
                before.characters,
                before.deleted,
            )

    def seated(self, random, check):
        players = [
            one for one in self.table.characters if one.game == check["game"] and one.attributes
        ]
        return attempt(check, *random.sample(players, random.randint(0, min(len(players), 2))))

    @rule(game=st.sampled_from(["2d6", "d20"]))
    def create(self, game):
        character = example(game, stamp().id)
        self.opening[character.id] = character.points
        self.run(sheets.add_character, character)

    @rule(random=randoms, check=strategies.checks, size=st.sampled_from([1, 1, 1, 3]))
    def roll(self, random, check, size):
        attempts = [self.seated(random, check) for _ in range(size)]
        faces = throw(random, attempts[0].dice * size)
        self.run_and_maybe_undo(random, rolling.roll, attempts, faces)

    @rule(random=randoms, check=strategies.checks)
    def roll_and_follow_up(self, random, check):
        self.roll(random, check, 1)
        for _ in range(3):
            self.take_an_offer(random)

    @rule(random=randoms)
    def take_an_offer(self, random):
        open_ones = [
            (row, offer)
            for row in rolls(self.table.journal)
            for offer in rolling.open_offers(self.table, row).values()
        ]
        if open_ones:
            row, offer = random.choice(open_ones[:6])
            answers = {name: random.randint(slot.field.low, 2) for name, slot in offer.asks.items()}
            taking = (
                row.entry.id,
                row.version,
                offer.name,
                answers,
                throw(random, offer.answered(answers).dice),
            )
            before = self.table
            self.run_and_maybe_undo(random, rolling.take_offer, *taking)
            assert self.table == before or not self.run(rolling.take_offer, stamp(), *taking)

    @precondition(lambda self: self.table.journal)
    @rule(random=randoms)
    def undo_or_note(self, random):
        entry = random.choice(list(threads(self.table.journal))).entry
        if random.random() < 0.7:
            self.run(corrections.undo, stamp(), entry.id)
        else:
            self.run(commands.write_note, stamp(), entry.id, "a note")

    @rule(random=randoms, check=strategies.checks)
    def correct(self, random, check):
        for row in rolls(self.table.journal):
            if row.entry.game == check["game"]:
                right = attempt(check)._replace(cast=row.entry.cast)
                extra = throw(random, corrections.missing_dice(row.entry, right))
                self.run(corrections.correct, stamp(), row.entry.id, right, extra)
                return

    @precondition(lambda self: self.table.characters)
    @rule(random=randoms, amount=st.integers(0, 15))
    def adjust(self, random, amount):
        character = random.choice(self.table.characters)
        pool = random.choice(list(pools_of(character)))
        self.run_and_maybe_undo(random, sheets.set_pool, character.id, pool, amount)

    @precondition(lambda self: self.table.characters)
    @rule(random=randoms, number=st.integers(0, 15))
    def edit(self, random, number):
        who = random.choice(self.table.characters)
        trait = random.choice(who.attributes)
        self.run(sheets.edit_trait, who.id, "attributes", trait.id, "level", number)
        self.run(sheets.edit_character, who.id, "name", f"Number {number}")
        self.run(sheets.save_check, who.game, who.id, SavedCheck(stamp().id, str(number), {}))
        self.run(sheets.remove_check, who.game, who.id, who.saved[0].id if who.saved else "")
        before = self.table
        self.run(sheets.remove_trait, who.id, "attributes", trait.id)
        edited = next(one for one in before.character(who.id).attributes if one.id == trait.id)
        self.run(sheets.add_trait, who.id, "attributes", edited, who.attributes.index(trait))
        assert self.table == before

    @rule(random=randoms)
    def delete_or_restore(self, random):
        command = random.choice([sheets.delete_character, sheets.restore_character])
        self.run(command, random.choice(list(self.opening)))

    @rule(command=st.sampled_from([commands.clear_history, commands.restore_history]))
    def clear_or_restore(self, command):
        self.run(command)

    @rule(value=st.booleans())
    def change_a_setting(self, value):
        self.run(commands.change_setting, "2d6", "luck_on_each_die", value)

    @rule()
    def reload(self):
        before, self.store = self.table, Store(self.backend)
        assert (self.table, self.store.damaged.names) == (before, ())

    @rule()
    def move_to_another_phone(self):
        other = merging.import_table(Table(), "batch", read_backup(write_backup(self.table)), {})
        assert (other.characters, other.settings) == (self.table.characters, self.table.settings)
        assert [replace(entry, batch=None) for entry in other.journal] == oldest_first(
            self.table.journal
        )
        if other != Table():
            assert merging.undo_import(other) == Table()

    @rule()
    def make_a_backup(self):
        self.backups.append(read_backup(write_backup(self.table)))

    @precondition(lambda self: self.backups)
    @rule(random=randoms, answer=st.sampled_from([merging.MINE, merging.THEIRS, merging.BOTH]))
    def import_an_old_backup_into_this_table_and_undo_that(self, random, answer):
        """On a copy, since a replaced sheet no longer agrees with the journal."""
        backup, before = random.choice(self.backups), self.table
        questions = (merging.SETTINGS, *(one.id for one in backup.characters))
        answers = dict.fromkeys(questions, answer)
        once = merging.import_table(before, "batch", backup, answers)
        ids = [entry.id for entry in oldest_first(once.journal)]
        assert set(ids) == {entry.id for entry in oldest_first(before.journal + backup.journal)}
        assert merging.import_table(once, "batch", backup, answers) == once
        for one in backup.characters if answer != merging.MINE else before.characters:
            assert one[1:] in [kept[1:] for kept in once.characters]
        undone = merging.undo_import(once) if once != before else before
        assert (undone.characters, undone.settings) == (before.characters, before.settings)
        assert everything(undone) == everything(before)

    @invariant()
    def no_entry_ever_changes(self):
        for entry in oldest_first(self.table.cleared + self.table.journal):
            assert self.written.setdefault(entry.id, entry) == entry

    @invariant()
    def each_sheet_agrees_with_its_journal_and_no_pool_is_negative(self):
        entries = oldest_first(self.table.cleared + self.table.journal)
        for character in self.table.characters + self.table.deleted:
            points = Counter(self.opening[character.id])
            for change in (change for entry in entries for change in entry.changes):
                points[change.pool] += change.by * (change.character == character.id)
            assert {pool: held for pool, held in points.items() if held} == character.points
            assert min(pool.amount for pool in pools_of(character).values()) >= 0

    @invariant()
    def no_offer_is_taken_twice(self):
        for row in rolls(self.table.journal):
            names = [one.name for one in row.follow_ups]
            assert len(names) == len(set(names))


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=40, stateful_step_count=40)
