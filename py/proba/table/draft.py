"""A check in the making: what a game's form holds, exactly as it was typed."""

from dataclasses import dataclass, field

from proba.core.fields import Typed


@dataclass
class Draft:
    typed: dict[str, Typed]
    # Settings that a link gave. They hold for its check only, and never replace the saved ones.
    borrowed: dict[str, Typed] = field(default_factory=dict)
    # Once it has been rolled, the next change of the form makes it another check.
    rolled: bool = False

    def change(self, values: dict[str, Typed]) -> None:
        if self.rolled:
            self.borrowed.clear()
            self.rolled = False
        self.typed.update(values)
