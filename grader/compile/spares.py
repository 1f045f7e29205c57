"""Further cases with the reference's answers: small ones to show, and fresh ones to prove a fix."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random

from grader.compile.answers import answered
from grader.compile.calls import make_case
from grader.compile.cases import Draft, row_draft, scripts_of
from grader.compile.generating import Values, generated, satisfies
from grader.compile.magnitude import item_count
from grader.compile.reference_names import with_reference_names
from grader.compile.smallest import Smallest
from grader.compile.variations import varied
from grader.engine.demands.demand import Context, Subject
from grader.engine.demands.order import demands_of, first_failure, with_demands
from grader.engine.diagnosis.proof import ENOUGH_CASES
from grader.engine.diagnosis.spares import Spares, pack
from grader.engine.diagnosis.tryout import can_try
from grader.engine.model.key import Case, Check
from grader.engine.model.values import decode
from grader.engine.run.easiest import size
from grader.engine.run.session import Session
from grader.spec.checks import CheckSpec
from grader.spec.models import Target, parse_target

SMALL, FRESH, VARIED = 80, 300, 120
MOST_ITEMS = 10_000  # there are fewer cases if they hold long lists
MOST_LINES = 1000  # or if they print much, which is slow to judge
SECONDS = 1.0  # for the reference to answer them all; a slow one leaves fewer


@dataclass(frozen=True)
class Oracle:
    """Has the reference answer new cases for a finished check."""

    session: Session
    subject: Subject
    spec: CheckSpec
    folder: Path  # of the specs
    check: Check

    @property
    def target(self) -> Target:
        """The function's signature, parsed."""
        return parse_target(self.subject.function.signature)

    def drafts(self, rows: Iterable[Values]) -> list[Draft]:
        """Write out a case for each row of generated values that `where` allows."""
        target = self.target
        allowed = (row for row in rows if satisfies(self.spec.where, row))
        drafts = (row_draft(self.spec, target, row) for row in allowed)
        return [replace(d, case=with_reference_names(d.case, self.subject)) for d in drafts]

    def cases(self, drafts: Sequence[Draft]) -> list[Case]:
        """Return the cases with their answers, but for any that the reference itself would fail."""
        if not drafts:
            return []
        asked = with_demands(self.check, (d.for_reference() for d in demands_of(self.check)))
        trials = self.session.trials(asked, [(n, draft.case) for n, draft in enumerate(drafts)])
        request = replace(
            self.session.request(asked, trials), keep_going=True, total_seconds=SECONDS
        )
        cases: list[Case] = []
        room = MOST_LINES
        for draft, runs in zip(drafts, self.session.run(request), strict=False):
            room -= runs[0].output.count("\n")
            if room < 0 and len(cases) >= 2 * ENOUGH_CASES:
                break
            try:
                case = answered(draft, runs, Context(self.subject, self.check)).case
            except ValueError:
                continue
            if not first_failure(self.subject, replace(self.check, cases=(case,)), [runs]):
                cases.append(case)
        return cases


def with_spares(oracles: Sequence[Oracle]) -> tuple[Check, ...]:
    """Return one function's checks, with spare cases for those that can have them."""
    usable = [o for o in oracles if can_try(o.check) and not (o.check.seconds or o.check.chance)]
    spares = {o.check.name: _generated(o) for o in usable if o.spec.generate}
    public = [oracle for oracle in usable if not oracle.check.hidden]
    for group in (public, usable):  # what a student is told must not rest on a hidden case
        has_spares = any(spares.get(oracle.check.name) for oracle in group)
        if not has_spares and sum(len(oracle.check.cases) for oracle in group) < ENOUGH_CASES:
            spares |= _varied(group)
    return tuple(replace(o.check, spares=spares.get(o.check.name, "")) for o in oracles)


def _generated(oracle: Oracle) -> str:
    spec, scripts = oracle.spec, scripts_of(oracle.spec, oracle.target)
    seed = f"{oracle.session.seed}/{oracle.check.name}/spares"
    try:
        smallest = (r for r in Smallest(spec.generate, scripts).rows() if satisfies(spec.where, r))
        drawn = generated(spec.generate, spec.where, scripts, FRESH, seed, oracle.folder)
        rows = list(_within_room(drawn))
        small_rows = (
            list(islice(smallest, SMALL)) or sorted(rows, key=lambda row: len(repr(row)))[:SMALL]
        )
        listed = set(map(repr, small_rows))
        small = oracle.drafts(small_rows)
        fresh = oracle.drafts(row for row in rows if repr(row) not in listed)
    except (ValueError, TypeError):  # the check's own cases did not meet the trouble
        return ""
    fresh.sort(key=lambda draft: size(draft.case))
    has_all = len(drawn) < FRESH
    return pack(Spares(tuple(oracle.cases(small)), tuple(oracle.cases(fresh)), has_all))


def _within_room(rows: Iterable[Values]) -> Iterator[Values]:
    room = MOST_ITEMS
    for row in rows:
        if (room := room - item_count(list(row.values()))) < 0:
            return
        yield row


def _varied(oracles: Sequence[Oracle]) -> dict[str, str]:
    """Make further cases by varying the arguments of the plain calls that the checks list.

    They go to the first hidden check that lists such a call, or else to the first that does.
    """
    listed = [
        (o, case) for o in oracles for case in o.check.cases if _is_plain_call(case, o.target)
    ]
    if not listed:
        return {}
    oracle = max((oracle for oracle, _ in listed), key=lambda oracle: oracle.check.hidden)
    random = Random(oracle.session.seed)
    examples = {
        name: [decode(case.variables[name]) for _, case in listed]
        for name in oracle.target.parameters
    }
    rows = ({name: varied(each, random) for name, each in examples.items()} for _ in range(VARIED))
    different = {repr(row): row for row in _within_room(rows)}
    if len(different) < ENOUGH_CASES:
        return {}
    try:
        drafts = [Draft(make_case("", [], oracle.target, row)) for row in different.values()]
    except ValueError:
        return {}
    fresh = oracle.cases(drafts)
    return (
        {oracle.check.name: pack(Spares(fresh=tuple(fresh)))} if len(fresh) >= ENOUGH_CASES else {}
    )


def _is_plain_call(case: Case, target: Target) -> bool:
    has_more = case.setup or case.answers or case.options.keys() - {"returns"}
    return (
        target.kind == "function"
        and not has_more
        and list(case.variables) == list(target.parameters)
    )
