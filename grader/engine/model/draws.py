"""Chance as typed records: what is drawn from, how draws are rigged, and what a run drew."""

from typing import Literal

from grader.engine.model.record import field, record

# How a draw is made to give an outcome.
#   value      the outcome is among the things drawn from, and is picked
#   listed     the draw is an index into a list in the program, which holds the outcome
#   place      the outcome's share of its pool is mapped to the same share of the draw
#   remainder  the draw's index, modulo the size of the pool, is the outcome's index
#   packed     one draw gives several outcomes as its digits, the first most or least significant
#   helper     a function of the student's is called until it returns the outcome
#   free       the draw takes no outcome from the script
#   natural    whichever of those its values suggest
Way = Literal[
    "natural", "value", "listed", "place", "remainder", "packed", "unpacked", "helper", "free"
]
EVERY_SITE = "*"


@record
class Pool:
    """What the reference draws an outcome from: whole numbers in a range, or named things."""

    numbers: tuple[int, ...] = ()  # the start, stop and step of a range
    names: tuple[str, ...] = ()
    weights: tuple[float, ...] = ()  # of the names; empty where all are as likely
    is_test: bool = False  # the two sides of a test such as random() < p, whose odds are unknown

    @property
    def items(self) -> range | tuple[str, ...]:
        """All that it holds."""
        return range(*self.numbers) if self.numbers else self.names

    @property
    def total(self) -> float:
        """The weight of all that it holds."""
        return sum(self.weights) or len(self.items)

    def weight(self, outcome: str) -> float:
        """Return the outcome's weight, or how often it is listed."""
        if not self.weights:
            return outcome in self if self.numbers else self.names.count(outcome)
        pairs = zip(self.names, self.weights, strict=True)
        return sum(weight for name, weight in pairs if name == outcome)

    def __contains__(self, outcome: str) -> bool:
        if not self.numbers:
            return outcome in self.names
        return outcome.removeprefix("-").isdecimal() and int(outcome[:100]) in self.items


@record
class Origins:
    """Where the reference drew each outcome of a script from."""

    pools: tuple[int, ...] = ()  # an index for each outcome; empty where all use the first pool
    following: tuple[int, ...] = ()  # the outcomes drawn without putting the last one back
    opening: int = 0  # how many are drawn before the first answer is typed

    def pool_of(self, step: int) -> int:
        """Return the index of the pool that the outcome at this step was drawn from."""
        return self.pools[step] if self.pools else 0


@record
class Steering:
    """One way to map a program's draws to the outcomes of its scripts."""

    way: Way = "natural"
    free: tuple[str, ...] = ()  # sites that take no outcome
    mirrored: tuple[str, ...] = ()  # sites that count from the other end, or EVERY_SITE
    order: tuple[str, ...] = ()  # outcomes in the program's order, if that is not the reference's
    from_back: bool = False  # a shuffled list is dealt from its end
    spread: Literal["", "burnt", "halves"] = ""  # or after one card, or from each half in turn
    in_order: bool = False  # a draw takes the next outcome, even if it suits a later one better
    last_first: bool = False  # a draw that suits several pools alike takes the one that is due last
    helper: str = ""  # the function that is steered in place of its draws
    rearranged: str = ""  # see `chance.tapes`: the order in which independent outcomes are drawn


@record
class Stack:
    """Hands to put in every deck of cards that is drawn from."""

    shapes: tuple[str, ...]
    places: tuple[int, ...]
    seed: str
    by_suit: bool = True  # where cards are numbers: a suit at a time, or else a rank at a time


@record
class Tape:
    """How one trial's draws are rigged. With no field set, they are left to chance."""

    outcomes: tuple[str, ...] = ()
    origins: Origins = Origins()
    steering: Steering = Steering()
    edge: float = 0.5  # where in an outcome's share a finer draw falls, from 0 to 1
    filler: float | None = None  # which value that is no outcome comes up before each, 0 to 1
    fillers_each: int = 1
    tally: int = 0  # calls of the steered helper whose results are counted first
    # For the reference: how its pools are learnt, and whether the script grows as it draws.
    learning: Literal["", "dice", "draws"] = ""
    one_from_shuffle: bool = False
    open_ended: bool = False
    # Rigs that need no script.
    stack: Stack | None = None
    picks: tuple[int, ...] | None = None  # the index of each draw; later ones are left to chance
    skew: float = 0  # a power that every draw from 0 to 1 is raised to


@record
class Misfit:
    """How the things that a site draws from differ from the pool, with a few examples."""

    drawn_from: str
    pool: str
    missing: tuple[str, ...] = ()
    extra: tuple[str, ...] = ()
    uneven: str = ""  # an outcome that has other odds
    are_repeats: bool = False  # the missing or extra values are those that were drawn already
    may_be_renamed: bool = False  # they could be the program's own names for the outcomes


@record
class Site:
    """A place in the code that draws, together with the calls that led there."""

    name: str
    file: str
    line: int
    functions: tuple[str, ...]  # innermost first
    kind: Literal["numbers", "words", "float"]
    size: int  # of what it draws from; 0 for a float
    way: Way
    pool: int = 0
    count: int = 0  # of its draws
    opening: int = 0  # of those, before the first answer was typed
    shuffles: bool = False
    is_run_on: bool = False  # it drew twice in a row
    is_coarse: bool = False  # many of its values give the same outcome
    is_plain: bool = True  # one draw could only be meant as one outcome
    misfit: Misfit | None = None


@record
class Learnt:
    """The script that the reference took, and what it drew each outcome from."""

    outcomes: tuple[str, ...] = ()
    origins: Origins = Origins()
    pools: tuple[Pool, ...] = ()
    refused: str = ""  # what the first draw that could not give the next outcome drew from


@record
class Drawn:
    """What a run drew. Most fields come only from the rig that they concern."""

    total: int = 0
    sizes: dict[str, int] = field(default_factory=dict)  # draws by how many things they were from
    pile: int = 0  # the largest collection shuffled or picked from
    foreign: bool = False  # a source of chance that cannot be rigged was loaded
    seeded: bool = False  # a function set a fixed seed
    used: int = 0  # outcomes of the script
    spare: int = 0  # draws that the script did not decide
    beyond: int = 0  # of those, numbers drawn after the script had run out
    missed: int = 0  # outcomes that the draw which took them could not give
    sites: tuple[Site, ...] = ()
    tally: dict[str, int] = field(default_factory=dict)
    learnt: Learnt | None = None
    stacked: int = 0  # hands dealt from the stacked deck
    path: tuple[int, ...] = ()  # the size of each picked draw; 0 for one that has no even picks
