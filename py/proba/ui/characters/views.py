"""The Characters screen: everyone on this phone, and ways to make more."""

from proba import registry
from proba.core.character import Character
from proba.markup import button, dotted, icon
from proba.markup import html as h
from proba.ui.bin.bars import undo_bar
from proba.ui.characters import actions
from proba.ui.context import Page
from proba.ui.play.state import RollState
from proba.ui.settings.alerts import backup_reminder
from proba.ui.shared.colours import colour_of
from proba.ui.shared.parts import (
    Screen,
    bin_link,
    column,
    details,
    empty_state,
    link,
    settings_link,
    worded_button,
)
from proba.ui.shared.words import state_words


def screen(page: Page) -> Screen:
    text, campaign = page.text, page.campaign
    body = column(
        undo_bar(page, "character"),
        not campaign.characters
        and empty_state(text, icon("users"), "characters.empty", way_on=False),
        bool(campaign.characters) and _evening(page),
        _games(page),
        h.div(".chips.section")[
            not campaign.characters and link("table", "swords", text("characters.table")),
            link("arrivals", "clipboard-paste", text("characters.receive")),
            bool(campaign.bin) and bin_link(page),
        ],
        bool(campaign.characters) and backup_reminder(page),
    )
    return Screen(text("screen.characters"), body, settings_link(text))


def _evening(page: Page) -> h.Element:
    return h.div(".chips")[
        link("table", "swords", page.text("characters.table")),
        link("rest", "bed", page.text("screen.rest")),
        link("session", "sunrise", page.text("screen.session")),
    ]


def _games(page: Page) -> h.Node:
    """A game that is not played here is folded away."""
    played = {page.get(RollState).game, *(sheet.game for sheet in page.campaign.characters)}
    others = [game for game in registry.PACKAGES if game not in played]
    return [
        (_game(page, game) for game in registry.PACKAGES if game in played),
        bool(others)
        and details(
            page.text("characters.other_game"), (_game(page, game) for game in others), "other-game"
        ),
    ]


def _game(page: Page, game: str) -> h.Element:
    text, sheet = page.text, registry.game(game).sheet
    characters = [character for character in page.campaign.characters if character.game == game]
    has_players = any(not character.copies for character in characters)
    return h.section(".section.stack")[
        h.h2[text.within(game)("title")],
        bool(characters)
        and h.ul(".entries")[
            (
                _row(page, other)
                for other in sorted(characters, key=lambda character: bool(character.copies))
            )
        ],
        h.div(".chips")[
            button(actions.create(game))[icon("plus"), text("characters.new")],
            bool(sheet.points)
            and link(f"paste?game={game}", "clipboard-paste", text("screen.paste")),
            bool(sheet.points)
            and not has_players
            and button(actions.add_example(game))[icon("user-plus"), text("characters.example")],
            bool(sheet.quick) and link(f"opponent/{game}", "swords", text("screen.opponent")),
        ],
    ]


def _row(page: Page, character: Character) -> h.Element:
    text = page.text
    points = state_words(text, character)
    about = [text("opponent.copies", copies=character.copies)] if character.copies else points
    return h.li(
        ".character",
        id=f"character-{character.id}",
        data_colour=colour_of(page.campaign, character.id),
    )[
        h.a(href=f"#/sheet/{character.id}")[
            h.span(".monogram", aria_hidden="true")[character.name[0].upper()],
            h.strong(dir="auto")[character.name],
            " ",
            h.small[dotted(*about, ", ".join(skill.name for skill in character.skills[:6]))],
        ],
        worded_button(
            actions.play(character.id),
            "dices",
            text("roll"),
            text("characters.play", name=character.name),
            data_play=character.name,
        ),
    ]
