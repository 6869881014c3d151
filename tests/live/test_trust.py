"""Who can write and read at a table, with the page's real keys."""

import hashlib
import json

from tests.live import wiretap
from tests.live.seat import seated, topic_of


def test_a_player_who_claims_the_gms_id_is_not_heard(new_phone, relays):
    gm, reka, odon = seated(new_phone, "Réka", "Ödön")
    seat, topic = odon.seat(), topic_of(relays[0], gm)
    verifying = bytes.fromhex(seat["keys"]["verifying"])
    assert hashlib.sha256(verifying).hexdigest()[:32] == seat["keys"]["phone"]

    # With that id the page takes itself for the GM's, but it has only the player's key.
    seat["keys"]["phone"], seat["number"] = seat["host"], 10_000
    odon.page.evaluate("seat => localStorage['proba:live'] = seat", json.dumps(seat))
    odon.reload()
    odon.expect_state("connected")
    odon.touch("#tab-table")
    gm.page.goto("about:blank")
    before = wiretap.first_retained(relays[0], topic)[0]
    odon.touch("#end-table")
    if odon.page.locator("#confirm-end").count():
        odon.touch("#confirm-end")
    wiretap.await_other_retained(relays[0], topic, before)

    reka.reload()
    reka.expect_state("connected")
    gm.start("#/roll")
    gm.touch("#roll")
    reka.touch("#tab-table")
    reka.see("[data-remote-entry]").to_have_count(1)


def test_a_removed_player_reads_no_more_and_one_who_was_away_follows(new_phone, relays):
    gm, reka, odon = seated(new_phone, "Réka", "Ödön")
    old_root, stolen = topic_of(relays[0], gm).rpartition("/")[0], odon.seat()
    reka.page.goto("about:blank")
    gm.touch("[data-seat='Ödön'] > button", "#remove-player")
    odon.see("#alert-status").to_contain_text("has no seat there")
    gm.expect_state("connected")
    assert gm.seat()["key"] != stolen["key"]

    with wiretap.listening(relays[0], retained=False) as seen:
        reka.start("#/roll")
        reka.touch("#roll")
        gm.see("[data-remote-entry]").to_have_count(1)
    assert [
        topic for topic, payload in seen if topic.startswith(old_root) and payload != b"?"
    ] == []
    assert reka.seat()["key"] == gm.seat()["key"]

    odon.page.evaluate("seat => localStorage['proba:live'] = seat", json.dumps(stolen))
    odon.reload()
    odon.see("#alert-status").to_contain_text("has no seat there")
    assert gm.seat()["key"] not in json.dumps(odon.stored())
    gm.see("[data-seat]").to_have_count(1)
