"""Fights on one tablet, with no more taps than those written here."""

import pytest

from tests.ui.fights import CHOICES, GUARDS, HEALTH, PARTIES, RULES, Fighter, sturdy_party, wound

pytestmark = pytest.mark.parametrize(("game", "defender_rolls"), RULES)


def begin(game, defender_rolls):
    tab = Fighter(wide=True).arm(PARTIES[game][0], sturdy_party(game, defender_rolls))
    return tab.use("#tab-table").use("#join-all")


def wounds(tab):
    """As the rows show them."""
    names = tab.text(".combatant .who strong").split(" | ")
    lost = {name: HEALTH - int(tab.text(tab.of(name, ".counter b"))) for name in names}
    return {name: amount for name, amount in lost.items() if amount}


def faces(tab):
    return [die["data-face"] for die in tab.in_sight("#result [data-face]")]


def strike(tab, attacker, taker):
    """Returns the wound, as worked out from the damage dice on screen."""
    assert f"{attacker} attacks {taker}" in tab.text("#roll")
    tab.use("#roll")
    if tab.page.select_one("#result")["data-outcome"] in ("complication", "triumph"):
        for choice in CHOICES:
            if choice in tab.offers:
                tab.take(choice)
    dice = tab.use("#open-result").in_sight("#result .rolled .die")
    said = tab.text("#result .said")
    tab.use("#open-result")
    if not dice:
        return 0
    taken = wound(tab.campaign, attacker, taker, [die["aria-label"] for die in dice])
    assert said == f"{attacker} hits {taker} for {taken}"
    return taken


def test_an_attack_is_one_tap_and_one_more_for_a_new_target(game, defender_rolls):
    tab, party, books = begin(game, defender_rolls), PARTIES[game], {}
    targets = dict(zip(party + GUARDS, GUARDS[:3] + party + party[2:], strict=True))
    for number in (1, 2):
        assert tab.text("h1") == f"Round {number}"
        for name in party + GUARDS * (number == 1):
            taker = targets[name]
            if number == 1:
                tab.aim(taker)
            if taken := strike(tab, name, taker):
                books[taker] = books.get(taker, 0) + taken
        assert wounds(tab) == books
    tab = tab.reloaded().visit("#/table").use("#together")
    assert tab.text("h1") == "Round 3"
    tab.use("#undo-step")
    assert (tab.text(".on-turn strong"), wounds(tab)) == ("Guard 1", books)


def test_a_wrong_target_modifier_or_amount_is_three_taps_at_most(game, defender_rolls):
    tab = begin(game, defender_rolls).aim("Guard 1").use("#real-dice")
    tab.throw(*((17,) if game == "d20" else (5, 5, 1, 2) if defender_rolls else (5, 5)), 5)
    thrown = faces(tab.use("#real-dice"))
    tab.use("#correct").aim("Guard 2").use("#roll")
    assert wounds(tab) == {"Guard 2": 5}
    tab.use("#correct").use(tab.in_sight(".panel [aria-label$='one more']")[0]).use("#roll")
    assert ("Correction" in tab.text("#result .about"), faces(tab)) == (True, thrown)
    tab.use("#open-result").tap("Amount: one more")
    assert (wounds(tab), tab.text(".on-turn strong")) == ({"Guard 2": 6}, PARTIES[game][1])
