"""The manual's examples work, and its links lead somewhere."""

import json
import re
from textwrap import dedent

import pytest

import proba
from proba.storage.backup import read_backup
from proba.table.journal import oldest_first
from proba.ui.action import ACTIONS
from proba.ui.characters import actions, sheet_view
from proba.ui.shared.notices import inform
from tests.fakes import CATALOGUE
from tests.ui.tab import Tab
from tools.headless import translator
from tools.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    return re.findall(rf"^```{language}\n(.*?)```", manual, re.S | re.M)


def test_the_python_examples_run():
    assert examples("python")
    exec("\n".join(examples("python")), {})


def test_the_example_action_and_screen_work(monkeypatch):
    guide = (ROOT / "docs/architecture.md").read_text("utf-8")
    action, control, test, screen = map(dedent, re.findall(r"```python\n(.*?)```", guide, re.S))
    words = {"sheet.shout": "Shout", "sheet.shouted": "{name}!", "screen.party": "Party"}
    monkeypatch.setattr(translator("en"), "_catalogue", CATALOGUE | words)
    monkeypatch.setattr("proba.ui.action.ACTIONS", dict(ACTIONS))
    names = {**vars(sheet_view), **vars(actions), "inform": inform, "Tab": Tab}
    exec(action + test + screen, names)
    monkeypatch.setattr(actions, "shout", names["shout"], raising=False)
    monkeypatch.setattr(sheet_view, "_tools", eval(f"lambda text, character: {control}", names))
    names["test_shouting"]()
    monkeypatch.setattr(sheet_view, "screen", names["screen"])
    assert Tab().party().visit("#/sheet").text("main li") == "Réka | Ödön | Sigrid"


def test_the_stored_examples_can_be_imported():
    character, entry = map(json.loads, examples("json"))
    backup = {"app": "proba", "version": 3, "settings": {}, "saved": {}}
    table = read_backup(json.dumps({**backup, "characters": [character], "history": [entry]}))
    (roll,) = oldest_first(table.journal)
    assert (table.characters[0].saved[0].name, roll.result) == (
        "Charge",
        proba.resolve(roll.check, (3, 4)),
    )


def test_the_example_link_opens():
    (link,) = re.findall(r"^    (#/roll\?.*)", (ROOT / "docs/library.md").read_text("utf-8"), re.M)
    tab = Tab().visit(link)
    assert (tab.alerts, tab.value("attribute")) == ("", "6")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_page_and_a_heading(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = (page.parent / path if path else page).read_text("utf-8")
        titles = re.findall(r"^#+ (.*)", target, re.M)
        headings = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
        assert not anchor or anchor in headings, (path, anchor)
