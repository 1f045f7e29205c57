"""The owner of one function's processes and budgets. Every trial is run through here."""

from collections.abc import Callable, Sequence
from dataclasses import field, replace

from grader.engine.demands.order import demands_of
from grader.engine.model.draws import Tape
from grader.engine.model.key import Case, Check, Function
from grader.engine.model.observations import Runs
from grader.engine.model.plain import Plain
from grader.engine.model.record import record
from grader.engine.model.requests import RUNS_WORTH_OF_SECONDS, SECONDS, Program, Request, Trial
from grader.engine.run.exchange import exchange
from grader.engine.sandbox.launcher import Sandbox

LEAST_DRAWS = 50_000
DRAWS_EACH = 20  # more are allowed for each draw that the reference made
BUDGETED_DRAWS_EACH = 1200  # in a long simulation: far more deals, and more draws in each
IMPATIENCE = 8  # after one endless loop, a function's other checks wait this many times less


@record
class Session:
    """Runs the checks of one function of one program."""

    sandbox: Sandbox
    program: Program
    function: Function
    seed: str
    helpers: dict[str, str] = field(default_factory=dict)  # the reference's sources, by name
    impatient: bool = False

    def trials(self, check: Check, cases: Sequence[tuple[object, Case]]) -> list[Trial]:
        """Make a trial, with no tape, of each case. Its label sets its draws apart from others'."""
        demands = demands_of(check)
        trials = []
        for label, case in cases:
            instruments: dict[str, Plain] = {}
            for demand in demands:
                instruments |= demand.instruments(case, self.function)
            seed = f"{self.seed}/{check.name}/{label}"
            trials.append(
                Trial(case.call, case.setup, case.answers, case.endless, seed, instruments)
            )
        return trials

    def request(self, check: Check, trials: Sequence[Trial]) -> Request:
        """Put the trials in a request, with the limits that the check allows."""
        demands = demands_of(check)
        seconds = check.seconds or SECONDS
        patience = 1 / IMPATIENCE if self.impatient else 1
        must_draw = bool(check.seconds and check.reference_draws)
        draws_each = BUDGETED_DRAWS_EACH if check.seconds else DRAWS_EACH
        return Request(
            program=self.program,
            seed=f"{self.seed}/{check.name}",
            trials=tuple(trials),
            runs=max((demand.runs() for demand in demands), default=1),
            as_script=self.function.kind == "program",
            helpers=self.helpers,
            reads_output=any(demand.reads_output() for demand in demands),
            must_draw=must_draw,
            most_draws=LEAST_DRAWS + draws_each * check.reference_draws,
            seconds=min(seconds, SECONDS) * patience if self.impatient else seconds,
            idle_seconds=(SECONDS if must_draw else seconds) * patience,
            total_seconds=seconds * RUNS_WORTH_OF_SECONDS,
        )

    def run(self, request: Request) -> list[Runs]:
        """Run the trials in one fresh process. The list ends early only after a stopped run."""
        with self.sandbox.start() as guest:
            return exchange(guest, request)

    def observe(
        self,
        check: Check,
        tape_for: Callable[[Sequence[str]], Tape] = lambda script: (),
        *,
        keep_going: bool = False,
    ) -> list[Runs]:
        """Run all of the check's cases, with each script put on a tape by `tape_for`."""
        trials = [
            replace(trial, tape=tape_for(case.script)) if case.script else trial
            for trial, case in zip(
                self.trials(check, list(enumerate(check.cases))), check.cases, strict=True
            )
        ]
        return self.run(replace(self.request(check, trials), keep_going=keep_going))

    def with_seed(self, suffix: str) -> "Session":
        """Return a session whose draws are independent of this one's."""
        return replace(self, seed=f"{self.seed}/{suffix}")
