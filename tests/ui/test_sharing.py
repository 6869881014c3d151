import zlib
from base64 import urlsafe_b64encode
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import proba
from proba.campaign.characters import traits
from proba.registry import as_check
from proba.ui.shared.links import read_link
from tests import strategies
from tests.evening import evening
from tests.fakes import TYPICAL
from tests.soak import times
from tests.ui.tab import PAGE, Tab, write_link


def shared(tab):
    link = tab.text("#share-text")
    assert link.startswith(f"{PAGE}#/")
    return link.removeprefix(PAGE)


def character_link(tab=None):
    tab = tab or Tab(backend=evening())
    return shared(tab.visit(f"#/sheet/{tab.campaign.characters[0].id}").tap("Share"))


def test_a_called_check_keeps_its_difficulty_and_modifiers_under_the_players_own_skill():
    gm = (
        Tab("game=2d6&difficulty=18&light=dim&modifier=-1&luck=3")
        .panel("tools")
        .tap("Ask the players")
    )
    called = {"game": "2d6", "difficulty": 18, "light": "dim", "modifier": -1}
    player = Tab().example("2d6").save("Saved")
    assert player.visit(shared(gm)).odds == {}
    assert player.tap("Notice").odds == proba.odds({**called, "attribute": 4, "skill": 3})
    assert player.tap("Saved").odds == proba.odds({**called, "attribute": 6, "skill": 5})
    assert (player.rolls, player.campaign.scenes) == ([], {})


def test_an_attackers_result_opens_the_defenders_form():
    attacker = Tab().roll(6, 6).use("#open-result").tap("Send to the defender")
    defender = Tab().example("2d6").visit(shared(attacker)).tap("Dagger")
    assert defender.text("#request h2, .summary-bar") == (
        "You are attacked | Attacked by a total of 19 · Exceptional"
    )
    assert defender.roll().text("#result h2") == "You are overwhelmed"


def test_a_result_is_one_line_of_text():
    tab = (
        Tab(can=["share"]).example("2d6").use("#quick").roll(5, 3).use("#open-result").tap("Share")
    )
    assert tab.tap("Send").reply["share"] == {
        "text": "Réka · Locks · Success, 20 against 14 · rolled 5, 3 · Luck −1, now 4"
    }


def test_a_character_is_previewed_and_arrives_only_on_confirming():
    tab = Tab().visit(character_link())
    assert (tab.reply["hash"], tab.backend.data) == ("#/arrivals", {})
    assert tab.text("#preview li").startswith("Réka · 2d6 · Luck 5 · INT 4")
    assert tab.use("#take-in").campaign.characters == Tab(backend=evening()).campaign.characters[:1]


def test_shared_rules_replace_the_receivers_own_on_confirming():
    link = shared(Tab().visit("#/rules").use("[name=luck_on_each_die]").tap("Share these rules"))
    tab = Tab().visit("#/rules").use("[name=defender_rolls]").visit(link)
    assert "Defender rolls: from on to off" in tab.text("#preview")
    assert tab.reloaded().visit("#/rules").value("defender_rolls")
    tab = tab.use("#take-in").reloaded().visit("#/rules")
    assert (tab.value("defender_rolls"), tab.value("luck_on_each_die")) == (False, True)


@pytest.mark.parametrize(
    ("skills", "offered"), [(0, "qr share-text"), (30, "share-text"), (190, "")]
)
def test_what_is_too_large_for_a_qr_code_or_a_link_says_so(skills, offered):
    tab, random = Tab().example("2d6"), Random(1)
    reka = tab.campaign.characters[0]
    for number in range(skills):
        skill = reka.skills[0]._replace(id=str(number), name=random.randbytes(40).hex())
        tab.app.ctx.store.apply(
            lambda campaign, skill=skill: traits.add_trait(campaign, reka.id, "skills", skill, 0)
        )
    tab.visit(f"#/sheet/{reka.id}").tap("Share")
    assert " ".join(found["id"] for found in tab.in_sight("#qr, #share-text")) == offered
    assert ("too large" in tab.text("#sharing")) == bool(skills)
    assert tab.tap("Download as a file").download["name"] == "proba-Réka-2026-01-09.json"


@pytest.mark.parametrize(
    "message",
    ["{}", "Roll this: {}.", "({}), quick!", "<{}>", "„{}”", "[it]({})", "{}…\nand hurry", "*{}*"],
)
def test_a_pasted_link_may_have_text_and_punctuation_around_it(message):
    check = {**TYPICAL, "conditions": ["no_tools", "watched"]}
    assert Tab("game=d20").paste(
        message.format(PAGE + write_link(as_check(check)))
    ).odds == proba.odds(check)
    assert Tab().paste(message.format(PAGE + character_link())).in_sight("#take-in")


def packed(content):
    return f"#/receive?data={urlsafe_b64encode(zlib.compress(content)).decode().rstrip('=')}&v=1"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("#/receive", "cut short"),
        ("#/receive?data=eNq&v=9", "does not know"),
        ("#/receive?data=<b>&v=1", "damaged"),
        ("#/receive?data=%E0%A4%A&v=1", "broken percent code"),
        (packed(b" " * 5_000_000), "more than 256 KB"),
        (packed(b'{"app":"other"}'), "not a Próba backup"),
        ("#/receive?data=" + "A" * 9000, "longer than"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_link_names_the_cause_and_changes_nothing(link, cause):
    tab = Tab().visit(link)
    assert (cause in tab.alerts, tab.backend.data, tab.odds) == (True, {}, proba.odds(TYPICAL))


def test_pasted_text_with_nothing_in_it_says_so():
    assert "neither a Próba link nor a backup" in Tab().paste("see you at eight").alerts


@given(strategies.checks)
def test_any_check_comes_back_from_its_link(check):
    game, given = read_link(write_link(as_check(check)).partition("?")[2])
    # Against a spoken total, a link's switch says the same as `passive`.
    switch = {"defender_rolls": not check["passive"]} if "passive" in check else {}
    assert as_check({"game": game, **given}) == as_check(check | switch)


@settings(max_examples=times(30))
@given(strategies.checks, st.booleans(), st.floats(0, 1, exclude_max=True))
def test_a_link_that_is_cut_anywhere_is_refused(check, is_character, share):
    route, _, query = (character_link() if is_character else write_link(as_check(check))).partition(
        "?"
    )
    tab = Tab().visit(f"{route}?{query[: max(int(len(query) * share), 1)]}")
    assert (tab.alerts.startswith("This link was not opened."), tab.backend.data) == (True, {})


@given(strategies.checks, st.booleans(), st.floats(0, 1), st.text("&=%,-0a<é ", max_size=3))
def test_a_mutated_link_opens_or_is_refused_and_never_rolls_or_stores(
    check, is_character, share, scribble
):
    link = character_link() if is_character else write_link(as_check(check))
    at = int(len(link) * share)
    tab = Tab().visit(link[:at] + scribble + link[at + 1 :])
    assert set(tab.backend.data) <= (
        set() if tab.alerts.startswith("This link") else {"proba:form"}
    )
    if tab.in_sight("#take-in"):
        assert (
            tab.use("#take-in").campaign.characters
            == Tab(backend=evening()).campaign.characters[:1]
        )


def test_a_saved_check_brings_to_a_call_whatever_does_not_clash_with_it():
    tab = Tab().example("2d6").panel("modifiers").type("modifier", "2")
    tab.save("Tools")
    tab.panel("opponent").type("defender_skill", "2").save("Duel")
    own = {"game": "2d6", "attribute": 6, "skill": 5, "modifier": 2}
    assert "Tap a skill" in tab.open("game=2d6&light=dim").text("#link-note")
    assert tab.tap("Tools").odds == proba.odds({**own, "light": "dim"})
    assert tab.roll(3, 4).text(".verdict p") == "18 reaches Hard"
    tab.visit("#/call?game=2d6&difficulty=18").tap("Duel")
    assert tab.odds == proba.odds({**own, "light": "dim", "difficulty": 18})


def test_a_call_waits_for_whoever_answers_it_and_can_be_turned_down():
    tab = Tab().party().skill("Bow").paste(f"Roll! {PAGE}#/call?difficulty=24&modifier=1&game=2d6")
    tab = tab.choose("#player", "Ödön").reloaded()
    assert tab.text("#request h2") == "You are asked to roll"
    assert tab.in_force == {"difficulty": "24", "modifier": "1"}
    tab.tap("Turn the request down")
    assert (tab.in_sight("#request"), tab.in_force["difficulty"]) == ([], "14")
