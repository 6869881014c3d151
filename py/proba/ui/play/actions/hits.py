"""A hit's damage, on any screen: rolled by the app, asked of the pad, or amended."""

from collections.abc import Callable, Iterable
from functools import cache

from proba.campaign.journal.entries import Entry, Roll
from proba.campaign.journal.ledger import Recorded
from proba.campaign.journal.lookup import find_entry, find_thread, latest_rolls
from proba.campaign.state import Campaign
from proba.core.character import RIVAL
from proba.core.dice import Faces
from proba.ui.action import Action, Context
from proba.ui.play.actions import announce
from proba.ui.play.state import OfferId, Pad, RollState
from proba.ui.shared.inputs import entered_value

_Recording = Callable[[Campaign], Recorded]


def record_settled(
    ctx: Context, command: _Recording, replay: _Recording | None = None
) -> tuple[Entry, ...]:
    """Record it in one write with all that follows by itself."""
    has_pad = ctx.store.phone.preferences.real_dice

    @cache  # a command may have to be run again, and must then give the same
    def throw(roll_id: str, dice: tuple[int, ...]) -> Faces | None:
        return None if has_pad else ctx.env.roll(dice)

    def settled(run: _Recording) -> _Recording:
        def recording(campaign: Campaign) -> Recorded:
            recorded = run(campaign)
            if not any(RIVAL in entry.cast or entry.kind == "answer" for entry in recorded.entries):
                return recorded
            from proba.campaign.rolls.hits import settle

            return settle(recorded, throw)

        return recording

    return ctx.store.record(settled(command), replay and settled(replay))


def ask_pad(ctx: Context, entries: Iterable[Entry]) -> None:
    """Real dice for damage that is due come next, with no tap to say so."""
    state, journal = ctx.get(RollState), ctx.campaign.journal
    if not ctx.store.phone.preferences.real_dice or state.pad.faces or state.pad.waiting:
        return
    from proba.campaign.rolls.hits import automatic_offer

    roots = (find_entry(journal, root) for root in dict.fromkeys(entry.root for entry in entries))
    for roll in (entry for entry in roots if isinstance(entry, Roll) and entry.game == state.game):
        for thread in latest_rolls(journal, roll.__eq__):
            if offer := automatic_offer(ctx.campaign, thread):
                waiting = OfferId(thread.entry.id, thread.version, offer.name)
                ctx.put(state._replace(pad=Pad(waiting, is_fresh=state.pad.is_fresh)))
                return


@Action
def amend_damage(ctx: Context, step: str) -> None:
    from proba.campaign.rolls import hits
    from proba.core.damage import AMOUNT

    if (amount := entered_value(ctx, AMOUNT)) is not None:
        stamp = ctx.stamp(find_thread(ctx.campaign.journal, step).last_time)
        announce(
            ctx, ctx.store.record(lambda campaign: hits.amend_damage(campaign, stamp, step, amount))
        )
