"""Years of varied play from the sheets of a full-size party, for the benchmark and the tests."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from proba import registry
from proba.campaign.characters import pools, rest, sheets
from proba.campaign.fight.state import Fight, FightChange
from proba.campaign.journal import edits, notes
from proba.campaign.journal.changes import Participant
from proba.campaign.journal.entries import Answer, Asking, Entry, Move, Roll, Stamp, Wound
from proba.campaign.journal.fields import set_scene
from proba.campaign.journal.ledger import pools_of
from proba.campaign.journal.lookup import find_roll
from proba.campaign.refusal import Refusal
from proba.campaign.requests import outgoing
from proba.campaign.requests.remote import Remote
from proba.campaign.rolls import checks, corrections, follow_ups, hits
from proba.campaign.sessions import new_session
from proba.campaign.state import Campaign
from proba.campaign.undo import commands
from proba.core.character import OWN, RIVAL, Character, Pick
from proba.core.fields import Typed
from proba.form.draft import Draft, Setup
from proba.form.resolved import read
from proba.live.public import as_kept, as_shown
from proba.storage.backend import Memory
from proba.storage.backup import read_backup
from proba.storage.store import Store
from tools.headless import EVENING
from tools.paths import ROOT

ROLLS_AN_EVENING = 150
_WEEK = 7 * 24 * 60 * 60 * 1000
# The chance that a field of the form is set, and what to.
_CHOICES: dict[str, dict[str, tuple[float, list[Typed]]]] = {
    "2d6": {
        "luck": (0.15, ["1", "2"]),
        "modifier": (0.3, ["-3", "-2", "-1", "1", "2"]),
        "extra_actions": (0.05, ["1"]),
    },
    "d20": {
        "bonus": (0.4, ["-2", "-1", "1", "2", "4"]),
        "resisted": (0.25, ["1"]),
    },
}
# The same for the scene, which lasts. Each change of it is an entry.
_SCENES: dict[str, dict[str, tuple[float, list[object]]]] = {
    "2d6": {
        "difficulty": (0.6, [10, 14, 14, 18, 24]),
        "light": (0.1, ["normal", "normal", "dim", "dark", "glare"]),
    },
    "d20": {"in_combat": (0.15, [False, True])},
}
# Every second evening is at a live table, where this share of the rolls is asked of other phones.
_ASKED = 0.3


def party() -> tuple[Character, ...]:
    return read_backup((ROOT / "tests/cases/party.json").read_bytes()).characters


def crowd(size: int, skills: int) -> tuple[Character, ...]:
    """That many like the party's first, each with that many skills."""
    first = party()[0]
    models = (first.skills[number % len(first.skills)] for number in range(skills))
    learnt = tuple(
        trait._replace(id=f"s{number}", name=f"{trait.name} {number}")
        for number, trait in enumerate(models)
    )
    return tuple(
        first._replace(id=f"{number:012x}", name=f"{first.name} {number}", skills=learnt)
        for number in range(size)
    )


def stored_play(
    rolls: int, characters: tuple[Character, ...] = (), seed: int = 1
) -> dict[str, str]:
    """What localStorage holds after that many rolls, with all else that is played between them."""
    memory, player = Memory(), _Player(Random(seed))
    store = Store(memory)
    store.apply(lambda campaign: campaign._replace(characters=characters or party()))
    for number in range(rolls):
        if number % ROLLS_AN_EVENING == 0:
            store.apply(player.next_evening)
        store.apply(player.turn)
    return memory.data


def stored_table(evenings: int, actions: int = 120, seed: int = 1) -> dict[str, str]:
    """The GM's localStorage after evenings with four players. Half the actions are attacks."""
    memory, player = Memory(), _Player(Random(seed))
    store, (*heroes, guards) = Store(memory), _war_party()
    heroes.append(heroes[0]._replace(id="b" * 12, name="Béla"))
    sheets = Campaign(characters=(*heroes, guards))
    store.apply(lambda _: sheets)
    for number in range(evenings * actions):
        player.time += _WEEK * (number % actions == 0)
        entries = player.at_table(sheets, heroes, guards, is_attack=number % actions >= actions / 2)
        store.apply(partial(_with_entries, entries=entries))
    return memory.data


def _war_party() -> list[Character]:
    campaign = read_backup((ROOT / "tests/cases/war-party.json").read_bytes())
    return [sheet for sheet in campaign.characters if sheet.game == "2d6"]


def _with_entries(campaign: Campaign, entries: list[Entry]) -> Campaign:
    return campaign._replace(journal=(*campaign.journal, *entries))


class _Player:
    def __init__(self, random: Random) -> None:
        self.random, self.time, self.mark = random, EVENING - 200 * _WEEK, ""

    def stamp(self) -> Stamp:
        self.time += self.random.randint(3000, 120_000)
        return Stamp(self.random.randbytes(6).hex(), self.time)

    def throw(self, dice: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(self.random.randint(1, sides) for sides in dice)

    def next_evening(self, campaign: Campaign) -> Campaign:
        self.time += _WEEK
        self.mark = "" if self.mark else self.random.randbytes(4).hex()
        game = campaign.characters[0].game
        campaign = new_session.new_session(
            campaign, self.stamp(), game, new_session.Ending()
        ).campaign
        with suppress(Refusal):
            everything = {who.id: pools_of(who).keys() for who in campaign.characters}
            campaign = rest.rest(campaign, self.stamp(), everything).campaign
        for who in campaign.characters:
            for key in (key for key, pool in pools_of(who).items() if pool.most is None):
                campaign = pools.set_pool(campaign, self.stamp(), who.id, key, 9).campaign
        return campaign

    def turn(self, campaign: Campaign) -> Campaign:
        who, attempts = self.random.choice(campaign.characters), tuple[checks.Attempt, ...]()
        campaign = self._edited(campaign._replace(remote=Remote(self.mark)), who)
        while not attempts:  # it may ask for luck that has run out
            attempts = read(who.game, campaign, self._draft(campaign, who)).attempts
        is_asked = self.mark and self.random.random() < _ASKED
        play = self._asked if is_asked else self._rolled
        return play(campaign, attempts[0])._replace(remote=Remote())

    def at_table(
        self, sheets: Campaign, heroes: list[Character], guards: Character, *, is_attack: bool
    ) -> list[Entry]:
        """One action, as the GM's phone has it. The GM makes half of the attacks."""
        hero, guard = self.random.choice(heroes), self.random.choice(guards.individuals)
        is_own = self.random.random() < (0.5 if is_attack else 0.2)
        who, other = (guard, hero) if is_own else (hero, guard)
        pick = who.first_pick() if is_attack else Pick(skill=self.random.choice(who.skills).id)
        typed: dict[str, Typed] = {OWN: str(pick), "modifier": str(self.random.randint(-3, 2))}
        typed |= {RIVAL: str(other.first_pick()._replace(character=other.id))} if is_attack else {}
        campaign = sheets._replace(remote=Remote("5e7f10aa"))
        (attempt,) = read("2d6", campaign, Draft(who.id, check=Setup(typed))).attempts
        rolled = checks.roll(campaign, self.stamp(), [attempt], self.throw(attempt.dice), False)
        made = list(hits.settle(rolled, lambda roll, dice: self.throw(dice)).entries)
        now, last = self.stamp(), made[-1]
        kept: list[Entry] = []
        if made[1:]:  # the wound is on the other phone, and its answer on the attacker's
            answer = Answer(f"{last.id}~0", now.time, "2d6", last.root, (last.id,), "answered")
            made.append(replace(answer, amount=3, made=now.time, changed=now.time))
            asked = f"{last.root}.own.give~{self.random.randbytes(4).hex()}"
            wound = Wound(*now, "2d6", 3, cast=last.cast, changes=last.changes, answers=asked)
            kept += [] if is_own else [wound]
        if is_attack:
            before, after = (Fight().with_combatant(who.id, acted_round=n) for n in (2, 3))
            kept.append(Move(*self.stamp(), "2d6", "turn", fight=FightChange(before, after)))
        shown = (as_shown(entry, is_hosts=False) for entry in made)
        theirs = (as_kept(entry, "Player 1", entry.time + 900, now.time) for entry in shown)
        return [*(made if is_own else filter(None, theirs)), *kept]

    def _edited(self, campaign: Campaign, who: Character) -> Campaign:
        random, chance = self.random, self.random.random()
        for key, (often, options) in _SCENES[who.game].items():
            if random.random() < often:
                command = partial(set_scene, game=who.game, key=key, value=random.choice(options))
                campaign = edits.edit(campaign, self.stamp(), command).campaign
        if chance < 0.02:
            notes = f"Owes {random.choice(campaign.characters).name} {random.randint(1, 99)} gold"
            noted = partial(sheets.edit_character, character_id=who.id, name="notes", value=notes)
            return edits.edit(campaign, self.stamp(), noted).campaign
        if chance < 0.07:
            key, by = random.choice(list(pools_of(who))), random.choice([-1, 1])
            return pools.step_pool(campaign, self.stamp(), who.id, key, by).campaign
        return campaign

    def _asked(self, campaign: Campaign, attempt: checks.Attempt) -> Campaign:
        check, who = attempt.check, attempt.cast[OWN]
        asked = who.names_only._replace(is_remote=True)
        campaign, (call,) = outgoing.call(campaign, self.stamp(), check, [asked], Asking())
        result = registry.game(check.game).resolve(check, self.throw(attempt.dice))
        made, cast = self.stamp(), {OWN: Participant(label=who.label)}
        reply = Answer(*made, check.game, "", (), "answered", check, result, cast=cast)
        reply = replace(reply, made=made.time, changed=made.time)
        return outgoing.hear(campaign, made.time, call.id, reply).campaign

    def _rolled(self, campaign: Campaign, attempt: checks.Attempt) -> Campaign:
        faces, is_own = self.throw(attempt.dice), self.random.random() < 0.2
        campaign, (roll,) = checks.roll(campaign, self.stamp(), [attempt], faces, is_own)
        assert isinstance(roll, Roll)
        with suppress(Refusal):
            campaign = self._followed(campaign, roll)
        with suppress(Refusal):
            campaign = self._slipped(campaign, roll)
        return campaign

    def _draft(self, campaign: Campaign, who: Character) -> Draft:
        random, roles = self.random, registry.game(who.game).form.roles
        typed = {
            key: random.choice(options)
            for key, (chance, options) in _CHOICES[who.game].items()
            if random.random() < chance
        }
        typed[OWN] = str(Pick(skill=random.choice(who.skills).id))
        rival = random.choice(campaign.characters)
        if RIVAL in roles and rival.game == who.game and rival != who and random.random() < 0.6:
            typed[RIVAL] = str(Pick(None, random.choice(rival.skills).id, rival.id))
            typed["defender_rolls"] = random.choice("01")
        if "support" in roles and random.random() < 0.15:
            typed["support"] = str(Pick(skill=random.choice(who.skills).id))
        return Draft(who.id, check=Setup(typed))

    def _followed(self, campaign: Campaign, roll: Roll) -> Campaign:
        thread = find_roll(campaign.journal, roll.id)
        offers = [
            offer for offer in follow_ups.open_offers(campaign, thread).values() if offer.likely
        ]
        if not offers or self.random.random() < 0.6:
            return campaign
        offer = self.random.choice(offers)
        answers = {name: slot.default for name, slot in offer.asks.items()}
        taking = roll.id, thread.version, offer.name, answers
        faces = self.throw(offer.answered(answers).dice)
        return follow_ups.take_offer(campaign, self.stamp(), *taking, faces).campaign

    def _slipped(self, campaign: Campaign, roll: Roll) -> Campaign:
        chance = self.random.random()
        if chance < 0.02:
            return commands.undo(campaign, self.stamp(), roll.id).campaign
        if chance < 0.04:
            field = "modifier" if roll.game == "2d6" else "bonus"
            right = checks.Attempt(replace(roll.check, **{field: 1}), roll.cast)
            return corrections.correct(campaign, self.stamp(), roll.id, right, ()).campaign
        if chance < 0.06:
            note = f"The door on floor {self.random.randint(1, 99)}"
            return notes.write_note(campaign, self.stamp(), roll.id, note).campaign
        return campaign
