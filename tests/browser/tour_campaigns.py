"""The tour's stops at a prepared scene, the story, the home screen, campaigns and the rescue."""

from tests.browser.test_rescue import wait_for_copy


def stops(phone, visit):
    """Erases the storage, and brings it back."""
    page = phone.page

    def end_fight():
        page.click("#open-end")
        page.click("#end-fight")

    visit("table")
    page.click("#open-more")
    page.click("#prepare")
    page.fill("#scene-note", "Wachtmeister" * 6)
    page.locator("[id^=presence-][id$=-in]").first.check()
    yield "scene"
    page.click("main a[href='#/table']")
    while page.locator("#open-end").count():  # in either game
        end_fight()
        visit("roll")
        visit("table")
    yield "scenes"
    page.click("[data-scene]")
    end_fight()
    visit("history")
    page.locator(".fought button").first.click()
    yield "story"
    visit("move")
    yield "move"
    visit("settings")
    page.click("#new-campaign")
    page.locator("[data-campaign]").click()
    visit("campaigns")
    page.click("#archive")
    yield "archiving"
    wait_for_copy(page)
    page.evaluate("localStorage.clear()")
    visit("roll")
    page.wait_for_selector("#rescue")
    yield "rescue"
    page.click("#rescue")
