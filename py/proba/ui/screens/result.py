"""The card that shows the latest result, and what stands there before the first roll."""

import htpy as h

from proba import registry
from proba.markup.dice import shape
from proba.markup.explanation import tray, workings
from proba.markup.text import number
from proba.table.state import Entry
from proba.ui.session import Session


def result_card(session: Session, entry: Entry) -> h.Element:
    check, result = entry.check, entry.result
    text, view = session.world.text.within(check.game), registry.view(check.game)
    word, tone = view.verdict(text, check, result.outcome)
    score, caption = view.standing(text, check, result)
    return h.section(
        "#result.result",
        data_outcome=result.outcome,
        data_total="" if result.total is None else result.total,
        data_tone=tone,
        aria_label=text.shared("result.latest"),
    )[
        # A new id makes new elements, so that the same result twice still tumbles twice.
        h.div(id=f"roll-{entry.id}", class_={"fresh": entry.id == session.just_rolled})[
            h.div(".headline")[
                tray(text, view, check, result),
                h.div(".verdict")[
                    h.h2[word], " ", h.p[score is not None and h.b[number(score)], " ", caption]
                ],
            ],
            workings(text, view, check, result),
        ]
    ]


def invitation(session: Session) -> h.Element:
    text, emblem = session.world.text, session.editor().view.emblem
    return h.div(".result.invitation")[
        h.div(".headline")[
            h.div(".dice")[(h.span(".die")[shape(sides, face)] for sides, face in emblem)],
            h.div(".verdict")[h.h2[text("invitation.title")], h.p[text("invitation.body")]],
        ]
    ]
