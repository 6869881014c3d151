"""What came of a roll: what it cost, its effects, and the follow-ups that were taken."""

from proba import registry
from proba.campaign.journal.actions import Action
from proba.campaign.journal.entries import Entry, FollowUp, Roll, Wound
from proba.campaign.journal.lookup import find_action
from proba.campaign.journal.thread import Thread
from proba.campaign.requests.request import is_asking
from proba.core.character import OWN, RIVAL, TARGET
from proba.core.offers import GIVE, shared_kind
from proba.core.result import Effect
from proba.markup import dotted
from proba.markup import html as h
from proba.markup.explanation import effect_box, sums, tray
from proba.ui.play.views.choices import choices, whose
from proba.ui.play.views.row_context import RowContext
from proba.ui.shared import words


def aftermath(rows: RowContext, thread: Thread[Roll], *, is_open: bool = True) -> h.Node:
    """In full, with the choices that are left."""
    earlier, latest = _happenings(rows, thread, can_amend=is_open)
    parts = [*earlier, *latest, *choices(rows, thread, is_open=is_open)]
    return bool(parts) and h.div(".aftermath")[parts]


def news(rows: RowContext, thread: Thread[Roll]) -> h.Node:
    """For a card with room for three lines. Only a screen reader gets the earlier steps."""
    earlier, latest = _happenings(rows, thread)
    final = thread.final()
    text, decisive = rows.text.within(final.game), registry.view(final.game).decisive_reasons
    why = [h.p(".reason")[text(reason)] for reason in final.result.reasons if reason in decisive]
    if said := blow(rows, thread):
        # The sentence has said what the damage came to.
        has_landed = any(shared_kind(step.name) == GIVE for step in thread.follow_ups[-1:])
        if has_landed or (thread.entry.answers and earlier):
            earlier, latest = [*earlier, *latest], []
        return [said, h.div(".unseen")[earlier], why, latest]
    is_first = not (earlier or thread.undone)
    return [bool(earlier) and h.div(".unseen")[earlier], is_first and why, latest]


def blow(rows: RowContext, thread: Thread[Roll]) -> h.Node:
    """An attack in one sentence, such as "Réka hits Guard 2 for 5 · Guard 2 is down"."""
    roll = thread.entry
    if thread.undone or not (roll.at(OWN).name and roll.at(RIVAL).name):
        return None
    from proba.ui.shared.action_words import blow_words

    action = _whole_action(rows, roll) or Action((thread,))
    return h.p(".said", dir="auto")[blow_words(rows.text, action, rows.campaign)]


def _happenings(
    rows: RowContext, thread: Thread[Roll], *, can_amend: bool = False
) -> tuple[list[h.Node], list[h.Node]]:
    """Oldest first: all that came before the latest step, and that step."""
    if undo := thread.undone:
        return [], list(filter(None, [not undo.is_correcting and changes(rows, undo)]))
    final = thread.final()
    text, view = rows.text.within(final.game), registry.view(final.game)
    taken = [step for step in thread.follow_ups if not step.stands]
    effects = (
        effect_box(text, effect, whose(rows, thread, view.effect_role(final.check, effect.name)))
        for effect in final.result.effects
        if not (taken and effect.name in view.prompts) and not _is_cut(thread, effect)
    )
    action = _whole_action(rows, thread.entry)
    at_once = [
        action and _refunds(rows, action),
        changes(rows, thread.entry),
        reply(rows, thread, thread.entry),
        *(_step(rows, thread, step) for step in thread.follow_ups if step.stands),
        *effects,
    ]
    first: list[h.Node] = list(filter(None, at_once))
    steps: list[h.Node] = [_step(rows, thread, step, can_amend) for step in taken]
    steps += _wounds(rows, action) if action else ()
    return ([*first, *steps[:-1]], steps[-1:]) if steps else ([], first)


def _is_cut(thread: Thread[Roll], effect: Effect) -> bool:
    """Whether the effect tells of points that a maximum has cut, or that the roller has none of."""
    told, roll = dict(effect.numbers), thread.entry
    if not roll.at(OWN).has_points:
        return not told.keys().isdisjoint(registry.game(roll.game).sheet.points)
    return any(0 <= change.by < told.get(change.pool, 0) for change in thread.final().changes)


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

    return reply_line(rows.text, thread, entry, rows.campaign.remote.mark_for(entry))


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


def _step(
    rows: RowContext, thread: Thread[Roll], step: FollowUp, can_amend: bool = False
) -> h.Element:
    text, view = rows.text.within(step.game), registry.view(step.game)
    result, frame = step.result, h.div(class_=["step", {"fresh": step.id == rows.just_rolled}])
    if words.is_shared(step):
        from proba.ui.play.views.damage import amount_input, taken

        is_last = can_amend and TARGET in step.cast and step is thread.follow_ups[-1]
        return frame[
            taken(rows.text, step, changes(rows, step)),
            reply(rows, thread, step),
            is_last and amount_input(rows.text, rows.inputs, step),
        ]
    verdict = None if step.stands else words.verdict_words(text, step)
    own_dice = None if step.stands else words.own_dice_words(text, step)
    who = whose(rows, thread, step.role)
    return frame[
        h.div(".step-head")[
            h.strong[dotted(who, words.title_words(text, step), verdict, own_dice)],
            not step.stands and tray(text, view, step.check, result, hooked=False),
            changes(rows, step),
        ],
        not step.stands and step.check is not None and sums(text, view, step.check, result),
        not step.stands
        and [effect_box(text, effect, with_options=True) for effect in result.effects],
    ]
