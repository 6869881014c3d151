"""A browser tab without the browser: sends the events that the bridge would, and reads the HTML."""

import json
from base64 import b64encode
from fractions import Fraction
from functools import cached_property
from random import Random

from proba import registry
from proba.campaign.journal.chunks import newest_first
from proba.core.dice import roll
from proba.ui.app import App
from proba.ui.context import Environment
from proba.ui.shared.links import write_fields
from tests.fakes import NOW, MemoryBackend
from tests.seeding import branch
from tests.ui.element import parse
from tools.headless import translator
from tools.paths import ROOT

PAGE = "https://example.org/proba/"
RELAY = "ws://127.0.0.1:1/mqtt"
PARTY = ROOT / "tests/cases/party.json"


_ROLLING = ("play.roll", "play.take_offer")


def _raise(error):
    raise error


def write_link(check):
    """A link for exactly this check: it spells out the settings and the player's own numbers."""
    model, values = registry.game(check.game).form, vars(check)
    spelled_out = {*check.to_dict(), *check.settings, *model.own_numbers}
    given = {name: values[name] for name in spelled_out & values.keys() if values[name] is not None}
    return write_fields("roll", check.game, given | model.switches(values))


def sending(action, **args):
    """A selector for the controls that send that action with at least these arguments."""
    pairs = (json.dumps({name: value}, separators=(",", ":"))[1:-1] for name, value in args.items())
    return f"[data-action='{action}']" + "".join(f"[data-args*='{pair}']" for pair in pairs)


class Tab:
    def __init__(self, link="", backend=None, report=_raise, **device):
        self.device = {"page": PAGE, "relays": [RELAY], "can": ["encrypt"], **device}
        self.backend = backend or MemoryBackend()
        self.next_dice = None
        self.now = NOW
        self.tick = 0  # how far the clock moves each time that it is read
        self.pieces, self.is_paused, self.is_working = [], False, False
        self._ids = ids = Random(branch())
        self.app = App(
            Environment(
                self.backend,
                translator,
                roll=self._throw,
                now=self._read_clock,
                new_id=lambda: ids.randbytes(6).hex(),
                report=report,
            )
        )
        self.open(link)

    def _throw(self, dice):
        """The given faces in turn: a check's, and then its damage's. After them, any."""
        if not (self.next_dice and dice):
            return roll(dice)
        faces, self.next_dice = self.next_dice[: len(dice)], self.next_dice[len(dice) :]
        return faces

    def _read_clock(self):
        self.now += self.tick
        return self.now

    def send(self, action, args=None, **event):
        self.now += 1000
        whole = event | {"action": action, "args": args or {}, "device": self.device}
        reply = json.loads(self.app.handle(json.dumps(whole)))
        if reply.get("needs_keys"):
            return Tab.send(self, action, args, **event | {"value": self.new_keys()})
        assert not (self.next_dice and action in _ROLLING), f"{self.next_dice} were not thrown"
        self.next_dice = None
        if "piece" in reply:
            self.pieces[reply["piece"]["number"] :] = [reply["piece"]["text"]]
        self.later = reply.get("later")
        if reply.get("quiet"):
            return self.work_on()
        self.reply = reply
        vars(self).pop("page", None)
        if file := reply.get("download"):
            self.download = file | {"text": "".join([*self.pieces[: file["after"]], file["text"]])}
            if "afterwards" in reply:
                return self.send(reply["afterwards"])
        if self.later == 0:
            return self.work_on()
        return self.visit(self.reply["go"]) if "go" in self.reply else self

    def new_keys(self):
        """The page's are real. Python only keeps them."""
        names = ("phone", "verifying", "signing", "sealing", "opening")
        return json.dumps({name: self._ids.randbytes(16).hex() for name in names})

    def work_on(self):
        """Finish long work, unless the test wants to do something in the middle of it."""
        if not (self.is_paused or self.is_working):
            self.is_working = True
            while self.later == 0:
                self.send("shared.proceed")
            self.is_working = False
        return self

    def idle(self):
        """Leave the page alone for as long as it asks to come back."""
        while self.later is not None:
            self.send("shared.proceed")
        return self

    @cached_property
    def page(self):
        return parse(self.reply["html"])

    def visit(self, address, *, returning=False):
        return self.send("navigation.visit", {"address": address, "returning": returning})

    def open(self, link):
        return self.visit(f"#/roll?{link}")

    def reloaded(self):
        return Tab(backend=self.backend, **self.device)

    def in_sight(self, selector):
        return [element for element in self.page.select(selector) if not element.is_hidden]

    def use(self, control, **event):
        if isinstance(control, str):
            (control,) = self.in_sight(control)
        if control.tag == "a":
            return self.visit(control["href"], returning=control.get("id") == "back")
        is_checkbox, around = control.get("type") == "checkbox", list(control.iterancestors())
        panel = next((box for box in around if "panel" in box.get("class", "").split()), None)
        form = next((box for box in around if "data-game" in box), None)
        described = {
            "input": control.get("data-input", control.get("id", "")),
            "value": str(int("checked" not in control))
            if is_checkbox
            else control.get("value", ""),
            "panel": panel and panel["id"].removeprefix("panel-"),
            "game": form and form["data-game"],
        }
        action = control.get("data-action") or control["data-edit"]
        return self.send(action, json.loads(control.get("data-args", "{}")), **described | event)

    def tap(self, words, *dice):
        """Use the one button, link or labelled box that has these words or starts with them."""
        self.next_dice = dice or None
        named = [
            (found.get("aria-label", found.words), found.select_one("input") or found)
            for found in self.in_sight("button, a, label:has(input)")
        ]
        (control,) = [element for name, element in named if name == words] or [
            element for name, element in named if name.startswith(words)
        ]
        return self.use(control)

    def choose(self, selector, words):
        (option,) = [
            element for element in self.page.select(f"{selector} option") if element.text == words
        ]
        return self.use(selector, value=option["value"])

    def enter(self, selector, text):
        """Type into an input that is no field of the check, and leave it."""
        return self.use(selector, value=text, typing=True).use(selector, value=text)

    def example(self, game):
        """The example with no weapon and no health, so that a roll is only a roll."""
        store = self.app.ctx.store
        self.visit("#/characters").use(sending("characters.add_example", game=game))
        added = store.campaign.characters[-1]
        plain = added._replace(
            skills=tuple(skill._replace(damage="") for skill in added.skills),
            counters=(),
            damage_counter=None,
            points={key: amount for key, amount in added.points.items() if key != "health"},
        )
        store.apply(lambda campaign: campaign.with_character(plain))
        return self.send("navigation.refresh")

    def party(self, name="Réka"):
        """Take in three full-size characters, and roll as one of them."""
        self.open_file(PARTY.read_bytes()).use("#take-in")
        return self.visit("#/characters").use(f"[data-play='{name}']")

    def skill(self, name):
        return self.use(f"#picks [data-skill='{name}']")

    def panel(self, name):
        """Open a panel, by way of the button that opens its group."""
        for opener in ("#open-add", "#open-against"):
            if not self.in_sight(f"#tab-panel-{name}"):
                self.use(opener)
                if not self.in_sight(".tabs"):
                    self.use(opener)
        return self.use(f"#tab-panel-{name}")

    def against(self, character, skill):
        self.panel("rival").use(self.named("#rivals .cell", character))
        return self.use(self.named("#role-rival .cell", skill))

    def helped_by(self, skill):
        return self.panel("support").use(self.named("#role-support .cell", skill))

    def named(self, selector, name):
        (found,) = [
            element
            for element in self.in_sight(selector)
            if element.select_one("span").text == name
        ]
        return found

    def save(self, name):
        return self.panel("tools").enter("#save-name", name).use("#save")

    def switch(self, name):
        """Flip a rule on the Rules screen."""
        (game,) = (
            game for game in registry.PACKAGES if name in registry.game(game).check_class.settings
        )
        return self.visit(f"#/rules/{game}").use(f"[name={name}]").visit("#/roll")

    def throw(self, *faces):
        for face in faces:
            self.use(f"#key-{face}")
        return self

    @property
    def last(self):
        return self.campaign.journal[-1]

    @property
    def rolled(self):
        return self.rolls[-1]

    @property
    def rolls(self):
        return [entry for entry in newest_first(self.campaign.journal) if entry.kind == "roll"][
            ::-1
        ]

    def rows(self):
        """What the history's rows say, newest first."""
        return [row.words for row in self.history().in_sight("[data-entry] > .entry > button")]

    def history(self):
        """With every fight unfolded."""
        self.visit("#/history")
        while folded := self.in_sight(".fought > .entry > [aria-expanded=false]"):
            self.use(folded[0])
        return self

    def unfold(self, words):
        """Open the oldest row of the history that has these words."""
        rows = self.history().in_sight("[data-entry] > .entry > button")
        row = [row for row in rows if words in row.words][-1]
        return self if row["aria-expanded"] == "true" else self.use(row)

    @property
    def chips(self):
        """Those that are folded away too."""
        return " | ".join(chip.words for chip in self.page.select("#chips .in-force:not(.counter)"))

    @property
    def in_force(self):
        """The fields that the page names as shaping the next roll, as a link would give them."""
        fields = {}
        for hook in self.page.select("#in-force [data-field]"):
            fields.setdefault(hook["data-field"], []).append(hook["data-value"])
        return {name: ",".join(sorted(set(values))) for name, values in fields.items()}

    def open_file(self, content, name=""):
        content = content.encode() if isinstance(content, str) else content
        self.visit("#/arrivals")
        value = b64encode(content).decode()
        return self.send("sharing.open_file", {"name": name}, size=len(content), value=value)

    def export(self):
        """The text of a backup."""
        return self.visit("#/settings").use("#export").download["text"]

    def paste(self, text):
        return self.visit("#/arrivals").use("#open-pasted", value=text)

    @property
    def campaign(self):
        return self.app.ctx.campaign

    def type(self, name, text, *, leave=True):
        self.use(f"input[name={name}]" if name.isidentifier() else name, value=text, typing=True)
        return self.send("navigation.refresh") if leave else self

    def roll(self, *dice):
        self.next_dice = dice or None
        return self.send("play.roll")

    def text(self, selector):
        return " | ".join(element.words for element in self.in_sight(selector))

    def value(self, name):
        control = self.page.select_one(f"input[name={name}]")
        return "checked" in control if control.get("type") else control["value"]

    @property
    def alerts(self):
        return self.text("[role=alert]")

    @property
    def odds(self):
        found = self.page.select("#odds [data-outcome]")
        return {segment["data-outcome"]: Fraction(segment["data-chance"]) for segment in found}
