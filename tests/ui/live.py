"""Tabs at a live table, with a relay in memory that can drop, repeat and reorder."""

import json
from random import Random

from proba.campaign.fight import turns
from proba.campaign.journal.chunks import oldest_first
from proba.campaign.journal.entries import Roll
from proba.live.connection import RoomState
from proba.ui.play.actions import read_form
from tests.seeding import branch
from tests.ui.fights import Fighter, war_party


class Relay:
    """As MQTT does, it hands each message to everyone on its table, and keeps a retained one."""

    def __init__(self):
        self.random = Random(branch())
        self.tabs, self.retained, self.in_flight, self.log = [], {}, [], []
        self.drops = self.repeats = self.delays = 0

    def publish(self, key, phone, text, retain, to="", sealing=""):
        """A message `to` one phone can be read only with the key that it was sealed for."""
        key = (to, sealing) if to else key
        self.log.append((phone, text))
        if self.random.random() < self.drops:
            return
        if retain:
            self.retained[key, phone] = text
        for tab in (tab for tab in self.tabs if tab.is_online and tab.can_read(key)):
            copies = 2 if self.random.random() < self.repeats else 1
            self.in_flight += [(tab, key, [phone, text, False])] * copies

    def deliver(self):
        """One round: some of what is in flight, in any order."""
        flying, self.in_flight = self.in_flight, []
        self.random.shuffle(flying) if self.delays else None
        by_tab = {}
        for tab, key, message in flying:
            if self.random.random() < self.delays:
                self.in_flight.append((tab, key, message))
            elif self.random.random() >= self.drops and tab.can_read(key):
                by_tab.setdefault(tab, []).append(message)
        for tab, heard in by_tab.items():
            tab.report(heard=heard) if tab.is_online else None

    def settle(self):
        for _ in range(50):
            if not self.in_flight:
                return self
            self.deliver()
        raise AssertionError("the phones never fall silent")

    def tick(self, times=1):
        for _ in range(times):
            for tab in self.tabs:
                tab.report(is_tick=True)
            self.settle()
        return self

    def restart(self):
        for tab in self.tabs:
            tab.go_offline()
        self.retained, self.in_flight = {}, []
        for tab in self.tabs:
            tab.go_online()
        return self


def _name_of(line):
    return line.get("phone", ""), line.get("epoch", 0)


class LiveTab(Fighter):
    """It does what relay.js does. With `is_prompt`, all messages arrive before the next tap."""

    def __init__(self, relay, backend=None, *, is_online=True, **device):
        self.relay, self.line = relay, {}
        self.is_online, self.leads, self.is_prompt = is_online, True, True
        relay.tabs.append(self)
        super().__init__(backend=backend, **device)

    def send(self, action, args=None, **event):
        super().send(action, args, **event)
        self._follow()
        self.report()
        return self._settled()

    def _settled(self):
        self.relay.settle() if self.is_prompt else None
        return self

    def _follow(self):
        old, self.line = self.line, self.reply.get("live", {})
        if _name_of(old) != _name_of(self.line):
            if old.get("phone") and self.line.get("farewell") and self.is_online:
                self.relay.publish(old["key"], old["phone"], self.line["farewell"], True)
            self._connect()

    def _connect(self):
        if self.is_online:
            kept = self.relay.retained.items()
            heard = [[phone, text, True] for (key, phone), text in kept if self.can_read(key)]
            self.report(is_new_line=True, heard=heard)

    def can_read(self, key):
        line = self.line
        return bool(line.get("phone")) and key in (
            line["key"],
            (line["phone"], line["keys"]["sealing"]),
        )

    def report(self, **news):
        line = self.line
        if not line.get("phone"):
            return self
        status = "connected" if self.is_online else "unreachable"
        news = {
            "phone": line["phone"],
            "epoch": line["epoch"],
            "status": status,
            "leads": self.leads,
            **news,
        }
        reply = json.loads(self.app.exchange(json.dumps(news)))
        for message in reply["send"]:
            self.relay.publish(line["key"], line["phone"], **message)
        self.was_redrawn = not reply.get("quiet")
        if self.was_redrawn:
            self.reply = reply
            vars(self).pop("page", None)
            self._follow()
        return self

    def go_offline(self):
        self.is_online = False
        return self.report()

    def go_online(self):
        self.is_online = True
        self._connect()
        return self._settled()

    def close(self):
        self.is_online = False
        self.relay.tabs.remove(self)

    def reloaded(self):
        is_online = self.is_online
        self.close()
        return LiveTab(self.relay, self.backend, is_online=is_online, **self.device)

    def throws_next(self, *dice):
        """For what a message from another phone makes this one roll."""
        self.next_dice = dice or None
        return self

    def host(self):
        return self.visit("#/table").use("#host")

    @property
    def invitation(self):
        return "#" + self.page.select_one("a#invitation")["href"].partition("#")[2]

    def join(self, invitation):
        return self.visit(invitation).use("#join")

    @property
    def room(self):
        return self.app.ctx.get(RoomState)

    @property
    def rolls(self):
        return [entry for entry in oldest_first(self.campaign.journal) if isinstance(entry, Roll)]

    @property
    def notice(self):
        return self.text("#live-notice")

    @property
    def heard(self):
        """The rows from other phones, newest first."""
        return [row.words for row in self.in_sight("[data-remote-entry]")]

    def answer(self, *dice):
        """A request that is on the form is the gold button's, and any other is the bar's."""
        if not self.in_sight("#request") or read_form(self.app.ctx).question == "withdrawn":
            self.next_dice = dice or None
            return self.use("#live-answer")
        form = read_form(self.app.ctx)
        is_one_tap = form.model.defends_at_once and not self.in_sight("#pad")
        is_attack = form.setup.request.kind == "attack" and form.attempts
        return self.roll(*dice) if is_attack and (is_one_tap or not form.attempts[0].dice) else self

    def call(self, skill, difficulty=None, *, secret=False, without=()):
        self.visit("#/table").use("#open-call").choose("#call-skill", skill)
        if difficulty:
            self.enter("#call-difficulty", str(difficulty))
        if secret:
            self.use("#call-is_secret")
        for name in without:
            self.use(f"[data-asked='{name}']")
        return self.use("#send-call")


def gather(*names, **device):
    """A GM with the guards and copies of everyone, and a phone on the Roll screen for each name."""
    relay = Relay()
    gm = LiveTab(relay, **device).arm(names[0] if names else "Réka", war_party()).host()
    players = [LiveTab(relay).arm(name).join(gm.invitation).visit("#/roll") for name in names]
    return gm, *players


def fight(*names, defender_rolls=False, **device):
    gm, *players = gather(*names, **device)
    for tab in (gm, *players) if defender_rolls else ():
        tab.switch("defender_rolls")
    gm.visit("#/table")
    game = players[0].campaign.find(players[0].room.shown[0]).game if players else "2d6"
    everyone = [sheet.id for sheet in turns.bystanders(gm.campaign, game)]
    gm.use("#open-fight").send("fight.join", {"who": everyone})
    return gm, *players
