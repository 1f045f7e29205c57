"""One function's checks: each written out for the reference, then settled as a group."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from grader.compile import checks, facts
from grader.compile.answers import Answered, answer
from grader.compile.calls import callee
from grader.compile.cases import Draft, drafts
from grader.compile.names import judge_source_text, require_known_names
from grader.engine.driver.bench import Bench
from grader.engine.intake.survey import Survey
from grader.engine.judge.source import PHRASES, broken_rule
from grader.engine.model.key import Check
from grader.spec.assignment import LoadedExercise, shares
from grader.spec.checks import CheckSpec
from grader.spec.models import parse_target
from grader.spec.problems import SpecProblem, suggestion


@dataclass(frozen=True)
class Job:
    """One check, ready for the reference to run."""

    place: SpecProblem  # its file and line, without a message
    bench: Bench
    check: Check
    spec: CheckSpec
    drafts: list[Draft]
    judges: dict[str, str]

    def problem(self, message: str) -> SpecProblem:
        return replace(self.place, message=message)


def jobs(
    loaded: LoadedExercise, bench: Bench, points: Fraction, reference: Survey, folder: Path
) -> Iterator[Job | SpecProblem]:
    signature = bench.function.signature
    function, target = loaded.spec.functions[signature], parse_target(signature)
    names = set()
    for index, worth in enumerate(shares(points, [check.points for check in function.checks])):
        place = loaded.document.problem(("functions", signature, "checks", index), "")
        written = function.checks[index]
        spec = checks.with_defaults(written, function)
        try:
            seed = f"{bench.seed}/{index}"
            cases = [] if written.only_reads_source else drafts(spec, target, seed, folder)
            name = spec.name or checks.default_name(spec, cases, index + 1)
            if name in names and spec.name:
                raise ValueError(f"two checks are called {name!r}; rename one")
            name = f"{name} ({index + 1})" if name in names else name
            names.add(name)
            check = checks.unanswered(spec, name, worth, target, cases)
            require_known_names(check, [draft.case for draft in cases])
            _require_rules_kept(check, bench, reference)
            files = [spec.judge.partition(":")[0]] if spec.judge else []
            judges = {file: judge_source_text(check.judge, folder) for file in files}
        except ValueError as error:
            yield replace(place, message=str(error))
        else:
            yield Job(place, bench, check, spec, cases, judges)


def _require_rules_kept(check: Check, bench: Bench, reference: Survey) -> None:
    if word := broken_rule(check, bench.function, reference):
        if word in check.forbids:
            raise ValueError(f"the reference uses `{word}`, which this check forbids; change one")
        near = "; change one" if word in PHRASES else suggestion(word, PHRASES, "change one")
        raise ValueError(f"the reference does not use `{word}`, which this check needs{near}")


def run(job: Job) -> Answered | SpecProblem:
    try:
        return answer(job.bench, job.check, job.spec, job.drafts, job.judges)
    except ValueError as error:
        return job.problem(str(error))


def settled(answers: Sequence[Answered]) -> tuple[Check, ...]:
    """None is compared where it is an answer: the same call returns a value in some other case.

    What a function with nothing to return does return is nobody's business, unless pinned.
    """
    cases = [case for answered in answers for case in answered.check.cases]
    returning = {callee(case) for case in cases if case.expected.value is not None}

    def compares(answered: Answered) -> bool:
        own = (callee(case) for case in answered.check.cases if case.call)
        # What is no call at all, such as an attribute, is there only to be compared.
        return answered.pinned or any(name in returning or not name for name in own)

    return tuple(
        replace(a.check, compares_value=a.check.compares_value and compares(a)) for a in answers
    )


def idle_demands(done: Sequence[tuple[Job, Answered]], reference: Survey) -> Iterator[SpecProblem]:
    """A key set on the function may be idle in one check, but not in all of them."""
    cases = [case for _, answered in done for case in answered.check.cases]
    known = {name for case in cases for name in case.expected.calls}
    known = known.union(*(answered.printed for _, answered in done))
    for job, answered in done:
        for template in job.spec.shows.facts if job.spec.shows and job.check.shows else ():
            if template not in known:
                known.add(template)
                yield job.problem(facts.never_printed(template))
        for name in answered.check.calls.keys() - known:
            known.add(name)
            if reference.find(name) or name in reference.defined:
                yield job.problem(f"the reference never calls {name}() here; change `calls`")
            else:
                own = [name for outline in reference.outlines for name in outline.parts]
                near = suggestion(name, own, "for one of Python's, use `needs`")
                yield job.problem(f"`calls` names {name}, which is not the reference's{near}")
