"""Stand-ins for the browser, and things to play with."""

from itertools import count

import proba
from proba import registry
from proba.campaign.journal.changes import Participant
from proba.campaign.journal.entries import Roll, Stamp
from proba.campaign.journal.ledger import pools_of
from proba.campaign.rolls.checks import Attempt
from proba.core.character import OWN, RIVAL
from proba.storage.backend import Memory, StorageError
from tools.headless import EVENING, catalogue, translator

CATALOGUE = catalogue("en")
TEXT = translator("en")
TYPICAL = {"game": "2d6", "attribute": 4, "skill": 3, "difficulty": 14}
NOW = EVENING

_numbers = count()


class MemoryBackend(Memory):
    """`refuses(key)` decides which writes fail as if storage were full; `quota` really fills."""

    def __init__(self, data=None):
        super().__init__(data)
        self.written = []
        self.blocked = False
        self.refuses = lambda key: False
        self.quota = float("inf")

    @property
    def used(self):
        return sum(map(len, self.data.values()))

    def get(self, key):
        if self.blocked:
            raise StorageError("blocked")
        return super().get(key)

    def set(self, key, text):
        growth = len(text) - len(self.get(key) or "")
        if self.refuses(key) or (growth > 0 and self.used + growth > self.quota):
            raise StorageError("full")
        self.written.append(key)
        super().set(key, text)


def entry(number, check=TYPICAL, dice=(3, 4)):
    result = proba.resolve(check, dice)
    return Roll(f"{number:012x}", NOW + number, check["game"], registry.as_check(check), result)


def stamp():
    number = next(_numbers)
    return Stamp(f"s{number:011x}", NOW + number)


def example(game, character_id=None):
    """Réka, with 5 luck of 5, or Sigrid, with 5 Grit and strength 14."""
    sheet = registry.game(game).sheet
    return sheet.example(sheet.blank(character_id or game, game, "?"), str.title)


def attempt(check, own=None, rival=None):
    """A character tests their first attribute."""

    def who(character):
        tested = character.attributes[0].id
        pool = pools_of(character).get(tested)
        return Participant(character.name, "", character.id, tested, None, pool and pool.amount)

    sheets = {OWN: own, RIVAL: rival}
    return Attempt(
        registry.as_check(check), {role: who(sheet) for role, sheet in sheets.items() if sheet}
    )
