"""Sets up the next attack as a form, so that the Roll screen's dice and panels serve it."""

from proba import registry
from proba.campaign.characters.opponent import Opponent
from proba.campaign.fight import turns
from proba.campaign.journal.cast import participant, using_saved
from proba.campaign.journal.lookup import latest_rolls
from proba.campaign.requests.request import Request
from proba.campaign.rolls.checks import Attempt
from proba.campaign.rolls.follow_ups import open_offers
from proba.campaign.state import Campaign
from proba.campaign.undo import last_steps
from proba.core.character import OWN, Character, Pick
from proba.form import edits, sources
from proba.form.draft import Draft, Setup
from proba.form.resolved import read
from proba.ui.context import Context
from proba.ui.fight.state import FightScreen
from proba.ui.play.state import Attack, RollState


def set_up_attack(ctx: Context) -> None:
    """What the GM has added to it stays until the turn or the attacker changes."""
    state, campaign = ctx.get(RollState), ctx.campaign
    if not state.attack and ctx.event.action == "navigation.visit":
        game, pad = game_in_use(campaign, state.game), state.pad
        state = state.in_game(game)._replace(pad=pad) if game == state.game else state.in_game(game)
        ctx.put(FightScreen())
    now = turns.lineup(campaign, state.game)
    attack, struggling = state.attack, _struggling(campaign, now)
    turn = f"{now.fight.round_key} {now.fight.turn} {struggling}"
    if not attack and (kept := ctx.drafts.attack) and (kept.game, kept.turn) == (state.game, turn):
        attack = Attack(kept.attacker, turn, draft=kept.draft)
    if not attack or attack.turn != turn or not now.find(attack.attacker):
        state = _with_other_dice(state) if attack else state
        first = now.on_turn or next(iter(now.everyone), None)
        attack = Attack(struggling or (first and first.id), turn)
    attacker = now.find(attack.attacker)
    if request := _to_answer(campaign, attack):
        draft = defence_against(campaign, request, attack.draft)
        is_known = OWN in draft.setup.typed or registry.game(request.game).form.defends_at_once
        question = "" if is_known else "defence"
        attack = Attack(attack.attacker, turn, False, draft, question, answering=attack.answering)
    elif attacker and attacker.is_remote:
        attack = Attack(attack.attacker, turn, question="elsewhere")
    elif attacker:
        attack = _set_up(campaign, attacker, _following(campaign, attacker, attack))
    else:
        attack = attack._replace(draft=Draft())
    if state.attack and state.attack.draft.setup.answers != attack.draft.setup.answers:
        state = _with_other_dice(state)
    ctx.put(state._replace(attack=attack))


def _with_other_dice(state: RollState) -> RollState:
    """Damage that waits for its dice still comes first."""
    return state.with_panel(None) if state.pad.waiting else state.with_panel(None).with_clear_pad()


def _to_answer(campaign: Campaign, attack: Attack) -> Request | None:
    """The attack from another phone that the GM has tapped, or else the oldest."""
    attacks = [
        request
        for request in campaign.remote.requests
        if request.kind == "attack" and request.to in campaign.fight(request.game).order
    ]
    chosen = (request for request in attacks if request.id == attack.answering)
    return next(chosen, None) or next(iter(attacks), None)


def defence_against(campaign: Campaign, request: Request, draft: Draft) -> Draft:
    pick = turns.defence_of(campaign.character(request.to))
    if draft.setup.answers != request.id:
        draft = sources.open_request(campaign, Draft(request.to, check=draft.check), request)
    if not pick:
        return draft
    setup = draft.setup
    typed, linked = {**setup.typed, OWN: str(pick)}, setup.linked | {OWN}
    return draft.with_setup(setup._replace(typed=typed, linked=linked))


def game_in_use(campaign: Campaign, on_screen: str) -> str:
    with_opponents = [character.game for character in campaign.characters if character.copies]
    players = [character.game for character in campaign.remote.characters]
    games = (
        [*campaign.fights]
        or players
        or [*with_opponents, *(encounter.game for encounter in campaign.encounters)]
        or [character.game for character in campaign.characters]
    )
    return on_screen if on_screen in games or not games else games[0]


def _struggling(campaign: Campaign, now: turns.Lineup) -> str | None:
    """Whoever's last follow-up has set up another roll, which comes before the next turn's."""
    game = now.everyone[0].game if now.everyone else ""
    for thread in latest_rolls(campaign.journal, lambda roll: roll.game == game) if game else ():
        who = now.find(thread.entry.at(OWN).individual) if thread.follow_ups else None
        if (
            who
            and not (who.is_remote or thread.follow_ups[-1].is_unasked)
            and _following(campaign, who, Attack()).follows
        ):
            return who.id
    return None


def _following(campaign: Campaign, attacker: Character, attack: Attack) -> Attack:
    """A struggle's resisted test follows from the history, so it outlasts a reload but no undo."""
    rolls = latest_rolls(campaign.journal, lambda roll: roll.game == attacker.game)
    pick, saved = turns.attack_of(campaign.fight(attacker.game), attacker)
    weapon = saved.name if saved else attacker.label(pick)
    for thread in (thread for thread in rolls if thread.follow_ups):
        roll, step = thread.entry, thread.follow_ups[-1]
        if (roll.at(OWN).individual, roll.at(OWN).label) != (attacker.id, weapon):
            continue
        before = thread._replace(later=thread.later[: thread.later.index(step)])
        offer = open_offers(campaign, before).get(step.name)
        if (
            offer
            and offer.sets_up
            and not last_steps.has_turn_passed(campaign, roll.game, {roll.id})
        ):
            if attack.follows == step.id:
                return attack
            draft = sources.set_up_again(campaign, attack.draft, roll, offer.sets_up)
            return attack._replace(draft=draft, follows=step.id)
    return attack._replace(draft=Draft(), follows="") if attack.follows else attack


def _set_up(campaign: Campaign, attacker: Character, attack: Attack) -> Attack:
    draft, question = draft_for(campaign, attacker, attack.draft)
    squad = (
        turns.squad_of(turns.lineup(campaign, attacker.game), attacker)
        if attack.is_together
        else []
    )
    if not squad[1:]:
        return Attack(attack.attacker, attack.turn, False, draft, question, follows=attack.follows)
    together: list[Attempt] = []
    for character in squad:
        own, question = draft_for(campaign, character, Draft())
        resolved = read(character.game, campaign.with_remote_sheets(), own)
        if question or not resolved.attempts:
            question = question or resolved.question or "attribute"
            return attack._replace(draft=draft, question=question, together=())
        together += resolved.attempts
    return attack._replace(draft=draft, question="", together=tuple(together))


def is_defence_test(attacker: Character) -> bool:
    """Whether the game has the target roll, and not this attacker."""
    return bool(attacker.copies) and registry.game(attacker.game).form.defends_at_once


def draft_for(campaign: Campaign, attacker: Character, old: Draft) -> tuple[Draft, str]:
    """The old draft with the fight's choices in it, and what is still to be chosen."""
    game = attacker.game
    target = turns.target_of(turns.lineup(campaign, game), attacker)
    if target and is_defence_test(attacker):
        pick, saved = turns.attack_of(campaign.fight(game), attacker)
        who = (
            using_saved(participant(attacker, pick), saved)
            if saved
            else participant(attacker, pick)
        )
        defence = old.defence if old.character == target.id and not old.defence.request else Setup()
        return Draft(target.id, defence=defence._replace(rival=who), defending=True), ""
    draft = _with_weapon(
        campaign, attacker, Draft(attacker.id, check=old.check._replace(rival=None))
    )
    if not target:
        return draft, "target"
    opponent = Opponent(target)
    draft = edits.against(read(game, campaign, draft), opponent)
    return draft, "defence" if opponent.needs_defence and not opponent.defence else ""


def _with_weapon(campaign: Campaign, attacker: Character, draft: Draft) -> Draft:
    game, model = attacker.game, registry.game(attacker.game).form
    pick, saved = turns.attack_of(campaign.fight(game), attacker)
    if saved and draft.check.saved != saved.id:
        draft = edits.use_saved(read(game, campaign, draft), saved)._replace(defending=False)
    elif not saved and (draft.check.saved or not _is_picked(draft.check, pick)):
        draft = edits.pick_skill(read(game, campaign, draft), pick)
    # Marked as a link's, so that they are not taken for the scene's.
    fixed = {key: model.write(key, value) for key, value in model.in_fight.items()}
    setup = draft.check
    setup = setup._replace(typed={**setup.typed, **fixed}, linked=setup.linked.union(fixed))
    return draft._replace(check=setup)


def _is_picked(setup: Setup, pick: Pick) -> bool:
    picked = Pick.read(str(setup.typed.get(OWN, ""))) or Pick()
    return picked.skill == pick.skill if pick.skill else picked == pick
