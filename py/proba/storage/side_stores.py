"""Moves into the head what format 3 kept elsewhere: the scene, and other phones' verdicts."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from proba import registry
from proba.core.errors import InvalidCheck
from proba.storage.backend import FORM_KEY, REPLIES_KEY, Backend
from proba.storage.damage import DamagedCopies
from proba.storage.document import is_too_deep, read_stored
from proba.storage.entries import decode_entry
from proba.storage.node import Node
from proba.table import Entry, Table
from proba.table.entries import Answer
from proba.table.fields import set_scene
from proba.table.journal import newest_first

_LAST_WITH_SCENE = 3


def moving_in(
    backend: Backend, damaged: DamagedCopies, *, with_scene: bool
) -> Callable[[Table], Table]:
    """It adds nothing the second time, so an upgrade that is cut short loses nothing."""
    replies = _replies(backend.get(REPLIES_KEY), damaged)
    scene = list(_scene(backend.get(FORM_KEY) or "")) if with_scene else []

    def command(table: Table) -> Table:
        for game, key, value in scene:
            table = set_scene(table, game, key, value)
        return table._replace(journal=(*table.journal, *_answers(table, replies)))

    return command


def _replies(text: str | None, damaged: DamagedCopies) -> dict[str, Any]:
    """By the id of the entry that asked."""
    if text is None:
        return {}
    replies, is_whole = read_stored(
        text, lambda node: node["replies"].by_key(lambda one: one.expect(dict))
    )
    if not is_whole:
        damaged.keep(REPLIES_KEY, text)
    return replies


def _answers(table: Table, replies: dict[str, Any]) -> Iterator[Entry]:
    wanted = {key for key, reply in replies.items() if "state" in reply}
    newest = next(newest_first(table.journal), None) if wanted else None
    found = []
    for entry in (one for journal in table.journals for one in newest_first(journal, *wanted)):
        if not wanted:
            break
        if isinstance(entry, Answer):
            wanted -= {*entry.about}
        elif entry.id in wanted:
            wanted.remove(entry.id)
            found.append(entry)
    for asker in reversed(found):
        time = max(asker.time, newest.time if newest else 0)
        values = {"id": f"{asker.id}~0", "time": time, "game": asker.game, "kind": Answer.kind}
        values |= {"parent": asker.root, "about": [asker.id]}
        with suppress(InvalidCheck):  # the release could not read it either
            yield replace(decode_entry(Node(replies[asker.id] | values)), audience=asker.audience)


def _scene(text: str) -> Iterator[tuple[str, str, object]]:
    """It was in each game's form, with the conditions of a player who has no character."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        content = {} if is_too_deep(text) else json.loads(text)
        for game in registry.PACKAGES if content["version"] == _LAST_WITH_SCENE else ():
            model = registry.game(game).form
            for key, value in content["drafts"].get(game, {}).get("kept", {}).items():
                if key not in model.own_numbers:
                    field = model.fields[key].slot.field
                    yield game, key, None if value is None else field.accept(key, value)
