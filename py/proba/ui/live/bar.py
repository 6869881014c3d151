"""The strip under the header. Its height is fixed, so nothing that it shows moves a control."""

from typing import get_args

from proba.campaign.journal.actions import Action
from proba.campaign.journal.chunks import newest_first
from proba.campaign.journal.entries import Move, Wound
from proba.campaign.journal.thread import Thread
from proba.live.connection import RoomState
from proba.live.snapshot import MOST_PHONES
from proba.markup import (
    IconName,
    Translator,
    aria_bool,
    button,
    cached,
    dotted,
    icon,
    icon_button,
)
from proba.markup import html as h
from proba.ui.context import Page, Route
from proba.ui.live import actions
from proba.ui.live.log import latest_doing, notice
from proba.ui.live.names import phone_name
from proba.ui.live.offers import Kind, give_way_to_roll
from proba.ui.live.prompts import prompts
from proba.ui.live.state import NOTE, Prompt, Taken
from proba.ui.play.actions.entries import undo
from proba.ui.shared import action_words, words
from proba.ui.shared.parts import undo_button

_SYMBOLS: dict[str, IconName] = {"connected": "wifi", "unreachable": "wifi-off"}


def bar(page: Page) -> h.Element:
    text, room = page.text, page.get(RoomState)
    waiting = list(prompts(page))
    requests = [prompt for prompt in waiting if prompt.kind not in (NOTE, *get_args(Kind))]
    offers = (
        waiting if waiting and room.status == "connected" and not give_way_to_roll(page) else []
    )
    asks = next(iter(requests or offers), None)
    middle = _prompt(text, asks, len(requests[1:])) if asks else _news(page)
    classes = {"prompts": bool(asks), "asks": bool(requests)}
    return h.aside("#live-bar", class_=classes, aria_label=text("live.title"))[
        _status(text, room.status, is_link=not asks),
        middle,
        room.seat.is_host
        and (room.seat.is_secret or not requests)
        and _secret(text, room.seat.is_secret),
    ]


@cached
def _status(text: Translator, status: str, *, is_link: bool) -> h.Node:
    """Beside a prompt it gives up its room to the words."""
    label, symbol = text(f"live.status.{status}"), icon(_SYMBOLS.get(status, "refresh-cw"))
    if not is_link:
        return h.span("#live-status", data_state=status, role="img", aria_label=label)[symbol]
    return h.a("#live-status", href="#/table", data_state=status, title=label)[
        symbol, h.small[text(f"live.brief.{status}")], h.span(".unseen")[": ", label]
    ]


@cached
def _lines(title: str, detail: str, kind: str) -> h.Node:
    return h.p("#live-notice", role="status", data_kind=kind)[
        h.strong(dir="auto")[title], " ", h.small(dir="auto")[detail]
    ]


@cached
def _prompt(text: Translator, prompt: Prompt, more: int) -> h.Node:
    detail = dotted(prompt.detail, text("live.more", count=more) if more else None)
    return [
        _lines(prompt.title, detail, prompt.kind),
        prompt.call and button(prompt.call, "chip solid", id="live-answer")[prompt.label],
        prompt.decline
        and icon_button(prompt.decline, "x", declining(text, prompt), id="live-decline"),
    ]


def declining(text: Translator, prompt: Prompt) -> str:
    return text("dismiss" if prompt.kind == NOTE else "live.decline")


def trouble(text: Translator, room: RoomState) -> tuple[str, str] | None:
    """Why rolls are not reaching the others."""
    if room.status != "connected":
        hint = text("live.offline.hint" if room.status == "unreachable" else "live.wait.hint")
        title = text(f"live.cause.{room.cause}" if room.cause else f"live.status.{room.status}")
        return title, hint
    if room.is_outdated:
        return text("live.outdated"), text("live.outdated.hint")
    if room.standing == "full":
        return text("live.full"), text("live.full.hint", limit=MOST_PHONES)
    if room.standing == "waiting":
        return text("live.waiting"), text("live.waiting.hint")
    return None


def _news(page: Page) -> h.Node:
    text, room = page.text, page.get(RoomState)
    if last := _just_taken(page):
        changes = (
            words.change_words(text, last, change._replace(name="")) for change in last.changes
        )
        lines = _lines(
            action_words.summary(text, Action((Thread(last),))),
            dotted(*changes) or (text("live.on_paper") if last.amount else ""),
            "taken",
        )
        return [lines, undo_button(text, undo(last.id), text("undo"), "undo-wound")]
    if found := trouble(text, room):
        return _lines(*found, "trouble")
    if missed := [phone for phone, peer in room.peers.items() if peer.has_gap]:
        names = ", ".join(phone_name(text, room, phone) for phone in missed)
        lines = _lines(text("live.missed"), text("live.missed.hint", names=names), "missed")
        return [lines, icon_button(actions.forget_gaps(), "x", text("dismiss"), id="live-decline")]
    latest = notice(text, room, page.campaign.journal if room.seat.is_host else ())
    if not room.seat.is_host and room.seat.host not in room.present:
        return _lines(text("live.gm_away"), dotted(*latest or [text("live.gm_away.hint")]), "away")
    for turn in (
        page.campaign.remote.turns.values()
        if page.get(Route).screen not in ("roll", "table")
        else ()
    ):
        if (
            turn.waiting
            and (own := page.campaign.find(turn.waiting[0]))
            and own.id in room.shown
            and room.plays(own.id)
        ):
            return _lines(text("live.own_turn", name=own.name), dotted(*latest or ()), "turn")
    if latest:
        return _lines(*latest, "roll")
    return _lines(
        text("live.status.connected"), text("live.phones", count=len(room.present) + 1), "idle"
    )


def _just_taken(page: Page) -> Wound | None:
    """Until this phone or another has done something else. A turn may pass with the blow."""
    entries = (
        entry for entry in newest_first(page.campaign.journal) if not isinstance(entry, Move)
    )
    last = next(entries, None) if page.get(Taken).entry else None
    if not (isinstance(last, Wound) and last.id == page.get(Taken).entry):
        return None
    return last if latest_doing(page.get(RoomState)) <= last.time else None


@cached
def _secret(text: Translator, is_on: bool) -> h.Node:
    call = actions.set_secret(not is_on)
    return button(call, "captioned", id="secret", aria_pressed=aria_bool(is_on))[
        icon("eye-off" if is_on else "eye"), h.span[text("live.secret")]
    ]
