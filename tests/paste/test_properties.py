"""A sheet pastes back from its own text, and no text breaks a reader or is lost in a table."""

import re
from contextlib import suppress
from random import Random

import pytest

from proba import InvalidCheck, registry
from proba.campaign.characters.saved_checks import as_spell
from proba.core.character import Pick, SavedCheck, Trait
from proba.core.formula import read_formula
from proba.core.names import plain
from proba.paste.roll_table import read_table
from proba.ui.characters.vocabulary import as_text, vocabulary_of
from tests.paste.test_sheet import blank, paste
from tests.seeding import branch
from tests.soak import times
from tools.headless import translator

WORDS = [
    *("Sword", "tűz", "Kløkt", "magic", "HP", "Luck", "Gold", "Notes", "Skill", "Level", "max"),
    *("ÜGY", "expert", "2", "1d6", "x2", "3/4", "(old)", "a, b", "|", ";", '"', "-", "#", "**b**"),
    *(">", ":", "=1+1", "<b>", "●●", "(+1)", "剑"),
]
NOTE_LINES = ["", "Skills:", "HP 3", "> quoted", "  indented", "---", "a | b", "Owes 3 gold."]


def any_sheet(random, game):
    sheet, seen = registry.game(game).sheet, set()

    def name():
        made = ""
        while plain(made) in seen or not any(map(str.isalnum, made)):
            made = " ".join(random.choices(WORDS, k=random.randint(1, 3)))
        seen.add(plain(made))
        return made

    def some(make, most=4):
        return tuple(make(f"{make.__name__}{at}") for at in range(random.randint(0, most)))

    def attribute(key):
        return sheet.trait("attributes", key, name(), level=random.randint(3, 20))

    def skill(key):
        own = {"level": random.randrange(9), "needs_training": random.random() < 0.3}
        own = own | {"activity": random.choice([None, "craft", "magic"])}
        values = own if game == "2d6" else {"rank": random.choice(["none", "expert"])}
        based_on = random.choice(["", *(one.id for one in who.attributes)])
        made = sheet.trait("skills", key, name(), attribute=based_on, **values)
        return made._replace(damage=random.choice(["", "1K8 + 1", "3", "d6/2", "2d4 [fire]"]))

    def counter(key):
        return Trait(key, name(), {"most": random.choice([None, 2000])}, "", random.random() < 0.5)

    def saved(key):
        picks = [Pick(skill=one.id) for one in who.skills] + [
            Pick(one.id) for one in who.attributes
        ]
        more = (
            {"modifier": -2, "conditions": ("no_tools", "watched")}
            if game == "2d6"
            else {"bonus": 2}
        )
        made = SavedCheck(key, name(), random.choice([{}, more]), {"own": random.choice(picks)})
        if who.counters and random.random() < 0.5:
            made = made._replace(cost=3, paid_from=random.choice(who.counters).id, damage="2d6")
        return as_spell(sheet, made, 2) if random.random() < 0.5 else made

    who = blank(game)
    seen.update(plain(one.name) for one in who.attributes)
    who = who._replace(name=name(), attributes=(*who.attributes, attribute("a"), *some(attribute)))
    who = who._replace(skills=some(skill), counters=some(counter, 6))
    points = {one.id: random.choice([1, 1500]) for one in who.counters} | {sheet.points[0]: 2}
    health = next(
        (one.id for one in who.counters if not one.is_gear and random.random() < 0.7), None
    )
    return who._replace(
        saved=some(saved),
        points=points | ({"a": -2} if game == "d20" else {}) | ({health: -3} if health else {}),
        values={**who.values, f"most_{sheet.points[0]}": random.choice([None, 5])},
        damage_counter=health,
        protection=random.choice([None, 0, 2]),
        defends_with=Pick(skill=who.skills[0].id) if who.skills and game == "2d6" else None,
        notes="\n".join(random.choices(NOTE_LINES, k=random.randrange(6))).strip(),
    )


def by_names(who):
    """With each id replaced by the name that it stands for, and the gear after the counters."""
    who = who._replace(counters=tuple(sorted(who.counters, key=lambda one: one.is_gear)))
    names = {one.id: one.name for one in (*who.attributes, *who.skills, *who.counters, *who.saved)}

    def named(value):
        if isinstance(value, dict):
            return {named(key): named(held) for key, held in value.items()}
        return [*map(named, value)] if isinstance(value, tuple) else names.get(value, value)

    return named(who)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "hu", "nb"])
@pytest.mark.parametrize("game", ["2d6", "d20"])
def test_a_sheet_pastes_back_the_same(game, language):
    random = Random(branch())
    for _ in range(times(40)):
        sheet = any_sheet(random, game)
        text = as_text(translator(language).shared, vocabulary_of(translator, game), sheet)
        assert by_names(paste(blank(game), text).after) == by_names(sheet), text


@pytest.mark.parametrize("name", ["Sword HP max", "Ada AC Smith"])
def test_a_name_with_a_label_in_it_pastes_back(name):
    sheet = blank("2d6")._replace(name=name)
    text = as_text(translator("en").shared, vocabulary_of(translator, "2d6"), sheet)
    assert paste(blank("2d6"), text).after.name == name


def test_names_that_look_like_marks_paste_back():
    sheet = paste(blank("2d6"), 'Stat | Level\n"(+1) -" | 5\n"(+1)" | 6').after
    sheet = paste(sheet, 'Skill | Level\n"Sea skill:" | 3\n"Bow, long" | 2').after
    assert [one.name for one in (*sheet.attributes[5:], *sheet.skills)] == [
        *("(+1) -", "(+1)", "Sea skill:", "Bow, long")
    ]


PIECES = [
    *("1", "2", "3", "4", "00", "-", "–", "+", "%", ",", ";", "|", "\t", ":", ".", '"', " ", " "),
    *("d6", "d66", "or less", "<", "**", "x", "/", "[a]", "\n", "\n", "\n1 ", "\n2 ", "\n3-4 "),
]


def test_any_table_is_refused_with_a_cause_or_keeps_every_word_of_its_rows():
    random, tables = Random(branch()), 0
    for _ in range(times(3000)):
        words = (
            f" W{at}w " if random.random() < 0.4 else random.choice(PIECES) for at in range(14)
        )
        text = "1 First " + "".join(words)
        with suppress(InvalidCheck):
            table, tables = read_table(text), tables + 1
            told = " ".join(row.text for row in table.rows)
            assert sorted(re.findall("W[0-9]+w", told)) == sorted(re.findall("W[0-9]+w", text)), (
                text
            )
            assert read_formula(table.formula).dice
    assert tables > 50


def test_any_formula_is_refused_or_written_so_that_it_reads_the_same():
    random, formulas = Random(branch()), 0
    for _ in range(times(3000)):
        with suppress(InvalidCheck):
            formula = read_formula("".join(random.choices(PIECES, k=random.randint(1, 5))))
            formulas += 1
            assert read_formula(formula.written()) == formula
    assert formulas > 50
