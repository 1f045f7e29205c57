"""Worked examples for the handout, from real runs of the reference on public cases."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest

from grader.engine.driver.bench import Bench
from grader.engine.driver.checking import Driver
from grader.engine.grading import false_alarm_share
from grader.engine.intake.locating import locate
from grader.engine.intake.submission import Submission
from grader.engine.intake.survey import survey
from grader.engine.judge.cases import Subject
from grader.engine.model import requests
from grader.engine.model.key import Case, Check, Function, Key
from grader.engine.model.requests import Observation
from grader.engine.model.values import show
from grader.engine.run.plan import TaskId, plan
from grader.engine.sandbox.launcher import Sandbox
from grader.engine.text.dialogue import Line, dialogue

MOST_EXAMPLES = 3
MOST_LINES = 14  # of a function's examples together, unless none is that short
MOST_DICE = 16


@dataclass(frozen=True)
class Example:
    code: tuple[str, ...]  # the lines typed at Python's prompt; none for a whole program
    screen: tuple[Line, ...]
    result: str
    dice: tuple[str, ...]
    given: dict[str, str]  # files
    written: dict[str, str]

    @property
    def length(self) -> int:
        return len(self.code) + len(self.screen) + bool(self.result)


def worked_examples(
    key: Key, reference: Submission, sandbox: Sandbox
) -> dict[TaskId, list[Example]]:
    surveys = survey(key, locate(key, reference), sandbox)
    examples = {}
    for name, task in plan(key, list(key.exercises), surveys).items():
        if task.survey:
            run = partial(requests.run, sandbox)
            bench = Bench(run, task.survey.program, task.function, f"handout/{name}")
            subject = Subject(key, task.function, task.survey, false_alarm_share(key))
            examples[name] = _chosen(task.function, bench, Driver(bench, subject))
    return examples


def _chosen(function: Function, bench: Bench, driver: Driver) -> list[Example]:
    """A middling case of each check, then others, so long as each shows something new."""
    checks = [c for c in function.checks if c.cases and not (c.estimate and c.estimate.cards)]
    runs = [_runs(check, bench, driver) for check in checks[:MOST_EXAMPLES]]
    rotated = [each[len(each) // 2 :] + each[: len(each) // 2] for each in runs]
    found = [example for turn in zip_longest(*rotated) for example in turn if example]
    if function.kind == "function":  # of several calls, only the last one's result would show
        found = [s for s in found if len(s.code) <= 1] or found
    found = [s for s in found if s.length <= MOST_LINES] or found
    chosen: list[Example] = []
    for example in found:
        is_new = all((s.screen, s.result) != (example.screen, example.result) for s in chosen)
        fits = sum(s.length for s in (*chosen, example)) <= MOST_LINES
        if not chosen or (is_new and fits):
            chosen.append(example)
    return chosen[:MOST_EXAMPLES]


def _runs(check: Check, bench: Bench, driver: Driver) -> list[Example]:
    if check.sample or check.estimate:  # one ordinary run stands for the many
        check = replace(check, sample=None, cases=check.cases[:1])
    if check.chance and any(case.script for case in check.cases):
        results = list(driver.verdict(check).results)
    else:
        results = bench.observe(check, lambda script: {})
    return [
        _example(check, case, runs[0])
        for case, runs in zip(check.cases, results, strict=False)
        if not runs[0].stop
    ]


def _example(check: Check, case: Case, seen: Observation) -> Example:
    result = "" if seen.value is None else show(seen.value)
    if seen.error and seen.error.kind != "SystemExit":
        result = f"{seen.error.kind}: {seen.error.message}"
    has_dice = check.chance and check.chance.kind == "dice" and len(case.script) <= MOST_DICE
    return Example(
        code=tuple(f"{case.setup}\n{case.call}".strip().splitlines()),
        screen=tuple(dialogue(seen.events)),
        result=result,
        dice=case.script if has_dice else (),
        given=case.files,
        written={name: text for name, text in seen.files.items() if text is not None},
    )
