"""Ways to write to, and to read, what a phone keeps of a live table."""

import csv
import io
import zlib
from base64 import b64decode
from dataclasses import replace

from proba.campaign.damage import remote
from proba.campaign.journal import lookup
from proba.campaign.journal.ledger import Recorded, record
from proba.campaign.statistics.totals import statistics
from proba.live import wire
from proba.ui.settings.spreadsheet import COLUMNS
from tests.fakes import entry, stamp
from tests.ui.fights import Fighter


def restored(tab):
    return Fighter().open_file(tab.export()).use("#take-in")


def headlines(tab):
    """Of this phone's rolls and wounds in History, newest first."""
    rows = tab.history().in_sight("[data-entry]:not([data-owner]) :is(.roll, .wound) strong")
    return [row.words for row in rows]


def top_row(tab):
    return tab.visit("#/history").in_sight("[data-entry]")[0].words


def csv_rows(tab):
    text = tab.visit("#/settings").use("#csv-comma").download["text"]
    return list(csv.DictReader(io.StringIO(text[1:]), COLUMNS))[1:]


def outcomes(tab):
    return {key[2]: times for key, times in statistics(tab.campaign.journal).outcomes.items()}


def unfolded(tab):
    """Each row of History, with all that it opens to."""
    tab.history()
    while tab.in_sight("#more"):
        tab.use("#more")
    found = []
    for row in [f"#entry-{element['data-entry']}" for element in tab.in_sight("[data-entry]")]:
        opener = tab.in_sight(f"{row} > * > button")  # another phone's row has none
        found.append((tab.use(*opener) if opener else tab).text(row))
        tab.use(*opener) if opener else None
    return found


def send(gm, amount):
    if not gm.visit("#/table").in_sight("[data-send]"):
        gm.use(gm.in_sight("[data-seat] > button")[0])
    return gm.enter("[data-seat] input", str(amount)).use("[data-send]")


def undo_latest(tab):
    return tab.send("play.undo", {"entry": next(lookup.rows(tab.campaign.journal)).first.id})


def write(tab, command, times=1):
    """Many entries at once, without a screen for each."""

    def repeated(campaign):
        for _ in range(times):
            campaign = command(campaign).campaign
        return Recorded(campaign)

    tab.app.ctx.store.record(repeated)
    return tab.send("navigation.refresh")


def stamp_on(tab):
    return stamp()._replace(time=tab.now)


def roll_on(tab, times):
    made = entry(0)
    return write(
        tab, lambda campaign: record(campaign, replace(made, **stamp_on(tab)._asdict())), times
    )


def send_many(gm, times):
    target = gm.campaign.remote.targets[0]
    return write(gm, lambda campaign: remote.send_damage(campaign, stamp_on(gm), target, 1), times)


def correct(tab, modifier):
    return modify(tab.use("#open-result").tap("Correct"), modifier)


def modify(tab, modifier):
    """In a fight, a correction opens on the modifiers."""
    if not tab.in_sight("input[name=modifier]"):
        tab.panel("modifiers")
    return tab.type("modifier", str(modifier)).roll()


def misses(reka):
    reka.aim("Guard 1").panel("modifiers").type("modifier", "-9").roll(1, 2)


def plain_text(tab):
    """All that the phone has ever published."""
    sent = (wire.read_message(text) for phone, text in tab.relay.log if phone == tab.line["phone"])
    bodies = (message.body for message in sent if message.kind == wire.SNAPSHOT)
    return "\n".join(zlib.decompress(b64decode(body)).decode() for body in bodies)
