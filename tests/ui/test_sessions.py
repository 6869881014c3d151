"""Rest, New session, and the offer of one after a break."""

import subprocess
import sys
from dataclasses import replace

import pytest

from proba.campaign.characters import pools, rest, sheets
from proba.campaign.fight.state import Fight
from proba.campaign.journal.chunks import count_rows
from proba.campaign.journal.ledger import pools_of
from proba.campaign.journal.lookup import rows
from proba.campaign.sessions import recap
from proba.campaign.sessions.breaks import HALF_A_DAY, recent_break
from proba.campaign.state import Campaign
from proba.storage.backup import write_backup
from tests.fakes import NOW, entry, stamp
from tests.storage.stores import packed
from tests.ui.tab import Tab
from tests.wounded import FIGHT, WOUNDED
from tools.paths import ROOT

WEEK = 14 * HALF_A_DAY
MINUTE = 60_000


def playing(campaign=WOUNDED, name="Réka"):
    tab = Tab()
    tab.app.ctx.store.apply(lambda _: campaign)
    return tab.visit("#/characters").use(f"[data-play='{name}']")


def later(tab, wait=0):
    """Opened again after that long."""
    again = tab.reloaded()
    again.now = tab.now + wait
    return again.visit("#/roll")


def has(tab, who, pool):
    return pools_of(tab.campaign.character(who))[pool].amount


def ticked(tab):
    return [box["id"].removeprefix("rest-") for box in tab.page.select(".rest-row [checked]")]


def in_darkness(tab):
    return tab.panel("modifiers").use("[value=dark]").use("#close-panel")


def offer(tab):
    return tab.text("#session-offer a")


def test_a_rest_for_all_starts_with_the_players_points_levels_and_wounds():
    tab = playing().visit("#/rest")
    assert ticked(tab) == ["reka-luck", "reka-health", "sigrid-strength"]
    assert tab.text("#resting-guard label") == "Guard 1 · Health −3 → 12 | Guard 2 · Health 8 → 12"
    assert tab.text("#no-maximum button") == "Réka: Gold | Sigrid: Grit"
    assert tab.text("#rest") == "Restore 3 values Réka, Sigrid"


def test_a_rest_across_games_and_copies_is_one_row_and_one_undo():
    tab = playing().visit("#/rest").use("[id='rest-guard.1-health']").use("#rest")
    pools_now = [("reka", "luck"), ("reka", "arrows"), ("sigrid", "strength")]
    pools_now += [(f"guard.{number}", "health") for number in (1, 2)]
    assert [has(later(tab), *pool) for pool in pools_now] == [5, 11, 14, 12, 8]
    assert count_rows(tab.campaign.journal) == 1
    for who in ("reka", "sigrid", "guard"):
        assert [row.first for row in rows(tab.campaign.journal, who)] == [tab.last]
    assert tab.tap("Undo").campaign.characters == WOUNDED.characters
    assert (count_rows(tab.campaign.journal), tab.text("#alert-offer")) == (1, "")


def test_an_opponent_is_ticked_when_the_rest_is_theirs_and_ticks_are_remembered():
    tab = playing().visit("#/rest/guard")
    assert ticked(tab) == ["guard.1-health", "guard.2-health"]
    assert "disabled" in tab.use("#rest-all-guard").page.select_one("#rest")
    tab.visit("#/rest/reka").use("#rest-reka-arrows").use("#rest-reka-luck").visit("#/roll")
    assert ticked(tab.visit("#/rest")) == ["reka-health", "reka-arrows", "sigrid-strength"]
    assert "No such character" in tab.visit("#/rest/nobody").text("main")


def test_a_rest_restores_only_what_was_seen_and_is_still_wanting():
    tab = playing().visit("#/rest")
    other = tab.reloaded().app.ctx.store
    other.record(lambda campaign: pools.set_pool(campaign, stamp(), "reka", "luck", 4))
    other.record(lambda campaign: pools.set_pool(campaign, stamp(), "guard.3", "health", 1))
    other.apply(lambda campaign: sheets.delete_character(campaign, stamp(), "sigrid"))
    changes = tab.use("#rest").last.changes
    assert [(change.pool, change.by) for change in changes] == [("luck", 1), ("health", 5)]


def test_a_rest_that_another_tab_has_taken_writes_nothing():
    tab = playing().visit("#/rest")
    tab.reloaded().visit("#/rest").use("#rest")
    assert tab.use("#rest").alerts == "There is nothing left to restore."
    assert count_rows(tab.campaign.journal) == 1


def test_a_sheets_id_rests_each_of_its_copies_once():
    campaign, _ = rest.rest(WOUNDED, stamp(), {"guard": ["health"], "guard.1": ["health"]})
    assert [copy.points for copy in campaign.character("guard").individuals] == [{"health": 12}] * 3


def test_a_new_session_ends_the_scene_of_both_games_and_undo_brings_it_back():
    tab = playing(name="Sigrid").panel("modifiers").use("[name=in_combat]")
    tab.visit("#/characters").use("[data-play='Réka']").skill("Locks")
    in_darkness(tab).use(".ladder [title=Hard]").use("#quick").use("#defend")
    before = tab.app.ctx.drafts.load()
    assert tab.visit("#/session").text("#scene li").split(" | ") == [
        "In combat",
        "Darkness",
        "Difficulty 18",
        "The check that is set up",
        "An open defence",
    ]
    tab.use("#begin-session")
    locks = {"activity": "craft", "conditions": "impaired", "difficulty": "14"}
    assert later(tab).in_force == locks
    assert later(tab).visit("#/session").text("#scene li") == ""
    assert (tab.campaign.characters, tab.campaign.fights) == (WOUNDED.characters, WOUNDED.fights)
    assert tab.tap("Undo").app.ctx.drafts.load() == before


def test_undo_keeps_what_was_set_after_the_new_session():
    tab = in_darkness(playing()).use(".ladder [title=Hard]")
    tab.visit("#/session").use("#begin-session").use(".ladder [title=Easy]").tap("Undo")
    assert (tab.in_force["light"], tab.in_force["difficulty"]) == ("dark", "10")


def test_a_waiting_follow_up_ends_and_comes_back():
    tab = playing(name="Sigrid").skill("Sword").use("#real-dice").use("#key-3").tap("Burn")
    pad = tab.text("#dock")
    assert "A roll that still waits" in tab.visit("#/session").text("#scene")
    assert tab.use("#begin-session").text("#dock") != pad
    assert tab.use("#alert-offer .tool").text("#dock") == pad


def test_a_call_that_has_just_come_outlasts_the_new_session():
    tab = in_darkness(playing()).visit("#/call?game=2d6&difficulty=24")
    tab.visit("#/session").use("#begin-session")
    assert "You are asked to roll" in tab.text("#request")
    assert (tab.in_force["difficulty"], tab.in_force.get("light")) == ("24", None)


def test_what_ends_in_two_games_is_one_row_and_is_undone_and_redone_together():
    campaign = WOUNDED.with_fight("d20", Fight(("sigrid",), 1, "sigrid"))
    tab = playing(campaign).visit("#/session")
    for question in ("condition-guard.2-under_attack", "fight-2d6", "fight-d20"):
        tab.use(f"[id='{question}-end']")
    ended = later(tab.use("#begin-session")).campaign
    assert (ended.fights, count_rows(ended.journal)) == ({"2d6": Fight(torch=40)}, 1)
    assert [ended.character(who).conditions for who in ("reka", "guard.2")] == [("impaired",), ()]
    undone = later(tab.tap("Undo")).campaign
    assert (undone.characters, undone.fights) == (campaign.characters, campaign.fights)
    tab.unfold("New session").tap("Redo")
    assert (tab.campaign.characters, tab.campaign.fights) == (ended.characters, ended.fights)
    assert count_rows(tab.campaign.journal) == 1


def test_a_torch_can_end_by_itself():
    tab = playing().visit("#/session").use("#torch-2d6-end").use("#begin-session")
    assert tab.campaign.fights == {"2d6": FIGHT._replace(torch=None)}


def test_a_condition_of_all_the_copies_is_one_question():
    campaign = sheets.set_condition(WOUNDED, "guard", "impaired", True)
    tab = playing(campaign).visit("#/session")
    assert tab.text(".lasting-row strong") == "Réka | Guard × 3 | Guard 2 | Fight | Torch"
    tab.use("#condition-guard-impaired-end").use("#begin-session")
    assert tab.campaign.characters == WOUNDED.characters
    assert tab.tap("Undo").campaign.characters == campaign.characters


def test_a_player_with_no_character_is_asked_too():
    tab = Tab().panel("modifiers").use("[value=impaired]").use("#close-panel")
    assert "Drunk" in tab.visit("#/session").use("#begin-session").chips
    assert tab.visit("#/session").use("#own-2d6-impaired-end").use("#begin-session").chips == ""
    assert "Drunk" in tab.use(".ladder [title=Hard]").tap("Undo").chips


def test_a_rest_from_the_new_session_leads_back_to_its_answers():
    tab = playing().visit("#/session").use("#fight-2d6-end").use("#rest-first").use("#rest")
    assert tab.text("#alert-offer p") == "Rested: Réka, Sigrid"
    assert tab.use("#begin-session").campaign.fight("2d6").order == ()


def test_a_first_roll_after_the_break_does_not_take_the_recaps_place():
    tab = later(Tab().roll().roll(), WEEK).roll().visit("#/session")
    assert tab.text("#recap .hint").endswith("2 rolls")


def test_the_recap_and_the_offer_leave_old_chunks_unread():
    class Unread:
        def newest_first(self, words=()):
            pytest.fail("an old chunk was read")

    old, *newer = packed(map(entry, range(recap.MOST_ROWS + 300)))
    campaign = Campaign(journal=(replace(old, contents=Unread()), *newer))
    assert len(recap.recap(campaign, NOW + WEEK).rows) == recap.MOST_ROWS
    assert recent_break(campaign.journal, NOW + MINUTE) is None


def test_the_offer_comes_after_half_a_day_and_names_what_is_on():
    assert offer(later(playing(), WEEK)) == ""
    tab = in_darkness(playing().skill("Locks")).roll()
    assert offer(later(tab, HALF_A_DAY - MINUTE)) == ""
    tab = later(tab, HALF_A_DAY)
    assert offer(tab) == (
        "New session? Still in force: Darkness · Drunk, tired, dazed · Under attack · Fight · Torch"
    )
    assert offer(tab.visit("#/history")) == ""
    assert offer(tab.visit("#/roll").use("#session-offer a").use("#begin-session")) == ""
    assert offer(later(tab, WEEK)) == ""
    assert offer(tab.tap("Undo"))


def test_the_offer_outlasts_three_rolls_or_an_hour_and_no_more():
    tab = later(Tab().roll(), WEEK).roll()
    assert (bool(offer(later(tab, 50 * MINUTE))), offer(later(tab, 70 * MINUTE))) == (True, "")
    assert [bool(offer(tab.roll())) for _ in range(4)] == [True, True, False, False]


def test_a_declined_offer_stays_away_until_the_next_break():
    tab = later(Tab().roll(), WEEK).use("#decline-session")
    assert (offer(tab), offer(later(tab, 60 * MINUTE)), offer(later(tab).roll())) == ("", "", "")
    assert offer(later(tab, WEEK))
    assert "session_declined" not in write_backup(tab.app.ctx.store.phone.to_file())


def test_a_clock_that_is_set_back_makes_no_offer_and_holds_none_back():
    tab = later(Tab().roll(), 52 * WEEK).use("#decline-session").roll()
    tab = later(tab, -52 * WEEK)
    assert (offer(tab), offer(tab.roll())) == ("", "")
    assert offer(later(tab, WEEK))


def test_nothing_of_it_is_imported_until_the_offer_is_due():
    script = f"""
import sys
from tests.ui.tab import Tab
tab = Tab().roll()
for wait in (0, {WEEK}):
    tab.now += wait
    tab.visit("#/roll")
    print(*(name in sys.modules for name in ("proba.ui.session", "proba.campaign.sessions.recap")))
"""
    command = [sys.executable, "-c", f"import sys; sys.path.insert(0, 'py'){script}"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert said.splitlines() == ["False False", "True False"]


def test_the_scene_of_a_stored_session_follows_its_undo_and_redo():
    tab = in_darkness(Tab()).visit("#/session").use("#begin-session")
    tab = later(tab).unfold("New session").tap("Undo")
    assert later(tab).campaign.scenes["2d6"]["light"] == "dark"
    assert later(tab.tap("Redo")).campaign.scenes == {}
