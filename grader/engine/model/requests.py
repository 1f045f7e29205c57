"""What is sent to a guest, what comes back, and the one function that does it."""

from dataclasses import field, replace
from typing import Any, Literal, cast

from grader.engine.model.plain import ShapeError, from_plain
from grader.engine.model.record import record
from grader.engine.model.report import Event
from grader.engine.model.values import decode
from grader.engine.sandbox.channel import Guest, GuestLost
from grader.engine.sandbox.launcher import Sandbox

SECONDS = 2.0  # of CPU for one run, unless the spec gives a budget
RUNS_WORTH_OF_SECONDS = 5  # all the runs of a check together may take this many times as long
Tape = dict[str, list[float]]
StopReason = Literal["", "input", "output", "draws", "time", "memory", "exit", "garbage", "stalled"]


@record
class Place:
    file: str
    line: int


@record
class Program:
    code: str  # compiled by a guest, and only ever opened by another
    modules: dict[str, str]  # file names, by module
    main: str
    required: tuple[str, ...]
    testers: tuple[str, ...]
    files: dict[str, str]  # data to put in the scratch folder
    skipped: tuple[Place, ...] = ()  # top-level statements not to run


@record
class Stack:
    shapes: tuple[str, ...]
    places: tuple[int, ...]
    seed: str
    by_suit: bool = True  # where cards are numbers: a suit at a time, or else a rank at a time


@record
class Trial:
    """A case without its expected behaviour, and with its script turned into a tape."""

    call: str
    setup: str
    answers: tuple[str, ...]
    endless: bool
    files: dict[str, str]
    seed: str
    tape: Tape = field(default_factory=dict)
    loop: bool = False
    stack: Stack | None = None


@record
class Request:
    program: Program
    seed: str
    cases: tuple[Trial, ...] = ()
    runs: int = 1
    as_script: bool = False
    helpers: dict[str, str] = field(default_factory=dict)
    watched: tuple[str, ...] = ()
    spied: str = ""  # the function whose arguments are looked at afterwards
    written: tuple[str, ...] = ()
    reads_output: bool = False
    keep_going: bool = False  # go on to the next case after one that had to be stopped
    drawing: bool = False  # a run that stops drawing is stuck
    draws: int = 0
    seconds: float = SECONDS
    idle_seconds: float = SECONDS
    total_seconds: float = SECONDS * RUNS_WORTH_OF_SECONDS


@record
class Raised:
    kinds: tuple[str, ...]  # its class first, then the bases
    message: str
    stack: tuple[Place, ...]  # innermost first

    @property
    def kind(self) -> str:
        return self.kinds[0] if self.kinds else "Exception"


@record
class Observation:
    value: Any = None  # decoded
    error: Raised | None = None
    stop: StopReason = ""
    stack: tuple[Place, ...] = ()
    events: tuple[Event, ...] = ()
    asked: int = 0
    draws: dict[str, int] = field(default_factory=dict)  # by signature
    used: dict[str, int] = field(default_factory=dict)  # by track of the tape
    pile: int = 0
    stacked: int = 0  # hands dealt from the stacked deck
    foreign: bool = False  # a source of chance that is not on the tape was loaded
    calls: dict[str, int] = field(default_factory=dict)
    arguments: Any = None
    changed_arguments: bool = False
    files: dict[str, str | None] = field(default_factory=dict)
    times: int = 1

    @property
    def finished(self) -> bool:
        return not self.stop and self.error is None

    @property
    def output(self) -> str:
        """What was printed and prompted. Typing an answer ends the line."""
        shown = {"print": None, "prompt": None, "answer": "\n", "call": "", "return": ""}
        return "".join(e.text if (text := shown[e.kind]) is None else text for e in self.events)


@record
class _Reply:
    observations: tuple[Observation, ...]
    last: bool


Runs = tuple[Observation, ...]  # of one case


def run(sandbox: Sandbox, request: Request) -> list[Runs]:
    """Run the cases in one fresh process. The list ends early only after a stopped run."""
    results: list[Runs] = []
    with sandbox.start() as guest:
        guest.send({"task": "run", "request": message_for(request)})
        for _ in request.cases:
            runs, last = _receive(guest, request)
            results.append(runs)
            if last:
                break
    return results


def message_for(request: Request) -> dict[str, Any]:
    """Shallower than `to_plain`, which would copy every number on every tape."""
    program = {**vars(request.program), "skipped": [vars(p) for p in request.program.skipped]}
    cases = [{**vars(case), "stack": case.stack and vars(case.stack)} for case in request.cases]
    return {**vars(request), "program": program, "cases": cases}


def _receive(guest: Guest, request: Request) -> tuple[Runs, bool]:
    try:
        seconds = request.seconds if request.runs == 1 else request.total_seconds
        return read_reply(guest.receive(seconds), request.runs)
    except GuestLost as lost:
        reason = "exit" if lost.reason == "exited" else cast(StopReason, lost.reason)
        return (Observation(stop=reason),), True
    except ShapeError:
        return (Observation(stop="garbage"),), True


def read_reply(message: Any, runs: int) -> tuple[Runs, bool]:
    """Nothing in a reply is trusted: one that leaves out runs without cause is refused."""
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
    if type(seen.value) is not list and seen.arguments is None:
        decode(seen.value)
        return seen
    return replace(seen, value=decode(seen.value), arguments=decode(seen.arguments))
