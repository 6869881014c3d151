"""Sheets as people type them, and as spreadsheets copy them."""

import re
from random import Random

import pytest

from proba import registry
from proba.campaign.characters import traits
from proba.campaign.characters.pasted import apply_items
from proba.campaign.journal import edits
from proba.campaign.journal.chunks import oldest_first
from proba.campaign.journal.fields import MOST_TRAITS
from proba.campaign.state import Campaign
from proba.campaign.undo import commands
from proba.core.character import Pick
from proba.core.errors import InvalidCheck
from proba.paste.items import Choices
from proba.paste.sheet import LONGEST_TEXT, MOST_LINES, read_sheet
from proba.storage.backup import read_backup, write_backup
from proba.ui.characters.vocabulary import vocabulary_of
from tests.fakes import stamp
from tools.headless import translator


def blank(game):
    return registry.game(game).sheet.blank("id", game, "Réka")


def read(character, text, **choices):
    game = character.game
    vocabulary = vocabulary_of(translator, game)
    return read_sheet(registry.game(game).sheet, character, vocabulary, text, Choices(**choices))


def paste(character, text, prefix="n", **choices):
    magic = vocabulary_of(translator, character.game).magic
    return apply_items(character, read(character, text, **choices).items, prefix, magic)


REKA, NEW = blank("2d6"), blank("d20")
SIGRID = paste(NEW, "Styrke 14\nSmidighet 11\nKløkt 9\nSterk vilje 12", "a").after


def skills(character):
    """Each as its name, attribute and other values, without those that are not set."""
    names = {attribute.id: attribute.name for attribute in character.attributes}
    return [
        "|".join(
            str(value)
            for value in (name, names.get(values["attribute"]), *[*values.values()][1:], damage)
            if value not in (None, "") and value is not False
        )
        for _, name, values, damage, _ in character.skills
    ]


def levels(character):
    return {attribute.name: attribute.values["level"] for attribute in character.attributes}


@pytest.mark.parametrize(
    "line",
    [
        "Stealth ÜGY 6",
        "Stealth ugy 6",
        "Stealth U\u0308GY 6",
        "  Stealth\xa0 Ügy   6 ",
        "\ufeffStealth,ÜGY,6\r\n",
        "Stealth; ÜGY; 6;;",
        "Stealth\tÜGY\t6,00",
        "\tStealth\t\tÜGY\t6.0\t",
        "Stealth: ÜGY 6",
        "Stealth (ÜGY): 6.",
        "Stealth - ÜGY - 6",
        "Stealth \N{EN DASH} ÜGY — 6",
        "Stealth-ÜGY-6",
        "Stealth ÜGY6",
        "Stealth ÜGY +6",
        "Stealth ÜGY level 6",
        "• Stealth ÜGY 6",
        "- **Stealth** ÜGY 6",
        "12. Stealth ÜGY 6",
        "| Stealth | ÜGY | 6 |",
        '"Stealth","ÜGY","6"',
        '"Stealth" ÜGY 6',
        "Stealth 6 ÜGY",
        "ÜGY Stealth 6",
        "6\tÜGY\tStealth",
        "Stealth Agility 6",
        "Stealth Ügyesség 6",
    ],
)
def test_one_skill_however_it_is_written(line):
    assert skills(paste(REKA, line).after) == ["Stealth|ÜGY|6"]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("First aid KEZ 2", "First aid|KÉZ|2"),
        ("Fire magic AURA 2", "Fire magic|AURA|2"),
        ("Fire magic AURA 2 mágia", "Fire magic|AURA|2|magic"),
        ("Fire magic 2", "Fire magic|2"),
        ("Magic Resistance aura 0", "Magic Resistance|AURA|0"),
        ("Magic, AURA, 3", "Magic|AURA|3"),
        ("Persuasion EMP 2", "Persuasion|EMP|2"),
        ("Aura reading INT 3", "Aura reading|INT|3"),
        ("Aura reading 3", "Aura reading|3"),
        ("Read aura INT 3", "Read aura|INT|3"),
        ("Aura AURA 3", "Aura|AURA|3"),
        ("Language 2 INT 3", "Language 2|INT|3"),
        ("Sword++ ÜGY + 3", "Sword++|ÜGY|3"),
        ("Lore (old) INT 3", "Lore (old)|INT|3"),
        ("Two-handed sword ÜGY 4", "Two-handed sword|ÜGY|4"),
        ('"Lore, old",INT,3', "Lore, old|INT|3"),
        ("Észrevétel, tudományok\tINT\t3", "Észrevétel, tudományok|INT|3"),
        ("Sword ÜGY 5 1d8+1", "Sword|ÜGY|5|1d8+1"),
        ("Kard 1K8 + 1 ÜGY 5 harc", "Kard|ÜGY|5|combat|1K8 + 1"),
        ("Sword;ÜGY;5;Combat;2d4\N{MINUS SIGN}1", "Sword|ÜGY|5|combat|2d4\N{MINUS SIGN}1"),
        ("Sword ÜGY 5 damage d8", "Sword|ÜGY|5|d8"),
        ("Locks KÉZ 5 needs training", "Locks|KÉZ|5|True"),
    ],
)
def test_a_name_keeps_the_words_that_are_its_own(line, wanted):
    assert skills(paste(REKA, line).after) == [wanted]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Sverd, Styrke, kyndig", "Sverd|Styrke|skilled"),
        ("sverd styrke KYNDIG 1t8", "sverd|Styrke|skilled|1t8"),
        ("Runer klokt szakerto", "Runer|Kløkt|expert"),
        ("Runer; master; KLØKT", "Runer|Kløkt|master"),
        ("Runer, smi, nei", "Runer|Smidighet|none"),
        ("Stå imot sterk vilje mester", "Stå imot|Sterk vilje|master"),
        ("Master of arms Styrke jártas", "Master of arms|Styrke|skilled"),
        ("First Aid expert", "First Aid|expert"),
        ("Sverd Styrke", "Sverd|Styrke|skilled"),
    ],
)
def test_ranks_are_read_in_every_language(line, wanted):
    after = paste(SIGRID, line).after
    assert (skills(after), after.attributes) == ([wanted], SIGRID.attributes)


@pytest.mark.parametrize(
    "line",
    [
        *("Stealth", "Stealth ÜGY", "6", "???", "Stealth ÜGY 100", "Stealth ÜGY -3"),
        *("Stealth ÜGY 2.5", "Stealth ÜGY six", "Stealth ÜGY 6 or so", "Sword ÜGY 5 1d"),
        *("Total,,14,", "Class: Thief", "Born in 1302, near the mill.", "Defence 12"),
        *(
            "Luck 6/5",
            "Owes Ödön 3 gold and a beer since 12",
            "x" * 81 + " ÜGY 5",
            "x " * 299 + "x",
        ),
    ],
)
def test_what_is_not_understood_is_a_note_word_for_word(line):
    before = paste(REKA, "Bow 1").after
    assert paste(before, line).after == before._replace(notes=line)


@pytest.mark.parametrize("text", ["int 7\nUGY: 5", "INT 7, ÜGY 5", "INT 7 ÜGY 5", "INT\t7\tÜGY\t5"])
def test_an_attribute_and_a_number_set_its_level(text):
    after = paste(REKA, text).after
    assert (levels(after), after.skills) == (levels(REKA) | {"INT": 7, "ÜGY": 5}, ())


def test_a_new_d20_character_gets_each_attribute_once_whichever_line_comes_first():
    applied = paste(NEW, "sverd styrke kyndig\nBue, Sikte, ekspert\nKast sikte mester\nStyrke 14")
    assert levels(applied.after) == {"Styrke": 14, "Sikte": 10}
    assert skills(applied.after) == [
        "sverd|Styrke|skilled",
        "Bue|Sikte|expert",
        "Kast|Sikte|master",
    ]


def test_a_2d6_attribute_of_ones_own_needs_a_line_with_its_level():
    after = paste(REKA, "Kard ERŐ 3\nERŐ 6").after
    assert (levels(after)["ERŐ"], skills(after)) == (6, ["Kard|ERŐ|3"])


def test_a_title_and_a_header_are_skipped_and_the_header_names_the_columns():
    rows = [
        "Réka, second season",
        "",
        "Szint;Képzettség;Összesen;Alapképesség;Sebzés;Képzettséghez kötött",
        "5;Read aura;9;;3;igen",
        ";;;;;",
        "4;Kard;9;ügy;1k8;",
        "x;Íj;9;ügy;;",
    ]
    applied = paste(REKA, "\r\n".join(rows))
    assert skills(applied.after) == ["Read aura|5|True|3", "Kard|ÜGY|4|1k8"]
    assert (applied.after.notes, read(REKA, "\n".join(rows)).unused) == (rows[6], ("Összesen",))


def test_a_fence_around_the_lines_is_passed_over():
    applied = paste(REKA, "```csv\nStealth,ÜGY,6\n```")
    assert (skills(applied.after), applied.after.notes) == (["Stealth|ÜGY|6"], "")


def test_a_namesake_is_updated_and_keeps_what_the_line_does_not_say():
    before = paste(REKA, "Íjászat ÜGY 3 1d6 combat\nDodge ÜGY 4", "old").after
    after = paste(before, "ijaszat 4\nDODGE defends\nBow ÜGY 1\nbow KÉZ 2").after
    assert skills(after) == ["Íjászat|ÜGY|4|combat|1d6", "Dodge|ÜGY|4", "Bow|KÉZ|2"]
    assert (after.defends_with, after.skills[0].id) == (Pick(skill="old1"), "old0")


def test_a_level_cannot_go_under_its_burns():
    burned = SIGRID._replace(points={"a0": -3})
    assert paste(burned, "Styrke 2\nStyrke 3").after.notes == "Styrke 2"


def test_the_limits_are_exact():
    applied = paste(REKA, "\n".join(f"Skill{n} INT 1" for n in range(MOST_TRAITS + 1)))
    assert (len(applied.after.skills), applied.after.notes) == (200, "Skill200 INT 1")
    assert len(paste(REKA, "a 1\n\n" * MOST_LINES).items) == MOST_LINES
    for text, problem in (
        ("a 1\n" * (MOST_LINES + 1), "line_count"),
        ("a" * (LONGEST_TEXT + 1), "text"),
    ):
        with pytest.raises(InvalidCheck) as raised:
            paste(REKA, text)
        assert raised.value.problem == problem


def pasted(applied):
    campaign = Campaign(characters=(applied.before,))
    return edits.edit(
        campaign, stamp(), lambda campaign: campaign.with_character(applied.after)
    ).campaign


def test_undoing_a_paste_leaves_what_has_been_changed_since():
    campaign = pasted(paste(SIGRID, "Styrke 15\nSverd, Mot, kyndig\nBue, Sikte, kyndig"))
    (entry,), strength = campaign.journal, SIGRID.attributes[0].id
    campaign = edits.edit(
        campaign, stamp(), lambda t: traits.edit_trait(t, "id", "attributes", strength, "level", 9)
    ).campaign
    (left,) = commands.undo(campaign, stamp(), entry.id).campaign.characters
    assert (skills(left), levels(left)) == (skills(SIGRID), levels(SIGRID) | {"Styrke": 9})


PIECES = [
    *(
        "Sword",
        "fire magic",
        "ÜGY",
        "klokt",
        "DEX",
        "kyndig",
        "combat",
        "defends",
        "Skill",
        "Gear",
        "Spells",
        "Notes",
        "HP",
        "mana",
        "max",
        "Luck",
        "Name",
        "x2",
        "3/5",
        ">",
        "#",
        "level",
    ),
    *(
        "3",
        "-1",
        "14",
        "2.5",
        "1d8",
        "d",
        "²",
        "ß",
        "\u0301",
        "\x00",
        '"',
        '""',
        "„",
        "(",
        ")",
        "+",
    ),
    *(" ", " ", " ", " ", ",", ";", "\t", "|", ":", "-", "\n", "\n", "\r\n", "\u2028"),
]


@pytest.mark.slow
@pytest.mark.parametrize("character", [REKA, NEW, SIGRID])
def test_any_text_gives_a_sheet_that_can_be_stored_and_undone(seed, character):
    random = Random(seed)
    for _ in range(300):
        text = random.choice(("", " ")).join(random.choices(PIECES, k=random.randrange(25)))
        applied = paste(character, text)
        campaign = pasted(applied)
        restored = read_backup(write_backup(campaign))
        assert restored.characters == (applied.after,), text
        assert oldest_first(restored.journal) == list(campaign.journal), text
        told = " ".join([*(item.text for item in applied.items), *read(character, text).unused])
        assert {*re.findall(r"\b(?:Sword|DEX)\b", text)} <= {*re.findall("Sword|DEX", told)}, text
        assert len(levels(applied.after)) == len(applied.after.attributes), text
        for entry in campaign.journal:
            campaign, (undo,) = commands.undo(campaign, stamp(), entry.id)
            assert commands.undo(campaign, stamp(), undo.id).campaign.characters == (
                applied.after,
            ), text
        assert campaign.characters == (character,), text
