"""Follow-ups: what a game offers after a roll, and what came of those that were taken."""

from collections.abc import Callable, Mapping, Sequence, Set
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from proba.core.character import Character
from proba.core.check import Check, CheckT
from proba.core.dice import Faces
from proba.core.fields import Slots
from proba.core.result import Result
from proba.core.sheet import Cost

if TYPE_CHECKING:
    from proba.core.roll_table import RollTable

# The follow-ups that are the same in every game. A step's name ends with one, after its role.
HIT_DAMAGE, GIVE, TAKE, SPREAD, OWN_TABLE = "hit_damage", "give", "take", "spread", "own_table"
TAKING_DAMAGE = (GIVE, TAKE, SPREAD)


def shared_kind(name: str) -> str | None:
    """Which of those a step or an offer is. One that can be repeated has a number after a dash."""
    kind = name.rpartition(".")[2].partition("-")[0]
    return kind if kind in (HIT_DAMAGE, OWN_TABLE, *TAKING_DAMAGE) else None


class Step(NamedTuple):
    """The result of taking an offer."""

    name: str
    result: Result
    check: Check | None = None
    stands: bool = False  # its result takes the place of the roll's
    costs: tuple[Cost, ...] = ()
    words: str = ""  # the row of the GM's own table
    taker: Character | None = None  # who takes the result's total as damage
    lost_minutes: int = 0  # of the torch
    loses_round: bool = False


class Aftermath(NamedTuple, Generic[CheckT]):
    """A roll after its follow-ups so far, with the sheets of those who took part."""

    check: CheckT
    result: Result
    steps: Mapping[str, Result] = {}  # by name
    characters: Mapping[str, Character] = {}  # by role
    attribute: str | None = None  # the id of the roller's tested attribute
    level: int | None = None  # that attribute's level as the roll and its follow-ups left it
    gained: int = 0  # the points that this result really gave, which a maximum may have cut
    has_points: bool = True  # False for an opponent who has been given none
    formulas: Mapping[str, str] = {}  # of damage, by role
    takers: Mapping[str, str] = {}  # by a step's name, the id of whoever took its damage
    # Those who can take damage from that role, the likeliest first.
    within_reach: Callable[[str], Sequence[Character]] = lambda role: ()
    # Reads the GM's, which is slow and seldom needed. None if there is none.
    own_table: "Callable[[], RollTable | None] | None" = None
    combatants: Sequence[str] = ()  # the ids of those in the game's fight
    has_torch: bool = False
    unasked: Set[str] = frozenset()  # the steps that the app took by itself, with its own dice


class AnsweredOffer(NamedTuple):
    """The dice that an offer needs once its questions are answered, and how to judge them."""

    judge: Callable[[Faces], Step]
    dice: tuple[int, ...] = ()
    # Where only the sum matters, a player with real dice may give just that.
    judge_total: Callable[[int], Step] | None = None
    formula: str = ""  # the player's own, if that is what gives the dice
    dice_in: Callable[[Result], int] | None = None  # how many an earlier result had, if that varies
    check: Check | None = None  # the one that it rolls, for the odds


class Offer(NamedTuple):
    name: str  # taken once at most; another role's than OWN starts with that role and a dot
    kind: str  # its part of the catalogue key
    answered: Callable[[Mapping[str, Any]], AnsweredOffer]
    numbers: Mapping[str, int] = {}
    asks: Slots = {}
    shown_as: Mapping[str, str] = {}  # for an answer that is in no check: its name in the effect
    role: str = ""  # whose it is, when both sides may have offers
    reroll: Check | None = None  # the check that it rolls, if known, for the odds
    sets_up: Check | None = None  # the check that it puts on the form
    likely: bool = True  # the result shows it without being opened
    due: bool = False  # the rules require this roll, so the pad asks whether it comes next
    is_check: bool = False  # a whole check of its own, which the gold button makes when it is due
    is_automatic: bool = False  # there is nothing to decide, so it is taken unasked
    precedes_damage: bool = False  # the hit's damage waits for this choice
    # The answers that gave this result and this taker, where no check or effect shows them.
    recall: Callable[[Result, str | None], dict[str, Any] | None] | None = None


def simple_offer(step: Step, **details: Any) -> Offer:
    """An offer with no questions and no dice."""
    details.setdefault("kind", step.name)
    return Offer(step.name, answered=lambda answers: AnsweredOffer(lambda faces: step), **details)
