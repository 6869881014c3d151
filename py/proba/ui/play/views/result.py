"""The card that shows the latest result."""

from typing import NamedTuple

from proba import registry
from proba.campaign.journal.entries import Roll
from proba.campaign.journal.lookup import find_action
from proba.campaign.journal.thread import Thread
from proba.core.character import OWN, RIVAL
from proba.markup import (
    Call,
    Translator,
    aria_bool,
    button,
    cached,
    dotted,
    icon,
    icon_button,
    number,
)
from proba.markup import html as h
from proba.markup.explanation import sums, sums_in_short, tray
from proba.ui.play.actions import dice
from proba.ui.play.actions.entries import correct, undo
from proba.ui.play.views.aftermath import aftermath, blow, news
from proba.ui.play.views.choices import choices
from proba.ui.play.views.row_context import RowContext, draw_safely, helper_names, role_names
from proba.ui.shared import words
from proba.ui.shared.colours import colour_of
from proba.ui.shared.folds import unfold

_LONGEST_LARGE_VERDICT = 10  # letters


class Card(NamedTuple):
    """How a screen wants its result."""

    is_brief: bool = False  # it has one height, until it is opened
    choices: h.Node = None  # for a brief card, if the dock has no room for them
    rolls_again: bool = False  # a tap on the dice does what the gold button does


def latest(rows: RowContext, rolls: list[Thread[Roll]], card: Card) -> h.Node:
    rolls = [thread._replace(entry=thread.judged) for thread in rolls]
    if rolls[1:]:
        return draw_safely(rows, _group, rolls)
    return draw_safely(rows, _card, rolls[0], card)


@cached
def dice_button(text: Translator, dice_count: int) -> h.Node:
    """It lies over the dice."""
    classes, label = "lone" if dice_count == 1 else None, text("result.roll_again")
    return bool(dice_count) and button(dice.roll(), classes, id="roll-again", aria_label=label)


def _frame(rows: RowContext, thread: Thread[Roll], *classes: str) -> h.Element:
    result = thread.final().result
    verdict, _ = words.judgement(rows.text, thread.final())
    return h.section(
        "#result",
        class_=["result", *classes, {"undone": bool(thread.undone)}],
        data_outcome=result.outcome,
        data_total="" if result.total is None else result.total,
        data_tone=verdict.tone,
        data_colour=colour_of(rows.campaign, thread.entry.at(OWN).character),
        aria_label=rows.text("result.latest"),
    )


def _card(rows: RowContext, thread: Thread[Roll], card: Card) -> h.Element:
    final, is_open = thread.final(), "result" in rows.unfolded
    text, view = rows.text.within(final.game), registry.view(final.game)
    is_brief = card.is_brief and not is_open
    about = dotted(
        text.shared("entry.undone") if thread.undone else words.title_words(text, thread.entry),
        words.who_words(text, thread.entry),
        words.own_dice_words(text, thread.thrown),
        words.secret_words(text, thread.entry),
    )
    names = helper_names(thread.entry.cast)
    in_short = not is_open and sums_in_short(text, view, final.check, final.result, names)
    return _frame(rows, thread, "brief" if is_brief else "")[
        h.div(".top")[
            _headline(rows, thread),
            card.rolls_again and dice_button(rows.text, len(final.result.dice)),
            _tools(rows, thread),
        ],
        h.div(".strip.offering" if is_brief and card.choices else ".strip")[
            h.div(".lines")[
                is_brief and h.div(".news")[news(rows, thread)],
                h.p(".sum-line")[about and h.small(".about")[about], " ", in_short or None],
            ],
            is_brief and card.choices,
            _opener(rows.text, is_open),
        ],
        is_open and sums(text, view, final.check, final.result, names=names),
        not is_brief and blow(rows, thread),
        not is_brief and aftermath(rows, thread, is_open=is_open),
        is_open and _all_tools(rows, thread),
    ]


@cached
def _opener(text: Translator, is_open: bool) -> h.Node:
    return icon_button(
        unfold("result"),
        "chevron-down",
        text("result.more"),
        id="open-result",
        aria_expanded=aria_bool(is_open),
        data_closes=is_open,
    )


def _headline(rows: RowContext, thread: Thread[Roll]) -> h.Element:
    final = thread.final()
    text, view = rows.text.within(final.game), registry.view(final.game)
    (word, _), (score, caption) = words.judgement(text, final)
    word = words.sentence(text, final, words.name_unless_alone(thread.entry.cast)) or word
    # A new id makes new elements, so that the same result twice still tumbles twice.
    return h.div(
        id=f"roll-{final.id}", class_=["headline", {"fresh": final.id == rows.just_rolled}]
    )[
        tray(text, view, final.check, final.result, names=helper_names(thread.entry.cast)),
        h.div(".verdict")[
            _verdict(text, word, f"#/{words.rule_route(final)}"),
            " ",
            h.p[score is not None and h.b[number(score)], " ", h.span[caption]],
        ],
    ]


@cached
def _verdict(text: Translator, word: str, rule: str) -> h.Node:
    link = h.a(href=rule, title=text.shared("result.rule"))
    return h.h2(class_={"long": len(word) > _LONGEST_LARGE_VERDICT})[link[word]]


def _tools(rows: RowContext, thread: Thread[Roll]) -> h.Element:
    """Undo goes back one step at a time."""
    text, last, version = rows.text, thread.last_step, thread.version
    if thread.entry.answers and not thread.undone:  # the damage that it let through comes off first
        newest = find_action(rows.campaign.journal, thread.entry.id).standing[-1]
        last, version = newest.last_step, newest.version
    title = words.title_words(text, last)
    label = text("undo.step", step=title) if title else text("undo.roll")
    redo = _redo(thread)
    can_correct = not (thread.undone or thread.entry.asks)
    return h.div(".tools")[
        can_correct
        and icon_button(correct(thread.entry.id), "pencil", text("correct.open"), id="correct"),
        not thread.undone and icon_button(undo(last.id, version), "undo-2", label, id="undo"),
        redo and icon_button(redo, "redo-2", text("redo"), id="redo"),
    ]


def _redo(thread: Thread[Roll]) -> Call | None:
    """For a roll that is undone."""
    return undo(thread.redoable.id) if thread.undone and thread.redoable else None


def _all_tools(rows: RowContext, thread: Thread[Roll]) -> h.Node:
    from proba.ui.play.views.rows import entry_tools

    return entry_tools(rows, find_action(rows.campaign.journal, thread.entry.id), "result")


def _group(rows: RowContext, rolls: list[Thread[Roll]]) -> h.Element:
    text = rows.text
    is_live = any(not thread.undone for thread in rolls)
    rivals_differ = len({thread.entry.at(RIVAL).name for thread in rolls}) > 1
    undo_all = undo(rolls[0].entry.group or "", whole_group=True)
    redo = None if is_live else _redo(max(rolls, key=lambda thread: thread.last_time))
    return _frame(rows, rolls[-1], "group")[
        h.div(".headline")[
            h.h2[text("group.title") if is_live else text("entry.undone")],
            is_live and button(undo_all, "tool", id="undo")[icon("undo-2"), text("undo.group")],
            redo and button(redo, "tool", id="redo")[icon("redo-2"), text("redo")],
        ],
        h.ol(
            id=f"roll-{rolls[-1].entry.id}", class_={"fresh": rolls[0].entry.id == rows.just_rolled}
        )[(h.li[draw_safely(rows, _member, thread, rivals_differ)] for thread in rolls)],
    ]


def _member(rows: RowContext, thread: Thread[Roll], names_rival: bool) -> h.Node:
    final = thread.final()
    text, view = rows.text.within(final.game), registry.view(final.game)
    (word, tone), (score, _) = words.judgement(text, final)
    rival = thread.entry.at(RIVAL).name
    versus = text.shared("history.versus", name=rival) if rival and names_rival else None
    opposing = dotted(versus, view.opposing_total(text, final.check, final.result))
    key = f"member-result-{thread.entry.id}"
    is_open = key in rows.unfolded
    return h.div(id=key, data_tone=tone)[
        button(unfold(key), "member-result", aria_expanded=aria_bool(is_open))[
            h.b(".score")["–" if score is None else number(score)],
            " ",
            h.span(dir="auto")[thread.entry.at(OWN).name, opposing and [" ", h.small[opposing]]],
            " ",
            h.strong[word],
            icon("chevron-down"),
        ],
        not is_open
        and _has_damage(thread)
        and h.div(".aftermath")[blow(rows, thread), choices(rows, thread, is_open=False)],
        is_open
        and [
            h.p(".hint")[dotted(thread.entry.at(OWN).label, words.dice_words(text, thread.thrown))],
            sums(text, view, final.check, final.result, names=role_names(thread.entry)),
            aftermath(rows, thread),
        ],
    ]


def _has_damage(thread: Thread[Roll]) -> bool:
    """Then a member's follow-ups are in sight, as a fight should not need a tap for each."""
    return any(who.damage for who in thread.entry.cast.values())
