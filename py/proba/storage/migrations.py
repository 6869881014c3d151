"""From each older format to the next.

A key is migrated in memory each time it is read, and rewritten only when it changes anyway. So a
migration needs no room, and an interruption leaves each key whole, in one version or the other.
"""

from typing import Any

from proba.storage.node import Content, objects

VERSION = 4


def _from_1(content: Content) -> Content:
    """An entry need no longer have a check, so the game moved from the check to the entry."""
    for entry in objects(content, "journal", "cleared", "entries"):
        if isinstance(entry.get("check"), dict):
            entry["game"] = entry["check"].pop("game", None)
    return content


def _from_2(content: Content) -> Content:
    """The defender got a complementary roll, the third of four, and the form was split in sides."""
    for entry in objects(content, "journal", "cleared", "entries", "history"):
        throws = entry.get("throws")
        if entry.get("game") == "2d6" and isinstance(throws, list) and len(throws) == 3:
            throws.insert(2, [])
    if "drafts" in content:
        content["old_drafts"] = content.pop("drafts")  # reading them takes the games' rules
    return _with_bin(content)


def _with_bin(content: Content) -> Content:
    """What waited for Undo in three places now waits in the bin. A chunk's reference is a list."""
    for name in ("journal", "cleared"):
        if isinstance(items := content.get(name), list):
            content[name] = list(map(_reference, items))
    last = content["last_import"] if isinstance(content.get("last_import"), dict) else {}
    waiting = [
        {"id": f"{prefix}-{number}", "kind": kind, "characters": [sheet]}
        for prefix, kind, holder, name in (
            ("deleted", "character", content, "deleted"),
            (last.get("id"), "replaced", last, "replaced"),
        )
        if isinstance(holder.get(name), list)
        for number, sheet in enumerate(holder.pop(name))
    ]
    if isinstance(content.get("cleared"), list) and (cleared := content.pop("cleared")):
        waiting.append({"id": "cleared", "kind": "rolls", "journal": cleared})
    return content | {"bin": waiting} if waiting else content


def _reference(item: Any) -> Any:
    is_chunk = isinstance(item, dict) and "chunk" in item
    return [item["chunk"], item.get("size"), item.get("size"), 0] if is_chunk else item


def migrate(content: Content, version: int, answers: dict[str, str] | None = None) -> Content:
    """A history that is migrated an entry at a time passes the same `answers` for each."""
    for step in (_from_1, _from_2)[version - 1 :]:
        content = step(content)
    if version >= VERSION:
        return content
    from proba.storage.format_3 import upgraded

    return upgraded(content, {} if answers is None else answers)
