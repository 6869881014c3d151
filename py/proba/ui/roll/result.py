"""The card that shows the latest result."""

import htpy as h

from proba import registry
from proba.core.character import OWN
from proba.markup.buttons import button, icon_button, truth
from proba.markup.explanation import sum_line, tray, workings
from proba.markup.icons import icon
from proba.markup.memory import drawn_once
from proba.markup.text import Translator, dotted, number
from proba.table.journal import Who
from proba.table.threads import Thread
from proba.ui import words
from proba.ui.screens.aftermath import aftermath
from proba.ui.screens.parts import RowContext, draw_safely


def latest(rows: RowContext, rolls: list[Thread], *, is_roomy: bool) -> h.Node:
    return draw_safely(
        rows,
        rolls[-1],
        lambda *_: _card(rows, rolls[0], is_roomy) if len(rolls) == 1 else _group(rows, rolls),
    )


def _frame(rows: RowContext, thread: Thread, classes: str = "") -> h.Element:
    result = thread.standing.result
    assert result
    verdict, _ = words.judgement(rows.text, thread.standing)
    return h.section(
        "#result",
        class_=["result", classes, {"undone": bool(thread.undone)}],
        data_outcome=result.outcome,
        data_total="" if result.total is None else result.total,
        data_tone=verdict.tone,
        aria_label=rows.text("result.latest"),
    )


def _card(rows: RowContext, thread: Thread, is_roomy: bool) -> h.Element:
    standing = thread.standing
    check, result = standing.check, standing.result
    assert result
    text, view = rows.text.within(standing.game), registry.view(standing.game)
    (word, _), (score, caption) = words.judgement(text, standing)
    about = dotted(
        text.shared("entry.undone") if thread.undone else words.title_words(text, thread.entry),
        words.who_words(text, thread.entry),
        text.shared("entry.own_dice") if thread.entry.own_dice or standing.own_dice else None,
    )
    is_open = "result" in rows.unfolded
    own = [tally for tally in result.tallies if tally.name == view.own_tally(check)]
    in_short = own and not (is_open or is_roomy) and sum_line(text, own[0].lines)
    return _frame(rows, thread)[
        # A new id makes new elements, so that the same result twice still tumbles twice.
        h.div(id=f"roll-{standing.id}", class_={"fresh": standing.id == rows.just_rolled})[
            h.div(".headline")[
                tray(text, view, check, result),
                h.div(".verdict")[
                    about and h.small(".about")[about],
                    _verdict(text, word, f"#/{words.rule_route(standing)}"),
                    " ",
                    h.p[score is not None and h.b[number(score)], " ", caption],
                ],
            ],
        ],
        # Outside it, since changing a few numbers is quicker than laying the sums out anew.
        h.div(".with-tools")[
            button("unfold", "sum-line", data_id="result", tabindex=-1)[h.span[in_short]]
            if in_short
            else workings(text, view, check, result),
            _tools(rows, thread),
        ],
        aftermath(rows, thread, is_open=is_open),
        _amendment(rows, thread),
        is_open and _all_tools(rows, thread),
    ]


def _amendment(rows: RowContext, thread: Thread) -> h.Node:
    standing = thread.standing
    assert standing.result
    key = registry.view(standing.game).amendment(standing.check, standing.result)
    if not key or thread.undone:
        return None
    return button("amend", "tool", id="amend", data_id=thread.entry.id, data_key=key)[
        icon("swords"), rows.text.within(standing.game)(f"amend.{key}")
    ]


@drawn_once
def _verdict(text: Translator, word: str, rule: str) -> h.Node:
    return h.h2[h.a(href=rule, title=text.shared("result.rule"))[word, icon("book-open")]]


def _tools(rows: RowContext, thread: Thread) -> h.Element:
    """Undo goes back one step at a time."""
    text, last = rows.text, [thread.entry, *thread.steps][-1]
    label = (
        text("undo.step", step=words.title_words(text, last)) if thread.steps else text("undo.roll")
    )
    return h.div(".tools")[
        not thread.undone and icon_button("undo", "undo-2", label, id="undo", data_id=last.id),
        icon_button(
            "unfold",
            "ellipsis",
            text("result.more"),
            id="open-result",
            data_id="result",
            aria_expanded=truth("result" in rows.unfolded),
        ),
    ]


def _all_tools(rows: RowContext, thread: Thread) -> h.Node:
    from proba.ui.screens.entries import entry_tools

    return entry_tools(rows, thread, "result")


def _group(rows: RowContext, rolls: list[Thread]) -> h.Element:
    text = rows.text
    live = [thread.entry.id for thread in rolls if not thread.undone]
    return _frame(rows, rolls[-1], "group")[
        h.div(".headline")[
            h.h2[text("group.title") if live else text("entry.undone")],
            bool(live)
            and button("undo", "tool", id="undo", data_id=live[0])[
                icon("undo-2"), text("undo.group")
            ],
        ],
        h.ol(
            id=f"roll-{rolls[-1].entry.id}",
            class_={"fresh": rolls[0].entry.id == rows.just_rolled},
        )[(h.li[draw_safely(rows, thread, _member)] for thread in rolls)],
    ]


def _member(rows: RowContext, thread: Thread) -> h.Node:
    standing = thread.standing
    assert standing.result
    text, view = rows.text.within(standing.game), registry.view(standing.game)
    (word, tone), (score, _) = words.judgement(text, standing)
    key = f"member-result-{thread.entry.id}"
    is_open = key in rows.unfolded
    return h.div(id=key, data_tone=tone)[
        button("unfold", "member-result", data_id=key, aria_expanded=truth(is_open))[
            h.b(".score")["–" if score is None else number(score)],
            " ",
            h.span(dir="auto")[thread.entry.cast.get(OWN, Who()).name],
            " ",
            h.strong[word],
            icon("chevron-down"),
        ],
        is_open
        and [
            h.p(".hint")[
                dotted(
                    thread.entry.cast.get(OWN, Who()).label, words.dice_words(text, thread.standing)
                )
            ],
            workings(text, view, standing.check, standing.result),
            aftermath(rows, thread),
            _amendment(rows, thread),
        ],
    ]
