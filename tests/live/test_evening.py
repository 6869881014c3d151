"""A GM and three players, each in a browser profile, through real Mosquitto."""

import zlib
from random import Random

from tests.live import wiretap
from tests.live.seat import hurried, row
from tests.seeding import branch

PLACES = """() => JSON.stringify([...document.querySelectorAll("#app :is(button, a, select)")]
  .map((control) => control.getBoundingClientRect()))"""


def test_a_fight_goes_on_through_the_death_of_its_relays(new_phone, relays):
    new_phone = hurried(new_phone)
    gm = new_phone().arm("Réka")
    invitation = gm.host()
    reka, odon, anna = (new_phone().arm(name).join(invitation) for name in ("Réka", "Ödön", "Anna"))
    gm.see("[data-seat][data-connected=true]").to_have_count(3)

    gm.touch("#open-call")
    gm.page.select_option("#call-skill", label="Notice")
    gm.touch("#call-is_secret", "[data-asked='Ödön']", "#send-call")
    for player, faces in ((reka, (5, 4)), (anna, (1, 2))):
        player.expect_request("Roll Notice")
        player.throw(*faces)
        player.expect_outcome("open")
    gm.see("[data-answer] strong").to_have_text(["Success", "Failure"])

    gm.touch("#open-fight", "#join-all")
    reka.touch("[data-target='Guard 1']")
    reka.throw(4, 4, 4)
    reka.expect_outcome("success")
    gm.see(row("Guard 1", ".counter b")).to_have_text("4")

    gm.touch(row("Guard 1", ".who"), row("Anna", "button.aim"))
    for relay in relays:
        relay.kill()
    anna.expect_state("reconnecting")
    gm.throw(6, 5, 6)
    odon.throw(2, 2)
    odon.expect_outcome("failure")
    for phone in (gm, odon):
        phone.expect_state("unreachable")
    gm.see("[data-seat][data-connected=true]").to_have_count(0)
    odon.touch("#open-result", "[data-action$=hand_over]")
    odon.see("#qr").to_be_visible()
    anna.reload()

    relays[1].start()
    anna.see("#live-notice").to_contain_text("Guard 1 hits Anna for 6")
    gm.see(row("Anna", ".counter b")).to_have_text("9")
    gm.see("[data-seat][data-connected=true]").to_have_count(3)
    for blow in ("Guard 1 hits Anna for 6", "Réka hits Guard 1 for 4"):
        gm.see("#log").to_contain_text(blow)

    relays[0].start()
    gm.page.goto(f"{gm.site}#/rules/2d6")
    gm.touch(
        "[name=defender_rolls]", "#tab-table", row("Guard 2", ".who"), row("Réka", "button.aim")
    )
    gm.throw(3, 3)
    reka.expect_request("Guard 2")
    reka.throw(6, 5)
    for phone in (gm, reka):
        phone.expect_outcome("failure")
    gm.see("#log").to_contain_text("Guard 2 misses Réka")
    gm.touch("#end-table", "#confirm-end")
    for player in (reka, odon, anna):
        player.see("#alert-offer").to_contain_text("has ended")
        assert not [key for key in player.stored() if key.startswith("proba:live")]


def test_the_wire_shows_no_name_or_number_and_noise_on_it_changes_nothing(new_phone, relays):
    relays[1].kill()
    with wiretap.listening(relays[0]) as seen:
        gm = new_phone().arm("Réka")
        reka = new_phone().arm("Réka").join(gm.host())
        reka.page.goto(f"{reka.site}#/dice?formula=1d2%2B777")
        reka.touch("#roll", "#tab-roll", "#quick", "#roll")
        gm.see("[data-remote-entry]").to_have_count(2)
    seat = reka.seat()
    seen = [message for message in seen if message[1] != b"?"]  # but for the probes
    assert {topic.rpartition("/")[2] for topic, _ in seen} == {seat["keys"]["phone"], seat["host"]}
    words = (
        "Réka",
        "Sword",
        "Guard",
        "health",
        "luck",
        "1d2+777",
        "snapshot",
        "summary",
        seat["key"],
    )
    for topic, payload in seen:
        assert not [word for word in words if word in topic or word.encode() in payload]
        # Text, Base64 and bare numbers would all shrink.
        assert len(zlib.compress(payload)) > len(payload)
    assert len({payload[:12] for _, payload in seen}) == len(seen)

    topic = next(
        other_topic for other_topic, _ in seen if other_topic.endswith(seat["keys"]["phone"])
    )
    genuine, expiry = wiretap.first_retained(relays[0], topic)
    assert 0 < expiry <= 24 * 60 * 60
    # The two rolls go into the GM's history at a heartbeat.
    gm.page.wait_for_function("""localStorage["proba:head"].split('"remote"').length === 3""")
    before, random = (gm.page.inner_text("#gathering"), gm.stored()["proba:head"]), Random(branch())
    other_table = new_phone().arm("Ödön")
    with wiretap.listening(relays[0]) as others:
        other_table.host()
        wiretap.first_retained(relays[0], f"proba/+/{other_table.seat()['keys']['phone']}")
    wrong_key = next(
        payload
        for other_topic, payload in others
        if other_topic.rpartition("/")[0] != topic.rpartition("/")[0] and payload != b"?"
    )
    old = [payload for other_topic, payload in seen if other_topic == topic]
    for payload in (b"x", wrong_key, genuine[:-1], random.randbytes(200_000), *old):
        wiretap.publish(relays[0], topic, payload, retain=True)
    wiretap.publish(relays[0], topic[:-32] + "0" * 32, genuine)
    wiretap.publish(relays[0], topic, random.randbytes(2000), times=5000)
    gm.reload()
    gm.see("[data-seat][data-connected=true]").to_have_count(1)
    gm.touch("#open-invite")
    assert (gm.page.inner_text("#gathering"), gm.stored()["proba:head"]) == before
    reka.touch("#roll")
    gm.see("[data-remote-entry]").to_have_count(3)


def test_nothing_runs_or_is_sent_until_the_tap_on_join_and_an_old_copy_still_joins(
    new_phone, server
):
    invitation = new_phone().arm("Réka").host()
    server.sent.clear()
    player = new_phone(offline_copy=True)
    player.start(invitation.removeprefix(server.address)).wait_for_selector("html[data-offline]")
    player.see("#joining").to_contain_text("127.0.0.1")
    fetched = [path for path, _ in server.sent]
    (transport,) = (path for path in fetched if "relay" in path)
    assert any("service-worker" in path for path in fetched[: fetched.index(transport)])
    assert (player.page.evaluate("'openLine' in proba"), player.sockets) == (False, [])

    # A newer release has taken the file's place on the server.
    (file,) = server.folder.glob("static/relay.*")
    moved = file.rename(file.with_name("gone"))
    try:
        player.context.new_cdp_session(player.page).send("Network.clearBrowserCache")
        player.touch("#join")
        player.expect_state("connected")
    finally:
        moved.rename(file)
    assert ("key=" in player.page.url, len(player.sockets)) == (False, 2)


def test_news_moves_no_control_and_leaves_what_is_being_typed(new_phone):
    gm = new_phone().arm("Réka")
    invitation = gm.host()
    reka, odon = (new_phone().arm(name).join(invitation) for name in ("Réka", "Ödön"))
    reka.throw(3, 4)
    reka.page.evaluate("document.getAnimations().forEach((one) => one.finish())")
    before = reka.page.evaluate(PLACES), reka.page.inner_text("#result")
    odon.touch("#roll")
    reka.see("#live-notice").to_contain_text("Ödön")
    assert (reka.page.evaluate(PLACES), reka.page.inner_text("#result")) == before

    reka.panel("modifiers")
    reka.page.fill("[name=modifier]", "-")
    odon.touch("#undo")
    reka.see("#live-notice").to_contain_text("Undone")
    reka.page.keyboard.type("2")
    reka.see("[name=modifier]").to_have_value("-2")


def test_two_tabs_are_one_seat_and_the_last_one_used_publishes(new_phone):
    new_phone = hurried(new_phone)
    gm = new_phone().arm("Réka")
    reka = new_phone().arm("Réka").join(gm.host())
    first, second = reka.page, reka.context.new_page()
    reka.page = second
    reka.start()
    for count, page in enumerate((second, first, second), 1):
        page.tap("#roll")
        gm.see("[data-remote-entry]").to_have_count(count)
    locks = first.evaluate("navigator.locks.query()")
    assert (len(locks["held"]), len(locks["pending"])) == (1, 1)
    second.close()
    first.evaluate("pace.pause(); roll.click()")  # a tap would take the lock, not inherit it
    gm.see("[data-remote-entry]").to_have_count(4)
    gm.see("[data-seat]").to_have_count(1)
    first.close()
    gm.see("[data-seat]").to_have_attribute("data-connected", "false")


def test_a_phone_that_leaves_while_the_relay_is_down_says_so_once_it_is_back(new_phone, relays):
    gm = new_phone().arm("Réka")
    reka = new_phone().arm("Réka").join(gm.host())
    for relay in relays:
        relay.kill()
    reka.touch("#tab-table", "#leave-table")
    reka.see("#live-bar").to_have_count(0)
    relays[0].start()
    gm.see("[data-seat]").to_have_count(0)


def test_a_transport_that_cannot_be_fetched_is_tried_again(new_phone):
    gm = new_phone().arm("Réka")
    gm.page.route("**/relay.*", lambda route: route.abort())
    gm.touch("#tab-characters", "main a[href='#/table']", "#host")
    gm.expect_state("unreachable")
    gm.page.unroute("**/relay.*")
    gm.expect_state("connected")
