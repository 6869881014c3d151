"""Under a result: what it cost, the follow-ups taken, and those still on offer."""

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from proba import registry
from proba.campaign.journal.actions import Action
from proba.campaign.journal.changes import Participant
from proba.campaign.journal.entries import Entry, FollowUp, Roll, Wound
from proba.campaign.journal.lookup import find_action
from proba.campaign.journal.thread import Thread
from proba.campaign.requests.request import is_asking
from proba.campaign.rolls.follow_ups import open_offers
from proba.campaign.state import OWN_TABLE, Campaign
from proba.core.character import OWN, RIVAL
from proba.core.offers import Offer, shared_kind
from proba.core.result import Effect
from proba.markup import Translator, button, dotted
from proba.markup import html as h
from proba.markup.explanation import effect_box, sums, tray
from proba.markup.inputs import number_input
from proba.ui.context import Page
from proba.ui.play.actions.dice import take_offer
from proba.ui.shared import words
from proba.ui.shared.folds import Unfolded
from proba.ui.shared.inputs import Inputs, InvalidInput
from proba.ui.shared.notices import Notices
from proba.ui.shared.parts import link

_SIDES = (OWN, RIVAL)


class RowContext(NamedTuple):
    """What a result or a row of the history is drawn from, besides its own entries."""

    text: Translator
    campaign: Campaign
    inputs: Inputs
    unfolded: frozenset[str]
    just_rolled: str | None
    report: Callable[[Exception], None]


def row_context(page: Page) -> RowContext:
    unfolded, just_rolled = page.get(Unfolded).ids, page.get(Notices).just_rolled
    return RowContext(
        page.text, page.campaign, page.get(Inputs), unfolded, just_rolled, page.report
    )


def draw_safely(rows: RowContext, draw: Callable[..., h.Node], *arguments: object) -> h.Node:
    """A damaged entry may name words that do not exist. Only its own row then shows a message."""
    try:
        return h.render(draw(rows, *arguments))
    except (LookupError, ValueError) as error:
        rows.report(error)
        return h.p(".problem", role="alert")[rows.text("storage.unreadable_entry")]


def aftermath(rows: RowContext, thread: Thread[Roll], *, is_open: bool = True) -> h.Node:
    """Unlikely offers are left out until the result `is_open`."""
    if undo := thread.undone:
        return not undo.is_correcting and changes(rows, undo)
    final = thread.final()
    text, view = rows.text.within(final.game), registry.view(final.game)
    has_answered = any(not step.stands for step in thread.follow_ups)
    effects = (
        effect_box(text, effect)
        for effect in final.result.effects
        if not (has_answered and effect.name in view.prompts) and not _is_cut(thread, effect)
    )
    action = _whole_action(rows, thread.entry)
    parts = [
        action and _refunds(rows, action),
        changes(rows, thread.entry),
        reply(rows, thread, thread.entry),
        *(_step(rows, thread, step) for step in thread.follow_ups if step.stands),
        *effects,
        *(_step(rows, thread, step) for step in thread.follow_ups if not step.stands),
        action and _wounds(rows, action),
        *_offers(rows, thread, is_open),
        _missing(rows, thread, is_open),
    ]
    return any(parts) and h.div(".aftermath")[parts]


def _is_cut(thread: Thread[Roll], effect: Effect) -> bool:
    """Whether the effect tells of points that a maximum has cut, or that the roller has none of."""
    told, roll = dict(effect.numbers), thread.entry
    if not roll.at(OWN).has_points:
        return not told.keys().isdisjoint(registry.game(roll.game).sheet.points)
    return any(0 <= change.by < told.get(change.pool, 0) for change in thread.final().changes)


def _missing(rows: RowContext, thread: Thread[Roll], is_open: bool) -> h.Node:
    """The way to what a follow-up lacks: a table of fumbles, a weapon's damage, or a counter."""
    game, campaign = thread.entry.game, rows.campaign
    if any(step.formula for step in thread.follow_ups):
        from proba.ui.play.views.damage import no_counter

        return no_counter(rows.text, campaign, thread)
    if thread.entry.at(RIVAL).is_remote:
        from proba.ui.play.views.damage import no_formula

        if way_to_sheet := no_formula(rows.text, campaign, thread):
            return way_to_sheet
    is_wanted = (
        is_open or game in campaign.fights
    ) and OWN_TABLE.name not in campaign.settings.get(game, {})
    if is_wanted and registry.view(game).is_combat_fumble(thread.final().result):
        return link(f"own_table/{game}", "table-2", rows.text("damage.paste_table"), "tool")
    return None


def role_names(entry: Entry) -> dict[str, str]:
    """Nobody is "you" in a group, or with both sides on this phone, so they go by their names."""
    is_named = isinstance(entry, Roll) and (entry.group or {OWN, RIVAL} <= entry.cast.keys())
    names = {role: who.name for role, who in entry.cast.items() if is_named and role in _SIDES}
    return names | helper_names(entry.cast)


def helper_names(cast: Mapping[str, Participant]) -> dict[str, str]:
    """A role that is no side holds a skill that helps, and goes by that skill's name."""
    return {role: who.label for role, who in cast.items() if role not in _SIDES and not who.by_hand}


def changes(rows: RowContext, entry: Entry) -> h.Node:
    lines = [
        words.change_words(rows.text, entry, change) for change in words.changes_of(Thread(entry))
    ]
    line = dotted(*lines, *words.edit_words(rows.text, entry))
    return bool(line) and h.p(".changes")[line]


def reply(rows: RowContext, thread: Thread[Entry], entry: Entry) -> h.Node:
    """How it stands with the request that the entry has made of another phone."""
    if not (entry.has_remote and is_asking(entry)):
        return None
    from proba.ui.play.views.remote import reply_line

    return reply_line(rows.text, thread, entry, rows.campaign.remote.mark)


def _whole_action(rows: RowContext, roll: Roll) -> Action | None:
    """Only a correction and a defence have more to them than their own thread."""
    action = find_action(rows.campaign.journal, roll.id) if roll.corrects or roll.answers else None
    return action if action and action.threads else None


def _refunds(rows: RowContext, action: Action) -> h.Node:
    from proba.ui.shared.action_words import net_words

    is_corrected = action.main is not action.versions[0]
    net = ", ".join(net_words(rows.text, action, action.main.entry)) if is_corrected else ""
    return bool(net) and h.p(".changes")[rows.text("entry.refunds", changes=net)]


def _wounds(rows: RowContext, action: Action) -> list[h.Element]:
    """The damage that came after a defence."""
    return [
        h.div(".step")[
            h.div(".step-head")[h.strong[words.title_words(rows.text, entry)], changes(rows, entry)]
        ]
        for entry, _ in action.standing
        if isinstance(entry, Wound)
    ]


def _step(rows: RowContext, thread: Thread[Roll], step: FollowUp) -> h.Element:
    text, view = rows.text.within(step.game), registry.view(step.game)
    result, frame = step.result, h.div(class_=["step", {"fresh": step.id == rows.just_rolled}])
    if words.is_shared(step):
        from proba.ui.play.views.damage import taken

        return frame[taken(rows.text, step, changes(rows, step)), reply(rows, thread, step)]
    verdict = None if step.stands else words.verdict_words(text, step)
    own_dice = None if step.stands else words.own_dice_words(text, step)
    return frame[
        h.div(".step-head")[
            h.strong[dotted(words.title_words(text, step), verdict, own_dice)],
            not step.stands and tray(text, view, step.check, result, hooked=False),
            changes(rows, step),
        ],
        not step.stands and step.check is not None and sums(text, view, step.check, result),
        not step.stands
        and [effect_box(text, effect, with_options=True) for effect in result.effects],
    ]


def _offers(rows: RowContext, thread: Thread[Roll], is_open: bool) -> Iterator[h.Element]:
    final = thread.final()
    text, view = rows.text.within(final.game), registry.view(final.game)
    shown = (
        offer for offer in open_offers(rows.campaign, thread).values() if offer.likely or is_open
    )
    for role, offers in groupby(shown, lambda offer: offer.role):
        side = role and view.role_title(text, final.check, role)
        title = side and (role_names(thread.entry).get(role) or side)
        yield h.div(".offers", role="group", aria_label=title or text.shared("offers"))[
            title and h.h3(".caption")[title], [_offer(rows, thread, offer) for offer in offers]
        ]


def _offer(rows: RowContext, thread: Thread[Roll], offer: Offer) -> h.Node:
    entry = thread.entry
    if shared_kind(offer.name):
        from proba.ui.play.views.damage import offered

        return offered(rows.text, rows.inputs, thread, offer)
    text, view = rows.text.within(entry.game), registry.view(entry.game)
    title, detail = view.offer_words(text, offer)
    key = f"{entry.id}-{offer.name}"
    questions = [
        number_input(rows.inputs.input(text, f"ask-{key}-{name}", text(f"field.{name}"), slot))
        for name, slot in offer.asks.items()
    ]
    try:
        warning = view.offer_warning(text, offer, rows.inputs.values(f"ask-{key}", offer.asks))
    except InvalidInput:
        warning = ""
    return [
        bool(questions)
        and h.div(class_=["columns", "questions", {"tiles": len(questions) > 2}])[questions],
        button(
            take_offer(entry.id, thread.version, offer.name),
            "offer" if detail else "offer brief",
            id=f"offer-{key}",
            data_offer=offer.name,
        )[
            h.b[title],
            " ",
            detail and h.small[detail],
            warning and [" ", h.small(".warning")[warning]],
        ],
    ]
