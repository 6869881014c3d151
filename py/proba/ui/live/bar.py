"""The strip under the header. Its height is fixed, so nothing that it shows moves a control."""

from typing import get_args

from proba.live.connection import Company
from proba.live.snapshot import MOST_PHONES
from proba.markup import (
    Call,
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
from proba.table.entries import Wound
from proba.ui.context import Page, Route
from proba.ui.live import actions, joining
from proba.ui.live.log import notice
from proba.ui.live.names import phone_name
from proba.ui.live.offers import Kind, give_way_to_roll
from proba.ui.live.prompts import Prompt, prompts
from proba.ui.live.state import Taken
from proba.ui.roll.actions.entries import undo
from proba.ui.roll.state import TARGETS, RollState
from proba.ui.shared import words
from proba.ui.shared.parts import undo_button

_SYMBOLS: dict[str, IconName] = {"connected": "wifi", "unreachable": "wifi-off"}


def bar(page: Page) -> h.Element:
    text, company = page.text, page.get(Company)
    waiting = list(prompts(page))
    requests = [one for one in waiting if one.kind not in get_args(Kind)]
    offers = (
        waiting if waiting and company.status == "connected" and not give_way_to_roll(page) else []
    )
    asks = next(iter(requests or offers), None)
    middle = _prompt(text, asks, len(requests[1:])) if asks else _news(page)
    classes = {"prompts": bool(asks), "asks": bool(requests)}
    return h.aside("#live-bar", class_=classes, aria_label=text("live.title"))[
        _status(text, company.status, is_link=not asks), middle, _tool(page, is_busy=bool(requests))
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
        button(prompt.call, "chip solid", id="live-answer")[prompt.label],
        prompt.decline
        and icon_button(prompt.decline, "x", text("live.decline"), id="live-decline"),
    ]


def trouble(text: Translator, company: Company) -> tuple[str, str] | None:
    """Why rolls are not reaching the others."""
    if company.standing == "freed":
        return text("live.freed"), text("live.freed.hint")
    if company.status != "connected":
        hint = text("live.offline.hint" if company.status == "unreachable" else "live.wait.hint")
        return text(f"live.status.{company.status}"), hint
    if company.is_outdated:
        return text("live.outdated"), text("live.outdated.hint")
    if company.has_outdated_peer:
        return text("live.behind"), text("live.behind.hint")
    if company.standing == "full":
        return text("live.full"), text("live.full.hint", limit=MOST_PHONES)
    if company.standing == "waiting":
        return text("live.waiting"), text("live.waiting.hint")
    return None


def _news(page: Page) -> h.Node:
    text, company = page.text, page.get(Company)
    if company.standing == "freed" and (found := trouble(text, company)):
        return [
            _lines(*found, "trouble"),
            _button(joining.join(*company.seat.invitation), text("live.join")),
        ]
    last = page.table.journal[-1] if page.table.journal else None
    if isinstance(last, Wound) and last.id == page.get(Taken).entry and _is_latest(page, last):
        changes = (words.change_words(text, last, one._replace(name="")) for one in last.changes)
        lines = _lines(
            words.title_words(text, last),
            dotted(*changes) or (text("live.on_paper") if last.amount else ""),
            "taken",
        )
        return [lines, undo_button(text, undo(last.id), text("undo"), "undo-wound")]
    if found := trouble(text, company):
        return _lines(*found, "trouble")
    if missed := [phone for phone, peer in company.peers.items() if peer.has_gap]:
        names = ", ".join(phone_name(text, company, phone) for phone in missed)
        lines = _lines(text("live.missed"), text("live.missed.hint", names=names), "missed")
        return [lines, icon_button(actions.forget_gaps(), "x", text("dismiss"), id="live-decline")]
    latest = notice(text, company)
    if not company.seat.is_host and company.seat.host not in company.present:
        return _lines(text("live.gm_away"), dotted(*latest or [text("live.gm_away.hint")]), "away")
    for turn in company.hosting.turns.values():
        if turn.who in company.shown and not company.seat.is_host:
            return _lines(text("live.own_turn", name=turn.name), dotted(*latest or ()), "turn")
    if latest:
        return _lines(*latest, "roll")
    return _lines(
        text("live.status.connected"), text("live.phones", count=len(company.present) + 1), "idle"
    )


def _is_latest(page: Page, wound: Wound) -> bool:
    peers = page.get(Company).peers.values()
    return all(time <= wound.time for peer in peers for time in peer.seen.values())


def _button(call: Call, label: str) -> h.Element:
    return button(call, "chip solid", id="live-answer")[label]


def _tool(page: Page, *, is_busy: bool) -> h.Node:
    """The GM's switch for secret rolls, or a player's way to a target."""
    text, seat, state = page.text, page.get(Company).seat, page.get(RollState)
    if seat.is_host:
        return _secret(text, seat.is_secret) if seat.is_secret or not is_busy else None
    has_targets = any(one.game == state.game for one in page.table.remote.targets)
    is_free = not (is_busy or state.draft.defending or state.draft.setup.source)
    if not (
        has_targets and is_free and page.get(Route).screen == "roll" and state.draft.group is None
    ):
        return None
    is_open = aria_bool(state.panel == TARGETS)
    return button(actions.choose_target(), "captioned", id="choose-target", aria_expanded=is_open)[
        icon("crosshair"), h.span[text("fight.target")]
    ]


@cached
def _secret(text: Translator, is_on: bool) -> h.Node:
    call = actions.set_secret(not is_on)
    return button(call, "captioned", id="secret", aria_pressed=aria_bool(is_on))[
        icon("eye-off" if is_on else "eye"), h.span[text("live.secret")]
    ]
