"""Random tests make a short seeded run by default, and a long one under `make soak`."""

import os

IS_SOAKING = bool(os.environ.get("PROBA_SOAK"))
_LONGER = 10


def times(short):
    """How many runs or examples."""
    return short * _LONGER if IS_SOAKING else short
