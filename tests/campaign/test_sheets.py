import pytest

from proba import registry
from proba.campaign import bin
from proba.campaign.characters import pools, saved_checks, sheets, traits
from proba.campaign.journal.chunks import count_rows
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.core.character import Pick, SavedCheck
from tests.campaign.play import Play, refusal
from tests.fakes import example, stamp


def test_a_new_2d6_sheet_offers_the_books_attributes_and_a_d20_sheet_none():
    blank = {game: registry.game(game).sheet.blank("id", game, "Name") for game in ("2d6", "d20")}
    assert [attribute.name for attribute in blank["2d6"].attributes] == [
        "INT",
        "ÜGY",
        "EMP",
        "KÉZ",
        "AURA",
    ]
    assert (blank["d20"].attributes, blank["d20"].values) == (
        (),
        {"defence": 10, "most_grit": None},
    )


def test_a_deleted_character_goes_back_in_her_place_until_the_bin_is_emptied():
    campaign, made = Campaign(characters=(example("2d6"), example("d20"))), stamp()
    deleted = sheets.delete_character(campaign, made, "2d6")
    assert (deleted.characters, bin.put_back(deleted, stamp(), made.id)) == (
        (example("d20"),),
        campaign,
    )
    assert refusal(bin.put_back, bin.delete(deleted, [made.id]), stamp(), made.id) == (
        "gone",
        {},
    )


def test_a_run_of_adjustments_is_one_entry_and_no_change_is_none():
    play = Play(example("2d6")).set("luck", 2).set("luck", 2).set("luck", 4)
    assert [(entry.kind, entry.changes[0].by) for entry in play.campaign.journal] == [
        ("adjust", -1)
    ]
    assert play.undo(play.last.id).has("luck") == 5
    assert Play(example("2d6")).set("luck", 2).set("luck", 5).campaign.journal == ()
    assert Play(example("2d6")).step("luck", -1).step("luck", 1).campaign.journal == ()


@pytest.mark.parametrize(
    ("game", "pool", "most"), [("2d6", "luck", 5), ("d20", "strength", 14), ("d20", "grit", 999)]
)
def test_an_adjustment_past_the_maximum_is_refused(game, pool, most):
    play = Play(example(game)).set(pool, 1)
    with pytest.raises(Refusal) as refused:
        play.set(pool, most + 1)
    assert (refused.value.code, refused.value.details) == ("over_maximum", {"most": most})


def test_burned_levels_stay_burned_when_the_full_level_changes():
    play = Play(example("d20")).set("strength", 11)
    play.campaign = traits.edit_trait(play.campaign, "d20", "attributes", "strength", "level", 3)
    assert (play.has("strength"), play.has("wits")) == (0, 9)
    with pytest.raises(Refusal, match="under_burned"):
        traits.edit_trait(play.campaign, "d20", "attributes", "strength", "level", 2)


def test_removed_traits_go_back_in_their_places_once_their_owner_is_back():
    campaign = without = Campaign(characters=(example("2d6"),))
    for kind, trait in (("skills", "stealth"), ("skills", "dagger"), ("attributes", "ugy")):
        without = traits.remove_trait(without, stamp(), "2d6", kind, trait)
    assert [skill.id for skill in without.characters[0].skills] == ["locks", "notice"]
    without = sheets.delete_character(without, stamp(), "2d6")
    early = refusal(bin.put_back, without, stamp(), without.bin[0].id)
    assert early == ("owner_deleted", {"name": "Réka"})
    for item in reversed(without.bin):
        without = bin.put_back(without, stamp(), item.id)
    assert without == campaign


def test_a_trait_from_the_bin_never_takes_the_place_of_one_that_is_there():
    made, reka = stamp(), example("2d6")
    without = traits.remove_trait(Campaign(characters=(reka,)), made, "2d6", "skills", "locks")
    campaign = traits.edit_trait(without.with_character(reka), "2d6", "skills", "locks", "level", 9)
    skills = bin.put_back(campaign, stamp(), made.id).characters[0].skills
    assert [(skill.name, skill.values["level"]) for skill in skills[:2]] == [
        ("Locks", 5),
        ("Locks", 9),
    ]
    assert bin.put_back(without.with_character(reka), stamp(), made.id).characters == (reka,)


@pytest.mark.parametrize("owner", ["2d6", None])
def test_a_check_saved_under_a_name_in_use_takes_its_place_and_that_one_can_come_back(owner):
    campaign = start = Campaign(characters=(example("2d6"),))
    for number, name in enumerate(("Aim", "Hide", "AIM")):
        campaign = saved_checks.save_check(
            campaign, stamp(), "2d6", owner, SavedCheck(str(number), name, {})
        )
    assert [saved.id for saved in campaign.saved_checks("2d6", owner)] == ["2", "1"]
    assert campaign.saved_checks("2d6", None if owner else "2d6") == ()
    campaign = bin.put_back(campaign, stamp(), campaign.bin[0].id)
    assert [saved.name for saved in campaign.saved_checks("2d6", owner)] == [
        "Aim (2)",
        "AIM",
        "Hide",
    ]
    for saved_id in "012":
        campaign = saved_checks.remove_check(campaign, stamp(), "2d6", owner, saved_id)
    assert (campaign._replace(bin=()), len(campaign.bin)) == (start, 3)


def test_a_run_of_steps_is_one_row_and_one_undo_until_something_comes_between():
    play = Play(example("d20")).step("grit", 1).step("grit", 1).step("grit", -1).step("wits", -1)
    first = play.campaign.journal[0].id
    assert (count_rows(play.step("grit", 2).campaign.journal), play.has("grit")) == (3, 8)
    assert play.undo(first).has("grit") == 7
    late = stamp()._replace(time=play.step("grit", 1).last.time + 30_000)
    assert pools.step_pool(play.campaign, late, "d20", "grit", 1).entries[0].is_row


def test_the_limits_on_counts_are_exact():
    campaign = Campaign()
    for number in range(200):
        campaign = sheets.add_character(campaign, example("2d6", str(number))._replace(skills=()))
        campaign = saved_checks.save_check(
            campaign, stamp(), "2d6", None, SavedCheck(str(number), str(number), {})
        )
        campaign = traits.add_trait(
            campaign, "0", "skills", example("2d6").skills[0]._replace(id=str(number)), 0
        )
    for one_more in (
        lambda: sheets.add_character(campaign, example("2d6")),
        lambda: saved_checks.save_check(campaign, stamp(), "2d6", None, SavedCheck("x", "x", {})),
        lambda: traits.add_trait(campaign, "0", "skills", example("2d6").skills[0], 0),
    ):
        assert refusal(one_more) == ("too_many", {"limit": 200})


def test_a_skill_brings_its_own_attribute_and_one_without_takes_the_picks():
    sigrid = example("d20")
    assert sigrid.attribute(Pick("wits", "sword")).id == "strength"
    loose = traits.edit_trait(
        Campaign(characters=(sigrid,)), "d20", "skills", "sword", "attribute", ""
    )
    assert loose.characters[0].attribute(Pick("wits", "sword")).id == "wits"
