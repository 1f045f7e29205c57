"""Writes fixes as diffs that `patch` applies to the very bytes that were handed in."""

import re
from difflib import SequenceMatcher, unified_diff

MARK = "\ufeff"
NO_NEWLINE = "\n\\ No newline at end of file\n"
# As `patch` and Python each see lines: for `patch`, a lone carriage return ends none.
PATCH_LINE = re.compile(r"[^\n]*\n|[^\n]+")
PYTHON_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
NOT_UTF8 = re.compile("[\udc80-\udcff]")


class Patcher:
    """Makes one file's diffs, each against the file as the earlier ones leave it."""

    def __init__(self, name: str, data: bytes, text: str) -> None:
        """`text` is the code that was read from `data`."""
        self._name = name
        self._original = self._saved = data.decode("utf-8", "surrogateescape")
        self._text = text

    def diff(self, text: str) -> str:
        """Return the diff that makes the code `text`, or "" if no diff in UTF-8 can.

        None can for a notebook, for UTF-16, or for a changed line in another encoding.
        """
        saved = _saved_like(self._saved, self._text, text)
        diffs = [self._unified(saved, context) for context in (3, 2, 1, 0)] if saved else []
        diffs = [diff for diff in diffs if not NOT_UTF8.search(diff)]
        if not diffs:
            return ""
        self._saved, self._text = saved, text
        # With less context where another fix is near, it applies by itself too.
        return next((diff for diff in diffs if self._fits_original(diff)), diffs[0])

    def _unified(self, saved: str, context: int) -> str:
        # A tab ends the name, which may have spaces in it.
        name = self._name + ("\t" if " " in self._name else "")
        old, new = PATCH_LINE.findall(self._saved), PATCH_LINE.findall(saved)
        lines = unified_diff(old, new, name, name, n=context)
        return "".join(line if line.endswith("\n") else line + NO_NEWLINE for line in lines)

    def _fits_original(self, diff: str) -> bool:
        hunks = re.split(r"(?m)^@@.*\n", diff.replace(NO_NEWLINE, "\n"))[1:]
        olds = ("".join(n[1:] for n in PATCH_LINE.findall(hunk) if n[0] != "+") for hunk in hunks)
        return all(old in self._original + "\n" for old in olds)


def _saved_like(saved: str, old: str, new: str) -> str:
    """Return `new` as `saved` holds `old`: with its line endings, and unchanged lines' bytes."""
    mark = MARK if saved.startswith(MARK) else ""
    kept = PYTHON_LINE.findall(saved.removeprefix(mark))
    before, after = PATCH_LINE.findall(old), PATCH_LINE.findall(new)
    if list(map(_ascii_part, kept)) != list(map(_ascii_part, before)):
        return ""
    endings = re.findall(r"\r\n|\r|\n", saved) or ["\n"]
    lines = []
    for tag, start, end, new_start, new_end in SequenceMatcher(
        None, before, after, False
    ).get_opcodes():
        ending = endings[min(start, len(endings) - 1)]
        changed = [line.replace("\n", ending) for line in after[new_start:new_end]]
        lines += kept[start:end] if tag == "equal" else changed
    return mark + "".join(lines)


def _ascii_part(line: str) -> bytes:
    return line.rstrip("\r\n").encode("ascii", "ignore")
