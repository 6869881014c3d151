from proba.table import commands
from proba.table.journal import count_rows
from proba.table.lookup import find_thread
from proba.table.state import Table
from tests.fakes import entry, stamp


def test_a_setting_leaves_the_others_and_the_old_table_alone():
    first = commands.change_setting(Table(), "2d6", "double_roll", False)
    second = commands.change_setting(first, "2d6", "defender_rolls", True)
    assert first.settings == {"2d6": {"double_roll": False}}
    assert second.settings == {"2d6": {"double_roll": False, "defender_rolls": True}}
    assert commands.change_setting(first, "2d6", "double_roll", None) == Table()


def test_the_last_note_counts_and_the_same_one_is_not_written_twice():
    table = Table(journal=(entry(1), entry(2)))
    for words in ("first", "second", "third"):
        table = commands.write_note(table, stamp(), entry(1).id, words).table
    assert [find_thread(table.journal, entry(n).id).note for n in (1, 2)] == ["third", ""]
    assert commands.write_note(table, stamp(), entry(1).id, "third").table is table
    assert count_rows(table.journal) == 2
