"""Putting something on the Share screen, and sending it from there."""

from proba import registry
from proba.markup.text import dotted
from proba.table.refusal import Refusal
from proba.table.state import Table
from proba.table.threads import find_thread
from proba.ui.actions import Event, Moves
from proba.ui.links import write_fields
from proba.ui.parcels import Parcel, pack
from proba.ui.roll.opening import call_fields
from proba.ui.session import Session
from proba.ui.words import entry_line


def _offer(session: Session, parcel: Parcel) -> Moves:
    session.parcel = parcel
    return {"go": "#/share"}


def check(session: Session, event: Event) -> Moves:
    reading = session.read()
    if reading.errors:
        raise Refusal("form_invalid")
    link = write_fields("call", reading.game, call_fields(reading))
    return _offer(session, Parcel("check", hash=link))


def result(session: Session, event: Event) -> Moves:
    thread = find_thread(session.table.journal, event["id"])
    text = session.text
    undone = text("entry.undone") if thread.undone else None
    entry = thread.standing if thread.entry.kind == "roll" else thread.entry
    return _offer(session, Parcel("result", dotted(entry_line(text, entry), undone)))


def hand_over(session: Session, event: Event) -> Moves:
    entry = find_thread(session.table.journal, event["id"]).standing
    assert entry.result
    answer = registry.view(entry.game).hand_over(entry.check, entry.result)
    assert answer
    link = write_fields("roll", entry.game, answer)
    return _offer(session, Parcel("hand_over", entry_line(session.text, entry), link))


def character(session: Session, event: Event) -> Moves:
    shared = session.table.character(event["character"])
    link = pack(Table(characters=(shared,)))
    return _offer(session, Parcel("character", shared.name, link, shared.id))


def rules(session: Session, event: Event) -> Moves:
    """Defaults are spelled out too, or they would not replace what the other phone has set."""
    settings = {
        game: {
            name: session.table.settings.get(game, {}).get(name, slot.default)
            for name, slot in registry.game(game).check_class.setting_slots().items()
        }
        for game in registry.PACKAGES
    }
    return _offer(session, Parcel("rules", hash=pack(Table(settings))))


def send(session: Session, event: Event) -> Moves | None:
    if session.parcel is None:
        return None
    _, message, link, _ = session.parcel
    shared = {"text": message, "url": link and session.device.page + link}
    return {"share": {key: part for key, part in shared.items() if part}}


def copy(session: Session, event: Event) -> Moves | None:
    return {"copy": "#parcel"}
