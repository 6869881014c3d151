"""Who is at the table: for the GM with their numbers, and for a player by name."""

from typing import NamedTuple

from proba.campaign.journal.ledger import damage_pool, pools_of
from proba.core.character import Character
from proba.live.connection import RoomState
from proba.live.snapshot import MOST_CHARACTERS, MOST_PHONES
from proba.markup import Translator, aria_bool, button, dotted, icon, number, region
from proba.markup import html as h
from proba.ui.context import Page
from proba.ui.fight.remote_sheet import remote_sheet
from proba.ui.fight.roster import numbers_of
from proba.ui.live import actions
from proba.ui.live.names import phone_name
from proba.ui.live.state import LiveState
from proba.ui.play.state import RollState
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.parts import link


class _Seat(NamedTuple):
    phone: str
    name: str
    characters: tuple[Character, ...]
    is_here: bool
    to_give: tuple[Character, ...]  # sheets that it may have lost


def seats(page: Page) -> h.Node:
    """Drawn again only if a number, a seat or a connection has changed."""
    room = page.get(RoomState)
    sheets = {phone: peer.snapshot.characters for phone, peer in room.peers.items()}
    everyone = tuple(
        _Seat(
            phone,
            phone_name(page.text, room, phone),
            sheets.get(phone, ()),
            phone in room.present,
            room.unplayed if phone in room.present and phone not in room.seat.returning else (),
        )
        for phone in room.hosting.seats
    )
    return _seats(page.only(LiveState, Inputs, has_history=False), everyone)


def has_empty_seat(room: RoomState) -> bool:
    """Whether a connected phone shows no character, while there is one to give back."""
    here = (peer for phone, peer in room.peers.items() if phone in room.present)
    return bool(room.unplayed) and any(not peer.snapshot.characters for peer in here)


@region("seats")
def _seats(page: Page, seated: tuple[_Seat, ...]) -> h.Element:
    text = page.text
    if not seated:
        return h.p("#seats.hint")[text("live.nobody")]
    return h.div("#seats.stack")[
        h.ul(".entries", aria_label=text("live.players"))[(_seat(page, seat) for seat in seated)],
        len(seated) + 1 >= MOST_PHONES and h.p(".hint")[text("live.full.host", limit=MOST_PHONES)],
    ]


def _seat(page: Page, seat: _Seat) -> h.Element:
    text, (phone, name, characters, is_here, to_give) = page.text, seat
    is_open = page.get(LiveState).unfolded == phone

    def numbers(who: Character) -> h.Element:
        return h.small[dotted(who.name if characters[1:] else None, *_numbers(page, who))]

    return h.li(".seat", data_seat=name, data_connected=aria_bool(is_here))[
        button(actions.unfold(phone), "", aria_expanded=aria_bool(is_open))[
            h.span[
                h.strong(dir="auto")[name],
                " ",
                _presence(text, is_here),
            ],
            " ",
            map(numbers, characters),
            icon("chevron-down"),
        ],
        bool(to_give and (is_open or not characters))
        and h.div(".chips.giving-back")[
            (
                button(actions.give_back(phone, sheet.id), data_give_back=sheet.name)[
                    icon("user-plus"), h.span(dir="auto")[text("live.give_back", name=sheet.name)]
                ]
                for sheet in to_give[: None if is_open else MOST_CHARACTERS]
            )
        ],
        is_open
        and h.div(".stack")[
            (
                [
                    bool(characters[1:]) and h.h3(".caption", dir="auto")[who.name],
                    remote_sheet(page, who, "seat"),
                ]
                for who in characters
            ),
            button(actions.remove_player(phone), id="remove-player")[
                icon("x"), text("live.remove")
            ],
        ],
    ]


def _numbers(page: Page, who: Character) -> list[str]:
    text, counter = page.text, damage_pool(who)
    worn = [pool for pool in pools_of(who).values() if pool.attribute and pool.room]
    return [
        *(
            f"{pool.counter or pool.attribute}\N{NO-BREAK SPACE}{number(pool.amount)}"
            + (f"/{pool.most}" if pool.most else "")
            for pool in (counter, *worn)
            if pool
        ),
        *numbers_of(text, page.campaign, who),
        *(text.within(who.game)(f"line.{name}") for name in who.conditions),
    ]


def _presence(text: Translator, is_here: bool) -> h.Element:
    return h.em(class_={"here": is_here})[
        icon("wifi" if is_here else "wifi-off"), text("live.here" if is_here else "live.away")
    ]


def room_line(page: Page) -> h.Node:
    text, room = page.text, page.get(RoomState)
    return (
        bool(room.peers)
        and h.ul("#company", aria_label=text("live.players"))[
            (
                h.li(data_seat=name, data_connected=aria_bool(phone in room.present))[
                    h.span(dir="auto")[name], " ", _presence(text, phone in room.present)
                ]
                for phone in room.peers
                if (name := phone_name(text, room, phone))
            )
        ]
    )


def own_characters(page: Page) -> h.Element:
    """The one who is being played is always shown."""
    text, shown = page.text, page.get(RoomState).shown
    state, own = (
        page.get(RollState),
        [character for character in page.campaign.characters if not character.copies],
    )
    playing = state.drafts[state.game].character if state.game in state.drafts else None
    chips = (
        button(
            actions.show_character(character.id, character.id not in shown),
            "chip pick",
            aria_pressed=aria_bool(character.id in shown),
            disabled=character.id == playing
            or (character.id not in shown and len(shown) >= MOST_CHARACTERS),
            data_show=character.name,
        )[h.span(dir="auto")[character.name]]
        for character in own
    )
    return h.div("#shown")[
        h.p(".caption")[
            text("live.shown" if shown else "live.shown.choose" if own else "live.shown.none")
        ],
        h.div(".chips")[chips, not own and link("characters", "users", text("screen.characters"))],
    ]
