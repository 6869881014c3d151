"""Everything that one open tab knows: what is stored, and what is only on screen."""

from collections.abc import Callable
from typing import NamedTuple

from proba import registry
from proba.core.check import Check
from proba.core.result import Result
from proba.markup.text import Translator
from proba.storage.backend import Backend
from proba.storage.drafts import load_drafts, save_drafts
from proba.storage.store import Store
from proba.ui.editor import Editor, Reading

SCREENS = ("roll", "history", "characters", "rules")
HISTORY_PAGE = 50


class World(NamedTuple):
    """What comes from outside. Tests bring their own."""

    backend: Backend
    text: Translator
    resolve: Callable[[Check], Result]
    now: Callable[[], int]  # milliseconds since 1970
    new_id: Callable[[], str]
    report: Callable[[Exception], None]  # tells a developer of a fault in our code


class Session:
    def __init__(self, world: World) -> None:
        self.world = world
        self.store = Store(world.backend)
        self.game, drafts = load_drafts(world.backend) or (next(iter(registry.PACKAGES)), {})
        self._editors = {game: Editor(game, self.store, draft) for game, draft in drafts.items()}
        self.form_changed = False

        self.screen = SCREENS[0]
        self.wide = False
        self.notice: str | None = None
        self.open_panel: str | None = None
        # The field that holds just a sign so far: no reason for a message yet.
        self.half_typed: str | None = None
        self.just_rolled: str | None = None
        self.open_entries: set[str] = set()
        self.history_rows = HISTORY_PAGE

    def editor(self, game: str | None = None) -> Editor:
        game = game or self.game
        if game not in self._editors:
            self._editors[game] = Editor(game, self.store)
        return self._editors[game]

    def shown(self, editor: Editor) -> Reading:
        """What that game's controls hold on the current screen."""
        return editor.read_settings() if self.screen == "rules" else editor.read()

    def save(self) -> None:
        """Store the settings and the form, leaving out whatever is not valid."""
        for editor in self._editors.values():
            editor.save_settings()
        if self.form_changed and self.store.trouble != "newer" and self.editor().read().check:
            drafts = {game: editor.draft for game, editor in self._editors.items()}
            save_drafts(self.world.backend, self.game, drafts)
            self.form_changed = False
