"""The owner of one function's processes and budgets. Every trial is run through here."""

import re
from collections.abc import Callable, Sequence

from grader.engine.demands.order import demands_of
from grader.engine.model.draws import Tape
from grader.engine.model.key import Case, Check, Function
from grader.engine.model.observations import Observation, Place, Runs
from grader.engine.model.plain import Plain
from grader.engine.model.record import field, record, replace
from grader.engine.model.requests import RUNS_WORTH_OF_SECONDS, SECONDS, Program, Request, Trial
from grader.engine.run.budget import Budget
from grader.engine.run.exchange import LOAD_MARGIN, exchange
from grader.engine.run.sharing import GuestPool, Inconclusive, SharedGuests
from grader.engine.sandbox.channel import STALL_SECONDS
from grader.engine.sandbox.launcher import Sandbox

LEAST_DRAWS = 50_000
DRAWS_EACH = 20  # more are allowed for each draw that the reference made
BUDGETED_DRAWS_EACH = 1200  # in a long simulation: far more deals, and more draws in each
HURRIED_SECONDS = 0.25
USUAL_CASES, MOST_ALLOWANCES = 50, 4


TapeFor = Callable[[Case], Tape | None]


@record
class Session:
    """Runs the checks of one function of one program."""

    sandbox: Sandbox
    program: Program
    function: Function
    seed: str
    helpers: dict[str, str] = field(default_factory=dict)  # the reference's sources, by name
    budget: Budget = field(default_factory=Budget)  # the whole submission's
    paused: set[Place] = field(default_factory=set)  # where its runs have made a closing pause
    hurried: bool = False  # every limit on time is short, so running out of it proves nothing
    shared: SharedGuests | None = None  # the submission's, if its code is contained
    pool: GuestPool | None = None  # where its guests come from, if they are not fresh

    def sharing(self, check: Check) -> "Session | None":
        """Return a session that runs the check in shared guests, if that is allowed."""
        shared = self.shared
        if not (shared and shared.is_open and check.may_share) or self.helpers:
            return None
        return replace(self, pool=shared.hidden if check.hidden else shared.visible, hurried=True)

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
        if self.function.kind == "variable":  # its run is the top level, which has its own budget
            seconds += LOAD_MARGIN * self.program.load_seconds
        must_draw = bool(check.seconds and check.reference_draws)
        draws_each = BUDGETED_DRAWS_EACH if check.seconds else DRAWS_EACH
        request = Request(
            program=self._program_for(trials),
            seed=f"{self.seed}/{check.name}",
            trials=tuple(trials),
            runs=max((demand.runs() for demand in demands), default=1),
            pools=check.chance.pools if check.chance else (),
            as_script=self.function.kind == "program",
            helpers=self.helpers,
            reads_output=any(demand.reads_output() for demand in demands),
            must_draw=must_draw,
            most_draws=LEAST_DRAWS + draws_each * check.reference_draws,
            seconds=seconds,
            idle_seconds=SECONDS if must_draw else seconds,
            total_seconds=seconds * RUNS_WORTH_OF_SECONDS * _many_times(len(check.cases)),
        )
        return _hurried(request) if self.hurried else request

    def run(self, request: Request) -> list[Runs]:
        """Run the trials in one process. The list ends early only after a stopped run.

        Raises `OutOfBudget` once the submission has cost too much, and `Inconclusive` if it
        is sharing.
        """
        self.budget.spend()
        results = self._run_shared(request, self.pool) if self.pool else self._run_fresh(request)
        if not request.helpers:  # nothing but the verdict may come out of such a run
            self.paused.update(runs[0].pause for runs in results if runs[0].pause)
        if results:
            self._charge_runaway(request, results[-1][-1])
        return results

    def observe(
        self,
        check: Check,
        tape_for: TapeFor = lambda case: None,
        *,
        keep_going: bool = False,
    ) -> list[Runs]:
        """Run all of the check's cases, with each script put on a tape by `tape_for`."""
        if any(demand.runs_alone for demand in demands_of(check)):
            alike = self.trials(check, [("", case) for case in check.cases])
            return [self.run(self.request(check, [trial]))[0] for trial in alike]
        trials = [
            replace(trial, tape=tape) if (tape := tape_for(case)) else trial
            for trial, case in zip(
                self.trials(check, list(enumerate(check.cases))), check.cases, strict=True
            )
        ]
        return self.run(replace(self.request(check, trials), keep_going=keep_going))

    def with_seed(self, suffix: str) -> "Session":
        """Return a session whose draws are independent of this one's."""
        return replace(self, seed=f"{self.seed}/{suffix}")

    def _run_fresh(self, request: Request) -> list[Runs]:
        with self.sandbox.start() as guest:
            return exchange(guest, request, self.budget)

    def _run_shared(self, request: Request, pool: GuestPool) -> list[Runs]:
        guest = pool.take()
        try:
            results = exchange(guest, request, self.budget, stay=True)
            if any(_ran_away(runs[-1]) for runs in results):
                raise Inconclusive
        except BaseException:
            guest.close()
            raise
        pool.keep(guest)
        return results

    def _program_for(self, trials: Sequence[Trial]) -> Program:
        """Leave out the slow top-level statements that these trials have no use for."""
        program = self.program
        if self.function.kind == "variable":  # a try-out may be what changes it
            program = replace(program, skipped=program.never_run)
        if not program.slow or self.function.kind == "program":
            return program
        code = " ".join(
            f"{trial.instruments.get('setup')} {trial.setup} {trial.call}" for trial in trials
        )
        used = {self.function.name, *re.findall(r"\w+", code)}
        unused = [each.place for each in program.slow if not each.serves(used)]
        return replace(program, skipped=(*program.skipped, *unused), slow=())

    def _charge_runaway(self, request: Request, last: Observation) -> None:
        # The limit is charged, not the time measured, so that the sum is the same on any machine.
        if last.stop == "time":
            stuck_in = last.within or self.function.name
            self.budget.spend_on_runaway(min(request.seconds, SECONDS), stuck_in)
        elif last.stop == "stalled":  # with no stack, the guest's own watchdog did not notice
            self.budget.spend_on_runaway(request.wait_seconds if last.stack else STALL_SECONDS)


def _many_times(cases: int) -> float:
    """Return how many times the usual allowance a check with so many cases has."""
    return min(max(cases / USUAL_CASES, 1), MOST_ALLOWANCES)


def _ran_away(seen: Observation) -> bool:
    return seen.stop not in ("", "input") or bool(seen.error and "MemoryError" in seen.error.kinds)


def _hurried(request: Request) -> Request:
    return replace(
        request,
        seconds=HURRIED_SECONDS,
        idle_seconds=HURRIED_SECONDS,
        total_seconds=HURRIED_SECONDS * RUNS_WORTH_OF_SECONDS,
        wait_seconds=HURRIED_SECONDS,
        top_level_seconds=HURRIED_SECONDS,
        import_seconds=HURRIED_SECONDS,
    )
