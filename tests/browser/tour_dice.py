"""The tour's stops in the dice tray and at the GM's own table. Real dice must be off."""

TABLE = "Fumbles\n1-3 Your weapon flies from your hand\n4-12 You fall\n13-20 " + "Wachtmeister" * 6


def stops(phone, visit):
    page = phone.page
    visit("roll")
    page.click("#open-tray")
    page.wait_for_selector("#formula")
    yield "empty tray"
    phone.touch("#die-8", "#die-8", "#die-4", "#one-more", "#roll", "#die-12")
    yield "tray"
    page.fill("#formula", "101d6")
    yield "tray's error"
    page.fill("#formula", "20d10+4d1000-d100")
    page.click("#roll")
    yield "many dice"
    page.fill("#formula", "d20+d100")
    page.click("#real-dice")
    yield "tray's keys"
    page.click("#key-17")
    yield "typed face"
    page.click("#real-dice")
    visit("own_table")
    page.fill("#table-text", TABLE.replace("4-12", "6-12"))
    page.click("#preview-table")
    yield "table's gap"
    page.fill("#table-text", TABLE)
    page.click("#preview-table")
    yield "table's preview"
    page.click("#save-table")
    yield "own table"
    phone.touch("#back", "[data-table]", "#roll")
    yield "table's row"
    visit("roll")
