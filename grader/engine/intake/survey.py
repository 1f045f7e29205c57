"""Reads and rehearses a submission once, before any check, to learn what is in it."""

from collections.abc import Callable, Collection
from contextlib import ExitStack
from functools import cache, partial
from typing import Any

from grader.engine.guest.cells import cell_at
from grader.engine.intake.locating import Located, module_name
from grader.engine.intake.packages import load_packages
from grader.engine.intake.rehearsal import Step, Unreadable, rehearse
from grader.engine.intake.variables import steps_worth_a_note
from grader.engine.intake.wanted import names_used, names_wanted
from grader.engine.model.key import Key
from grader.engine.model.observations import Place
from grader.engine.model.plain import ShapeError, from_plain
from grader.engine.model.record import field, record, replace
from grader.engine.model.report import Location
from grader.engine.model.requests import Program, SetUp
from grader.engine.run.sharing import GuestPool
from grader.engine.sandbox.channel import GuestLost
from grader.engine.sandbox.launcher import Sandbox

PARSE_SECONDS = 10.0
LARGE_PROGRAM = 2**20  # characters of code. Reading more may have used up some of a guest's memory.


@record
class Loop:
    """The lines of a `while` or `for` loop."""

    first: int
    last: int
    kind: str


@record
class Part:
    """A top-level function or class; under the name "", the rest of the file."""

    names: tuple[str, ...]
    imports: tuple[str, ...]
    loops: tuple[Loop, ...]
    uncalled: dict[str, int]  # functions named without brackets, and where
    empty: bool
    line: int = 1
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)  # what variables came from
    variables: dict[str, int] = field(default_factory=dict)  # the last line that sets each


@record
class Fault:
    """A stretch of a file that does not compile."""

    kind: str
    message: str
    line: int
    name: str  # of the definition that it spoils, if any


@record
class Outline:
    """What can be said of one file without running it."""

    file: str
    parts: dict[str, Part]
    faults: tuple[Fault, ...]


@record
class Usage:
    """The constructs and names that a function uses, for `needs` and `forbids`."""

    surely: tuple[str, ...] = ()
    perhaps: tuple[str, ...] = ()


@record
class Renamed:
    """A function, class or method that is graded under the name which it was meant to have."""

    file: str
    line: int
    written: str
    meant: str


@record
class Parsed:
    """What a guest makes of a submission's text."""

    outlines: dict[str, Outline]  # by module
    code: str
    usage: dict[str, dict[str, Usage]] = field(default_factory=dict)  # by module, then function
    renamed: tuple[Renamed, ...] = ()
    pauses: tuple[Place, ...] = ()
    tools: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)
    set_ups: tuple[SetUp, ...] = ()
    is_contained: bool = False


@record
class Survey:
    """One of the files that the spec names, with the student's modules that it imports."""

    program: Program
    outlines: tuple[Outline, ...]  # its own first
    texts: dict[str, str]  # by file
    defined: frozenset[str] = frozenset()
    steps: tuple[Step, ...] = ()
    usage: dict[str, Usage] = field(default_factory=dict)
    renamed: tuple[Renamed, ...] = ()
    abandoned: tuple[SetUp, ...] = ()  # top-level statements that could not be run to the end
    may_share: bool = False  # its code is contained, and its top level is quick

    def location(self, file: str, line: int) -> Location | None:
        """Return the line with its text, if it is one of the student's."""
        lines = self.texts.get(file, "").split("\n")
        known = file in self.texts and 0 < line <= len(lines)
        if not known:
            return None
        return Location(file, line, lines[line - 1][:300], *cell_at(self.texts[file], line))

    def find(self, name: str) -> tuple[str, Part] | None:
        """Return the file and the part that define `name`."""
        return next(((o.file, o.parts[name]) for o in self.outlines if name in o.parts), None)

    def reach(self, name: str) -> list[str]:
        """Return `name`, and every name that it uses directly or through the student's code."""
        names = [name]
        for used in names:
            found = self.find(used)
            sources = (n for o in self.outlines for n in o.parts[""].aliases.get(used, ()))
            others = found[1].names if found else dict.fromkeys(sources)
            names += [other for other in others if other not in names]
        return names


def survey(
    key: Key,
    located: Located,
    sandbox: Sandbox,
    ruled: Collection[str] = (),
    pool: GuestPool | None = None,
    meanwhile: Callable[[], None] = lambda: None,
) -> dict[str, Survey]:
    """Return a survey of each of the spec's files that was handed in. Raises `Unreadable`.

    Usage is listed for the functions that have rules on their source, in the key or `ruled`.
    If the code is contained, the guests that rehearsed it are left in `pool`.
    `meanwhile` is called while a guest parses.
    """
    load_packages(key.packages, sandbox)
    files = [file for file in key.files if module_name(file) in located.modules]
    if not files:
        return {}
    task = _parse_task(key, located, files, ruled)
    parsed = _parse(task, sandbox, pool, meanwhile)
    pool = pool if parsed.is_contained else None
    trace = cache(lambda: _parse(task | {"trace": True}, sandbox).set_ups)
    used = partial(names_used, key) if key.forgive else None
    imported = {file for e in key.exercises for file in e.files if file != e.functions[0].name}
    modules = {name: outline.file for name, outline in parsed.outlines.items()}
    texts = {s.file: s.text for s in located.modules.values() if not s.file.startswith("<")}
    surveys = {}
    for file in files:
        main = module_name(file)
        program = Program(parsed.code, modules, main, task["required"], key.testers, located.data)
        program = replace(program, pauses=parsed.pauses, tools=parsed.tools)
        tested = [
            module_name(f.tests) for e in key.exercises for f in e.functions if f.name == file
        ]
        outlines = tuple(o for o in _imported(parsed, main, tested) if o.file in texts)
        found = Survey(program, outlines, texts, usage=parsed.usage.get(main, {}))
        found = replace(found, renamed=parsed.renamed, may_share=parsed.is_contained)
        if file in imported:
            run = rehearse(program, sandbox, trace, used, pool)
            found = replace(found, program=run.program, defined=frozenset(run.defined))
            found = replace(found, steps=run.steps, abandoned=run.abandoned)
            found = replace(found, may_share=parsed.is_contained and run.is_quick)
        functions = (
            f for exercise in key.exercises if file in exercise.files for f in exercise.functions
        )
        if variables := [function for function in functions if function.kind == "variable"]:
            found = replace(found, steps=steps_worth_a_note(found.steps, variables))
        surveys[file] = found
    return surveys


def _parse_task(
    key: Key, located: Located, files: list[str], ruled: Collection[str]
) -> dict[str, Any]:
    functions = [function for exercise in key.exercises for function in exercise.functions]
    with_rules = [f.name for f in functions if any("source" in c.demands for c in f.checks)]
    fixtures = ["conftest.py"] if any(f.tests for f in functions) else []  # for pytest
    return {
        "task": "parse",
        "sources": {name: vars(source) for name, source in located.modules.items()},
        # A check or a reference helper may import a provided module that the student did not.
        "mains": [
            module_name(f)
            for f in (*files, *key.provided, *fixtures)
            if f in files or f.endswith(".py")
        ],
        "required": tuple(dict.fromkeys(f.name for f in functions if f.kind != "variable")),
        "wanted": {module_name(file): names_wanted(key, file) for file in files},
        "ruled": [*ruled, *with_rules],
        "testers": key.testers,
        "forgive": key.forgive,
        "trace": False,
    }


def _parse(
    task: dict[str, Any],
    sandbox: Sandbox,
    pool: GuestPool | None = None,
    meanwhile: Callable[[], None] = lambda: None,
) -> Parsed:
    with ExitStack() as ending:
        guest = ending.enter_context(sandbox.start())
        try:
            guest.send(task)
            meanwhile()
            parsed = from_plain(Parsed, guest.receive(PARSE_SECONDS))
        except (GuestLost, ShapeError):
            raise Unreadable("The files were too large or too tangled to read.") from None
        if pool and parsed.is_contained and len(parsed.code) < LARGE_PROGRAM:
            ending.pop_all()
            pool.keep_unused(guest)
    return parsed


def _imported(parsed: Parsed, main: str, unused: Collection[str]) -> list[Outline]:
    names = [main]
    for name in names:
        imports = [i for part in parsed.outlines[name].parts.values() for i in part.imports]
        imports = [i for i in imports if i not in unused]
        names += [i for i in dict.fromkeys(imports) if i in parsed.outlines and i not in names]
    return [parsed.outlines[name] for name in names]
