"""The forms as they were left. They have their own key, so that typing never rewrites the head."""

from contextlib import suppress
from typing import Any

from proba import registry
from proba.core.fields import Typed
from proba.storage.backend import FORM_KEY, Backend, StorageError
from proba.storage.document import expect, expect_each, read_document, write_document
from proba.table.draft import Draft

# The game on screen, and each game's draft.
Drafts = tuple[str, dict[str, Draft]]


def load_drafts(backend: Backend) -> Drafts | None:
    """None when there are none to read; the form then opens on its typical check."""
    with suppress(StorageError):
        text = backend.get(FORM_KEY)
        if text is not None:
            return read_document(text, _decode)
    return None


def save_drafts(backend: Backend, game: str, drafts: dict[str, Draft]) -> None:
    """Save if possible. The store reports storage trouble; a form is only a convenience."""
    encoded = {name: vars(draft) for name, draft in drafts.items()}
    with suppress(StorageError):
        backend.set(FORM_KEY, write_document({"game": game, "drafts": encoded}))


def _decode(data: dict[str, Any]) -> Drafts:
    registry.game(data["game"])
    drafts = {
        game: Draft(
            _decode_typed(game, draft["typed"]),
            _decode_typed(game, draft["borrowed"]),
            expect(bool, draft["rolled"]),
        )
        for game, draft in expect(dict, data["drafts"]).items()
    }
    return data["game"], drafts


def _decode_typed(game: str, values: object) -> dict[str, Typed]:
    """Keep each field whose text is valid; the others fall back to their defaults."""
    decoded: dict[str, Typed] = {}
    for name, typed in expect(dict, values).items():
        slot = registry.game(game).check_class.slot(name)
        text = list(expect_each(str, typed)) if slot.field.is_list else expect(str, typed)
        with suppress(ValueError):
            decoded[name] = slot.field.write(slot.read(text))
    return decoded
