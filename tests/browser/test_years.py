"""Long work in the real page: it shows its progress, takes taps meanwhile, and ends whole."""

from playwright.sync_api import expect

from proba.storage.backup import read_backup, write_backup
from proba.storage.store import Store
from tests.fakes import MemoryBackend
from tests.storage.test_upgrading import format_2
from tools.years import stored_play

# By the page's clock all work is slow, so it comes in slices however quick the machine is.
SLOW_CLOCK = """() => {
  const { now } = Date;
  let skipped = 0;
  Date.now = () => now() + (skipped += 2);
}"""
WATCH_PROGRESS = """() => {
  window.shares = new Set();
  new MutationObserver(() => shares.add(document.getElementById("progress")?.value))
    .observe(document.body, { subtree: true, childList: true, attributeFilter: ["value"] });
}"""


def test_a_long_backup_goes_out_and_comes_in_with_progress_while_the_player_rolls(
    phone, other_phone
):
    stored = stored_play(1200)
    whole = write_backup(Store(MemoryBackend(stored)).campaign)
    page = phone.start("#/settings", stored=stored)
    fresh = other_phone.start("#/arrivals")
    for tab in (page, fresh):
        tab.evaluate(SLOW_CLOCK)
        tab.evaluate(WATCH_PROGRESS)
    file = phone.download(page.locator("#export"))
    assert (file.read_text() == whole, len(whole) > 2**19) == (True, True)

    fresh.set_input_files("#file", file)
    expect(fresh.get_by_role("progressbar", name="Reading the backup")).to_be_visible()
    other_phone.touch("#tab-roll", "#roll")
    expect(fresh.locator("#result")).to_be_visible()
    expect(fresh.locator("#progress")).to_have_count(0)
    fresh.evaluate("location.hash = '#/arrivals'")
    fresh.tap("#take-in")
    expect(fresh.locator("#imported")).to_contain_text("Réka, Ödön, Sigrid")
    assert all(other.evaluate("shares.size") > 5 for other in (page, fresh))
    restored = Store(MemoryBackend(other_phone.stored())).campaign
    assert restored.characters == read_backup(whole).characters
    # A phone that has begun to play keeps its own scene.
    scenes = read_backup(whole).scenes
    assert (bool(scenes), restored.scenes) == (True, {})
    assert write_backup(restored._replace(journal=restored.journal[1:], scenes=scenes)) == whole


def test_the_chunks_of_format_2_are_packed_while_the_page_is_idle(phone):
    old = format_2()
    page = phone.start("#/history", stored=old.data)
    page.wait_for_function(
        "!Object.values(localStorage).some(text => text.includes('entries'))"
        "&& Object.keys(localStorage).filter(key => key.includes('chunk')).length === 4"
    )
    packed = Store(MemoryBackend(phone.stored()))
    assert (write_backup(packed.campaign), packed.damaged.names) == (
        write_backup(Store(old).campaign),
        (),
    )
    expect(page.get_by_role("alert")).to_have_count(0)
