"""A fight across phones, with no more taps than those written here."""

import pytest

from tests.browser.fights import Books, faces, roll, take_in, target
from tests.ui.fights import GUARDS, PARTIES, RULES, sturdy_party


@pytest.mark.parametrize(("game", "defender_rolls"), RULES)
def test_an_attack_is_one_tap_and_a_rolled_defence_one_more(new_phone, game, defender_rolls):
    campaign, hero = sturdy_party(game, defender_rolls), PARTIES[game][0]
    campaign = campaign._replace(characters=campaign.characters[::3])
    gm, books = take_in(new_phone(), campaign, hero), Books(campaign)
    player = take_in(new_phone(), campaign, hero).join(gm.host())
    gm.touch("#open-fight", "#join-all")
    rolls_defence = defender_rolls or game == "d20"

    def defend():
        if player.page.locator("main:has(#result:has-text('fumbles')) [data-offer]").count():
            player.touch("#live-answer")  # the next attack waits for a choice about the fumble
        player.see("#request").to_be_visible()
        player.touch("#roll")

    player.see("#turn").to_contain_text("Your turn")
    player.touch(target("Guard 1"))
    player.touch("#real-dice", *(["#key-17"] if game == "d20" else ["#key-6", "#key-6"]))
    player.touch("#key-8", "#real-dice")  # the pad goes on to the damage
    gm.see("[data-combatant='Guard 1'] .counter b").not_to_have_text("99")
    books.note(player, hero, "Guard 1")
    thrown = faces(player)
    player.touch("#correct", target("Guard 2"), "#roll")
    books.health |= {"Guard 1": 99, "Guard 2": books.health["Guard 1"]}
    if not defender_rolls:  # or the other guard rolls a defence of his own
        books.expect_on(gm)
        assert faces(player) == thrown

    for guard in GUARDS:
        gm.see("#roll").to_contain_text(f"{guard} attacks {hero}")
        gm.touch("#roll")
        if rolls_defence:
            defend()
            gm.see("#result").not_to_have_attribute("data-outcome", "open")
        books.note(gm, guard, hero)
    gm.see(f"[data-combatant='{hero}'] .counter b").to_have_text(str(books.health[hero]))

    player.see("#turn").to_contain_text("Your turn Round 2")
    player.see("#roll").to_contain_text("Attack Guard")
    roll(player)
    gm.see("#roll").to_contain_text(f"Guard 1 attacks {hero}")
    gm.touch("#together")
    for _ in GUARDS * rolls_defence:
        defend()
    player.see("#turn").to_contain_text("Your turn Round 3")
    player.see("#request").to_have_count(0)
