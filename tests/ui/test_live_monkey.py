"""Random evenings over a relay that drops, repeats and reorders, as phones come and go."""

from collections import Counter
from random import Random

import pytest

from proba.campaign.journal.chunks import newest_first
from proba.campaign.journal.entries import SECRET, Undo, Wound
from proba.campaign.journal.thread import threads_of
from proba.campaign.requests.request import action_in, state_of
from proba.live import wire
from proba.live.books import Books
from proba.live.seat import Bookmark
from proba.live.snapshot import MOST_ENTRIES
from proba.markup.cache import REGIONS
from tests.seeding import branch
from tests.soak import times
from tests.ui.live import fight

STEPS = 120
# What a hand goes for, with how likely it is where the screen has it.
CONTROLS = {
    "#live-answer": 30,
    "#roll": 30,
    "main [data-offer]": 24,
    "[data-target]:enabled": 20,
    "#send-call, #requests .solid, #keys button, #pad button": 12,
    "#next-turn, #undo, #redo, #undo-step, #redo-step, #undo-wound": 7,
    ".combatant .who, .combatant button.aim:enabled, #together, [data-waiting]": 7,
    "#quick, #defend, [data-skill], #open-result, .entry-tools button, #correcting button": 5,
    "#open-call, #call-is_secret, [data-withdraw], #secret, [data-seat] > button, [data-send]": 4,
    "#live-decline, #alerts button, #real-dice, #tab-roll, #tab-table, #request button": 3,
}


def tap_something(tab, random):
    found = [(weight, tab.in_sight(selector)) for selector, weight in CONTROLS.items()]
    weights, groups = zip(*(pair for pair in found if pair[1]), strict=True)
    tab.use(random.choice(random.choices(groups, weights)[0]))


def mishap(tabs, at, random):
    relay, tab = tabs[at].relay, tabs[at]
    match random.randrange(6):
        case 0:
            tabs[at] = tab.reloaded().visit("#/table" if at == 0 else "#/roll")
            tabs[at].is_prompt = False
        case 1:
            relay.restart()
        case 2:
            relay.retained.clear()
        case 3:
            tab.switch("defender_rolls").visit("#/table" if at == 0 else "#/roll")
        case _:
            tab.go_offline() if tab.is_online else tab.go_online()


def own_play(tab):
    """What no message may do: roll a check that nobody asked for, or spend a point."""
    campaign = tab.app.ctx.store.saved
    rolls = [roll.id for roll in tab.rolls if not roll.answers]
    players = [sheet for sheet in campaign.characters if not sheet.copies]
    sheets = [sheet._replace(points={**sheet.points, "health": 0}) for sheet in players]
    return rolls, campaign.settings, sheets


def standing(tab):
    return [
        thread for thread in threads_of(newest_first(tab.campaign.journal)) if not thread.undone
    ]


@pytest.mark.slow
@pytest.mark.parametrize("run", range(times(2)))
def test_everyone_ends_up_agreeing_and_nothing_is_doubled(run, monkeypatch):
    """With a short window, an evening's requests grow old and are packed away."""
    names, window = [("Réka", "Ödön"), ("Sigrid", "Liv")][run % 2], [3, MOST_ENTRIES, 12][run % 3]
    for module in ("live.books", "live.outbox"):
        monkeypatch.setattr(f"proba.{module}.MOST_ENTRIES", window)
    for module in ("storage.chunks", "storage.store"):
        monkeypatch.setattr(f"proba.{module}.CHUNK_SIZE", window)
    random, tabs = Random(branch()), list(fight(*names))
    relay = tabs[0].relay
    relay.drops, relay.repeats, relay.delays = 0.15, 0.2, 0.3
    for tab in tabs:
        tab.is_prompt = False
    for _ in range(STEPS):
        at = random.choice((0, 0, 1, 2))
        mishap(tabs, at, random) if random.random() < 0.08 else tap_something(tabs[at], random)
        played = list(map(own_play, tabs))
        for tab in tabs if random.random() < 0.2 else ():
            tab.report(is_tick=True)
        relay.deliver()
        kept = tabs[at].send("navigation.leave").reply["html"]
        REGIONS.clear()
        tabs[at].now -= 1000  # so that the next event is at the same moment
        assert tabs[at].send("navigation.leave").reply["html"] == kept
        assert list(map(own_play, tabs)) == played

    relay.drops = relay.repeats = relay.delays = 0
    for tab in tabs:
        tab.is_online or tab.go_online()
    relay.tick(3)
    everyone_has_the_latest(tabs)
    nothing_is_doubled(tabs)
    verdicts_agree(tabs)
    nothing_waits_in_vain(tabs)


def everyone_has_the_latest(tabs):
    log = [wire.read_message(text) for _, text in tabs[0].relay.log]
    last = {
        message.phone: wire.read_snapshot(message.body)
        for message in log
        if message.kind == wire.SNAPSHOT
    }
    for tab in tabs:
        others = {phone: snapshot for phone, snapshot in last.items() if phone != tab.line["phone"]}
        assert {phone: peer.snapshot for phone, peer in tab.room.peers.items()} == others
        assert tab.room.present == others.keys()
        secrets = {
            entry.id for entry in newest_first(tab.campaign.journal) if entry.audience == SECRET
        }
        assert secrets.isdisjoint(entry.id for entry in last[tab.line["phone"]].entries)


def nothing_is_doubled(tabs):
    for tab in tabs:
        entries = [thread.entry for thread in standing(tab) if not isinstance(thread.entry, Undo)]
        answered = Counter(entry.answers for entry in entries if entry.answers)
        assert set(answered.values()) <= {1}
        wounds = [entry for entry in entries if isinstance(entry, Wound) and entry.answers]
        rows = [
            row["data-remote-entry"] for row in tab.visit("#/table").in_sight("[data-remote-entry]")
        ]
        assert len(rows) == len({*rows})
        assert all(-sum(change.by for change in entry.changes) == entry.amount for entry in wounds)


def asked_by(tab):
    """Read anew from the journal, and not from what the tab has kept in mind."""
    books = Books(tab.room.seat.mark, Bookmark())
    books.read(tab.campaign.journals)
    everything = {entry.id for entry in newest_first(tab.campaign.journal)}
    return [books.asked(request.id) for request in books.on_offer(everything)]


def verdicts_agree(tabs):
    made = {
        thread.entry.answers: thread
        for tab in tabs
        for thread in standing(tab)
        if thread.entry.answers
    }
    for request, thread, entry in (asked for tab in tabs for asked in asked_by(tab)):
        answer = made.get(request.id)
        assert (state_of(thread, entry) in ("answered", "kept")) == bool(answer)
        if answer and request.kind == "attack":
            assert thread.judged.result.outcome == answer.final().result.outcome
        elif answer and request.kind == "call":
            assert thread.judged.result.total == answer.final().result.total
        elif answer:
            assert thread.answer_to(entry).amount == answer.entry.amount


def nothing_waits_in_vain(tabs):
    """An open request is before a player, or comes after one that is."""
    shown = {action_in(waiting.latest.id) for tab in tabs for waiting in tab.room.waiting}
    for tab in tabs:
        still_open = {
            action_in(asked.request.id) for asked in asked_by(tab) if not asked.is_settled
        }
        assert still_open <= shown
