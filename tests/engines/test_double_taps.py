"""A second tap within 400 ms never hits what the first one has moved under it, in each engine."""

import pytest

ATTRIBUTE = "#check input[name=attribute]"


def test_roll_counts_once_until_400_ms_have_passed(player):
    player.start()
    for gap_ms, total in ((0, 1), (390, 2), (410, 4)):
        assert player.tap_twice("#roll", gap_ms).count_rows() == total


def test_what_stays_in_place_takes_both_taps_until_it_has_made_an_entry(player):
    assert player.start().tap_twice(f"{ATTRIBUTE} + button").value(ATTRIBUTE) == "6"
    player.tap("#real-dice", "#key-5").tap_twice("#key-6")
    assert player.result()[0] == [5, 6]
    # Had the second 6 counted, these two would not be one roll.
    player.tap("#key-2", "#key-3").wait_for("#result [data-face='2']")
    assert player.result()[0] == [2, 3]


@pytest.mark.parametrize(("gap_ms", "left"), [(200, 1), (450, 0)])
def test_put_back_takes_the_next_character_only_after_400_ms(player, gap_ms, left):
    player.start().add_example("2d6").add_example("d20")
    for _ in range(2):
        player.go("characters").tap(".character > a", "[data-action='characters.delete']")
        player.wait_for("#screen-characters")
    player.tap("[href='#/bin']").tap_twice(".binned button", gap_ms)
    assert len(player.read(".binned")) == left


def test_the_second_tap_reaches_neither_the_next_offer_nor_redo(player):
    offer = "main [data-offer='own.athletics']"
    player.start().tap("#real-dice", "#key-1", "#key-1", "#real-dice").tap_twice(offer)
    assert (len(player.read(".offer")), player.read(offer)) == (1, [])
    assert len(player.tap_twice("#undo").read(offer)) == 1
