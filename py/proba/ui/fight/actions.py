"""Running a fight. Its rolls are the Roll screen's actions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Concatenate, Literal, ParamSpec

from proba.campaign.characters import sheets, traits
from proba.campaign.fight import moves, turns
from proba.campaign.fight.state import REMARK, TORCH
from proba.campaign.journal.edits import edit
from proba.campaign.journal.entries import Entry, Stamp, Undo
from proba.campaign.journal.ledger import Recorded
from proba.campaign.journal.lookup import find_entry, find_thread, latest_rolls
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.core.character import DAMAGE, Pick
from proba.core.fields import Slot, Whole
from proba.core.sheet import POINTS
from proba.ui.action import Action, Context, PageEffects
from proba.ui.events import by_id
from proba.ui.fight.state import FightScreen, PanelName
from proba.ui.play.actions import announce, entries
from proba.ui.play.actions.form import play_as
from proba.ui.play.state import Attack, Pad, RollState
from proba.ui.shared.inputs import Inputs, entered_value
from proba.ui.shared.notices import clear_messages, inform
from proba.ui.shared.words import short_words, title_words

P = ParamSpec("P")

HEALTH = Slot("health", Whole(1, POINTS.high), None)
WOUND = Slot("wound", Whole(1, POINTS.high), 1)


def row_id(who: str) -> str:
    return f"combatant-{who}"


def _game(ctx: Context) -> str:
    return ctx.get(RollState).game


def _move(
    ctx: Context,
    command: Callable[Concatenate[Campaign, Stamp, P], Recorded],
    /,
    *args: P.args,
    **named: P.kwargs,
) -> tuple[Entry, ...]:
    stamp = ctx.stamp()
    made = ctx.store.record(lambda campaign: command(campaign, stamp, *args, **named))
    clear_messages(ctx)
    if made:
        announce(ctx, made)
    return made


@Action
def open_panel(ctx: Context, panel: PanelName) -> PageEffects:
    """Or close it, if it is open."""
    is_open = ctx.get(FightScreen).panel == panel
    ctx.put(FightScreen(panel="" if is_open else panel))
    return {"reveal": ["#fight-panel"]}


@Action
def unfold_row(ctx: Context, who: str) -> PageEffects:
    ctx.put(FightScreen(row=None if ctx.get(FightScreen).row == who else who))
    return {"reveal": [by_id(row_id(who))]}


@Action
def join(ctx: Context, who: Sequence[str]) -> None:
    """The choice stays open while there are others to choose."""
    _move(ctx, moves.join, _game(ctx), who)
    ctx.put(FightScreen(panel="join" if turns.bystanders(ctx.campaign, _game(ctx)) else ""))


@Action
def leave(ctx: Context, who: str) -> PageEffects:
    _move(ctx, moves.leave, who)
    ctx.put(FightScreen())
    return {"once": True}


@Action
def choose_ending(ctx: Context, option: Literal["restores", "puts_out"]) -> None:
    state, is_on = ctx.get(FightScreen), ctx.event.value == "1"
    ctx.put(
        state._replace(restores=is_on) if option == "restores" else state._replace(puts_out=is_on)
    )


@Action
def end(ctx: Context) -> PageEffects:
    state = ctx.get(FightScreen)
    _move(ctx, moves.end, _game(ctx), restores=state.restores, puts_out=state.puts_out)
    ctx.put(FightScreen())
    return {"top": True}


@Action
def next_turn(ctx: Context) -> PageEffects:
    state = ctx.get(RollState)
    _move(ctx, moves.next_turn, state.game)
    # The next real dice are for the next attack. An open offer stays on its result.
    shown = latest_rolls(ctx.campaign.journal, lambda roll: roll.game == state.game)
    ctx.put(state._replace(pad=Pad(skipped=shown[-1].version if shown else "")))
    ctx.put(FightScreen())
    return {"reveal": [".combatant.attacker"], "once": True}


@Action
def give_turn(ctx: Context, who: str) -> None:
    _move(ctx, moves.give_turn, who)


@Action
def choose_attacker(ctx: Context, who: str, is_together: bool = False) -> PageEffects | None:
    """Anyone can attack out of turn. The turn stays where it is."""
    state = ctx.get(RollState)
    if state.attack and (who, is_together, "") != (
        state.attack.attacker,
        state.attack.is_together,
        state.attack.answering,
    ):
        ctx.put(state.reset()._replace(attack=Attack(who, state.attack.turn, is_together)))
        ctx.put(FightScreen())
    return {"reveal": ["#squad"]} if is_together else None


@Action
def aim(ctx: Context, who: str, target: str | None = None) -> None:
    """With no `target`, it is the one chosen in a list."""
    if _move(ctx, moves.aim, who, target or ctx.event.value or None):
        ctx.put(ctx.get(RollState).with_clear_pad())


@Action
def choose_attack(ctx: Context, who: str) -> None:
    if _move(ctx, moves.choose_attack, who, ctx.event.value or None):
        ctx.put(ctx.get(RollState).with_clear_pad())


@Action
def choose_defence(ctx: Context, who: str) -> None:
    if pick := Pick.read(ctx.event.value):
        ctx.edit(lambda campaign: sheets.set_defending_skill(campaign, who, pick))


@Action
def place(ctx: Context, who: str, position: int) -> PageEffects:
    _move(ctx, moves.place, who, position)
    return {"reveal": [by_id(row_id(who))]}


@Action
def place_next(ctx: Context, who: str) -> None:
    placed = ctx.get(FightScreen).placed
    _move(ctx, moves.place, who, len(placed))
    is_done = len(placed) + 1 >= len(turns.combatants(ctx.campaign, _game(ctx)))
    ctx.put(FightScreen() if is_done else FightScreen("order", placed=(*placed, who)))


@Action
def set_down(ctx: Context, who: str, is_down: bool) -> None:
    _move(ctx, moves.set_down, who, is_down)


@Action
def set_skipping(ctx: Context, who: str, skips: bool) -> None:
    _move(ctx, moves.set_skipping, who, skips)


@Action
def set_condition(ctx: Context, who: str, condition: str, is_on: bool) -> None:
    _move(
        ctx, edit, partial(sheets.set_condition, character_id=who, condition=condition, is_on=is_on)
    )


@Action
def set_remark(ctx: Context, who: str) -> None:
    _move(ctx, moves.set_remark, who, entered_value(ctx, REMARK))


@Action
def watch(ctx: Context) -> None:
    _move(ctx, moves.watch, _game(ctx), ctx.event.value)


@Action
def watch_own(ctx: Context, who: str) -> None:
    _move(ctx, moves.watch_own, who, ctx.event.value or None)


@Action
def set_torch(ctx: Context) -> None:
    _move(ctx, moves.set_torch, _game(ctx), entered_value(ctx, TORCH))


@Action
def add_health(ctx: Context, who: str) -> PageEffects | None:
    inputs, input_id = ctx.get(Inputs), f"health-{who}"
    if (most := inputs.value(input_id, HEALTH)) is None:
        return {"focus": by_id(input_id)}
    counter, name = ctx.env.new_id()[:6], ctx.text("sheet.health")
    ctx.edit(lambda campaign: traits.add_counter(campaign, who, counter, name, most, most))
    ctx.put(inputs.without(input_id))
    ctx.put(FightScreen())
    return None


@Action
def send_damage(ctx: Context, who: str, input_id: str) -> PageEffects:
    """To a player's phone, for a trap or a fall."""
    from proba.campaign.damage import remote

    if not (taker := ctx.campaign.remote.find(who)):
        raise Refusal("target_gone")
    (wound,) = _move(ctx, remote.send_damage, taker, ctx.get(Inputs).value(input_id, WOUND))
    ctx.put(ctx.get(Inputs).without(input_id))
    inform(ctx, title_words(ctx.text, wound))
    return {"once": True}


@Action
def show_roll(ctx: Context, entry: str) -> PageEffects:
    ctx.put(ctx.get(RollState).reset(shown=entry))
    ctx.put(FightScreen(recalled=entry))
    return {"reveal": ["#result", "#result .offers"]}


@Action
def set_damage(ctx: Context, character: str, skill: str) -> PageEffects:
    damage = entered_value(ctx, DAMAGE)
    ctx.edit(
        lambda campaign: traits.edit_trait(
            campaign, character, "skills", skill, DAMAGE.name, damage
        )
    )
    return {"focus": "#result .offer"}


@Action
def other_check(ctx: Context, who: str) -> PageEffects:
    """One that is no attack is made on the Roll screen."""
    play_as(ctx, ctx.campaign.character(who).game, who)
    return {"go": "#/roll"}


@Action
def undo(ctx: Context, entry: str, version: str = "") -> PageEffects | None:
    """It says what it undid, since a step such as a new target is easily missed."""
    thread = find_thread(ctx.campaign.journal, entry)
    effects = entries.undo.run(ctx, entry, version)
    if isinstance(thread.entry, Undo):
        redone = find_entry(ctx.campaign.journal, thread.entry.about[0])
        inform(ctx, ctx.text("fight.redone", step=short_words(ctx.text, redone or thread.entry)))
    else:
        inform(ctx, ctx.text("fight.undone", step=short_words(ctx.text, thread.entry)))
    return effects
