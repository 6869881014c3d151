"""The catalogue has every key that the app can look up, and no other.

A key that the source spells out needs nothing here, even if it passes through a variable or a
helper. A key that is built from data needs its pattern and its ids in one of the tables below.
"""

import json
from collections import defaultdict
from functools import cache
from typing import get_args

from proba import registry
from proba.campaign.fight.encounters import Presence
from proba.campaign.imports import differences
from proba.campaign.journal.entries import (
    Adjustment,
    AidKind,
    AnswerState,
    Decline,
    Edit,
    MoveName,
    NewSession,
    Rest,
    Undo,
)
from proba.campaign.requests.remote import Health
from proba.campaign.requests.request import RequestKind
from proba.campaign.state import Binned
from proba.core.character import OWN
from proba.core.fields import Choice
from proba.core.offers import HIT_DAMAGE, OWN_TABLE, TAKING_DAMAGE, Aftermath
from proba.games.d20 import tables as d20
from proba.games.two_d6 import tables as two_d6
from proba.live.connection import Cause, Status
from proba.markup import html as h
from proba.markup.explanation import effect_box, sums
from proba.markup.text import Translator
from proba.paste.vocabulary import Kind as ItemKind
from proba.storage.backend import Trouble
from proba.storage.phone import PREFERENCES
from proba.ui.action import ACTIONS
from proba.ui.characters.vocabulary import LISTS
from proba.ui.fight.state import PanelName
from proba.ui.languages import LANGUAGES
from proba.ui.live import state as live
from proba.ui.live.offers import Kind
from proba.ui.play.views.model import Secrecy
from proba.ui.routes import SCREENS, TABS
from proba.ui.settings.spreadsheet import COLUMNS
from proba.ui.shared.edit_words import COMMON_FIELDS
from proba.ui.sharing.state import Share
from tests.fakes import CATALOGUE, TEXT
from tests.ui import lookups
from tests.ui.lookups import SHARED, assigned, calls, keywords, passed, returned, strings
from tools import page
from tools.paths import ROOT

LOOKUPS = lookups.python_lookups()
PLAYED = ()  # the ids are in results, and `keys_of_results` finds the keys
SPELT_OUT = ()  # the keys are whole strings elsewhere in the source, and are found there


def shared_ids():
    shares = get_args(get_args(Share.__annotations__["kind"])[0])
    replies = get_args(AnswerState)
    return {
        "action.{}": ("passes", "fails", "fumbles", "rolls"),
        "aid.{}": get_args(AidKind),
        "aid.button.{}": {*get_args(AidKind)} - {"gift"},
        "health.{}": get_args(Health),
        "bin.kind.{}": get_args(Binned.__annotations__["kind"]),
        "scene.presence.{}": get_args(Presence),
        "csv.{}": (*COLUMNS, "comma", "semicolon"),
        "damage.offer.{}": (HIT_DAMAGE, OWN_TABLE, *TAKING_DAMAGE),
        "edit.field.{}": COMMON_FIELDS,
        "entry.{}": [kind.kind for kind in (Adjustment, Decline, Edit, Undo, Rest, NewSession)],
        "fight.panel.{}": filter(None, get_args(PanelName)),
        "lines.ask.{}": ("column", "attribute", "rank", "skill"),
        "lines.kind.{}": {*get_args(ItemKind)} - {"points"},
        "lines.words.{}": LISTS,
        "live.brief.{}": get_args(Status),
        "live.call.{}": {*replies} - {"void", "kept"},  # only damage can be
        "live.cause.{}": filter(None, get_args(Cause)),
        "live.offer.{}": get_args(Kind),
        "live.panel.{}": filter(None, get_args(live.PanelName)),
        "live.secrecy.{}": filter(None, get_args(Secrecy)),
        "live.special.{}": registry.game("2d6").check_class.slot("opponent_special").field.options,
        "live.status.{}": get_args(Status),
        "live.withdrawn.{}": get_args(RequestKind),
        "move.{}": {*get_args(MoveName)} - {"torch"},
        "fairness.{}": returned("verdict"),
        "import.answer.{}": (differences.MINE, differences.THEIRS, differences.BOTH),
        "import.outcome.{}": (differences.MINE, differences.THEIRS, differences.BOTH),
        "language.{}": LANGUAGES,
        "preference.{}": PREFERENCES,
        # Only the library is given a list of dice, so no screen says that they are too few.
        "problem.{}": passed("InvalidCheck", 1, "problem") - {"dice_count"},
        "question.{}": returned("question")
        | assigned("question")
        | {"target", "defence", "elsewhere", "withdrawn"},
        "refusal.{}": passed("Refusal", 0, "code"),
        "request.{}": ("call", "attack"),
        "screen.{}": (*SCREENS, *TABS),
        "share.{}.hint": shares,
        "share.{}.title": shares,
        "source.{}": PLAYED,
        "storage.{}": get_args(Trouble),
        "{} in notify": SPELT_OUT,
    }


def game_ids(name):
    """For the patterns that shared code looks up in every game."""
    game = registry.game(name)
    sheet, slots, fields = game.sheet, game.check_class.slots(), game.form.fields
    of_traits = [slot for group in sheet.traits.values() for slot in group.values()]
    on_sheets = [*sheet.sheet_slots().values(), *sheet.quick.values(), *of_traits]
    choices = [keywords(call).get("named_in") or call.args[1] for call in calls("choice", name)]
    chosen = [*on_sheets, *(slots[key] for key in (*strings(choices), *game.form.own_numbers))]
    examples = []
    sheet.example(sheet.blank("", name, ""), examples.append)
    costs = [cost for check, _ in rolls(name) for cost in sheet.declared(check)]
    spent = [cost for cost in costs if cost.pool in sheet.points]
    terms = [term for call in calls("nonzero", name) for term in keywords(call)]
    # A Line is a term of a sum, unless it fills a placeholder of an effect.
    lines = [key for key in passed("Line", 0, "name", name) if f"{{{key}}}" not in str(CATALOGUE)]
    return {
        "amend.{}": returned("amendment", name),
        "effect.{}": {effect for effect in passed("Effect", 0, "name", name) if "{}" not in effect},
        "example.{}": examples,
        "field.{}": {key for key in fields.keys() - game.form.roles if not fields[key].option},
        "line.{}": (*sheet.conditions, *terms, *lines),
        "meaning.{}": sheet.offered_attributes,
        "odds.without.{}": {cost.field for cost in spent},
        "named.{}": PLAYED,
        "offer.{}": passed("Offer", 1, "kind", name),
        "offer.{}.detail": PLAYED,
        "option.{}": PLAYED,
        "panel.{}": passed("Panel", 0, "name", name),
        "pool.{}": sheet.points,
        "sheet.{}": [slot.name for slot in on_sheets],
        "spend.{}": {cost.pool for cost in spent if cost.role == OWN},
        "step.{}": PLAYED,
        "tally.{}": PLAYED,
        "topic.{}": returned("topics", name),
        "you.{}": PLAYED,
        "{}.{}": [
            (key, option)
            for key, field, default in chosen
            if isinstance(field, Choice)
            for option in (*field.options, *(["unset"] if default is None else []))
        ],
        "{} in _reasons": SPELT_OUT,
        "{} in news": SPELT_OUT,
        "{} in odds_remark": SPELT_OUT,
    }


def two_d6_ids():
    specials = registry.game("2d6").check_class.slot("opponent_special").field.options
    return {
        "activity.{}": two_d6.ACTIVITIES,
        "defence.{}": {*two_d6.OUTCOMES} - {"open"},  # a defence always has a target
        "difficulty.{}": two_d6.DIFFICULTIES.values(),
        "effect.{}": [f"fumble_{activity}" for activity in two_d6.ACTIVITIES],
        "field.{}": ("conditions", "opponent_conditions"),
        "line.{}": (*two_d6.CONDITIONS, *two_d6.LIGHT),
        "offer.{}.detail": passed("Offer", 1, "kind", "2d6"),
        "opponent_special.{}": specials,
        "option.{}": two_d6.ACTIVITIES,
        "outcome.{}": two_d6.OUTCOMES,
        "ruling.defender_{}": specials,
        "ruling.support_{}": specials,
        "tally.{}.own": PLAYED,
    }


def d20_ids():
    return {
        "offer.{}": d20.TRIUMPH_OPTIONS,
        "option.{}": (*d20.TRIUMPH_OPTIONS, *d20.CATCHES),
        "outcome.{}": d20.OUTCOMES,
        "rank.{}": d20.HIT_FROM,
        "standing.{}": registry.game("d20").check_class.slot("test").field.options,
        "step.{}": (*passed("Step", 0, "name", "d20"), *d20.TRIUMPH_OPTIONS),
    }


@cache
def ids_by_pattern():
    tables = [(SHARED, shared_ids()), ("2d6", two_d6_ids()), ("d20", d20_ids())]
    tables += [(game, game_ids(game)) for game in registry.PACKAGES]
    merged = defaultdict(set)
    for scope, campaign in tables:
        for pattern, ids in campaign.items():
            merged[scope, pattern].update(ids)
    return dict(merged)


def ruled_out():
    """Keys that the source seems to look up, but that a condition keeps it from."""
    brief = strings(call.args[1] for call in calls("switch") if "brief" in keywords(call))
    return {
        *(f"2d6.brief.{key}" for key in passed("switch", 1, "key") - brief),
        "d20.brief.double_by_multiplying",
        "2d6.field.opponent_light",  # these two have no control of their own
        "2d6.field.role",
        "d20.odds.open_without",  # a d20 test always has a target
    }


@cache
def rolls(game):
    files = (ROOT / f"tests/cases/{name}.jsonl" for name in ("rolls", "sides"))
    cases = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    checks = [(registry.as_check(case["check"]), case["dice"]) for case in cases]
    resolve = registry.game(game).resolve
    return [(check, resolve(check, dice)) for check, dice in checks if check.game == game]


def keys_of_results(name):
    """The keys that are asked for in wording the game's cases and all that can follow them."""
    game, view, asked = registry.game(name), registry.view(name), defaultdict(str)
    text = Translator(asked, TEXT.formats).within(name)

    def word(check, result):
        effects = [effect_box(text, effect, with_options=True) for effect in result.effects]
        h.render([sums(text, view, check, result), effects])
        for who in ("", "Own") if check else ():
            view.sentence(text, check, result, who)

    def follow(after):
        for offer in game.offers(after):
            view.offer_words(text, offer)
            answered = offer.answered({key: slot.default for key, slot in offer.asks.items()})
            for faces in {answered.dice, (1,) * len(answered.dice)}:
                step = answered.judge(faces)
                view.step_title(text, step.name)
                word(step.check, step.result)
                standing = (step.check, step.result) if step.stands else (after.check, after.result)
                steps = {**after.steps, step.name: step.result}
                follow(after._replace(check=standing[0], result=standing[1], steps=steps))

    for check, result in rolls(name):
        word(check, result)
        throws = [throw for throw in game.plan(check).throws if throw.dice]
        for throw in throws if len(throws) > 1 else ():
            view.tally_title(text, check, throw.name)
    # Rolls with the same outcome and effects get the same offers, so one of each will do.
    for roll in {
        (result.outcome, result.effects): (check, result) for check, result in rolls(name)
    }.values():
        sheets = {"own": game.sheet.blank("own", name, "Own")}
        follow(Aftermath(*roll, has_torch=True))
        follow(Aftermath(*roll, characters=sheets, combatants=["own"]))
    return asked


def script_keys(folder):
    """Names of actions, and of one file, look like keys."""
    return {*lookups.script_strings(folder)} - ACTIONS.keys() - {"a.txt"}


@cache
def used():
    """Each key that can be looked up, and where."""
    keys = dict.fromkeys(script_keys("static/js"), "static/js")
    for game in registry.PACKAGES:
        keys |= dict.fromkeys(keys_of_results(game), f"a result of {game}")
    for (scope, pattern), place in LOOKUPS.items():
        for ids in ids_by_pattern().get((scope, pattern), ()) if "{}" in pattern else [()]:
            key = pattern.format(*ids) if isinstance(ids, tuple) else pattern.format(ids)
            keys[f"{scope}.{key}" if scope else key] = place
    return {key: keys[key] for key in keys.keys() - ruled_out()}


def test_every_key_that_is_built_at_run_time_has_its_ids():
    undeclared = [
        f'{place}: add "{pattern}" and its ids to the {scope or "shared"} table'
        for (scope, pattern), place in LOOKUPS.items()
        if "{}" in pattern and (scope, pattern) not in ids_by_pattern()
    ]
    assert not undeclared, "\n".join(undeclared)


def test_every_pattern_that_has_ids_is_in_the_source():
    assert ids_by_pattern().keys() - LOOKUPS.keys() == set()


def test_no_key_is_missing():
    assert {key: place for key, place in used().items() if key not in CATALOGUE} == {}


def test_no_key_is_unused():
    assert CATALOGUE.keys() - used().keys() == set()


def test_the_page_carries_the_words_that_are_said_before_python_starts():
    said = script_keys("static/js/start")
    assert [key for key in said if not key.startswith(page._SCRIPT_WORDS)] == []
