"""Reads and rehearses a submission once, before any check, to learn what is in it."""

from collections.abc import Collection
from dataclasses import field, replace
from typing import Any, Literal

from grader.engine.intake.locating import Located, module_name
from grader.engine.intake.packages import load_packages
from grader.engine.model.key import Key
from grader.engine.model.observations import Place
from grader.engine.model.plain import ShapeError, from_plain
from grader.engine.model.record import record
from grader.engine.model.report import Location
from grader.engine.model.requests import Program, Request
from grader.engine.run.exchange import message_for
from grader.engine.sandbox.channel import GuestLost
from grader.engine.sandbox.launcher import Sandbox

PARSE_SECONDS = 10.0
TOP_LEVEL_SECONDS = 1.0
MOST_RESTARTS = 6
MOST_STEPS = 5000


class Unreadable(Exception):
    """The submission could not even be looked at, so a person has to."""


@record
class Loop:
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


@record
class Fault:
    kind: str
    message: str
    line: int
    name: str  # of the definition that it spoils, if any


@record
class Outline:
    file: str
    parts: dict[str, Part]
    faults: tuple[Fault, ...]


@record
class Usage:
    """The constructs and names that a function uses, for `needs` and `forbids`."""

    surely: tuple[str, ...] = ()
    perhaps: tuple[str, ...] = ()


@record
class Parsed:
    outlines: dict[str, Outline]  # by module
    code: str
    usage: dict[str, dict[str, Usage]]  # by module, then function


@record
class Step:
    """What one top-level statement did."""

    file: str
    line: int
    outcome: Literal["started", "ran", "error", "input", "limit", "exit", "replaced"]
    detail: str = ""
    needless: bool = False  # it sets nothing up, so the checks leave it out


@record
class _Progress:
    step: Step | None = None
    defined: tuple[str, ...] | None = None


@record
class Survey:
    """One of the files that the spec names, with the student's modules that it imports."""

    program: Program
    outlines: tuple[Outline, ...]  # its own first
    texts: dict[str, str]  # by file
    defined: frozenset[str] = frozenset()
    steps: tuple[Step, ...] = field(default=())
    usage: dict[str, Usage] = field(default_factory=dict)

    def location(self, file: str, line: int) -> Location | None:
        lines = self.texts.get(file, "").split("\n")
        known = file in self.texts and 0 < line <= len(lines)
        return Location(file, line, lines[line - 1][:300]) if known else None

    def find(self, name: str) -> tuple[str, Part] | None:
        """The file and part that define `name`."""
        return next(((o.file, o.parts[name]) for o in self.outlines if name in o.parts), None)

    def reach(self, name: str) -> list[str]:
        """`name`, and every name that it uses, directly or through the student's other code."""
        names = [name]
        for used in names:
            found = self.find(used)
            sources = (n for o in self.outlines for n in o.parts[""].aliases.get(used, ()))
            others = found[1].names if found else dict.fromkeys(sources)
            names += [other for other in others if other not in names]
        return names


def survey(
    key: Key, located: Located, sandbox: Sandbox, ruled: Collection[str] = ()
) -> dict[str, Survey]:
    """A survey for each of the spec's files that was handed in.

    Usage is listed for the functions that have rules on their source, in the key or `ruled`.
    """
    load_packages(key.packages, sandbox)
    files = [file for file in key.files if module_name(file) in located.modules]
    if not files:
        return {}
    functions = [function for exercise in key.exercises for function in exercise.functions]
    imported = {file for e in key.exercises for file in e.files if file != e.functions[0].name}
    required = tuple(dict.fromkeys(function.name for function in functions))
    ruled = [*ruled, *(f.name for f in functions if any("source" in c.demands for c in f.checks))]
    rules = {"wanted": ruled, "ignored": key.testers, "required": required}
    # A check or a reference helper may import a provided module that the student did not.
    mains = [module_name(file) for file in (*files, *key.provided) if file.endswith(".py")]
    parsed = _parse(located, mains, rules, sandbox)
    modules = {name: outline.file for name, outline in parsed.outlines.items()}
    texts = {s.file: s.text for s in located.modules.values() if not s.file.startswith("<")}
    surveys = {}
    for file in files:
        main = module_name(file)
        program = Program(parsed.code, modules, main, required, key.testers, located.data)
        outlines = tuple(o for o in _imported(parsed, main) if o.file in texts)
        unrun = Survey(program, outlines, texts, usage=parsed.usage.get(main, {}))
        surveys[file] = _rehearse(unrun, sandbox) if file in imported else unrun
    return surveys


def _parse(located: Located, mains: list[str], rules: dict[str, Any], sandbox: Sandbox) -> Parsed:
    sources = {name: vars(source) for name, source in located.modules.items()}
    try:
        with sandbox.start() as guest:
            guest.send({"task": "parse", "sources": sources, "mains": mains, "rules": rules})
            return from_plain(Parsed, guest.receive(PARSE_SECONDS))
    except (GuestLost, ShapeError):
        raise Unreadable("The files were too large or too tangled to read.") from None


def _imported(parsed: Parsed, main: str) -> list[Outline]:
    names = [main]
    for name in names:
        imports = [i for part in parsed.outlines[name].parts.values() for i in part.imports]
        names += [i for i in dict.fromkeys(imports) if i in parsed.outlines and i not in names]
    return [parsed.outlines[name] for name in names]


def _rehearse(unrun: Survey, sandbox: Sandbox) -> Survey:
    """Import the file. A statement that takes the process down is left out of the next try."""
    fatal: list[Step] = []
    for _ in range(MOST_RESTARTS):
        program = replace(unrun.program, skipped=_places(fatal))
        steps, defined = _import(program, sandbox)
        if defined is not None:
            steps = [*fatal, *(step for step in steps if step.outcome != "started")]
            program = replace(program, skipped=_places([s for s in steps if s.needless]))
            return replace(unrun, program=program, defined=frozenset(defined), steps=tuple(steps))
        if not steps:
            break
        fatal.append(replace(steps[-1], outcome="limit", needless=True))
    raise Unreadable(f"{unrun.outlines[0].file} could not be imported, even in part.")


def _import(program: Program, sandbox: Sandbox) -> tuple[list[Step], tuple[str, ...] | None]:
    request = Request(program, "top level", seconds=TOP_LEVEL_SECONDS)
    steps: list[Step] = []
    with sandbox.start() as guest:
        guest.send({"task": "rehearse", "request": message_for(request)})
        while len(steps) < MOST_STEPS:
            try:
                progress = from_plain(_Progress, guest.receive(request.seconds))
            except GuestLost as lost:
                if lost.reason == "stalled":
                    raise Unreadable("Importing the file waited for too long.") from None
                break
            except ShapeError:
                break
            if progress.step is None:
                return steps, progress.defined
            steps.append(progress.step)
    return steps, None


def _places(steps: list[Step]) -> tuple[Place, ...]:
    return tuple(Place(step.file, step.line) for step in steps)
