"""What came of running one check."""

from dataclasses import replace

from grader.engine.demands.demand import Failure
from grader.engine.model.observations import Runs
from grader.engine.model.record import record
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
        """Return a copy to keep while other checks run: no values, and only its first dialogues."""
        kept: list[Runs] = []
        room = KEPT_CHARACTERS
        for runs in self.results:
            first = replace(runs[0], value=None, readings={})
            kept.append((first if room > 0 else replace(first, events=()),))
            room -= sum(len(event.text) + 1 for event in first.events)
        return replace(self, results=tuple(kept))
