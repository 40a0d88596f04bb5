"""The one error that users are meant to see."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the place."""

    def __init__(self, cause: str, at_prompt: str = "") -> None:
        """`at_prompt` goes on to name a command or a flag, which is no help to someone in a browser."""
        super().__init__(cause + at_prompt)
        self.cause = cause
