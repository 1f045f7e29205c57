"""Groups students by what their code does wrong, so that one ruling can reach them all."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from keyword import iskeyword

from grader.batch.run.scorecard import lost_points
from grader.engine.model.report import CheckResult, Fix, Report
from grader.engine.text.findings import outline
from grader.engine.text.wording import check_name, explanation
from grader.intake.fingerprint import hash_of

_TOKEN = re.compile(r"\w+|[-+*/%<>=!]+")
_LINE_NUMBERS = re.compile(r"^Line \d+: |(?<=\.) [^.]*\blines? \d[^.]*\.$")
_QUOTED = re.compile(r"""(?<!\w)('[^'\n]*'|"[^"\n]*")""")


@dataclass(frozen=True, slots=True)
class Fault:
    """How one of a student's functions goes wrong."""

    exercise: str
    function: str
    behaviour: str  # a digest of the failing runs, and of what the function did in each
    fix: str  # a digest of the edit that mends it, where one was found
    summary: str
    extent: str  # how much of the check that shows it goes wrong
    advice: str
    lost: float


@dataclass(frozen=True)
class Mistake:
    """The faults that are one and the same, by student."""

    id: str
    faults: Mapping[str, Fault]

    @property
    def fault(self) -> Fault:
        """The fault that stands for them all."""
        return self.faults[self.example]

    @property
    def is_shared(self) -> bool:
        """Whether more than one student made it."""
        return len(self.faults) > 1

    @property
    def most_lost(self) -> float:
        """The most points that it cost anyone."""
        return max(fault.lost for fault in self.faults.values())

    @cached_property
    def example(self) -> str:
        """A student whose fault is of the commonest sort, and has a fix if any of those has."""
        counts = Counter(fault.behaviour for fault in self.faults.values())
        faults = self.faults
        return max(
            faults, key=lambda name: (counts[faults[name].behaviour], bool(faults[name].fix))
        )


def faults_of(report: Report) -> tuple[Fault, ...]:
    """Describe each function that fails a check, in the exercises that matter to the score."""
    plan = outline(report)
    explained = {
        check.function for found in plan.failures for check in (found.check, *found.repeats)
    }
    faults = []
    for exercise in report.exercises:
        failed = defaultdict(list)
        for check in exercise.checks:
            if check.status == "failed" and check.function in explained:
                failed[check.function].append(check)
        for function, checks in failed.items():
            fixes = fixes_of(report, exercise.id, function)
            shown = min(checks, key=lambda check: check.hidden)
            fault = Fault(
                exercise=exercise.id,
                function=function,
                behaviour=_digest(exercise.id, function, *map(_behaviour, checks)),
                fix=_digest(exercise.id, function, *map(_edit, fixes)) if fixes else "",
                summary=_summary(shown),
                extent=_extent(shown),
                advice=_advice(fixes),
                lost=lost_points(exercise)[function],
            )
            faults.append(fault)
    return tuple(faults)


def fixes_of(report: Report, exercise: str, function: str) -> tuple[Fix, ...]:
    """Return the fixes that were found for one function."""
    return tuple(
        fix for fix in report.fixes if (fix.exercise, fix.function) == (exercise, function)
    )


def group_faults(faults: Mapping[str, Iterable[Fault]]) -> dict[str, Mistake]:
    """Group each student's faults into mistakes, by id, the commonest first.

    Functions that behave alike share a mistake. So do two such groups that one edit mends.
    """
    alike: dict[str, dict[str, Fault]] = defaultdict(dict)
    for student, own in faults.items():
        for fault in own:
            alike[fault.behaviour][student] = fault
    merged: dict[str, dict[str, Fault]] = defaultdict(dict)
    for behaviour, group in alike.items():
        merged[_usual_fix(list(group.values())) or behaviour].update(group)
    ordered = sorted(merged.items(), key=lambda item: (-len(item[1]), item[0]))
    return {name: Mistake(name, group) for name, group in ordered}


def _usual_fix(faults: Sequence[Fault]) -> str:
    """Return the fix that mends most of them, if there is one."""
    fix, count = Counter(fault.fix for fault in faults).most_common(1)[0]
    return fix if 2 * count > len(faults) else ""


def _behaviour(check: CheckResult) -> tuple[object, ...]:
    """Say what the code did in a check, without its own wording, names or luck."""
    evidence = check.evidence
    if evidence is None:
        return check.name, check.cause, check.message
    result: object = evidence.actual or _QUOTED.sub("", check.message)
    if evidence.distribution:
        result = [
            bar.label for bar in evidence.distribution if not bar.observed or not bar.expected
        ]
    return check.name, check.cause, check.pattern, evidence.call, evidence.chance, result


def _edit(fix: Fix) -> tuple[object, ...]:
    """Say what a fix changes, whatever the student's names and layout.

    Its kinds alone would join every wrong comparison in a function, so the operators, numbers
    and keywords that it takes out and puts in count too.
    """
    change = Counter[str]()
    for line in fix.diff.splitlines():
        if not line.startswith(("+++", "---")):
            tokens = [t for t in _TOKEN.findall(line[1:]) if iskeyword(t) or not t.isidentifier()]
            if line.startswith("+"):
                change.update(tokens)
            elif line.startswith("-"):
                change.subtract(tokens)
    return sorted(fix.kinds), sorted(item for item in change.items() if item[1])


def _summary(check: CheckResult) -> str:
    """Return the check's message, with the call in place of the function's bare name."""
    message = explanation(check)
    call = check.evidence.call if check.evidence else ""
    bare = f"{check.function}()"
    if message.startswith(bare) and call.startswith(f"{check.function}(") and "\n" not in call:
        return call + message.removeprefix(bare)
    return message


def _advice(fixes: Sequence[Fix]) -> str:
    """Return each piece of advice once, without the line numbers that are one student's."""
    lines = (line for fix in fixes for line in fix.advice.splitlines())
    return " ".join(dict.fromkeys(_LINE_NUMBERS.sub("", line) for line in lines))


def _extent(check: CheckResult) -> str:
    cases = check.pattern.partition(" #")[0]
    name = check_name(check)
    return f"Wrong on {cases} cases of: {name}" if cases and cases != "1 of 1" else f"Fails: {name}"


def _digest(*parts: object) -> str:
    return hash_of(parts)[:12]
