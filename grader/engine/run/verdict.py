"""What came of running one check."""

from collections.abc import Sized

from grader.engine.demands.demand import Failure
from grader.engine.model.observations import Observation, Runs
from grader.engine.model.record import record, replace
from grader.engine.run.session import TapeFor

KEPT_CHARACTERS = 2**20


@record
class Verdict:
    """A check's failure, if it has one, and the runs that it rests on."""

    failure: Failure | None = None
    unsteered: bool = False  # the script did not take, so the failure proves nothing by itself
    results: tuple[Runs, ...] = ()
    is_incomplete: bool = False  # the process was lost before all the cases had run
    tape_for: TapeFor | None = None  # how the scripts were steered
    pattern: str = ""  # which of the cases returned a wrong result

    @property
    def passed(self) -> bool:
        """Whether every case ran, and none failed."""
        return not self.failure and not self.is_incomplete

    @property
    def timed_out(self) -> bool:
        """Whether the failure is a run that had to be stopped for its time."""
        seen = self.failure and self.failure.seen
        return bool(seen and seen.stop == "time")

    @property
    def printed(self) -> bool:
        """Whether any case showed anything."""
        return any(runs[0].output.strip() for runs in self.results)

    def lightened(self) -> "Verdict":
        """Return it fit to keep while other checks run. A bulky one keeps only its first cases."""
        room = KEPT_CHARACTERS
        for count, runs in enumerate(self.results, 1):
            room -= sum(map(_bulk, runs))
            if room < 0:
                return replace(self, results=self.results[:count])
        return self


def _bulk(seen: Observation) -> int:
    """Return roughly how many characters a run holds."""
    items = len(seen.value) if isinstance(seen.value, Sized) else 0
    return items + sum(len(event.text) + 1 for event in seen.events)
