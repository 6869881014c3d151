"""A cache for functions of frozen values that hold dicts."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def cache_recent(compute: Callable[P, T]) -> Callable[P, T]:
    """As `lru_cache`, for arguments that can be compared but not hashed."""
    recent: deque[tuple[object, T]] = deque(maxlen=4)

    @wraps(compute)
    def recall(*args: P.args, **options: P.kwargs) -> T:
        for arguments, value in recent:
            if arguments == (args, options):
                return value
        value = compute(*args, **options)
        recent.appendleft(((args, options), value))
        return value

    return recall
