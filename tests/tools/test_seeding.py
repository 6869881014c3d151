"""The suite's own seeding, seen from outside."""

import os
import re
import subprocess
import sys

import pytest

from tools.paths import ROOT

SAMPLE = """
import pytest
from hypothesis import given, strategies
from proba.core.dice import roll

AT_IMPORT = roll([20] * 9)

@pytest.fixture(scope="module")
def shared():
    return roll([20] * 9)

def test_one(shared):
    import more_constants
    print("drew one", roll([20] * 9))

def test_two(shared, seed):
    print("drew two", roll([20] * 9))
    print("drew shared", shared)
    print("drew early", AT_IMPORT)
    assert seed != 8

def test_property():
    numbers = []
    given(strategies.integers())(lambda number: numbers.append(number))()
    print("drew numbers", numbers)
"""


@pytest.mark.slow
def test_the_seed_alone_decides_what_a_test_draws_and_a_failure_tells_it(tmp_path):
    (tmp_path / "test_sample.py").write_text(SAMPLE)
    (tmp_path / "more_constants.py").write_text(f"NUMBERS = {list(range(5000, 6000))}")

    def run(*arguments):
        printed = subprocess.run(
            [
                sys.executable,
                "-m",
                "pytest",
                "-s",
                "-ptests.seeding",
                "-ptests.conftest",
                *arguments,
            ],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "py")])},
            capture_output=True,
            encoding="utf-8",
        ).stdout
        return dict(re.findall(r"drew (\w+) (.*)", printed.partition("FAILURES")[0])), printed

    drawn, _ = run("--seed=7")
    assert len(set(drawn.values())) == 5
    backwards = (f"test_sample.py::test_{name}" for name in ("property", "two", "one"))
    assert run("--seed=7", *backwards)[0] == drawn

    others, printed = run("--seed=8")
    assert len({*drawn.values(), *others.values()}) == 10
    assert "pytest --seed=8 test_sample.py::test_two" in printed
