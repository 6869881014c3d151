"""What follows from a fight and the sheets: who is in it, whose turn it is, and their choices."""

from typing import NamedTuple

from proba.campaign.fight.state import LAST_ROUND, Fight
from proba.campaign.state import STAYS_UP, Campaign
from proba.core.cache import cache_recent
from proba.core.character import OWN, Character, Pick, SavedCheck


class Lineup(NamedTuple):
    """A fight as it stands now. It is worked out, so it is right after any undo or deletion."""

    fight: Fight  # with the round and the turn as they are now
    everyone: tuple[Character, ...] = ()  # in their order
    down: frozenset[str] = frozenset()
    waiting: tuple[str, ...] = ()  # those yet to act in this round; it is the first one's turn

    def find(self, who: str | None) -> Character | None:
        return next((combatant for combatant in self.everyone if combatant.id == who), None)

    @property
    def on_turn(self) -> Character | None:
        return self.find(self.fight.turn)

    def is_present(self, who: str) -> bool:
        """Whether they can attack and be attacked."""
        return who not in self.down and not self.fight.of(who).is_hidden

    def acting_in(self, round_number: int) -> tuple[str, ...]:
        fight = self.fight
        return tuple(
            who
            for who in (combatant.id for combatant in self.everyone)
            if self.is_present(who)
            and fight.of(who).acted_round < round_number != fight.of(who).lost_round
        )

    def skipping(self, round_number: int) -> tuple[str, ...]:
        present = (who.id for who in self.everyone if self.is_present(who.id))
        return tuple(who for who in present if self.fight.of(who).lost_round == round_number > 0)


def lineup(campaign: Campaign, game: str) -> Lineup:
    stays_up = bool(campaign.settings.get(game, {}).get(STAYS_UP.name))
    sheets = campaign.remote.characters, campaign.characters
    return _lineup(game, campaign.fight(game), *sheets, stays_up)


@cache_recent
def _lineup(
    game: str,
    fight: Fight,
    remote: tuple[Character, ...],
    own: tuple[Character, ...],
    stays_up: bool,
) -> Lineup:
    """Whoever has been deleted keeps their place in the order, in case they are put back."""
    sheets = (sheet for sheet in (*own, *remote) if sheet.game == game and fight.order)
    by_id = {copy.id: copy for sheet in sheets for copy in sheet.individuals}
    everyone = tuple(by_id[who] for who in fight.order if who in by_id)
    down = frozenset(
        who.id
        for who in everyone
        if fight.of(who.id).is_down
        or (who.copies and is_spent(who) and not (stays_up or fight.of(who.id).fights_on))
    )
    found = Lineup(fight, everyone, down)
    first = max([fight.round, *(own.acted_round for own in fight.combatants.values())])
    for number in range(first, min(first + 2, LAST_ROUND) + 1):
        if waiting := found.acting_in(number):
            turn = fight.turn if number == first and fight.turn in waiting else waiting[0]
            waiting = (turn, *(who for who in waiting if who != turn))
            return Lineup(fight._replace(round=number, turn=turn), everyone, down, waiting)
    return found._replace(fight=fight._replace(round=first, turn=None))


def is_spent(who: Character) -> bool:
    return who.takes_damage and who.points.get(who.damage_counter or "", 0) <= 0


def combatants(campaign: Campaign, game: str) -> tuple[Character, ...]:
    return lineup(campaign, game).everyone


def bystanders(campaign: Campaign, game: str) -> list[Character]:
    """Who could join: whole sheets, or single copies once some of them are in the fight."""
    order, found = campaign.fight(game).order, []
    for sheet in campaign.with_remote_sheets().characters:
        if sheet.game == game:
            outside = [copy for copy in sheet.individuals if copy.id not in order]
            found += [sheet] if len(outside) == len(sheet.individuals) else outside
    return sorted(found, key=lambda character: bool(character.copies))


def are_foes(character: Character, other: Character) -> bool:
    return bool(character.copies) != bool(other.copies)


def target_of(now: Lineup, attacker: Character) -> Character | None:
    return targets_of(now).get(attacker.id)


@cache_recent
def targets_of(now: Lineup) -> dict[str, Character | None]:
    """Each one's: the one who was chosen, or else the only foe who is standing."""
    present = {who.id: who for who in now.everyone if now.is_present(who.id)}
    party = [who for who in present.values() if not who.copies]
    opponents = [who for who in present.values() if who.copies]

    def target(who: Character) -> Character | None:
        foes = party if who.copies else opponents
        return present.get(now.fight.of(who.id).target or "") or (
            foes[0] if len(foes) == 1 else None
        )

    return {who.id: target(who) for who in now.everyone}


def attack_of(fight: Fight, attacker: Character) -> tuple[Pick, SavedCheck | None]:
    """What was chosen, or else their first skill with damage, or else their first."""
    chosen = fight.of(attacker.id).attack
    for saved in attacker.saved:
        if saved.id == chosen:
            return saved.picks.get(OWN, Pick()), saved
    for pick in (Pick(skill=chosen), Pick(chosen)) if chosen else ():
        if attacker.has(pick):
            return pick, None
    armed = (Pick(skill=skill.id) for skill in attacker.skills if skill.damage)
    return next(armed, attacker.first_pick()), None


def defence_of(character: Character) -> Pick | None:
    """None while there is a choice that nobody has made."""
    if character.defends_with and character.has(character.defends_with):
        return character.defends_with
    pick = character.first_pick()
    return pick if len(character.skills) <= 1 and character.has(pick) else None


def watched_of(fight: Fight, character: Character) -> Pick | None:
    """Their skill that stands for the one that the GM watches: as chosen, or of that name."""
    own, name = fight.of(character.id).watched, fight.watched.casefold()
    skills = [skill for skill in character.skills if skill.id == own]
    skills += (skill for skill in character.skills if skill.name.casefold() == name)
    return Pick(skill=skills[0].id) if skills else None


def squad_of(now: Lineup, attacker: Character) -> list[Character]:
    """The copies of the attacker's sheet who can act. On their turn, only those yet to have one."""
    able = now.waiting if attacker.id == now.fight.turn else None
    return [
        who
        for who in now.everyone
        if who.sheet_id == attacker.sheet_id
        and (now.is_present(who.id) if able is None else who.id in able)
    ]
