"""The Characters screen: everyone on this phone, and ways to make more."""

from proba import registry
from proba.core.character import Character
from proba.markup import button, dotted, icon
from proba.markup import html as h
from proba.ui.bin.bars import undo_bar
from proba.ui.campaigns.views import switcher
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
from proba.ui.sharing.move_view import move_card


def screen(page: Page) -> Screen:
    text, campaign = page.text, page.campaign
    body = column(
        undo_bar(page, "character"),
        "move_out" in page.event.device.can and bool(campaign.characters) and move_card(text),
        bool(page.shelf.others) and h.div("#campaign.chips")[switcher(page)],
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
    party = [character for character in characters if not character.copies]
    opponents = [character for character in characters if character.copies]
    new_opponent = bool(sheet.quick) and link(f"opponent/{game}", "swords", text("screen.opponent"))
    return h.section(".section.stack")[
        h.h2[text.within(game)("title")],
        bool(party) and h.ul(".entries")[(_row(page, member) for member in party)],
        h.div(".chips")[
            button(actions.create(game))[icon("plus"), text("characters.new")],
            bool(sheet.points)
            and link(f"paste?game={game}", "clipboard-paste", text("screen.paste")),
            bool(sheet.points)
            and not party
            and button(actions.add_example(game))[icon("user-plus"), text("characters.example")],
            not opponents and new_opponent,
        ],
        bool(opponents)
        and [
            h.h3(".caption")[text("characters.opponents")],
            h.ul(".entries.opponents")[(_row(page, opponent) for opponent in opponents)],
            h.div(".chips")[new_opponent],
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
