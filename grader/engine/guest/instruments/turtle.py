"""Records the lines that turtles draw in a run."""

from grader.engine.guest.instruments.instrument import Instrument
from grader.engine.guest.loader import Namespace
from grader.engine.guest.turtles.paper import PAPER
from grader.engine.guest.turtles.track import Track


class TurtleLines(Instrument):
    """Records the lines that are drawn.

    Its reading has four numbers for each different line: x and y of both ends.
    """

    _restarts = 0

    def before_run(self, scope: Namespace) -> None:
        """Start on clean paper, with each turtle at home and its pen as the top level left it."""
        tracks: list[Track] = [turtle._track for turtle in PAPER.turtles]
        if self._restarts != PAPER.restarts:
            self._restarts, self._mode = PAPER.restarts, PAPER.mode
            self._pens = {track: (track.is_down, track.full_circle) for track in tracks}
        PAPER.mode, PAPER.steps = self._mode, 0
        for track in tracks:
            track.reset()
            track.is_down, track.full_circle = self._pens.get(track, (True, 360.0))
        PAPER.on_overrun = lambda: self.meter.stop("steps")

    def read(self) -> list[float]:
        if self.meter.reason:
            return []
        lines = dict.fromkeys(
            (round(a.real, 4), round(a.imag, 4), round(b.real, 4), round(b.imag, 4))
            for turtle in PAPER.turtles
            for a, b in turtle._track.lines
        )
        return [number for line in lines if line[:2] != line[2:] for number in line]

    def end(self) -> None:
        PAPER.on_overrun = None


INSTRUMENT = TurtleLines
