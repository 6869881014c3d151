"""Any sequence of commands keeps the table honest."""

from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from proba.campaign import bin
from proba.campaign.characters import pools, saved_checks, sheets, traits
from proba.campaign.imports import differences
from proba.campaign.journal import edits, notes
from proba.campaign.journal.chunks import oldest_first
from proba.campaign.journal.ledger import Recorded, pools_of
from proba.campaign.refusal import Refusal
from proba.campaign.rolls import checks, corrections, follow_ups
from proba.campaign.settings import change_setting
from proba.campaign.state import Campaign
from proba.campaign.undo import commands
from proba.core.character import SavedCheck
from proba.storage.backup import read_backup, write_backup
from proba.storage.store import Store
from tests import strategies
from tests.campaign.play import threads
from tests.fakes import NOW, MemoryBackend, attempt, example, stamp
from tests.soak import times
from tests.storage.stores import but_for_versions, clear, played, put_back, take_in, undo_import

randoms = st.randoms(use_true_random=True)


def throw(random, dice):
    """The faces that lead to follow-ups are common."""
    return tuple(
        random.choice([1, 1, sides, sides // 2, random.randint(1, sides)]) for sides in dice
    )


def apart():
    """A stamp too long after the last for a run, so that no entry is folded into another."""
    made = stamp()
    return made._replace(time=NOW + (made.time - NOW) * 60_000)


def rolls(journal):
    return (row for row in threads(journal) if row.entry.kind == "roll")


def is_hidden(entry):
    """The half of a correction that cannot be undone by itself."""
    return entry.kind == "undo" and entry.is_correcting


def everything(campaign):
    """All entries, cleared or not."""
    journals = (campaign.journal, *(item.journal for item in campaign.bin))
    return {entry.id: entry for journal in journals for entry in oldest_first(journal)}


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
    def campaign(self):
        return self.store.campaign

    def run(self, command, *arguments):
        """Whether it was carried out. A refusal changes nothing."""
        before = self.campaign
        try:
            is_recorded = command.__annotations__["return"] is Recorded
            apply = self.store.record if is_recorded else self.store.apply
            self.made = made = apply(lambda campaign: command(campaign, *arguments))
        except Refusal:
            assert self.campaign == before
            return False
        if is_recorded:
            known = {entry.id for entry in oldest_first(before.journal)}
            assert list(made) == [
                entry for entry in oldest_first(self.campaign.journal) if entry.id not in known
            ]
        return True

    def run_and_maybe_undo(self, random, command, *arguments):
        before, made = self.campaign, apart()
        is_new = self.run(command, made, *arguments) and self.made
        if is_new and random.random() < 0.25:
            after, row = self.campaign, next(entry for entry in self.made if not is_hidden(entry))
            assert self.run(commands.undo, apart(), row.id)
            assert (self.campaign.characters, self.campaign.deleted) == (
                before.characters,
                before.deleted,
            )
            if random.random() < 0.5:
                assert self.run(commands.undo, apart(), self.made[0].id)
                assert (self.campaign.characters, self.campaign.deleted) == (
                    after.characters,
                    after.deleted,
                )

    def cast_sheet(self, random, check):
        players = [
            character
            for character in self.campaign.characters
            if character.game == check["game"] and character.attributes
        ]
        return attempt(check, *random.sample(players, random.randint(0, min(len(players), 2))))

    @rule(game=st.sampled_from(["2d6", "d20"]))
    def create(self, game):
        character = example(game, apart().id)
        self.opening[character.id] = {key: pool.amount for key, pool in pools_of(character).items()}
        self.run(sheets.add_character, character)

    @rule(random=randoms, check=strategies.checks, size=st.sampled_from([1, 1, 1, 3]))
    def roll(self, random, check, size):
        attempts = [self.cast_sheet(random, check) for _ in range(size)]
        faces = throw(random, attempts[0].dice * size)
        self.run_and_maybe_undo(random, checks.roll, attempts, faces)

    @rule(random=randoms, check=strategies.checks)
    def roll_and_follow_up(self, random, check):
        self.roll(random, check, 1)
        for _ in range(3):
            self.take_an_offer(random)

    @rule(random=randoms)
    def take_an_offer(self, random):
        open_ones = [
            (row, offer)
            for row in rolls(self.campaign.journal)
            for offer in follow_ups.open_offers(self.campaign, row).values()
        ]
        if open_ones:
            row, offer = random.choice(open_ones[:6])
            answers = {name: random.randint(slot.field.low, 2) for name, slot in offer.asks.items()}
            kept = follow_ups.last_taken(self.campaign.journal, row, offer.name, "")
            taking = (
                row.entry.id,
                row.version,
                offer.name,
                answers,
                throw(random, follow_ups.Taking(offer.answered(answers), kept).dice),
            )
            before = self.campaign
            self.run_and_maybe_undo(random, follow_ups.take_offer, *taking)
            assert self.campaign == before or not self.run(follow_ups.take_offer, apart(), *taking)

    @precondition(lambda self: self.campaign.journal)
    @rule(random=randoms)
    def undo_or_note(self, random):
        entry = random.choice(list(threads(self.campaign.journal))).entry
        if random.random() < 0.7:
            self.run_and_maybe_undo(random, commands.undo, entry.id)
        else:
            self.run(notes.write_note, apart(), entry.id, "a note")

    @rule(random=randoms, check=strategies.checks)
    def correct(self, random, check):
        for row in rolls(self.campaign.journal):
            if row.entry.game == check["game"]:
                right = attempt(check)._replace(cast=row.entry.cast)
                extra = throw(random, corrections.missing_dice(self.campaign, row.entry.id, right))
                self.run_and_maybe_undo(random, corrections.correct, row.entry.id, right, extra)
                return

    @precondition(lambda self: self.campaign.characters)
    @rule(random=randoms, amount=st.integers(0, 15))
    def adjust(self, random, amount):
        character = random.choice(self.campaign.characters)
        pool = random.choice(list(pools_of(character)))
        self.run_and_maybe_undo(random, pools.set_pool, character.id, pool, amount)

    @precondition(lambda self: self.campaign.characters)
    @rule(random=randoms, number=st.integers(0, 15))
    def edit(self, random, number):
        who = random.choice(self.campaign.characters)
        trait = random.choice(who.attributes)
        for command in (
            lambda campaign: traits.edit_trait(
                campaign, who.id, "attributes", trait.id, "level", number
            ),
            lambda campaign: sheets.edit_character(campaign, who.id, "name", f"Number {number}"),
        ):
            self.run_and_maybe_undo(random, edits.edit, command)
        saved = SavedCheck(apart().id, str(number), {})
        self.run(saved_checks.save_check, apart(), who.game, who.id, saved)
        self.run(
            saved_checks.remove_check,
            apart(),
            who.game,
            who.id,
            who.saved[0].id if who.saved else "",
        )
        before, made = self.campaign, apart()
        self.run(traits.remove_trait, made, who.id, "attributes", trait.id)
        self.run(bin.put_back, apart(), made.id)
        assert self.campaign == before

    @rule(random=randoms)
    def delete(self, random):
        self.run(sheets.delete_character, apart(), random.choice(list(self.opening)))

    @rule()
    def clear(self):
        clear(self.store)

    @precondition(lambda self: self.campaign.bin)
    @rule(random=randoms)
    def put_back(self, random):
        at = random.randrange(len(self.campaign.bin))
        item = self.campaign.bin[at]
        if item.kind == "rolls":
            put_back(self.store, at)
        else:
            self.run(bin.put_back, apart(), item.id)

    @rule(value=st.booleans())
    def change_a_setting(self, value):
        self.run(change_setting, "2d6", "luck_on_each_die", value)

    @rule()
    def reload(self):
        before, self.store = self.campaign, Store(self.backend)
        assert (self.campaign, self.store.damaged.names) == (before, ())

    @rule()
    def move_to_another_phone(self):
        other, file = Store(MemoryBackend()), write_backup(self.campaign)
        take_in(other, read_backup(file))
        assert write_backup(other.campaign) == file
        if other.campaign != Campaign():
            undo_import(other)
            assert other.campaign._replace(bin=()) == Campaign()

    @rule()
    def make_a_backup(self):
        self.backups.append(read_backup(write_backup(self.campaign)))

    @precondition(lambda self: self.backups)
    @rule(
        random=randoms,
        answer=st.sampled_from([differences.MINE, differences.THEIRS, differences.BOTH]),
    )
    def import_an_old_backup_into_this_table_and_undo_that(self, random, answer):
        """On a copy, since a replaced sheet no longer agrees with the journal."""
        backup, before = random.choice(self.backups), self.campaign
        questions = (differences.SETTINGS, *(character.id for character in backup.characters))
        answers = dict.fromkeys(questions, answer)
        store = Store(MemoryBackend(self.backend.data))
        take_in(store, backup, answers)
        once = store.campaign
        ids = [entry.id for entry in but_for_versions(once).journal]
        assert set(ids) == {entry.id for entry in oldest_first(before.journal + backup.journal)}
        take_in(store, backup, answers)
        assert store.campaign == once
        for sheet in backup.characters if answer != differences.MINE else before.characters:
            assert sheet[3:] in [kept[3:] for kept in once.characters]
        if once != before:
            undo_import(store)
            assert played(store.campaign) == played(before)
            put_back(store)
            assert played(store.campaign) == played(once)

    @invariant()
    def no_entry_ever_changes(self):
        for entry in everything(self.campaign).values():
            assert self.written.setdefault(entry.id, entry) == entry

    @invariant()
    def each_sheet_agrees_with_its_journal_and_each_pool_is_within_its_bounds(self):
        entries = everything(self.campaign).values()
        for character in self.campaign.characters + self.campaign.deleted:
            amounts = Counter(self.opening[character.id])
            for change in (change for entry in entries for change in entry.changes):
                amounts[change.pool] += change.by * (change.character == character.id)
            for key, pool in pools_of(character).items():
                assert 0 <= pool.amount == amounts[key] <= (pool.most or pool.amount)

    @invariant()
    def no_offer_is_taken_twice(self):
        for row in rolls(self.campaign.journal):
            names = [step.name for step in row.follow_ups]
            assert len(names) == len(set(names))


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=times(15), stateful_step_count=40)
