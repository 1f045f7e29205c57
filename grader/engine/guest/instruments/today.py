"""Sets the clock to the moment in its settings, in seconds from 1970."""

from grader.engine.guest.instruments.clock import CLOCK, USUAL_START
from grader.engine.guest.instruments.instrument import Instrument
from grader.engine.guest.instruments.waits import SECOND


class Today(Instrument):
    """Sets the date, for the top level too, which may keep it in a constant."""

    reaches_top_level = True

    def begin(self, settings: int) -> None:
        CLOCK.set(settings * SECOND)

    def end(self) -> None:
        CLOCK.set(USUAL_START)


INSTRUMENT = Today
