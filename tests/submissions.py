"""Invented, model-labelled Homework 8 submissions, built in memory.

Each folder in ``fixtures/hw8/styles`` is a complete, correct submission. ``right.yaml``,
``wrong.yaml`` and ``rough.yaml`` list variations on them. An entry has these keys, and its changes
are applied in this order:

name      Unique, in kebab-case.
style     The folder to start from.
file      The file to change; ``assign8.py`` by default.
edit      ``[old, new, old, new, ...]``. Each old text must occur exactly once.
define    Source of functions that replace those of the same name, or are added. It need not
          compile.
before    Text put at the top of the file.
after     Text put at the end of the file.
newline   The file's line ending.
encoding  The file's encoding.
rename    The name the file is handed in under. It replaces any file of that name.
beside    ``{file name: text}``, further files.
loses     The ``exercise.function`` names that must lose points. All others get full marks.

A simulation that a submission does not attempt (see ``has_tennis`` and ``has_racquetball``) is not
labelled. One that it attempts is labelled even when the other is the one that counts.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import yaml

Kind = Literal["right", "wrong", "rough"]

ROOT = Path(__file__).parent / "fixtures" / "hw8"
STYLES = ROOT / "styles"
KINDS: tuple[Kind, ...] = ("right", "wrong", "rough")

# A top-level function: its header and the indented lines below it. The source need not parse.
_FUNCTION = re.compile(r"^def (\w+).*\n(?:\n*[ \t].*\n)*", re.MULTILINE)
_DEF = re.compile(r"^def (\w+)", re.MULTILINE)
_MAIN_GUARD = re.compile(r"^if __name__ ==", re.MULTILINE)


@dataclass(frozen=True)
class Fixture:
    """One submission, and the functions in it that must lose points."""

    name: str
    kind: Kind
    style: str
    loses: frozenset[str] = frozenset()
    file: str = "assign8.py"
    edit: tuple[tuple[str, str], ...] = ()
    define: str = ""
    before: str = ""
    after: str = ""
    newline: str = "\n"
    encoding: str = "utf-8"
    rename: str | None = None
    beside: tuple[tuple[str, str], ...] = ()

    @property
    def has_racquetball(self) -> bool:
        """Whether the submission attempts racquetball, in either file."""
        return (STYLES / self.style / "rball.py").exists() or "rball.py" in dict(self.beside)

    @property
    def has_tennis(self) -> bool:
        """False when racquetball has taken tennis's place in ``assign8.py``."""
        return (self.file, self.rename) != ("rball.py", "assign8.py")


def files_of(fixture: Fixture) -> dict[str, bytes]:
    """Return the files that the student hands in, by name."""
    sources = {
        path.name: path.read_text(encoding="utf-8")
        for path in sorted((STYLES / fixture.style).glob("*.py"))
    }
    source = sources.pop(fixture.file)
    for old, new in fixture.edit:
        if (count := source.count(old)) != 1:
            raise ValueError(f"{fixture.name}: {old!r} occurs {count} times, not once")
        source = source.replace(old, new)
    source = fixture.before + _define(source, fixture.define) + fixture.after

    files = {name: text.encode() for name, text in (*sources.items(), *fixture.beside)}
    source = source.replace("\n", fixture.newline)
    files[fixture.rename or fixture.file] = source.encode(fixture.encoding)
    return files


def _define(source: str, definitions: str) -> str:
    """Replace functions in place, and add new ones ahead of the main guard."""
    preamble, *chunks = re.split(r"^(?=def )", definitions, flags=re.MULTILINE)
    if preamble.strip():
        raise ValueError(f"define must start with a function, not {preamble!r}")
    texts = {_DEF.findall(chunk)[0]: chunk.rstrip("\n") + "\n" for chunk in chunks}
    source = _FUNCTION.sub(lambda found: texts.pop(found[1], found[0]), source)
    guard = _MAIN_GUARD.search(source)
    end = guard.start() if guard else len(source)
    return source[:end] + "".join(f"\n{text}\n" for text in texts.values()) + source[end:]


def _fixture(kind: Kind, entry: dict[str, Any]) -> Fixture:
    edit = entry.get("edit", [])
    frozen = {
        "loses": frozenset(entry.get("loses", [])),
        "edit": tuple(zip(edit[::2], edit[1::2], strict=True)),
        "beside": tuple(entry.get("beside", {}).items()),
    }
    return Fixture(kind=kind, **(entry | frozen))


def _load() -> list[Fixture]:
    styles = sorted(path.parent.name for path in STYLES.glob("*/assign8.py"))
    fixtures = [Fixture(name=style, kind="right", style=style) for style in styles]
    for kind in KINDS:
        entries = yaml.safe_load((ROOT / f"{kind}.yaml").read_text(encoding="utf-8"))
        fixtures += [_fixture(kind, entry) for entry in entries]
    return fixtures


FIXTURES = _load()
