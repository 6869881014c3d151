"""Before a live table: what it shares and through which relay, and the taps that start one."""

from proba.live.invitation import Invitation
from proba.markup import Translator, button, icon
from proba.markup import html as h
from proba.ui.context import Page
from proba.ui.events import Device, LiveConnection
from proba.ui.live import join
from proba.ui.live.state import Invited
from proba.ui.play.state import RollState
from proba.ui.shared.parts import Screen, column, details, link

# Its keepers promise nothing, and the player should know that.
_PUBLIC_RELAY = "test.mosquitto.org"


def screen(page: Page) -> Screen:
    text, invitation = page.text, page.get(Invited).invitation
    line = page.get(LiveConnection)
    content: h.Node
    if not page.event.device.can_go_live:
        why = text("live.not_secure" if page.event.device.relays else "live.no_relay")
        content = h.p(".card", role="alert")[why]
    elif not invitation:
        content = _paste(text)
    elif invitation.is_same_table(Invitation(line.host, line.key, line.epoch)):
        content = [
            h.p(".card")[text("live.already")],
            button(join.join(*invitation), "primary", id="join")[text("live.to_table")],
        ]
    else:
        sheet = page.campaign.find(page.get(RollState).draft.character)
        numbers = (
            text("live.shares.named", name=sheet.name)
            if sheet and not sheet.copies
            else text("live.shares.numbers")
        )
        content = [
            h.h2[text("live.invited")],
            _for_app(page, invitation),
            h.ul(".card.facts")[
                h.li[text("live.shares.rolls")],
                h.li[numbers],
                h.li[text("live.shares.kept")],
                h.li[text("live.shares.not")],
            ],
            relay_details(text, page.event.device),
            bool(line.key) and h.p(".note")[text("live.leaves_other")],
            button(join.join(*invitation), "primary", id="join")[text("live.join")],
        ]
    return Screen(text("screen.join"), column(h.div("#joining.stack")[content]), back="roll")


def _for_app(page: Page, invitation: Invitation) -> h.Node:
    """An iPhone opens links in Safari, which does not have the home-screen app's characters."""
    text, device = page.text, page.event.device
    if page.campaign.characters or not device.evicts:
        return None
    return h.section("#for-app.card.stack", aria_label=text("live.for_app.copy"))[
        h.p[text("live.for_app")],
        button(join.copy_invitation(), "chip solid")[icon("copy"), text("live.for_app.copy")],
        invitation_box(text, device.page + invitation.address),
    ]


def invitation_box(text: Translator, address: str) -> h.Element:
    label = text("live.link")
    return h.textarea("#invitation-text.box", rows=2, readonly=True, aria_label=label)[address]


def _paste(text: Translator) -> h.Node:
    return [
        h.div[
            h.label(".caption", for_="pasted")[text("live.paste")],
            h.textarea("#pasted.box", rows=4, spellcheck="false", autocapitalize="off"),
        ],
        button(join.open_pasted(), "primary", id="open-pasted", data_from="pasted")[
            text("live.open")
        ],
    ]


def relay_details(text: Translator, device: Device) -> h.Element:
    hosts = [address.partition("//")[2].partition("/")[0] for address in device.relays]
    is_public = any(host.partition(":")[0] == _PUBLIC_RELAY for host in hosts)
    words = text("live.relay.public" if is_public else "live.relay", relays=", ".join(hosts))
    return details(text("details"), h.p(".hint")[words], "relay")


def host_card(page: Page) -> h.Node:
    text, device = page.text, page.event.device
    frame = h.section("#hosting.stack", aria_label=text("live.title"))
    if not device.can_go_live:
        return bool(device.relays) and frame[h.p(".hint")[text("live.not_secure")]]
    return frame[
        h.div(".chips")[
            button(join.host(), "chip solid", id="host")[icon("wifi"), text("live.host")],
            link("join", "clipboard-paste", text("live.have_invitation")),
        ],
        h.p(".hint")[text("live.host.hint")],
        relay_details(text, device),
    ]
