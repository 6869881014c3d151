"""The card that shows the latest result, and what stands there before the first roll."""

import htpy as h

from proba import registry
from proba.core.character import OWN
from proba.markup.buttons import button, icon_button, truth
from proba.markup.dice import shape
from proba.markup.explanation import tray, workings
from proba.markup.icons import icon
from proba.markup.memory import drawn_once
from proba.markup.text import Translator, dotted, number
from proba.table.journal import Entry, Who
from proba.table.threads import Thread, latest_rolls
from proba.ui import words
from proba.ui.screens.aftermath import aftermath
from proba.ui.screens.parts import draw_safely
from proba.ui.session import Session


def latest(session: Session) -> h.Node:
    rolls = latest_rolls(session.table.journal)
    if not rolls:
        return _invitation(session)
    return draw_safely(
        session, rolls[-1], _card if len(rolls) == 1 else lambda *_: _group(session, rolls)
    )


def rehearse(session: Session, roll: Entry) -> None:
    """Draw a result that nobody sees."""
    draw_safely(session, Thread(roll), _card)


def _frame(session: Session, thread: Thread, classes: str = "") -> h.Element:
    result = thread.standing.result
    assert result
    verdict, _ = words.judgement(session.text, thread.standing)
    return h.section(
        "#result",
        class_=["result", classes, {"undone": bool(thread.undone)}],
        data_outcome=result.outcome,
        data_total="" if result.total is None else result.total,
        data_tone=verdict.tone,
        aria_label=session.text("result.latest"),
    )


def _card(session: Session, thread: Thread) -> h.Element:
    standing = thread.standing
    check, result = standing.check, standing.result
    assert result
    text, view = session.text.within(standing.game), registry.view(standing.game)
    (word, _), (score, caption) = words.judgement(text, standing)
    about = dotted(
        text.shared("entry.undone") if thread.undone else words.title_words(text, thread.entry),
        words.who_words(text, thread.entry),
        text.shared("entry.own_dice") if thread.entry.own_dice or standing.own_dice else None,
    )
    return _frame(session, thread)[
        # A new id makes new elements, so that the same result twice still tumbles twice.
        h.div(id=f"roll-{standing.id}", class_={"fresh": standing.id == session.just_rolled})[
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
        h.div(".with-tools")[workings(text, view, check, result), _tools(session, thread)],
        aftermath(session, thread),
        "result" in session.unfolded and _all_tools(session, thread),
    ]


@drawn_once
def _verdict(text: Translator, word: str, rule: str) -> h.Node:
    return h.h2[h.a(href=rule, title=text.shared("result.rule"))[word, icon("book-open")]]


def _tools(session: Session, thread: Thread) -> h.Element:
    """Undo goes back one step at a time."""
    text, last = session.text, [thread.entry, *thread.steps][-1]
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
            aria_expanded=truth("result" in session.unfolded),
        ),
    ]


def _all_tools(session: Session, thread: Thread) -> h.Node:
    from proba.ui.screens.entries import entry_tools

    return entry_tools(session, thread, "result")


def _group(session: Session, rolls: list[Thread]) -> h.Element:
    text = session.text
    live = [thread.entry.id for thread in rolls if not thread.undone]
    return _frame(session, rolls[-1], "group")[
        h.div(".headline")[
            h.h2[text("group.title") if live else text("entry.undone")],
            bool(live)
            and button("undo", "tool", id="undo", data_id=live[0])[
                icon("undo-2"), text("undo.group")
            ],
        ],
        h.ol(
            id=f"roll-{rolls[-1].entry.id}",
            class_={"fresh": rolls[0].entry.id == session.just_rolled},
        )[(h.li[draw_safely(session, thread, _member)] for thread in rolls)],
    ]


def _member(session: Session, thread: Thread) -> h.Node:
    standing = thread.standing
    assert standing.result
    text, view = session.text.within(standing.game), registry.view(standing.game)
    (word, tone), (score, _) = words.judgement(text, standing)
    key = f"member-result-{thread.entry.id}"
    is_open = key in session.unfolded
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
            aftermath(session, thread),
        ],
    ]


def _invitation(session: Session) -> h.Element:
    text, emblem = session.text, session.editor().view.emblem
    return h.div(".result.invitation")[
        h.div(".headline")[
            h.div(".dice")[(h.span(".die")[shape(sides, face)] for sides, face in emblem)],
            h.div(".verdict")[h.h2[text("invitation.title")], h.p[text("invitation.body")]],
        ]
    ]
