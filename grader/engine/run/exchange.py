"""Sends a request to a guest, and collects its replies."""

from typing import cast
from weakref import WeakKeyDictionary

from grader.engine.guest.watchdog import NOTICE_SECONDS
from grader.engine.model.observations import Observation, Runs, StopReason, read_reply
from grader.engine.model.plain import Plain, ShapeError, to_plain
from grader.engine.model.requests import Program, Request, Trial
from grader.engine.run.budget import Budget
from grader.engine.sandbox import limits
from grader.engine.sandbox.channel import Guest, GuestLost

LOAD_MARGIN = 3  # a top level may take this many times as long as it did in rehearsal
_PROGRAMS: WeakKeyDictionary[Guest, Program] = WeakKeyDictionary()  # the last that each was sent


class Replies:
    """A guest's answers to one request. Time that it spends on importing libraries is free."""

    def __init__(self, guest: Guest, request: Request) -> None:
        self._guest = guest
        self._notices_left = request.import_seconds / NOTICE_SECONDS
        guest.allow(limits.REQUEST_BYTES, limits.REQUEST_VALUES)

    def receive(self, seconds: float) -> Plain:
        """Return the next answer, allowing `seconds` of CPU for it. Raises `GuestLost`."""
        while (message := self._guest.receive(seconds)) == {"importing": True}:
            self._notices_left -= 1
            if self._notices_left < -1:
                raise GuestLost("time")
        return message


def exchange(guest: Guest, request: Request, budget: Budget, *, stay: bool = False) -> list[Runs]:
    """Return the runs of each trial. The list ends early only after a stopped run.

    With `stay`, the guest gets ready for another request afterwards. Raises `OutOfBudget`.
    """
    results: list[Runs] = []
    is_known = _PROGRAMS.get(guest) is request.program
    _PROGRAMS[guest] = request.program
    guest.send(
        {"task": "run", "request": message_for(request, with_program=not is_known), "stay": stay}
    )
    replies = Replies(guest, request)
    for _ in request.trials:
        before = guest.seconds_used
        runs, last = _receive(replies, request)
        budget.spend(guest.seconds_used - before)
        results.append(runs)
        if last:
            break
    return results


def message_for(request: Request, *, with_program: bool = True) -> Plain:
    """Make the request plain. `to_plain` would do, but it copies every outcome on every tape."""
    trials = [_plain_trial(trial) for trial in request.trials]
    return {
        **vars(request),
        "program": to_plain(request.program) if with_program else None,
        "trials": trials,
        "pools": list(map(vars, request.pools)),
    }


def _plain_trial(trial: Trial) -> Plain:
    if not (tape := trial.tape):
        return vars(trial)
    parts = {"origins": vars(tape.origins), "steering": vars(tape.steering)}
    return {**vars(trial), "tape": {**vars(tape), **parts, "stack": to_plain(tape.stack)}}


def _receive(replies: Replies, request: Request) -> tuple[Runs, bool]:
    try:
        seconds = request.seconds if request.runs == 1 else request.total_seconds
        loading = min(LOAD_MARGIN * request.program.load_seconds, request.top_level_seconds)
        return read_reply(replies.receive(seconds + loading), request.runs)
    except GuestLost as lost:
        reason = "exit" if lost.reason == "exited" else cast(StopReason, lost.reason)
        return (Observation(stop=reason),), True
    except ShapeError:
        return (Observation(stop="garbage"),), True
