"""Picks the file to grade under each name that the spec asks for."""

import posixpath
import re

from grader.engine.intake.names import resembles
from grader.engine.intake.notebook import is_notebook
from grader.engine.intake.submission import Submission
from grader.engine.model.key import Key

# Untrusted code is parsed only in a guest, so here it is merely skimmed.
DEFINITION = re.compile(r"^(?:def|class)[ \t]+(\w+)(.*(?:\n(?:[ \t].*)?$)*)", re.MULTILINE)
REMARK = re.compile(r"""("{3}|'{3}).*?\1|#[^\n]*""", re.DOTALL)
VARIABLE = re.compile(r"^(\w+)[ \t]*=(?!=)", re.MULTILINE)
BLANK = re.compile(r"^(\w+)[ \t]*=[ \t]*\.\.\.[ \t]*(?:#|$)", re.MULTILINE)  # as in a template
STUB = re.compile(r"[^\n]*:(?:\s+(?:pass|\.\.\.))*\s*")


def candidates(key: Key, submission: Submission, wanted: str) -> list[str]:
    """Return the files that fit `wanted` best. Where several differ, a person has to choose."""
    others = [name for name in key.files if name != wanted]
    is_main = wanted == key.files[0]
    chosen = submission.chosen
    fits_another = chosen != wanted and any(resembles(chosen, name) for name in others)
    if chosen in submission.files and not fits_another and (is_main or resembles(chosen, wanted)):
        return [chosen]
    taken = {*others, *key.provided, *(f"{name}.py" for name in key.testers)}
    free = {n: base for n in submission.files if (base := posixpath.basename(n)) not in taken}
    exact = _shallowest([name for name, base in free.items() if base == wanted])
    # Either kind of file may be handed in for either kind of assignment.
    kinds = [posixpath.splitext(wanted)[0] + suffix for suffix in (".py", ".ipynb")]
    exact = exact or _shallowest([name for name, base in free.items() if base in kinds])
    if not key.forgive:
        return exact
    alike = [name for name, base in free.items() if resembles(base, wanted)]
    best = exact or _shallowest(alike)
    if best and len(best) == len(free):
        return best
    work = {name: written(submission, name) & required(key, wanted) for name in free}
    done = set[str]().union(*(work[name] for name in best))
    if done:  # a copy with more in it may be the one that was meant
        return best + [name for name in alike if work[name] > done]
    # There is no such file, or it is the untouched template: look for the work itself.
    claimed = [name for name, base in free.items() if any(resembles(base, o) for o in others)]
    pool = [name for name in free if name not in claimed and work[name]]
    if not is_main:
        main = candidates(key, submission, key.files[0])
        is_in_main = any(written(submission, name) & required(key, wanted) for name in main)
        pool = [n for n in pool if n not in main and (n in alike or not is_in_main)]
    most = max((len(work[name]) for name in pool), default=0)
    found = _shallowest([name for name in pool if len(work[name]) == most]) or best
    # Jupyter names a notebook Untitled, and work in one need not define anything.
    notebooks = [name for name in free if name not in claimed and _is_notebook(submission, name)]
    return found or (_shallowest(notebooks) if is_main else [])


def _is_notebook(submission: Submission, name: str) -> bool:
    return submission.is_code(name) and is_notebook(submission.text(name))


def _shallowest(names: list[str]) -> list[str]:
    depth = min((name.count("/") for name in names), default=0)
    return [name for name in names if name.count("/") == depth]


def required(key: Key, wanted: str) -> set[str]:
    """Return the names that a file should define; of a second file, those not in the main one."""

    def names(file: str) -> set[str]:
        return {f.name for e in key.exercises if e.files[0] == file for f in e.functions}

    return names(wanted) if wanted == key.files[0] else names(wanted) - names(key.files[0])


def written(submission: Submission, name: str) -> set[str]:
    """Return the functions, classes and variables that are written in one of the files."""
    may_be_code = submission.is_code(name) or name.lower().endswith(".txt")
    code = submission.code(name) if may_be_code else ""
    return definitions(code) | set(VARIABLE.findall(code)) - set(BLANK.findall(code))


def definitions(text: str) -> set[str]:
    """Return the top-level functions and classes that are more than stubs."""
    found = DEFINITION.findall(text)
    return {name for name, body in found if not STUB.fullmatch(REMARK.sub("", body))}
