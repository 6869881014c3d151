"""All that the Roll screen remembers, as one frozen value."""

from collections.abc import Mapping
from typing import NamedTuple

from proba.core.dice import Faces
from proba.table.draft import Draft
from proba.table.journal import Entry
from proba.table.mending import as_at
from proba.table.state import Table
from proba.ui.roll.reading import Reading, read


class Correction(NamedTuple):
    roll: Entry
    draft: Draft


class FollowUp(NamedTuple):
    """An offer that waits for real dice."""

    entry: str
    state: str  # of its thread, as the player saw it
    offer: str
    answers: str  # what the ids of its inputs start with


class Pad(NamedTuple):
    waiting: FollowUp | None = None
    dice: tuple[int, ...] = ()
    faces: Faces = ()
    passed: str = ""  # the state of a thread whose follow-up the player has put off

    def faces_for(self, dice: tuple[int, ...]) -> Faces:
        """The faces so far. They lapse if other dice come to be needed."""
        return self.faces if dice == self.dice else ()

    def cleared(self) -> "Pad":
        return Pad(passed=self.passed)


class RollState(NamedTuple):
    game: str
    drafts: Mapping[str, Draft] = {}  # by game; only these and `game` are stored
    correction: Correction | None = None  # takes the place of the game's draft
    rules: Mapping[str, Draft] = {}  # by game: settings being typed on the Rules screen
    panel: str | None = None
    browsing: str | None = None  # whose skills the choice of opponent shows
    half_typed: str | None = None  # a field with just a sign in it: no reason for a message yet
    pad: Pad = Pad()
    shown: str | None = None  # a roll to show, although it may be another character's

    @property
    def draft(self) -> Draft:
        return self.correction.draft if self.correction else self.drafts.get(self.game, Draft())

    def read(self, table: Table) -> Reading:
        sheets = as_at(table, self.correction.roll) if self.correction else table
        return read(self.game, sheets, self.draft)

    def read_rules(self, game: str, table: Table) -> Reading:
        return read(game, table, self.rules.get(game, Draft()))

    def edited(self, draft: Draft) -> "RollState":
        if self.correction:
            return self._replace(correction=self.correction._replace(draft=draft))
        return self.with_draft(self.game, draft)

    def with_draft(self, game: str, draft: Draft) -> "RollState":
        return self._replace(drafts={**self.drafts, game: draft})

    def with_rules(self, game: str, draft: Draft) -> "RollState":
        return self._replace(rules={**self.rules, game: draft})

    def moved_on(self, draft: Draft) -> "RollState":
        """For a draft that is another check: panels close, and the pad starts over."""
        return self.edited(draft).with_panel(None).with_pad(self.pad.cleared())

    def in_game(self, game: str) -> "RollState":
        """Start afresh on that game's draft."""
        return RollState(game, self.drafts, rules=self.rules, pad=self.pad.cleared())

    def correcting(self, roll: Entry, draft: Draft) -> "RollState":
        return self.in_game(roll.game)._replace(correction=Correction(roll, draft))

    def with_panel(self, panel: str | None) -> "RollState":
        return self if panel == self.panel else self._replace(panel=panel, browsing=None)

    def with_pad(self, pad: Pad) -> "RollState":
        return self._replace(pad=pad)

    def landed(self, roll: str) -> "RollState":
        return self.in_game(self.game)._replace(shown=roll)
