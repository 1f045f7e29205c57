"""The date on which a case runs."""

from collections.abc import Mapping

from grader.engine.demands.demand import CheckDraft, Demand
from grader.engine.model.key import Case, Check, Function
from grader.engine.model.plain import Plain
from grader.engine.model.record import record

NOON = "12:00"  # far from midnight, so that sleeping does not change the date


@record
class Today(Demand):
    """`today` sets the guest's clock."""

    key = "today"

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        return cls() if any(map(date_of, draft.cases)) else None

    def instruments(self, case: Case, function: Function) -> Mapping[str, Plain]:
        return {"today": timestamp(date_of(case))} if date_of(case) else {}

    def can_fail(self) -> bool:
        return False

    def explain(self, check: Check) -> str:
        dates = sorted(set(map(date_of, check.cases)) - {""})
        return f"take the date from the clock, which says {' or '.join(dates)}"


def date_of(case: Case) -> str:
    """Return the case's `today`, if it has one."""
    return str(case.options.get("today", ""))


def timestamp(text: str) -> int:
    """Return the seconds from 1970 to a date, which may have a time. Raises ValueError."""
    from datetime import datetime, timezone  # few checks need it

    moment = datetime.fromisoformat(text if ":" in text else f"{text} {NOON}")
    return int(moment.replace(tzinfo=timezone.utc).timestamp())
