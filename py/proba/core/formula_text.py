"""The field that holds a dice formula. The reader is imported once there is one to read."""

from proba.core.errors import InvalidCheck
from proba.core.fields import Text


class FormulaText(Text):
    """A dice formula as the player wrote it, or nothing. Its total must be fit to store."""

    LARGEST_FIXED = 99_999

    def __init__(self, *, required: bool = False) -> None:
        super().__init__(100, required=required)

    def accept(self, name: str, value: object) -> object:
        if value == "" and not self.required:
            return value
        from proba.core.formula import read_formula

        if abs(read_formula(value, name).fixed) > self.LARGEST_FIXED:
            message = f"may add or take away at most {self.LARGEST_FIXED}"
            raise InvalidCheck(name, "formula_fixed", message, {"limit": self.LARGEST_FIXED})
        return value
