"""What comes back from a guest. Student code can write to its channel, so none of it is trusted."""

from typing import Any, Literal

from grader.engine.model.draws import Drawn
from grader.engine.model.plain import Plain, ShapeError, from_plain
from grader.engine.model.record import field, record, replace
from grader.engine.model.report import Event
from grader.engine.model.values import decode

StopReason = Literal[
    "", "input", "output", "draws", "time", "memory", "exit", "garbage", "stalled", "bulk", "steps"
]


@record
class Place:
    """A line of a file."""

    file: str
    line: int


@record
class Raised:
    """An exception that ended a run."""

    kinds: tuple[str, ...]  # its class first, then the bases
    message: str
    stack: tuple[Place, ...]  # innermost first
    status: int = 0  # that a SystemExit gives the shell

    @property
    def kind(self) -> str:
        """The name of its class."""
        return self.kinds[0] if self.kinds else "Exception"


@record
class Observation:
    """What one run did, or several runs that were alike."""

    value: Any = None  # decoded
    error: Raised | None = None
    stop: StopReason = ""  # why the run was stopped, if it was
    stack: tuple[Place, ...] = ()  # where it was stopped, innermost first
    within: str = ""  # the function in which it was stopped
    events: tuple[Event, ...] = ()
    asked: int = 0
    pause: Place | None = None  # where it waited for an answer that it had no use for
    drawn: Drawn = Drawn()
    readings: dict[str, Plain] = field(default_factory=dict)  # by instrument; use `from_plain`
    times: int = 1

    @property
    def finished(self) -> bool:
        """Whether it ended by itself, with no exception."""
        return not self.stop and self.error is None

    @property
    def output(self) -> str:
        """What was printed and prompted. Typing an answer ends the line."""
        parts = []
        for event in self.events:
            if event.kind in ("print", "prompt"):
                parts.append(event.text)
            elif event.kind == "answer":
                parts.append("\n")
        return "".join(parts)


Runs = tuple[Observation, ...]  # of one trial


@record
class _Reply:
    observations: tuple[Observation, ...]
    last: bool


def read_reply(message: Plain, runs: int) -> tuple[Runs, bool]:
    """Return a trial's runs, and whether the guest ends there.

    Raises `ShapeError`, also for a reply that leaves out runs without cause.
    """
    reply = from_plain(_Reply, message)
    seen = reply.observations
    if not seen or any(not 0 < observation.times <= runs for observation in seen):
        raise ShapeError("no run was reported")
    if reply.last and not seen[-1].stop:
        raise ShapeError("the cases ended for no reason")
    if seen[-1].finished and sum(observation.times for observation in seen) != runs:
        raise ShapeError("runs are missing")
    return tuple(map(_decoded, seen)), reply.last


def _decoded(seen: Observation) -> Observation:
    value = decode(seen.value)
    return seen if value is seen.value else replace(seen, value=value)
