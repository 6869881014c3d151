"""The error of a command that cannot be carried out."""


class Refusal(Exception):
    """`code` and `details` let the screen word it in any language."""

    def __init__(self, code: str, /, **details: int | str) -> None:
        super().__init__(code)
        self.code = code
        self.details = details
