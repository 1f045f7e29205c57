"""What is sent to a guest. None of it says what the right answers are."""

from collections.abc import Collection

from grader.engine.model.draws import Pool, Tape
from grader.engine.model.observations import Place
from grader.engine.model.plain import Plain
from grader.engine.model.record import field, record

SECONDS = 2.0  # of CPU for one run, unless the spec gives a budget
RUNS_WORTH_OF_SECONDS = 5  # all the runs of a check together may take this many times as long
WAIT_SECONDS = 2.0  # for which a run may be blocked, doing nothing
IMPORT_SECONDS = 30.0  # of CPU, for all the libraries that one request imports
LOAD_SECONDS = 30.0  # of CPU for a top level: well above what its rehearsal was allowed


@record
class SetUp:
    """A top-level statement, and what depends on it."""

    place: Place
    is_try_out: bool  # it loops, or calls the student's own code
    needed_by: tuple[str, ...]  # names; "*" stands for all

    def serves(self, names: Collection[str]) -> bool:
        """Say whether code that uses these names needs the statement to have run."""
        return any(name == "*" or name in names for name in self.needed_by)


@record
class Program:
    """A student's compiled modules, and what they run with."""

    code: str  # compiled by a guest, and only ever opened by another
    modules: dict[str, str]  # file names, by module
    main: str
    required: tuple[str, ...]
    testers: tuple[str, ...]
    files: dict[str, str]  # data to put in the scratch folder
    skipped: tuple[Place, ...] = ()  # top-level statements not to run
    never_run: tuple[Place, ...] = ()  # those that are left out even for a variable
    pauses: tuple[Place, ...] = ()  # questions that need no answer from the script
    tools: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)  # see `shadows`
    slow: tuple[SetUp, ...] = ()  # those to run only where they are needed
    load_seconds: float = 0  # of CPU, that the top level took in rehearsal


@record
class Trial:
    """A case without its expected behaviour, and with its script turned into a tape."""

    call: str
    setup: str
    answers: tuple[str, ...]
    endless: bool
    seed: str
    instruments: dict[str, Plain] = field(default_factory=dict)  # their settings, by name
    tape: Tape | None = None
    fresh: bool = False  # the program is loaded again first


@record
class Request:
    """Trials to run in order, on one copy of the program, and their limits."""

    program: Program
    seed: str
    trials: tuple[Trial, ...] = ()
    runs: int = 1  # of each trial
    pools: tuple[Pool, ...] = ()  # what the outcomes on the tapes are drawn from
    as_script: bool = False
    helpers: dict[str, str] = field(default_factory=dict)  # the reference's sources, by name
    reads_output: bool = False
    keep_going: bool = False  # go on to the next trial after one that had to be stopped
    must_draw: bool = False  # a run that stops drawing is stuck
    most_draws: int = 0
    seconds: float = SECONDS
    idle_seconds: float = SECONDS
    total_seconds: float = SECONDS * RUNS_WORTH_OF_SECONDS
    wait_seconds: float = WAIT_SECONDS
    top_level_seconds: float = LOAD_SECONDS
    import_seconds: float = IMPORT_SECONDS
