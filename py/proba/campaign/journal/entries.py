"""The kinds of entry in the journal. A new kind is one more record here, and in `Entry`.

A new kind also changes the stored format, and its row needs the catalogue key `entry.KIND` and an
icon in ui/play/views/rows.py. Undo reverses its `changes`, `edits` and `fight` by itself.

An entry is never changed or judged again, so later settings and sheets do not affect it.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, field
from typing import Annotated, ClassVar, Literal, NamedTuple, get_args

from proba.campaign.fight.state import FightChange, FightSummary
from proba.campaign.journal.changes import Change, FieldChange, Name, Participant
from proba.campaign.journal.record import Record
from proba.core.character import (
    DAMAGE,
    OWN,
    RIVAL,
)
from proba.core.check import Check
from proba.core.dice import Faces
from proba.core.fields import Slot, Text, Time, Whole
from proba.core.formula_text import FormulaText
from proba.core.result import Result

NOTE = Slot("note", Text(500), "")
FORMULA = Slot("formula", FormulaText(required=True), "")

_Throws = tuple[tuple[Annotated[int, Whole(0, 1000)], ...], ...]
# The row of the GM's own table.
_Words = Annotated[str, NOTE.field]
# With spaces between them, as there may be thousands.
_Ids = Annotated[str, Text(5_000_000)]
Amount = Annotated[int, Whole(0, 1_000_000)]
# The audience of what the GM rolls in secret.
SECRET = "secret"
# After a live table's mark: the entry is a secret, but for its request of one phone.
REQUEST_ONLY = ".request"


class Stamp(NamedTuple):
    """An entry's id and time. A command is given one, so that applying it again gives the same."""

    id: str
    time: int

    def nth(self, number: int) -> "Stamp":
        return self._replace(id=f"{self.id}-{number}")


class BaseEntry(Record):
    kind: ClassVar[str]  # its name in storage, in the catalogue and in the styles

    id: str
    time: Time
    game: str
    _: KW_ONLY
    cast: Mapping[str, Participant] = field(default_factory=dict)  # by role
    changes: tuple[Change, ...] = ()
    edits: tuple[FieldChange, ...] = ()
    fight: FightChange | None = None  # to that game's
    wanted_fight: FightChange | None = None  # a correction's step, where it came to something else
    # Who may see it besides this phone: nobody, or the live table that has this mark.
    audience: str = ""
    answers: str = ""  # the id of another phone's request
    follows: str = ""  # the id of the earlier answer to the same attack
    as_of: Time | None = None  # a correction's changes count from the time of what it corrects

    @property
    def fight_step(self) -> FightChange | None:
        return self.wanted_fight or self.fight

    @property
    def counts_from(self) -> int:
        return self.time if self.as_of is None else self.as_of

    @property
    def root(self) -> str:
        """The id of the entry that starts this one's thread."""
        return self.id

    @property
    def continues(self) -> str:
        """The id of an earlier entry of the same action. Empty if this one begins an action."""
        return self.follows

    @property
    def is_minor(self) -> bool:
        """Whether its action is too small for a row of the history."""
        return False

    @property
    def is_row(self) -> bool:
        """Whether it begins a row of the history."""
        return not (self.continues or self.is_minor)

    @property
    def step(self) -> tuple[str, int]:
        """The same for all entries that one command wrote, as `Stamp.nth` numbers those."""
        return self.id.partition("-")[0], self.time

    def at(self, role: str) -> Participant:
        return self.cast.get(role, Participant())

    def involves(self, character: str) -> bool:
        return any(who.character == character and not who.is_remote for who in self.cast.values())

    @property
    def has_remote(self) -> bool:
        return any(who.is_remote for who in self.cast.values())


class ChildEntry(BaseEntry):
    parent: str

    @property
    def root(self) -> str:
        return self.parent

    @property
    def continues(self) -> str:
        return self.parent


class Asking(NamedTuple):
    """What a roll has besides its check, when another phone is asked to make it."""

    attribute: Name = ""  # the one to use if their sheet has no skill of that name
    has_secret: bool = False  # the difficulty stays on this phone


class Roll(BaseEntry):
    kind = "roll"

    check: Check
    result: Result
    own_dice: bool = False
    group: str | None = None
    corrects: str | None = None
    asks: Asking | None = None  # then its result is open, and has no dice
    # The key of the round in whose turn it was made, unless its own `fight` passes the turn.
    round: str = ""
    keeps_turn: bool = False  # more actions are to come
    # The rest is a correction's.
    throws: _Throws = ()  # its dice, those that it no longer uses too
    dice_from: str | None = None  # an undone correction that had more dice than the roll
    added_by_app: bool = False  # the app rolled what was missing from the player's own dice

    @property
    def continues(self) -> str:
        return self.corrects or self.follows

    @property
    def is_call(self) -> bool:
        """Whether it is asked of another phone, with no attacker."""
        return bool(self.asks) and RIVAL not in self.cast

    @property
    def sides(self) -> tuple[str, str]:
        """The roles of the attacker and the target."""
        return (RIVAL, OWN) if self.check.is_defence else (OWN, RIVAL)


class FollowUp(ChildEntry):
    """An offer that was taken, such as a burn."""

    kind = "step"

    name: str = field(metadata={"key": "text"})
    result: Result
    check: Check | None = None
    stands: bool = False  # its result replaces the roll's
    own_dice: bool = False
    corrects: str | None = None  # the one from before a correction, whose dice it has
    throws: _Throws = ()  # a reroll's dice, or any that came by `corrects`
    added_by_app: bool = False
    formula: Annotated[str, DAMAGE.field] = ""  # the player's own, if that gave the dice
    words: _Words = ""
    is_unasked: bool = False  # there was nothing to decide, so it is part of the step before it

    @property
    def role(self) -> str:
        """Whose it is. Where both sides have offers, their names start with the role and a dot."""
        return self.name.rpartition(".")[0] or OWN

    @property
    def faces(self) -> Faces:
        """The dice that were thrown for it. A payment repeats its roll's result, and has none."""
        return self.throws[0] if self.throws else () if self.stands else self.result.dice


class DiceRoll(BaseEntry):
    """A formula that was rolled in the dice tray, or on the GM's own table."""

    kind = "dice"

    formula: Annotated[str, FORMULA.field]
    result: Result
    own_dice: bool = False
    words: _Words = ""


class Wound(BaseEntry):
    """Damage that has come from another phone, or that the GM sends to one with no roll."""

    kind = "wound"

    amount: Amount
    protection: Amount = 0  # what that stopped


AidKind = Literal["heal", "temporary", "rest", "gift"]


class Aid(Wound):
    """What the GM gives a player on another phone. It travels as damage does."""

    kind = "aid"

    what: AidKind = "heal"
    item: Name = ""  # a gift's: gear, money or experience


class Rest(BaseEntry):
    """Points, counters and levels that were restored together."""

    kind = "rest"


class NewSession(BaseEntry):
    """The end of a scene. A recap covers the entries since the last one."""

    kind = "session"
    is_part: bool = False  # it ends another game's fight, for the one of its step that has the row
    summary: FightSummary | None = None  # of the fight that it ends

    @property
    def is_minor(self) -> bool:
        return self.is_part


# A major move is a row of the history. The minor ones are too many and too small for that.
MajorMove = Literal["join", "leave", "end", "round", "down", "up", "condition"]
MinorMove = Literal[
    "turn", "hide", "show", "order", "target", "attack", "watched", "skip", "remark", "torch"
]
MoveName = Literal[MajorMove, MinorMove]


class Move(BaseEntry):
    """Something that the GM did to a fight, other than a roll."""

    kind = "move"

    name: MoveName = field(metadata={"key": "text"})
    summary: FightSummary | None = None  # of the fight that it ends

    @property
    def is_minor(self) -> bool:
        return self.name not in get_args(MajorMove)


class Adjustment(BaseEntry):
    """A pool that was changed by hand."""

    kind = "adjust"


class Nudge(ChildEntry):
    """A further step of an adjustment. Only formats 2 and 3 wrote these."""

    kind = "nudge"


class Edit(BaseEntry):
    """A change to a sheet or to the scene."""

    kind = "edit"

    @property
    def is_minor(self) -> bool:
        return not self.changes and all(edit.is_minor for edit in self.edits)


# "waiting": an earlier answer has been undone. Of a request that was withdrawn, "void" says that
# no answer stands, and "kept" that one does and will stay.
AnswerState = Literal["waiting", "void", "declined", "answered", "kept"]


class Answer(ChildEntry):
    """What another phone did about a request. The latest one holds."""

    kind = "answer"
    about: tuple[str, ...]  # the entry that asked
    state: AnswerState
    check: Check | None = None  # the roll that answered a call or an attack
    result: Result | None = None
    own_dice: bool = False
    amount: Amount | None = None  # the damage that was taken
    # By that phone's clock: when it answered, and when it last changed anything about that.
    made: Time | None = None
    changed: Time = 0


class Decline(BaseEntry):
    """Another phone's request that was turned down here."""

    kind = "decline"
    asker: str = ""  # the id of the entry that asked
    keeps: str = ""  # the id of a withdrawn request, whose answer stays
    request: str = ""  # the id of what that entry asked

    @property
    def is_minor(self) -> bool:
        return True


class Version(BaseEntry):
    """A sheet or fight that was replaced by another version of itself, or kept against one."""

    kind = "version"
    of: str  # the sheet's id, or the fight's key
    left_out: _Ids = ""  # the entries that changed another version, and not this one
    is_replaced: bool = False
    arrived: _Ids = ""  # the entries that came with a replacement

    @property
    def is_mark(self) -> bool:
        """Whether it only says when a sheet that was sent by itself had last been changed."""
        return not (self.left_out or self.is_replaced)

    @property
    def is_minor(self) -> bool:
        return True


# "corrected" is the hidden half of a correction, or of its undoing. "reverted" takes a correction
# back, and "redo" an undo. "withdrawn" follows another phone's undo, or goes with a defence.
Reason = Literal["", "corrected", "reverted", "redo", "withdrawn"]


class Undo(ChildEntry):
    """Its changes are what came of it: one for each value that it bears on, changed or not."""

    kind = "undo"
    about: tuple[str, ...]  # the entries that it reverses
    reason: Reason = field(default="", metadata={"key": "text"})

    @property
    def is_correcting(self) -> bool:
        return self.reason == "corrected"


class Note(ChildEntry):
    kind = "note"

    about: tuple[str, ...]  # the entry that it is on
    text: Annotated[str, NOTE.field] = ""


class RemoteEntry(BaseEntry):
    """What another phone wrote, which only the story reads. `as_of` is when it came."""

    kind = "remote"
    entry: "Entry"
    owner: Name = ""  # what that phone was called

    @property
    def is_minor(self) -> bool:
        return not self.entry.is_row


Entry = (
    Roll
    | FollowUp
    | DiceRoll
    | Wound
    | Aid
    | Rest
    | NewSession
    | Move
    | Adjustment
    | Nudge
    | Edit
    | Answer
    | Decline
    | Version
    | Undo
    | Note
    | RemoteEntry
)
EntryWithResult = Roll | FollowUp
