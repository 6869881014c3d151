"""The card that shows the latest result."""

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
from proba.markup.explanation import sum_line, sums, tray
from proba.ui.play.actions.entries import amend, undo
from proba.ui.play.views.aftermath import (
    RowContext,
    aftermath,
    draw_safely,
    helper_names,
    role_names,
)
from proba.ui.shared import words
from proba.ui.shared.folds import unfold
from proba.ui.shared.parts import redo_button, undo_button


def latest(rows: RowContext, rolls: list[Thread[Roll]], *, is_roomy: bool) -> h.Node:
    rolls = [thread._replace(entry=thread.judged) for thread in rolls]
    return (
        draw_safely(rows, _group, rolls)
        if rolls[1:]
        else draw_safely(rows, _card, rolls[0], is_roomy)
    )


def _frame(rows: RowContext, thread: Thread[Roll], classes: str = "") -> h.Element:
    result = thread.final().result
    verdict, _ = words.judgement(rows.text, thread.final())
    return h.section(
        "#result",
        class_=["result", classes, {"undone": bool(thread.undone)}],
        data_outcome=result.outcome,
        data_total="" if result.total is None else result.total,
        data_tone=verdict.tone,
        aria_label=rows.text("result.latest"),
    )


def _card(rows: RowContext, thread: Thread[Roll], is_roomy: bool) -> h.Element:
    final = thread.final()
    check, result = final.check, final.result
    text, view = rows.text.within(final.game), registry.view(final.game)
    (word, _), (score, caption) = words.judgement(text, final)
    word = words.sentence(text, final, words.name_unless_alone(thread.entry.cast)) or word
    helpers = helper_names(thread.entry.cast)
    about = dotted(
        text.shared("entry.undone") if thread.undone else words.title_words(text, thread.entry),
        words.who_words(text, thread.entry),
        words.own_dice_words(text, thread.thrown),
        words.secret_words(text, thread.entry),
    )
    is_open = "result" in rows.unfolded
    own = [tally for tally in result.tallies if tally.name == view.own_tally(check)]
    in_short = own and not (is_open or is_roomy) and sum_line(text, own[0].lines)
    return _frame(rows, thread)[
        # A new id makes new elements, so that the same result twice still tumbles twice.
        h.div(id=f"roll-{final.id}", class_={"fresh": final.id == rows.just_rolled})[
            h.div(".headline")[
                tray(text, view, check, result, names=helpers),
                h.div(".verdict")[
                    about and h.small(".about")[about],
                    _verdict(text, word, f"#/{words.rule_route(final)}"),
                    " ",
                    h.p[score is not None and h.b[number(score)], " ", caption],
                ],
            ],
        ],
        # Outside that element, since updating the sums is quicker than rebuilding them.
        h.div(".with-tools")[
            button(unfold("result"), "sum-line", tabindex=-1)[h.span[in_short]]
            if in_short
            else sums(text, view, check, result, names=helpers),
            _tools(rows, thread),
        ],
        aftermath(rows, thread, is_open=is_open),
        _amendment(rows, thread),
        is_open and _all_tools(rows, thread),
    ]


def _amendment(rows: RowContext, thread: Thread[Roll]) -> h.Node:
    final = thread.final()
    key = registry.view(final.game).amendment(final.check, final.result)
    if not key or thread.undone or thread.entry.asks:
        return None
    return button(amend(thread.entry.id, key), "tool", id="amend")[
        icon("swords"), rows.text.within(final.game)(f"amend.{key}")
    ]


@cached
def _verdict(text: Translator, word: str, rule: str) -> h.Node:
    return h.h2[h.a(href=rule, title=text.shared("result.rule"))[word, icon("book-open")]]


def _tools(rows: RowContext, thread: Thread[Roll]) -> h.Element:
    """Undo goes back one step at a time."""
    text, last, version = rows.text, thread.last_step, thread.version
    if thread.entry.answers and not thread.undone:  # the damage that it let through comes off first
        newest = find_action(rows.campaign.journal, thread.entry.id).standing[-1]
        last, version = newest.last_step, newest.version
    title = words.title_words(text, last)
    label = text("undo.step", step=title) if title else text("undo.roll")
    redo = _redo(thread)
    return h.div(".tools")[
        not thread.undone and undo_button(text, undo(last.id, version), label, "undo"),
        redo and redo_button(text, redo, "redo"),
        icon_button(
            unfold("result"),
            "ellipsis",
            text("result.more"),
            id="open-result",
            aria_expanded=aria_bool("result" in rows.unfolded),
        ),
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
        not is_open and _has_damage(thread) and aftermath(rows, thread, is_open=False),
        is_open
        and [
            h.p(".hint")[dotted(thread.entry.at(OWN).label, words.dice_words(text, thread.thrown))],
            sums(text, view, final.check, final.result, names=role_names(thread.entry)),
            aftermath(rows, thread),
            _amendment(rows, thread),
        ],
    ]


def _has_damage(thread: Thread[Roll]) -> bool:
    """Then a member's follow-ups are in sight, as a fight should not need a tap for each."""
    return any(who.damage for who in thread.entry.cast.values())
