"""The GM's phone and a player's, with nothing between them but a camera and a chat."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

import proba


def scan(phone):
    """What another phone's camera reads off this one's screen."""
    expect(phone.page.locator("#qr")).to_be_in_viewport(ratio=1)
    screen = Image.open(io.BytesIO(phone.page.screenshot()))
    # Left to try every format, it now and then sees a bar code in one row of the squares.
    (code,) = zxingcpp.read_barcodes(screen, formats=zxingcpp.BarcodeFormat.QRCode)
    assert code.text == phone.page.input_value("#share-text")
    return code.text


def test_a_character_rules_a_called_check_and_an_opposed_hand_off(phone, other_phone):
    gm, player = phone.start(), other_phone.page
    phone.example("2d6")
    phone.go("Characters")
    gm.tap(".character a")
    gm.set_viewport_size({"width": 320, "height": 568})
    phone.tap("Share")
    player.goto(scan(phone))
    gm.set_viewport_size({"width": 390, "height": 780})
    other_phone.wait_until_ready()
    expect(player.locator("#preview")).to_contain_text("Locks 5")
    assert "proba:head" not in other_phone.stored()
    player.tap("#take-in")
    other_phone.go("Characters")
    other_phone.tap("Roll as Réka")

    phone.go("Rules")
    gm.check("[name=luck_on_each_die]")
    phone.tap("Share these rules")
    player.goto(scan(phone))
    expect(player.locator("#preview")).to_contain_text("Luck on each die: from off to on")
    player.tap("#take-in")
    other_phone.go("Rules")
    expect(player.locator("[name=luck_on_each_die]")).to_be_checked()

    phone.open_link("game=2d6&attribute=4&skill=3&difficulty=18&light=dim")
    phone.panel("tools")
    phone.tap("Ask the players for this check")
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.tap("Copy")
    expect(gm.get_by_role("status").filter(has_text="Copied")).to_be_visible()
    other_phone.go("Characters")
    player.get_by_role("link", name="paste a link").tap()
    player.fill("#pasted", f"Everyone roll ({gm.evaluate('navigator.clipboard.readText()')})!")
    player.tap("#open-pasted")
    player.tap("[data-skill=Dagger]")
    called = {"game": "2d6", "attribute": 5, "skill": 3, "difficulty": 18, "light": "dim"}
    other_phone.reload()
    expect(player.locator("#result")).to_have_count(0)
    assert other_phone.odds() == proba.odds(called)

    phone.go("Roll")
    phone.throw(4, 5)
    gm.tap("#open-result")
    phone.tap("Send to the defender")
    player.goto(scan(phone))
    expect(player.locator("#request")).to_be_in_viewport(ratio=1)
    other_phone.touch("[data-skill=Dagger]", "#roll")
    expect(player.locator("#result .verdict")).to_contain_text("You lose the check 11 against 14")
