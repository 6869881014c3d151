"""Running a fight. Its rolls are the Roll screen's actions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Concatenate, Literal, ParamSpec

from proba.campaign.characters import sheets, traits
from proba.campaign.fight import moves, remote_turns, turns
from proba.campaign.fight.state import REMARK, TORCH
from proba.campaign.journal.edits import edit
from proba.campaign.journal.entries import AidKind, Decline, Entry, Stamp, Undo
from proba.campaign.journal.ledger import Recorded, record
from proba.campaign.journal.lookup import find_entry, find_thread, latest_rolls
from proba.campaign.journal.thread import Thread
from proba.campaign.refusal import Refusal
from proba.campaign.requests.request import action_in
from proba.campaign.settings import change_setting
from proba.campaign.state import STAYS_UP, Campaign
from proba.campaign.undo import commands, last_steps
from proba.core.character import DAMAGE, Pick
from proba.core.fields import Slot, Whole
from proba.core.sheet import POINTS
from proba.ui.action import Action, Context, PageEffects
from proba.ui.events import by_id
from proba.ui.fight.attack import set_up_attack
from proba.ui.fight.state import FightScreen, PanelName
from proba.ui.play.actions import announce, dice, entries, read_form
from proba.ui.play.actions.form import play_as
from proba.ui.play.actions.hits import ask_pad, record_settled
from proba.ui.play.state import Attack, Joining, Pad, RollState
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
    """After one name, the choice stays open while there are others to choose."""
    _move(ctx, moves.join, _game(ctx), who, ctx.get(Joining).is_hidden)
    is_open = not who[1:] and turns.bystanders(ctx.campaign, _game(ctx))
    ctx.put(FightScreen(panel="join" if is_open else ""))


@Action
def join_hidden(ctx: Context, is_on: bool) -> None:
    ctx.put(Joining(is_on))


@Action
def set_hidden(ctx: Context, who: str, is_hidden: bool) -> None:
    _move(ctx, moves.set_hidden, who, is_hidden)


@Action
def set_going_down(ctx: Context) -> None:
    stays_up = True if ctx.event.value == "0" else None
    ctx.store.apply(partial(change_setting, game=_game(ctx), name=STAYS_UP.name, value=stays_up))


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
    ctx.put(Joining())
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
def attack_together(ctx: Context, who: str) -> PageEffects | None:
    """At once, unless a target or the real dice are still to be given."""
    effects = choose_attacker.run(ctx, who, is_together=True)
    set_up_attack(ctx)
    is_ready = read_form(ctx).attempts and not ctx.store.phone.preferences.real_dice
    return dice.roll.run(ctx) if is_ready else effects


@Action
def aim(ctx: Context, target: str) -> None:
    """For whoever attacks next, or for all of their group."""
    state = ctx.get(RollState)
    attack, now = state.attack or Attack(), turns.lineup(ctx.campaign, state.game)
    if not (attacker := now.find(attack.attacker)):
        raise Refusal("gone")
    # Copies who have no target yet take the first one that any of them is given.
    squad = turns.squad_of(now, attacker)
    others = (who.id for who in squad if attack.is_together or not turns.target_of(now, who))
    _aim(ctx, [*dict.fromkeys((attacker.id, *others))], target)


@Action
def choose_target(ctx: Context, who: str) -> None:
    _aim(ctx, [who], ctx.event.value or None)


def _aim(ctx: Context, attackers: Sequence[str], target: str | None) -> None:
    if _move(ctx, moves.aim, [who for who in attackers if who != target], target):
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
def send_damage(ctx: Context, who: str, input_id: str, aid: AidKind | None = None) -> PageEffects:
    """To a player's phone, for a trap or a fall, or as `aid` the other way."""
    from proba.campaign.damage import remote

    if not (taker := ctx.campaign.remote.find(who)):
        raise Refusal("target_gone")
    amount = 0 if aid == "rest" else ctx.get(Inputs).value(input_id, WOUND)
    (wound,) = (
        _move(ctx, remote.send_aid, taker, aid, amount)
        if aid
        else _move(ctx, remote.send_damage, taker, amount)
    )
    ctx.put(ctx.get(Inputs).without(input_id))
    inform(ctx, title_words(ctx.text, wound))
    return {"once": True}


@Action
def show_roll(ctx: Context, entry: str) -> PageEffects:
    ctx.put(ctx.get(RollState).reset(shown=entry))
    ctx.put(FightScreen(recalled=entry))
    return {"reveal": ["#result"]}


@Action
def dismiss_damage(ctx: Context, entry: str) -> PageEffects:
    """It leaves the target's row, and stays on offer in the history."""
    dismissal = Decline(*ctx.stamp(), _game(ctx), asker=entry)
    ctx.store.record(lambda campaign: record(campaign, dismissal))
    return {"once": True}


@Action
def set_damage(ctx: Context, character: str, skill: str, roll: str) -> None:
    """The hit that had no formula then does its damage."""
    damage = entered_value(ctx, DAMAGE)
    ctx.edit(
        lambda campaign: traits.edit_trait(
            campaign, character, "skills", skill, DAMAGE.name, damage
        )
    )
    cause = find_thread(ctx.campaign.journal, roll).entry
    made = record_settled(ctx, lambda campaign: Recorded(campaign, (cause,)))
    announce(ctx, made)
    ask_pad(ctx, made)


@Action
def other_check(ctx: Context, who: str) -> PageEffects:
    """One that is no attack is made on the Roll screen."""
    play_as(ctx, ctx.campaign.character(who).game, who)
    return {"go": "#/roll"}


@Action
def undo(ctx: Context, entry: str, version: str = "") -> PageEffects | None:
    """It says what it undid, since a step such as a new target is easily missed."""
    thread = find_thread(ctx.campaign.journal, entry)
    if others := _from_same_blow(ctx, thread):
        stamp = ctx.stamp(max(other.last_time for other in others))
        announce(ctx, ctx.store.record(lambda campaign: commands.undo_all(campaign, stamp, others)))
        effects: PageEffects | None = {"once": True}
        thread = next(other for other in others if not remote_turns.action_of(other.entry))
    else:
        effects = entries.undo.run(ctx, entry, version)
    if isinstance(thread.entry, Undo):
        redone = find_entry(ctx.campaign.journal, thread.entry.about[0])
        inform(ctx, ctx.text("fight.redone", step=short_words(ctx.text, redone or thread.entry)))
    else:
        inform(ctx, ctx.text("fight.undone", step=short_words(ctx.text, thread.entry)))
    return effects


def _from_same_blow(ctx: Context, thread: Thread[Entry]) -> list[Thread[Entry]]:
    """A player's attack leaves a defence, a wound and a turn here, which go back together."""

    def action(entry: Entry) -> str:
        return action_in(entry.answers) or remote_turns.action_of(entry)

    if not (own := action(thread.entry)) or thread.undone:
        return []
    steps = last_steps.in_this_fight(ctx.campaign, thread.entry.game)
    found = [step for step in steps if action(step.entry) == own and not step.undone]
    return found if found[1:] else []
