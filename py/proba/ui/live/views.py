"""The Table screen of a phone that is at a live table."""

from proba.core.damage import AMOUNT
from proba.live.connection import RoomState
from proba.markup import IconName, Translator, aria_bool, button, icon, icon_button, region
from proba.markup import html as h
from proba.markup.inputs import number_input
from proba.markup.qr import qr_code
from proba.ui.context import Page
from proba.ui.fight import panels
from proba.ui.fight import screen as fight
from proba.ui.fight.joining import scenes
from proba.ui.live import actions, call_view, gifts, join, seats_view
from proba.ui.live.bar import declining, trouble
from proba.ui.live.catches import catches
from proba.ui.live.join_view import invitation_box, relay_details
from proba.ui.live.log import log
from proba.ui.live.prompts import prompts
from proba.ui.live.state import LiveState, PanelName, Prompt
from proba.ui.play.views.turn_strip import turn_strip
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.parts import Screen


def seated_screen(page: Page) -> Screen:
    text, is_host = page.text, page.get(RoomState).seat.is_host
    if is_host and fight.is_fighting(page):
        below = h.section("#live.stack")[
            h.h2(".caption")[text("live.title")], _of_host(page, "call", "give", "invite")
        ]
        ticks = [offer for _, offer in catches(page)]
        if page.event.device.wide:
            return fight.screen(page, below, log(page), ticks)
        # The GM's own roll is on the card above, and listing it too would slow each tap.
        is_calling = page.get(LiveState).panel == "call"  # that form needs the room of the dock
        return fight.screen(
            page, [below, log(page, has_own=False)], None, ticks, has_dock=not is_calling
        )
    own = _of_host(page, "call", "fight", "give", "invite") if is_host else _of_player(page)
    body = h.div("#gathering.scroller", tabindex=0)[h.div("#live.stack")[own], log(page)]
    return Screen(text("live.title"), body, is_host and fight.tools(page))


def _of_host(page: Page, *names: PanelName) -> h.Node:
    text, shown = page.text, page.get(LiveState).panel
    affects_rowsers = bool(page.get(RoomState).hosting.seats)
    # Someone who may be waiting for their sheet goes before the invitation, which is tall.
    seats, is_urgent = seats_view.seats(page), seats_view.has_empty_seat(page.get(RoomState))
    return [
        _tools(text, names, shown),
        is_urgent and seats,
        shown in names and _panel(page, shown),
        _notes(page),
        call_view.answers(page),
        not is_urgent and seats,
        "fight" in names and shown != "fight" and scenes(page),
        _ending(text)
        if page.get(LiveState).is_ending
        else _parting(text, "" if shown == "invite" else _address(page), affects_rowsers),
    ]


@region("parting")
def _parting(text: Translator, address: str, affects_rowsers: bool) -> h.Element:
    end = actions.ask_to_end(True) if affects_rowsers else actions.leave()
    return h.div("#parting.chips.parting")[
        address and _invitation_link(text, address),
        button(end, "tool quiet", id="end-table")[icon("x"), text("live.end")],
    ]


def _ending(text: Translator) -> h.Element:
    """Nothing can bring a table back, so this asks first."""
    return h.section("#ending.card.offer-bar", aria_label=text("live.end"))[
        h.p[text("live.end.ask")],
        h.div[
            button(actions.leave(), "tool", id="confirm-end")[icon("x"), text("live.end")],
            button(actions.ask_to_end(False), "tool quiet", id="keep-table")[text("cancel")],
        ],
    ]


@region("live-tools")
def _tools(text: Translator, names: tuple[PanelName, ...], shown: PanelName) -> h.Element:
    symbols: dict[str, IconName] = {
        "call": "megaphone",
        "fight": "swords",
        "give": "plus",
        "invite": "qr-code",
    }
    openers = (
        button(actions.open_panel(name), id=f"open-{name}", aria_expanded=aria_bool(name == shown))[
            icon(symbols[name]), text(f"live.panel.{name}")
        ]
        for name in names
    )
    return h.div("#live-tools.chips")[openers]


def _panel(page: Page, name: PanelName) -> h.Element:
    title = page.text(f"live.panel.{name}")
    draw = {
        "invite": _invitation,
        "call": call_view.form,
        "fight": panels.setting_up,
        "give": gifts.form,
    }[name]
    close = icon_button(actions.open_panel(name), "x", page.text("close"), id="close-live-panel")
    return h.section("#live-panel.panel", aria_label=title)[
        h.div(".panel-head")[h.h2[title], close], draw(page)
    ]


def _address(page: Page) -> str:
    return page.event.device.page + page.get(RoomState).seat.invitation.address


def _invitation_link(text: Translator, address: str) -> h.Element:
    return h.a("#invitation.tool.quiet", href=address)[icon("link"), text("live.link")]


def _invitation(page: Page) -> h.Node:
    text, device = page.text, page.event.device
    return [
        qr_code(_address(page), text("live.qr")),
        h.div(".chips")[
            "share" in device.can
            and button(actions.send_invitation(), "chip solid")[
                icon("share-2"), text("share.send")
            ],
            button(join.copy_invitation())[icon("copy"), text("share.copy")],
            _invitation_link(text, _address(page)),
        ],
        h.p(".hint")[text("live.invite.hint")],
        button(actions.renew_invitation(), "tool quiet", id="renew")[
            icon("refresh-cw"), text("live.renew")
        ],
        relay_details(text, device),
        invitation_box(text, _address(page)),
    ]


def _of_player(page: Page) -> h.Node:
    text, room = page.text, page.get(RoomState)
    turns = (turn_strip(text, page.campaign, *turn) for turn in list(room.remote.turns.items())[:1])
    return [
        turns,
        _notes(page),
        seats_view.room_line(page),
        seats_view.own_characters(page),
        h.div(".chips.parting")[
            button(actions.leave(), "tool quiet", id="leave-table")[icon("x"), text("live.leave")]
        ],
    ]


def _notes(page: Page) -> h.Node:
    """In full, what the bar has room to show only in short."""
    text, room = page.text, page.get(RoomState)
    found = trouble(text, room) if room.status in ("connected", "unreachable") else None
    waiting = [_prompt(page, prompt) for prompt in prompts(page, with_passed=True)]
    return [
        found
        and h.p("#live-trouble.card")[
            h.strong[found[0]],
            " ",
            text("live.offline.long") if room.status == "unreachable" else found[1],
        ],
        bool(waiting) and h.ul("#requests.entries")[waiting],
    ]


def _prompt(page: Page, prompt: Prompt) -> h.Element:
    text, amount = page.text, None
    if prompt.amount:
        input_id, value = prompt.amount
        slot = AMOUNT._replace(default=min(value, 999))
        amount = number_input(
            page.get(Inputs).input(text, input_id, text("damage.amount"), slot),
            enter=f"give-{input_id}",
        )
    return h.li(".card.request", data_request=prompt.kind)[
        h.p[h.strong(dir="auto")[prompt.title], " ", h.small(dir="auto")[prompt.detail]],
        amount,
        prompt.call
        and button(prompt.call, "chip solid", id=prompt.amount and f"give-{prompt.amount[0]}")[
            prompt.label
        ],
        prompt.decline and icon_button(prompt.decline, "x", declining(text, prompt)),
    ]
