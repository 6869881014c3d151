"""Checks with their right results, from a separate model of the rules."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import proba


def cases(*names):
    files = (Path(__file__).parent / "cases" / f"{name}.jsonl" for name in names)
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    return pytest.mark.parametrize("case", [json.loads(line) for line in lines])


@cases("rolls", "sides")
def test_roll(case):
    result = proba.resolve(case["check"], dice=case["dice"])
    assert (result.outcome, result.total) == (case["outcome"], case["total"])


@cases("odds")
def test_odds(case):
    expected = {outcome: Fraction(chance) for outcome, chance in case["odds"].items()}
    assert proba.odds(case["check"]) == expected


@cases("invalid")
def test_invalid(case):
    with pytest.raises(proba.InvalidCheck) as refusal:
        proba.resolve(case["check"], dice=case["dice"])
    assert refusal.value.field == case["field"]
