"""The one error that users are meant to see."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the place."""

    def __init__(self, *args: object, at_prompt: str = "") -> None:
        """`at_prompt` goes on to name a command or a flag, which is no help to someone in a browser."""
        super().__init__(*args)
        self.cause = str(self)
        if at_prompt:
            self.args = (self.cause + at_prompt,)
