"""Play until every stored field is in use, and write this version's samples. Overwrites none.

PYTHONPATH=py .venv/bin/python -m tests.storage.freezing
"""

import json
from functools import partial
from importlib import import_module
from random import Random

from proba.campaign import bin
from proba.campaign.fight.state import Encounter
from proba.campaign.imports.differences import fight_key
from proba.core.character import Pick, SavedCheck, Trait
from proba.storage.backend import FORM_KEY
from proba.storage.backup import write_backup
from proba.storage.migrations import VERSION
from proba.ui.routes import SCREENS
from tests.seeding import dice_from
from tests.storage.contents import SAMPLES
from tests.storage.every_field import CHANGED, ENTRIES, TABLE
from tests.storage.stored_form import stored_form
from tests.storage.stores import packed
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
    "game=d20&level=12&burned=1&advantage=1",
)
RULES = {
    "2d6": dict.fromkeys(("luck_on_each_die", "untrained_fumble_by_sum"), True)
    | {"defender_rolls": True, "defender_adds_attribute": True, "double_roll": False},
    "d20": {"factors": (0, 1, 2, 3, 4), "double_by_multiplying": True, "own_table": FUMBLES},
}


def do(tab, action, value="", **args):
    """Needs no control on screen. Raises if the app refuses."""
    assert not tab.send(action, args, value=value).in_sight("#alert-notice"), (action, tab.alerts)
    return tab


def play_as(tab, sheet):
    return do(tab, "characters.play", character=sheet.id)


def roll_every_check(tab):
    for link in CHECKS:
        assert not tab.open(link).roll().alerts, link
    tab.open("game=d20&level=12&in_combat=1").roll(20)
    tab.open("game=2d6&attribute=1&skill=1&difficulty=10").roll().save("Plain").save("Spare")
    do(tab, "play.remove_check", check=tab.campaign.saved["2d6"][-1].id)
    tab.visit("#/dice")
    do(tab, "dice.type_formula", "2d6+1").use("#real-dice").throw(2, 5).use("#real-dice")


def fill_sheets(tab):
    play_as(tab, REKA).helped_by("Notice").against("Ödön", "Kitérés")
    do(tab, "play.fill", values={"attribute": "9", "no_tools": "1", "impaired": "1"}).roll()
    tab.save("Zár")
    do(tab, "play.take_off", keys=["no_tools"], member=None)
    do(tab, "characters.edit", "Owes Ödön\n12 gold", character=REKA.id, slot="notes")
    do(tab, "characters.give_points", "1", character=THUG.id)
    for kind, traits in ((kind, LIV.traits(kind)) for kind in ("skills", "attributes", "counters")):
        do(tab, "characters.remove_trait", character=LIV.id, kind=kind, trait=traits[-1].id)
    do(tab, "characters.delete", character=ANNA.id)
    for text in ("Old\n1-6 Nothing", FUMBLES):
        tab.app.ctx.store.apply(
            partial(
                bin.set_table, stamp=tab.app.ctx.stamp(), game="2d6", key="own_table", text=text
            )
        )


def run_fight(tab):
    for name in ("Spare", "Crypt"):
        play_as(tab, REKA).visit("#/table").use("#prepare").enter("#scene-name", name)
        tab.use("#presence-guard2d6-hidden").choose("#scene-light", "Dim light")
        tab.enter("#scene-note", "Behind the well")
    do(tab, "fight.delete_scene", scene=tab.campaign.encounters[0].id).use("[data-scene]")
    for number in (1, 2):
        do(tab, "fight.set_hidden", who=f"{GUARD.id}.{number}", is_hidden=False)
    do(tab, "fight.set_condition", who=f"{GUARD.id}.2", condition="impaired", is_on=True)
    tab.attack("Réka", "Guard 1").roll(6, 5, 4).use("#open-end").use("#end-fight").use("#join-all")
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
        encounters=(Encounter("ford", "d20", "The ford"),),
    )
    answers = dict.fromkeys((REKA.id, ":settings", fight_key("2d6")), "theirs")
    do(take_in(tab, there, **answers), "sharing.bin_import", import_id=tab.campaign.last_import.id)
    take_in(tab, there, **dict.fromkeys(answers, "mine"))
    more = {"d20": (SavedCheck("run", "Run", {}),)}
    take_in(
        tab, there._replace(saved=more, encounters=(Encounter("inn", "d20", "Inn"),)), **answers
    )


def alone():
    for module, _ in SCREENS.values():  # a screen brings its actions
        import_module(f"proba.ui.{module}")
    tab = Fighter()
    tab.example("d20").roll()
    do(tab, "history.clear", character=tab.campaign.characters[0].id)
    roll_every_check(tab)
    tab.open_file(write_backup(war_party())).use("#take-in")
    tab.visit("#/characters").use("[data-play='Réka']")
    for play in (fill_sheets, run_fight, import_twice):
        play(tab)
    tab.backend.data[FORM_KEY] = tab.backend.data[FORM_KEY][:-2]
    tab = do(tab.reloaded(), "settings.acknowledge_damage")
    for name in ("vibrate", "sound", "keep_awake", "real_dice"):
        do(tab, "settings.set_preference", "1", name=name)
    do(tab, "settings.remind_later").visit("#/settings").use("#export").tap("I have the file")
    do(tab, "sharing.decline_move")
    play_as(tab, SIGRID).use("#player", value="d20/*")
    do(tab, "play.pick_in_group", str(Pick(SIGRID.attributes[0].id)), member=SIGRID.id)
    do(play_as(tab, REKA), "play.fill", values={"no_tools": "1", "impaired": "1"}).save("Climb")
    do(tab, "play.take_off", keys=["no_tools"], member=None).visit("#/call?game=2d6&difficulty=18")
    return do(tab, "settings.set_preference", "hu", name="language")


def every_field():
    tab = Fighter()
    sheet = CHANGED._replace(id="changed", aliases={"0a1b2c3d": "~"}, numbered_after=4)
    gear = (Trait("gold", "Gold", {"most": None}, is_gear=True),)
    sheets = (*TABLE.characters, sheet._replace(counters=gear))
    tab.app.ctx.store.apply(lambda _: TABLE._replace(characters=sheets, journal=packed(ENTRIES)))
    return tab


def two_campaigns():
    tab = Fighter().arm().roll().visit("#/settings").use("#new-campaign")
    tab.example("d20").roll().visit("#/roll?game=2d6&attribute=2&skill=6")
    return tab.visit("#/roll?game=2d6&role=defender&opponent_total=15")


def at_a_table():
    gm, reka, odon, anna = fight("Réka", "Ödön", "Anna")
    do(gm, "live.remove_player", phone=anna.line["phone"]).relay.tick(7)
    do(reka, "live.show_character", character=SIGRID.id, is_on=True)
    gm.go_offline()
    for _ in range(52):  # more than a snapshot holds
        reka.roll(3, 4)
    gm.go_online().relay.tick(2)
    gm.call("Dodge", 18, secret=True)
    odon.answer().skill("Kitérés").roll()
    gm.attack("Guard 1", "Réka").roll(6, 5, 5)
    odon.skill("Kard").aim("Guard 2").roll(5, 5, 3)
    gm.relay.tick()
    gm.switch("defender_rolls").visit("#/table").attack("Guard 3", "Ödön").roll(4, 4)
    do(gm, "fight.set_torch", "30")
    do(gm, "live.set_secret", is_on=True).attack("Guard 2", "Réka")
    do(gm, "play.fill", values={"modifier": "2"})
    return gm, reka, odon


def phones():
    yield from ((play.__name__, play()) for play in (alone, every_field, two_campaigns))
    yield from zip(("gm", "player", "other_player"), at_a_table(), strict=True)


def samples():
    for name, tab in phones():
        yield f"{name}.json", json.dumps(tab.backend.data, indent=2, sort_keys=True)
        yield (
            f"{name}.backup.json",
            tab.reloaded().export(),
        )
    tab = do(Fighter().arm(), "sharing.share_character", character=REKA.id)
    yield "link.txt", "#" + tab.text("#share-text").partition("#")[2]
    yield "form.json", json.dumps(stored_form(), indent=2, sort_keys=True)


if __name__ == "__main__":
    with dice_from(Random(1)):
        made = dict(samples())
    (folder := SAMPLES / f"format_{VERSION}").mkdir()
    for name, text in made.items():
        (folder / name).write_text(text + "\n", encoding="utf-8")
