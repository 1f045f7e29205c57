"""Sends a request to a guest, and collects its replies."""

from typing import cast

from grader.engine.model.observations import Observation, Runs, StopReason, read_reply
from grader.engine.model.plain import Plain, ShapeError, to_plain
from grader.engine.model.requests import Request, Trial
from grader.engine.sandbox.channel import Guest, GuestLost


def exchange(guest: Guest, request: Request) -> list[Runs]:
    """Return the runs of each trial. The list ends early only after a stopped run."""
    results: list[Runs] = []
    guest.send({"task": "run", "request": message_for(request)})
    for _ in request.trials:
        runs, last = _receive(guest, request)
        results.append(runs)
        if last:
            break
    return results


def message_for(request: Request) -> Plain:
    """Make the request plain. `to_plain` would do, but it copies every number on every tape."""
    trials = [_plain_trial(trial) for trial in request.trials]
    return {**vars(request), "program": to_plain(request.program), "trials": trials}


def _plain_trial(trial: Trial) -> Plain:
    tape = [{"type": vars(track.type), "numbers": track.numbers} for track in trial.tape]
    return {**vars(trial), "tape": tape, "stack": to_plain(trial.stack)}


def _receive(guest: Guest, request: Request) -> tuple[Runs, bool]:
    try:
        seconds = request.seconds if request.runs == 1 else request.total_seconds
        return read_reply(guest.receive(seconds), request.runs)
    except GuestLost as lost:
        reason = "exit" if lost.reason == "exited" else cast(StopReason, lost.reason)
        return (Observation(stop=reason),), True
    except ShapeError:
        return (Observation(stop="garbage"),), True
