from collections import Counter
from itertools import cycle

import pytest

from proba.core.dice import roll


@pytest.mark.unseeded
@pytest.mark.parametrize(("sides", "each"), [(6, 32), (20, 8)])
def test_faces_come_from_the_systems_source_without_bias(monkeypatch, sides, each):
    # Fed every byte once, a fair die shows every face equally often; `byte % sides` would not.
    every_byte = cycle(range(256))
    monkeypatch.setattr("random._urandom", lambda size: bytes([next(every_byte)] * size))
    assert Counter(roll([sides] * sides * each)) == dict.fromkeys(range(1, sides + 1), each)
