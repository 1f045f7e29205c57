"""Reads one student's entries into a submission, and says what is doubtful about the files."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.batch.download.handin import Handin
from grader.engine.errors import GraderError
from grader.engine.intake.choosing import (
    BLANK,
    DEFINITION,
    REMARK,
    candidates,
    definitions,
    required,
    written,
)
from grader.engine.intake.names import CODE_SUFFIX, is_code_name, resembling
from grader.engine.intake.submission import LEFT_OUT, MAX_FILES, Submission
from grader.engine.model.key import Key
from grader.engine.text.visible import shortened
from grader.intake.names import COPY_MARK, VERSION_MARK, is_archive
from grader.intake.reading import read_files


@dataclass(frozen=True)
class Collected:
    """One student's files, with the reasons why a person must look at them."""

    submission: Submission
    doubts: tuple[str, ...] = ()
    problem: str = ""  # why nothing can fairly be graded


def collect(handin: Handin, key: Key) -> Collected:
    """Read a handin, opening its archives."""
    try:
        for name, entry in handin.files:
            if entry.kind == "refused":
                raise GraderError(f"{shortened(name, 120)} {entry.problem}")
        submission = read_files(list(handin.files), key.files, handin.chosen)
    except GraderError as error:
        return Collected(Submission({}), problem=f"{str(error).removesuffix('.')}.")
    code = [name for name in submission.files if submission.is_code(name, key.files)]
    if not code:
        return Collected(submission, problem=_nothing_to_grade(handin, submission))
    fitting = {wanted: candidates(key, submission, wanted) for wanted in key.files}
    doubts = [*handin.doubts, *_left_out(submission, key, code, all(fitting.values()))]
    for wanted, names in fitting.items():
        if not names and resembling(handin.earlier, wanted):
            doubts.append(f"An earlier attempt has {wanted}, but the latest does not.")
        others = [name for name in code if not any(name in each for each in fitting.values())]
        if names and (rivals := list(_rivals(submission, key, wanted, names[0], others))):
            doubts.append(f"There are different versions of {wanted}: {_some([*names, *rivals])}.")
    return Collected(submission, tuple(dict.fromkeys(doubts)))


def _left_out(submission: Submission, key: Key, code: list[str], complete: bool) -> Iterator[str]:
    """Yield the notes on unread files that may have held work."""
    for note in submission.notes:
        name, is_about_one, _ = note.partition(LEFT_OUT)
        if not is_about_one:  # there were too many, and code is read first
            if len(code) == MAX_FILES:
                yield note
        elif not complete if is_archive(name) else is_code_name(name, key.files):
            yield note


def _rivals(
    submission: Submission, key: Key, wanted: str, graded: str, others: Sequence[str]
) -> Iterator[str]:
    """Yield the other versions of the graded file. An untouched template is not one."""
    if not others:
        return
    asked = required(key, wanted)
    done = written(submission, graded) & asked
    stems = "|".join(re.escape(_bare_stem(name)) for name in (wanted, graded))
    statements = _statements(submission.code(graded))
    for name in others:
        code, own = submission.code(name), written(submission, name)
        if posixpath.basename(name) in key.provided or _statements(code) in (statements, []):
            continue
        has_stubs = DEFINITION.search(code) or BLANK.search(code)
        is_template = has_stubs and not definitions(code) and not own & asked
        is_namesake = re.fullmatch(stems, _bare_stem(name)) and not is_template
        shared = own & done
        if is_namesake or (2 * len(shared) > len(done) and shared != {"main"}):
            yield name


def _bare_stem(path: str) -> str:
    ending = rf"(-\d)?({VERSION_MARK})?({COPY_MARK})?({CODE_SUFFIX})?$"
    return re.sub(ending, "", posixpath.basename(path).lower(), count=1)


def _statements(code: str) -> list[str]:
    """Return the lines of code, so that a notebook and the script saved from it are alike."""
    remarks = {match[0] for match in REMARK.finditer(code) if match[0].startswith("#")}
    lines = (line.rstrip() for line in code.split("\n"))
    return [line for line in lines if line and line.lstrip() not in remarks]


def _nothing_to_grade(handin: Handin, submission: Submission) -> str:
    found = f"No Python file among {_some(list(submission.files))}." if submission.files else ""
    reason = " ".join(filter(None, [found, *submission.notes[:3]])) or "No files were handed in."
    return reason + (f" An earlier attempt has {_some(handin.earlier)}." if handin.earlier else "")


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
