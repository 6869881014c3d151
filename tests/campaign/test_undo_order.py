"""The order of undoing cannot matter: for pools, fields, the scene or a fight."""

from contextlib import suppress
from functools import partial
from itertools import permutations
from random import Random

import pytest

from proba.campaign.characters import pools, rest, sheets, traits
from proba.campaign.fight import moves
from proba.campaign.journal import edits
from proba.campaign.journal.changes import Participant
from proba.campaign.journal.entries import Stamp
from proba.campaign.journal.fields import scene_change, set_scene
from proba.campaign.refusal import Refusal
from proba.campaign.rolls import checks, corrections
from proba.campaign.sessions import new_session
from proba.campaign.undo.commands import undo
from proba.core.character import OWN, RIVAL
from tests.fakes import NOW, TYPICAL, attempt
from tests.soak import times
from tests.storage.stores import packed
from tests.wounded import GUARDS, REKA, WOUNDED


class Evening:
    def __init__(self, campaign):
        self.campaign, self.time = campaign, NOW

    def do(self, command, *arguments):
        """Too far apart for a run. Returns the ids of what it wrote."""
        self.time += 60_000
        self.campaign, made = command(self.campaign, Stamp(f"{self.time:x}", self.time), *arguments)
        return [entry.id for entry in made]

    def edit(self, command, *arguments):
        return self.do(edits.edit, lambda campaign: command(campaign, *arguments))

    @property
    def state(self):
        """Of a quick opponent, the copies that are present."""
        everyone = [who for sheet in self.campaign.characters for who in sheet.individuals]
        return (
            [who._replace(each={}) for who in everyone],
            self.campaign.scenes,
            self.campaign.fights,
        )


def attack(campaign, who, target, **fields):
    cast = {OWN: campaign.character(who), RIVAL: campaign.character(target)}
    named = {role: Participant.of(sheet) for role, sheet in cast.items()}
    return attempt(TYPICAL | fields)._replace(cast=named)


def any_action(random, evening):
    guards = evening.campaign.character("guard").individuals
    who, other = random.sample(["reka", *(guard.id for guard in guards)], 2)
    sheet, number, is_on = who.partition(".")[0], random.randint(1, 12), random.random() < 0.5
    do, edit = (partial(partial, write) for write in (evening.do, evening.edit))
    everything = new_session.Ending([(sheet, "impaired")], ["2d6"] * is_on, ["2d6"])
    return random.choice(
        [
            do(pools.step_pool, who, "health", number - 8),
            do(pools.step_pool, random.choice([who, sheet]), "luck", number - 6),
            do(pools.set_pool, random.choice([who, sheet]), "health", number),
            do(rest.rest, {sheet: ["health", "luck"]}),
            do(checks.roll, [attempt({**TYPICAL, "luck": 1}, REKA)], (3, 4)),
            do(checks.roll, [attack(evening.campaign, who, other)], (3, 4)),
            edit(traits.edit_trait, sheet, "counters", "health", "most", number + 8),
            edit(traits.edit_trait, sheet, "skills", REKA.skills[0].id, "level", number % 3),
            edit(sheets.edit_character, sheet, "protection", number % 3),
            edit(sheets.edit_character, "guard", "copies", number % 3 + 1),
            edit(sheets.set_condition, random.choice([who, sheet]), "impaired", is_on),
            edit(set_scene, "2d6", "light", random.choice(["normal", "dim", "dark"])),
            do(new_session.new_session, "2d6", everything),
            do(moves.join, "2d6", [who]),
            do(moves.join, "2d6", ["guard", "reka"]),
            do(moves.leave, who),
            do(moves.next_turn, "2d6"),
            do(moves.place, who, number % 4),
            do(moves.aim, [who], other),
            do(moves.set_hidden, who, is_on),
            do(moves.set_down, who, is_on),
            do(moves.set_torch, "2d6", number * 5 if number > 2 else None),
            do(partial(moves.end, restores=is_on, puts_out=number > 6), "2d6"),
        ]
    )


def played(random):
    """Also returns the id of each action."""
    evening, actions = Evening(WOUNDED), []
    for _ in range(40):
        with suppress(Refusal):
            actions += any_action(random, evening)()[:1]
    journal, at = evening.campaign.journal, random.randrange(len(evening.campaign.journal))
    evening.campaign = evening.campaign._replace(journal=(*packed(journal[:at]), *journal[at:]))
    return evening, actions


def after_undoing(random, start, actions, others):
    """In some order. On the way, some of the `others` are undone and later redone."""
    evening, undos = Evening(start.campaign), []
    evening.time = start.time
    detours = random.sample(others, min(len(others), 4))
    for action in random.sample([*actions, *detours], len(actions) + len(detours)):
        made = evening.do(undo, action)
        undos += made[:1] if action in detours else []
    for undo_id in random.sample(undos, len(undos)):
        evening.do(undo, undo_id)
    return evening.state


@pytest.mark.slow
@pytest.mark.parametrize("run", range(times(15)))
def test_undoing_some_actions_gives_the_same_in_any_order_and_undoing_all_the_start(seed, run):
    random = Random(f"{seed} {run}")
    evening, actions = played(random)
    some = random.sample(actions, random.randint(1, 12))
    others = [action for action in actions if action not in some]
    first = after_undoing(random, evening, some, [])
    assert after_undoing(random, evening, some, others) == first
    assert after_undoing(random, evening, [], actions) == evening.state
    assert after_undoing(random, evening, actions, []) == Evening(WOUNDED).state


def test_a_corrected_roll_has_used_its_turn_again_once_the_end_of_its_fight_is_undone():
    evening, right = Evening(WOUNDED), attack(WOUNDED, "guard.2", "reka", skill=1)
    (roll,) = evening.do(checks.roll, [attack(WOUNDED, "guard.2", "reka")], (3, 4))
    fight = evening.campaign.fight("2d6")
    (end,) = evening.do(partial(moves.end, restores=False, puts_out=True), "2d6")
    (join,) = evening.do(moves.join, "2d6", ["guard"])
    for _ in range(2):
        roll = evening.do(corrections.correct, roll, right, ())[1]
        assert evening.campaign.fight("2d6").combatants == {}
    evening.do(undo, join)
    evening.do(undo, end)
    assert (evening.campaign.fight("2d6"), fight.of("guard.2").acted_round) == (fight, 3)


def test_the_light_that_a_correction_sets_holds_from_then_on():
    evening = Evening(WOUNDED)
    (roll,) = evening.do(checks.roll, [attempt(TYPICAL)], (3, 4))
    (dark,), _ = (evening.edit(set_scene, "2d6", "light", light) for light in ("dark", "glare"))
    dim = [scene_change(evening.campaign, "2d6", "light", "dim")]
    evening.do(corrections.correct, roll, attempt({**TYPICAL, "light": "dim"}), (), False, dim)
    evening.do(undo, dark)
    assert evening.campaign.scenes == {"2d6": {"light": "dim"}}


def test_undoing_a_maximum_takes_it_from_the_copies_that_have_come_since():
    evening = Evening(WOUNDED.with_character(GUARDS._replace(copies=1, each={})))
    (raised,) = evening.edit(traits.edit_trait, "guard", "counters", "health", "most", 16)
    evening.edit(sheets.edit_character, "guard", "copies", 3)
    evening.do(pools.step_pool, "guard.2", "health", -2)
    evening.do(undo, raised)
    guards = evening.campaign.character("guard").individuals
    assert [guard.points["health"] for guard in guards] == [12, 10, 12]


def test_a_guard_who_was_several_for_a_while_is_as_he_began_in_any_order():
    evening = Evening(WOUNDED.with_character(GUARDS._replace(copies=1, each={})))
    actions = [
        evening.do(pools.step_pool, "guard", "health", -2),
        evening.edit(sheets.set_condition, "guard", "impaired", True),
        evening.edit(sheets.edit_character, "guard", "copies", 3),
        evening.edit(sheets.set_condition, "guard", "impaired", True),
        evening.edit(traits.edit_trait, "guard", "counters", "health", "most", 10),
    ]
    played = evening.campaign
    for order in permutations(actions):
        evening.campaign = played
        for (action,) in order:
            evening.do(undo, action)
        guard = evening.campaign.character("guard")
        assert (guard.copies, guard.points, guard.conditions) == (1, {"health": 12}, ())


@pytest.mark.parametrize(
    "while_lone",
    [
        lambda evening: evening.edit(traits.edit_trait, "guard", "counters", "health", "most", 7),
        lambda evening: evening.edit(traits.edit_trait, "guard", "counters", "health", "most", 14),
        lambda evening: evening.edit(sheets.set_condition, "guard", "impaired", True),
        lambda evening: evening.do(pools.step_pool, "guard", "luck", 3),
    ],
)
def test_guards_who_were_away_for_a_while_are_as_they_began_in_any_order(while_lone):
    evening = Evening(WOUNDED)
    actions = [
        evening.do(pools.step_pool, "guard.3", "health", -3),
        evening.do(rest.rest, {"guard.3": ["health"]}),
        evening.edit(sheets.edit_character, "guard", "copies", 1),
        while_lone(evening),
    ]
    played = evening.campaign
    for order in permutations(actions):
        evening.campaign = played
        for (action,) in order:
            evening.do(undo, action)
        assert evening.state == Evening(WOUNDED).state


def test_a_counter_that_a_lone_guard_gets_is_everyones_once_the_others_are_back():
    evening = Evening(WOUNDED)
    (alone,) = evening.edit(sheets.edit_character, "guard", "copies", 1)
    evening.edit(traits.add_counter, "guard", "bolts", "Bolts", 10, 10)
    evening.do(undo, alone)
    assert [who.points["bolts"] for who in evening.campaign.character("guard").individuals] == [
        10
    ] * 3


def test_an_absent_guard_has_his_wound_again_whichever_is_undone_first():
    evening = Evening(WOUNDED.with_character(GUARDS._replace(each={})))
    evening.do(pools.step_pool, "guard.2", "health", -4)
    start = evening.state
    rested = evening.do(rest.rest, {"guard": ["health"]})
    fewer = evening.edit(sheets.edit_character, "guard", "copies", 1)
    weaker = evening.edit(traits.edit_trait, "guard", "counters", "health", "most", 9)
    for action in (rested, weaker, fewer):
        evening.do(undo, action[0])
    assert evening.state == start
