"""Works out which of a submission's files is which."""

import posixpath
import re
import sys
from collections.abc import Collection, Sequence

from grader.engine.intake.choosing import candidates, definitions
from grader.engine.intake.decoding import is_document, python_text
from grader.engine.intake.names import resembles
from grader.engine.intake.notebook import damage
from grader.engine.intake.submission import LEFT_OUT, Submission
from grader.engine.model.key import Exercise, Key
from grader.engine.model.record import record

# The guest has these loaded and rigged, so a file of the same name can never stand in for one.
RIGGED = frozenset({"builtins", "io", "os", "random", "secrets", "sys", "time"})


@record
class Source:
    """One module's code, and the file that it came from."""

    file: str
    text: str


@record
class Located:
    """A submission's files, sorted into modules and data."""

    modules: dict[str, Source]  # a file that the spec names is under that name's module
    data: dict[str, str]  # other files that the code mentions
    doubts: dict[str, str]  # by the spec's file name: why a person must choose
    notes: tuple[str, ...]


def module_name(file: str) -> str:
    """Return the name under which a file is imported."""
    return (
        file.removesuffix(".py").removesuffix(".ipynb").removesuffix("/__init__").replace("/", ".")
    )


def locate(key: Key, submission: Submission, chosen: Sequence[Exercise] = ()) -> Located:
    """Find the file for each name in the spec, and the modules and data beside it.

    Where only `chosen` exercises are graded, a file that they do without is not missed.
    """
    notes = list(submission.notes)
    doubts: dict[str, str] = {}
    found: dict[str, str] = {}
    for wanted in key.files:
        names = candidates(key, submission, wanted)
        if len({submission.files[name] for name in names}) > 1:
            doubts[wanted] = f"It is not clear which file to grade as {wanted}: {', '.join(names)}."
        elif names and (obstacle := _obstacle(submission, names[0])):
            doubts[wanted] = obstacle
        elif names:
            found[wanted] = names[0]
        elif left_out := [note for note in submission.notes if _is_about(note, wanted)]:
            doubts[wanted] = left_out[0]
    main = key.files[0]
    if not found and not doubts:
        holds = ", ".join(list(submission.files)[:5]) or "nothing that could be read"
        doubt = f"There is no {main} to grade. The submission holds {holds}."
        doubts = dict.fromkeys(key.files, doubt)
    elif (
        main not in found
        and main not in doubts
        and _is_missed(main, chosen or key.exercises, found)
    ):
        notes.append(f"{main} was not handed in.")
    modules = {}
    for wanted, name in found.items():
        text = submission.code(name)
        notes += _remarks(key, submission, wanted, name, text)
        modules[module_name(wanted)] = Source(name, text)
    code = "\n".join(source.text for source in modules.values())
    beside = _beside(submission, found)
    reserved = {*map(module_name, key.files), *key.testers}
    for name, relative in beside.items():
        module = module_name(relative)
        if name.endswith(".py") and module not in reserved:
            source = Source(name, submission.text(name))
            if module not in sys.stdlib_module_names or _is_meant(module, source, code):
                modules[module] = source
            else:
                notes.append(f"{name} was ignored: it would hide Python's own {module}. Rename it.")
    data = {
        relative: submission.text(name)
        for name, relative in beside.items()
        if any(_may_open(source.text, name) for source in modules.values())
    }
    for name, text in key.provided.items():
        if name.endswith(".py"):
            modules[module_name(name)] = Source(f"<provided {name}>", text)
        else:
            data[name] = text
    return Located(modules, data, doubts, tuple(dict.fromkeys((*notes, *doubts.values()))))


def _may_open(code: str, name: str) -> bool:
    """Say whether the code names the file, or a part from which it may put the name together."""
    base = posixpath.basename(name)
    if name.endswith(".py"):
        return f'{base}"' in code or f"{base}'" in code
    ending = re.escape(posixpath.splitext(base)[1] or base)
    put_together = rf"""(?:["'}}*]|%s){ending}["']|\b(?:listdir|iterdir|scandir)\b"""
    return base in code or bool(re.search(put_together, code))


def _obstacle(submission: Submission, name: str) -> str:
    """Return why a file cannot be run as Python at all, if it cannot."""
    if name not in submission.encodings and python_text(submission.files[name]) is None:
        return f"Python cannot run {name}: it is not UTF-8 text. Save it so from a code editor."
    if flaw := damage(name, submission.text(name)):
        advice = "Save or download it again from Jupyter or Colab."
        return f"{name} is a damaged notebook: {flaw}. {advice}"
    if is_document(submission.code(name)):
        return f"Python cannot run {name}: it is a document, not code."
    return ""


def _is_missed(file: str, exercises: Sequence[Exercise], found: Collection[str]) -> bool:
    homeless = (e for e in exercises if not any(each in found for each in e.files))
    return any(file in exercise.files for exercise in homeless)


def _is_about(note: str, wanted: str) -> bool:
    name, left_out, _ = note.partition(LEFT_OUT)
    return bool(left_out) and resembles(posixpath.basename(name), wanted)


def _remarks(key: Key, submission: Submission, wanted: str, name: str, text: str) -> list[str]:
    remarks = []
    if module_name(posixpath.basename(name)) != module_name(wanted):  # either kind will do
        remarks.append(f"{name} was graded as {wanted}. Hand it in under that exact name.")
    elif copies := [
        other
        for other, data in submission.files.items()
        if resembles(posixpath.basename(other), wanted)
        and other not in key.files
        and data != submission.files[name]
    ]:
        remarks.append(f"{name} was graded, and not {', '.join(copies)}.")
    if not text.strip():
        remarks.append(f"{name} is empty.")
    elif encoding := submission.encodings.get(name):
        remarks.append(f"{name} is saved as {encoding}, which Python may refuse. Save it as UTF-8.")
    return remarks


def _beside(submission: Submission, found: dict[str, str]) -> dict[str, str]:
    """Map the other files under the first found one's folder to their paths from there."""
    folder = next((posixpath.dirname(name) for name in found.values()), "")
    prefix = f"{folder}/" if folder else ""
    return {
        name: name.removeprefix(prefix)
        for name in submission.files
        if name.startswith(prefix) and name not in found.values()
    }


def _is_meant(module: str, source: Source, code: str) -> bool:
    """Say whether the code means this file, and not the standard module of the same name.

    It does only if it uses something that the file defines.
    """
    used = set(re.findall(r"\w+", code)) - definitions(code)
    return module not in RIGGED and bool(definitions(source.text) & used)
