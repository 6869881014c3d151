"""A table, played through its commands."""

import pytest

from proba.table import corrections, edits, follow_ups, pools, rolling, undoing
from proba.table.journal import newest_first
from proba.table.ledger import pools_of
from proba.table.lookup import find_entry, find_thread
from proba.table.refusal import Refusal
from proba.table.state import Table
from proba.table.thread import threads_of
from tests.fakes import attempt, stamp


def refusal(command, *arguments):
    with pytest.raises(Refusal) as refused:
        command(*arguments)
    return refused.value.code, refused.value.details


def threads(journal):
    """One for each entry, newest first."""
    return list(threads_of(newest_first(journal)))


class Play:
    """The first character rolls, and the second is the rival."""

    def __init__(self, *characters):
        self.table = Table(characters=characters)
        self.roll_id = None

    def attempt(self, check):
        return attempt(check, *self.table.characters[:2])

    def roll(self, check, *faces):
        made = stamp()
        self.table = rolling.roll(self.table, made, [self.attempt(check)], faces).table
        self.roll_id = made.id
        return self

    @property
    def thread(self):
        return find_thread(self.table.journal, self.roll_id)

    @property
    def last(self):
        return self.table.journal[-1]

    @property
    def offers(self):
        return follow_ups.open_offers(self.table, self.thread)

    def take(self, name, *faces, total=None, **answers):
        state = self.thread.version
        self.table = follow_ups.take_offer(
            self.table, stamp(), self.roll_id, state, name, answers, total or faces
        ).table
        return self

    def undo(self, entry_id=None):
        self.table = undoing.undo(self.table, stamp(), entry_id or self.roll_id).table
        return self

    def correct(self, check, *extra):
        made, roll = stamp(), find_entry(self.table.journal, self.roll_id)
        right = attempt(check, *corrections.sheets_at(self.table, roll).characters[:2])
        self.table = corrections.correct(self.table, made, self.roll_id, right, extra).table
        self.roll_id = made.id
        return self

    def set(self, pool, amount):
        self.table = pools.set_pool(
            self.table, stamp(), self.table.characters[0].id, pool, amount
        ).table
        return self

    def step(self, pool, by):
        who = self.table.characters[0].id
        self.table = pools.step_pool(self.table, stamp(), who, pool, by).table
        return self

    def edit(self, command, *arguments):
        """A change to the first character's sheet."""
        who = self.table.characters[0].id
        self.table = edits.edit(self.table, stamp(), lambda t: command(t, who, *arguments)).table
        return self

    def has(self, pool, who=0):
        return pools_of(self.table.characters[who])[pool].amount

    @property
    def effect(self):
        (effect,) = self.last.result.effects
        return effect.name, dict(effect.numbers)
