"""What can be done at a live table, besides rolling, calling and answering."""

from functools import partial

from proba.campaign.settings import change_setting
from proba.live.connection import RoomState
from proba.ui.action import Action, Context, PageEffects
from proba.ui.events import LiveConnection
from proba.ui.fight.attack import game_in_use
from proba.ui.live import join
from proba.ui.live.keeping import keep_heard
from proba.ui.live.offers import Kind, offers_of, take_scene
from proba.ui.live.room import change_seat, connection_of, leave_seat, playing
from proba.ui.live.state import ROWS_A_PAGE, LiveState, PanelName
from proba.ui.play.actions.form import play_as
from proba.ui.play.recap import offer_ending
from proba.ui.play.state import RollState
from proba.ui.shared.notices import Notice, inform, offer


@Action
def leave(ctx: Context) -> PageEffects:
    """For the host, that ends the table."""
    seat, is_heard = connection_of(ctx).member.seat, ctx.get(RoomState).status == "connected"
    keep_heard(ctx)
    leave_seat(ctx)
    ctx.put(LiveState())
    if seat.is_host:
        offer_ending(ctx, ctx.text("live.ended" if is_heard else "live.ended.unheard"))
    else:
        offer(
            ctx,
            Notice(ctx.text("live.left"), join.join(*seat.invitation), ctx.text("undo"), "undo-2"),
        )
    return {"top": True, "once": True}


@Action
def ask_to_end(ctx: Context, is_asked: bool) -> PageEffects:
    ctx.put(ctx.get(LiveState)._replace(is_ending=is_asked))
    return {"reveal": ["#ending"]}


@Action
def open_panel(ctx: Context, panel: PanelName) -> PageEffects:
    """Or close it, if it is open."""
    state, form = ctx.get(LiveState), ctx.get(RollState)
    ctx.put(state._replace(panel="" if state.panel == panel else panel))
    if (game := game_in_use(ctx.campaign, form.game)) != form.game:
        ctx.put(form.in_game(game))
    return {"reveal": ["#live-panel"]}


@Action
def unfold(ctx: Context, phone: str) -> None:
    state = ctx.get(LiveState)
    ctx.put(state._replace(unfolded="" if state.unfolded == phone else phone))


@Action
def show_more(ctx: Context) -> None:
    ctx.put(ctx.get(LiveState)._replace(rows=ctx.get(LiveState).rows + ROWS_A_PAGE))


@Action
def remove_player(ctx: Context, phone: str) -> PageEffects | None:
    member = connection_of(ctx).member
    member.free(phone)
    member.settle(ctx.now)
    return renew_invitation.run(ctx)


@Action
def give_back(ctx: Context, phone: str, character: str) -> PageEffects:
    change_seat(ctx, returning={**connection_of(ctx).member.seat.returning, phone: character})
    return {"once": True}


@Action
def renew_invitation(ctx: Context) -> PageEffects:
    """Those who have a seat follow by themselves, and anyone else is shut out."""
    farewell = connection_of(ctx).member.change_secret()
    ctx.put(ctx.get(LiveConnection)._replace(farewell=farewell))
    inform(ctx, ctx.text("live.renewed"))
    return {"once": True}


@Action
def set_secret(ctx: Context, is_on: bool) -> None:
    change_seat(ctx, is_secret=is_on)


@Action
def show_character(ctx: Context, character: str, is_on: bool) -> None:
    if is_on and not ctx.campaign.find(playing(ctx)):
        play_as(ctx, ctx.campaign.character(character).game, character)
        return
    seat = connection_of(ctx).member.seat
    shown, released = (
        tuple(key for key in keys if key != character) for keys in (seat.shown, seat.released)
    )
    change_seat(ctx, shown=(*shown, character) if is_on else shown, released=released)


@Action
def forget_gaps(ctx: Context) -> None:
    connection_of(ctx).member.forget_gaps()


@Action
def send_invitation(ctx: Context) -> PageEffects:
    return {"share": {"url": ctx.event.device.page + ctx.get(RoomState).seat.invitation.address}}


@Action
def answer_offer(ctx: Context, kind: Kind, mark: str, is_taken: bool) -> PageEffects:
    """`mark` stands for the offer that was on screen, so that no newer one is taken unseen."""
    state = ctx.get(RollState)
    for offered in offers_of(ctx.page()):
        if (offered.kind, offered.mark) != (kind, mark):
            continue
        if is_taken and kind == "rules":
            for name, value in offered.values.items():
                ctx.store.apply(partial(change_setting, game=state.game, name=name, value=value))
        elif is_taken:
            take_scene(ctx, state.game, offered.values)
        if not offered.is_passed:
            change_seat(ctx, passed=(*ctx.get(RoomState).seat.passed, mark))
    return {"once": True}
