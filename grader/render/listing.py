"""A student's files as a page shows them, and the line that each failure points at."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from markupsafe import Markup

from grader.engine.intake.locating import locate, module_name
from grader.engine.intake.submission import Submission
from grader.engine.model.key import Key
from grader.engine.model.report import Location, Report
from grader.engine.text.findings import Finding, outline
from grader.engine.text.visible import shortened, visible
from grader.render.highlighting import highlighted
from grader.render.staff_notes import Comment

MAX_LISTED_LINES = 3000
MAX_LISTED_LINE_LENGTH = 400
_DEFINITION = re.compile(r"(?:def|class)[ \t]+(\w+)")
_COMMENT = Markup('<p class="comment">{}</p>')  # which escapes what it is given

Homes = Mapping[str, Sequence[str]]  # by exercise id, the files in which it was looked for


@dataclass(frozen=True)
class Listing:
    """One file."""

    anchor: str
    lines: tuple[str, ...]
    left_out: int
    marked: frozenset[int] = frozenset()
    comments: Mapping[int, Sequence[str]] = field(default_factory=dict)  # by line

    @property
    def html(self) -> Markup:
        """The lines as list items, coloured, and with their comments. A template is far slower."""
        items = []
        for number, line in enumerate(highlighted(self.lines), 1):
            flag = ' class="flagged"' if number in self.marked else ""
            said = "".join(_COMMENT.format(visible(text)) for text in self.comments.get(number, ()))
            items.append(
                f'<li id="{self.anchor}-{number}" data-line="{number}"{flag}>{line}{said}</li>'
            )
        return Markup("\n".join(items))

    def definition(self, function: str) -> int:
        """Return the line of the definition that Python keeps, which is the last, or else 0."""
        defined = {
            match[1]: number
            for number, line in enumerate(self.lines, 1)
            if (match := _DEFINITION.match(line))
        }
        misspelt = {_loosely(name): number for name, number in defined.items()}
        return defined.get(function) or misspelt.get(_loosely(function), 0)


@dataclass(frozen=True)
class CodeView:
    """The listings of one student's files, by name."""

    listings: Mapping[str, Listing]
    homes: Homes

    def anchor(self, file: str, line: int) -> str:
        """Return the id of that line on the page, or "" if it is not listed."""
        listing = self.listings.get(file)
        return f"{listing.anchor}-{line}" if listing and 1 <= line <= len(listing.lines) else ""

    def place_of(self, finding: Finding) -> Location | None:
        """Return the line that failed, or else where the function or the program starts."""
        check = finding.check
        if check.evidence and check.evidence.location:
            return check.evidence.location
        homes = self.homes.get(finding.exercise.id, ())
        files = [name for name in homes or self.listings if name in self.listings]
        places = [
            Location(name, line)
            for name in files
            if (line := self.listings[name].definition(check.function))
        ]
        if not places and check.function.endswith((".py", ".ipynb")):
            places = [Location(name, 1) for name in files]
        # Without `homes`, nothing says which of two files was graded.
        return places[0] if places and (homes or len(places) == 1) else None


def code_view(
    sources: Mapping[str, str],
    report: Report | None = None,
    comments: Sequence[Comment] = (),
    *,
    homes: Homes | None = None,
    marked: Mapping[str, Collection[int]] | None = None,
    prefix: str = "file",
) -> CodeView:
    """List `sources`, which maps file names to their text.

    The lines that the report points at are marked, and so are those in `marked`. Two views on
    one page need different prefixes for their ids.
    """
    plain = {
        name: _listing(f"{prefix}{index}", text, [c for c in comments if c.file == name])
        for index, (name, text) in enumerate(sources.items(), 1)
    }
    view = CodeView(plain, homes or {})
    lines = {name: set((marked or {}).get(name, ())) for name in sources}
    if report:
        plan = outline(report)
        places = [view.place_of(finding) for finding in (*plan.reviews, *plan.failures)]
        for place in (*places, *(note.location for note in plan.notes)):
            if place and place.file in lines:
                lines[place.file].add(place.line)
    listings = {name: replace(plain[name], marked=frozenset(lines[name])) for name in sources}
    return replace(view, listings=listings)


def homes_of(key: Key, submission: Submission) -> Homes:
    """Return, for each exercise, the student's files that stood for those that it names."""
    modules = locate(key, submission).modules
    return {
        exercise.id: [modules[m].file for m in map(module_name, exercise.files) if m in modules]
        for exercise in key.exercises
    }


def source_lines(text: str) -> list[str]:
    """Split text as Python numbers it. `splitlines` would also break at form feeds."""
    return re.split(r"\r\n?|\n", text.removeprefix("\ufeff").rstrip("\r\n"))


def _listing(anchor: str, text: str, comments: Sequence[Comment]) -> Listing:
    lines = source_lines(text)
    cut = (shortened(line, MAX_LISTED_LINE_LENGTH) for line in lines[:MAX_LISTED_LINES])
    kept = tuple(visible("\n".join(cut)).split("\n"))
    by_line = defaultdict(list)
    for comment in comments:
        by_line[comment.line].append(comment.text)
    return Listing(anchor, kept, len(lines) - len(kept), comments=dict(by_line))


def _loosely(name: str) -> str:
    return name.replace("_", "").casefold()
