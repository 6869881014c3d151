"""Every control on every screen, in up to three tabs, with reloads, imports and full storage."""

import json
import re
from collections import Counter
from random import Random

import pytest

from proba.campaign.imports.differences import compare
from proba.campaign.journal.chunks import oldest_first
from proba.storage import chunk_text, chunks, store
from proba.storage.backend import CHUNK_PREFIX, FORM_KEY
from proba.storage.backup import write_backup
from proba.ui.bin.state import Emptying
from proba.ui.play.actions import dice, pad
from proba.ui.routes import SCREENS
from proba.ui.settings import actions as settings
from proba.ui.sharing.state import PendingImport
from tests.soak import times
from tests.ui import promises
from tests.ui.fights import FUMBLES, war_party
from tests.ui.tab import PARTY, Tab

STEPS = 400
ANY_CONTROL = ":is([data-action], [data-edit], a[href^='#']):not([disabled]):not(#file)"
CONTROLS = f"{ANY_CONTROL}:not(#new-campaign)"  # the promises are about one campaign
TEXTS = ["", "0", "1", "2", "3", "15", "+2", "−1", "x", "Lock", "lock", "<b>Åse", "2K6-t20"]
LINES = ["Bow ÜGY 2 1d6", "Styrke 2", "Sverd, Mot, kyndig\nRun INT 3\n?"]
# What follows a roll is on screen only briefly, and is where the promises are hardest to keep.
FAVOURED = ("play.take_offer", "play.undo", "play.correct", "bin.", "link sheet", "link bin")
LINKS = ("call?game=2d6&difficulty=18", "roll?game=2d6&activity=magic&spell_level=3&untrained=1")
ROOM = 400_000
REKA = json.loads(PARTY.read_bytes())["characters"][0]["id"]


class Monkey:
    def __init__(self, random, tab_count, monkeypatch):
        self.random, self.used, self.thrown = random, Counter(), {}
        self.inventory, self.files = promises.Inventory(), [PARTY.read_text("utf-8")]
        self.finish = dice.finish
        for module in (dice, pad):
            monkeypatch.setattr(module, "finish", self.noting_dice)
        first = Tab(can=["share", "vibrate"], wide=tab_count == 2, used=2_200_000)
        for _ in range(52 * (tab_count == 3)):  # more than a page
            first.roll()
        first.example("d20").party().save("Lock").roll().visit(f"#/sheet/{REKA}").tap("Bow ")
        first.tap("Remove: Bow").visit("#/roll").panel("tools")
        first.backend.data[FORM_KEY] = first.backend.data[FORM_KEY][:-2]  # some damage to tell of
        self.backend, self.clock = first.backend, first.now
        self.tabs = [
            self.loaded(first),
            *(self.loaded(first.reloaded()) for _ in range(tab_count - 1)),
        ]

    def loaded(self, tab):
        """With dice whose faces often lead to follow-ups."""
        random = self.random
        tab.app.ctx.env = tab.app.ctx.env._replace(
            roll=lambda dice: tuple(
                random.choice([1, 1, n // 2, random.randint(1, n)]) for n in dice
            )
        )
        return tab

    def noting_dice(self, ctx, pending, thrown, own_dice):
        ctx.store.sync()
        known = {entry.id for entry in oldest_first(ctx.campaign.journal)}
        effects = self.finish(ctx, pending, thrown, own_dice)
        made = (entry for entry in oldest_first(ctx.campaign.journal) if entry.id not in known)
        rows = [entry for entry in made if entry.kind in ("roll", "step")]
        if pending.is_formula:
            return effects
        if rows[0].kind == "roll" and rows[0].group and not rows[0].corrects:
            checks = (entry for entry in rows if entry.kind == "roll")
            assert thrown == tuple(face for entry in checks for face in entry.result.dice)
            self.thrown |= {entry.id: entry.result.dice for entry in rows}
        elif not isinstance(thrown, int):
            self.thrown[rows[0].id] = thrown
        return effects

    def step(self):
        at, chance = self.random.randrange(len(self.tabs)), self.random.random()
        tab = self.tabs[at]
        tab.now = self.clock
        if chance < 0.02:
            tab = self.tabs[at] = self.loaded(tab.reloaded())
        elif chance < 0.05:
            is_full = self.backend.quota < ROOM
            self.backend.quota = (
                ROOM if is_full else self.backend.used + self.random.choice([0, 900])
            )
        elif chance < 0.07:
            tab.open_file(self.random.choice(self.files))
        elif chance < 0.08:
            tab.visit(f"#/{self.random.choice([*SCREENS, *LINKS])}")
        elif chance < 0.11 or (chance < 0.2 and tab.in_sight("#roll")):
            self.use(tab, tab.in_sight("#roll")[0] if tab.in_sight("#roll") else back_to_roll(tab))
        else:
            self.use(tab, self.choose(tab.in_sight(CONTROLS)))
        self.clock = max(self.clock, tab.now) + 1000
        self.inventory.check(self.backend)

    def choose(self, controls):
        """A kind of control that has not been used, or else most likely one used little."""
        by_kind = {}
        for control in controls:
            by_kind.setdefault(kind_of(control), []).append(control)
        untried = [kind for kind in by_kind if not (self.used[kind] or kind.startswith("link"))]
        if untried:
            return self.random.choice(by_kind[self.random.choice(untried)])
        weights = [
            1 / (1 + self.used[kind]) ** (1 if kind.startswith(FAVOURED) else 2.5)
            for kind in by_kind
        ]
        return self.random.choice(*self.random.choices(list(by_kind.values()), weights))

    def use(self, tab, control):
        action, ctx = action_of(control), tab.app.ctx
        self.used[kind_of(control)] += 1
        ctx.store.sync()  # the table is looked at as it is, while the screen stays stale
        before, pending = ctx.store.phone.to_file(), ctx.get(PendingImport)
        chunks_before = {k: v for k, v in self.backend.data.items() if k.startswith(CHUNK_PREFIX)}
        if action == "bin.empty":
            self.inventory.give_up(item for item in before.bin if item.id in ctx.get(Emptying).ids)
        if action == "settings.have_file":
            self.inventory.give_up_rolls(tab.backup)
        self.send(tab, control)
        after = ctx.store.phone.to_file()
        is_run = self.inventory.give_up_run(before, after)
        if action == "settings.export":
            tab.backup = tab.download["text"]
            assert tab.backup == write_backup(after)
            promises.restores_exactly(tab.backup, ROOM)
            self.files.append(tab.backup)
        if action == "sharing.confirm_import" and pending.campaign:
            answers = compare(before, pending.campaign).usual_answers | pending.answers
            promises.import_keeps_what_was_kept(before, after, answers)
            assert chunks_before.items() <= self.backend.data.items()
        elif action.startswith(("roll.", "shared.", "table.", "dice.", "session.")):
            known = {entry.id for entry in oldest_first(before.journal)}
            made = [entry for entry in oldest_first(after.journal) if entry.id not in known]
            if not is_run:
                promises.undo_is_exact(before, after, made)
            promises.dice_stay_rolled(before, after, made)
        promises.each_die_counts_once(after.journal, self.thrown)
        if action.endswith((".undo", ".roll", ".take_offer")):
            promises.rows_agree(after)

    def send(self, tab, control):
        if control.tag == "select":
            tab.use(control, value=self.random.choice(control.select("option"))["value"])
        elif control.tag == "input" and control.get("type", "text") == "text":
            tab.use(control, value=self.random.choice(TEXTS))
            for button in tab.in_sight(f"#{control.get('data-enter')}"):
                self.use(tab, button)
        elif control.tag == "textarea" and action_of(control).startswith("characters."):
            tab.use(control, value=self.random.choice([*TEXTS[:2], *LINES]))
            for button in tab.in_sight(f"#{control.get('data-enter')}"):
                self.use(tab, button)
        elif control.get("id") in ("table-text", "preview-table"):
            tab.use(control, value=self.random.choice([FUMBLES, "1-3 a\n5-6 b"]))
        elif control.get("id") == "open-pasted":
            tab.use(control, value=self.random.choice(self.files))
        else:
            tab.use(control)

    def look_everywhere(self):
        """Every screen, and every row opened."""
        tab = self.tabs[0].reloaded()
        for screen in (
            *SCREENS,
            *(f"sheet/{character.id}" for character in tab.campaign.characters),
        ):
            tab.visit(f"#/{screen}")
        for row in tab.visit("#/history").in_sight("[data-entry] > div > button"):
            tab.send("shared.unfold", json.loads(row["data-args"]))
            tab.send("shared.unfold", json.loads(row["data-args"]))
        promises.restores_exactly(write_backup(tab.app.ctx.store.phone.to_file()), ROOM)


def back_to_roll(tab):
    return tab.in_sight("#tab-roll")[0]


def action_of(control):
    return control.get("data-action") or control.get("data-edit") or "link"


def kind_of(control):
    """Its action, with the panel, the sort of row or the screen that it opens."""
    args = json.loads(control.get("data-args", "{}"))
    opens = args.get("panel") or args.get("element") or control.get("href", "")[2:]
    return f"{action_of(control)} {re.split('[-/]', opens)[0]}".strip()


@pytest.mark.slow
@pytest.mark.parametrize("run", range(times(1)))
def test_no_control_in_any_tab_breaks_a_promise_or_fails_to_draw(seed, run, monkeypatch):
    # Small chunks, so that a short evening has many, and threads that cross them.
    for module in (chunks, store):
        monkeypatch.setattr(module, "CHUNK_SIZE", 4)
        monkeypatch.setattr(module, "KEPT_IN_HEAD", 2)
    monkeypatch.setattr(chunk_text, "_LONGEST_THREAD_KEPT_WHOLE", 1)
    monkeypatch.setattr(settings, "ROLLS_KEPT", 5)
    monkeypatch.setattr("proba.ui.settings.alerts.ROLLS_KEPT", 5)
    monkey = Monkey(Random(f"{seed} {run}"), 3 - run % 3, monkeypatch)
    for _ in range(STEPS):
        monkey.step()
    monkey.look_everywhere()
    assert len(monkey.used) > 30


class FightingMonkey(Monkey):
    """It has weapons, wounds and a fight in each game, and keeps coming back to them."""

    def __init__(self, random, tab_count, monkeypatch):
        super().__init__(random, tab_count, monkeypatch)
        first, own_tables = self.tabs[0], {game: {"own_table": FUMBLES} for game in ("2d6", "d20")}
        first.open_file(write_backup(war_party()._replace(settings=own_tables))).use("#take-in")
        for name in random.sample(["Anna", "Liv"], 2):
            first.visit("#/characters").use(f"[data-play='{name}']").visit("#/table")
            if not first.in_sight("#join-all"):
                first.use("#open-more").use("[name=game]:not([checked])")
            first.use("#join-all").use("#open-torch").enter("#torch-minutes", "30")
        self.clock = first.now

    def loaded(self, tab):
        """With more hits, and as many of the worst and best rolls."""
        tab.app.ctx.env = tab.app.ctx.env._replace(
            roll=lambda dice: tuple(
                self.random.choice([1, 1, n // 2, n, n, self.random.randint(1, n)]) for n in dice
            )
        )
        return tab

    def step(self):
        tab, chance = self.random.choice(self.tabs), self.random.random()
        tab.now = self.clock
        if chance < 0.1 and not tab.in_sight("#screen-table"):
            tab.visit("#/table")
        elif chance < 0.5 and (
            controls := tab.in_sight("[data-offer], #next-turn, button.aim, #roll")
        ):
            self.use(tab, self.choose(controls))
            self.clock = max(self.clock, tab.now) + 1000
        else:
            super().step()


@pytest.mark.slow
@pytest.mark.parametrize("run", range(times(1)))
def test_nor_does_any_control_in_a_fight(seed, run, monkeypatch):
    monkey = FightingMonkey(Random(f"{seed} {run}"), 2 - run % 2, monkeypatch)
    for _ in range(STEPS):
        monkey.step()
    monkey.look_everywhere()
    assert len([kind for kind in monkey.used if kind.startswith("fight.")]) > 10


@pytest.mark.slow
@pytest.mark.parametrize("run", range(times(1)))
def test_nothing_done_in_one_campaign_changes_another(seed, run, monkeypatch):
    monkey = Monkey(random := Random(f"{seed} {run}"), 2, monkeypatch)
    monkey.tabs[0].visit("#/settings").use("#new-campaign").party()
    for _ in range(STEPS // 2):
        tab = random.choice(monkey.tabs)
        if random.random() < 0.15:
            tab.visit(random.choice(["#/campaigns", "#/settings", f"#/sheet/{REKA}"]))
        control, ctx = monkey.choose(tab.in_sight(ANY_CONTROL)), tab.app.ctx
        monkey.used[kind_of(control)] += 1
        before = {label: ctx.store_of(label).campaign for label in ctx.shelf.others}
        monkey.send(tab, control)
        if ctx.shelf.others and not action_of(control).startswith(("campaigns.", "sharing.")):
            assert all(
                ctx.store_of(label).campaign == before.get(label, ctx.store_of(label).campaign)
                for label in ctx.shelf.others
            )
    assert len([kind for kind in monkey.used if kind.startswith("campaigns.")]) > 3


def pad_asking(tab):
    tab.skill("Notice").panel("numbers").use("[value=magic]")
    return tab.use("#real-dice").throw(1, 1)


def exporting(tab):
    tab.tick, tab.is_paused = 200, True
    return tab.visit("#/settings").use("#csv-comma")


BRIEF_SCENES = {
    "the pad's question": pad_asking,
    "the pad's total": lambda tab: pad_asking(tab).use("#pad .solid"),
    "long work": exporting,
}


@pytest.mark.parametrize("scene", BRIEF_SCENES.values(), ids=BRIEF_SCENES)
def test_nor_does_a_control_of_a_scene_that_is_too_brief_for_chance_to_try(
    seed, scene, monkeypatch
):
    monkey = Monkey(Random(seed), 1, monkeypatch)
    stored, brief = dict(monkey.backend.data), f":is(#pad, #alert-job) {CONTROLS}"
    kinds = {kind_of(element) for element in scene(monkey.tabs[0].reloaded()).in_sight(brief)}
    for kind in sorted(kinds):
        monkey.backend.data, monkey.inventory = dict(stored), promises.Inventory()
        tab = scene(monkey.tabs[0].reloaded())
        monkey.inventory.check(monkey.backend)
        monkey.use(
            tab, next(element for element in tab.in_sight(brief) if kind_of(element) == kind)
        )
        monkey.inventory.check(monkey.backend)
    assert kinds
