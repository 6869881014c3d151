"""A table, played through its commands."""

import pytest

from proba.campaign.characters import pools
from proba.campaign.journal import edits
from proba.campaign.journal.chunks import newest_first
from proba.campaign.journal.ledger import pools_of
from proba.campaign.journal.lookup import find_entry, find_thread
from proba.campaign.journal.thread import threads_of
from proba.campaign.refusal import Refusal
from proba.campaign.rolls import checks, corrections, follow_ups
from proba.campaign.state import Campaign
from proba.campaign.undo import commands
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
        self.campaign = Campaign(characters=characters)
        self.roll_id = None

    def attempt(self, check):
        return attempt(check, *self.campaign.characters[:2])

    def roll(self, check, *faces):
        made = stamp()
        self.campaign = checks.roll(self.campaign, made, [self.attempt(check)], faces).campaign
        self.roll_id = made.id
        return self

    @property
    def thread(self):
        return find_thread(self.campaign.journal, self.roll_id)

    @property
    def last(self):
        return self.campaign.journal[-1]

    @property
    def offers(self):
        return follow_ups.open_offers(self.campaign, self.thread)

    def take(self, name, *faces, total=None, **answers):
        state = self.thread.version
        self.campaign = follow_ups.take_offer(
            self.campaign, stamp(), self.roll_id, state, name, answers, total or faces
        ).campaign
        return self

    def undo(self, entry_id=None):
        self.campaign = commands.undo(self.campaign, stamp(), entry_id or self.roll_id).campaign
        return self

    def correct(self, check, *extra):
        made, roll = stamp(), find_entry(self.campaign.journal, self.roll_id)
        right = attempt(check, *corrections.sheets_at(self.campaign, roll).characters[:2])
        self.campaign = corrections.correct(
            self.campaign, made, self.roll_id, right, extra
        ).campaign
        self.roll_id = made.id
        return self

    def set(self, pool, amount):
        self.campaign = pools.set_pool(
            self.campaign, stamp(), self.campaign.characters[0].id, pool, amount
        ).campaign
        return self

    def step(self, pool, by):
        who = self.campaign.characters[0].id
        self.campaign = pools.step_pool(self.campaign, stamp(), who, pool, by).campaign
        return self

    def edit(self, command, *arguments):
        """A change to the first character's sheet."""
        who = self.campaign.characters[0].id
        self.campaign = edits.edit(
            self.campaign, stamp(), lambda t: command(t, who, *arguments)
        ).campaign
        return self

    def has(self, pool, who=0):
        return pools_of(self.campaign.characters[who])[pool].amount

    @property
    def effect(self):
        (effect,) = self.last.result.effects
        return effect.name, dict(effect.numbers)
