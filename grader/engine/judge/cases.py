"""Puts a check's observations before each judge in turn, and finds the first thing wrong."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction

from grader.engine.intake.survey import Survey
from grader.engine.judge import effects, rules
from grader.engine.judge.announcement import judge_announcements
from grader.engine.judge.crashes import judge_crash
from grader.engine.judge.distribution import against_law, against_reference
from grader.engine.judge.facts import FactReader
from grader.engine.judge.returned import diagnose, judge_returned
from grader.engine.judge.text import judge_text
from grader.engine.model.key import Case, Check, Function, Key, Sample
from grader.engine.model.problem import Problem
from grader.engine.model.record import record
from grader.engine.model.requests import Observation, Runs
from grader.engine.model.values import decode, show


@record
class Subject:
    """The function being judged, and its surroundings."""

    key: Key
    function: Function
    survey: Survey
    alarm: float  # one check's share of the chance of failing correct work
    waived: Collection[str] = ()  # facts that need not be shown


@record
class Failure:
    problem: Problem
    case: Case | None = None
    seen: Observation | None = None


def first_failure(subject: Subject, check: Check, results: Sequence[Runs]) -> Failure | None:
    """Cases are in order of size, so the first failure is the smallest."""
    who = subject.function.label
    firsts = [runs[0] for runs in results]
    reader = check.shows and FactReader(check.shows, check.cases, firsts)
    for index, (case, runs) in enumerate(zip(check.cases, results, strict=False)):
        for seen in sorted(runs, key=lambda seen: (seen.finished, len(seen.events))):
            if problem := _judge_run(subject, check, case, seen):
                return Failure(problem, case, seen)
        if reader and (problem := reader.problem(index, who, subject.waived)):
            return Failure(problem, case, runs[0])
        if check.sample and (problem := _judge_sample(check, check.sample, case, runs, subject)):
            return Failure(problem, case)
    if check.players is not None:
        found = judge_announcements(check.players, check.cases, firsts, who)
        return found and Failure(found[1], check.cases[found[0]], firsts[found[0]])
    return None


def _judge_run(subject: Subject, check: Check, case: Case, seen: Observation) -> Problem | None:
    who, expected = subject.function.label, decode(case.expected.value)
    may_exit = expected is None and not check.compares_value and not check.sample
    return (
        judge_crash(subject.function, case, seen, subject.survey, may_exit=may_exit)
        or effects.judge_calls(check, case, seen, who)
        or effects.judge_unread(case, seen, who)
        or (None if case.expected.raises else _judge_result(subject, check, case, seen))
        or effects.judge_arguments(check, case, seen, who)
        or effects.judge_files(case, seen, who)
        or (judge_text(check.shows, case.expected.text, seen.output, who) if check.shows else None)
    )


def _judge_result(subject: Subject, check: Check, case: Case, seen: Observation) -> Problem | None:
    who, expected = subject.function.label, decode(case.expected.value)
    if case.setup and not case.call.startswith(f"{subject.function.name}("):
        who = "The last line"
    elif subject.function.kind == "class":
        who = "The call"
    if check.compares_value and (problem := judge_returned(check, expected, seen, who)):
        return problem
    problem = rules.judge_always(check, case, seen, who)
    if problem and (slip := diagnose(expected, seen, who)):
        return Problem(*slip, actual=show(seen.value))
    return problem or rules.judge_custom(check, subject.key.judges, case, seen)


def _judge_sample(
    check: Check, sample: Sample, case: Case, runs: Runs, subject: Subject
) -> Problem | None:
    alarm = subject.alarm / (len(check.cases) * max(1, len(sample.measures)))
    law = {outcome: float(Fraction(chance)) for outcome, chance in sample.law.items()}
    for name, expression in sample.measures.items():
        counts = rules.tally(expression, case, runs)
        if law:
            problem = against_law(counts, law, name, sample.noun, alarm)
        else:
            reference = case.expected.tallies[name]
            problem = against_reference(counts, reference, name, sample.noun, alarm)
        if problem:
            slip = diagnose(decode(case.expected.value), runs[0], subject.function.label)
            return replace(problem, cause=slip[0], message=slip[1]) if slip else problem
    return None
