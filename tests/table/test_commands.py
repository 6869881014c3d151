from proba.table import commands
from proba.table.state import Chunk, Table, count_entries
from tests.fakes import entry

PLAYED = Table(journal=(Chunk("old", 40), entry(1)))


def test_clear_and_restore_cancel_out():
    cleared = commands.clear_history(PLAYED)
    assert (cleared.journal, count_entries(cleared.cleared)) == ((), 41)
    assert commands.restore_history(cleared) == PLAYED


def test_restoring_keeps_the_rolls_made_since():
    table = commands.record(commands.clear_history(PLAYED), entry(2))
    assert commands.restore_history(table).journal == (*PLAYED.journal, entry(2))


def test_clearing_twice_can_still_be_undone():
    assert (
        commands.restore_history(commands.clear_history(commands.clear_history(PLAYED))) == PLAYED
    )


def test_a_setting_leaves_the_others_and_the_old_table_alone():
    first = commands.change_setting(Table(), "2d6", "double_roll", False)
    second = commands.change_setting(first, "2d6", "defender_rolls", True)
    assert first.settings == {"2d6": {"double_roll": False}}
    assert second.settings == {"2d6": {"double_roll": False, "defender_rolls": True}}
