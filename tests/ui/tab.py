"""A browser tab without the browser: sends the events that the bridge would, and reads the HTML."""

import json
from fractions import Fraction
from functools import cached_property
from itertools import count

from bs4 import BeautifulSoup

import proba
from proba.ui.app import App
from proba.ui.session import World
from tests.fakes import NOW, TEXT, MemoryBackend

_ids = count()


def _raise(error):
    raise error


class Tab:
    def __init__(self, link="", backend=None, report=_raise):
        self.backend = backend or MemoryBackend()
        self.next_dice = None
        self.now = NOW
        self.app = App(
            World(
                self.backend,
                TEXT,
                resolve=lambda check: proba.resolve(check, self.next_dice),
                now=lambda: self.now,
                new_id=lambda: f"new{next(_ids)}",
                report=report,
            )
        )
        self.open(link)

    def send(self, **event):
        self.reply = json.loads(self.app.handle(json.dumps(event)))
        vars(self).pop("page", None)
        return self

    @cached_property
    def page(self):
        return BeautifulSoup(self.reply["html"], "html.parser")

    def visit(self, address):
        return self.send(action="visit", hash=address)

    def open(self, link):
        return self.visit(f"#/roll?{link}")

    def reloaded(self):
        return Tab(backend=self.backend)

    def in_sight(self, selector):
        return [
            element
            for element in self.page.select(selector)
            if not any(box.has_attr("hidden") for box in (element, *element.parents))
        ]

    def use(self, control, **event):
        if isinstance(control, str):
            (control,) = self.in_sight(control)
        data = {key[5:]: value for key, value in control.attrs.items() if key.startswith("data-")}
        if game := control.find_parent(attrs={"data-game": True}):
            data["game"] = game["data-game"]
        if panel := control.find_parent(class_="panel"):
            data["within"] = panel["id"].removeprefix("panel-")
        if control.name == "input":
            data |= {"action": data.get("edit", "edit"), "name": control["name"]}
            data |= {"value": control["value"], "checked": not control.has_attr("checked")}
        return self.send(**data | event)

    def type(self, name, text, *, leave=True):
        self.use(f"input[name={name}]" if name.isidentifier() else name, value=text, typing=True)
        return self.send(action="refresh") if leave else self

    def roll(self, *dice):
        self.next_dice = dice or None
        return self.send(action="roll")

    def text(self, selector):
        return " | ".join(
            " ".join(found.get_text(" ").split()) for found in self.in_sight(selector)
        )

    def value(self, name):
        control = self.page.select_one(f"input[name={name}]")
        return control.has_attr("checked") if control.get("type") else control["value"]

    @property
    def alerts(self):
        return self.text("[role=alert]")

    @property
    def odds(self):
        found = self.page.select("#odds [data-outcome]")
        return {segment["data-outcome"]: Fraction(segment["data-chance"]) for segment in found}
