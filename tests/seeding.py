"""One seed for a run, and from it a stream of chance for each test, whatever ran before it.

A pytest plugin of its own, since the tests on the bundle use it too.
"""

import os
import shlex
from contextlib import contextmanager, nullcontext
from random import Random, SystemRandom

import pytest

from proba.core import dice


def pytest_addoption(parser):
    parser.addoption("--seed", type=int, default=1, help="of the dice and of Hypothesis")


def pytest_configure(config):
    config.addinivalue_line("markers", "unseeded: a test of randomness, with the system's source")


@pytest.fixture(scope="session")
def seed(pytestconfig):
    """The run's seed."""
    return pytestconfig.getoption("seed")


def stream(config, name):
    return Random(f"{config.getoption('seed')} {name}")


def branch():
    """A name for a further stream of the running test, such as a phone's. None if unseeded."""
    return None if isinstance(dice._SYSTEM, SystemRandom) else dice._SYSTEM.randbytes(8).hex()


@contextmanager
def dice_from(source):
    before, dice._SYSTEM = dice._SYSTEM, source
    try:
        yield
    finally:
        dice._SYSTEM = before


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """For dice that a module rolls as it is imported."""
    with dice_from(stream(collector.config, collector.nodeid)):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    is_unseeded = item.get_closest_marker("unseeded")
    with nullcontext() if is_unseeded else dice_from(stream(item.config, item.nodeid)):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef, request):
    """A fixture that tests share takes nothing from the one that happens to come first."""
    if fixturedef.scope == "function":
        return (yield)
    with dice_from(stream(request.config, f"{request.node.nodeid} {fixturedef.argname}")):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        seed = item.config.getoption("seed")
        command = shlex.join([".venv/bin/pytest", f"--seed={seed}", item.nodeid])
        if hashes := os.environ.get("PYTHONHASHSEED"):
            command = f"PYTHONHASHSEED={hashes} {command}"
        report.sections.append((f"Seed {seed}", f"To repeat it: {command}"))
    return report
