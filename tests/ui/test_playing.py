"""Offers, mistakes and real dice, on screen."""

import pytest

from proba.campaign.journal.entries import EntryWithResult
from tests.ui.tab import Tab


@pytest.fixture
def sigrid():
    return Tab().example("d20")


def rolls(tab):
    return [
        entry.result.dice for entry in tab.campaign.journal if isinstance(entry, EntryWithResult)
    ]


def test_the_burn_offer_shows_its_odds_and_warns_of_the_factor(sigrid):
    assert sigrid.roll(3).text(".offer") == "Burn 14 → 13 45% clean hit · the factor drops by 1"
    assert (
        sigrid.tap("Burn", 15).text("#result h2, .step")
        == "Hit | Burned for a reroll Strength −1, now 13"
    )
    assert sigrid.roll(3).text(".offer") == "Burn 13 → 12 45% clean hit"


def test_no_catch_is_named_until_the_player_has_declined(sigrid):
    assert not {"struggle", "tick"} & set(sigrid.roll(10).text("#result").replace(",", "").split())
    assert "You lose a tick" in sigrid.tap("Take the catch").text("#result")
    sigrid.tap("Climb").tap("It is a struggle").roll(4, 19)
    assert sigrid.text(".about, #result h2") == "Miss | Sigrid · Sword"
    assert sigrid.text("#defend") == "Defend 12"


def test_without_a_character_the_player_is_told_what_to_mark():
    tab = Tab("game=d20").roll(3).tap("Burn", 11).tap("Pay 3 Grit")
    assert tab.text(".changes") == (
        "Mark on paper: your Attribute level −1 | Mark on paper: your Grit −3"
    )
    assert tab.page.select_one("#result")["data-outcome"] == "hit"


def test_an_offer_survives_a_reload_and_the_next_roll_and_is_taken_once(sigrid):
    tab = sigrid.roll(10).reloaded().roll(3)
    tab.visit("#/history").use(f"#entry-{tab.campaign.journal[0].id} button")
    (stale,) = tab.in_sight("[data-offer='pay']")
    assert tab.use(stale).campaign.characters[0].points == {"grit": 2}
    assert "no longer open" in sigrid.use(stale).alerts
    assert sigrid.text("#open-pools") == "Grit 2"


def test_paying_without_the_grit_is_refused_with_the_reason(sigrid):
    sigrid.roll(10).tap("Pay").roll(10).tap("Pay")
    assert sigrid.alerts == "Sigrid cannot give up 3: Grit is at 2, and cannot go below 0."


def test_magic_resistance_asks_for_its_numbers_and_refuses_bad_ones():
    tab = Tab("game=2d6&activity=magic&spell_level=2").roll(1, 1).tap("Roll the burst", 4, 5)
    tab = tab.reloaded()  # so it is no longer the gold button's
    tab.enter("input[id$=-attribute][id^=ask]", "x").tap("Roll Magic")
    assert tab.alerts == "Attribute must be a whole number from 0 to 99."
    tab.enter("input[id$=-attribute][id^=ask]", "3").enter("input[id$=-skill][id^=ask]", "1").tap(
        "Roll Magic", 6, 5
    )
    assert (
        tab.text(".step .effect")
        == "9 damage to everyone within 6 m. | The caster takes 4 damage, and the others 9."
    )
    assert len(tab.page.select("#result [data-face]")) == 2


def test_the_page_is_told_to_take_a_tap_once_only_when_it_has_made_an_entry():
    tab = Tab().use("#real-dice")
    taps = ("#key-1", "#key-1", "[data-offer='own.athletics']", "#undo", "#real-dice", "#roll")
    assert [tab.use(tap).reply.get("once", False) for tap in taps] == [
        False,
        True,
        True,
        True,
        False,
        True,
    ]


def test_undo_goes_back_a_step_at_a_time_and_stays_in_the_history(sigrid):
    assert (
        sigrid.roll(10).tap("Pay").tap("Undo: Paid").text("#open-pools, #result h2")
        == "Grit 5 | Complication"
    )
    assert sigrid.tap("Undo this roll").text(".about").startswith("Undone")
    assert (
        sigrid.in_sight(".offer, #undo"),
        len(sigrid.visit("#/history").in_sight(".entry.undone")),
    ) == ([], 1)


def test_correct_judges_the_same_dice_and_keeps_the_forgotten_condition_on():
    tab = Tab().example("2d6").use("#quick").roll(1, 2).use("#open-result").tap("Correct")
    tab.panel("numbers")
    assert (tab.value("luck"), tab.text("#roll")) == ("1", "Judge again")
    assert "cannot add any" in tab.type("luck", "2").roll().alerts
    tab.type("luck", "1").panel("modifiers").use("[value=dim]").roll()
    assert tab.text(".verdict, .about") == "Failure 13 against 14 | Correction · Réka · Locks"
    assert tab.text("#open-pools, .in-force, #roll") == "Luck 4 | Dim light −2 | Roll Locks 83%"
    (row,) = tab.rows()
    assert row.startswith("13 Réka fails Locks Corrected · Failure, 13 against 14")


def test_a_correction_uses_the_rules_and_numbers_of_its_time_and_can_be_cancelled():
    tab = Tab().example("2d6").panel("numbers").type("luck", "5").roll(1, 2).tap("Dagger")
    tab.visit(f"#/sheet/{tab.campaign.characters[0].id}").use("#open-skills-locks").enter(
        "#sheet-skills-locks-level", "9"
    )
    tab.visit("#/rules").use("[name=luck_on_each_die]").visit("#/roll").use("#open-result").tap(
        "Correct"
    )
    assert (tab.chips, tab.alerts) == ("Skill 5, fixed | Luck 5", "")
    assert tab.tap("Cancel").text(".cell[aria-pressed=true]") == "Dagger 3"


def test_the_pad_takes_one_tap_a_die_stays_open_and_marks_the_history():
    tab = Tab().use("#real-dice").use("#key-2").tap("Take back").use("#key-6").use("#key-6")
    tab = tab.reloaded().use("#key-1").use("#key-3").roll(5, 5)
    assert [(entry.result.dice, entry.own_dice) for entry in tab.campaign.journal] == [
        ((6, 6), True),
        ((1, 3), True),
        ((5, 5), False),
    ]
    assert "real dice 1, 3" in tab.visit("#/history").text(".entry")


@pytest.mark.parametrize("face", [7, 0])
def test_an_impossible_face_is_refused(face):
    tab = Tab().use("#real-dice").use("#key-1").send("play.tap_face", {"face": face})
    assert (tab.alerts, rolls(tab)) == ("The number rolled must be a whole number from 1 to 6.", [])


def test_the_pad_says_whose_die_is_next():
    tab = Tab("game=2d6&support_skill=1&defender_skill=1&defender_rolls=1").use("#real-dice")
    prompts = [tab.use("#key-2").text("#pad b") for _ in range(4)]
    assert prompts[::3] == ["Complementary · Die 2 of 6", "Defender · Die 5 of 6"]


def test_follow_ups_defences_and_corrections_take_real_dice_too(sigrid):
    sigrid.use("#real-dice").use("#key-3").tap("Burn").use("#key-17").tap("Defend").use("#key-9")
    sigrid.use("#key-12").use("#open-result").tap("Correct").panel("modifiers")
    sigrid.use("[name=resisted]").use("#key-2")
    assert rolls(sigrid) == [(3,), (17,), (9,), (12,), (12, 2)]
    assert all(entry.own_dice for entry in sigrid.campaign.journal if entry.kind != "undo")


def test_an_offer_that_waits_for_real_dice_gives_way_to_a_cancel_or_another_skill(sigrid):
    sigrid.use("#real-dice").throw(3).tap("Burn").tap("Cancel").throw(4)
    sigrid.tap("Burn").skill("Climb").throw(5)
    assert [entry.kind for entry in sigrid.campaign.journal] == ["roll"] * 3


def test_an_unlikely_offer_is_under_the_rest_of_the_result(sigrid):
    assert sigrid.roll(15).in_sight(".offer") == []
    assert sigrid.use("#open-result").text(".offer b") == "Burn 14 → 13"


def test_a_forgotten_in_combat_is_mended_with_one_tap_and_stays_on(sigrid):
    assert sigrid.roll(15).in_sight("#amend") == []
    assert len(sigrid.roll(20).use("#amend").in_sight(".offer")) == 4
    assert (sigrid.last.result.dice, sigrid.chips) == ((20,), "In combat")
    assert sigrid.in_sight("#amend") == []


def test_mending_in_combat_keeps_a_reroll_and_counts_no_die_twice(sigrid):
    sigrid.roll(3).tap("Burn", 20).use("#amend")
    assert (sigrid.text("#result h2"), len(sigrid.in_sight(".offer"))) == ("Triumph", 4)
    assert sigrid.campaign.characters[0].points == {"grit": 5, "strength": -1}
    assert "With 2 dice rolled" in sigrid.visit("#/statistics").text("main")
    assert "Ignore Protection" in sigrid.unfold("Triumph").text(".offer")


def test_damage_may_be_typed_as_a_total():
    tab = (
        Tab("game=2d6&activity=magic&spell_level=4")
        .roll(1, 1)
        .use("#real-dice")
        .tap("Roll the burst")
    )
    assert (
        tab.enter("#pad-total", "25").use("#give-total").alerts
        == "Total of the dice must be a whole number from 4 to 24."
    )
    assert "17 damage" in tab.enter("#pad-total", "17").use("#give-total").text(".step")
    assert "real dice, as a total" in tab.visit("#/history").text(".entry")


def test_each_result_is_announced_once_a_repeat_too():
    tab = Tab()
    said = [tab.roll(3, 4).page.select_one("#announcer p") for _ in range(2)]
    assert [line.text for line in said] == ["Success, 14 against 14 · rolled 3, 4"] * 2
    assert (
        said[0]["id"]
        != said[1]["id"]
        == tab.type("skill", "5").page.select_one("#announcer p")["id"]
    )
    assert len(tab.page.select("[aria-live]")) == 1


def test_vibration_and_keep_awake_are_off_until_chosen_and_offered_only_where_they_work():
    assert Tab().visit("#/settings").in_sight("#vibrate, #keep_awake") == []
    tab = Tab(can=["vibrate", "keep_awake"]).roll()
    assert ("vibrate" in tab.reply, tab.reply["keepAwake"]) == (False, False)
    tab.visit("#/settings").use("#vibrate").use("#keep_awake").visit("#/roll")
    assert tab.roll(1, 1).reply["vibrate"] != tab.roll(3, 4).reply["vibrate"]
    assert (
        tab.reply["keepAwake"],
        tab.visit("#/settings").use("#keep_awake").reply["keepAwake"],
    ) == (True, False)


def test_a_correction_is_made_at_the_level_of_its_time_and_burns_from_todays(sigrid):
    sigrid.tap("Strength").roll(11).tap("Burn", 2).use("#undo").use("#open-result").tap("Correct")
    sigrid.tap("Sword").roll()
    assert sigrid.use("#open-result").text("#result h2, .offer b") == "Hit | Burn 14 → 13"
    corrected = sigrid.campaign.journal[-1].id
    sigrid.roll(3).tap("Burn", 3).send("play.correct", {"entry": corrected})
    sigrid.panel("modifiers").type("bonus", "1").roll()
    assert (
        sigrid.use("#open-result").text("#result .sum-total, .offer b") == "Total 13 | Burn 13 → 12"
    )


def test_a_switch_in_a_correction_is_for_that_roll_only():
    tab = Tab("game=2d6&defender_skill=1").roll(3, 4).use("#open-result").tap("Correct")
    tab.panel("opponent").use("[name=defender_rolls]").roll(2, 2)
    assert (rolls(tab)[-1], tab.campaign.settings) == ((3, 4, 2, 2), {})


def test_faces_that_were_given_for_other_dice_do_not_count():
    tab = Tab().use("#real-dice").throw(5).send("play.fill", {"values": {"support_skill": "3"}})
    assert tab.throw(1, 2, 3, 4).last.result.dice == (1, 2, 3, 4)
