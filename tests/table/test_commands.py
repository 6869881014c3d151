from proba.table import commands
from proba.table.journal import Chunk, count_rows
from proba.table.ledger import record
from proba.table.state import Table
from proba.table.threads import find_thread
from tests.fakes import entry, stamp

PLAYED = Table(journal=(Chunk("old", 40, lambda chunk_id: ()), entry(1)))


def test_clear_and_restore_cancel_out():
    cleared = commands.clear_history(PLAYED)
    assert (cleared.journal, count_rows(cleared.cleared)) == ((), 41)
    assert commands.restore_history(cleared) == PLAYED


def test_restoring_keeps_the_rolls_made_since():
    table = record(commands.clear_history(PLAYED), entry(2)).table
    assert commands.restore_history(table).journal == (*PLAYED.journal, entry(2))


def test_a_second_clear_deletes_nothing():
    table = commands.clear_history(record(commands.clear_history(PLAYED), entry(2)).table)
    assert commands.restore_history(table).journal == (*PLAYED.journal, entry(2))
    assert commands.delete_cleared(table) == Table()


def test_a_setting_leaves_the_others_and_the_old_table_alone():
    first = commands.change_setting(Table(), "2d6", "double_roll", False)
    second = commands.change_setting(first, "2d6", "defender_rolls", True)
    assert first.settings == {"2d6": {"double_roll": False}}
    assert second.settings == {"2d6": {"double_roll": False, "defender_rolls": True}}
    assert commands.change_setting(first, "2d6", "double_roll", None) == Table()


def test_deleting_old_rolls_keeps_at_least_as_many_as_asked():
    table = PLAYED._replace(journal=(entry(0), *PLAYED.journal, entry(2)))
    assert commands.delete_old_rolls(table, 2).journal == (entry(1), entry(2))
    assert count_rows(commands.delete_old_rolls(table, 3).journal) == 42
    assert commands.delete_old_rolls(table, 100) == table


def test_the_last_note_counts_and_the_same_one_is_not_written_twice():
    table = Table(journal=(entry(1), entry(2)))
    for words in ("first", "second", "third"):
        table = commands.write_note(table, stamp(), entry(1).id, words).table
    assert [find_thread(table.journal, entry(n).id).note for n in (1, 2)] == ["third", ""]
    assert commands.write_note(table, stamp(), entry(1).id, "third").table is table
    assert count_rows(table.journal) == 2
