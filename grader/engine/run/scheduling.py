"""Grades functions on several threads, each after the helpers that it uses."""

import threading
from collections.abc import Callable

from grader.engine.run.plan import Task, TaskId
from grader.engine.run.results import FunctionResult

WAKE_SECONDS = 0.2  # an endless wait would not hear Ctrl-C on Windows
Work = Callable[[Task, list[FunctionResult]], FunctionResult]


def run_tasks(tasks: dict[TaskId, Task], work: Work, jobs: int) -> dict[TaskId, FunctionResult]:
    """Call `work` with each task and the results of its helpers, `jobs` at a time."""
    results: dict[TaskId, FunctionResult] = {}
    # Long simulations start first, or the other threads would finish and wait for them.
    waiting = dict(sorted(tasks.items(), key=lambda item: -_seconds(item[1])))
    errors: list[BaseException] = []
    changed = threading.Condition()

    def take() -> TaskId | None:
        with changed:
            while waiting and not errors:
                for name, task in waiting.items():
                    if all(helper in results for helper in task.helpers):
                        del waiting[name]
                        return name
                changed.wait(WAKE_SECONDS)
        return None

    def serve() -> None:
        while name := take():
            try:
                results[name] = work(tasks[name], [results[h] for h in tasks[name].helpers])
            except BaseException as error:
                errors.append(error)
            with changed:
                changed.notify_all()

    threads = [threading.Thread(target=serve, daemon=True) for _ in range(jobs - 1)]
    for thread in threads:
        thread.start()
    serve()
    for thread in threads:
        while thread.is_alive() and not errors:
            thread.join(WAKE_SECONDS)
    if errors:
        raise errors[0]
    return results


def _seconds(task: Task) -> float:
    return sum(check.seconds or 0 for check in task.function.checks)
