"""The page's dice: the system's for a player, and seeded for the other tests."""

from random import Random

import pytest

from tests.seeding import dice_from

ROLL = """(times) => Array.from({ length: times }, () => {
  pace.pause();
  document.getElementById("roll").click();
  return [...document.querySelectorAll("#result [data-face]")].map(({ dataset }) => dataset.face);
}).flat()"""
EIGHT_DICE = (
    "#/roll?game=2d6&support_skill=3&defender_skill=2&defender_rolls=1&defender_support_skill=4"
)


@pytest.mark.unseeded
def test_the_browsers_own_source_gives_every_face_and_other_dice_at_each_start(phone):
    page = phone.start(EIGHT_DICE)
    assert "native code" in page.evaluate("String(crypto.getRandomValues)")
    first = page.evaluate(ROLL, 20)
    # Fair dice fail this once in 10^12 runs.
    assert (len(first), set(first)) == (160, set("123456"))
    assert phone.reload().evaluate(ROLL, 4) != first[:32]


def test_a_seed_repeats_the_dice_and_ids_but_no_reload_tab_or_other_phone_does(warm_profile, site):
    def rolled(phone):
        phone.start(EIGHT_DICE)
        return "".join(phone.page.evaluate(ROLL, 2)), phone.latest_roll()

    with dice_from(Random(1)):
        with warm_profile.phone(site) as phone:
            seen = [rolled(phone)]
            phone.page.goto("about:blank")
            seen.append(rolled(phone))
            phone.page = phone.context.new_page()
            seen.append(rolled(phone))
        with warm_profile.phone(site) as other:
            seen.append(rolled(other))
    with dice_from(Random(1)), warm_profile.phone(site) as twin:
        assert rolled(twin) == seen[0]
    assert [len(set(part)) for part in zip(*seen, strict=True)] == [4, 4]
