"""The Characters screen: everyone on this phone, and ways to make more."""

import htpy as h

from proba import registry
from proba.core.character import Character
from proba.markup.buttons import button, icon_button
from proba.markup.icons import icon
from proba.markup.text import dotted
from proba.ui.screens.parts import Screen, empty_state, link, page, settings_link
from proba.ui.screens.reminder import backup_reminder
from proba.ui.session import Session
from proba.ui.words import state_words


def screen(session: Session) -> Screen:
    text, table = session.text, session.table
    body = page(
        (_deleted(session, character) for character in reversed(table.deleted)),
        not table.characters and empty_state(text, icon("users"), "characters.empty"),
        (_game(session, game) for game in registry.PACKAGES),
        h.div(".chips.section")[link("arrivals", "clipboard-paste", text("characters.receive"))],
        backup_reminder(session),
    )
    return Screen(text("screen.characters"), body, settings_link(text))


def _game(session: Session, game: str) -> h.Element:
    text, sheet = session.text, registry.game(game).sheet
    characters = [one for one in session.table.characters if one.game == game]
    has_players = any(not one.copies for one in characters)
    return h.section(".section.stack")[
        h.h2[text.within(game)("title")],
        bool(characters)
        and h.ul(".entries")[
            (_row(session, one) for one in sorted(characters, key=lambda one: bool(one.copies)))
        ],
        h.div(".chips")[
            button("characters.create", data_game=game)[icon("plus"), text("characters.new")],
            bool(sheet.points)
            and not has_players
            and button("characters.add_example", data_game=game)[
                icon("user-plus"), text("characters.example")
            ],
            bool(sheet.quick) and link(f"opponent/{game}", "swords", text("screen.opponent")),
        ],
    ]


def _row(session: Session, character: Character) -> h.Element:
    text = session.text
    points = state_words(text, character)
    about = [text("opponent.copies", copies=character.copies)] if character.copies else points
    return h.li(".character", id=f"character-{character.id}")[
        h.a(href=f"#/sheet/{character.id}")[
            h.span(".monogram", aria_hidden="true")[character.name[0].upper()],
            h.strong(dir="auto")[character.name],
            " ",
            h.small[dotted(*about, ", ".join(skill.name for skill in character.skills[:6]))],
        ],
        icon_button(
            "characters.play",
            "dices",
            text("characters.play", name=character.name),
            data_character=character.id,
            data_play=character.name,
        ),
    ]


def _deleted(session: Session, character: Character) -> h.Element:
    text = session.text
    return h.div(".card.offer-bar", id=f"deleted-{character.id}", role="status")[
        h.p[text("characters.deleted", name=character.name)],
        button("characters.restore", "tool", data_character=character.id)[
            icon("undo-2"), text("undo")
        ],
        button("characters.forget", "tool quiet", data_character=character.id)[
            text("delete_for_good")
        ],
    ]
