"""From each older format to the next.

A key is migrated in memory each time it is read, and rewritten only when it changes anyway. So a
migration needs no room, and an interruption leaves each key whole, in one version or the other.
"""

from collections.abc import Iterator
from typing import Any

Content = dict[str, Any]


def _from_1(content: Content) -> Content:
    """An entry need no longer have a check, so the game moved from the check to the entry."""
    for entry in _objects(content, "journal", "cleared", "entries"):
        if isinstance(entry.get("check"), dict):
            entry["game"] = entry["check"].pop("game", None)
    return content


def _from_2(content: Content) -> Content:
    """The defender got a complementary roll, the third of four, and the form was split in sides."""
    for entry in _objects(content, "journal", "cleared", "entries", "history"):
        throws = entry.get("throws")
        if entry.get("game") == "2d6" and isinstance(throws, list) and len(throws) == 3:
            throws.insert(2, [])
    if "drafts" in content:
        content["old_drafts"] = content.pop("drafts")  # reading them takes the games' rules
    return content


def _objects(content: Content, *lists: str) -> Iterator[Content]:
    """Whatever has another shape is left for the reader to report."""
    for name in lists:
        items = content.get(name)
        yield from (
            item for item in (items if isinstance(items, list) else ()) if type(item) is dict
        )


_STEPS = (_from_1, _from_2)
VERSION = len(_STEPS) + 1


def migrate(content: Content, version: int) -> Content:
    for step in _STEPS[version - 1 :]:
        content = step(content)
    return content
