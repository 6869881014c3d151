"""The languages have the same messages, and the reader gets the right one."""

import re
from string import Formatter

import pytest

from proba.campaign.journal.chunks import oldest_first
from proba.ui.languages import LANGUAGES, choose_language
from proba.ui.routes import SCREENS
from proba.ui.shared.folds import Unfolded
from tests.evening import evening
from tests.fakes import CATALOGUE
from tests.ui.tab import Tab
from tools.headless import catalogue


def placeholders(message):
    forms = [message] if isinstance(message, str) else message.values()
    return {frozenset(name for _, name, _, _ in Formatter().parse(form) if name) for form in forms}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_the_same_keys_and_placeholders(language):
    messages = catalogue(language)
    assert messages.keys() == CATALOGUE.keys()
    assert [
        key for key in messages if placeholders(messages[key]) != placeholders(CATALOGUE[key])
    ] == []
    for message in messages.values():
        assert isinstance(message, str) or (
            message.keys() == {"one", "other"} and "count" in min(placeholders(message))
        )


def test_hungarian_puts_no_suffix_on_a_placeholder():
    suffixed = [
        key
        for key, message in catalogue("hu").items()
        if re.search(r"\w\}-?[a-záéíóöőúüű]|a\(z\)", str(message))
    ]
    assert suffixed == []


@pytest.mark.parametrize(
    ("tags", "language"),
    [
        (["hu-HU"], "hu"),
        (["nb"], "nb"),
        (["nn-NO"], "nb"),
        (["NO"], "nb"),
        (["de", "hu"], "hu"),
        (["en-GB", "hu"], "en"),
        (["de"], "en"),
        ([], "en"),
    ],
)
def test_the_browsers_language_picks_one(tags, language):
    assert choose_language(tags) == language


def test_changing_language_keeps_the_form_and_rewords_old_entries():
    tab = Tab(languages=["nn"]).use("#game-2d6").roll(1, 1).type("skill", "2,5")
    assert (tab.reply["language"], tab.text("#result h2")) == ("nb", "Tabbe")
    tab.visit("#/settings").choose("#language", "Magyar").visit("#/roll")
    assert (tab.reply["language"], tab.text("#result h2"), tab.value("skill")) == (
        "hu",
        "Balsiker",
        "2,5",
    )
    assert "Képzettség" in tab.alerts
    assert tab.reloaded().reply["language"] == "hu"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_and_row_can_be_drawn_in_every_language(language):
    tab = Tab(backend=evening(), languages=[language])
    tab.app.ctx.put(
        Unfolded(frozenset(f"entry-{entry.id}" for entry in oldest_first(tab.campaign.journal)))
    )
    for screen in (*SCREENS, *(f"sheet/{character.id}" for character in tab.campaign.characters)):
        assert (tab.visit(f"#/{screen}").alerts, "{" in tab.text("main")) == ("", False)
