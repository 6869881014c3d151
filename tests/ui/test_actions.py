"""Events are checked against the actions, and every name of an action is a real one."""

import json
import re
import subprocess
import sys
from importlib import import_module

import pytest

from proba.ui.action import ACTIONS, Action
from proba.ui.events import MalformedEvent
from proba.ui.routes import SCREENS
from tests.ui.tab import Tab
from tools.paths import ROOT

for module, _ in SCREENS.values():
    import_module(f"proba.ui.{module}")

MALFORMED = [
    [],
    {},
    {"action": "no_such_action"},
    {"action": "play.read_form"},
    {"action": ["play.roll"]},
    {"action": "play.roll", "extra": 1},
    {"action": "play.roll", "args": []},
    {"action": "play.roll", "args": {"times": 2}},
    {"action": "play.roll", "typing": "no"},
    {"action": "play.roll", "device": {"wide": 1}},
    {"action": "play.roll", "device": {"languages": [5]}},
    {"action": "play.step", "args": {"key": "skill", "index": None}},
    {"action": "play.step", "args": {"key": "skill", "by": "1", "index": None}},
    {"action": "play.step", "args": {"key": "skill", "by": True, "index": None}},
    {"action": "play.fill", "args": {"values": {"skill": 5}}},
    {"action": "play.take_off", "args": {"keys": "luck", "member": None}},
]


@pytest.mark.parametrize("event", MALFORMED, ids=json.dumps)
def test_an_unknown_action_or_a_malformed_event_is_refused_and_changes_nothing(event):
    reports = []
    tab = Tab(report=reports.append)
    form = tab.text("main")
    html = json.loads(tab.app.handle(json.dumps(event)))["html"]
    assert [type(report) for report in reports] == [MalformedEvent]
    assert ("a fault in Próba" in html, "no_such_action" in html) == (True, False)
    assert (tab.visit("#/roll").text("main"), tab.backend.data) == (form, {})


def test_every_action_that_a_script_names_is_there_from_the_start():
    features = "|".join({name.partition(".")[0] for name in ACTIONS})
    scripts = "".join(path.read_text("utf-8") for path in (ROOT / "static/js").rglob("*.js"))
    named = {
        *re.findall(r'action: "([^"]*)"', scripts),
        *re.findall(rf'"((?:{features})\.\w+)"', scripts),
    }
    code = "import proba.ui.app, proba.ui.action; print(*proba.ui.action.ACTIONS)"
    at_start = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "py", text=True)
    assert len(named) > 10
    assert named - set(at_start.split()) == set()


def test_a_call_carries_its_arguments_by_name_and_they_pass_the_check():
    step = ACTIONS["play.step"]
    call = step("factors", -1, index=2)
    assert (call.action, json.loads(call.args)) == (
        "play.step",
        {"key": "factors", "by": -1, "index": 2},
    )
    step.check(json.loads(call.args))


def test_two_actions_cannot_have_one_name():
    with pytest.raises(ValueError, match=r"play\.step"):
        Action(ACTIONS["play.step"].run)
