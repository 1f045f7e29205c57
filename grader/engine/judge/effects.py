"""What a run did besides returning and printing: answers read, calls, arguments and files."""

from grader.engine.judge.returned import same
from grader.engine.judge.text import compare_text
from grader.engine.model.key import Case, Check
from grader.engine.model.problem import Problem, count
from grader.engine.model.requests import Observation
from grader.engine.model.values import decode, show


def judge_unread(case: Case, seen: Observation, who: str) -> Problem | None:
    if case.endless or seen.asked >= len(case.answers):
        return None
    unread = case.answers[max(0, seen.asked) :]
    listed = ", ".join(map(repr, unread[:5])) + (", ..." if len(unread) > 5 else "")
    message = f"{who} stopped asking too soon: it left {count(len(unread), 'answer')} unread"
    return Problem("leaves input unread", f"{message} ({listed}).")


def judge_calls(check: Check, case: Case, seen: Observation, who: str) -> Problem | None:
    for name, rule in check.calls.items():
        wanted, made = case.expected.calls.get(name, 0), seen.calls.get(name, 0)
        if wanted and made <= 0:
            message = f"{who} must call {name}(), and in this run it never did."
            return Problem(f"does not call {name}", message)
        if rule == "same" and made != wanted:
            message = f"{who} called {name}() {count(made, 'time')} here, instead of {wanted}."
            return Problem(f"calls {name} the wrong number of times", message)
    return None


def judge_arguments(check: Check, case: Case, seen: Observation, who: str) -> Problem | None:
    expected, actual = decode(case.expected.arguments), seen.arguments
    if not check.arguments or same(expected, actual, check.tolerance):
        return None
    if check.arguments == "unchanged":
        cause, account = "changes its arguments", "changed what it was given. Work on a copy."
    elif not seen.changed_arguments:
        cause = "does not change its arguments"
        account = "left what it was given as it was. It must change that, not make a new one."
    else:
        cause, account = "leaves its arguments wrong", "changed what it was given in the wrong way."
    shown = (", ".join(map(show, v)) if isinstance(v, tuple) else "" for v in (expected, actual))
    return Problem(cause, f"{who} {account}", next(shown), next(shown))


def unwritten(name: str, who: str) -> Problem:
    return Problem("does not write the file", f"{who} did not write the file {name}.")


def judge_files(case: Case, seen: Observation, who: str) -> Problem | None:
    for name, expected in case.expected.files.items():
        written = seen.files.get(name)
        if written is None:
            return unwritten(name, who)
        if problem := compare_text(expected, written, f"the file {name}"):
            return problem
    return None
