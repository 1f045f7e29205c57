"""What came of running one check."""

from grader.engine.demands.demand import Failure
from grader.engine.model.observations import Runs
from grader.engine.model.record import record


@record
class Verdict:
    """A check's failure, if it has one, and the runs that it rests on."""

    failure: Failure | None = None
    unsteered: bool = False  # the script did not take, so the failure proves nothing by itself
    results: tuple[Runs, ...] = ()

    @property
    def timed_out(self) -> bool:
        """Whether the failure is a run that had to be stopped for its time."""
        seen = self.failure and self.failure.seen
        return bool(seen and seen.stop == "time")

    @property
    def printed(self) -> bool:
        """Whether any case showed anything."""
        return any(runs[0].output.strip() for runs in self.results)
