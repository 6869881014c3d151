"""The Campaigns screen, and what other screens show once there are several."""

from proba.core.character import NAME
from proba.markup import button, icon
from proba.markup import html as h
from proba.markup.inputs import text_input
from proba.ui.campaigns import actions
from proba.ui.context import Page
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.parts import Screen, column, details, link


def screen(page: Page) -> Screen:
    text, label = page.text, page.shelf.in_play
    if not page.shelf.others:
        return Screen(text("screen.settings"), column(way_in(page)), back="settings")
    name = page.get(Inputs).input(
        text, "campaign-name", text("campaign.in_play"), NAME, label.name, actions.rename()
    )
    others = (
        button(actions.change_to(other.id), "card open-row", data_campaign=other.name)[
            h.strong(dir="auto")[other.name], icon("chevron-right")
        ]
        for other in page.shelf.others
    )
    body = column(
        h.div(".card.stack")[text_input(name, stand_in=text("campaign.new")), _tools(page)],
        not page.campaign.characters and h.p(".hint.section")[text("campaign.bring")],
        h.section(".section.stack")[
            h.h2[text("campaign.others")], others, h.div(".chips")[_new(page)]
        ],
    )
    return Screen(text("screen.campaigns"), body, back="characters")


def _tools(page: Page) -> h.Node:
    text, sent = page.text, page.get(actions.Archive)
    if sent.file:
        return h.div("#archiving.stack", role="status")[
            h.p[text("backup.check", name=sent.file), " ", text("campaign.archive.ask")],
            h.div(".chips")[
                button(actions.keep(), "chip solid")[text("bin.keep")],
                button(actions.archive(), id="confirm-archive")[text("campaign.archive.confirm")],
            ],
        ]
    return h.div(".chips")[
        link("characters", "users", text("screen.characters"), "chip solid"),
        button(actions.archive(), id="archive")[icon("trash-2"), text("sheet.delete")]
        if actions.is_empty(page.campaign)
        else [
            button(actions.export(), id="export-campaign")[
                icon("download"), text("campaign.export")
            ],
            button(actions.export(to_archive=True), id="archive")[
                icon("archive"), text("campaign.archive")
            ],
        ],
    ]


def _new(page: Page) -> h.Element:
    return button(actions.create(), id="new-campaign")[icon("plus"), page.text("campaign.new")]


def way_in(page: Page) -> h.Element:
    """For Settings."""
    return h.div(".chips.section")[switcher(page), _new(page)]


def switcher(page: Page) -> h.Node:
    words = page.text("campaign.named", name=page.shelf.in_play.name)
    return (
        bool(page.shelf.others)
        and h.a("#campaigns.chip", href="#/campaigns")[icon("book-open"), h.span(dir="auto")[words]]
    )


def destinations(page: Page, character: str) -> h.Node:
    """For a sheet."""
    text = page.text
    rows = (
        h.div(".chips")[
            (
                button(actions.send_character(character, label.id, moves))[
                    text("campaign.move" if moves else "campaign.copy", campaign=label.name)
                ]
                for moves in (False, True)
            )
        ]
        for label in page.shelf.others
    )
    return details(text("campaign.send"), h.div(".stack")[rows], "send-character")
