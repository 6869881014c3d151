"""Everything that one open tab knows: what is stored, and what is only on screen."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from proba import registry
from proba.core.dice import Faces
from proba.markup.memory import Regions
from proba.markup.text import Translator
from proba.storage.backend import Backend
from proba.storage.drafts import DraftStore
from proba.storage.store import Store
from proba.table.draft import Draft
from proba.table.journal import Stamp
from proba.table.preferences import PREFERENCES
from proba.table.refusal import Refusal
from proba.table.state import APP, Command, Table
from proba.ui.languages import LANGUAGES, choose_language
from proba.ui.roll.reading import Reading
from proba.ui.roll.settling import settle
from proba.ui.roll.state import RollState
from proba.ui.typed_inputs import TypedInputs

if TYPE_CHECKING:
    from proba.ui.parcels import Arrival, Parcel

HISTORY_PAGE = 50


class World(NamedTuple):
    """What comes from outside. Tests bring their own."""

    backend: Backend
    translator: Callable[[str], Translator]  # of a language
    roll: Callable[[Sequence[int]], Faces]
    now: Callable[[], int]  # milliseconds since 1970
    new_id: Callable[[], str]
    report: Callable[[Exception], None]  # tells a developer of a fault in our code


class Device(NamedTuple):
    """What the page says of itself with each event."""

    wide: bool = False
    tall: bool = True
    patches: bool = False  # it keeps what it shows of an element that is marked `data-same`
    page: str = ""  # its address, up to the query
    languages: Sequence[str] = ()
    can: Sequence[str] = ()  # of "share", "share_files", "vibrate" and "keep_awake"
    evicts: bool = False  # a WebKit tab, whose storage may go after seven days
    decimal_comma: bool = False
    used: int = 0  # characters in localStorage, other sites' too


class Undoable(NamedTuple):
    """Something just taken off a sheet, and the command that puts it back."""

    name: str
    restore: Command


class Session:
    def __init__(self, world: World) -> None:
        self.world = world
        self.device = Device()
        self.store = Store(world.backend)
        self._draft_store = DraftStore(world.backend, self.store.damaged)
        game, drafts = self._draft_store.load()
        self.roll = RollState(game or next(iter(registry.PACKAGES)), drafts)
        self._stored_drafts = (self.roll.game, self.roll.drafts)
        self._translators: dict[str, Translator] = {}

        self.screen = "roll"
        self.subject = ""  # the rest of the route: a character's id, a rule
        self.notice: str | None = None  # something went wrong
        self.status: str | None = None  # something went right
        self.announcement = ("", "")  # for screen readers: a new id each time, and the words
        self.inputs = TypedInputs()
        self.regions = Regions()
        self.last_tap = ("", 0.0)
        self.just_rolled: str | None = None
        self.unfolded: set[str] = set()
        self.history_rows = HISTORY_PAGE
        self.history_filter = ""
        self.removed: Undoable | None = None
        self.parcel: Parcel | None = None
        self.arrival: Arrival | None = None
        self.has_exported = False
        self.has_heard_of_space = False

    @property
    def table(self) -> Table:
        return self.store.table

    def preference(self, name: str) -> Any:
        return self.table.settings.get(APP, {}).get(name, PREFERENCES[name].default)

    @property
    def language(self) -> str:
        chosen: str = self.preference("language")
        return chosen if chosen in LANGUAGES else choose_language(self.device.languages)

    @property
    def text(self) -> Translator:
        language = self.language
        if language not in self._translators:
            self._translators[language] = self.world.translator(language)
        return self._translators[language]

    def stamp(self, after: int = 0) -> Stamp:
        """An entry is always later than one that it follows from, whatever the clock has done."""
        return Stamp(self.world.new_id(), max(self.world.now(), after))

    def read(self) -> Reading:
        """The Roll screen's form."""
        return self.roll.read(self.table)

    def settle(self) -> None:
        """Hand what the forms hold for the settings, the scene and the sheets to those."""
        for game in self.roll.rules:
            self.roll = self.roll.with_rules(
                game, self._settled(self.roll.read_rules(game, self.table))
            )
        if (draft := self._settled(self.read())) != self.roll.draft:
            self.roll = self.roll.edited(draft)

    def _settled(self, reading: Reading) -> Draft:
        draft, commands = settle(reading)
        for command in commands:
            with suppress(Refusal):  # another tab has just deleted that character
                self.store.apply(command)
        return draft

    def save(self) -> None:
        """Store the settings and the forms. A form with text that is not valid has to wait."""
        self.settle()
        drafts, reading = (self.roll.game, self.roll.drafts), self.read()
        is_readable = reading.invalid.isdisjoint(reading.errors)
        if drafts != self._stored_drafts and is_readable and self.store.trouble != "newer":
            self._draft_store.save(*drafts)
            self._stored_drafts = drafts
