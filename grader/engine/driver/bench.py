"""Turns a check into a request for one function, and runs it."""

from collections.abc import Callable, Sequence
from dataclasses import field, replace

from grader.engine.judge import rules
from grader.engine.model.key import Case, Check, Function
from grader.engine.model.record import record
from grader.engine.model.requests import (
    RUNS_WORTH_OF_SECONDS,
    SECONDS,
    Program,
    Request,
    Runs,
    Tape,
    Trial,
)

LEAST_DRAWS = 50_000
DRAWS_EACH = 20  # more are allowed for each draw that the reference made
BUDGETED_DRAWS_EACH = 1200  # in a long simulation: far more deals, and more draws in each
IMPATIENCE = 8  # after one endless loop, a function's other checks wait this many times less


@record
class Bench:
    run: Callable[[Request], list[Runs]]
    program: Program
    function: Function
    seed: str
    helpers: dict[str, str] = field(default_factory=dict)
    impatient: bool = False

    def trial(self, check: Check, case: Case, label: object, tape: Tape | None = None) -> Trial:
        seed = f"{self.seed}/{check.name}/{label}"
        return Trial(
            case.call, case.setup, case.answers, case.endless, case.files, seed, tape or {}
        )

    def request(self, check: Check, trials: Sequence[Trial]) -> Request:
        seconds = check.seconds or SECONDS
        patience = 1 / IMPATIENCE if self.impatient else 1
        drawing = bool(check.seconds and check.reference_draws)
        measures = check.sample.measures if check.sample else {}
        expressions = [*check.always.values(), *measures.values()]
        judged = check.shows or check.players is not None or check.estimate or check.judge
        draws_each = BUDGETED_DRAWS_EACH if check.seconds else DRAWS_EACH
        return Request(
            program=self.program,
            seed=f"{self.seed}/{check.name}",
            cases=tuple(trials),
            runs=check.sample.runs if check.sample else 1,
            as_script=self.function.kind == "program",
            helpers=self.helpers,
            watched=tuple(check.calls),
            spied=self.function.name if check.arguments else "",
            written=check.writes,
            reads_output=bool(judged) or rules.reads_output(expressions),
            drawing=drawing,
            draws=LEAST_DRAWS + draws_each * check.reference_draws,
            seconds=min(seconds, SECONDS) * patience if self.impatient else seconds,
            idle_seconds=(SECONDS if drawing else seconds) * patience,
            total_seconds=seconds * RUNS_WORTH_OF_SECONDS,
        )

    def observe(
        self, check: Check, tape: Callable[[Sequence[str]], Tape], *, keep_going: bool = False
    ) -> list[Runs]:
        """Run all of the check's cases, with each script put on a tape by `tape`."""
        trials = [
            self.trial(check, case, index, tape(case.script) if case.script else None)
            for index, case in enumerate(check.cases)
        ]
        return self.run(replace(self.request(check, trials), keep_going=keep_going))

    def with_seed(self, suffix: str) -> "Bench":
        return replace(self, seed=f"{self.seed}/{suffix}")
