"""The stored form as today's code has it: each key, record and field, with its type and default."""

import dataclasses
import json
from typing import Annotated, Literal, get_args, get_origin
from zlib import crc32

from proba import registry
from proba.campaign import state
from proba.campaign.fight import state as fight
from proba.campaign.journal import changes, entries
from proba.campaign.requests import request
from proba.campaign.statistics import summary
from proba.core import character, result
from proba.core.fields import Field
from proba.form import draft
from proba.live import seat, snapshot
from proba.storage import backend, head, kept_sheets, phone, shelf
from proba.storage.dictionary import DICTIONARY
from proba.storage.records import _parts, encode

GAMES = ("2d6", "d20")
# Under names of their own, since renaming a class changes nothing that is stored.
RECORDS = {
    head.Head: "head",
    phone.Phone: "phone",
    phone.Preferences: "preferences",
    state.Campaign: "table",
    state.Binned: "binned",
    state.LastImport: "last_import",
    character.Character: "sheet",
    character.Trait: "trait",
    character.Pick: "pick",
    character.SavedCheck: "saved_check",
    character.CopyState: "copy",
    fight.Fight: "fight",
    fight.Combatant: "combatant",
    fight.FightChange: "fight_change",
    fight.FightSummary: "fight_summary",
    fight.Encounter: "encounter",
    shelf.Shelf: "shelf",
    shelf.Label: "label",
    kept_sheets.KeptSheet: "kept_sheet",
    entries.BaseEntry: "entry",
    **{record: f"entry:{record.kind}" for record in get_args(entries.Entry)},
    changes.Participant: "participant",
    changes.Change: "change",
    changes.FieldChange: "field_change",
    entries.Asking: "asking",
    result.Result: "result",
    result.Tally: "tally",
    result.Line: "line",
    result.Effect: "effect",
    summary.Summary: "chunk_summary",
    draft.Draft: "draft",
    draft.Setup: "setup",
    draft.KeptAttack: "kept_attack",
    seat.Seat: "seat",
    seat.Keys: "keys",
    seat.Bookmark: "bookmark",
    seat.Kept: "peer",
    # What a peer's stored message holds.
    snapshot.PhoneStatus: "snapshot",
    snapshot.Hosting: "hosting",
    snapshot.FightStatus: "fight_status",
    snapshot.Target: "target",
    request.Request: "request",
}
_NEVER_STORED = {"table.remote", "sheet.number", "sheet.is_remote", "sheet.standing"}
_OF_EVERY_ENTRY = {part.name for part in _parts(entries.BaseEntry)}


def stored_parts(record):
    """By name, such as `sheet.notes`. What all entries have is under `entry`."""

    def name(part):
        is_common = issubclass(record, entries.BaseEntry) and part.name in _OF_EVERY_ENTRY
        return f"{'entry' if is_common else RECORDS[record]}.{part.key}"

    return {name(part): part for part in _parts(record) if name(part) not in _NEVER_STORED}


def game_slots(name):
    """The values whose names are the game's own, by the record that holds them."""
    game = registry.game(name)
    return {
        "check": game.check_class.slots(),
        "settings": {**game.check_class.setting_slots(), "own_table": state.OWN_TABLE},
        "sheet": game.sheet.sheet_slots(),
        **game.sheet.traits,
        "form": {key: field.slot for key, field in game.form.fields.items()},
    }


def stored_form():
    keys = (key for name, key in vars(backend).items() if name.endswith(("_KEY", "_PREFIX")))
    form = {"keys": " ".join(sorted(keys)), "dictionary": f"{crc32(DICTIONARY):08x}"}
    for record in RECORDS:
        for name, part in stored_parts(record).items():
            form[name] = _type(part.annotation) + _default(part.default)
    for record in (result.Line, summary.Summary):  # these are stored as lists
        form[f"{RECORDS[record]} order"] = " ".join(record._fields)
    for name in GAMES:
        form[f"{name} outcomes"] = " ".join(sorted(registry.game(name).outcomes))
        form[f"{name} conditions"] = " ".join(sorted(registry.game(name).sheet.conditions))
        for holder, slots in game_slots(name).items():
            for key, slot in slots.items():
                form[f"{name} {holder}.{key}"] = _field(slot.field) + _default(slot.default)
    return form


def _default(value):
    return "" if value is dataclasses.MISSING else f" = {json.dumps(encode(value))}"


def _field(field):
    limits = (_field(var) if isinstance(var, Field) else str(var) for var in vars(field).values())
    return f"{type(field).__name__}({', '.join(limits)})"


def _type(annotation):
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is None:
        return RECORDS.get(annotation) or getattr(annotation, "__name__", "...")
    if origin is Annotated:
        return _field(arguments[1])
    if origin is Literal:
        return " | ".join(map(repr, sorted(arguments)))
    parts = list(map(_type, arguments))
    if origin.__name__.startswith("Union"):
        return " | ".join(sorted(parts))
    return f"{origin.__name__}[{', '.join(parts)}]"
