import pytest

from proba import registry
from proba.core.character import Pick, SavedCheck
from proba.table import binning, pools, sheets
from proba.table.journal import count_rows
from proba.table.refusal import Refusal
from proba.table.state import Table
from tests.fakes import example, stamp
from tests.table.play import Play, refusal


def test_a_new_2d6_sheet_offers_the_books_attributes_and_a_d20_sheet_none():
    blank = {game: registry.game(game).sheet.blank("id", game, "Name") for game in ("2d6", "d20")}
    assert [one.name for one in blank["2d6"].attributes] == ["INT", "ÜGY", "EMP", "KÉZ", "AURA"]
    assert (blank["d20"].attributes, blank["d20"].values) == (
        (),
        {"defence": 10, "most_grit": None},
    )


def test_a_deleted_character_goes_back_in_her_place_until_the_bin_is_emptied():
    table, made = Table(characters=(example("2d6"), example("d20"))), stamp()
    deleted = sheets.delete_character(table, made, "2d6")
    assert (deleted.characters, binning.put_back(deleted, stamp(), made.id)) == (
        (example("d20"),),
        table,
    )
    assert refusal(binning.put_back, binning.without(deleted, [made.id]), stamp(), made.id) == (
        "gone",
        {},
    )


def test_a_run_of_adjustments_is_one_entry_and_no_change_is_none():
    play = Play(example("2d6")).set("luck", 2).set("luck", 2).set("luck", 4)
    assert [(entry.kind, entry.changes[0].by) for entry in play.table.journal] == [("adjust", -1)]
    assert play.undo(play.last.id).has("luck") == 5
    assert Play(example("2d6")).set("luck", 2).set("luck", 5).table.journal == ()
    assert Play(example("2d6")).step("luck", -1).step("luck", 1).table.journal == ()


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
    play.table = sheets.edit_trait(play.table, "d20", "attributes", "strength", "level", 3)
    assert (play.has("strength"), play.has("wits")) == (0, 9)
    with pytest.raises(Refusal, match="under_burned"):
        sheets.edit_trait(play.table, "d20", "attributes", "strength", "level", 2)


def test_removed_traits_go_back_in_their_places_once_their_owner_is_back():
    table = without = Table(characters=(example("2d6"),))
    for kind, trait in (("skills", "stealth"), ("skills", "dagger"), ("attributes", "ugy")):
        without = sheets.remove_trait(without, stamp(), "2d6", kind, trait)
    assert [skill.id for skill in without.characters[0].skills] == ["locks", "notice"]
    without = sheets.delete_character(without, stamp(), "2d6")
    early = refusal(binning.put_back, without, stamp(), without.bin[0].id)
    assert early == ("owner_deleted", {"name": "Réka"})
    for item in reversed(without.bin):
        without = binning.put_back(without, stamp(), item.id)
    assert without == table


def test_a_trait_from_the_bin_never_takes_the_place_of_one_that_is_there():
    made, reka = stamp(), example("2d6")
    without = sheets.remove_trait(Table(characters=(reka,)), made, "2d6", "skills", "locks")
    table = sheets.edit_trait(without.with_character(reka), "2d6", "skills", "locks", "level", 9)
    skills = binning.put_back(table, stamp(), made.id).characters[0].skills
    assert [(one.name, one.values["level"]) for one in skills[:2]] == [("Locks", 5), ("Locks", 9)]
    assert binning.put_back(without.with_character(reka), stamp(), made.id).characters == (reka,)


@pytest.mark.parametrize("owner", ["2d6", None])
def test_a_check_saved_under_a_name_in_use_takes_its_place_and_that_one_can_come_back(owner):
    table = start = Table(characters=(example("2d6"),))
    for number, name in enumerate(("Aim", "Hide", "AIM")):
        table = sheets.save_check(table, stamp(), "2d6", owner, SavedCheck(str(number), name, {}))
    assert [saved.id for saved in table.saved_checks("2d6", owner)] == ["2", "1"]
    assert table.saved_checks("2d6", None if owner else "2d6") == ()
    table = binning.put_back(table, stamp(), table.bin[0].id)
    assert [saved.name for saved in table.saved_checks("2d6", owner)] == ["Aim (2)", "AIM", "Hide"]
    for saved_id in "012":
        table = sheets.remove_check(table, stamp(), "2d6", owner, saved_id)
    assert (table._replace(bin=()), len(table.bin)) == (start, 3)


def test_a_run_of_steps_is_one_row_and_one_undo_until_something_comes_between():
    play = Play(example("d20")).step("grit", 1).step("grit", 1).step("grit", -1).step("wits", -1)
    first = play.table.journal[0].id
    assert (count_rows(play.step("grit", 2).table.journal), play.has("grit")) == (3, 8)
    assert play.undo(first).has("grit") == 7
    late = stamp()._replace(time=play.step("grit", 1).last.time + 30_000)
    assert pools.step_pool(play.table, late, "d20", "grit", 1).entries[0].is_row


def test_the_limits_on_counts_are_exact():
    table = Table()
    for number in range(200):
        table = sheets.add_character(table, example("2d6", str(number))._replace(skills=()))
        table = sheets.save_check(
            table, stamp(), "2d6", None, SavedCheck(str(number), str(number), {})
        )
        table = sheets.add_trait(
            table, "0", "skills", example("2d6").skills[0]._replace(id=str(number)), 0
        )
    for one_more in (
        lambda: sheets.add_character(table, example("2d6")),
        lambda: sheets.save_check(table, stamp(), "2d6", None, SavedCheck("x", "x", {})),
        lambda: sheets.add_trait(table, "0", "skills", example("2d6").skills[0], 0),
    ):
        assert refusal(one_more) == ("too_many", {"limit": 200})


def test_a_skill_brings_its_own_attribute_and_one_without_takes_the_picks():
    sigrid = example("d20")
    assert sigrid.attribute(Pick("wits", "sword")).id == "strength"
    loose = sheets.edit_trait(
        Table(characters=(sigrid,)), "d20", "skills", "sword", "attribute", ""
    )
    assert loose.characters[0].attribute(Pick("wits", "sword")).id == "wits"
