"""The keyboard and the screen: scripted answers in, a list of events out."""

import builtins
import io
import sys
from collections.abc import Sequence
from typing import Any

from grader.engine.guest.instruments import terminal
from grader.engine.guest.instruments.keyboard import Keyboard
from grader.engine.guest.meter import Meter
from grader.engine.guest.values import without_addresses

MAX_OUTPUT = 8 * 2**20
MAX_REPEATED_ANSWERS = 2000
MOST_READS_PAST_THE_END = 50
MOST_PAUSES = 3


class Console:
    """Types a run's answers and records its dialogue. `pauses` are plain `Place`s."""

    def __init__(self, meter: Meter, pauses: Sequence[dict[str, Any]] = ()) -> None:
        self._meter = meter
        self._pauses = {(place["file"], place["line"]): place for place in pauses}
        self._screen = _Screen(self)
        self.begin((), False, 0)

    def begin(self, answers: Sequence[str], endless: bool, keep: int) -> None:
        """Start a run with these answers. Events are kept until `keep` characters are shown."""
        self._answers = answers
        self._limit = MAX_REPEATED_ANSWERS if endless else len(answers)
        self._keep = keep
        self._events: list[tuple[str, str]] = []
        self._is_piped = False
        self._reads_past_the_end = 0
        self.unread = ""  # the rest of a line that was read in part
        self.asked = 0
        self.shown = 0
        self.pause: dict[str, Any] | None = None  # the first that was let through
        self._pauses_left = MOST_PAUSES

    def pipe(self) -> None:
        """Have the input end after the answers. They all come first, whenever they are read."""
        self._is_piped = True
        for answer in self._answers:
            self.record("answer", answer)

    def install(self) -> None:
        """Take the place of the standard streams, `input` and the terminal."""
        builtins.input = self.ask
        sys.stdin = Keyboard(self)
        sys.stdout = sys.stderr = self._screen
        vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)
        terminal.install()
        vars(builtins).update(exit=sys.exit, quit=sys.exit)

    def record(self, kind: str, text: str) -> None:
        """Add an event to the dialogue. Stops a run that has shown too much."""
        if self.shown < self._keep:
            self._events.append((kind, text[: self._keep]))
        before = self.shown
        self.shown += len(text)
        if self.shown > MAX_OUTPUT // 2:
            if self.shown > MAX_OUTPUT:
                self._meter.stop("output")
            if before <= MAX_OUTPUT // 2:
                self._meter.glance()

    def flush(self) -> None:
        """Empty the buffer that the student may have wrapped around the screen."""
        if sys.stdout is not self._screen and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.flush()

    def ask(self, prompt: object = "", /) -> str:
        """Stand in for `input`. Stops a run that needs more answers than the script has."""
        self.flush()
        if self.unread:
            line, self.unread = self.unread[:-1], ""
            return line
        if self._is_piped:
            return self._read_pipe(str(prompt))
        if self.asked >= self._limit and self._is_pause():
            self.record("print", f"{prompt}\n")
            return ""
        self.record("prompt", str(prompt))
        if self.asked >= self._limit:
            self._meter.stop("input")
        answer = self._answers[self.asked % len(self._answers)]
        self.asked += 1
        self.record("answer", answer)
        return answer

    def _read_pipe(self, prompt: str) -> str:
        if prompt:
            self.record("print", prompt + "\n")
        if self.remaining():
            self.asked += 1
            return self._answers[self.asked - 1]
        if self._reads_past_the_end and self._is_pause():  # the end itself must be met first
            return ""
        self._reads_past_the_end += 1
        if self._reads_past_the_end > MOST_READS_PAST_THE_END:
            self._meter.stop("input")
        raise EOFError("EOF when reading a line")

    def _is_pause(self) -> bool:
        """Say whether the question being asked is a closing pause, and count it if so."""
        pause = self._pauses.get(self._meter.place() or ("", 0))
        if not pause or not self._pauses_left:
            return False
        self._pauses_left -= 1
        self.pause = self.pause or pause
        return True

    def remaining(self) -> int:
        """Return how many answers have not been asked for."""
        return max(0, len(self._answers) - self.asked)

    def events(self, most: int = MAX_OUTPUT) -> list[dict[str, str]]:
        """Return the first `most` characters of the dialogue, with neighbouring prints joined."""
        joined: list[tuple[str, list[str]]] = []
        for kind, text in self._events:
            if kind == "print" and joined and joined[-1][0] == "print":
                joined[-1][1].append(text[:most])
            else:
                joined.append((kind, [text[:most]]))
            most -= len(text) + 1
            if most <= 0:
                break
        return [{"kind": kind, "text": without_addresses("".join(parts))} for kind, parts in joined]


class _Screen(io.TextIOBase):
    encoding = "utf-8"
    errors = "strict"

    def __init__(self, console: Console) -> None:
        self._console = console

    def reconfigure(self, **settings: object) -> None:
        """Accepted and ignored: the console takes any text."""

    def close(self) -> None:
        """Later runs need the stream too."""

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._console.record("print", text)
        return len(text)

    @property
    def buffer(self) -> "_Bytes":
        return _Bytes(self._console)

    def detach(self) -> Any:
        return self.buffer


class _Bytes(io.RawIOBase):
    def __init__(self, console: Console) -> None:
        self._console = console

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._console.record("print", bytes(data).decode(errors="replace").replace("\r\n", "\n"))
        return len(data)
