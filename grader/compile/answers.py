"""Runs the reference on a check's cases, and writes down what it did."""

from dataclasses import replace

from grader.compile.cases import Draft
from grader.compile.scripts import Probe, reference_tapes, with_script
from grader.engine.chance.tapes import run_rounds
from grader.engine.demands.demand import Context, ReferenceFault, Subject, Tried
from grader.engine.demands.order import demands_of, with_demands
from grader.engine.model.draws import Pool, Tape
from grader.engine.model.key import Case, Chance, Check
from grader.engine.model.observations import Runs
from grader.engine.model.plain import to_plain
from grader.engine.model.values import tagged
from grader.engine.run.easiest import size
from grader.engine.run.session import Session, TapeFor

REFERENCE_DRAWS = 1_000_000
REPEATS = 30  # of a case that draws unscripted, to see that chance does not decide it


def answer(
    session: Session, subject: Subject, check: Check, drafts: list[Draft], probe: Probe | None
) -> Context:
    """Return the check with its cases filled in, beside the reference's runs of them.

    Raises ValueError where the reference misbehaves.
    """
    if not drafts:
        return Context(subject, check)
    complaints = []
    for tape in reference_tapes(session, check, probe):
        try:
            context = _answer_with(tape, session, subject, check, drafts)
        except ValueError as complaint:
            complaints.append(complaint)
        else:
            return context
    raise complaints[0]


def _answer_with(
    tape: Tape, session: Session, subject: Subject, check: Check, drafts: list[Draft]
) -> Context:
    """Answer the check, with the reference's draws rigged as on `tape`."""
    demands = [demand.for_reference() for demand in demands_of(check)]
    cases = tuple(draft.case for draft in drafts)
    asked = with_demands(replace(check, cases=cases, reference_draws=REFERENCE_DRAWS), demands)
    open_ended = [draft.case for draft in drafts if draft.open_script]

    def tape_for(case: Case) -> Tape | None:
        is_open = any(case is each for each in open_ended)
        return (
            replace(tape, outcomes=case.script, open_ended=is_open)
            if case.script or is_open
            else None
        )

    pools = list(check.chance.pools) if check.chance and not tape.learning else []
    results = session.observe(asked, tape_for, keep_going=True)
    tried = [
        answered(_scripted(draft, runs, tape, pools), runs, Context(subject, check))
        for draft, runs in zip(drafts, results, strict=False)
        # Generated answers may never end the dialogue, such as only wrong moves.
        if not (draft.open_answers and runs[-1].stop == "input")
    ]
    if not tried:
        raise ValueError("the reference never stops asking; generate answers that end the dialogue")
    if not any(demand.rests_on_chance for demand in demands):
        lucky = [each.case for each in tried if _is_left_to_chance(each)]
        _require_repeatable(session, subject, replace(asked, cases=tuple(lucky)), tape_for)
    if check.chance:
        is_seeded = any(each.seen.drawn.seeded for each in tried)
        chance = Chance(check.chance.kind, tuple(pools), is_seeded)
        check = replace(check, chance=chance if any(each.case.script for each in tried) else None)
    most = max(each.runs[-1].drawn.total for each in tried) // max(d.runs() for d in demands)
    tried = _in_order(session, check, drafts, tried)
    cases = tuple(each.case for each in tried)
    return Context(subject, replace(check, cases=cases, reference_draws=most), tried)


def _scripted(draft: Draft, runs: Runs, tape: Tape, pools: list[Pool]) -> Draft:
    try:
        return (
            replace(draft, case=with_script(draft, runs[0], tape, pools)) if draft.chance else draft
        )
    except ReferenceFault as fault:
        raise ValueError(f"on {_describe(draft.case)}, the reference {fault}") from None


def answered(draft: Draft, runs: Runs, context: Context) -> Tried:
    """Cut the case's unused answers, and let each demand take what it expects from the runs."""
    case, seen = draft.case, runs[0]
    try:
        if draft.open_answers:
            typed = tuple(case.answers[n % len(case.answers)] for n in range(seen.asked))
            case = replace(case, answers=typed, endless=False)
        case = replace(case, result=tagged(seen.value))
        expected = {
            demand.key: to_plain(kept)
            for demand in demands_of(context.check)
            if (kept := demand.expect(Tried(case, runs), context)) is not None
        }
    except ReferenceFault as fault:
        raise ValueError(f"on {_describe(case)}, the reference {fault}") from None
    return Tried(replace(case, expected=expected), runs)


def _is_left_to_chance(tried: Tried) -> bool:
    drawn = tried.seen.drawn
    return bool(drawn.spare if tried.case.script else drawn.total or drawn.foreign)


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
    return not (draft.from_generate or draft.open_answers or draft.open_script)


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
    session: Session, subject: Subject, check: Check, tape_for: TapeFor
) -> None:
    """Refuse a case that the reference itself fails when its draws come up otherwise."""
    if not check.cases:
        return
    rounds = [[(case, tape_for(case)) for case in check.cases]] * REPEATS
    verdicts = run_rounds(session.with_seed("again"), subject, check, rounds)
    failure = next((verdict.failure for verdict in verdicts if verdict.failure), None)
    if failure and failure.case:
        raise ValueError(
            f"chance decides what {_describe(failure.case)} does, so it is not"
            " reproducible; script it with `draws`, `dice` or `chances`, or use `sample`"
        )
