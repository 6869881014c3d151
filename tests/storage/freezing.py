"""Play until every stored field is in use, and write this version's samples. Overwrites none.

PYTHONPATH=py .venv/bin/python -m tests.storage.freezing
"""

import json
from importlib import import_module
from random import Random

from proba.campaign.imports.differences import fight_key
from proba.campaign.journal.lookup import latest_rolls
from proba.core.character import Pick, SavedCheck
from proba.storage.backend import FORM_KEY
from proba.storage.backup import write_backup
from proba.storage.migrations import VERSION
from proba.ui.routes import SCREENS
from tests.seeding import dice_from
from tests.storage.contents import SAMPLES
from tests.storage.stored_form import stored_form
from tests.ui.fights import FUMBLES, Fighter, war_party
from tests.ui.live import fight

REKA, _, ANNA, GUARD, SIGRID, _, LIV, THUG = war_party().characters
DAY = 86_400_000
CHECKS = (
    "game=2d6&attribute=4&skill=3&luck=1&conditions=no_tools&light=dim&acrobatics=2&modifier=2"
    "&extra_actions=1&support_skill=2&support_attribute=3&activity=combat&defender_skill=2"
    "&defender_attribute=3&defender_luck=1&defender_conditions=watched&defender_light=dim"
    "&defender_acrobatics=2&defender_extra_actions=1&defender_modifier=1&defender_rolls=1"
    "&defender_support_skill=1&defender_support_attribute=2&luck_on_each_die=1"
    "&untrained_fumble_by_sum=1&defender_adds_attribute=1",
    "game=2d6&attribute=4&skill=3&defender_skill=0&defender_untrained=1&double_roll=0",
    "game=2d6&attribute=4&skill=0&untrained=1&needs_training=1&difficulty=10",
    "game=2d6&attribute=4&skill=3&activity=magic&spell_level=2",
    "game=2d6&skill=3&role=defender&opponent_total=19&opponent_special=exceptional&passive=1",
    "game=d20&level=12&bonus=1&rank=expert&resisted=1&disadvantage=1&advantage=1&in_combat=1"
    "&fumble_range=2&factors=0,1,2,3,4&double_by_multiplying=1",
    "game=d20&test=defence&defence=12",
)
RULES = {
    "2d6": dict.fromkeys(("luck_on_each_die", "untrained_fumble_by_sum"), True)
    | {"defender_rolls": True, "defender_adds_attribute": True, "double_roll": False},
    "d20": {"factors": (0, 1, 2, 3, 4), "double_by_multiplying": True},
}


def do(tab, action, value="", **args):
    """Needs no control on screen. Raises if the app refuses."""
    assert not tab.send(action, args, value=value).in_sight("#alert-notice"), (action, tab.alerts)
    return tab


def play_as(tab, sheet):
    return do(tab, "characters.play", character=sheet.id)


def set_pool(tab, who, pool, amount):
    return do(tab, "shared.set_pool", amount, character=who, pool=pool)


def correct(tab, roll, **values):
    do(tab, "play.correct", entry=roll)
    return do(tab, "play.fill", values=values).roll()


def latest(tab):
    return latest_rolls(tab.campaign.journal)[-1].entry.id


def undo(tab, entry):
    return do(tab, "play.undo", entry=entry)


def roll_every_check(tab):
    for link in CHECKS:
        assert not tab.open(link).roll().alerts, link
    tab.open("game=2d6&attribute=1&skill=1&difficulty=10").roll().save("Plain").save("Spare")
    do(tab, "play.remove_check", check=tab.campaign.saved["2d6"][-1].id)
    tab.visit("#/dice")
    do(tab, "dice.type_formula", "2d6+1").use("#real-dice").throw(2, 5).use("#real-dice")


def change_minds(tab):
    """Corrections of real dice that need more dice, Undo, Redo, and refunds with no room."""
    tab.open("game=d20&level=10").roll(12).take("decline")
    do(play_as(tab, SIGRID), "play.pick", trait=str(SIGRID.first_pick()))
    tab.use("#real-dice").throw(2).take("burn").throw(1).use("#real-dice")
    correct(tab, latest(tab), advantage="1")
    undo(tab, latest(tab))
    correct(tab, latest(tab), bonus="1")
    do(tab, "play.write_note", "Åse’s troll", entry=latest(tab))
    play_as(tab, REKA).use("#quick").use("#quick").roll(3, 4)
    set_pool(tab, REKA.id, "luck", "+1")
    set_pool(tab, REKA.id, "luck", "+1")
    correct(tab, latest(tab), luck="1")
    tab.use("#quick").roll(4, 4)
    correct(tab, latest(tab), luck="0")
    undo(tab, latest(tab))
    undo(tab, tab.last.id)


def fill_sheets(tab):
    play_as(tab, REKA).helped_by("Notice").against("Ödön", "Kitérés")
    do(tab, "play.fill", values={"attribute": "9", "no_tools": "1", "impaired": "1"}).roll()
    tab.save("Zár")
    check = tab.campaign.character(REKA.id).saved[-1].id
    do(tab, "characters.edit_check_damage", "2d4", character=REKA.id, check=check)
    do(tab, "play.take_off", keys=["no_tools"], member=None)
    do(tab, "characters.edit", "Owes Ödön\n12 gold", character=REKA.id, slot="notes")
    do(tab, "characters.give_points", "1", character=THUG.id)
    for kind, traits in ((kind, LIV.traits(kind)) for kind in ("skills", "attributes", "counters")):
        do(tab, "characters.remove_trait", character=LIV.id, kind=kind, trait=traits[-1].id)
    do(tab, "characters.delete", character=ANNA.id)
    for text in ("Old\n1-6 Nothing", FUMBLES):
        do(tab, "dice.preview_table", text, game="2d6")
        do(tab, "dice.save_table", game="2d6")
    do(tab, "dice.preview_table", FUMBLES, game="d20")
    do(tab, "dice.save_table", game="d20")
    do(tab.visit("#/dice"), "dice.choose_table", game="2d6")
    do(tab, "dice.roll")


def run_fight(tab):
    first, other, third = (f"{GUARD.id}.{number}" for number in (1, 2, 3))
    play_as(tab, REKA).visit("#/table").use("#join-all")
    do(tab, "fight.set_torch", "30")
    do(tab, "fight.watch", "Notice")
    do(tab, "fight.watch_own", "spear", who=first)
    do(tab, "fight.choose_attack", REKA.skills[0].id, who=REKA.id)
    do(tab, "fight.place", who=first, position=0)
    do(tab, "fight.set_remark", "Prone", who=other)
    do(tab, "fight.set_condition", who=other, condition="impaired", is_on=True)
    do(tab, "fight.set_skipping", who=other, skips=True)
    for is_down in (True, False):
        do(tab, "fight.set_down", who=third, is_down=is_down)
    do(tab, "fight.leave", who=third)
    tab.attack("Réka", "Guard 1").roll(6, 5).take("own.hit_damage", 4).take("own.give")
    tab.attack("Guard 1", "Réka").roll(1, 1).take("own.own_table", 4)
    do(tab, "fight.set_skipping", who=other, skips=False)
    for who in (other, f"{GUARD.id}.4"):
        do(tab, "fight.aim", who=who, target=REKA.id)
    do(tab, "fight.give_turn", who=first)
    do(tab, "fight.choose_attacker", who=first, is_together=True).roll()
    for _ in range(6):
        do(tab, "fight.next_turn")
    do(tab, "fight.undo", entry=tab.last.id)


def end_session(tab):
    do(play_as(tab, SIGRID), "fight.join", who=[SIGRID.id, LIV.id])
    do(tab, "fight.end")
    do(tab, "fight.join", who=[SIGRID.id, LIV.id]).use("#player", value="d20/*").roll()
    do(play_as(tab, REKA), "play.fill", values={"light": "dim"})
    do(set_pool(tab, REKA.id, "health", "-3"), "session.rest", pools={REKA.id: ["health"]})
    do(tab, "session.answer", "end", topic="fight", whose="d20")
    do(tab, "session.answer", "end", topic="condition", whose=REKA.id, name="impaired")
    do(tab, "session.begin").roll()
    tab.now += DAY
    tab.send("navigation.refresh").use("#decline-session")


def take_in(tab, campaign, **answers):
    tab.open_file(write_backup(campaign), "party.json")
    for question, answer in answers.items():
        do(tab, "sharing.answer", answer, question=question)
    return tab.use("#take-in")


def import_twice(tab):
    """Each replaces a sheet, the rules and the fight. The first goes to the bin."""
    there = Fighter().fight("Réka").visit("#/roll").use("#quick").roll().campaign
    there = there._replace(
        settings=RULES,
        characters=(there.character(REKA.id), there.character(GUARD.id)),
        saved={"d20": (SavedCheck("aim", "Aim", {"bonus": 2}),)},
    )
    answers = dict.fromkeys((REKA.id, ":settings", fight_key("2d6")), "theirs")
    do(take_in(tab, there, **answers), "sharing.bin_import", import_id=tab.campaign.last_import.id)
    take_in(tab, there, **dict.fromkeys(answers, "mine"))
    take_in(tab, there._replace(saved={"d20": (SavedCheck("run", "Run", {}),)}), **answers)


def alone():
    for module, _ in SCREENS.values():  # a screen brings its actions
        import_module(f"proba.ui.{module}")
    tab = Fighter()
    tab.example("d20").roll()
    do(tab, "history.clear", character=tab.campaign.characters[0].id)
    roll_every_check(tab)
    tab.arm()
    for play in (change_minds, fill_sheets, run_fight, end_session, import_twice):
        play(tab)
    tab.backend.data[FORM_KEY] = tab.backend.data[FORM_KEY][:-2]
    tab = do(tab.reloaded(), "settings.acknowledge_damage")
    for name in ("vibrate", "keep_awake", "real_dice"):
        do(tab, "settings.set_preference", "1", name=name)
    do(tab, "settings.remind_later").visit("#/settings").use("#export")
    play_as(tab, SIGRID).use("#player", value="d20/*")
    do(tab, "play.pick_in_group", str(Pick(SIGRID.attributes[0].id)), member=SIGRID.id)
    do(play_as(tab, REKA), "play.fill", values={"no_tools": "1", "impaired": "1"}).save("Climb")
    do(tab, "play.take_off", keys=["no_tools"], member=None).visit("#/call?game=2d6&difficulty=18")
    return do(tab, "settings.set_preference", "hu", name="language")


def at_a_table():
    gm, reka, odon, anna = fight("Réka", "Ödön", "Anna")
    do(gm, "live.free_seat", phone=anna.line["phone"])
    do(gm, "live.set_scene", "dim", key="light").switch("luck_on_each_die")
    reka.use("[data-action='live.answer_offer'][data-args*='false']")
    do(reka, "live.show_character", character=SIGRID.id, is_on=True)
    gm.go_offline()
    for _ in range(52):  # more than a snapshot holds
        reka.roll(3, 4)
    gm.go_online().relay.tick(2)

    gm.call("Dodge", 18, secret=True)
    odon.answer().skill("Kitérés").roll()
    reka.use("#live-decline")
    gm.call("Dodge").use("#withdraw-call")
    gm.attack("Guard 1", "Réka").roll(1, 2).take("own.hit_damage", 5).take("own.give")
    reka.answer().roll()
    gm.roll(6, 5)
    reka.answer().roll()
    gm.take("own.hit_damage", 5).take("own.give")
    reka.answer().visit("#/table").use("#undo-wound").answer().visit("#/roll")
    do(gm, "fight.send_damage", who=REKA.id, input_id="wound")
    reka.answer().aim("Guard 2").roll(5, 5)
    gm.answer()
    reka.aim("Guard 3")
    gm.attack("Guard 1", "Réka").roll(3, 3)
    do(gm, "live.set_secret", is_on=True)
    reka.answer()
    odon.open(CHECKS[-1])
    return gm, reka, odon


def phones():
    yield "alone", alone()
    yield from zip(("gm", "player", "other_player"), at_a_table(), strict=True)
    gm, sigrid = fight("Sigrid")
    sigrid.answer().aim("Guard 3").roll(20).take("ignore_protection")
    sigrid.take("own.hit_damage", 3).take("own.give")
    yield "gm_of_d20", gm


def samples():
    for name, tab in phones():
        yield f"{name}.json", json.dumps(tab.backend.data, indent=2, sort_keys=True)
        yield f"{name}.backup.json", write_backup(tab.app.ctx.store.phone.to_file())
    yield "form.json", json.dumps(stored_form(), indent=2, sort_keys=True)


if __name__ == "__main__":
    with dice_from(Random(1)):
        made = dict(samples())
    (folder := SAMPLES / f"format_{VERSION}").mkdir()
    for name, text in made.items():
        (folder / name).write_text(text + "\n", encoding="utf-8")
