"""What all tests share. A run builds the site once, so it never tests a stale dist/.

Dice are seeded for each test by tests/seeding.py. A cache that tests share has to roll inside
`dice_from(Random(1))`, or its dice would depend on which test comes first.
"""

import fcntl
import gc
import os
import pkgutil
from importlib import import_module
from itertools import count

import pytest
from hypothesis import HealthCheck, core, is_hypothesis_test, settings
from hypothesis.internal.conjecture import providers

import proba
from tests.checkout import Checkout
from tests.seeding import stream
from tools.build import build

# A test that uses one of these, even through another fixture, is left out of `make quick`.
SLOW_FIXTURES = {"playwright", "built", "checkout", "made_once"}
# On loopback, where nothing listens, so that no test can reach a public relay.
NO_RELAY = "ws://127.0.0.1:9/mqtt"
os.environ["PROBA_RELAYS"] = NO_RELAY

settings.register_profile(
    "seeded",
    derandomize=False,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames) or is_hypothesis_test(item.obj):
            item.add_marker("slow")


def pytest_xdist_auto_num_workers(config):
    """A browser test often waits for a frame or a timer, and another can run meanwhile."""
    return (os.cpu_count() or 1) + (config.option.markexpr != "not slow")


def pytest_collection_finish():
    """Or each collection of garbage would look through all the modules and tests again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_sessionstart():
    """Hypothesis draws on the constants of whichever modules are loaded. Make that all of Próba."""
    found = pkgutil.walk_packages(proba.__path__, "proba.")
    files = {
        import_module(module.name).__file__
        for module in found
        if not module.name.endswith(".browser")
    }
    pytest.MonkeyPatch().setattr(providers, "is_local_module_file", files.__contains__)


@pytest.fixture(autouse=True)
def _seeded_hypothesis(request):
    """As --hypothesis-seed does, but with a seed for each test."""
    with pytest.MonkeyPatch.context() as patch:
        seed = stream(request.config, f"{request.node.nodeid} hypothesis").getrandbits(64)
        patch.setattr(core, "global_force_seed", seed)
        yield


@pytest.fixture(autouse=True)
def _same_stamps_in_any_order(monkeypatch):
    monkeypatch.setattr("tests.fakes._numbers", count())


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """`made_once(name, make)` is a folder that `make` fills once in a run, for all its workers."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent

    def folder_for(name, make):
        folder, done = shared / name, shared / f"{name}.done"
        with (shared / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not done.exists():
                folder.mkdir()  # fails at once if another worker has tried in vain
                make(folder)
                done.touch()
        return folder

    return folder_for


@pytest.fixture(scope="session")
def built(made_once):
    """The folder of this run's build. No test may change it."""
    return made_once("built", build)


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)
