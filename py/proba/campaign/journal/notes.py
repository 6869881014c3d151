"""The command that writes a player's note on an entry."""

from proba.campaign.journal.entries import Note, Stamp
from proba.campaign.journal.ledger import Recorded, record
from proba.campaign.journal.lookup import find_thread
from proba.campaign.state import Campaign


def write_note(campaign: Campaign, stamp: Stamp, entry_id: str, text: str) -> Recorded:
    thread = find_thread(campaign.journal, entry_id)
    if text == thread.note:
        return Recorded(campaign)
    entry = thread.entry
    return record(campaign, Note(*stamp, entry.game, entry.root, (entry.id,), text))
