"""From format 3, which kept some of the record outside the journal."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from zlib import crc32

from proba import registry
from proba.campaign.journal.fields import usual_scene
from proba.campaign.requests.request import action_in
from proba.core.errors import InvalidCheck
from proba.storage.node import Content, objects

# What Undo needed before it replayed.
_GONE_FROM_ENTRY = ("batch", "refunds", "is_minor", "reopens")
_GONE_FROM_CHANGE = ("is_cut", "borrowed")


def upgraded(content: Content, answers: dict[str, str]) -> Content:
    """A head, a chunk, a backup or the forms. `answers` has the latest id for each request."""
    last, versions = content.get("last_import"), _versions(content.get("unapplied"))
    for holder in (content, *objects(content, "bin"), *([last] if type(last) is dict else [])):
        holder.pop("unapplied", None)
        holder.pop("apart_since", None)
        for entry in objects(holder, "journal", "entries", "history"):
            upgrade_entry(entry, answers)
        for item in holder["journal"] if type(holder.get("journal")) is list else ():
            if type(item) is list and item[3:]:
                item[3] = 0  # to be packed again, since its rows and its summary are of that format
    if type(last) is dict and "time" not in last:
        del content["last_import"]  # format 2 mixed its entries with the others, so it stays
    if type(content.get("journal")) is list:
        content["journal"][:0] = versions
    if (
        isinstance(marks := content.pop("answered", None), str)
        and type(content.get("journal")) is list
    ):
        content["journal"] += _declines(marks, list(objects(content, "journal")))
    for holder in (content, *objects(content, "bin"), *([last] if type(last) is dict else [])):
        for fight in holder["fights"].values() if type(holder.get("fights")) is dict else ():
            _mark_those_who_have_acted(fight)
    for game, draft in content["drafts"].items() if type(content.get("drafts")) is dict else ():
        if type(draft) is dict and game in registry.PACKAGES:
            _upgrade_draft(game, draft)
    return content


def _mark_those_who_have_acted(fight: Any) -> None:
    """They were all before the one whose turn it was."""
    with suppress(AttributeError, KeyError, TypeError, ValueError):
        for who in fight["order"][: fight["order"].index(fight["turn"])]:
            fight.setdefault("combatants", {}).setdefault(who, {})["acted_round"] = fight["round"]


def upgrade_entry(entry: Content, answers: dict[str, str]) -> None:
    for key in (*_GONE_FROM_ENTRY, *(["answers"] if entry.get("kind") == "undo" else [])):
        entry.pop(key, None)
    for change in objects(entry, "changes"):
        for key in _GONE_FROM_CHANGE:
            change.pop(key, None)
    # What has another shape stays under its old key, for the reader to report.
    with suppress(AttributeError, InvalidCheck, KeyError, TypeError):
        is_shared = entry.get("kind") == "session"
        edits = [_condition(change, is_shared) for change in entry.get("conditions", ())]
        edits += (
            _scene(game, *item)
            for game, own in entry.get("scene", {}).items()
            for item in own.items()
        )
        entry.pop("conditions", None)
        entry.pop("scene", None)
        entry.update({"edits": edits} if edits else {})
    if isinstance(entry.get("answers"), str) and isinstance(entry.get("id"), str):
        if entry.get("kind") == "wound" and (earlier := earlier_answer(entry["answers"], answers)):
            entry["follows"] = earlier
        answers[series_of(entry["answers"])] = entry["id"]


def _condition(change: Content, is_shared: bool) -> Content:
    is_on, who = change["is_on"], change["who"]
    edit = {"part": "conditions", "field": change["condition"], "before": not is_on, "after": is_on}
    return edit | {"who": who} | ({"is_shared": True} if is_shared and not who.get("copy") else {})


def _scene(game: str, key: str, typed: str) -> Content:
    values = {
        "before": registry.game(game).form.fields[key].slot.read(typed),
        "after": usual_scene(game)[key],
    }
    given = {name: value for name, value in values.items() if value is not None}
    return {"part": "scene", "field": key, **given, "item": game}


def earlier_answer(request_id: str, answers: Mapping[str, str]) -> str:
    """Damage joins the row of the defence that let it through, or of the damage it corrects."""
    series = series_of(request_id)
    defence = answers.get(action_in(series)) if series.endswith(".give") else None
    return defence or answers.get(series, "")


def series_of(request_id: str) -> str:
    return request_id.partition("~")[0]


def _declines(marks: str, loose: list[Content]) -> list[Content]:
    """The other marks said that a request was answered, as the answer's own entry does."""
    time = loose[-1].get("time", 0) if loose else 0
    entry = {"time": time, "game": next(iter(registry.PACKAGES)), "kind": "decline"}
    return [
        {"id": mark[-64:], **entry, key: mark.removesuffix(ending)}
        for mark in dict.fromkeys(marks.split())
        for key, ending in (("asker", "~no"), ("keeps", "~kept"))
        if mark.endswith(ending)
    ]


def _versions(unapplied: object) -> list[Content]:
    """That named, for each sheet and fight, the entries that changed another version of it."""
    entry = {"time": 0, "game": next(iter(registry.PACKAGES)), "kind": "version"}
    return [
        {"id": f"v{crc32(ascii((of, ids)).encode()):08x}", **entry, "of": of, "left_out": ids}
        for of, ids in (sorted(unapplied.items()) if type(unapplied) is dict else ())
    ]


def _upgrade_draft(game: str, draft: Content) -> None:
    """The scene is moved to the head by `side_stores.py`."""
    own_numbers, kept = registry.game(game).form.own_numbers, draft.get("kept")
    if type(kept) is dict:
        draft["kept"] = {key: value for key, value in kept.items() if key in own_numbers}
    for name in ("check", "defence", "set_aside"):
        setup: Any = draft.get(name)
        if type(setup) is dict:
            request_id = setup.pop("request", "")
            if setup.get("source") in ("call", "hand_over"):
                kind = "attack" if setup["source"] == "hand_over" else "call"
                setup["request"] = {
                    "id": request_id,
                    "entry": "",
                    "kind": kind,
                    "game": game,
                    "to": "",
                }
                setup["source"] = "request"
