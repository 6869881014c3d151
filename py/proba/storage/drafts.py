"""The forms as they were left. They have their own key, so that typing never rewrites the head."""

from collections.abc import Mapping
from contextlib import suppress

from proba import registry
from proba.core.fields import Choice, Slots, Typed
from proba.storage.backend import FORM_KEY, Backend, StorageError
from proba.storage.characters import decode_picks, encode_picks, game_of_key
from proba.storage.damage import DamagedCopies
from proba.storage.document import read_stored, write_document
from proba.storage.node import Node, sparse
from proba.table.draft import REQUESTS, Draft, Setup

_SETUPS = ("check", "defence", "set_aside")
_SETS_OF_KEYS = ("recent", "linked", "off")


class DraftStore:
    """Reports nothing when it cannot write: the store does, and a form is only a convenience."""

    def __init__(self, backend: Backend, damaged: DamagedCopies) -> None:
        self._backend = backend
        self._damaged = damaged
        self._is_newer = False
        self._text: str | None = None

    def load(self) -> tuple[str | None, dict[str, Draft]]:
        """The game on screen, and each game's draft."""
        try:
            text = self._text = self._backend.get(FORM_KEY)
            if text is not None:
                (game, drafts), is_whole = read_stored(text, _decode)
                if not is_whole:
                    self._damaged.keep(FORM_KEY, text)
                return game, drafts
        except StorageError as error:
            self._is_newer = error.trouble == "newer"
        return None, {}

    def save(self, game: str, drafts: Mapping[str, Draft]) -> None:
        encoded = {name: _encode_draft(draft) for name, draft in drafts.items()}
        text = write_document({"game": game, "drafts": encoded})
        if text != self._text and not self._is_newer and self._damaged.frees(FORM_KEY):
            with suppress(StorageError):
                self._backend.set(FORM_KEY, text)
                self._text = text


def _encode_draft(draft: Draft) -> dict[str, object]:
    parts = {
        **draft._asdict(),
        **{name: _encode_setup(getattr(draft, name)) for name in _SETUPS},
        "group": None,
    }
    return sparse(parts) | ({} if draft.group is None else {"group": encode_picks(draft.group)})


def _encode_setup(setup: Setup) -> dict[str, object]:
    sets = {name: sorted(getattr(setup, name)) for name in _SETS_OF_KEYS}
    return sparse(setup._asdict() | sets)


def _decode(node: Node) -> tuple[str | None, dict[str, Draft]]:
    game = node["game"].optional(lambda name: name.of(Choice(registry.PACKAGES)))
    if node["old_drafts"].value is not None:
        from proba.storage.old_drafts import decode_old_draft

        return game, node["old_drafts"].by_key(lambda game, draft: decode_old_draft(draft))
    return game, node["drafts"].by_key(lambda game, draft: _decode_draft(draft))


def _decode_draft(node: Node) -> Draft:
    slots = {key: field.slot for key, field in game_of_key(node).form.fields.items()}
    check, defence, set_aside = (
        node[name].optional(lambda setup: _decode_setup(setup, slots), Setup()) for name in _SETUPS
    )
    return Draft(
        node["character"].optional(Node.id),
        node["group"].optional(decode_picks),
        node["kept"].given(slots),
        check,
        defence,
        node["defending"].optional(Node.flag, False),
        set_aside,
    )


def _decode_setup(node: Node, slots: Slots) -> Setup:
    key = Choice(slots)
    recent, linked, off = (
        frozenset(node[name].each(lambda item: item.of(key))) for name in _SETS_OF_KEYS
    )
    return Setup(
        read_typed(node["typed"], slots),
        recent,
        linked,
        node["saved"].optional(Node.id),
        off,
        node["source"].optional(lambda source: source.of(Choice(("link", *REQUESTS))), ""),
    )


def read_typed(node: Node, slots: Slots) -> dict[str, Typed]:
    """A hidden field may have been left with text that is not valid; it takes its default."""

    def read(name: str, item: Node) -> Typed:
        if name not in slots:
            raise item.fault("stray")
        slot, item = slots[name], item.whole_or_nothing()
        text = (
            list(item.each(lambda part: part.expect(str)))
            if slot.field.is_list
            else item.expect(str)
        )
        try:
            value = slot.read(text)
        except ValueError:
            value = slot.default
        return "" if value is None else slot.field.write(value)

    return node.by_key(read)
