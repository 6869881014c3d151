"""What older formats kept outside the head: the scene, and other phones' verdicts."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from proba import registry
from proba.campaign.journal.chunks import newest_first
from proba.campaign.journal.entries import Answer, Entry
from proba.campaign.journal.fields import usual_scene
from proba.campaign.state import Campaign, Scenes
from proba.core.errors import InvalidCheck
from proba.storage.backend import REPLIES_KEY
from proba.storage.characters import scene_slots
from proba.storage.damaged_copies import DamagedCopies
from proba.storage.document import is_too_deep, read_stored
from proba.storage.entries import decode_entry
from proba.storage.node import Content, Node
from proba.storage.old_drafts import decode_old_scene


def read_scenes(form: str | None) -> Scenes:
    """A damaged form is reported when it is loaded, and costs only its own game's scene."""
    scenes = {}
    for game in registry.PACKAGES if form and not is_too_deep(form) else ():
        with suppress(ValueError):
            content, usual = Node(json.loads(form or "")), usual_scene(game)
            values = _scene_in(content["drafts"][game], game, content["version"].number())
            scenes[game] = {key: value for key, value in values.items() if value != usual[key]}
    return {game: scene for game, scene in scenes.items() if scene}


def _scene_in(draft: Node, game: str, version: int) -> Mapping[str, Any]:
    """With the conditions of a player who has no character."""
    if version < 3:
        return decode_old_scene(draft)
    rules = registry.game(game)
    kept = draft["kept"].given({key: field.slot for key, field in rules.form.fields.items()})
    return {key: value for key, value in kept.items() if key in scene_slots(rules)}


def read_replies(text: str | None, damaged: DamagedCopies) -> Mapping[str, Content]:
    """By the id of the entry that asked."""
    if text is None:
        return {}
    replies, is_whole = read_stored(
        text, lambda node: node["replies"].by_key(lambda node: node.expect(dict))
    )
    if not is_whole:
        damaged.keep(REPLIES_KEY, text)
    return {key: reply for key, reply in replies.items() if "state" in reply}


def with_answers(campaign: Campaign, replies: Mapping[str, Content]) -> Campaign:
    """It adds nothing the second time, so an upgrade that is cut short loses nothing."""
    answers, newest = [], next(newest_first(campaign.journal), None) if replies else None
    for asker in _unanswered(campaign, set(replies)):
        time = max(asker.time, newest.time if newest else 0)
        values = {"id": f"{asker.id}~0", "time": time, "game": asker.game, "kind": Answer.kind}
        values |= {"parent": asker.root, "about": [asker.id]}
        with suppress(InvalidCheck):  # format 3 could not read it either
            answer = decode_entry(Node(replies[asker.id] | values))
            answers.append(replace(answer, audience=asker.audience))
    return campaign._replace(journal=(*campaign.journal, *reversed(answers)))


def _unanswered(campaign: Campaign, ids: set[str]) -> Iterator[Entry]:
    """Those of the entries that have no Answer, newest first."""
    for journal in campaign.journals:
        for entry in newest_first(journal, *ids) if ids else ():
            if isinstance(entry, Answer):
                ids.difference_update(entry.about)
            elif entry.id in ids:
                ids.remove(entry.id)
                yield entry
            if not ids:
                return
