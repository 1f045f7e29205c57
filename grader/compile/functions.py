"""One function's checks: each written out for the reference, then settled as a group."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from pathlib import Path

from grader.compile import checks
from grader.compile.answers import answer
from grader.compile.cases import Draft, drafts
from grader.compile.odds import with_odds
from grader.compile.reference_names import with_reference_names
from grader.compile.scripts import Probe
from grader.compile.sharing import with_sharing
from grader.compile.spares import Oracle, with_spares
from grader.compile.versions import version_drafts
from grader.decoding import decode_lines
from grader.engine.demands.demand import Context, Subject
from grader.engine.demands.order import demands_of, with_demands
from grader.engine.model.key import Check
from grader.engine.run.session import Session
from grader.spec.assignment import LoadedExercise, shares
from grader.spec.checks import CheckSpec
from grader.spec.models import parse_target
from grader.spec.problems import SpecProblem


@dataclass(frozen=True)
class Job:
    """One check, ready for the reference to run."""

    place: SpecProblem  # its file and line, without a message
    session: Session
    subject: Subject
    check: Check
    drafts: list[Draft]
    probe: Probe | None
    has_sample: bool  # some check of the function is sampled
    spec: CheckSpec
    folder: Path  # of the specs
    advice: str = ""


def jobs(
    loaded: LoadedExercise, session: Session, subject: Subject, points: Fraction, folder: Path
) -> Iterator[Job | SpecProblem]:
    """Write out each of the function's checks, or say what is wrong with it."""
    signature = subject.function.signature
    function, target = loaded.spec.functions[signature], parse_target(signature)
    has_sample = any(check.sample for check in function.checks)
    names = set()
    for index, worth in enumerate(shares(points, [check.points for check in function.checks])):
        place = loaded.document.problem(("functions", signature, "checks", index), "")
        written = function.checks[index]
        spec = checks.with_defaults(written, function)
        try:
            seed = f"{session.seed}/{index}"
            cases, advice = list[Draft](), ""
            if spec.tests or spec.catches:
                cases = version_drafts(spec, subject, partial(_read, folder))
            elif not written.only_reads_source:
                cases, advice = drafts(spec, target, seed, folder, subject)
            cases = [replace(d, case=with_reference_names(d.case, subject)) for d in cases]
            name = spec.name or checks.default_name(spec, cases, index + 1)
            if name in names and spec.name:
                raise ValueError(f"two checks are called {name!r}; rename one")
            name = f"{name} ({index + 1})" if name in names else name
            names.add(name)
            check = checks.unanswered(spec, name, worth, target, cases, partial(_read, folder))
            probe = checks.probe_of(spec, target) if check.chance else None
        except ValueError as error:
            yield replace(place, message=str(error))
        else:
            yield Job(
                place, session, subject, check, cases, probe, has_sample, spec, folder, advice
            )


def run(job: Job) -> Context | SpecProblem:
    """Run the reference on the job's cases."""
    try:
        answered = answer(job.session, job.subject, job.check, job.drafts, job.probe)
        return with_odds(job.session, answered, job.has_sample)
    except ValueError as error:
        return replace(job.place, message=str(error))


def settled(done: Sequence[tuple[Job, Context]]) -> tuple[tuple[Check, ...], list[SpecProblem]]:
    """Let each demand see all of the function's runs. A problem is told once, where it first is."""
    siblings = [tried for _, context in done for tried in context.tried]
    finished = []
    problems: dict[str, SpecProblem] = {}
    for job, context in done:
        try:
            demands = [demand.settle(context, siblings) for demand in demands_of(context.check)]
        except ValueError as error:
            problems.setdefault(str(error), replace(job.place, message=str(error)))
        else:
            check = with_sharing(with_demands(context.check, demands), job.session)
            finished.append(Oracle(job.session, job.subject, job.spec, job.folder, check))
    return with_spares(finished), list(problems.values())


def _read(folder: Path, name: str) -> str:
    if not (folder / name).is_file():
        raise ValueError(f"{name} is not beside this spec; put it there")
    return decode_lines((folder / name).read_bytes())
