"""Resting, and beginning a new session."""

from collections.abc import Mapping, Sequence

from proba.campaign.characters import rest as resting
from proba.campaign.sessions import new_session
from proba.form import session
from proba.ui.action import Action, PageEffects
from proba.ui.context import Context, Route
from proba.ui.play.actions.entries import undo
from proba.ui.play.state import Before, RollState
from proba.ui.session.state import FROM_SESSION, Answers, Ticks, Topic
from proba.ui.shared.notices import Notice, clear_messages, offer
from proba.ui.shared.words import names_of


@Action
def tick(ctx: Context, pools: Mapping[str, Sequence[str]]) -> None:
    is_on = ctx.event.value == "1"
    given = {(who, key): is_on for who, keys in pools.items() for key in keys}
    ctx.put(Ticks({**ctx.get(Ticks).given, **given}))


@Action
def rest(ctx: Context, pools: Mapping[str, Sequence[str]]) -> PageEffects:
    """The button names the pools, so that nothing is restored that the player has not seen."""
    stamp, text = ctx.stamp(), ctx.text
    (entry,) = ctx.store.record(lambda campaign: resting.rest(campaign, stamp, pools))
    words = text("rest.done", names=names_of(text, (who.name for who in entry.cast.values())))
    goes_back = ctx.get(Route).subject == FROM_SESSION
    clear_messages(ctx)
    offer(ctx, Notice(words, undo(entry.id), text("undo"), "undo-2", stays=goes_back))
    return {"go": "#/session", "replace": True, "once": True} if goes_back else {"once": True}


@Action
def answer(ctx: Context, topic: Topic, whose: str, name: str = "") -> None:
    ending, question = ctx.get(Answers).ending, {(topic, whose, name)}
    ctx.put(Answers(ending | question if ctx.event.value == "end" else ending - question))


@Action
def begin(ctx: Context) -> PageEffects:
    answers, before, stamp = ctx.get(Answers), ctx.get(RollState), ctx.stamp()
    drafts = {game: session.ended(game, draft) for game, draft in before.drafts.items()}
    ending = new_session.Ending(
        answers.about("condition"),
        [game for game, _ in answers.about("fight")],
        [game for game, _ in answers.about("torch")],
        answers.about("own"),
    )
    ctx.store.record(lambda campaign: new_session.new_session(campaign, stamp, before.game, ending))
    for state in (RollState(before.game, drafts), Before(stamp.id, before), Answers()):
        ctx.put(state)
    text = ctx.text
    offer(ctx, Notice(text("session.begun"), undo(stamp.id), text("undo"), "undo-2", True))
    return {"go": "#/roll", "replace": True, "once": True}


@Action
def open_maximums(ctx: Context, character: str) -> PageEffects:
    return {"go": f"#/sheet/{character}", "focus": "#numbers [id^=sheet-most_], #counters button"}
