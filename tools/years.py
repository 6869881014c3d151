"""Years of varied play from the sheets of a full-size party, for the benchmark and the tests."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from proba import registry
from proba.core.character import OWN, RIVAL, Character, Pick
from proba.core.fields import Typed
from proba.storage.backup import read_backup
from proba.storage.store import Store
from proba.table import (
    Refusal,
    Table,
    asking,
    commands,
    corrections,
    edits,
    follow_ups,
    pools,
    resting,
    rolling,
    sessions,
    sheets,
    undoing,
)
from proba.table.draft import Draft, Setup
from proba.table.entries import Answer, Asking, Participant, Roll, Stamp
from proba.table.fields import set_scene
from proba.table.ledger import pools_of
from proba.table.lookup import find_roll
from proba.table.remote import Remote
from proba.ui.roll.form.reading import read
from tools.headless import EVENING, Memory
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
        one._replace(id=f"s{number}", name=f"{one.name} {number}")
        for number, one in enumerate(models)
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
    store.apply(lambda table: table._replace(characters=characters or party()))
    for number in range(rolls):
        if number % ROLLS_AN_EVENING == 0:
            store.apply(player.next_evening)
        store.apply(player.turn)
    return memory.data


class _Player:
    def __init__(self, random: Random) -> None:
        self.random, self.time, self.mark = random, EVENING - 200 * _WEEK, ""

    def stamp(self) -> Stamp:
        self.time += self.random.randint(3000, 120_000)
        return Stamp(self.random.randbytes(6).hex(), self.time)

    def throw(self, dice: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(self.random.randint(1, sides) for sides in dice)

    def next_evening(self, table: Table) -> Table:
        self.time += _WEEK
        self.mark = "" if self.mark else self.random.randbytes(4).hex()
        game = table.characters[0].game
        table = sessions.new_session(table, self.stamp(), game, sessions.Ending()).table
        with suppress(Refusal):
            everything = {who.id: pools_of(who).keys() for who in table.characters}
            table = resting.rest(table, self.stamp(), everything).table
        for who in table.characters:
            for key in (key for key, pool in pools_of(who).items() if pool.most is None):
                table = pools.set_pool(table, self.stamp(), who.id, key, 9).table
        return table

    def turn(self, table: Table) -> Table:
        who, attempts = self.random.choice(table.characters), tuple[rolling.Attempt, ...]()
        table = self._edited(table._replace(remote=Remote(self.mark)), who)
        while not attempts:  # it may ask for luck that has run out
            attempts = read(who.game, table, self._draft(table, who)).attempts
        is_asked = self.mark and self.random.random() < _ASKED
        play = self._asked if is_asked else self._rolled
        return play(table, attempts[0])._replace(remote=Remote())

    def _edited(self, table: Table, who: Character) -> Table:
        random, chance = self.random, self.random.random()
        for key, (often, options) in _SCENES[who.game].items():
            if random.random() < often:
                command = partial(set_scene, game=who.game, key=key, value=random.choice(options))
                table = edits.edit(table, self.stamp(), command).table
        if chance < 0.02:
            notes = f"Owes {random.choice(table.characters).name} {random.randint(1, 99)} gold"
            noted = partial(sheets.edit_character, character_id=who.id, name="notes", value=notes)
            return edits.edit(table, self.stamp(), noted).table
        if chance < 0.07:
            key, by = random.choice(list(pools_of(who))), random.choice([-1, 1])
            return pools.step_pool(table, self.stamp(), who.id, key, by).table
        return table

    def _asked(self, table: Table, attempt: rolling.Attempt) -> Table:
        check, who = attempt.check, attempt.cast[OWN]
        asked = who.names_only._replace(is_remote=True)
        table, (call,) = asking.call(table, self.stamp(), check, [asked], Asking())
        result = registry.game(check.game).resolve(check, self.throw(attempt.dice))
        made, cast = self.stamp(), {OWN: Participant(label=who.label)}
        reply = Answer(*made, check.game, "", (), "answered", check, result, cast=cast)
        reply = replace(reply, made=made.time, changed=made.time)
        return asking.hear(table, made.time, call.id, reply).table

    def _rolled(self, table: Table, attempt: rolling.Attempt) -> Table:
        faces, is_own = self.throw(attempt.dice), self.random.random() < 0.2
        table, (roll,) = rolling.roll(table, self.stamp(), [attempt], faces, is_own)
        assert isinstance(roll, Roll)
        with suppress(Refusal):
            table = self._followed(table, roll)
        with suppress(Refusal):
            table = self._slipped(table, roll)
        return table

    def _draft(self, table: Table, who: Character) -> Draft:
        random, seats = self.random, registry.game(who.game).form.seats
        typed = {
            key: random.choice(options)
            for key, (chance, options) in _CHOICES[who.game].items()
            if random.random() < chance
        }
        typed[OWN] = str(Pick(skill=random.choice(who.skills).id))
        rival = random.choice(table.characters)
        if RIVAL in seats and rival.game == who.game and rival != who and random.random() < 0.6:
            typed[RIVAL] = str(Pick(None, random.choice(rival.skills).id, rival.id))
            typed["defender_rolls"] = random.choice("01")
        if "support" in seats and random.random() < 0.15:
            typed["support"] = str(Pick(skill=random.choice(who.skills).id))
        return Draft(who.id, check=Setup(typed))

    def _followed(self, table: Table, roll: Roll) -> Table:
        thread = find_roll(table.journal, roll.id)
        offers = [one for one in follow_ups.open_offers(table, thread).values() if one.likely]
        if not offers or self.random.random() < 0.6:
            return table
        offer = self.random.choice(offers)
        answers = {name: slot.default for name, slot in offer.asks.items()}
        taking = roll.id, thread.version, offer.name, answers
        faces = self.throw(offer.answered(answers).dice)
        return follow_ups.take_offer(table, self.stamp(), *taking, faces).table

    def _slipped(self, table: Table, roll: Roll) -> Table:
        chance = self.random.random()
        if chance < 0.02:
            return undoing.undo(table, self.stamp(), roll.id).table
        if chance < 0.04:
            field = "modifier" if roll.game == "2d6" else "bonus"
            right = rolling.Attempt(replace(roll.check, **{field: 1}), roll.cast)
            return corrections.correct(table, self.stamp(), roll.id, right, ()).table
        if chance < 0.06:
            note = f"The door on floor {self.random.randint(1, 99)}"
            return commands.write_note(table, self.stamp(), roll.id, note).table
        return table
