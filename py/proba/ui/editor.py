"""One game's form at work: from what was typed, and the saved settings, to a check."""

from collections.abc import Mapping, Set
from functools import partial
from typing import NamedTuple

from proba import registry
from proba.core.check import Check
from proba.core.errors import InvalidCheck
from proba.core.fields import Typed, Whole, Wholes
from proba.storage.store import Store
from proba.table.commands import change_setting
from proba.table.draft import Draft


class Reading(NamedTuple):
    typed: dict[str, Typed]
    values: dict[str, object]  # lacks any field whose text is not valid
    errors: dict[str, InvalidCheck]
    idle: Set[str] = frozenset()
    check: Check | None = None


class Editor:
    def __init__(self, game: str, store: Store, draft: Draft | None = None) -> None:
        self.game = game
        self.view = registry.view(game)
        self.check_class: type[Check] = registry.game(game).check_class
        self.draft = draft or Draft(dict(self.view.typical))
        self._store = store
        # Settings as they are being typed; they leave here for the store once they are valid.
        self._unsettled: dict[str, Typed] = {}

    def read(self) -> Reading:
        """The form as it stands. Its `check` is None while any field in play has an error."""
        typed = {**self._saved(), **self.draft.typed, **self.draft.borrowed, **self._unsettled}
        reading = self._parse(typed)
        idle = self.view.idle(reading.values)
        errors = {name: error for name, error in reading.errors.items() if name not in idle}
        check = None
        if not errors:
            in_play = {name: value for name, value in reading.values.items() if name not in idle}
            try:
                check = self.check_class.from_values(in_play)
            except InvalidCheck as error:
                errors[error.field] = error
        return reading._replace(errors=errors, idle=idle, check=check)

    def read_settings(self) -> Reading:
        """The player's own settings, whatever a link has lent to the check."""
        return self._parse({**self._saved(), **self._unsettled})

    def borrowed(self) -> set[str]:
        """The settings that a link has made differ from the player's own."""
        saved = self._saved()
        return {name for name, typed in self.draft.borrowed.items() if typed != saved[name]}

    def change(self, name: str, typed: Typed) -> None:
        if name in self.check_class.settings:
            self.draft.borrowed.pop(name, None)
            self._unsettled[name] = typed
        elif typed != self.read().typed[name]:
            self.draft.change({name: typed})
            self.draft.change(self.view.follow(name, self.read().values))

    def stepped(self, shown: Typed, name: str, by: int, index: int | None) -> Typed:
        """What a number, or one number of a list, becomes after a tap on its stepper."""
        _, field, default = self.check_class.slot(name)
        if isinstance(field, Wholes) and index is not None:
            return with_item(shown, index, field.item.step(shown[index], by, default[index]))
        assert isinstance(field, Whole)
        return field.step(str(shown), by, default)

    def open_link(self, given: Mapping[str, Typed]) -> None:
        settings = self.check_class.settings
        self.draft = Draft(
            typed={name: typed for name, typed in given.items() if name not in settings},
            borrowed={name: typed for name, typed in given.items() if name in settings},
        )
        self._unsettled.clear()

    def save_settings(self) -> None:
        values = self._parse(self._unsettled).values
        for name, value in values.items():
            del self._unsettled[name]
            self._store.apply(partial(change_setting, game=self.game, name=name, value=value))

    def _saved(self) -> dict[str, Typed]:
        """Every field at the player's saved setting, or else at its default."""
        saved = self._store.table.settings.get(self.game, {})
        return {
            name: field.write(saved.get(name, default))
            for name, field, default in self.check_class.slots().values()
        }

    def _parse(self, typed: dict[str, Typed]) -> Reading:
        reading = Reading(typed, {}, {})
        for name, text in typed.items():
            try:
                reading.values[name] = self.check_class.slot(name).read(text)
            except InvalidCheck as error:
                reading.errors[name] = error
        return reading


def with_item(items: Typed, index: int, text: str) -> list[str]:
    return [text if position == index else item for position, item in enumerate(items)]
