"""Mends a submission's failed functions one after another, helpers first, and proves each fix."""

import re
from collections.abc import Collection, Mapping
from contextlib import closing
from itertools import islice

from grader.engine.demands.demand import Subject
from grader.engine.demands.source import SourceRules
from grader.engine.diagnosis.candidates import Candidate, Edit, Piece, changed_text, text_of
from grader.engine.diagnosis.editor import Editor
from grader.engine.diagnosis.proof import passes, provable_edits
from grader.engine.diagnosis.search import Search
from grader.engine.diagnosis.tryout import Tryout, can_try
from grader.engine.intake.submission import Submission
from grader.engine.intake.survey import Survey
from grader.engine.model.key import Function, Key
from grader.engine.model.observations import Place
from grader.engine.model.record import record, replace
from grader.engine.model.requests import Program
from grader.engine.run.plan import Task, TaskId, required_names
from grader.engine.run.session import Session
from grader.engine.sandbox.launcher import Sandbox

STEPS_FOR_A_FUNCTION = 3_000_000
STEPS_FOR_A_SUBMISSION = 9_000_000
MOST_PROOFS = 3


@record
class Mended:
    """What was found out about one function: a proved fix, or else its classic mistakes."""

    file: str
    edits: tuple[Edit, ...]
    fix: Candidate | None = None


class Mender:
    """Searches for a fix to each failed function of one submission.

    It uses the checks that `key` has. `wrong` are the functions that fail one of those.
    """

    def __init__(
        self,
        key: Key,
        submission: Submission,
        sandbox: Sandbox,
        tasks: Mapping[TaskId, Task],
        wrong: Collection[TaskId],
    ) -> None:
        self._key, self._submission, self._sandbox, self._tasks = key, submission, sandbox, tasks
        self._wrong = set(wrong)
        self._changes: dict[str, dict[Piece, str]] = {}  # by file, of the fixes so far
        self._steps_left = STEPS_FOR_A_SUBMISSION

    def mend(self, name: TaskId, *, fixes: bool, guess: Mended | None = None) -> Mended | None:
        """Diagnose a failed function, seeking a fix if `fixes`. A `guess` is tried first."""
        task = self._tasks[name]
        function, survey = task.function, task.survey
        helpers = [self._tasks[helper].function for helper in task.helpers if helper in self._wrong]
        # An edit could make up for a helper's mistake, so the helper has to be right first.
        has_helpers = all(helper.source and self._key.follow_through for helper in helpers)
        if not survey or not has_helpers or not any(map(can_try, function.checks)):
            return None
        found = survey.find(function.name)
        file = found[0] if found else survey.outlines[0].file
        if guess and guess.fix and self._adopt(name, survey, file, guess.fix):
            return guess
        sources = {helper.name: helper.source for helper in helpers}
        session = Session(
            self._sandbox, _without_try_outs(survey, function), function, "search", sources
        )
        subject = Subject(self._key, function, survey)
        rules = list(filter(None, map(SourceRules.of, function.checks)))
        forbidden = [word for rule in rules for word in rule.forbids]
        earlier = self._changes.get(file, {})
        written = [each.written for each in survey.renamed if each.meant == function.name]
        own_name = [*written, function.name][0] if function.kind in ("function", "class") else ""
        others = required_names(self._key) - {function.name}
        with (
            closing(
                Editor(self._sandbox, survey.texts[file], own_name, others, earlier, forbidden)
            ) as editor,
            closing(Tryout(session, subject, file, earlier)) as tryout,
        ):
            most_edits = provable_edits(function) if fixes else 0
            search = Search(editor, tryout, most_edits)
            allowance = min(STEPS_FOR_A_FUNCTION, self._steps_left) if most_edits else 0
            winners = islice(search.winners(allowance), MOST_PROOFS)
            fix = next((each for each in winners if self._adopt(name, survey, file, each)), None)
            self._steps_left -= tryout.work
            return Mended(file, fix.edits, fix) if fix else Mended(file, tuple(search.classics()))

    def _adopt(self, name: TaskId, survey: Survey, file: str, fix: Candidate) -> bool:
        """Keep a fix if the function then passes, and so does all that passed and uses the code."""
        changes = self._changes | {file: self._changes.get(file, {}) | fix.changes}
        texts = {each: changed_text(survey.texts[each], changes[each]) for each in changes}
        patched = replace(
            self._submission,
            files=self._submission.files | {each: text.encode() for each, text in texts.items()},
            encodings=self._submission.encodings | dict.fromkeys(texts, "utf-8"),
        )
        touched = {_defined_by(text_of(piece, survey.texts[file])) for piece in fix.changes}
        users = [
            other
            for other, task in self._tasks.items()
            if task.survey and other not in self._wrong
            if touched.intersection(task.survey.reach(task.function.name))
        ]
        if not passes(self._key, patched, self._sandbox, self._tasks, name, users):
            return False
        self._changes = changes
        self._wrong.discard(name)
        return True


def _without_try_outs(survey: Survey, function: Function) -> Program:
    """Leave out the top-level lines that call the function, as they would call every candidate."""
    places = (survey.location(step.file, step.line) for step in survey.steps)
    calls = [Place(at.file, at.line) for at in places if at and f"{function.name}(" in at.source]
    return replace(survey.program, skipped=(*survey.program.skipped, *calls))


def _defined_by(piece: str) -> str:
    found = re.search(r"(?m)^(?:def +|class +)?(\w+)", piece)
    return found[1] if found else ""
