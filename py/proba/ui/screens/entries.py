"""Rows of the history, by day, each opening to its explanation and its tools."""

from collections.abc import Sequence
from itertools import groupby

import htpy as h

from proba import registry
from proba.markup.buttons import button, truth
from proba.markup.explanation import effect_box, tray, workings
from proba.markup.icons import IconName, icon
from proba.markup.inputs import text_input
from proba.markup.text import dotted, number
from proba.table.journal import NOTE, Entry
from proba.table.threads import Thread
from proba.ui import words
from proba.ui.screens.aftermath import aftermath
from proba.ui.screens.parts import RowContext, draw_safely, link

_SYMBOLS: dict[str, IconName] = {"step": "chevron-right", "adjust": "pencil", "undo": "undo-2"}


def entry_list(rows: RowContext, threads: Sequence[Thread], today: str) -> h.Node:
    text = rows.text
    return [
        [
            h.h2(".caption.day")[text("history.today") if day == today else day],
            h.ol(".entries")[
                [
                    h.li(id=f"entry-{row.entry.id}", data_entry=row.entry.id)[
                        draw_safely(rows, row, _row)
                    ]
                    for row in of_day
                ]
            ],
        ]
        for day, of_day in groupby(threads, lambda row: text.formats.day(row.entry.time))
    ]


def _row(rows: RowContext, thread: Thread) -> h.Element:
    entry, text = thread.entry, rows.text
    key = f"entry-{entry.id}"
    is_open = key in rows.unfolded
    tone, score, headline = _headline(rows, entry)
    undo = thread.undone
    details = dotted(
        undo and text("entry.corrected" if undo.text else "entry.undone"),
        words.title_words(text, entry) if entry.check else None,
        words.who_words(text, entry) or text.within(entry.game)("name"),
        words.dice_words(text, entry),
        *(words.change_words(text, entry, change) for change in entry.changes),
        text.formats.clock(entry.time),
    )
    return h.div(class_=["entry", entry.kind, {"undone": bool(undo)}], data_tone=tone)[
        button("unfold", "", data_id=key, aria_expanded=truth(is_open))[
            h.b(".score")[score],
            " ",
            h.span[headline],
            " ",
            h.small[details, thread.note and [" ", h.q(dir="auto")[thread.note]]],
            icon("chevron-down"),
        ],
        is_open
        and h.div(".explanation.roomy")[
            _explanation(rows, thread), entry_tools(rows, thread, "row")
        ],
    ]


def _headline(rows: RowContext, entry: Entry) -> tuple[str, h.Node, h.Node]:
    """A row's tone, what stands large at its left, and its first line."""
    text, result = rows.text, entry.result
    if entry.check and result:
        (word, tone), (score, caption) = words.judgement(text, entry)
        return tone, "–" if score is None else number(score), [h.strong[word], " ", caption]
    total = result.total if result else None
    symbol = icon(_SYMBOLS[entry.kind]) if total is None else number(total)
    return "neutral", symbol, h.strong[words.title_words(text, entry)]


def _explanation(rows: RowContext, thread: Thread) -> h.Node:
    entry = thread.entry
    text, view = rows.text.within(entry.game), registry.view(entry.game)
    if not entry.result:
        return None
    return [
        tray(text, view, entry.check, entry.result),
        workings(text, view, entry.check, entry.result),
        aftermath(rows, thread)
        if entry.kind == "roll"
        else h.div(".aftermath")[
            (effect_box(text, effect, with_options=True) for effect in entry.result.effects)
        ],
    ]


def entry_tools(rows: RowContext, thread: Thread, place: str) -> h.Element:
    entry, text = thread.entry, rows.text
    view, standing = registry.view(entry.game), thread.standing
    is_live = not thread.undone and entry.kind != "undo"
    is_roll = entry.kind == "roll"

    def tool(action: str, symbol: IconName, key: str) -> h.Element:
        return button(action, data_id=entry.id)[icon(symbol), text(key)]

    note = rows.inputs.input(
        text,
        f"note-{place}-{entry.id}",
        text("note.label"),
        NOTE,
        thread.note,
        "history.note",
        id=entry.id,
    )
    tools: list[h.Node] = []
    if is_live and place == "row":  # the card has an Undo of its own
        tools.append(tool("undo", "undo-2", "undo.group" if entry.group else "undo"))
    if is_live and is_roll:
        tools.append(tool("correct", "pencil", "correct.open"))
    if entry.result:
        tools.append(tool("sharing.result", "share-2", "share.result"))
    if is_roll and entry.check and standing.result:
        if is_live and view.hand_over(standing.check, standing.result):
            tools.append(tool("sharing.hand_over", "swords", "share.hand_over"))
        tools.append(tool("again", "rotate-ccw", "history.again"))
    if entry.check and entry.result and place == "row":
        tools.append(link(words.rule_route(entry), "book-open", text("result.rule")))
    return h.div(".entry-tools.stack")[h.div(".chips")[tools], text_input(note, unseen=True)]
