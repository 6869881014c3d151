"""The frozen values that the Roll screen is drawn from."""

from itertools import chain
from typing import Any, Literal, NamedTuple

from proba import registry
from proba.campaign.journal.changes import Participant
from proba.campaign.requests.request import Request
from proba.campaign.rolls.checks import Attempt
from proba.core.character import OWN, RIVAL, Character, SavedCheck
from proba.core.numbers import is_bare_sign
from proba.form import groups
from proba.form.draft import Source
from proba.form.resolved import ResolvedForm
from proba.markup import Translator
from proba.markup.chips import Chip
from proba.markup.form import Form, FormActions
from proba.markup.game_view import GameView
from proba.markup.panels import AGAINST, Panel
from proba.ui.context import Page
from proba.ui.play.actions.form import FORM_ACTIONS
from proba.ui.play.pending import due_offer
from proba.ui.play.state import RollState

# Panels that are the screen's own and no game's.
TOOLS, SKILLS, POOLS, ALL_CHIPS = "tools", "skills", "pools", "in-force"
# How much of a roll is kept from the other phones: "total" is all but the total.
Secrecy = Literal["", "whole", "total", "none"]


class GroupMember(NamedTuple):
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
    members: tuple[GroupMember, ...]
    has_follow_up: bool  # a follow-up is waiting for dice, so Roll rolls that instead
    is_narrow: bool
    rival: Participant | None = None  # one who brings no numbers
    request: Request | None = None  # the one that the roll answers
    targets: tuple[tuple[Character, str], ...] = ()  # each with how they are, if that is known
    secrecy: Secrecy = ""
    has_pad: bool = False
    hidden: frozenset[str] = frozenset()  # of the combatants

    @property
    def game(self) -> GameView[Any]:
        return registry.view(self.form.model.check_class.game)

    @property
    def text(self) -> Translator:
        return self.form.text.shared

    @property
    def has_options(self) -> bool:
        form = self.form
        return form.by_steppers and not (form.defending or form.in_fight or self.has_follow_up)

    @property
    def shows_attacker(self) -> bool:
        return self.form.defending or self.question == "attacker"


def form_of(page: Page, resolved: ResolvedForm, actions: FormActions = FORM_ACTIONS) -> Form:
    # A sign that still waits for its digits is no reason for a message.
    half_typed = page.event.typing and is_bare_sign(page.event.value) and page.event.args.get("key")
    draft, character = resolved.draft, resolved.character
    has_traits = bool(character and (character.skills or character.attributes))
    shown = ((key, resolved.shown(key)) for key in (*resolved.setup.typed, *resolved.errors))
    write, values = resolved.model.write, resolved.values
    return Form(
        page.text.within(resolved.game),
        actions,
        resolved.model,
        resolved.values,
        {key: typed for key, typed in shown if typed != write(key, values[key])},
        {key: error for key, error in resolved.errors.items() if key != half_typed},
        resolved.unused_fields,
        resolved.from_sheets,
        frozenset(filter(resolved.is_as_given, resolved.by_hand - resolved.unused_fields)),
        resolved.picks,
        resolved.sheets,
        tuple(groups.rivals(resolved)),
        page.get(RollState).browsing,
        str(page.event.args.get("key", "")) if page.event.typing else "",
        by_steppers=draft.group is None and not has_traits,
        in_group=draft.group is not None,
        defending=draft.defending,
        correcting=resolved.setup.source == "correction",
        in_fight=page.get(RollState).attack is not None,
    )


def view_of(page: Page, resolved: ResolvedForm) -> RollView:
    draft, setup, state = resolved.draft, resolved.setup, page.get(RollState)
    remote = page.campaign.remote
    inside = {member.sheets[OWN].id: member for member in resolved.members}
    members = (
        GroupMember(
            character,
            form_of(page, own),
            next(iter(own.attempts), None),
            tuple(form_of(page, copy) for copy in own.members),
        )
        if (own := inside.get(character.id))
        else GroupMember(character)
        for character in (groups.candidates(resolved) if draft.group is not None else ())
    )
    borrowed = (
        key
        for key in resolved.model.check_class.settings
        if key in setup.linked and resolved.values[key] != resolved.base[key]
    )
    return RollView(
        form_of(page, resolved),
        state.panel,
        resolved.campaign.find(draft.character) if draft.group is None else None,
        setup.source,
        resolved.question,
        resolved.attempts,
        resolved.saved_checks,
        resolved.saved.id if resolved.saved else None,
        tuple(borrowed),
        tuple(members),
        bool(state.pad.waiting or due_offer(page, resolved)),
        page.event.device.narrow,
        setup.rival,
        remote.request(setup.answers) or setup.request,
        _targets(page, resolved),
        _secrecy(resolved) if remote.is_secret else "",
        page.phone.preferences.real_dice,
        frozenset(
            who
            for who, own in page.campaign.fight(resolved.game).combatants.items()
            if own.is_hidden
        ),
    )


def _targets(page: Page, resolved: ResolvedForm) -> tuple[tuple[Character, str], ...]:
    """For a player in the GM's fight, and for the correction of any attack in a fight."""
    draft, campaign, state = resolved.draft, page.campaign, page.get(RollState)
    roll = state.correction.roll if state.correction and not state.attack else None
    if roll and (RIVAL not in roll.cast or roll.answers):
        return ()
    if not roll and (draft.defending or draft.setup.source or draft.group is not None):
        return ()
    states = campaign.remote.states
    offered = (
        who for who in campaign.remote.characters if who.id in states and who.game == resolved.game
    )
    if not (roll and roll.game in campaign.fights) or campaign.remote.is_guest:
        return tuple((who, states[who.id]) for who in offered)
    from proba.campaign.fight import turns

    now = turns.lineup(campaign, roll.game)
    attacker = now.find(roll.at(roll.sides[0]).individual)
    return tuple(
        (who, "down" if who.id in now.down else "")
        for who in now.everyone
        if attacker and turns.are_foes(who, attacker) and not now.fight.of(who.id).is_hidden
        if not roll.check.is_defence or (resolved.model.defends_at_once and not who.is_remote)
    )


def _secrecy(resolved: ResolvedForm) -> Secrecy:
    """What becomes of this roll while the GM rolls in secret."""
    if resolved.setup.source == "correction" or all(
        attempt.is_asked for attempt in resolved.attempts
    ):
        return ""
    if resolved.setup.answers:
        return "none"
    casts = (who for attempt in resolved.attempts for who in attempt.cast.values())
    return "total" if any(who.is_remote for who in casts) else "whole"


def open_panel(view: RollView, panels: list[Panel]) -> Panel | None:
    """The panel to draw: one with an error, else the chosen one, else a defence's attacker."""
    form = view.form
    errors = form.errors.keys() - (view.game.stepper_keys(form) if form.by_steppers else ())
    chosen = [panel for panel in panels if panel.name == view.panel]
    if view.has_options and not chosen:
        errors -= {*view.game.option_keys(form)}
    at_fault = [panel for panel in (*chosen, *panels) if errors.intersection(panel.keys)]
    attacker = [panel for panel in panels if panel.group == AGAINST and view.shows_attacker]
    attacker.sort(key=lambda panel: not panel.in_use)
    return next(iter(at_fault or chosen or attacker), None)


def chips_of(view: RollView) -> list[Chip]:
    form, text = view.form, view.text
    unknown = form.model.with_skill if view.question == "skill" else ()
    chips = [chip for chip in view.game.chips(form) if chip.keys[0] not in unknown]
    forms = (member.copies or [member.form] for member in view.members if member.form)
    for own in chain.from_iterable(forms):
        character = own.sheets[OWN]
        for chip in view.game.chips(own):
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
