"""The manual's examples work, its labels are the app's, and its links lead somewhere."""

import json
import re
from textwrap import dedent

import pytest

import proba
from proba.campaign.journal.chunks import oldest_first
from proba.games.d20 import D20Check
from proba.games.two_d6 import TwoD6Check
from proba.storage.backup import read_backup
from proba.ui.action import ACTIONS
from proba.ui.characters import actions, sheet_view
from proba.ui.shared.notices import inform
from tests.fakes import CATALOGUE
from tests.ui.tab import Tab
from tools.headless import translator
from tools.paths import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def examples(language):
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    return re.findall(rf"^```{language}\n(.*?)```", manual, re.S | re.M)


def test_the_python_examples_run():
    assert examples("python")
    exec("\n".join(examples("python")), {})


def test_the_example_action_works(monkeypatch):
    guide = read("architecture.md")
    action, control, test = map(dedent, re.findall(r"```python\n(.*?)```", guide, re.S))
    words = {"sheet.shout": "Shout", "sheet.shouted": "{name}!"}
    monkeypatch.setattr(translator("en"), "_catalogue", CATALOGUE | words)
    monkeypatch.setattr("proba.ui.action.ACTIONS", dict(ACTIONS))
    names = {**vars(sheet_view), **vars(actions), "inform": inform, "Tab": Tab}
    exec(action + test, names)
    monkeypatch.setattr(actions, "shout", names["shout"], raising=False)
    monkeypatch.setattr(sheet_view, "_tools", eval(f"lambda text, character: {control}", names))
    names["test_shouting"]()


def test_the_stored_examples_can_be_imported():
    character, entry = map(json.loads, examples("json"))
    backup = {"app": "proba", "version": 3, "settings": {}, "saved": {}}
    campaign = read_backup(json.dumps({**backup, "characters": [character], "history": [entry]}))
    (roll,) = oldest_first(campaign.journal)
    assert campaign.characters[0].points["strength"] == -1
    assert roll.result == proba.resolve(roll.check, (3, 4))


def test_the_example_link_opens():
    (link,) = re.findall(r"^    (#/roll\?.*)", read("library.md"), re.M)
    tab = Tab().visit(link)
    assert (tab.alerts, tab.value("attribute")) == ("", "6")


@pytest.mark.parametrize("check", [TwoD6Check, D20Check])
def test_the_library_page_names_every_field(check):
    assert [name for name in vars(check()) if f"`{name}`" not in read("library.md")] == []


def test_the_example_lines_are_understood():
    *two_d6, d20 = re.findall(r"^- `(.*?)`", read("playing.md"), re.M)
    for character, lines in (("reka00000001", two_d6), ("sigrid000003", [d20])):
        tab = Tab().party().visit(f"#/sheet/{character}").enter("#lines-box", "\n".join(lines))
        assert (tab.use("#add-skills").alerts, tab.text("#lines-box")) == ("", "")


@pytest.mark.parametrize("name", ["playing.md", "live.md", "start-up.md"])
def test_each_label_in_bold_is_one_that_the_app_shows(name):
    bold = {" ".join(words.split()) for words in re.findall(r"\*\*(.*?)\*\*", read(name), re.S)}
    labels = {words.removeprefix("+ ") for words in bold if not words.endswith(":")}
    shown = {message for message in CATALOGUE.values() if isinstance(message, str)}
    assert labels - shown - {"…", "18"} == set()


def test_the_pictures_that_are_shown_are_those_that_exist():
    shown = {
        page.parent / path
        for page in PAGES
        for path in re.findall(r"[\w./-]+\.png", page.read_text("utf-8"))
    }
    assert shown == set((ROOT / "docs/pictures").iterdir())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_page_and_a_heading(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        if path.endswith(".png"):
            continue
        target = (page.parent / path if path else page).read_text("utf-8")
        titles = re.findall(r"^#+ (.*)", target, re.M)
        headings = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
        assert not anchor or anchor in headings, (path, anchor)
