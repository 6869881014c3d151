"""The tour's stops at Rest, New session, the offer of one, and a fight in an import."""

from dataclasses import replace

from proba.storage.backup import write_backup
from tests.fakes import entry
from tests.wounded import FIGHT, WOUNDED


def stops(phone, visit):
    """Leaves the history in the bin, since the offer needs its newest roll to be an old one."""
    page = phone.page

    def preview(table):
        visit("arrivals")
        page.fill("#pasted", write_backup(table))
        page.click("#open-pasted")
        page.wait_for_selector("#take-in")

    visit("history")
    if (clear := page.locator("[data-action='history.clear']")).count():
        clear.click()
    preview(WOUNDED._replace(journal=(replace(entry(0), time=10**12),)))
    page.click("#take-in")
    page.wait_for_selector("#imported")
    visit("roll")
    page.wait_for_selector("#session-offer")
    yield "session offer"
    page.click("#session-offer a")
    page.check("#condition-reka-impaired-end")
    yield "new session"
    page.click("#rest-first")
    page.check("#rest-reka-arrows")
    yield "rest"
    page.click("#rest")
    page.click("#begin-session")
    page.wait_for_selector("#roll")
    yield "session begun"
    visit("rest/sigrid")
    yield "rested"
    preview(WOUNDED._replace(characters=(), fights={"2d6": FIGHT._replace(round=9)}))
    yield "another fight"
    page.click("[data-action='sharing.cancel_import']")
