"""The forms of versions 1 and 2, which held a check's fields under the check's own names."""

from collections.abc import Mapping
from typing import Any

from proba.core.character import OWN, Pick
from proba.form.draft import Draft, Setup
from proba.storage.characters import game_of_key
from proba.storage.node import Node
from proba.storage.records import reader


def decode_old_draft(node: Node) -> Draft:
    """Without the scene, which `side_stores.py` moves to the head."""
    draft, model, scene = _whole_draft(node), game_of_key(node).form, decode_old_scene(node)
    typed = {key: text for key, text in draft.check.typed.items() if key not in scene}
    chosen = frozenset(key for key in scene if model.fields[key].saved)
    recent = draft.check.recent & (typed.keys() | chosen)
    return draft._replace(check=draft.check._replace(typed=typed, recent=recent, chosen=chosen))


def decode_old_scene(node: Node) -> dict[str, Any]:
    """What a link gave is that check's own."""
    setup, model = _whole_draft(node).check, game_of_key(node).form
    keys = () if setup.source else setup.typed.keys() & model.keys(lasts="scene")
    return {key: model.fields[key].slot.read(setup.typed[key]) for key in sorted(keys)}


def _whole_draft(node: Node) -> Draft:
    model, decode_picks = game_of_key(node).form, reader(Mapping[str, Pick])
    slots = model.check_class.slots()
    given = {name: slots[name].read(text) for name, text in node["typed"].typed(slots).items()}
    # A skill now says for itself which attribute it goes with.
    picks = {
        role: pick._replace(attribute=None) if pick.skill else pick
        for role, pick in decode_picks(node["picks"]).items()
    }
    values = model.from_stored(given, picks, node["by_hand"].each(Node.id))
    typed = {
        key: model.write(key, value)
        for key, value in values.items()
        if value != model.typical.get(key, model.defaults[key]) or key in model.own_numbers
    }
    borrowed = node["borrowed"].typed(model.check_class.setting_slots())
    character, group = node["character"].optional(Node.id), node["group"].optional(decode_picks)
    saved = node["saved"].optional(Node.id)
    if group is not None:
        typed = {key: text for key, text in typed.items() if not model.fields[key].personal}
    setup = Setup(
        typed | borrowed,
        frozenset(() if node["rolled"].optional(Node.flag, False) else typed | borrowed),
        frozenset(borrowed),
        saved,
        frozenset(values.keys() - typed.keys() if saved else ()),
        "link" if character and group is None and not saved and OWN not in picks else "",
    )
    return Draft(character, group, check=setup)
