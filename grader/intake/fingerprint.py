"""Hashes that name things by their contents, such as the code that a decision was made on."""

import hashlib

from grader.engine.intake.submission import Submission


def hash_of(value: object) -> str:
    """Return a hash of the value's `repr`, which must be the same in every process."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()


def code_fingerprint(submission: Submission) -> str:
    """Return a hash of a submission's code, or of all its files if none is code.

    File names, encodings, line endings and a notebook's saved output do not count, so uploading
    the same work again changes nothing. Without any files it is empty.
    """
    names = [name for name in submission.files if submission.is_code(name)]
    code = [submission.code(name).rstrip().encode(errors="replace") for name in names]
    digests = {hashlib.sha256(data).digest() for data in code or submission.files.values()}
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()[:16] if digests else ""
