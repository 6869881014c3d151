"""What the table has played and agreed on, and the commands that change it."""

from proba.table.entries import Entry, Roll
from proba.table.refusal import Refusal
from proba.table.state import Table
from proba.table.thread import Thread

__all__ = ["Entry", "Refusal", "Roll", "Table", "Thread"]
