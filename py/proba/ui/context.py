"""One open tab: the Context that actions change, and the frozen Page that views draw."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar, cast

from proba.campaign.journal.entries import Entry, Stamp
from proba.campaign.state import Campaign, Command
from proba.core.dice import Faces
from proba.core.fields import LAST_TIME
from proba.markup import Translator
from proba.storage.backend import LOW_ON_SPACE, Backend, Trouble
from proba.storage.drafts import DraftStore
from proba.storage.phone import Phone
from proba.storage.shelf import Label, Shelf, read_shelf
from proba.storage.store import Store
from proba.ui.events import Event
from proba.ui.languages import LANGUAGES, choose_language

State = TypeVar("State")


class Environment(NamedTuple):
    """What comes from outside. Tests bring their own."""

    backend: Backend
    translator: Callable[[str], Translator]  # of a language
    roll: Callable[[Sequence[int]], Faces]
    now: Callable[[], int]  # milliseconds since 1970
    new_id: Callable[[], str]
    report: Callable[[Exception], None]  # tells a developer of a fault in our code


class Route(NamedTuple):
    screen: str = "roll"
    subject: str = ""  # the rest of the address: a character's id, a rule


class Page(NamedTuple):
    """All that a view may read."""

    text: Translator
    phone: Phone
    trouble: Trouble | None
    damaged: tuple[str, ...]  # the names of the damaged copies
    overruled: bool
    is_low_on_space: bool
    event: Event  # the one that this page answers
    now: int
    states: Mapping[type, Any]
    report: Callable[[Exception], None]
    shelf: Shelf

    @property
    def campaign(self) -> Campaign:
        return self.phone.campaign

    def get(self, kind: type[State]) -> State:
        return cast("State", self.states.get(kind) or kind())

    def only(self, *kinds: type, has_history: bool = True) -> "Page":
        """With no clock and no other state, as the argument of a region that reads no more."""
        states: dict[type, Any] = {kind: self.get(kind) for kind in kinds}
        if has_history:
            return self._replace(event=self.event._replace(action=""), now=0, states=states)
        phone = self.phone._replace(campaign=self.campaign._replace(journal=()))
        return self._replace(
            phone=phone, event=Event("", device=self.event.device), now=0, states=states
        )


class Context:
    """Features keep their own frozen states here, by class, so this knows none of them."""

    def __init__(self, env: Environment) -> None:
        self.env = env
        self.event = Event("")
        self._translator = cache(env.translator)
        self._states: Mapping[type, Any] = {}
        self.open_campaign(read_shelf(env.backend))

    def open_campaign(self, shelf: Shelf) -> None:
        """The one that is in play there. Nothing but the screen outlasts the change."""
        self.shelf = shelf
        self.backend = shelf.backend_of(self.env.backend, shelf.in_play)
        self.store = Store(self.backend, self.env.now)
        self.drafts = DraftStore(self.backend, self.store.damaged)
        self._states = {Route: self.get(Route)}

    def sync(self) -> None:
        """With what other tabs have stored. This one keeps its campaign, while that is there."""
        shelf, own = read_shelf(self.env.backend), self.shelf.in_play.id
        was_first = own == self.shelf.first
        own = shelf.first if was_first else own  # it may have been given an id
        if shelf.find(own) and was_first == (own == shelf.first):
            self.shelf = shelf._replace(current=own)
            self.store.sync()
        elif not self.store.trouble:
            self.open_campaign(shelf)

    def store_of(self, label: Label) -> Store:
        if label.id == self.shelf.in_play.id:
            return self.store
        return Store(self.shelf.backend_of(self.env.backend, label), self.env.now)

    def get(self, kind: type[State]) -> State:
        """The state of that class that was last put, or else its defaults."""
        return cast("State", self._states.get(kind) or kind())

    def put(self, state: object) -> None:
        self._states = {**self._states, type(state): state}

    @property
    def campaign(self) -> Campaign:
        return self.phone.campaign

    @property
    def phone(self) -> Phone:
        """What is stored, with what is known of the other phones at a live table."""
        phone, remote = self.store.phone, self.store.remote
        return (
            phone._replace(campaign=phone.campaign._replace(remote=remote))
            if any(remote)
            else phone
        )

    @property
    def language(self) -> str:
        chosen = self.store.phone.preferences.language
        return chosen if chosen in LANGUAGES else choose_language(self.event.device.languages)

    @property
    def text(self) -> Translator:
        return self._translator(self.language)

    @property
    def now(self) -> int:
        """As a time that can be stored, however the clock is set."""
        return _storable(self.env.now())

    def stamp(self, after: int = -1) -> Stamp:
        """For a new entry. `after` keeps it in order even if the clock has been set back."""
        return Stamp(self.env.new_id(), _storable(max(self.env.now(), after + 1)))

    def edit(self, command: Command, stamp: Stamp | None = None) -> tuple[Entry, ...]:
        """Change a sheet or the scene, with an entry for that."""
        from proba.campaign.journal.edits import edit

        return self.store.record(partial(edit, stamp=stamp or self.stamp(), command=command))

    def page(self) -> Page:
        store, env = self.store, self.env
        stored = self.phone, store.trouble, store.damaged.names, store.overruled
        is_low = store.usage.is_low or self.event.device.used > LOW_ON_SPACE
        return Page(
            self.text, *stored, is_low, self.event, self.now, self._states, env.report, self.shelf
        )


def _storable(time: int) -> int:
    return min(max(time, 0), LAST_TIME)
