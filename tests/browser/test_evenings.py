"""An evening of each game."""

from itertools import product

from playwright.sync_api import expect


def test_an_evening_of_2d6(phone):
    page = phone.start()
    phone.example("2d6")
    page.tap("#quick")
    expect(page.locator("#odds")).to_contain_text("97% without luck")
    phone.roll({"game": "2d6", "attribute": 6, "skill": 5, "luck": 1, "difficulty": 14})
    expect(page.locator("#open-pools")).to_have_text("Health 12 Luck 4")
    phone.panel("numbers")
    page.fill("[name=luck]", "5")
    expect(page.get_by_role("alert")).to_contain_text("Luck is at 4")
    page.fill("[name=luck]", "0")

    phone.touch("#close-panel", "[data-skill=Stealth]")
    phone.throw(2, 3)
    expect(page.locator("#result")).to_have_attribute("data-outcome", "success")
    page.tap("#correct")
    phone.panel("modifiers")
    page.check("[name=light][value=dim]")
    phone.tap("Judge again")
    expect(page.locator("#result")).to_have_attribute("data-total", "12")

    phone.open_link("game=2d6&attribute=3&skill=2&difficulty=14")
    phone.throw(1, 1)
    phone.tap("Magic")
    phone.reload()
    page.locator("#choices").get_by_label("Spell level: one more").tap()
    page.tap("#real-dice")
    page.tap("main [data-offer='own.damage']")
    page.fill("#pad-total", "9")
    page.press("#pad-total", "Enter")
    expect(page.locator("#roll")).to_contain_text("Roll Magic Resistance")
    page.fill("[name=skill]", "5")
    for face in (5, 5):
        page.tap(f"#key-{face}")
    expect(page.locator("#result")).to_contain_text("The caster takes 4 damage")

    phone.go("History")
    first = page.locator("[data-entry]").last
    first.get_by_role("button").tap()
    first.get_by_label("Note").fill("the vault")
    first.get_by_role("button", name="Undo").tap()
    expect(first).to_contain_text("Undone")
    expect(first.locator("q")).to_have_text("the vault")
    phone.go("Roll")
    expect(page.locator("#open-pools")).to_have_text("Health 12 Luck 5")


def test_an_evening_of_d20(phone):
    page = phone.start()
    phone.add_character("create", "d20")
    page.fill("#sheet-name", "Åse")
    page.tap("#open-points-grit")
    page.get_by_label("Grit", exact=True).fill("4")
    phone.tap("Add an attribute")
    page.keyboard.type("Styrke\n")
    page.get_by_label("Attribute level", exact=True).fill("14")
    page.get_by_label("Add a line, or paste more").tap()
    page.keyboard.type("Øks, Styrke, kyndig\n")
    phone.go("Roll")
    grit = page.locator("#open-pools")

    phone.throw(10)
    expect(page.locator(".about")).to_contain_text("Åse · Øks")
    phone.reload()
    phone.double_tap("[data-offer=pay]")
    expect(page.locator("#result")).to_have_attribute("data-outcome", "hit")
    expect(grit).to_have_text("Grit 1")

    page.tap("#real-dice")
    page.tap("#key-2")
    expect(page.locator("[data-offer=burn]")).to_contain_text("the factor drops")
    page.tap("[data-offer=burn]")
    page.tap("#key-10")
    page.tap("#real-dice")
    page.tap("[data-offer=decline]")
    page.tap("[data-offer=struggle]")
    phone.roll({"game": "d20", "level": 13, "rank": "skilled", "resisted": True})
    if page.get_attribute("#result", "data-outcome") != "triumph":
        phone.throw(20, 20)
    page.tap("[data-offer=regain_grit]")
    expect(grit).to_have_text("Grit 4")
    page.tap("#undo")
    expect(grit).to_have_text("Grit 1")


def test_a_double_tap_on_an_offer_leaves_alone_what_moves_under_the_finger(phone):
    page = phone.start()
    phone.example("d20")
    form = "[...new FormData(check)].join() + location.hash + document.activeElement.name"
    for across, down in product((0.1, 0.5, 0.9), (0.2, 0.8)):
        phone.throw(10)
        box = page.locator("[data-offer=pay]").bounding_box()
        place = box["x"] + across * box["width"], box["y"] + down * box["height"]
        with phone.in_haste():
            page.mouse.click(*place)
            expect(page.locator("#result")).to_have_attribute("data-outcome", "hit")
            before = page.evaluate(form)
            page.mouse.click(*place)
        assert page.evaluate(form) == before, place
        page.click("#undo")
        expect(page.locator("#open-pools")).to_have_text("Health 12 Grit 5")
