"""On a player's phone: their turn comes with its attack ready, and the fight's end is told."""

from proba.campaign.characters.opponent import Opponent
from proba.campaign.journal.entries import Roll
from proba.campaign.journal.lookup import latest_rolls
from proba.core.character import OWN, RIVAL, Pick
from proba.form import edits, sources
from proba.live.connection import RoomState
from proba.ui.context import Context
from proba.ui.events import PageEffects
from proba.ui.live.room import playing
from proba.ui.play.actions import read_form, set_draft
from proba.ui.play.state import RollState
from proba.ui.shared.notices import Notices, inform

_BUZZ = [120, 60, 120]


def follow_turn(ctx: Context, before: RoomState) -> PageEffects:
    room, state = ctx.get(RoomState), ctx.get(RollState)
    for game in before.remote.turns.keys() - room.remote.turns.keys():
        if room.standing == "seated" and before.remote.turns[game].round:
            inform(ctx, ctx.text("move.end"))
            _stop_aiming(ctx, game)
    for key, who in _own_skips(room) - _own_skips(before):
        said = f"{key}-{who}", ctx.text("fight.you_skip")
        ctx.put(ctx.get(Notices)._replace(announcement=said))
    own = _own_turn(room)
    if not own or own == _own_turn(before):
        return {}
    game, key, who = own
    name = ctx.campaign.character(who).name
    said = f"{key}-{who}", ctx.text("live.own_turn", name=name)
    ctx.put(ctx.get(Notices)._replace(announcement=said))
    effects: PageEffects = {}
    if (state.game, playing(ctx)) == (game, who) and _make_ready(ctx):
        effects["guard"] = True
    if ctx.store.phone.preferences.vibrate:
        effects["vibrate"] = _BUZZ
    if ctx.store.phone.preferences.sound:
        effects["clatter"] = 1
    return effects


def _own_turn(room: RoomState) -> tuple[str, str, str] | None:
    """The game, the round's key and the character."""
    for game, turn in room.remote.turns.items():
        if turn.waiting and turn.waiting[0] in room.shown and room.plays(turn.waiting[0]):
            return game, turn.key, turn.waiting[0]
    return None


def _own_skips(room: RoomState) -> set[tuple[str, str]]:
    """Each lost round's key, and the character."""
    skips = ((turn.key, who) for turn in room.remote.turns.values() for who in turn.skipping)
    return {(key, who) for key, who in skips if who in room.shown and room.plays(who)}


def _stop_aiming(ctx: Context, game: str) -> None:
    state = ctx.get(RollState)
    if (draft := state.drafts.get(game)) and not draft.check.answers:
        ctx.put(state.with_draft(game, draft._replace(check=draft.check._replace(rival=None))))


def _make_ready(ctx: Context) -> bool:
    """Last round's attack or a weapon, unless they are busy. Whether the gold button changed."""
    state, campaign = ctx.get(RollState), ctx.campaign
    draft, before = state.draft, read_form(ctx).attempts
    is_busy = state.correction or state.panel or state.pad.faces or state.pad.waiting
    if is_busy or draft.setup.source or draft.defending or draft.group is not None:
        return False
    ctx.put(state.with_clear_pad())  # so that the targets have their row again
    targets = [target for target in campaign.remote.targets if target.game == state.game]

    def is_attack(roll: Roll) -> bool:
        is_own = roll.at(OWN).character == draft.character and not roll.check.is_defence
        return is_own and roll.at(RIVAL).individual in campaign.remote.states

    if not (draft.check.rival or draft.check.recent):
        sheet, pick = read_form(ctx).character, read_form(ctx).picks.get(OWN, Pick())
        weapons = [skill.id for skill in sheet.skills if skill.damage] if sheet else []
        if earlier := latest_rolls(campaign.journal, is_attack):
            again = sources.set_up_again(campaign, draft, earlier[0].entry, earlier[0].entry.check)
            set_draft(ctx, edits.after_roll(read_form(ctx).with_draft(again)))
        elif weapons and pick.skill not in weapons and not draft.check.saved:
            set_draft(ctx, edits.pick_skill(read_form(ctx), Pick(skill=weapons[0])))
    resolved = read_form(ctx)
    if len(targets) == 1 and (resolved.question == "target" or not resolved.setup.rival):
        set_draft(ctx, edits.aim(resolved, Opponent(targets[0])))
    return read_form(ctx).attempts != before
