"""What a game's view provides to the shared screens."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, Generic, Literal, NamedTuple, get_args

from proba.core.character import OWN, Character, Pick, Trait
from proba.core.check import Check, CheckT
from proba.core.form_model import Values
from proba.core.offers import Offer
from proba.core.result import MAIN, Result
from proba.markup import html as h
from proba.markup.buttons import Call
from proba.markup.chips import Chip
from proba.markup.form import Form
from proba.markup.icons import IconName
from proba.markup.panels import Panel
from proba.markup.text import Translator

# How an outcome feels to the player, worst first; each has a colour.
Tone = Literal["dire", "poor", "neutral", "mixed", "good", "fine", "great"]


class Verdict(NamedTuple):
    word: str
    tone: Tone


class BigNumber(NamedTuple):
    """The big number of a result, and its caption, such as "against 14"."""

    number: int | None
    caption: str


class GameView(ABC, Generic[CheckT]):
    """Every `text` given to a view looks its keys up within that game."""

    # The sides and face of the dice shown before the first roll.
    emblem: ClassVar[tuple[tuple[int, int], ...]]
    points_icon: ClassVar[IconName] = "dices"
    # The effects that only lead up to an offer, and go once one has been taken.
    prompts: ClassVar[tuple[str, ...]] = ()
    # The reasons that decide a result against its totals, and so are told beside it.
    decisive_reasons: ClassVar[tuple[str, ...]] = ()
    # The usual values of the field that a call can keep secret.
    rungs: ClassVar[tuple[int, ...]] = ()

    @abstractmethod
    def form(self, form: Form) -> h.Node:
        """The controls that are always in sight for a player who rolls from no sheet."""

    def stepper_keys(self, form: Form) -> tuple[str, ...]:
        """The fields that `form` draws. Their messages need no panel."""
        return tuple(form.model.fields)

    def options(self, form: Form) -> h.Node:
        """Under those controls, while no panel is open: the game's optional rules."""
        return None

    def option_keys(self, form: Form) -> tuple[str, ...]:
        """The fields that `options` draws."""
        return ()

    def panels(self, form: Form) -> Sequence[Panel]:
        return ()

    def target_row(self, form: Form, open_panel: str | None) -> h.Node:
        """What the check is up against, above the chips."""
        return None

    def target_button(self, form: Form, open_panel: str | None, *, has_row: bool) -> h.Node:
        """Opens what the check is up against, and names that if `target_row` is out of sight."""
        return None

    def chips(self, form: Form) -> Iterable[Chip]:
        """All else that shapes the check."""
        return ()

    def quick_chip(self, form: Form) -> tuple[IconName, str, Call] | None:
        """The commonest addition to a check: its icon, its words and its action."""
        return None

    def trait_note(self, form: Form, character: Character, trait: Trait) -> str:
        """The few characters beside a skill or attribute, such as its level."""
        return ""

    def under_traits(self, form: Form) -> h.Node:
        return None

    def defence_number(self, values: Values) -> int | None:
        """What the player can tell the GM without rolling."""
        return None

    def defence_words(self, form: Form) -> str:
        """The defending skill with its sum."""
        return ""

    def rival_words(self, form: Form) -> str:
        """The opponent's skill with its sum."""
        return ""

    def standing_number(self, character: Character, pick: Pick, settings: Values) -> int | None:
        """For a row of the fight: what it takes to get past that character."""
        return None

    def is_combat_fumble(self, result: Result) -> bool:
        """Whether the book sends the player to a table that Próba does not have."""
        return False

    def hand_over(self, check: CheckT, result: Result) -> Values | None:
        """The fields of the link with which another phone answers this result."""
        return None

    def against_defence(self, check: CheckT, defence: CheckT, result: Result) -> CheckT | None:
        """This attack, up against the result with which another phone has answered it."""
        return None

    def amendment(self, check: CheckT, result: Result) -> str | None:
        """A flag that is off, is often forgotten, and would change what this result leads to."""
        return None

    def own_tally(self, check: CheckT) -> str:
        return MAIN

    def tally_role(self, check: CheckT, name: str) -> str:
        """The role whose sum this is; empty for a sum that no sheet fills."""
        return OWN if name == MAIN else ""

    def effect_role(self, check: CheckT, effect: str) -> str:
        """Whose effect it is, where both sides can have one."""
        return ""

    def opposing_total(self, text: Translator, check: CheckT, result: Result) -> str:
        """What the other side came to, where a group's form does not show it."""
        return ""

    def offer_words(self, text: Translator, offer: Offer) -> tuple[str, str]:
        """An offer's title, and the line beneath it."""
        key = f"offer.{offer.kind}"
        return text(key, **offer.numbers), text(f"{key}.detail", **offer.numbers)

    def offer_warning(self, text: Translator, offer: Offer, answers: Values) -> str:
        """What would count against its roll with these answers, and is not in sight."""
        return ""

    def step_title(self, text: Translator, name: str) -> str:
        return text(f"step.{name}")

    def role_title(self, text: Translator, check: CheckT, role: str) -> str:
        """Whose offers these are, where that needs saying."""
        return ""

    def reference(self, form: Form) -> Mapping[str, h.Node]:
        """This game's part of the Rules screen, by topic, with the switches of its settings."""
        return {}

    def topic(self, check: CheckT, result: Result) -> str:
        """The topic of the rule that decided a result."""
        return ""

    def target(self, text: Translator, check: CheckT) -> tuple[int, str] | None:
        """For the chart of totals: the lowest total above the target, and the target's label."""
        return None

    def totals_title(self, text: Translator, check: CheckT) -> str:
        return text.shared("chart.totals")

    def comparisons(self, text: Translator, check: CheckT) -> dict[str, dict[str, Check]]:
        """Other checks whose chances stand beside this one's: by title, and then by label."""
        return {}

    @abstractmethod
    def verdict(self, text: Translator, outcome: str, defending: bool) -> Verdict:
        """An outcome as it reads from the player's side, among odds or counts."""

    def sentence(self, text: Translator, check: CheckT, result: Result, name: str) -> str:
        """A verdict that has to say who it happened to: `name`, or "you" without one."""
        return ""

    @abstractmethod
    def big_number(self, text: Translator, check: CheckT, result: Result) -> BigNumber: ...

    @abstractmethod
    def odds_summary(
        self, text: Translator, check: CheckT, odds: Mapping[str, Fraction]
    ) -> tuple[str, str]:
        """The headline above the odds bar, and the remark beside it."""

    @abstractmethod
    def chance_to_win(self, check: CheckT, odds: Mapping[str, Fraction]) -> Fraction | None:
        """The chance that the headline gives; None if the check has nothing to win."""

    def tally_title(self, text: Translator, check: CheckT, name: str) -> str:
        """What to call one of several sums."""
        return text(f"tally.{name}")


def said_of(text: Translator, what: str, name: str) -> str:
    return text(f"named.{what}", name=name) if name else text(f"you.{what}")


def rank_of(tone: Tone) -> int:
    return get_args(Tone).index(tone)


def chance_of(odds: Mapping[str, Fraction], *outcomes: str) -> Fraction:
    return sum((odds[outcome] for outcome in outcomes if outcome in odds), Fraction(0))


def odds_remark(text: Translator, odds: Mapping[str, Fraction], keys: Mapping[str, str]) -> str:
    """Word the chance of each outcome in `keys` that can happen."""
    return " · ".join(
        text(key, chance=text.percent(odds[outcome]))
        for outcome, key in keys.items()
        if outcome in odds
    )
