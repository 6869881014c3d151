"""Wires dice, clock, storage and page together. PyScript runs this."""

import gc
import os
import time

from proba.core.dice import roll
from proba.markup.text import Translator
from proba.ui import browser
from proba.ui.app import App
from proba.ui.context import Environment
from proba.ui.languages import read_catalogue


def translator(language: str) -> Translator:
    return Translator(read_catalogue("locales", language), browser.IntlFormats(language))


env = Environment(
    backend=browser.LocalStorage(),
    translator=translator,
    roll=roll,
    now=lambda: time.time_ns() // 1_000_000,
    new_id=lambda: os.urandom(6).hex(),
    report=browser.report,
)
app = App(env)
browser.connect(app.handle, app.exchange)
app.ctx.store.propose_origin()

gc.freeze()  # or the first collection would scan all that the start made
gc.enable()
