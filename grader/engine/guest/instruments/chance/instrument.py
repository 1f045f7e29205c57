"""Chance in a guest: one seed for each trial, a limit on draws, and the rig that a tape names."""

import sys
from _weakref import ref
from collections.abc import Callable
from random import Random
from types import FrameType
from typing import Any

from grader.engine.guest.instruments.chance.dealer import Dealer
from grader.engine.guest.instruments.chance.director import Director
from grader.engine.guest.instruments.chance.helper import steer_helper
from grader.engine.guest.instruments.chance.learner import Learner
from grader.engine.guest.instruments.chance.population import pool_from_plain
from grader.engine.guest.instruments.chance.rig import Picker, Rig, Skew
from grader.engine.guest.instruments.console import Console
from grader.engine.guest.meter import Meter

LAST_DRAWS = 1000  # where the code is during these shows which loop is stuck
MOST_SIZES = 200
Plain = dict[str, Any]


class Chance:
    """The state that every generator in the guest shares."""

    def __init__(self) -> None:
        self.shared: Random | None = None  # the generator behind `random`'s own functions
        self.entropy = Random(0)  # stands in for the system's source
        self.is_loading = False

    def reset(self, meter: Meter, console: Console, request: Plain) -> None:
        """Forget all that went before, and serve this plain `Request`."""
        self._meter, self._console = meter, console
        self._pools = [pool_from_plain(pool) for pool in request["pools"]]
        self._is_sampled = request["runs"] > 1
        self._lasting: list[Callable[[], Any]] = [lambda: self.shared]
        self.has_lent_entropy = False
        self._helper = ""
        self._loading_seed = "top level"
        self.begin("", 0)

    def prepare(self, trial: Plain) -> None:
        """Take what is needed of a trial before the program is loaded for it."""
        self._helper = trial["tape"]["steering"]["helper"] if trial["tape"] else ""
        self._loading_seed = f"{trial['seed']}/top level"

    def begin_statement(self, most: int) -> None:
        """Start a top-level statement. Those of one loading go on with the same streams."""
        if not self.is_loading:
            self.begin(self._loading_seed, most)
        self.is_loading = True
        self._most = self.left = most

    def begin(self, seed: str, most: int, tape: Plain | None = None) -> None:
        """Start a trial. `most` is the number of draws that each of its runs may make."""
        self._reseed(seed)
        self.is_loading = False
        self.is_exact = False  # once a seed is set, draws must be Python's very own
        self.rig = self._rig_for(tape) if tape else None
        self.sizes: dict[int, int] = {}
        self.pile = 0
        self._is_left_to_chance = self._is_sampled or tape is not None
        self._seeded = False
        self._most = self.left = most
        self._earlier = 0

    def renew(self) -> None:
        """Give a fresh allowance of draws, for another run on the same streams."""
        self._earlier += self._most - self.left
        self.left = self._most

    def run_low(self) -> None:
        """Act on one of the last draws that a run is allowed."""
        if self.left < 0:
            self._meter.stop("draws")
        if self.left == LAST_DRAWS - 1:
            self._meter.glance()

    def keep_fresh(self, generator: Random) -> None:
        """Reseed this generator for each trial, as it would be for each run of the program."""
        self._lasting = [each for each in self._lasting if each() not in (None, generator)]
        self._lasting.append(ref(generator))

    def heeds(self, seed: object) -> bool:
        """Say whether a seed that the code sets is to take effect."""
        if self.is_loading:  # it lasts until the trial begins
            return True
        frame = self._student_frame()
        is_fixed = frame and type(seed) in (int, str, float) and seed in frame.f_code.co_consts
        if frame and is_fixed and frame.f_code.co_name == "<module>":
            return not self._is_left_to_chance
        self._seeded |= bool(is_fixed)
        return True

    def after_statement(self, namespace: Plain) -> None:
        """Wrap the helper that the next trial steers, wherever a module binds it."""
        if self._helper:
            steer_helper(namespace, self._helper, self)

    def read(self) -> Plain:
        """Return a plain `Drawn`."""
        drawn: Plain = {"foreign": True} if self._may_have_used_numpy() else {}
        if total := self._earlier + self._most - self.left:
            sizes = {str(size): count for size, count in list(self.sizes.items())[:MOST_SIZES]}
            drawn |= {"total": total, "sizes": sizes, "pile": self.pile, "seeded": self._seeded}
        return drawn | self.rig.read() if self.rig else drawn

    def _reseed(self, seed: str) -> None:
        self.entropy.seed(seed)
        for reference in self._lasting:
            if generator := reference():
                Random.seed(generator, self.entropy.getrandbits(64))
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed(Random(f"{seed}/numpy").getrandbits(32))
        self._numpy_state: object = _numpy_state()

    def _may_have_used_numpy(self) -> bool:
        state = _numpy_state()
        return state is not None and (self.has_lent_entropy or state != self._numpy_state)

    def _rig_for(self, tape: Plain) -> Rig | None:
        luck = Random(self.entropy.getrandbits(64))
        if tape["stack"]:
            return Dealer(self._meter.files, **tape["stack"])
        if tape["picks"] is not None:
            return Picker(tape["picks"])
        if tape["skew"]:
            return Skew(tape["skew"], luck)
        if tape["learning"]:
            return Learner(tape, self._console)
        if tape["outcomes"] or tape["open_ended"]:
            return Director(tape, self._pools, self._meter.files, self._console, luck)
        return None

    def _student_frame(self) -> FrameType | None:
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename not in self._meter.files:
            frame = frame.f_back
        return frame


def _numpy_state() -> object:
    """Return enough of the state of NumPy's shared generator to tell that it has moved."""
    get_state = getattr(sys.modules.get("numpy.random"), "get_state", None)
    if get_state is None:
        return None
    _, words, position, *_ = get_state()
    return int(words[0]), position
