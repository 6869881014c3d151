import pytest

from tests.campaign.play import Play
from tests.fakes import example


@pytest.fixture
def reka():
    return Play(example("2d6"), example("2d6", "rival"))


@pytest.fixture
def sigrid():
    return Play(example("d20"))
