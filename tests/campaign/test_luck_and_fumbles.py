import pytest

from proba import InvalidCheck
from proba.campaign.journal.changes import Change
from proba.campaign.refusal import Refusal
from proba.core.character import Trait
from proba.games.two_d6.tables import ACTIVITIES
from tests.campaign.play import Play
from tests.fakes import TYPICAL, example

CONTEST = {**TYPICAL, "difficulty": None, "defender_skill": 3, "defender_rolls": True}
SPELL = {**TYPICAL, "activity": "magic", "spell_level": 3}


@pytest.fixture
def play():
    return Play(example("2d6"), example("2d6", "rival")._replace(name="Bence"))


def test_luck_comes_off_the_sheet_with_the_roll_even_when_it_was_not_needed(play):
    play.roll({**TYPICAL, "luck": 2}, 6, 6)
    assert play.has("luck") == 3
    assert play.last.changes == (Change("luck", -2, "2d6", "Réka", left=3),)


@pytest.mark.parametrize(("role", "left"), [("attacker", (4, 3)), ("defender", (3, 4))])
def test_each_side_pays_its_own_luck(play, role, left):
    play.roll({**CONTEST, "luck": 1, "defender_luck": 2, "role": role}, 3, 4, 3, 4)
    assert (play.has("luck"), play.has("luck", 1)) == left


def test_against_a_spoken_total_the_luck_is_the_players_whichever_side_they_are_on(play):
    spoken = {"opponent_total": 9, "role": "defender", "defender_rolls": True}
    play.roll({"game": "2d6", "luck": 1, **spoken}, 3, 4)
    assert (play.has("luck"), play.has("luck", 1)) == (4, 5)


def test_a_defender_who_does_not_roll_and_a_refused_check_spend_nothing(play):
    play.roll({**CONTEST, "defender_rolls": False, "defender_luck": 2}, 3, 4)
    play.roll({"game": "2d6", "untrained": True, "needs_training": True, "luck": 2})
    assert (play.has("luck"), play.has("luck", 1)) == (5, 5)


def test_more_luck_than_there_is_is_refused_and_all_of_it_is_not(play):
    with pytest.raises(Refusal) as refused:
        play.roll({**TYPICAL, "luck": 6}, 3, 4)
    assert (refused.value.code, refused.value.details) == (
        "not_enough",
        {"game": "2d6", "name": "Réka", "pool": "luck", "amount": 5, "needed": 6, "least": 0},
    )
    assert play.roll({**TYPICAL, "luck": 5}, 3, 4).has("luck") == 0


def test_without_a_character_luck_is_marked_on_paper():
    assert Play().roll({**TYPICAL, "luck": 9}, 3, 4).last.changes == (Change("luck", -9),)


def test_only_a_fumble_has_follow_ups_and_most_need_no_dice(play):
    assert play.roll({**TYPICAL, "activity": "athletics"}, 1, 2).offers == {}
    assert play.roll({**TYPICAL, "activity": "craft"}, 1, 1).offers == {}
    assert (
        play.roll({"game": "2d6", "opponent_total": 9, "opponent_special": "fumble"}, 3, 4).offers
        == {}
    )


def test_a_fumble_with_no_activity_asks_for_it_once(play):
    offers = play.roll(TYPICAL, 1, 1).offers
    assert {name: (offer.kind, offer.role) for name, offer in offers.items()} == {
        f"own.{name}": (name, "own") for name in ACTIVITIES
    }
    assert play.take("own.persuasion").effect == ("fumble_persuasion", {})
    assert (play.offers, play.thread.final().id) == ({}, play.roll_id)


def test_athletics_damage_is_one_die(play):
    play.roll(TYPICAL, 1, 1).take("own.athletics")
    assert [(offer.kind, offer.role) for offer in play.offers.values()] == [("damage", "own")]
    assert play.take("own.damage", 5).effect == ("injury", {"damage": 5})
    assert (play.last.result.dice, play.last.result.total, play.offers) == ((5,), 5, {})
    assert play.last.result.tallies[0].sides == 6


def test_a_burst_is_a_die_and_three_metres_for_each_spell_level(play):
    assert play.roll(SPELL, 1, 1).offers["own.damage"].asks == {}
    assert play.take("own.damage", 6, 2, 3).effect == (
        "burst",
        {"damage": 11, "damage_dice": 3, "radius": 9, "resistance": 20},
    )


def test_a_spell_level_that_was_not_declared_is_asked_for(play):
    assert play.roll(TYPICAL, 1, 1).take("own.magic").effect == ("fumble_spell", {})
    assert list(play.offers["own.damage"].asks) == ["spell_level"]
    assert play.take("own.damage", 4, 4, spell_level=2).effect[1]["radius"] == 6


@pytest.mark.parametrize(("total", "is_possible"), [(2, False), (3, True), (18, True), (19, False)])
def test_damage_may_be_given_as_any_total_that_the_dice_can_make(play, total, is_possible):
    play.roll(SPELL, 1, 1)
    if is_possible:
        assert play.take("own.damage", total=total).effect[1]["damage"] == total
    else:
        with pytest.raises(InvalidCheck, match="dice must be a whole number from 3 to 18"):
            play.take("own.damage", total=total)


@pytest.mark.parametrize(
    ("faces", "effect", "taken"),
    [
        ((5, 5), "resisted", 5),
        ((4, 5), "unresisted", 11),
        ((6, 6), "resisted", 5),
        ((1, 1), "unresisted", 11),
    ],
)
def test_magic_resistance_halves_the_casters_damage_rounding_down(play, faces, effect, taken):
    play.roll(SPELL, 1, 1).take("own.damage", 6, 2, 3)
    assert list(play.offers["own.resist"].asks) == ["attribute", "skill", "luck"]
    play.take("own.resist", *faces, attribute=6, skill=4, luck=0)
    assert (play.effect, play.offers) == ((effect, {"taken": taken, "damage": 11}), {})
    assert ("ruling.resistance_fumble" in play.last.result.reasons) == (faces == (1, 1))
    assert (play.last.changes, play.thread.final().result.outcome) == ((), "fumble")


@pytest.mark.parametrize("name", ["Magic Resistance", "mágiaellenállás", "MAGIMOTSTAND"])
def test_magic_resistance_comes_from_the_sheet_when_it_is_there(name):
    reka = example("2d6")
    skill = Trait("mr", name, {**reka.skills[0].values, "attribute": "aura", "level": 9})
    play = Play(reka._replace(skills=(*reka.skills, skill)))
    play.roll({**SPELL, "luck_on_each_die": True}, 1, 1).take("own.damage", 1, 1, 1)
    assert (list(play.offers["own.resist"].asks), play.offers["own.resist"].kind) == (
        ["luck"],
        "resist_known",
    )
    assert play.take("own.resist", 3, 3, luck=1).last.result.total == 3 + 9 + 6 + 2
    assert play.has("luck") == 4


def test_no_magic_resistance_at_all_is_untrained(play):
    play.roll(SPELL, 1, 1).take("own.damage", 1, 1, 1)
    assert play.take("own.resist", 3, 3, attribute=4, skill=0, luck=0).last.result.total == 8


def test_when_both_sides_fumble_each_has_its_own_follow_ups(play):
    play.roll({**CONTEST, "activity": "athletics"}, 1, 1, 1, 1).take("rival.athletics")
    assert list(play.offers) == ["own.damage", "rival.damage"]
    assert list(play.take("rival.damage", 2).offers) == ["own.damage"]


def test_a_defenders_burst_and_resistance_are_theirs_and_name_their_numbers(play):
    play.roll(CONTEST, 3, 4, 1, 1).take("rival.magic")
    assert [(offer.kind, offer.role) for offer in play.offers.values()] == [("burst", "rival")]
    assert play.take("rival.damage", 5, spell_level=1).last.result.lines == (("dice", 5),)
    (offer,) = play.offers.values()
    assert (offer.kind, offer.role, offer.numbers["resistance"]) == ("resist", "rival", 10)
    play.take("rival.resist", 3, 4, attribute=1, skill=1, luck=1)
    assert (play.last.check.difficulty, play.has("luck"), play.has("luck", 1)) == (10, 5, 4)


def test_whatever_the_sheet_lacks_of_magic_resistance_is_asked_for():
    reka = example("2d6")
    skill = Trait("mr", "Magic Resistance", {**reka.skills[0].values, "attribute": ""})
    half, paper = (
        play.roll(SPELL, 1, 1).take("own.damage", 1, 1, 1).offers["own.resist"]
        for play in (Play(reka._replace(skills=(skill,))), Play())
    )
    assert (list(half.asks), list(paper.asks)) == (
        ["attribute", "luck"],
        ["attribute", "skill", "luck"],
    )
    assert half.kind == "resist"
