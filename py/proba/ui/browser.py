"""The only module that touches the browser: localStorage, Intl and the page's bridge."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import create_proxy, is_none, to_js

from proba.storage.backend import StorageError


class LocalStorage:
    def get(self, key: str) -> str | None:
        with _as_storage_error():
            text = window.localStorage.getItem(key)
        return None if is_none(text) else str(text)

    def set(self, key: str, text: str) -> None:
        with _as_storage_error():
            window.localStorage.setItem(key, text)

    def remove(self, key: str) -> None:
        with _as_storage_error():
            window.localStorage.removeItem(key)


@contextmanager
def _as_storage_error() -> Iterator[None]:
    try:
        yield
    except JsException as error:
        raise StorageError("full" if error.name == "QuotaExceededError" else "blocked") from error
    except AttributeError as error:  # some web views have null for localStorage
        raise StorageError("blocked") from error


class IntlFormats:
    def __init__(self, language: str) -> None:
        intl = window.Intl
        self._plurals = intl.PluralRules.new(language)
        self._days = intl.DateTimeFormat.new(language, to_js({"dateStyle": "full"}))
        self._clock = intl.DateTimeFormat.new(
            language, to_js({"timeStyle": "short", "hourCycle": "h23"})
        )

    def plural(self, count: int) -> str:
        return str(self._plurals.select(count))

    def day(self, time: int) -> str:
        return str(self._days.format(float(time)))

    def clock(self, time: int) -> str:
        return str(self._clock.format(float(time)))


def report(error: Exception) -> None:
    from traceback import format_exception

    window.console.error("".join(format_exception(error)))


def connect(handle: Callable[[str], str]) -> None:
    """Hand the page its event handler. The bridge draws the first screen before it returns."""
    window.proba.connect(create_proxy(handle))
    document.documentElement.setAttribute("data-ready", "")
