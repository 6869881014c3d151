"""Whole sheets in the layouts that players keep them in."""

import re
from random import Random
from string import ascii_lowercase

import pytest

from tests.paste.test_sheet import NEW, REKA, paste, read
from tests.soak import times


def kept(text, character=REKA):
    """What is read, and then the notes."""
    items = paste(character, text).items
    found = [" ".join([one.name, *map(str, one.values.values())]) for one in items]
    return tuple(
        [text for text, one in zip(found, items, strict=True) if (one.kind == "note") == is_note]
        for is_note in (False, True)
    )


@pytest.mark.parametrize("character", [REKA, NEW])
@pytest.mark.parametrize(
    "line",
    [
        *("AC 17", "Initiativ +1", "Kezdeményezés: 9", "Hit dice 4d10", "Saving throws Wis +3"),
        *("HP 26 (4d10 + 4)", "template: hero", "Background: raised by beekeepers"),
        *("Gear: 5/10/20", "Gear: sling (reach", "Gear: Quiver + 9 arrows", "Spells: Level 2: 4"),
        *("Skills: Rowing d8, Fishing d4", "Attributes: Nerve d10", "Attributes: Rolled 9 14 11"),
        "Spells: Whoever stands too near the lantern takes 2d4 burns",
        "tall, 52 winters, red beard, one ear",
        "| Rowing | 1 | +3 | +4 |",
    ],
)
def test_a_line_that_has_no_place_here_is_only_a_note(character, line):
    found, notes = kept(line, character)
    assert found == []
    assert notes in ([line], [line.partition(": ")[2]])  # a heading is not a part of its list


@pytest.mark.parametrize(
    ("text", "found", "notes"),
    [
        ("# My hero\nName: Bors", ["Bors"], ["# My hero"]),
        ("INT 6\nSaves:\nINT +2", ["INT 6"], ["Saves:", "INT +2"]),
        ("Name: Bors\nMule\n  name: Ada", ["Bors"], ["Mule", "name: Ada"]),
        ("Sea skills: Rowing 3, Fishing 2", ["Rowing 3", "Fishing 2"], []),
        ("sep=;\nRowing;2", ["Rowing 2"], []),
        ("INT 6\nINT 7", ["INT 6", "INT 7"], []),
        ("Stats\nNerve - (+2)", ["Nerve 2"], []),
        ("# Main stats\nNerve 4", ["Nerve 4"], ["# Main stats"]),
        ("## Other gear (mule)\nTent", ["Tent"], ["## Other gear (mule)"]),
        ("# Bors's story\nRowing 2", ["Rowing 2"], ["# Bors's story"]),
        ("Sea: Rowing 3, Fishing 2, Knots 1", ["Rowing 3", "Fishing 2", "Knots 1"], ["Sea:"]),
        ("Skills: Rowing 3\nFears: Geese, Fog", ["Rowing 3"], ["Fears: Geese, Fog"]),
        ("Background: miller\nHP: 8", ["HP 8"], ["Background: miller"]),
        ("Story: a miller\n\nRowing 2", ["Rowing 2"], ["Story: a miller"]),
        ("| Gear | tent, 2 pots |", ["tent", "Pots 2"], []),
        ("Gear: Tent (sleeps 2)", ["Tent (sleeps 2)"], []),
        ("Rowing 2 | HP 7/9 MP 3/4", ["Rowing 2", "HP 7 9", "MP 3 4"], []),
        ("Skills\n| Craft | Dots |\n|--|--|\n| Rowing | 2 |", ["Rowing 2"], ["| Craft | Dots |"]),
        ("Stat | Value\nNerve | see below", [], ["Nerve | see below"]),
    ],
)
def test_a_layout_from_another_game(text, found, notes):
    assert kept(text) == (found, notes)


def told(character, text):
    items = paste(character, text).items
    return "; ".join(
        " ".join([one.kind, one.name, *map(str, one.values.values())]) for one in items
    )


@pytest.mark.parametrize(
    "text",
    [
        *("HP;9;12", "HP\t12\t9", "HP\t9\tav\t12", "HP 9 out of 12", "HP Max 12 Now 9"),
        *("❤️ HP 9/12", "HP\n9 / 12", "HP ●●●●●●●●●○○○", "hp: 9\nhp_max: 12", "HP 9 (12)"),
        *("Max HP\t12\t\tCurrent HP\t9", "Resource;Current;Max\nHP;9;12", "HP 9/12 (+3 temp)"),
        *(
            "Skill\tAttr\tLevel\nBow\tÜGY\t3\nHP\t9\t12",
            "Luck 2 / 3 HP 9 / 12",
            "Stat|Max|Cur\nHP|12|9",
            "HP,9,12",
            "Stat;Score;;;Current;Max\nINT;7;;HP;9;12",
        ),
    ],
)
def test_health_however_it_is_written(text):
    after = paste(REKA, text).after
    (counter,) = after.counters
    assert (after.damage_counter, after.points[counter.id], counter.values["most"]) == (
        counter.id,
        9,
        12,
    )


@pytest.mark.parametrize(
    "text",
    [
        *("Name:\tAda Vane", "NAME Ada Vane", "Character name\nAda Vane", "KARAKTERARK\nAda Vane"),
        *("Név: Ada Vane Játékos: Anna", "Karakter neve\tAda Vane\t\tJátékos\tAnna"),
        *("---\ntags: rpg\n---\n# Ada Vane", "Name: Ada Vane, INT 5", "Name: Ada Vane, level 2"),
        *("Hi! Here she is:\nName: Ada Vane", "Ada Vane - a hedge witch" + "\nBow 2" * 5),
    ],
)
def test_a_name_however_it_is_written(text):
    assert paste(REKA, text).after.name == "Ada Vane"


@pytest.mark.parametrize(
    ("character", "text", "wanted"),
    [
        (REKA, "Armour: mail (3)", "protection Armour 3; note Armour: mail"),
        (NEW, "Vern 1 (lær)", "protection Vern 1; note Vern: lær"),
        (REKA, "HP 14 of 12", "note HP 14 of 12"),
        (REKA, "XP 1 400", "counter XP 1400"),
        (REKA, "Armour smithing 3", "skills Armour smithing 3"),
        (REKA, "Ügyesség (ÜGY) 8 Aura (AURA) 2", "attributes ÜGY 8; attributes AURA 2"),
        (REKA, "AGI 6", "attributes ÜGY 6"),
        (NEW, "STYRKE 9 VILJE 13", "attributes STYRKE 9; attributes VILJE 13"),
        (NEW, "Erő;15;+1", "attributes Erő 15"),
        (NEW, "Bo\nJeger, nivå 3", "name Bo; note Jeger, nivå 3"),
        (REKA, "Bo\nBow, level 3\nAxe, level 2", "name Bo; skills Bow 3; skills Axe 2"),
        (NEW, "Bo\nen gammel soldat, 41 år.", "name Bo; note en gammel soldat, 41 år."),
        (
            REKA,
            "Gear: rope\nTall, old. He fears the sea.",
            "gear rope; note Tall, old. He fears the sea.",
        ),
        (NEW, "Jártas: Mászás, Főzés", "skills Mászás skilled; skills Főzés skilled"),
        (REKA, "ÜGY: Bow 3, Axe 2", "skills Bow ÜGY 3; skills Axe ÜGY 2"),
        (NEW, "Skill\tSkilled\tExpert\nBow\t\tx\nAxe\tx", "skills Bow expert; skills Axe skilled"),
        (REKA, "Név | Alap | Szint\nVívás | ÜGY | 6", "skills Vívás ÜGY 6"),
        (REKA, "Skill;Attr;Level\nSpeed;ÜGY;2", "skills Speed ÜGY 2"),
        (REKA, "Stat\tScore\t\tSkill\tLevel\nINT\t5\t\tBow\t7", "attributes INT 5; skills Bow 7"),
        (REKA, "Bow 3\nWeapon;Skill;Damage\nYew;Bow;1d8", "skills Bow 3; saved Yew Bow 1d8"),
        (REKA, "Bow 3\nWeapon;Damage\nBow;1d8", "skills Bow 3; skills Bow 1d8"),
        (NEW, "VÅPEN SKADE\nSlynge t4\nSkjold", "saved Slynge t4; gear Skjold"),
        (NEW, "Våpen: stav (t6), dolk (t4)", "saved stav t6; saved dolk t4"),
        (REKA, "Spells: Bolt, level 2, 2d6, Sleep", "saved Bolt 2 2d6; saved Sleep"),
        (REKA, "Fegyver;Sebzés\nTárgy;db\nKötél;1", "gear Kötél 1"),
        (REKA, "Gear\nBackpack\nBackpack:\nFlint", "gear Backpack; gear Flint"),
        (REKA, "Erszény: 3 arany és 14 ezüst", "gear Arany 3; gear Ezüst 14"),
        (REKA, "Gear\nSpellbook\nCandles (5)", "gear Spellbook; gear Candles 5"),
        (REKA, "Spellbook\nSleep, lasts 1d6 rounds", "saved Sleep; note Sleep, lasts 1d6 rounds"),
        (
            NEW,
            "Spells\nFog. Lasts for 3\nrounds.",
            "saved Fog; note Fog. Lasts for 3; note rounds.",
        ),
        (REKA, 'Felszerelés;"kötél, pokróc"', "gear kötél; gear pokróc"),
        (REKA, "Skills\nBow 3\n\tCurrent\tMax\nHP\t2\t3", "skills Bow 3; health HP 2 3"),
        (REKA, "Gear: pot\nFears horses, and owls.", "gear pot; note Fears horses, and owls."),
        (NEW, "Bue Ekspert Sniking Kyndig", "skills Bue expert; skills Sniking skilled"),
        (NEW, "Stat;Score;Skill;Rank\nCON;14;Bow;Expert", "attributes CON 14; skills Bow expert"),
        (REKA, "Coins: 14 sp, 8 cp", "gear Sp 14; gear Cp 8"),
        (REKA, "Coins: 8 cp", "gear Cp 8"),
        (REKA, "Skills: Bow 3\nno armour", "skills Bow 3; note no armour"),
        (REKA, "Gear: pot,\nlid\nbig, kind", "gear pot; gear lid; note big, kind"),
        (REKA, 'Weapon,Damage\nAxe,1d4\nGear,"pot, lid"', "saved Axe 1d4; gear pot; gear lid"),
        (REKA, "Spell\tLevel\tMana\tDamage\nFog\t1\t3\t-", "saved Fog 1 3 Mana"),
        (REKA, "Spells\nSlots 2/3", "counter Slots 2 3"),
        (REKA, "Savings: 9 gold", "gear Gold (Savings) 9"),
        (REKA, "Gear: Sword 15 gp", "gear Sword 15 gp"),
        (REKA, "Item;Qty\nRations;a few", "gear Rations; note Rations;a few"),
        (REKA, "Item;Qty\nNotes;Fears birds", "note Notes;Fears birds"),
    ],
)
def test_a_layout_of_these_games(character, text, wanted):
    assert told(character, text) == wanted


def test_the_skill_of_a_weapon_is_asked_with_the_likeliest_first():
    text = "Lopakodás 5\nÍjászat 6\nKard 2\nRövid íj 1k6\nTőr 1k4\nHosszú kard 1k8"
    assert [(one.subject, one.options[0]) for one in read(REKA, text).questions] == [
        ("Rövid íj", "Íjászat"),
        ("Tőr", "Lopakodás"),
    ]
    after = paste(REKA, text, answers={"skill Tőr": "Kard"}).after
    assert [after.skill(one.picks["own"]).name for one in after.saved] == [
        "Íjászat",
        "Kard",
        "Kard",
    ]
    assert read(after, "Tőr 1k6").questions == ()


LINES = [
    *("Skills", "Gear:", "Spells", "Weapons", "Notes", "Skill;Attr;Level", "Item;Qty;Cost", ""),
    *("Weapon;Skill;Damage", "Stat;Score;;Skill;Level", "Resource;Current;Max", "Spell;Level;Cost"),
    *("W", "W;W", "W;3", "W;3;W", "W;W;3", "W;3;;W;4", "W;W;1d6", "W 2, W 3", "W: W, W", "W (W) 2"),
    *("HP 3 (W)", "HP;W;3", "Armour: W (2)", "Name: W", "Name", "Expert: W, W", "W: 3 gold", "3 W"),
    *("Weapons: W (d6), W (d4)", "Spells: W, W 2d6", "Notes;W", "W, level 2, W", "Luck 2 W: 3"),
]


@pytest.mark.slow
@pytest.mark.parametrize("character", [REKA, NEW])
def test_every_word_reaches_the_sheet_or_is_asked_about(seed, character):
    random = Random(seed)
    for _ in range(times(400)):
        words = (f"W{first}{second}w" for first in ascii_lowercase for second in ascii_lowercase)
        lines = "\n".join(random.choices(LINES, k=random.randint(1, 6)))
        text = re.sub(r"\bW\b", lambda _, words=words: next(words), lines)
        kept = repr((paste(character, text).after, read(character, text).questions))
        assert [word for word in re.findall(r"W\w\ww", text) if word not in kept] == [], text
