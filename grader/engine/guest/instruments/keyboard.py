"""`sys.stdin`, which may be read by the line, by the character, whole, or as bytes."""

import io
from typing import Any, Protocol


class Answers(Protocol):
    """What the keyboard needs of the console."""

    unread: str  # the rest of a line that was read in part

    def ask(self) -> str:
        """Return the next line, without its end. Raises EOFError."""

    def remaining(self) -> int:
        """Return how many answers have yet to be asked for."""


class Keyboard(io.TextIOBase):
    """Reading it whole, or in a loop, ends with the answers even where the input does not."""

    encoding = "utf-8"
    errors = "strict"
    name = "<stdin>"
    mode = "r"

    def __init__(self, console: Answers) -> None:
        self._console = console

    def readable(self) -> bool:
        return True

    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        try:
            line = self._console.ask() + "\n"
        except EOFError:
            return ""
        if size is not None and 0 <= size < len(line):
            line, self._console.unread = line[:size], line[size:]
        return line

    def __next__(self) -> str:  # type: ignore[override]
        if not self.has_more():
            raise StopIteration
        return self.readline()

    def read(self, size: int | None = -1, /) -> str:
        if size is None or size < 0:
            return "".join(self)
        text = ""
        while len(text) < size and self.has_more():
            text += self.readline(size - len(text))
        return text

    @property
    def buffer(self) -> io.BufferedReader:
        """The same input, as bytes."""
        return io.BufferedReader(_Bytes(self))

    def reconfigure(self, **settings: object) -> None:
        """Accepted and ignored: the console takes any text."""

    def close(self) -> None:
        """Later runs need the stream too."""

    def has_more(self) -> bool:
        """Say whether any of the answers is left to read."""
        return bool(self._console.unread or self._console.remaining())


class _Bytes(io.RawIOBase):
    """Gives at most a line at a time, so that a buffer holds back nothing of the next."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard

    def readable(self) -> bool:
        return True

    def readinto(self, room: Any) -> int:
        if not self._keyboard.has_more():
            return 0
        data = self._keyboard.readline(len(room) // 4).encode()  # a character takes up to 4 bytes
        room[: len(data)] = data
        return len(data)
