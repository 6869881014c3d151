"""The forms as they were left. They have their own key, so that typing never rewrites the head."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from proba import registry
from proba.core.fields import Choice
from proba.core.game import Game
from proba.form.draft import Draft, KeptAttack, Setup
from proba.storage.backend import FORM_KEY, Backend, StorageError
from proba.storage.characters import game_of_key, read_game
from proba.storage.damaged_copies import DamagedCopies
from proba.storage.document import read_stored, write_document
from proba.storage.entries import decode_request
from proba.storage.node import Node
from proba.storage.records import decode, encode


class DraftStore:
    """A failed write is not reported here, as the Store reports the same trouble."""

    def __init__(self, backend: Backend, damaged: DamagedCopies) -> None:
        self._backend = backend
        self._damaged = damaged
        self._is_newer = False
        self._saved: tuple[str, Mapping[str, Draft]] = (next(iter(registry.PACKAGES)), {})
        self.attack: KeptAttack | None = None

    def load(self, first_game: str | None = None) -> tuple[str, Mapping[str, Draft]]:
        """The game on screen, or with none stored `first_game`, and each game's draft."""
        self._saved = first_game or self._saved[0], self._saved[1]
        try:
            text = self._backend.get(FORM_KEY)
            if text is not None:
                (game, drafts, self.attack), is_whole = read_stored(text, _decode)
                if not is_whole:
                    self._damaged.keep(FORM_KEY, text)
                self._saved = game or self._saved[0], drafts
        except StorageError as error:
            self._is_newer = error.trouble == "newer"
        return self._saved

    def save(
        self, game: str, drafts: Mapping[str, Draft], attack: KeptAttack | None = None
    ) -> None:
        is_changed = (game, drafts) != self._saved or attack != self.attack
        if is_changed and not self._is_newer and self._damaged.may_overwrite(FORM_KEY):
            content = {"game": game, "drafts": encode(drafts)}
            with suppress(StorageError):
                kept = {"attack": encode(attack)} if attack else {}
                self._backend.set(FORM_KEY, write_document(content | kept))
                self._saved, self.attack = (game, drafts), attack


def _decode(node: Node) -> tuple[str | None, dict[str, Draft], KeptAttack | None]:
    game = node["game"].optional(lambda name: name.of(Choice(registry.PACKAGES)))
    if node["old_drafts"].value is not None:
        from proba.storage.old_drafts import decode_old_draft

        return game, node["old_drafts"].by_key(decode_old_draft), None
    drafts = node["drafts"].by_key(lambda draft: _decode_draft(draft, game_of_key(draft)))
    return game, drafts, node["attack"].optional(_decode_attack)


def _decode_attack(node: Node) -> KeptAttack:
    return decode(KeptAttack, node, draft=partial(_decode_draft, game=read_game(node["game"])))


def _decode_draft(node: Node, game: Game[Any]) -> Draft:
    slots = {key: field.slot for key, field in game.form.fields.items()}

    def keys(item: Node) -> frozenset[str]:
        return frozenset(item.each(lambda key: key.of(Choice(slots))))

    def setup(item: Node) -> Setup:
        typed = partial(Node.typed, slots=slots)
        return decode(
            Setup,
            item,
            typed=typed,
            recent=keys,
            linked=keys,
            off=keys,
            once=keys,
            chosen=keys,
            request=decode_request,
        )

    kept = partial(Node.given, slots=slots)
    return decode(Draft, node, kept=kept, check=setup, defence=setup, set_aside=setup)
