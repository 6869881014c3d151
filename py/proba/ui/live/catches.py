"""A player's catch in the d20 game may cost a tick, which is the GM's to take from the fight."""

from collections.abc import Iterator

from proba import registry
from proba.campaign.fight import moves, turns
from proba.campaign.journal.thread import is_roll
from proba.core.character import OWN
from proba.live.connection import RoomState
from proba.markup import button, icon_button
from proba.markup import html as h
from proba.ui.action import Action, Context, PageEffects
from proba.ui.context import Page
from proba.ui.live.notes import pass_note
from proba.ui.live.state import NOTE
from proba.ui.play.actions import announce

_ACTIONS_SEARCHED = 3


def catches(page: Page) -> Iterator[tuple[str, h.Node]]:
    """Each with its mark, by which it is known once it has been settled or dismissed."""
    room, campaign = page.get(RoomState), page.campaign
    for peer in room.peers.values() if room.seat.is_host else ():
        if not any(registry.game(who.game).form.lost_tick for who in peer.snapshot.characters):
            continue
        for thread in filter(
            is_roll, (action.main for action in peer.snapshot.actions[:_ACTIONS_SEARCHED])
        ):
            roll, steps = thread.entry, {step.name for step in thread.follow_ups}
            now, rule = turns.lineup(campaign, roll.game), registry.game(roll.game).form.lost_tick
            who = now.find(roll.at(OWN).character)
            fight_id, _, made_in = roll.round.rpartition(".r")
            if (
                rule
                and who
                and rule.after in steps
                and rule.unless not in steps
                and fight_id in ("", now.fight.id)
            ):
                mark = f"{NOTE}-{roll.id}"
                after = int(made_in) if made_in.isdecimal() else now.fight.round
                is_open = mark not in room.seat.passed
                yield (
                    mark,
                    is_open
                    and _offer(
                        page,
                        mark,
                        who.id,
                        who.name,
                        rule.minutes * bool(now.fight.torch),
                        min(after, now.fight.round),
                    ),
                )


def _offer(page: Page, mark: str, who: str, name: str, minutes: int, after: int) -> h.Element:
    text = page.text
    return h.div(".card.request", data_catch=name)[
        h.p(dir="auto")[text("fight.catch", name=name)],
        bool(minutes)
        and button(lose_tick(mark, who, minutes, after), "chip solid")[
            text("fight.lose_torch", minutes=minutes)
        ],
        button(lose_tick(mark, who, 0, after), "chip solid")[text("fight.skips_next")],
        icon_button(pass_note(mark), "x", text("dismiss")),
    ]


@Action
def lose_tick(ctx: Context, mark: str, who: str, minutes: int, after: int) -> PageEffects | None:
    stamp = ctx.stamp()
    if made := ctx.store.record(
        lambda campaign: moves.lose_tick(campaign, stamp, who, minutes, after)
    ):
        announce(ctx, made)
    return pass_note.run(ctx, mark)
