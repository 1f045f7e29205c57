"""Worked examples for the handout, from real runs of the reference on public cases."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import zip_longest

from grader.distribute.plain_cases import oddness, showing_argument, without_scaffolding
from grader.engine.demands.arguments import Arguments
from grader.engine.demands.deals import Deals
from grader.engine.demands.demand import Subject
from grader.engine.demands.exits import status_wanted
from grader.engine.demands.files import files_given, files_written
from grader.engine.demands.order import demands_of
from grader.engine.demands.sample import Sample
from grader.engine.intake.locating import locate
from grader.engine.intake.submission import Submission
from grader.engine.intake.survey import survey
from grader.engine.model.key import Case, Check, Function, Key
from grader.engine.model.observations import Observation
from grader.engine.model.picture import Picture
from grader.engine.model.values import display
from grader.engine.run.checking import Checker
from grader.engine.run.invocation import circumstances, command
from grader.engine.run.plan import TaskId, plan, required_names
from grader.engine.run.session import Session
from grader.engine.run.task import alpha_for
from grader.engine.sandbox.launcher import Sandbox
from grader.engine.text.dialogue import Line, dialogue

MOST_EXAMPLES = 3
MOST_LINES = 14  # of a function's examples together, unless none is that short
MOST_DICE = 16
CHECKS_TRIED = 4
CASES_TRIED = 200


@dataclass(frozen=True)
class Example:
    """One run of the reference, as the handout shows it."""

    code: tuple[str, ...]  # the lines typed at Python's prompt; none for a whole program
    screen: tuple[Line, ...]
    result: str
    dice: tuple[str, ...]
    given: dict[str, str]  # files
    written: dict[str, str]
    command: str  # that runs a whole program
    remarks: tuple[str, ...]  # such as the date
    status: int  # that it exits with
    generated: bool
    raises: bool
    pictures: tuple[Picture, ...]

    @property
    def effects(self) -> tuple[object, ...]:
        """All that it shows of what the code did."""
        return self.screen, self.result, self.written, self.pictures

    @property
    def length(self) -> int:
        """How many lines it takes."""
        return len(self.code) + len(self.screen) + bool(self.result)


def worked_examples(
    key: Key, reference: Submission, sandbox: Sandbox
) -> dict[TaskId, list[Example]]:
    """Return a few short examples for each function."""
    surveys = survey(key, locate(key, reference), sandbox)
    examples = {}
    for name, task in plan(key, list(key.exercises), surveys).items():
        if task.survey and task.function.kind != "variable":  # its value is the whole answer
            session = Session(sandbox, task.survey.program, task.function, f"handout/{name}")
            subject = Subject(key, task.function, task.survey, alpha_for(key))
            examples[name] = _chosen(subject, session)
    return examples


def _chosen(subject: Subject, session: Session) -> list[Example]:
    """Take the best case of each check, then others, so long as each shows something new."""
    function, known = subject.function, required_names(subject.key)
    checks = [c for c in function.checks if not ((e := Deals.of(c)) and e.cards)]
    checks = [replace(check, cases=_best_cases(check, function, known)) for check in checks]
    checks = sorted((c for c in checks if c.cases), key=lambda check: check.cases[0].generated)
    runs = [_runs(check, session, Checker(session, subject)) for check in checks[:CHECKS_TRIED]]
    found = [example for turn in zip_longest(*runs) for example in turn if example]
    found = [s for s in found if any(s.effects)] or found
    # The instructor's own cases were written to be read, so generated ones only fill a gap.
    found.sort(key=lambda example: example.generated)
    if ordinary := next((example for example in found if not example.raises), None):
        found.insert(0, ordinary)
    if function.kind == "function":  # of several calls, only the last one's result would show
        found = [s for s in found if "".join(s.code).count(f"{function.name}(") == 1] or found
    found = [s for s in found if s.length <= MOST_LINES] or found
    chosen: list[Example] = []
    for example in found:
        is_new = all(s.effects != example.effects for s in chosen)
        fits = sum(s.length for s in (*chosen, example)) <= MOST_LINES
        if not chosen or (is_new and fits):
            chosen.append(example)
    return chosen[:MOST_EXAMPLES]


def _best_cases(check: Check, function: Function, known: Collection[str]) -> tuple[Case, ...]:
    plain = [without_scaffolding(case, function, known) for case in check.cases]
    cases = sorted(filter(None, plain), key=lambda case: (case.generated, oddness(case)))
    if (arguments := Arguments.of(check)) and arguments.rule == "changed":
        cases = list(map(showing_argument, cases))
    return tuple(cases[:CASES_TRIED])


def _runs(check: Check, session: Session, checker: Checker) -> list[Example]:
    if any(demand.rests_on_chance for demand in demands_of(check)):
        # One ordinary run stands for the many.
        demands = {key: given for key, given in check.demands.items() if key != Sample.key}
        check = replace(check, demands=demands, cases=check.cases[:1])
    if check.chance and any(case.script for case in check.cases):
        results = list(checker.verdict(check).results)
    else:
        results = session.observe(check)
    return [
        _example(check, case, runs[0], session.function)
        for case, runs in zip(check.cases, results, strict=False)
        if not runs[0].stop
    ]


def _example(check: Check, case: Case, seen: Observation, function: Function) -> Example:
    result = "" if seen.value is None else display(seen.value)
    if seen.error and seen.error.kind != "SystemExit":
        result = f"{seen.error.kind}: {seen.error.message}"
    has_dice = check.chance and check.chance.kind == "dice" and len(case.script) <= MOST_DICE
    by_chance = ["chance decides what comes up"] if seen.drawn.total and not has_dice else []
    return Example(
        code=tuple(f"{case.setup}\n{case.call}".strip().splitlines()),
        screen=tuple(dialogue(seen.events)),
        result=result,
        dice=case.script if has_dice else (),
        command=command(case, function),
        remarks=(*circumstances(case, function), *by_chance),
        status=seen.error.status if seen.error and status_wanted(case) else 0,
        generated=case.generated,
        raises=bool(seen.error and seen.error.kind != "SystemExit"),
        pictures=tuple(each for demand in demands_of(check) for each in demand.pictures(case)),
        given=files_given(case),
        written={name: text for name, text in files_written(seen).items() if text is not None},
    )
