"""Runs candidates in a guest, and judges them out here, where the answers are."""

from collections.abc import Sequence

from grader.engine.chance.tapes import tape_for
from grader.engine.demands.demand import Subject
from grader.engine.demands.order import demand_class, first_failure
from grader.engine.demands.same_value import same
from grader.engine.diagnosis.candidates import Candidate, Changes
from grader.engine.diagnosis.editor import Types
from grader.engine.diagnosis.guests import start_guest
from grader.engine.diagnosis.spares import unpack
from grader.engine.model.draws import Steering
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Observation, Runs, read_reply
from grader.engine.model.plain import Plain, ShapeError, from_plain
from grader.engine.model.record import record, replace
from grader.engine.model.requests import Trial
from grader.engine.model.values import decode
from grader.engine.run.exchange import message_for
from grader.engine.run.session import Session
from grader.engine.sandbox.channel import Guest, GuestLost

# Work is counted in steps, which are lines of the student's code. These are what else is as slow.
STEPS_FOR_A_CANDIDATE, STEPS_FOR_A_RUN = 600, 150
MOST_LOST_GUESTS = 2
MOST_BYTES = 32 * 2**20  # of replies from one guest
# The clock is a last resort, as a single step can be slow or endless.
SECONDS, SECONDS_IN_ALL = 0.5, 10.0  # for one candidate, and for one guest
# How far from right a run is. Getting further counts, since most programs have several mistakes.
OUT_OF_ORDER, WRONG, OF_THE_WRONG_KIND, UNFINISHED = 0.75, 1.0, 1.25, 1.5
NO_RESULT = ("returns nothing", "prints instead of returning")
WRONG_KINDS = (*NO_RESULT, "returns text", "returns the wrong kind of value", "returns a function")


@record
class Run:
    """What a candidate did on one case."""

    likeness: int  # the same for runs that did the same
    loss: float  # 0 if it is right
    cause: str = ""


LOST = Run(-1, UNFINISHED, "never finishes")


def can_try(check: Check) -> bool:
    """Say whether a check's cases are quick, and each give one verdict: all chance is scripted."""
    kinds = map(demand_class, check.demands)
    is_unfit = any(kind.rests_on_chance or kind.is_costly for kind in kinds)
    return bool(check.cases and (check.chance or not check.reference_draws)) and not is_unfit


class Tryout:
    """Runs candidates on a function's cases, and judges what they did.

    Cases are known by number: first the checks' own and the small ones, then the fresh ones.
    """

    def __init__(self, session: Session, subject: Subject, file: str, earlier: Changes) -> None:
        """`earlier` are the changes to `file` that every candidate starts from."""
        self._session, self._subject, self._file, self._earlier = session, subject, file, earlier
        checks = list(filter(can_try, subject.function.checks))
        chances = [check.chance for check in checks if check.chance]
        checks = [check for check in checks if check.chance in (None, *chances[:1])]
        known = [(c, case) for c in checks for case in (*c.cases, *unpack(c.spares).small)]
        fresh = [(c, case) for c in checks for case in unpack(c.spares).fresh]
        self._cases = known + fresh
        self.known, self.fresh = range(len(known)), range(len(known), len(self._cases))
        self.work = 0
        self.longest = 0  # the most steps in a run that ended
        self._request = self._one_request(checks)
        self._guest: Guest | None = None
        self._lost = 0
        self._observations: list[Runs] = []
        self._first_number = 0  # of the present guest's observations
        self._runs: dict[tuple[int, int], Run] = {}

    def has_room(self, allowance: int) -> bool:
        """Say whether more candidates may be run, within an allowance of work."""
        return self.work < allowance and self._lost < MOST_LOST_GUESTS

    def close(self) -> None:
        """End the guest."""
        if self._guest:
            self._guest.close()
        self._guest = None

    def run(
        self, candidates: Sequence[Candidate], cases: Sequence[int], steps: int
    ) -> list[list[Run]]:
        """Run each candidate on the cases, allowing it `steps` for each."""
        results: list[list[Run]] = []
        while (waiting := candidates[len(results) :]) and self._lost < MOST_LOST_GUESTS:
            guest = self._send(waiting, cases, steps, watch=False)
            try:
                for _ in waiting:
                    results.append(self._read(guest.receive(SECONDS), cases, steps))
                    if guest.seconds_used > SECONDS_IN_ALL:
                        self._lost = MOST_LOST_GUESTS
                        break
            except (GuestLost, LookupError, TypeError, ValueError):  # student code can write to us
                results.append([LOST] * len(cases))
                self._lose()
        return results + [[LOST] * len(cases)] * len(waiting)

    def types(self, candidate: Candidate, cases: Sequence[int], steps: int) -> Types:
        """Return the types that the candidate's variables have on these cases."""
        if self._lost >= MOST_LOST_GUESTS:
            return {}
        guest = self._send([candidate], cases, steps, watch=True)
        try:
            return from_plain(dict[str, tuple[str, ...]], guest.receive(SECONDS))
        except (GuestLost, ShapeError):
            self._lose()
            return {}

    def _one_request(self, checks: list[Check]) -> Plain:
        trials: dict[int, Trial] = {}
        requests = []
        for check in checks:
            own = [(n, case) for n, (owner, case) in enumerate(self._cases) if owner is check]
            made = self._session.trials(check, own)
            for (number, case), trial in zip(own, made, strict=True):
                trials[number] = replace(trial, tape=tape_for(case, Steering()))
            requests.append(self._session.request(check, made))
        reads_output = any(request.reads_output for request in requests)
        in_order = tuple(trials[number] for number in sorted(trials))
        fullest = max(requests, key=lambda request: len(request.pools))
        return message_for(replace(fullest, trials=in_order, reads_output=reads_output))

    def _send(
        self, candidates: Sequence[Candidate], cases: Sequence[int], steps: int, *, watch: bool
    ) -> Guest:
        if self._guest is None:
            first = {"request": self._request, "file": self._file}
            self._guest = start_guest(self._session.sandbox, "tryout", first)
            self._guest.allow(MOST_BYTES, MOST_BYTES)
            self._first_number = len(self._observations)
        pieces = [
            [(*piece, text) for piece, text in {**self._earlier, **candidate.changes}.items()]
            for candidate in candidates
        ]
        self._guest.send(
            {"candidates": pieces, "trials": list(cases), "steps": steps, "watch": watch}
        )
        return self._guest

    def _lose(self) -> None:
        self._lost += 1
        self.close()

    def _read(self, reply: Plain, cases: Sequence[int], steps: int) -> list[Run]:
        for new in reply["new"]:
            self._observations.append(read_reply({"observations": [new], "last": False}, 1)[0])
        taken = [max(0, int(each)) for each in reply["steps"]]
        self.work += STEPS_FOR_A_CANDIDATE + STEPS_FOR_A_RUN * len(taken) + sum(taken)
        runs = [
            self._judged(case, self._first_number + n)
            for case, n in zip(cases, reply["seen"], strict=False)
        ]
        ended = (n for n, run in zip(taken, runs, strict=False) if run.loss < UNFINISHED)
        self.longest = max(self.longest, max(ended, default=0))
        return runs + [LOST] * (len(cases) - len(runs))

    def _judged(self, number: int, likeness: int) -> Run:
        if (number, likeness) not in self._runs:
            check, case = self._cases[number]
            runs = self._observations[likeness]
            failure = first_failure(self._subject, replace(check, cases=(case,)), [runs])
            cause = failure.problem.cause if failure else ""
            loss = _loss(case, runs[0], cause) if failure else 0
            self._runs[number, likeness] = Run(likeness, loss, cause)
        return self._runs[number, likeness]


def _loss(case: Case, seen: Observation, cause: str) -> float:
    if not seen.finished:
        return UNFINISHED
    if cause in WRONG_KINDS:
        return OF_THE_WRONG_KIND
    has_the_items = isinstance(seen.value, list) and same(
        decode(case.result), seen.value, any_order=True
    )
    return OUT_OF_ORDER if has_the_items else WRONG
