"""Valid checks, with numbers small enough that every outcome turns up."""

from hypothesis import strategies as st

from proba import registry
from proba.games.d20 import tables as d20
from proba.games.two_d6 import tables as two_d6

level = st.integers(0, 15)
luck = st.sampled_from([0, 0, 0, 1, 1, 2, 3, 11])
modifier = st.integers(-6, 6)
flag = st.booleans()
# What either side may have.
CIRCUMSTANCES = {
    "conditions": st.lists(st.sampled_from(list(two_d6.CONDITIONS)), max_size=2),
    "light": st.sampled_from(list(two_d6.LIGHT)),
    "acrobatics": st.sampled_from(two_d6.ACROBATICS),
    "extra_actions": st.integers(0, 1),
    "modifier": modifier,
    "support_skill": level,
    "support_attribute": level,
}


@st.composite
def two_d6_checks(draw, targets=("open", "difficulty", "defender", "spoken")):
    untrained = draw(flag)
    check = {
        "game": "2d6",
        "attribute": draw(level),
        "skill": 0 if untrained else draw(level),
        "untrained": untrained,
        "needs_training": draw(st.integers(0, 5)) == 5,
        "luck": draw(luck),
        **{name: draw(value) for name, value in CIRCUMSTANCES.items()},
        "role": draw(st.sampled_from(["attacker", "defender"])),
        "activity": draw(st.sampled_from([None, *two_d6.ACTIVITIES])),
        "spell_level": draw(st.integers(1, 20)),
        **{name: draw(flag) for name in registry.game("2d6").check_class.settings},
    }
    match draw(st.sampled_from(targets)):
        case "difficulty":
            check["difficulty"] = draw(st.integers(1, 36))
        case "defender":
            check["defender_untrained"] = draw(flag)
            check["defender_skill"] = 0 if check["defender_untrained"] else draw(level)
            check["defender_attribute"] = draw(level)
            check["defender_luck"] = draw(luck)
            check |= {f"defender_{name}": draw(value) for name, value in CIRCUMSTANCES.items()}
        case "spoken":
            check["opponent_total"] = draw(st.integers(0, 30))
            check["passive"] = draw(flag)
            if check["role"] == "defender" or not check["passive"]:
                check["opponent_special"] = draw(st.sampled_from([None, "fumble", "exceptional"]))
    return check


d20_attribute_tests = st.fixed_dictionaries(
    {
        "game": st.just("d20"),
        "level": st.integers(1, 20),
        "bonus": st.integers(-10, 12),
        "rank": st.sampled_from(list(d20.HIT_FROM)),
        "fumble_range": st.sampled_from([0, 0, 1, 4, 18]),
        "factors": st.just(d20.ASSUMED_FACTORS) | st.lists(modifier, min_size=5, max_size=5),
        **dict.fromkeys(("resisted", "disadvantage", "advantage", "in_combat", "burned"), flag),
    }
)
d20_defence_tests = st.builds(
    dict, game=st.just("d20"), test=st.just("defence"), defence=st.integers(0, 22)
)
checks = two_d6_checks() | d20_attribute_tests | d20_defence_tests


def dice_of(check):
    return registry.game(check["game"]).plan(registry.as_check(check)).dice


@st.composite
def rolls(draw, checks=checks):
    """A check with faces that fit it. The extreme faces, which the rules care for, are common."""
    check = draw(checks)
    faces = [st.sampled_from([1, sides]) | st.integers(1, sides) for sides in dice_of(check)]
    return check, [draw(face) for face in faces]
