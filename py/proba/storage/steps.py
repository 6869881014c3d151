"""Work that is too long for one event is a generator, which yields how far it has come."""

from collections.abc import Generator, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

# Yields a share from 0 to 1, and returns its result.
Steps = Generator[float, None, T]


def shares(items: Sequence[T]) -> Iterator[tuple[float, T]]:
    """Each item, with the share of them that comes before it."""
    return ((at / len(items), item) for at, item in enumerate(items))


def part(steps: Steps[T], start: float, end: float) -> Steps[T]:
    """The steps, as that part of some larger work."""
    while True:
        try:
            share = next(steps)
        except StopIteration as done:
            result: T = done.value
            return result
        yield start + share * (end - start)


def finish(steps: Steps[T]) -> T:
    """All at once."""
    while True:
        try:
            next(steps)
        except StopIteration as done:
            result: T = done.value
            return result
