"""Taking in a backup, a character or a link: where it is given, and the preview of it."""

from collections.abc import Iterator

import htpy as h

from proba import registry
from proba.core.character import Character
from proba.markup.buttons import button
from proba.markup.icons import icon
from proba.markup.text import Translator, dotted, number
from proba.storage.backup import LARGEST
from proba.table import merging
from proba.table.journal import count_rows
from proba.table.preferences import PREFERENCES
from proba.table.state import APP
from proba.ui.parcels import Arrival
from proba.ui.screens.parts import Screen, link, page
from proba.ui.session import Session
from proba.ui.words import state_words


def screen(session: Session) -> Screen:
    arrival = session.arrival
    body = page(
        _preview(session, arrival) if arrival else [_last_import(session), _inlets(session.text)]
    )
    return Screen(session.text("screen.arrivals"), body, back="characters")


def _inlets(text: Translator) -> h.Element:
    return h.div(".stack")[
        h.p(".hint")[text("import.hint")],
        # No `accept`: the iOS picker greys out whatever it does not recognise.
        h.label(".chip")[
            h.input("#file", type="file", data_edit="transfer.open_file", data_limit=LARGEST),
            icon("upload"),
            text("import.file"),
        ],
        h.div[
            h.label(".caption", for_="pasted")[text("import.paste")],
            # Its text can be megabytes, so it stays in the page until the button is pressed.
            h.textarea(
                "#pasted.box", rows=4, spellcheck="false", autocapitalize="off", data_own=""
            ),
        ],
        button("transfer.open_pasted", "primary", id="open-pasted", data_from="pasted")[
            text("import.open")
        ],
    ]


def _last_import(session: Session) -> h.Node:
    text = session.text
    return (
        session.table.last_import
        and h.div("#imported.card.offer-bar", role="status")[
            h.p[text("import.done")],
            link("characters", "users", text("screen.characters"), "tool"),
            button("transfer.undo_import", "tool")[icon("undo-2"), text("undo")],
            button("transfer.keep_import", "tool quiet")[text("import.keep")],
        ]
    )


def _preview(session: Session, arrival: Arrival) -> h.Element:
    text, new = session.text, merging.compare(session.table, arrival.table)
    additions = [
        *(_summary(text, character) for character in new.characters),
        *([text("import.saved", count=len(new.saved))] if new.saved else []),
        *([text("import.entries", count=count_rows(new.entries))] if new.entries else []),
    ]
    return h.div("#preview.stack")[
        bool(additions)
        and h.div(".card")[
            h.h2[text("import.adds")], h.ul(".facts")[(h.li[line] for line in additions)]
        ],
        (_conflict(session, arrival, theirs) for theirs in new.conflicts),
        bool(new.settings)
        and h.div(".card.stack")[
            h.h2[text("import.settings")],
            h.ul(".facts")[(h.li[_setting(text, change)] for change in new.settings)],
            new.settings_conflict
            and _question(
                text,
                arrival,
                merging.SETTINGS,
                text("import.settings"),
                (merging.MINE, merging.THEIRS),
            ),
        ],
        button("transfer.take_in", "primary", id="take-in")[text("import.confirm")]
        if any(new)
        else h.p(".card", role="status")[text("import.nothing")],
        button("transfer.turn_away")[icon("x"), text("cancel")],
    ]


def _summary(text: Translator, character: Character) -> str:
    def traits(kind: str) -> str:
        return ", ".join(
            f"{trait.name} {trait.values.get('level', '')}".strip()
            for trait in character.traits(kind)
        )

    points = state_words(text, character)
    game = text.within(character.game)("name")
    defence = character.defends_with and character.label(character.defends_with)
    defends = defence and f"{defence} ({text('sheet.defends')})"
    return dotted(character.name, game, *points, traits("attributes"), traits("skills"), defends)


def _conflict(session: Session, arrival: Arrival, theirs: Character) -> h.Element:
    text, mine = session.text, session.table.character(theirs.id)
    title = text("import.conflict", name=mine.name)
    return h.div(".card.stack")[
        h.h2[title],
        h.ul(".facts")[
            h.li[text("import.here", sheet=_summary(text, mine))],
            h.li[text("import.arriving", sheet=_summary(text, theirs))],
        ],
        _question(text, arrival, theirs.id, title, (merging.BOTH, merging.MINE, merging.THEIRS)),
    ]


def _question(
    text: Translator, arrival: Arrival, about: str, title: str, answers: tuple[str, ...]
) -> h.Element:
    """The first answer holds until another is given."""

    def options() -> Iterator[h.Element]:
        for answer in answers:
            yield h.label(".chip")[
                h.input(
                    id=f"answer-{about}-{answer}",
                    type="radio",
                    name=f"answer-{about}",
                    value=answer,
                    checked=answer == arrival.answers.get(about, answers[0]),
                    data_edit="transfer.answer",
                    data_question=about,
                ),
                text(f"import.answer.{answer}"),
            ]

    return h.div(".chips", role="radiogroup", aria_label=title)[options()]


def _setting(text: Translator, change: merging.SettingChange) -> str:
    game, name, mine, theirs = change
    if game == APP:
        label, default = text(f"preference.{name}"), PREFERENCES[name].default
    else:
        label = text.within(game)(f"field.{name}")
        default = registry.game(game).check_class.slot(name).default

    def shown(value: object) -> str:
        if isinstance(value, bool):
            return text("on" if value else "off")
        return ", ".join(map(number, value)) if isinstance(value, tuple) else str(value or "–")

    before = default if mine is None else mine
    if before == theirs:
        return text("import.setting_same", setting=label, value=shown(theirs))
    return text("import.setting", setting=label, mine=shown(before), theirs=shown(theirs))
