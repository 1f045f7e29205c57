"""Runs the reference on a check's cases, and writes down what it did."""

from dataclasses import replace

from grader.compile.cases import Draft
from grader.engine.chance.steering import Steering, plain_steering, probe
from grader.engine.demands.demand import Context, ReferenceFault, Subject, Tried
from grader.engine.demands.order import demands_of, first_failure, with_demands
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Observation, Runs
from grader.engine.model.plain import to_plain
from grader.engine.model.values import tagged
from grader.engine.run.easiest import size
from grader.engine.run.session import Session

REFERENCE_DRAWS = 1_000_000
REPEATS = 30  # of a case that draws unscripted, to see that chance does not decide it


def answer(session: Session, subject: Subject, check: Check, drafts: list[Draft]) -> Context:
    """Return the check with its cases filled in, beside the reference's runs of them.

    Raises ValueError where the reference misbehaves.
    """
    if not drafts:
        return Context(subject, check)
    demands = [demand.for_reference() for demand in demands_of(check)]
    cases = tuple(draft.case for draft in drafts)
    asked = with_demands(replace(check, cases=cases, reference_draws=REFERENCE_DRAWS), demands)
    results = session.observe(asked, _steering(session, asked).tape, keep_going=True)
    tried = [
        answered(draft, runs, Context(subject, check))
        for draft, runs in zip(drafts, results, strict=False)
        # Generated answers may never end the dialogue, such as only wrong moves.
        if not (draft.spare_answers and runs[-1].stop == "input")
    ]
    if not tried:
        raise ValueError("the reference never stops asking; generate answers that end the dialogue")
    if not check.chance and not any(demand.rests_on_chance for demand in demands):
        _require_repeatable(session, subject, asked, [t for t in tried if t.seen.drawn.made])
    most = max(each.runs[-1].drawn.total for each in tried) // max(d.runs() for d in demands)
    tried = _in_order(session, check, drafts, tried)
    cases = tuple(each.case for each in tried)
    return Context(subject, replace(check, cases=cases, reference_draws=most), tried)


def _steering(session: Session, check: Check) -> Steering:
    if not (check.chance and check.chance.probe):
        return plain_steering(check.chance)
    findings = probe(session, check, check.chance, alpha=1e-9)
    if not findings.steerings or not findings.steerings[0].exact:
        raise ValueError("the `probe` cannot steer the reference; check its `outcome` and `draws`")
    return findings.steerings[0]


def answered(draft: Draft, runs: Runs, context: Context) -> Tried:
    """Cut the case's spare scripts, and let each demand take what it expects from the runs."""
    case, seen = draft.case, runs[0]
    if draft.spare_answers:
        typed = tuple(case.answers[n % len(case.answers)] for n in range(seen.asked))
        case = replace(case, answers=typed, endless=False)
    used = _outcomes_used(seen)
    if draft.spare_script:
        case = replace(case, script=case.script[:used])
    case = replace(case, result=tagged(seen.value))
    try:
        if used != len(case.script) and not seen.stop and not seen.error:
            scripted = f"{len(case.script)} outcomes are scripted"
            raise ReferenceFault(f"draws {used} times, but {scripted}; make them agree")
        expected = {
            demand.key: to_plain(kept)
            for demand in demands_of(context.check)
            if (kept := demand.expect(Tried(case, runs), context)) is not None
        }
    except ReferenceFault as fault:
        raise ValueError(f"on {_describe(case)}, the reference {fault}") from None
    return Tried(replace(case, expected=expected), runs)


def _outcomes_used(seen: Observation) -> int:
    # A pick among words is an outcome only where nothing else is drawn: it may be a greeting.
    numeric = [track for track in seen.drawn.used if track.type.kind != "word"]
    return max((track.count for track in numeric or seen.drawn.used), default=0)


def _in_order(
    session: Session, check: Check, drafts: list[Draft], tried: list[Tried]
) -> list[Tried]:
    """Keep the written cases as they are, as one may rely on another. Sort the rest by size."""
    written = 0
    while written < len(drafts) and _is_as_written(drafts[written]):
        written += 1
    rest = {id(each) for each in tried[written:]}
    generated = [each for each in _distinct(session, check, tried) if id(each) in rest]
    return tried[:written] + sorted(generated, key=lambda each: size(each.case))


def _is_as_written(draft: Draft) -> bool:
    return not (draft.from_generate or draft.spare_answers or draft.spare_script)


def _distinct(session: Session, check: Check, tried: list[Tried]) -> list[Tried]:
    """Leave out each case that runs as an earlier one does, and expects the same."""
    trials = session.trials(check, [("", each.case) for each in tried])
    firsts: dict[str, Tried] = {}
    for trial, each in zip(trials, tried, strict=True):
        firsts.setdefault(repr((trial, replace(each.case, options={}, generated=False))), each)
    return list(firsts.values())


def _describe(case: Case) -> str:
    typed = f"the input {', '.join(case.answers[:8])}" if case.answers else "this case"
    return case.call[:80] or typed


def _require_repeatable(
    session: Session, subject: Subject, check: Check, drawing: list[Tried]
) -> None:
    """Refuse a case that the reference itself fails when its draws come up otherwise."""
    if not drawing:
        return
    again = replace(check, cases=tuple(t.case for t in drawing for _ in range(REPEATS)))
    failure = first_failure(subject, again, session.with_seed("again").observe(again))
    if failure and failure.case:
        raise ValueError(
            f"chance decides what {_describe(failure.case)} does, so it is not"
            " reproducible; script it with `dice` or `chances`, or use `sample`"
        )
