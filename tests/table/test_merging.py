from dataclasses import replace

import pytest

from proba.core.character import SavedCheck
from proba.table import commands, merging, sheets
from proba.table.journal import Chunk, oldest_first
from proba.table.ledger import record
from proba.table.merging import BOTH, MINE, SETTINGS, THEIRS
from proba.table.refusal import Refusal
from proba.table.state import Table
from tests.fakes import TYPICAL, entry, example
from tests.table.play import Play, refusal

REKA = example("2d6")
POORER = REKA._replace(points={"luck": 1})
HERE = Table({"2d6": {"double_roll": False}}, (REKA,), journal=(entry(1), entry(3)))
THERE = Table(
    {"2d6": {"double_roll": True, "defender_rolls": True}},
    (POORER, example("d20")),
    {"d20": (SavedCheck("aim", "Aim", {}),)},
    (entry(0), entry(1), entry(2)),
)


def take(table, answer=BOTH, incoming=THERE):
    return merging.import_table(table, "batch", incoming, {"2d6": answer, SETTINGS: answer})


def test_entries_are_merged_by_time_with_no_duplicates():
    assert [one.id for one in take(HERE).journal] == [entry(n).id for n in range(4)]


@pytest.mark.parametrize(
    ("answer", "luck", "double_roll"),
    [(MINE, [5], False), (THEIRS, [1], True), (BOTH, [5, 1], False)],
)
def test_a_conflict_goes_as_answered_twice_is_once_and_undo_restores_all(answer, luck, double_roll):
    once = take(HERE, answer)
    assert [one.points["luck"] for one in once.characters if one.game == "2d6"] == luck
    assert once.settings == {"2d6": {"double_roll": double_roll, "defender_rolls": True}}
    assert (once.saved, once.find("d20")) == (THERE.saved, example("d20"))
    assert take(once, answer) == once
    assert merging.undo_import(once) == HERE


def test_only_what_differs_from_something_set_is_a_conflict():
    assert merging.compare(HERE, THERE).settings_conflict
    assert not merging.compare(Table(), THERE).settings_conflict
    assert merging.import_table(HERE, "batch", THERE, {}) == take(HERE, BOTH)


def test_undo_keeps_later_rolls_and_a_sheet_that_was_changed_since():
    table = sheets.edit_character(
        record(take(HERE, THEIRS), entry(9)).table, "d20", "name", "Sigrid the Red"
    )
    undone = merging.undo_import(sheets.edit_character(table, "2d6", "name", "Played"))
    assert (undone.characters, undone.journal) == ((REKA,), (entry(1), entry(3), entry(9)))
    assert [one.name for one in undone.deleted] == ["Played", "Sigrid the Red"]
    assert len(sheets.restore_character(undone, undone.deleted[0].id).characters) == 2


def test_undo_brings_back_a_replaced_sheet_whose_replacement_was_deleted():
    undone = merging.undo_import(sheets.delete_character(take(HERE, THEIRS), "2d6"))
    assert sorted(one.points["luck"] for one in undone.deleted) == [1, 5]


def test_an_import_that_was_kept_cannot_be_undone():
    with pytest.raises(Refusal, match="already_undone"):
        merging.undo_import(merging.keep_import(take(HERE)))


def test_a_deleted_version_of_an_arriving_character_can_still_be_restored():
    table = take(sheets.delete_character(HERE, "2d6"))
    restored = sheets.restore_character(table, table.deleted[0].id)
    assert [one.points for one in restored.characters if one.game == "2d6"] == [
        {"luck": 1},
        {"luck": 5},
    ]
    assert take(sheets.delete_character(HERE, "2d6"), incoming=HERE).deleted == ()


def test_only_the_chunks_that_an_import_falls_into_are_opened_up():
    runs = {"a": (entry(10), entry(12)), "b": (entry(14), entry(16)), "unreadable": ()}
    chunks = tuple(Chunk(name, 2, runs.get) for name in runs)
    journal = take(Table(journal=chunks), incoming=Table(journal=(entry(5), entry(15)))).journal
    assert [item.id for item in journal if isinstance(item, Chunk)] == ["unreadable", "a"]
    assert [int(one.id, 16) for one in oldest_first(journal)] == [5, 10, 12, 14, 15, 16]


def test_undo_never_takes_the_players_own_rolls_that_were_cleared_at_the_time():
    table = take(commands.clear_history(HERE))
    assert ([int(one.id, 16) for one in table.journal], table.cleared) == ([0, 1, 2], (entry(3),))
    undone = merging.undo_import(commands.restore_history(table))
    assert set(map(repr, undone.journal)) == set(map(repr, HERE.journal))


def test_when_both_are_kept_the_incoming_history_belongs_to_the_incoming_sheet():
    there = Play(REKA).roll({**TYPICAL, "luck": 2}, 3, 4)
    there.table = take(Table(characters=(REKA._replace(points={"luck": 1}),)), incoming=there.table)
    assert (there.undo().has("luck"), there.has("luck", 1)) == (1, 5)
    assert there.last.involves(there.table.characters[1].id)


def test_each_different_version_is_kept_under_an_id_of_its_own():
    skill = REKA.skills[0]
    versions = [
        REKA._replace(points={"luck": 1}),
        REKA._replace(points={"luck": 2}),
        REKA._replace(skills=(skill._replace(values={**skill.values, "level": 9}),)),
        REKA._replace(
            skills=(skill._replace(values=dict(reversed({**skill.values, "level": 9}.items()))),)
        ),
    ]
    table = HERE
    for version in versions:
        table = take(table, incoming=Table(characters=(version,)))
    assert len({one.id for one in table.characters}) == len(table.characters) == 4


@pytest.mark.parametrize(
    "incoming",
    [
        Table(characters=(example("d20"),)),
        Table(characters=(POORER,)),
        Table(saved=THERE.saved),
        Table(THERE.settings),
        Table(journal=(entry(0),)),
    ],
)
def test_an_import_of_any_one_kind_of_thing_can_be_undone(incoming):
    assert merging.undo_import(take(HERE, THEIRS, incoming)) == HERE != take(HERE, THEIRS, incoming)


def test_entries_go_by_their_time_and_not_their_id():
    early = replace(entry(9), time=entry(2).time)
    assert [one.id for one in take(HERE, incoming=Table(journal=(early,))).journal] == [
        entry(n).id for n in (1, 9, 3)
    ]


def test_saved_checks_join_those_that_are_here_up_to_the_limit():
    checks = tuple(SavedCheck(str(number), str(number), {}) for number in range(200))
    assert len(take(Table(saved={"d20": checks[1:]})).saved["d20"]) == 200
    assert refusal(take, Table(saved={"d20": checks})) == ("too_many", {"limit": 200})
    assert refusal(merging.undo_import, HERE) == ("already_undone", {})


def test_undo_also_takes_imported_entries_that_have_been_cleared_since():
    assert merging.undo_import(commands.clear_history(take(HERE))).cleared == HERE.journal


def test_deleted_sheets_keep_their_ids_unless_a_living_one_has_it():
    other = example("2d6", "other")
    table = take(Table(deleted=(REKA, other)))
    assert [one.id.partition("~")[0] for one in table.deleted] == ["2d6", "other"]
    assert (table.deleted[0].id != "2d6", table.deleted[1]) == (True, other)
    played = take(HERE, THEIRS)
    for character_id in ("2d6", "d20"):
        played = sheets.edit_character(played, character_id, "name", "Played")
    assert [one.id[:4] for one in merging.undo_import(played).deleted] == ["2d6~", "d20"]
    gone = sheets.delete_character(take(HERE, THEIRS), "2d6")
    assert [one.id[:4] for one in merging.undo_import(gone).deleted] == ["2d6", "2d6~"]
    assert gone.with_character(POORER).last_import.touched == ("2d6",)
