"""Imports a file once, before any check, to learn what each top-level statement does."""

from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from typing import Literal

from grader.engine.model.observations import Place
from grader.engine.model.plain import ShapeError, from_plain
from grader.engine.model.record import record, replace
from grader.engine.model.requests import Program, Request, SetUp
from grader.engine.run.exchange import Replies, message_for
from grader.engine.run.sharing import GuestPool
from grader.engine.sandbox.channel import GuestLost
from grader.engine.sandbox.launcher import Sandbox

QUICK_SECONDS = 1.0  # a top level that takes longer is run without what no function needs
TOP_LEVEL_SECONDS = 10.0
SLOW_SECONDS = 0.1  # a statement that takes longer runs only for the functions that need it
MOST_ABANDONED = 2
MOST_MESSAGES = 5000
StepStatus = Literal["started", "ran", "error", "input", "limit", "exit", "replaced", "hides"]


class Unreadable(Exception):
    """The submission could not even be looked at, so a person has to."""


@record
class Step:
    """What one top-level statement did."""

    file: str
    line: int
    status: StepStatus
    detail: str = ""
    needless: bool = False  # it sets nothing up, so the checks leave it out
    seconds: float = 0  # of CPU

    @property
    def place(self) -> Place:
        """Where the statement starts."""
        return Place(self.file, self.line)

    @property
    def ran_away(self) -> bool:
        """Whether it passed a limit that no run could allow it."""
        is_stopped = self.status == "limit" and self.detail != "try-out"
        return is_stopped or self.detail.startswith("MemoryError")


@record
class Rehearsal:
    """What came of importing a file."""

    program: Program  # with the statements that checks leave out
    steps: tuple[Step, ...]
    defined: tuple[str, ...]
    abandoned: tuple[SetUp, ...] = ()  # statements that are needed, but could not be run to the end

    @property
    def is_quick(self) -> bool:
        """Whether the whole top level took no time to speak of."""
        return not self.program.never_run and self.program.load_seconds <= SLOW_SECONDS


@record
class _Progress:
    step: Step | None = None
    defined: tuple[str, ...] | None = None


def rehearse(
    program: Program,
    sandbox: Sandbox,
    trace: Callable[[], Sequence[SetUp]],
    used: Callable[[], Collection[str]] | None,
    pool: GuestPool | None = None,
) -> Rehearsal:
    """Import the program's main module, and decide which statements the checks will run.

    `trace` tells what depends on each statement, and `used` gives the names that checks use. Both
    are called only for a slow top level. Without `used`, every statement is given its time.
    A guest in which the import went well is left in `pool`.
    """
    left_out: list[Step] = []
    abandoned: list[Place] = []
    steps, defined = _import(program, sandbox, QUICK_SECONDS if used else TOP_LEVEL_SECONDS, pool)
    if defined is None and used:
        left_out = _needless(trace(), used(), _unfinished(steps))
        steps, defined = _import(_without(program, left_out), sandbox, TOP_LEVEL_SECONDS)
    while defined is None:
        stuck = _unfinished(steps)
        if not stuck or len(abandoned) == MOST_ABANDONED:
            raise Unreadable(
                f"{program.modules[program.main]} could not be imported, even in part."
            )
        abandoned.append(stuck)
        left_out.append(Step(stuck.file, stuck.line, "limit", needless=True))
        steps, defined = _import(_without(program, left_out), sandbox, TOP_LEVEL_SECONDS)
    steps = [*left_out, *_finished(steps)]
    kept = [step for step in steps if not step.needless]
    slow = [step.place for step in kept if step.seconds > SLOW_SECONDS]
    set_ups = trace() if slow or abandoned else ()
    program = replace(
        _without(program, [step for step in steps if step.needless]),
        never_run=tuple(s.place for s in steps if s.ran_away or s in left_out),
        slow=tuple(each for each in set_ups if each.place in slow),
        load_seconds=min(sum(max(step.seconds, 0) for step in kept), TOP_LEVEL_SECONDS),
    )
    return Rehearsal(
        program, tuple(steps), defined, tuple(each for each in set_ups if each.place in abandoned)
    )


def _needless(set_ups: Sequence[SetUp], used: Collection[str], stuck: Place | None) -> list[Step]:
    """Return a step for each statement that may be slow, and sets up nothing that is used."""
    steps = []
    for each in set_ups:
        place = each.place
        if (each.is_try_out or place == stuck) and not each.serves(used):
            status: StepStatus = "limit" if place == stuck else "ran"
            steps.append(Step(place.file, place.line, status, needless=True))
    return steps


def _finished(steps: Sequence[Step]) -> list[Step]:
    """Return the steps that ended. A line is not idle if another statement on it is needed."""
    ended = [step for step in steps if step.status != "started"]
    needed = {step.place for step in ended if not step.needless}
    return [
        replace(step, needless=False) if step.status == "ran" and step.place in needed else step
        for step in ended
    ]


def _without(program: Program, steps: Sequence[Step]) -> Program:
    return replace(program, skipped=tuple(step.place for step in steps))


def _unfinished(steps: Sequence[Step]) -> Place | None:
    """Return the statement that was running last. An import has other statements inside it."""
    running: list[Place] = []
    for step in steps:
        if step.status == "started":
            running.append(step.place)
        elif step.place in running:
            running.remove(step.place)
    return running[-1] if running else None


def _import(
    program: Program, sandbox: Sandbox, seconds: float, pool: GuestPool | None = None
) -> tuple[list[Step], tuple[str, ...] | None]:
    """Return the steps, and the functions and classes defined; None if it never got that far."""
    request = Request(program, "top level", top_level_seconds=seconds)
    with ExitStack() as ending:
        guest = ending.enter_context(pool.take_unused() if pool else sandbox.start())
        guest.send({"task": "rehearse", "request": message_for(request), "stay": bool(pool)})
        steps, defined = _follow(Replies(guest, request), seconds)
        if pool and defined is not None and not any(step.ran_away for step in steps):
            ending.pop_all()
            pool.keep(guest)
    return steps, defined


def _follow(replies: Replies, seconds: float) -> tuple[list[Step], tuple[str, ...] | None]:
    steps: list[Step] = []
    while len(steps) < MOST_MESSAGES:
        try:
            progress = from_plain(_Progress, replies.receive(seconds))
        except GuestLost as lost:
            if lost.reason == "stalled":
                raise Unreadable("Importing the file waited for too long.") from None
            break
        except ShapeError:
            break
        if progress.step is None:
            return steps, progress.defined
        steps.append(progress.step)
    return steps, None
