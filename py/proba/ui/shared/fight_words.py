"""The titles of the entries that dice formulas, damage and fights bring."""

from proba.campaign.journal.changes import Participant
from proba.campaign.journal.entries import Aid, DiceRoll, FollowUp, Move, Wound
from proba.core.character import OWN, TARGET
from proba.core.offers import HIT_DAMAGE, OWN_TABLE, shared_kind
from proba.markup import Translator


def title(text: Translator, entry: FollowUp | DiceRoll | Move | Wound) -> str:
    if isinstance(entry, Move):
        return _move(text, entry)
    if isinstance(entry, Aid):
        return text(
            f"aid.{entry.what}", name=entry.at(OWN).name, amount=entry.amount, item=entry.item
        )
    if isinstance(entry, Wound):
        return _taking(text, entry.at(OWN), entry.amount)
    if isinstance(entry, DiceRoll):
        return text("damage.own_table" if entry.words else "entry.dice", formula=entry.formula)
    kind = shared_kind(entry.name)
    if kind == HIT_DAMAGE:
        return text("damage.rolled", formula=entry.formula)
    if kind == OWN_TABLE:
        return text("damage.own_table", formula=entry.formula)
    return _taking(text, entry.at(TARGET), entry.result.total or 0)


def _taking(text: Translator, taker: Participant, amount: int) -> str:
    return text("live.sent" if taker.is_remote else "damage.taken", name=taker.name, amount=amount)


def _move(text: Translator, move: Move) -> str:
    after = move.fight.after if move.fight else None
    if after and move.name == "torch":
        return text("move.torch_gone") if after.torch is None else torch_words(text, after.torch)
    return text(f"move.{move.name}", round=after.round if after else 0)


def torch_words(text: Translator, minutes: int) -> str:
    return text("fight.torch_left", minutes=minutes) if minutes else text("fight.torch_out")
