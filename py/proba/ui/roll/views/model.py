"""The frozen values that the Roll screen is drawn from."""

from typing import Any, Literal, NamedTuple

from proba import registry
from proba.core.character import OWN, Character, SavedCheck
from proba.core.numbers import is_bare_sign
from proba.markup import Translator
from proba.markup.chips import Chip
from proba.markup.form import Form, FormActions
from proba.markup.game_view import GameView
from proba.markup.panels import AGAINST, Panel
from proba.table.draft import Source
from proba.table.entries import Participant
from proba.table.requests import Request
from proba.table.rolling import Attempt
from proba.ui.context import Page
from proba.ui.roll.actions.form import FORM_ACTIONS
from proba.ui.roll.form import groups
from proba.ui.roll.form.reading import Reading
from proba.ui.roll.state import RollState

# Panels that are the screen's own and no game's.
TOOLS, SKILLS, POOLS, ALL_CHIPS = "tools", "skills", "pools", "in-force"
# How much of a roll is kept from the other phones: "total" is all but the total.
Secrecy = Literal["", "whole", "total", "none"]


class Member(NamedTuple):
    character: Character
    form: Form | None = None  # None if they are not in the group
    attempt: Attempt | None = None
    copies: tuple[Form, ...] = ()  # where their conditions differ


class RollView(NamedTuple):
    form: Form
    panel: str | None  # as the player left it
    player: Character | None  # whose skills are on offer, even while a link rolls as nobody
    source: Source
    question: str
    attempts: tuple[Attempt, ...]
    saved_checks: tuple[SavedCheck, ...]
    saved: str | None
    borrowed: tuple[str, ...]  # the settings that a link has made differ from the player's own
    members: tuple[Member, ...]
    has_follow_up: bool  # a follow-up is waiting for dice, so Roll rolls that instead
    rival: Participant | None = None  # one who brings no numbers
    request: Request | None = None  # the one that the roll answers
    targets: tuple[Character, ...] = ()  # those that the GM's phone offers
    secrecy: Secrecy = ""

    @property
    def game(self) -> GameView[Any]:
        return registry.view(self.form.model.check_class.game)

    @property
    def text(self) -> Translator:
        return self.form.text.shared

    @property
    def shows_attacker(self) -> bool:
        return self.form.defending or self.question == "attacker"


def form_of(page: Page, reading: Reading, actions: FormActions = FORM_ACTIONS) -> Form:
    # A sign that still waits for its digits is no reason for a message.
    half_typed = page.event.typing and is_bare_sign(page.event.value) and page.event.args.get("key")
    draft, character = reading.draft, reading.character
    has_traits = bool(character and (character.skills or character.attributes))
    shown = ((key, reading.shown(key)) for key in (*reading.setup.typed, *reading.errors))
    write, values = reading.model.write, reading.values
    return Form(
        page.text.within(reading.game),
        actions,
        reading.model,
        reading.values,
        {key: typed for key, typed in shown if typed != write(key, values[key])},
        {key: error for key, error in reading.errors.items() if key != half_typed},
        reading.idle,
        reading.from_sheets,
        frozenset(filter(reading.is_as_given, reading.by_hand - reading.idle)),
        reading.picks,
        reading.sheets,
        tuple(groups.rivals(reading)),
        page.get(RollState).browsing,
        by_steppers=draft.group is None and not has_traits,
        in_group=draft.group is not None,
        defending=draft.defending,
        correcting=reading.setup.source == "correction",
        in_fight=page.get(RollState).attack is not None,
    )


def view_of(page: Page, reading: Reading) -> RollView:
    draft, setup, state = reading.draft, reading.setup, page.get(RollState)
    remote = page.table.remote
    inside = {member.sheets[OWN].id: member for member in reading.members}
    members = (
        Member(
            one,
            form_of(page, own),
            next(iter(own.attempts), None),
            tuple(form_of(page, copy) for copy in own.members),
        )
        if (own := inside.get(one.id))
        else Member(one)
        for one in (groups.candidates(reading) if draft.group is not None else ())
    )
    borrowed = (
        key
        for key in reading.model.check_class.settings
        if key in setup.linked and reading.values[key] != reading.base[key]
    )
    return RollView(
        form_of(page, reading),
        state.panel,
        reading.table.find(draft.character) if draft.group is None else None,
        setup.source,
        reading.question,
        reading.attempts,
        reading.saved_checks,
        reading.saved.id if reading.saved else None,
        tuple(borrowed),
        tuple(members),
        bool(state.pad.waiting),
        setup.rival,
        remote.request(setup.answers) or setup.request,
        tuple(one for one in remote.targets if one.game == reading.game and _may_aim(reading)),
        _secrecy(reading) if remote.is_secret else "",
    )


def _may_aim(reading: Reading) -> bool:
    draft = reading.draft
    return not (draft.defending or draft.setup.source) and draft.group is None


def _secrecy(reading: Reading) -> Secrecy:
    """What becomes of this roll while the GM rolls in secret."""
    if reading.setup.source == "correction" or all(one.is_asked for one in reading.attempts):
        return ""
    if reading.setup.answers:
        return "none"
    casts = (who for attempt in reading.attempts for who in attempt.cast.values())
    return "total" if any(who.is_remote for who in casts) else "whole"


def open_panel(view: RollView, panels: list[Panel]) -> Panel | None:
    """The panel to draw: one with an error, else the chosen one, else a defence's attacker."""
    form = view.form
    errors = form.errors.keys() - (view.game.stepper_keys(form) if form.by_steppers else ())
    chosen = [panel for panel in panels if panel.name == view.panel]
    at_fault = [panel for panel in (*chosen, *panels) if errors.intersection(panel.keys)]
    attacker = [panel for panel in panels if panel.group == AGAINST and view.shows_attacker]
    attacker.sort(key=lambda panel: not panel.in_use)
    return next(iter(at_fault or chosen or attacker), None)


def chips_of(view: RollView) -> list[Chip]:
    form, text = view.form, view.text
    unknown = form.model.with_skill if view.question == "skill" else ()
    chips = [chip for chip in view.game.chips(form) if chip.keys[0] not in unknown]
    for member in (each for one in view.members if one.form for each in one.copies or [one.form]):
        character = member.sheets[OWN]
        for chip in view.game.chips(member):
            field = form.model.fields[chip.keys[0]]
            if field.lasts == "character" and field.owner == "mine":
                label = text("chip.of", name=character.name, label=chip.label)
                chips.append(chip._replace(label=label, character=character.id))
    if view.borrowed:
        chips.append(
            Chip(
                text("live.their_rules" if view.request and view.request.id else "link.rules"),
                view.borrowed,
            )
        )
    return chips
