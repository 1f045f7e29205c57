"""The files that a case is given, and those that it must write."""

from collections.abc import Mapping

from grader.engine.demands.demand import (
    CheckDraft,
    Context,
    Demand,
    ReferenceFault,
    Tried,
    must_raise,
)
from grader.engine.demands.same_text import compare_text
from grader.engine.model.key import Case, Check, Function
from grader.engine.model.observations import Observation
from grader.engine.model.plain import Plain, from_plain
from grader.engine.model.problem import Problem
from grader.engine.model.record import record


@record
class Files(Demand):
    """Each file in `writes` must be written as the reference writes it."""

    key = "files"
    writes: tuple[str, ...]
    compared: bool  # false where the instructor's judge reads them instead

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        writes = tuple(draft.keys["writes"])
        wanted = writes or any(map(files_given, draft.cases))
        return cls(writes, not draft.keys["judge"]) if wanted else None

    def instruments(self, case: Case, function: Function) -> Mapping[str, Plain]:
        return {"files": {"given": files_given(case), "written": list(self.writes)}}

    def expect(self, reference: Tried, context: Context) -> dict[str, str]:
        written = files_written(reference.seen)
        for name, text in written.items():
            if text is None and not must_raise(reference.case):
                raise ReferenceFault(f"does not write {name}; check the name in `writes`")
        return {name: text for name, text in written.items() if text is not None and self.compared}

    def can_fail(self) -> bool:
        return bool(self.writes)

    def explain(self, check: Check) -> str:
        how = " as the reference does" if self.compared else ""
        return f"write {' and '.join(self.writes)}{how}" if self.writes else ""

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        written = files_written(seen)
        for name, expected in case.expected[self.key].items():
            if (text := written.get(name)) is None:
                return unwritten(name, context.who)
            if problem := compare_text(expected, text, f"the file {name}"):
                return problem
        return None


def files_given(case: Case) -> dict[str, str]:
    """Return the text of each file that the case starts with."""
    return dict(case.options.get("files", {}))


def files_written(seen: Observation) -> dict[str, str | None]:
    """Return the text of each file in `writes`, or None for one that is not there."""
    return from_plain(dict[str, str | None], seen.readings.get("files", {}))


def unwritten(name: str, who: str) -> Problem:
    """Say that a file is missing."""
    return Problem("does not write the file", f"{who} did not write the file {name}.")
