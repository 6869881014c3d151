"""What comes from another phone and needs no decision here, and so happens by itself."""

from contextlib import suppress
from functools import partial

from proba import registry
from proba.campaign.damage import remote
from proba.campaign.fight import remote_turns
from proba.campaign.journal.entries import Entry
from proba.campaign.refusal import Refusal
from proba.campaign.requests import incoming
from proba.campaign.requests.request import Request
from proba.campaign.rolls import checks, corrections
from proba.campaign.undo import commands
from proba.form.draft import Draft
from proba.form.resolved import read
from proba.live.connection import Connection, RoomState
from proba.live.inbox import Waiting
from proba.ui.context import Context
from proba.ui.fight.attack import defence_against
from proba.ui.live.answers import other_rules
from proba.ui.live.offers import mark_of, take_scene
from proba.ui.live.room import change_seat, follow
from proba.ui.live.state import Taken
from proba.ui.shared.notices import Notices
from proba.ui.shared.words import entry_line, is_told

# A correction can take back a defence, whose damage then goes, and bring new damage.
_MOST_PASSES = 3


def follow_scene(ctx: Context) -> bool:
    """The GM's light is this phone's too, each time that the GM changes it."""
    room, written = ctx.get(RoomState), list[Entry]()
    for game, scene in room.hosting.scene.items():
        if (mark := mark_of("scene", game, scene)) not in ctx.get(RoomState).seat.passed:
            written += take_scene(ctx, game, scene)
            change_seat(ctx, passed=(*ctx.get(RoomState).seat.passed, mark))
            follow(ctx)
    return bool(written)


def land(ctx: Context, connection: Connection) -> bool:
    """Whether anything was written."""
    written: list[Entry] = []
    for _ in range(_MOST_PASSES):
        before = len(written)
        for waiting in ctx.get(RoomState).waiting:
            if waiting.latest.is_trusted:
                with suppress(Refusal):  # another tab was first, or it is left for a tap
                    written += _land(ctx, connection, waiting)
        if len(written) == before:
            break
        follow(ctx, is_idle=True)
    if told := [entry for entry in written if is_told(entry)]:
        words = ". ".join(entry_line(ctx.text, entry) for entry in told)
        ctx.put(ctx.get(Notices)._replace(announcement=(told[0].id, words)))
    if connection.member.seat.is_host and connection.ends:
        command = partial(remote_turns.follow_turns, stamp=ctx.stamp(), ends=connection.ends)
        written += ctx.store.record(command)
    return bool(written)


def _land(ctx: Context, connection: Connection, waiting: Waiting) -> tuple[Entry, ...]:
    asked, taken = waiting
    if not asked:
        answer = incoming.answer_to(ctx.campaign, waiting.latest)
        stamp, entry_id = ctx.stamp(answer.last_time), answer.entry.id
        return ctx.store.record(
            partial(commands.undo_answer, stamp=stamp, entry_id=entry_id, reason="withdrawn")
        )
    earlier = next(iter(connection.books.answers_to(asked.id)), None)
    undone = earlier.undone if earlier else None
    if undone and undone.reason == "":  # its owner has undone it, and has the last word
        return ()
    if asked.kind == "damage":
        take = partial(
            remote.take_damage, stamp=ctx.stamp(), request=asked, amount=None, instead_of=taken
        )
        entries = ctx.store.record(take)
        ctx.put(Taken(entries[-1].id))
        return entries
    if taken:
        return _judge_again(ctx, taken, asked)
    if undone and undone.reason == "withdrawn":  # the attack is back, and so are the same dice
        return ctx.store.record(
            partial(commands.undo, stamp=ctx.stamp(undone.time), entry_id=undone.id)
        )
    return _defend(ctx, asked)


def _judge_again(ctx: Context, taken: Request, asked: Request) -> tuple[Entry, ...]:
    roll, attempt = incoming.defence_again(ctx.campaign, taken, asked)
    if corrections.missing_dice(ctx.campaign, roll.id, attempt):
        return ()
    stamp = ctx.stamp(roll.time)
    return ctx.store.record(
        lambda campaign: corrections.correct(campaign, stamp, roll.id, attempt, ())
    )


def _defend(ctx: Context, attack: Request) -> tuple[Entry, ...]:
    """An opponent's defence, unless the GM throws real dice or has points to spend on it."""
    campaign, sheet = ctx.campaign, ctx.campaign.find(attack.to)
    if not (sheet and sheet.copies and campaign.remote.is_host) or other_rules(campaign, attack):
        return ()
    attempts = read(attack.game, campaign, defence_against(campaign, attack, Draft())).attempts
    dice = attempts[0].dice if attempts else ()
    has_points = any(sheet.points.get(pool) for pool in registry.game(sheet.game).sheet.points)
    if not attempts or (dice and (has_points or ctx.store.phone.preferences.real_dice)):
        return ()
    faces = ctx.env.roll(dice) if dice else ()
    return ctx.store.record(partial(checks.roll, stamp=ctx.stamp(), attempts=attempts, faces=faces))
