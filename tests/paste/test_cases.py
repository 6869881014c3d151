"""Each row of cases/pasted.jsonl, and other forms of the same kinds."""

import json

import pytest

from proba import InvalidCheck
from proba.core.formula import read_formula
from proba.paste.roll_table import read_table
from tests.paste.test_sheet import blank, paste, read
from tools.paths import ROOT

CASES = [json.loads(line) for line in (ROOT / "tests/cases/pasted.jsonl").read_text().splitlines()]
OMENS = "1d6: 1 Crow; 2 Smoke; 3 Wolf; 4 Frost; 5 Bells; 6 Comet"
# What each row's `right` says, in the order of the file.
RIGHT = [
    "attributes INT 6; skills Evezés 3",
    "attributes Erő 5; attributes ÜGY 6",
    "attributes INT 6; attributes DEX 5",
    "skills Athletics 3; attribute STR?",
    "skills Rowing 3; skills Juggling 2; skills Cooking 1",
    "note Age: 31; note Level: 2; gear Gold 40; skills Rowing 3",
    "protection Páncél 2",
    "skills Rowing 2",
    "skills Rowing 3; skills Juggling 2",
    "skills Rowing 3; skills Juggling 2; skills Cooking 1",
    "skills Nyelv (Törpe) 2",
    "skills Lore (rivers, marshes) 4",
    "skills Rowing 3",
    "skills Evezés 2",
    "attributes INT 6; attributes ÜGY 5; attributes EMP 3",
    "skills Rowing 3; skills Juggling 2",
    "skills Csákány ÜGY 1k6+2 4",
    "skills Csúzli ÜGY k6/2 3",
    "skills Rowing 3",
    "skills Roing skilled; skills Fiske expert",
    "skills Roing skilled; skills Fiske skilled; skills Matlaging skilled; "
    "rank +3?; rank +2?; rank +1?",
    "attributes Strength 13; skills Rowing Strength expert",
    "attributes Str 15; note Con —; attributes Wis 9",
    "attributes Styrke 13",
    OMENS,
    OMENS,
    "2d3-4: −2 Bog; −1 Moor; 0 Field; 1 Hill; 2 Peak",
    "1d4: 1 Drop it; 2 Fall; 3 Trip; 4 -10 to defence",
    "1d4: 1 You slip.; 2 You drop it.; 3 You trip.; 4 You are thrown back 5 feet and land hard.",
    "1d4: 1 1 · Dazed; 2 2 · Blinded; 3 3 · Deafened; 4 6 · Asleep",
    "1d66: 11–33 Rope; 34–52 Lamp; 53–66 Key",
    "1d4: ≤0 Nothing; 1 Slip; 2 Drop it; 3 Trip; 4+ Fall",
    "1d2: 1 You are dazed; 2 See Wounds",
    "1d4: 1 You slip and must pass an Agility test or fall.; 2 You drop it.; 3 You trip.; "
    "4 You stumble.",
    "1d4: 1–3 Dry; 4 Hail",
    "1d4: 1 Rotten; 2 Guarded; 3 Flooded; 4 Gone",
    "1d6: 1–2 Slip; 3–4 Drop it; 5–6 Fall",
    "(6, 6) 11 to 66",
    "() -15 to -15",  # which the tray refuses, as its own tests show
    "(100,) 1 to 100",
    "(8,) 0 to 7",
    "(4, 4) 4 to 10",
    "(10, 10) 7 to 25",
    "(6, 6, 6) 30 to 180",
    "(6,) 0 to 3",
    "attributes Strength 14; defence Defence 13",
    "points Grit 5 10",
    "name Tóth Gergő; points Luck 3 5; health Health 12 14",
    "attributes INT 5; attributes ÜGY 7; attributes EMP 3; attributes KÉZ 6; attributes AURA 2; "
    "points Luck 3",
    "points Luck 5; health Életpont 12; protection Armor 2",
    "skills Sword ÜGY 4",
    "skills Sword ÜGY 4; column Points, Score?",
    "skills Kard ÜGY 4",
    "attributes ÜGY 7; skills Stealth ÜGY 5; skills Bow ÜGY 3",
    "skills Animal empathy 3",
    "name Ilka Varga; attributes INT 5; attributes ÜGY 6; attributes EMP 3; attributes KÉZ 4; "
    "attributes AURA 7; health HP 18 22; counter Mana 12; points Luck 3; counter XP 140; "
    "skills Dagger ÜGY 1d6+1 4; skills Fire magic AURA 5; saved Firebolt 3 2d6 2 Mana; "
    "gear Rope 15 m; gear Torches 3; gear Healing potion 2; gear Gold 34; "
    "note Owes the ferryman a favour.",
    "1d4: 1–2 Elejti; 3–4 Elesik",
]
ILKA = CASES[-2]["input"]


def reading(reader, text):
    if reader == "formula":
        formula = read_formula(text)
        return "{} {} to {}".format(formula.dice, *formula.reach)
    if reader == "table":
        table = read_table(text)
        return f"{table.formula}: " + "; ".join(f"{row.span} {row.text}" for row in table.rows)
    character = blank(reader.removeprefix("sheet-"))
    items = (
        " ".join([kind, name, *(str(values[key]) for key in sorted(values))])
        for kind, name, values, _ in paste(character, text).items
    )
    return "; ".join([*items, *(f"{asked.key}?" for asked in read(character, text).questions)])


@pytest.mark.parametrize(("case", "right"), list(zip(CASES, RIGHT, strict=True)))
def test_a_case(case, right):
    assert reading(case["reader"], case["input"]) == right


@pytest.mark.parametrize(
    ("reader", "text", "right"),
    [
        (
            "sheet-2d6",
            "# Bors\n**HP:** 9 of 12\n**Szerencse:** 2",
            "name Bors; health HP 9 12; points Szerencse 2",
        ),
        ("sheet-2d6", "Név\tBors\nÉP\t12\nKor\t30", "name Bors; health ÉP 12; note Kor\t30"),
        ("sheet-2d6", '"HP","12"\n"Rowing","3"', "health HP 12; skills Rowing 3"),
        (
            "sheet-2d6",
            "HP 12 | Mana 4/6 | Armour 1",
            "health HP 12; counter Mana 4 6; protection Armour 1",
        ),
        ("sheet-2d6", "HP 12 Mana 5", "health HP 12; counter Mana 5"),
        ("sheet-2d6", "INT ÜGY\n6 5", "attributes INT 6; attributes ÜGY 5"),
        (
            "sheet-2d6",
            "KÉZ:\n- Locks 4\n- Traps 2\n\nRowing 1",
            "skills Locks KÉZ 4; skills Traps KÉZ 2; skills Rowing 1",
        ),
        ("sheet-2d6", "Stealth ÜGY 6 Locks KÉZ 5", "skills Stealth ÜGY 6; skills Locks KÉZ 5"),
        ("sheet-2d6", "Stealth, ÜGY, 6, very quiet", "skills Stealth ÜGY 6; note very quiet"),
        (
            "sheet-2d6",
            "Felszerelés: kötél, 3 db fáklya, tőr (2)",
            "gear kötél; gear Fáklya 3; gear tőr 2",
        ),
        (
            "sheet-2d6",
            "Gear\n- Sword +1\n- Rope, 15 m\n- 1,200 gold",
            "gear Sword +1; gear Rope, 15 m; gear Gold 1200",
        ),
        ("sheet-2d6", "Money: 12 gold, 5 silver", "gear Gold 12; gear Silver 5"),
        ("sheet-2d6", "Gold: 34 gp\nXP 1400/2000", "gear Gold 34; counter XP 1400 2000"),
        ("sheet-2d6", "Item;Qty;Weight\nLamp;2;1", "gear Lamp 2"),
        ("sheet-2d6", "Spells: Light, Heal", "saved Light; saved Heal"),
        (
            "sheet-2d6",
            "Varázslatok\nTűznyíl (2. szint, 2k6, 3 manapont)",
            "saved Tűznyíl 3 2k6 2 Manapont",
        ),
        ("sheet-2d6", "Firebolt level 2 2d6 3 mana", "saved Firebolt 3 2d6 2 Mana"),
        (
            "sheet-2d6",
            "Spells\nSleep: level 1, puts one to sleep",
            "saved Sleep 1; note Sleep: level 1, puts one to sleep",
        ),
        (
            "sheet-2d6",
            "Spell | Level | Damage | Cost\nZap | 1 | d6 | 2 mana",
            "saved Zap 2 d6 1 Mana",
        ),
        (
            "sheet-2d6",
            "Arrows 20\nWeapons\nLongbow: 1d8, 1 arrow",
            "gear Arrows 20; saved Longbow 1 1d8 Arrows",
        ),
        (
            "sheet-2d6",
            "Notes\nGold 3 is owed\n\nSkills\nBow 2",
            "note Gold 3 is owed; skills Bow 2",
        ),
        (
            "sheet-d20",
            "Navn: Liv\nForsvar 13\nHelse 9/10\nPågangsmot 4",
            "name Liv; defence Forsvar 13; health Helse 9 10; points Pågangsmot 4",
        ),
        (
            "sheet-d20",
            "Defense: 13\nForsvarsnummer 12",
            "defence Defense 13; defence Forsvarsnummer 12",
        ),
        ("sheet-d20", "| Attribute | Score |\n|--|--|\n| Might | 14 |", "attributes Might 14"),
        (
            "sheet-d20",
            "Styrke 14\nUtstyr\nTau\nFakler x3",
            "attributes Styrke 14; gear Tau; gear Fakler 3",
        ),
        ("table", "50% Dry\n30% Rain\n20% Snow", "1d100: 1–50 Dry; 51–80 Rain; 81–100 Snow"),
        ("table", "01-60% Dry\n61-00% Rain", "1d100: 1–60 Dry; 61–100 Rain"),
        ("table", "1. Dry\n1. Rain\n1. Snow", "1d3: 1 Dry; 2 Rain; 3 Snow"),
        ("table", "Weather:\n- Dry\n- Rain", "1d2: 1 Dry; 2 Rain"),
        (
            "table",
            "1 Lose 4 gold\n2 Lose 5 gold\n3 Lose 6 gold",
            "1d3: 1 Lose 4 gold; 2 Lose 5 gold; 3 Lose 6 gold",
        ),
        ("table", "1\ta\t3\tc\t5\te\n2\tb\t4\td\t6\tf", "1d6: 1 a; 2 b; 3 c; 4 d; 5 e; 6 f"),
        ("table", "1-2;a;7-8;d\n3-4;b;9-10;e\n5-6;c;;", "1d10: 1–2 a; 3–4 b; 5–6 c; 7–8 d; 9–10 e"),
        (
            "table",
            "d66\n11-16 | a | 41-46 | c\n21-36 | b | 51-66 | d",
            "1d66: 11–16 a; 21–36 b; 41–46 c; 51–66 d",
        ),
        ("table", "2k6\n6 vagy kevesebb: a\n7-9: b\n10 vagy több: c", "2d6: ≤6 a; 7–9 b; 10+ c"),
        ("table", "Result,Roll\nDry,1-3\nRain,4", "1d4: 1–3 Dry; 4 Rain"),
        (
            "sheet-2d6",
            '"Skill","Level","Damage"\n"Bow","2",""\nTotal,2,',
            "skills Bow 2; note Total,2,",
        ),
        ("table", "1-33 a\n34-66 b", "1d066: 1–33 a; 34–66 b"),
    ],
)
def test_another_form(reader, text, right):
    assert reading(reader, text) == right


def test_a_spell_is_rolled_with_the_magic_skill_and_paid_from_its_counter():
    ilka = paste(blank("2d6"), ILKA).after
    (spell,), names = ilka.saved, {counter.id: counter.name for counter in ilka.counters}
    assert (ilka.label(spell.picks["own"]), names[spell.paid_from]) == ("Fire magic", "Mana")
    assert (names[ilka.damage_counter], paste(ilka, ILKA).after) == ("HP", ilka)


def test_a_table_with_a_column_that_is_cut_short_is_refused_with_the_cause():
    with pytest.raises(InvalidCheck, match="no row for 4–6"):
        read_table("d6\n1 Crow\n2 Smoke 5 Bells\n3 Wolf 6 Comet")
