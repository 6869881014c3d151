from playwright.sync_api import expect

from tests.fakes import TYPICAL


def test_a_first_visit_rolls_at_once_and_the_button_never_moves(phone):
    page = phone.start()
    button = page.locator("#roll").bounding_box()
    phone.roll(TYPICAL)
    expect(page.locator("#open-add")).to_be_in_viewport(ratio=1)
    phone.panel("modifiers")
    page.check("[name=conditions][value=watched]")
    page.check("[name=light][value=dim]")
    page.check("[name=acrobatics][value='3']")
    page.get_by_label("Extra actions: one more").tap()
    hard_going = {"conditions": ["watched"], "light": "dim", "acrobatics": 3, "extra_actions": 1}
    phone.roll({**TYPICAL, **hard_going})
    assert page.locator("#roll").bounding_box() == button

    phone.open_link("game=2d6&attribute=4&skill=3&difficulty=14")
    page.fill("[name=skill]", "0")
    phone.panel("numbers")
    page.check("[name=needs_training]")
    refused = phone.roll({**TYPICAL, "skill": 0, "untrained": True, "needs_training": True})
    assert refused.outcome == "refused"


def test_the_d20_game_rolls_each_kind_of_test_and_remembers_the_factors(phone):
    page = phone.start()
    page.get_by_role("radio", name="d20").check()
    phone.roll({"game": "d20"})
    page.fill("[name=level]", "14")
    page.get_by_role("radio", name="Skilled").check()
    phone.touch("#flag-resisted")
    check = {"game": "d20", "level": 14, "rank": "skilled", "resisted": True}
    phone.roll(check)
    expect(page.locator("#result .dropped")).to_have_count(1)

    page.tap("#open-factors")
    page.get_by_label("Level 10–13", exact=True).fill("7")
    phone.panel("modifiers")
    page.check("[name=burned]")
    phone.reload()
    phone.roll({**check, "burned": True, "factors": [-2, -1, 7, 1, 2]})

    phone.panel("numbers")
    page.get_by_role("radio", name="Defence test").check()
    phone.touch("#close-panel")
    page.fill("[name=defence]", "12")
    phone.roll({"game": "d20", "test": "defence", "defence": 12})


def test_defender_rolls_on_and_off_from_either_side(phone):
    page = phone.start()
    switch = page.get_by_role("switch", name="Defender rolls")
    phone.touch("#set-up-opposed")
    page.fill("[name=defender_skill]", "3")
    check = {**TYPICAL, "difficulty": None, "defender_attribute": 4, "defender_skill": 3}
    expect(switch).not_to_be_checked()
    assert len(phone.roll(check).dice) == 2
    phone.touch("#defend", "#tab-panel-opponent")
    switch.check()
    page.get_by_label("Their attribute", exact=True).fill("4")
    page.get_by_label("Their skill", exact=True).and_(page.locator("input")).fill("3")
    expect(page.locator("#odds b")).to_have_text("56% to defend")
    result = phone.roll({**check, "defender_rolls": True})
    assert len(result.dice) == 4
    expect(page.locator("#result .verdict b")).to_have_text(str(result.target))

    phone.reload()
    phone.go("Rules")
    expect(switch).to_be_checked()
    switch.uncheck()
    phone.go("Roll")
    assert len(phone.roll(check).dice) == 2


def test_double_roll_on_and_off(phone):
    page = phone.start()
    switch = page.get_by_role("switch", name="Double roll")
    phone.touch("#set-up-support")
    page.fill("[name=support_attribute]", "4")
    page.fill("[name=support_skill]", "3")
    check = {**TYPICAL, "support_attribute": 4, "support_skill": 3}
    expect(switch).to_be_checked()
    assert len(phone.roll(check).dice) == 4
    switch.uncheck()
    assert len(phone.roll({**check, "double_roll": False}).dice) == 2

    phone.reload()
    phone.go("Rules")
    expect(switch).not_to_be_checked()
    switch.check()
    phone.go("Roll")
    assert len(phone.roll(check).dice) == 4
