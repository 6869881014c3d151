"""Which fields each seat fills, and what it pays."""

import pytest

from proba import registry
from proba.core.character import Pick
from proba.core.sheet import Cost, OpponentNames
from tests.fakes import example

TWO_D6, D20 = (registry.game(game).sheet for game in ("2d6", "d20"))
REKA, SIGRID = example("2d6"), example("d20")
MAIN = {"attribute": 6, "skill": 5, "needs_training": False, "activity": "craft"}


@pytest.mark.parametrize("defending", [False, True])
def test_a_2d6_seat_fills_its_own_side_whoever_attacks(defending):
    own, rival, support = (
        TWO_D6.fields(role, REKA, Pick(skill="locks"), defending)
        for role in ("own", "rival", "support")
    )
    assert (own, support) == (MAIN, {"support_attribute": 6, "support_skill": 5})
    assert rival == {f"opponent_{name}": value for name, value in MAIN.items()}


def test_a_2d6_pick_without_a_skill_has_level_0_and_without_an_attribute_has_none():
    bare = {"attribute": 4, "skill": 0, "needs_training": False, "activity": None}
    assert TWO_D6.fields("own", REKA, Pick("int")) == bare
    assert TWO_D6.fields("own", REKA, Pick()) == {**bare, "attribute": 0}
    handless = REKA._replace(attributes=REKA.attributes[:3])
    assert TWO_D6.fields("own", handless, Pick(skill="locks"))["attribute"] is None


def test_a_d20_pick_gives_the_effective_level():
    burned = SIGRID._replace(points={"strength": -2})
    assert D20.fields("own", burned, Pick(skill="sword")) == {
        "level": 12,
        "rank": "skilled",
        "defence": 12,
    }
    assert D20.fields("own", burned, Pick()) == {"level": 10, "rank": "none", "defence": 12}


def test_a_cost_names_the_field_that_declared_it():
    contest = {
        "game": "2d6",
        "luck": 1,
        "defender_luck": 2,
        "defender_skill": 0,
        "defender_rolls": True,
    }
    assert TWO_D6.declared(registry.as_check(contest)) == [
        Cost("own", "luck", -1, "luck"),
        Cost("rival", "luck", -2, "defender_luck"),
    ]
    assert D20.declared(registry.as_check({"game": "d20", "burned": True})) == [
        Cost("own", "attribute", -1, "burned")
    ]


def test_only_d20_attributes_are_pools():
    assert (list(TWO_D6.pools(REKA)), list(D20.pools(SIGRID))) == (
        ["luck"],
        ["grit", "strength", "agility", "wits"],
    )


@pytest.mark.parametrize(
    ("game", "numbers", "fields"),
    [
        (
            "2d6",
            {"attribute": 7, "skill": 2},
            {**MAIN, "attribute": 7, "skill": 2, "activity": "combat"},
        ),
        (
            "d20",
            {"level": 15, "defence": 8, "rank": "expert"},
            {"level": 15, "defence": 8, "rank": "expert"},
        ),
    ],
)
def test_a_quick_opponent_rolls_the_numbers_that_it_was_given(game, numbers, fields):
    sheet = registry.game(game).sheet
    given = {name: slot.default for name, slot in sheet.opponent_slots().items()}
    assert list(given)[:6] == ["name", "copies", "health", "protection", "attack", "damage"]
    assert numbers.keys() < given.keys()
    names = OpponentNames("Fight", "Defence", "Health")
    guard = sheet.quick_opponent(sheet.blank("id", game, "Guard"), given | numbers, names)
    pick = Pick(skill=guard.skills[0].id)
    assert (guard.name, guard.label(pick), sheet.fields("own", guard, pick)) == (
        "Guard",
        "Fight",
        fields,
    )
    assert all(trait.id and trait.name for trait in guard.attributes + guard.skills)


def test_a_pick_is_labelled_written_and_matched_by_name():
    assert [
        SIGRID.label(pick) for pick in (SIGRID.first_pick(), Pick("wits"), Pick(skill="gone"))
    ] == ["Sword", "Wits", ""]
    assert SIGRID.first_pick() == Pick(skill="sword")
    assert [Pick.read(text) for text in (str(Pick(None, "b", "c")), "")] == [
        Pick(None, "b", "c"),
        None,
    ]
    other = SIGRID._replace(skills=(SIGRID.skills[1]._replace(id="up", name="CLIMB"),))
    assert other.pick_like(SIGRID, Pick(skill="climb")) == Pick(skill="up")
    assert other.pick_like(SIGRID, Pick(skill="lore")) == Pick("wits")
    assert other.pick_like(REKA, Pick(skill="locks")) is None
    assert other.pick_like(SIGRID, Pick("wits")) == Pick("wits")


def test_a_skill_brings_its_need_for_training():
    locks = REKA.skills[0]
    strict = REKA._replace(
        skills=(locks._replace(values={**locks.values, "needs_training": True}),)
    )
    assert TWO_D6.fields("own", strict, Pick(skill="locks")) == {
        **MAIN,
        "needs_training": True,
    }


def test_only_an_attack_needs_training():
    locks = REKA.skills[0]._replace(values={**REKA.skills[0].values, "needs_training": True})
    strict, pick = REKA._replace(skills=(locks,)), Pick(skill="locks")
    assert not TWO_D6.fields("own", strict, pick, True)["needs_training"]
    assert not TWO_D6.fields("rival", strict, pick, False)["opponent_needs_training"]
    assert TWO_D6.fields("rival", strict, pick, True)["opponent_needs_training"]
