"""Every language has every word that the app uses, and no other."""

import ast
import re
from string import Formatter

import pytest

from proba import registry
from proba.core.fields import Choice
from proba.games.d20 import tables as d20
from proba.games.two_d6 import tables as two_d6
from proba.storage.backend import Trouble
from proba.storage.phone import PREFERENCES
from proba.table import merging
from proba.table.draft import REQUESTS
from proba.table.journal import oldest_first
from proba.ui.languages import LANGUAGES, choose_language
from proba.ui.routes import SCREENS
from proba.ui.settings.spreadsheet import COLUMNS
from proba.ui.shared.folding import Unfolded
from tests.evening import evening
from tests.fakes import CATALOGUE
from tests.ui.tab import Tab
from tools.headless import catalogue
from tools.paths import ROOT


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


def strings_in(*folders):
    """Each string in the Python there, with `{}` for whatever an f-string fills in."""
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.JoinedStr):
                yield "".join(
                    getattr(part, "value", "") if isinstance(part, ast.Constant) else "{}"
                    for part in node.values
                )
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value
            elif isinstance(node, ast.keyword) and node.arg:
                yield node.arg


def ids_of(game_id):
    game = registry.game(game_id)
    form = {key: field.slot for key, field in game.form.fields.items()}
    for name, field, _ in {**game.check_class.slots(), **form, **game.sheet.sheet_slots()}.values():
        yield from (name, *map(str, field.options if isinstance(field, Choice) else ()))


def test_no_key_is_unused():
    """The source has each key whole, or has a pattern for it and the id that fills it."""
    scripts = "".join(path.read_text("utf-8") for path in (ROOT / "static/js").rglob("*.js"))
    strings = {*strings_in("py", "tools"), *re.findall(r'"([\w.]+)"', scripts)}
    ids = (
        strings
        | {f"opponent_{text}" for text in strings}
        | {text.removeprefix("{}.") for text in strings}
        | {name for game in registry.PACKAGES for name in ids_of(game)}
    )
    patterns = [
        re.compile(re.escape(text).replace(r"\{\}", r"([\w.]+)"))
        for text in strings
        if "{}" in text and re.fullmatch(r"(\{\}|[\w.])+", text) and re.search("[a-z]", text)
    ]

    def is_used(key):
        fillings = (match.groups() for pattern in patterns if (match := pattern.fullmatch(key)))
        group, _, option = key.partition(".")
        is_option = group in CHOICES and option in CHOICES[group]
        return (
            key in strings
            or is_option
            or any(
                set(parts) <= ids or is_used(parts[0]) or parts[0].endswith("empty")
                for parts in fillings
            )
        )

    game_prefix = f"^({'|'.join(registry.PACKAGES)})\\."
    assert not is_used("history.no_such_key")
    assert not is_used("refusal.no_such_code")
    assert [key for key in CATALOGUE if not is_used(re.sub(game_prefix, "", key))] == []


CHOICES = {
    name: {*map(str, field.options), *(["unset"] if default is None else [])}
    for game in registry.PACKAGES
    for name, field, default in registry.game(game).check_class.slots().values()
    if isinstance(field, Choice)
}


def test_no_key_that_the_source_names_is_missing():
    named = set()
    for path in (ROOT / "py").rglob("*.py"):
        source = path.read_text("utf-8")
        named |= {*re.findall(r'\b(?:text|shared)\(\s*"([\w.]+)"', source)}
        named |= {
            f"refusal.{code}" for code in re.findall(r'(?:Refusal|_refusal_at)\(\s*"(\w+)"', source)
        }
        named |= {
            f"problem.{code}"
            for code in re.findall(r'(?:\.fault\(|InvalidCheck\([^,]+,)\s*"(\w+)"', source)
        }
    named -= {"problem.dice_count"}  # only the library is given a list of dice
    assert len(named) > 200
    assert [key for key in named if not {key, f"2d6.{key}", f"d20.{key}"} & CATALOGUE.keys()] == []


@pytest.mark.parametrize(
    ("pattern", "ids"),
    [
        ("screen.{}", SCREENS),
        ("storage.{}", Trouble.__args__),
        ("csv.{}", COLUMNS),
        ("preference.{}", PREFERENCES),
        ("language.{}", LANGUAGES),
        ("entry.{}", ("roll", "adjust", "undo")),
        ("import.answer.{}", (merging.MINE, merging.THEIRS, merging.BOTH)),
        ("fairness.{}", ("too_few", "fair", "uneven")),
        ("2d6.effect.fumble_{}", two_d6.ACTIVITIES),
        ("d20.step.{}", d20.TRIUMPH_OPTIONS),
        ("d20.option.{}", d20.TRIUMPH_OPTIONS),
        ("2d6.line.{}", (*two_d6.LIGHT, *two_d6.CONDITIONS)),
        ("request.{}", REQUESTS),
    ],
)
def test_no_key_that_is_put_together_is_missing(pattern, ids):
    assert [name for name in ids if pattern.format(name) not in CATALOGUE] == []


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
    tab = Tab(languages=["nn"]).roll(1, 1).type("skill", "2,5")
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
        Unfolded(frozenset(f"entry-{entry.id}" for entry in oldest_first(tab.table.journal)))
    )
    for screen in (*SCREENS, *(f"sheet/{one.id}" for one in tab.table.characters)):
        assert (tab.visit(f"#/{screen}").alerts, "{" in tab.text("main")) == ("", False)
