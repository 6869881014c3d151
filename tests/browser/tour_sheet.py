"""The tour's stops on a sheet. They leave the phone with no more characters than it had."""

from tests.paste.test_cases import ILKA


def stops(phone, visit):
    page = phone.page

    def delete():
        page.click("[data-action='characters.delete']")
        page.wait_for_selector("#screen-characters")

    phone.add_character("create", "d20")
    page.wait_for_selector("#sheet")
    yield "empty sheet"
    rows = (
        "Skill;Attribute;Rank;Damage;Weight",
        "Sverd;Styrke;kyndig;1t8+1;3",
        f"{'Sagnkunnskap' * 6};{'Hukommelse' * 5};ekspert",
        "Bue;Smidighet;flink",
        "Styrke 14",
    )
    page.fill("#lines-box", "\n".join(rows))
    yield "pasted skills"
    page.click("#add-skills")
    page.locator(".attribute-tile").first.click()
    page.locator(".editor .pool-row .stepper button").first.click()
    yield "attribute"
    page.locator("#skills .skill-line").first.click()
    yield "skill"
    page.click("#add-health")
    page.fill(".editor [id$=-name]", "Livskraft" * 8)
    page.keyboard.press("Enter")
    page.locator(".leap").first.click()
    page.fill("#notes textarea", "Skylder Ödön tolv gull.\nRedd for hester.")
    yield "counter and notes"
    page.click("[data-action='characters.add_lines_and_play']")
    page.click("#open-pools")
    yield "counters panel"
    page.click("#panel-pools a")
    delete()

    visit("paste?game=2d6")
    page.fill("#paste-text", f"{ILKA}\nAthletics, STR, 3\nGold 123456\n{'Skattkammer' * 7} x2")
    page.wait_for_selector("#question-0")
    yield "a pasted character"
    page.click("#paste-add")
    page.click("#picks button:has-text('Firebolt')")
    yield "a spell's cost"
    phone.touch("#tab-characters", ".character a:has-text('Ilka')", "[id^=open-saved]")
    yield "gear and a spell"
    delete()

    visit("opponent/2d6")
    for name, value in (("name", "Sentry"), ("copies", "2"), ("health", "8")):
        page.fill(f"#opponent-2d6-{name}", value)
    page.click("#add-opponent")
    page.click(".character a:has-text('Sentry')")
    page.wait_for_selector("#sheet")
    yield "opponents' sheet"
    delete()
