"""The one error that users are meant to see."""

import re


class InputError(ValueError):
    """Bad input. The message is one line that names the cause and the fix.

    It may follow an argument's name with its flag, as in "decks (--decks)". Only a command shows that part.
    """

    @property
    def with_flags(self) -> str:
        return super().__str__()

    def __str__(self) -> str:
        return re.sub(r" \(--[a-z-]+\)", "", self.with_flags)

    def _render_traceback_(self) -> list[str]:
        """In a notebook, IPython shows this in place of a traceback."""
        return [str(self)]
