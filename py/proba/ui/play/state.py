"""All that the screens which roll remember, as frozen values."""

from collections.abc import Mapping
from typing import NamedTuple

from proba import registry
from proba.campaign.journal.changes import Participant
from proba.campaign.journal.entries import Roll
from proba.campaign.rolls.checks import Attempt
from proba.campaign.rolls.corrections import sheets_at
from proba.campaign.state import Campaign
from proba.core.character import OWN, RIVAL, Pick
from proba.core.dice import Faces
from proba.form.draft import Draft, KeptAttack
from proba.form.resolved import ResolvedForm, read


class Correction(NamedTuple):
    roll: Roll
    draft: Draft
    came_from: str = "roll"  # the screen to go back to


class Joining(NamedTuple):
    is_hidden: bool = False  # whoever joins the fight next does so hidden


class Attack(NamedTuple):
    """The next roll on the fight screen. It is set up anew from the fight after each event."""

    attacker: str | None = None
    turn: str = ""  # the round and the combatant whose turn it is for
    is_together: bool = False  # all the attacker's copies roll
    draft: Draft = Draft()
    question: str = ""  # what the GM must still choose
    together: tuple[Attempt, ...] = ()  # the rolls of a whole group, in place of the draft's
    follows: str = ""  # the id of the follow-up that has set up this roll, as a struggle does
    answering: str = ""  # the id of another phone's attack that the GM has chosen to answer


class OfferId(NamedTuple):
    roll: str
    version: str  # of the roll's thread, as the player saw it
    name: str


class Pad(NamedTuple):
    waiting: OfferId | None = None  # the offer that the next faces are for
    dice: tuple[int, ...] = ()
    faces: Faces = ()
    skipped: str = ""  # the version of a thread whose follow-up the player has put off
    is_fresh: bool = False  # the player has rolled, and not turned to another roll since

    def faces_for(self, dice: tuple[int, ...]) -> Faces:
        """The faces so far, or none if they were given for other dice."""
        return self.faces if dice == self.dice else ()


class RollState(NamedTuple):
    game: str = ""
    drafts: Mapping[str, Draft] = {}  # by game; only these and `game` are stored
    correction: Correction | None = None  # takes the place of the game's draft
    panel: str | None = None
    browsing: str | None = None  # whose skills the choice of opponent shows
    pad: Pad = Pad()
    shown: str | None = None  # a roll to show, although it may be another character's
    attack: Attack | None = None  # takes the place of both while the fight is on screen

    @property
    def draft(self) -> Draft:
        if self.attack:
            return self.attack.draft
        return self.correction.draft if self.correction else self.drafts.get(self.game, Draft())

    @property
    def kept_attack(self) -> KeptAttack | None:
        attack = self.attack
        if not (attack and attack.attacker and attack.draft.setup.recent - {OWN, RIVAL}):
            return None
        is_own = not (attack.draft.setup.request or attack.follows)
        return KeptAttack(self.game, attack.attacker, attack.turn, attack.draft) if is_own else None

    def read(self, campaign: Campaign) -> ResolvedForm:
        if self.attack:
            question, together = self.attack.question, self.attack.together
            resolved = read(self.game, campaign.with_remote_sheets(), self.attack.draft)
            if question:
                return resolved._replace(question=question, attempts=())
            return (
                resolved._replace(attempts=together, errors={}, question="")
                if together
                else resolved
            )
        if self.correction:
            return read(self.game, sheets_at(campaign, self.correction.roll), self.draft)
        resolved, setup = (
            read(self.game, campaign, _aimed_anew(campaign, self.draft)),
            self.draft.setup,
        )
        if setup.answers and not campaign.remote.request(setup.answers):
            return resolved._replace(question="withdrawn", attempts=())
        if self.browsing and self.browsing != (resolved.picks.get(RIVAL) or Pick()).character:
            return resolved._replace(question="their_skill", attempts=())
        if setup.rival and not setup.request and not _is_on_offer(campaign, setup.rival):
            return resolved._replace(question="target", attempts=())
        return resolved

    def edited(self, draft: Draft) -> "RollState":
        if self.attack:
            return self._replace(attack=self.attack._replace(draft=draft))
        if self.correction:
            return self._replace(correction=self.correction._replace(draft=draft))
        return self.with_draft(self.game, draft)

    def with_draft(self, game: str, draft: Draft) -> "RollState":
        return self._replace(drafts={**self.drafts, game: draft})

    def moved_on(self, draft: Draft) -> "RollState":
        """For a draft that is another check: panels close, and the pad starts over."""
        return self.edited(draft).with_panel(None).with_clear_pad()

    def reset(self, shown: str | None = None) -> "RollState":
        """Keep the drafts, and end any correction, open panel or waiting follow-up."""
        kept = RollState(self.game, self.drafts, pad=self.pad, shown=shown, attack=self.attack)
        return kept.with_clear_pad()

    def in_game(self, game: str) -> "RollState":
        return self.reset()._replace(game=registry.game(game).check_class.game, attack=None)

    def correcting(self, roll: Roll, draft: Draft, came_from: str) -> "RollState":
        return self.in_game(roll.game)._replace(correction=Correction(roll, draft, came_from))

    def with_panel(self, panel: str | None) -> "RollState":
        return self if panel == self.panel else self._replace(panel=panel, browsing=None)

    def with_faces(self, dice: tuple[int, ...], faces: Faces) -> "RollState":
        return self._replace(pad=self.pad._replace(dice=dice, faces=faces))

    def with_clear_pad(self) -> "RollState":
        return self._replace(pad=Pad(skipped=self.pad.skipped))


class Before(NamedTuple):
    """The forms as they were just before this tab's latest roll or new session, for its Undo."""

    entry: str = ""
    state: RollState = RollState()


def _aimed_anew(campaign: Campaign, draft: Draft) -> Draft:
    """With the target's defence as their phone gives it now."""
    rival = None if draft.setup.request else draft.setup.rival
    found = rival and campaign.remote.find(rival.individual)
    if not (rival and found):
        return draft
    switch = registry.game(found.game).form.defence_switch
    rolls = campaign.remote.rules.get(found.game, {}).get(switch)
    anew = rival._replace(standing=found.standing, rolls_defence=rolls)
    return draft if anew == rival else draft.with_setup(draft.setup._replace(rival=anew))


def _is_on_offer(campaign: Campaign, target: Participant) -> bool:
    return any(other.id == target.individual for other in campaign.remote.targets)


class Tray(NamedTuple):
    """The dice tray, which rolls a formula in place of the form."""

    typed: str | None = None  # the formula, valid or not; None until the tray is first opened
    is_finished: bool = True  # it was rolled or recalled, so the next die starts another
    table: tuple[str, str] = ("", "")  # the game and key of one that takes the formula's place
    pad: Pad = Pad()
    came_from: str = "roll"

    def with_formula(self, typed: str, *, is_finished: bool = False) -> "Tray":
        return Tray(typed, is_finished, came_from=self.came_from)
