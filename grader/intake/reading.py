"""Reads a submission as the engine does, after opening its archives and finding its encodings."""

import posixpath
from collections.abc import Collection
from pathlib import Path

from grader.decoding import decode
from grader.engine.intake.decoding import is_binary, python_text
from grader.engine.intake.names import is_code_name
from grader.engine.intake.submission import Files, Submission, gather, read_submission
from grader.engine.model.record import replace
from grader.intake.names import is_archive


def read_path(path: Path, wanted: Collection[str] = ()) -> Submission:
    """Read a folder, an archive, or a file with the siblings that it needs."""
    siblings = () if is_archive(path.name) and path.is_file() else wanted
    return _with_encodings(read_submission(path, siblings, _unpack), wanted)


def read_files(files: Files, wanted: Collection[str], chosen: str = "") -> Submission:
    """Read files that are already listed, such as one student's part of a download."""
    return _with_encodings(gather(_unpack(files), wanted, chosen), wanted)


def _unpack(files: Files) -> Files:
    if not any(is_archive(name) for name, _ in files):
        return files
    from grader.intake.archives import unpack  # zipfile and tarfile are slow to import

    return unpack(files)


def _with_encodings(submission: Submission, wanted: Collection[str]) -> Submission:
    """Note the encoding of code that Python cannot read, and of the data that code mentions."""
    code = [name for name in submission.files if is_code_name(name, wanted)]
    submission = _noting(submission, code)
    others = [name for name in submission.files if name not in code]
    if not others:
        return submission
    text = "\n".join(map(submission.text, code))
    return _noting(submission, [name for name in others if posixpath.basename(name) in text])


def _noting(submission: Submission, names: list[str]) -> Submission:
    encodings = dict(submission.encodings)
    for name in names:
        if python_text(submission.files[name]) is None:
            text, encoding = decode(submission.files[name])
            if not is_binary(text.replace("\r", "")):
                encodings[name] = encoding
    return replace(submission, encodings=encodings)
