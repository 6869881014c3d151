"""The history as CSV."""

import csv
import io
from collections.abc import Iterator

from proba.core.character import OWN, RIVAL
from proba.markup import Translator
from proba.storage.steps import Steps
from proba.table.entries import DiceRoll, Entry, EntryWithResult, FollowUp
from proba.table.journal import Journal, count_rows
from proba.table.lookup import threads
from proba.table.thread import Thread
from proba.ui.shared import words

COLUMNS = (
    "time",
    "game",
    "character",
    "check",
    "opponent",
    "event",
    "outcome",
    "total",
    "target",
    "dice",
    "changes",
    "undone",
    "note",
)
# Excel takes a file for UTF-8 only when it starts with this.
_BOM = "\ufeff"
_PIECE_ROWS = 1000
_FORMULA_STARTS = tuple("=+-@＝＋－＠")  # noqa: RUF001
_WITHOUT_ISOLATES = dict.fromkeys(map(ord, "\u2068\u2069"))


def write_csv(text: Translator, journal: Journal, separator: str) -> Steps[list[str]]:
    """Returns the text in pieces."""
    rows, total = [], count_rows(journal)
    for thread in threads(journal):
        rows.append(list(map(_escape_formula, _row(text, thread))))
        yield min(len(rows) / (total or 1), 1)
    rows.append([text(f"csv.{column}") for column in COLUMNS])
    rows.reverse()
    pieces = []
    for at in range(0, len(rows), _PIECE_ROWS):
        file = io.StringIO()
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows(rows[at : at + _PIECE_ROWS])
        pieces.append(("" if at else _BOM) + file.getvalue())
        yield 1
    return pieces


def _row(text: Translator, thread: Thread[Entry]) -> Iterator[str | int]:
    entry, own, rival = thread.entry, thread.entry.at(OWN), thread.entry.at(RIVAL)
    result = entry.result if isinstance(entry, EntryWithResult | DiceRoll) else None
    check = entry.formula if isinstance(entry, DiceRoll) else own.label
    table_row = entry.words if isinstance(entry, DiceRoll | FollowUp) else ""
    game_text = text.within(entry.game)
    yield from (text.formats.local(entry.time), game_text("name"), own.name, check, rival.name)
    yield words.title_words(text, entry) or text("entry.roll")
    yield (words.judgement(text, entry)[0].word if words.has_verdict(entry) else table_row)
    total, target = (result.total, result.target) if result else (None, None)
    # The result's total is the attacker's, and the row is the player's.
    is_swapped = words.has_verdict(entry) and words.judgement(text, entry)[1].number != total
    for value in (target, total) if is_swapped else (total, target):
        yield "" if value is None else value
    yield words.dice_words(text, entry)
    yield "; ".join(words.change_words(text, entry, change) for change in words.changes_of(thread))
    yield text("csv.yes") if thread.undone else ""
    yield thread.note


def _escape_formula(cell: str | int) -> str | int:
    """An apostrophe keeps a spreadsheet from running a player's text as a formula."""
    if isinstance(cell, int):
        return cell
    cell = cell.translate(_WITHOUT_ISOLATES)
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
