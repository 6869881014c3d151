"""The one error that bad input raises."""

from collections.abc import Mapping


class InvalidCheck(ValueError):
    """A check, or its dice, cannot be used as given.

    `field` names the culprit. `problem` is a stable code which, with `details`, lets a caller
    word the error in any language; `str(error)` is English for programmers.
    """

    def __init__(
        self,
        field: str,
        problem: str,
        message: str,
        details: Mapping[str, int | str] | None = None,
    ) -> None:
        super().__init__(field, problem, message, details)
        self.field = field
        self.problem = problem
        self.message = message
        self.details = dict(details or {})

    def __str__(self) -> str:
        return f"{self.field} {self.message}"
