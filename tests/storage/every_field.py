"""Entries and a campaign in which every stored field is in use."""

from dataclasses import replace
from typing import get_args

import proba
from proba.campaign.fight.state import Combatant, Fight, FightChange, FightSummary
from proba.campaign.journal import changes
from proba.campaign.journal import entries as e
from proba.campaign.journal.fields import sheet_differences
from proba.core.character import Pick, SavedCheck
from proba.core.result import OPEN, Effect, Result
from tests.fakes import NOW, TYPICAL, entry
from tests.wounded import FIGHT, REKA, WOUNDED

CHECK, RESULT = entry(0).check, proba.resolve(TYPICAL, (3, 4))
WHO = changes.Participant(
    "Ödön 2",
    "Kard",
    "guard",
    "ugy",
    "s1",
    4,
    ("skill",),
    2,
    "1d6",
    False,
    True,
    12,
    True,
    3,
    "mana",
)
CHANGE = changes.Change("health", -2, "guard", "Ödön", "ÜGY", 3, True, "Élet", 2, True, -4, True)
COMBATANT = Combatant("reka", "s1", "s2", True, True, True, 2, 3, True, "Prone")
MOVED = FightChange(
    Fight(torch=5),
    FIGHT._replace(id="0", encounter="crypt", watched="Notice", combatants={"reka": COMBATANT}),
)
SAVED = SavedCheck(
    "lock", "Zár", {"modifier": 2}, {"own": Pick("ugy")}, ("skill",), "1d4", 3, "mana"
)
CHANGED = REKA._replace(
    name="Réka II",
    values={"most_luck": None},
    copies=2,
    protection=None,
    notes="",
    defends_with=Pick(skill=REKA.skills[0].id),
    damage_counter=None,
    is_given_points=True,
    aliases={"0a1b2c3d": "s1"},
    attributes=tuple(attribute._replace(values={"level": 1}) for attribute in REKA.attributes[1:]),
    skills=(*REKA.skills[1:], REKA.skills[0]._replace(name="Kard", damage="2d4")),
    counters=tuple(counter._replace(values={"most": 30}) for counter in REKA.counters),
    saved=(SAVED,),
)
EDITS = (
    *sheet_differences(REKA._replace(copies=1), CHANGED),
    changes.FieldChange("conditions", "impaired", True, False, who=WHO, is_shared=True),
    changes.FieldChange("saved", "", SAVED, None, "lock", "Zár", 3),
    changes.FieldChange("scene", "difficulty", 14, None, "2d6"),
    changes.FieldChange("scene", "in_combat", False, True, "d20"),
)
SUMMARY = FightSummary(60_000, 3, ("Guard 1", "Guard 2"), ("Guard 2",))
ON = ("id", NOW, "2d6")
ENTRIES = [
    replace(entry, id=f"{number:x}")
    for number, entry in enumerate(
        [
            e.Roll(*ON, CHECK, RESULT, True, "0", "old", None, "0.r3", True, ((3, 4, 5),)),
            e.Roll(*ON, CHECK, RESULT, dice_from="older", added_by_app=True),
            e.Roll(*ON, CHECK, Result(OPEN), asks=e.Asking("ÜGY", True), cast={"own": WHO}),
            e.FollowUp(
                *ON, "0", "burn", RESULT, CHECK, True, True, "old", ((3,),), True, "1d6", "Ó", True
            ),
            e.FollowUp(*ON, "0", "fumble", Result("fumble", effects=(Effect("a", (("b", 1),)),))),
            e.DiceRoll(*ON, "2d6+1", replace(RESULT, outcome=OPEN), True, "Rain"),
            e.Wound(*ON, 4, 1, audience="mark", answers="a.own.give~1", follows="0", as_of=NOW - 1),
            *(e.Aid(*ON, 4, 1, what=what, item="Gold") for what in get_args(e.AidKind)),
            e.Rest(*ON, changes=(CHANGE,)),
            e.NewSession(*ON, True, SUMMARY, fight=FightChange(), wanted_fight=MOVED),
            *(e.Move(*ON, name, SUMMARY, fight=MOVED) for name in get_args(e.MoveName)),
            e.Adjustment(*ON),
            e.Nudge(*ON, "0"),
            e.Edit(*ON, edits=EDITS),
            *(
                e.Answer(*ON, "1", ("1",), state, CHECK, RESULT, True, 0, NOW - 2, NOW - 1)
                for state in get_args(e.AnswerState)
            ),
            e.Decline(*ON, "theirs", "theirs~1", "theirs~2"),
            e.Version(*ON, "reka", "0 1", True, "2 3"),
            *(e.Undo(*ON, "0", ("0", "2"), reason) for reason in get_args(e.Reason)),
            e.Note(*ON, "0", ("0",), "Åse’s troll"),
            e.RemoteEntry(*ON, e.Wound("theirs", NOW, "2d6", 4), "Ödön", as_of=NOW - 1),
        ]
    )
]
TABLE = WOUNDED._replace(
    scenes={
        "2d6": {"light": "dim", "difficulty": None, "impaired": True},
        "d20": {"in_combat": True},
    }
)
