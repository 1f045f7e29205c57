"""Takes a download into the store, and decides whose earlier work stays."""

from collections.abc import Sequence
from dataclasses import replace

from grader.batch.download.collect import collect
from grader.batch.download.handin import Handin, Person, in_class_order, name_key
from grader.batch.run.last_run import LastRun
from grader.batch.run.store import Store
from grader.batch.run.work import Work
from grader.engine.errors import GraderError
from grader.engine.model.key import Key
from grader.intake.fingerprint import code_fingerprint

LOST_FILES = "The stored copy of this work is damaged; give its download again with --add."


def earlier_work(store: Store, last: LastRun, everyone: bool) -> dict[str, Work]:
    """Return the work that stays unless a download replaces it: everyone's, or what was added."""
    stored = store.work()
    if everyone and (last.lost or (last.grades and not stored)):
        raise GraderError(
            "the output folder has no copy of the earlier work, being damaged or from release 1.0; "
            "run once with the first download and without --add"
        )
    students = {*last.grades, *stored} if everyone else last.added
    kept = {}
    for student in students:
        if student in stored:
            kept[student] = stored[student]
        elif store.damaged or student in last.added:
            kept[student] = Work(Person(student), problem=LOST_FILES, added=student in last.added)
    return kept


def receive(
    handins: Sequence[Handin], earlier: dict[str, Work], adding: bool, key: Key, store: Store
) -> list[Work]:
    """Read and store each handin, one at a time. Return the whole class's work, in order."""
    work = dict(earlier)
    for handin in handins:
        old = earlier.get(handin.person.id)
        if old:
            handin = replace(handin, earlier=(*handin.earlier, *old.manifest.files))
        collected = collect(handin, key)
        new = Work(
            handin.person,
            store.keep(collected.submission),
            code_fingerprint(collected.submission),
            handin.notes,
            collected.doubts,
            collected.problem,
            handin.order,
            added=adding,
        )
        work[handin.person.id] = _later(old, new) if old else new
    return [work[student] for student in in_class_order(work)]


def _later(old: Work, new: Work) -> Work:
    """Choose between stored work and a download's, which may be an old download given again."""
    if old.problem == LOST_FILES:
        return new if new.added or not old.added else old
    if old.order and new.order and old.order != new.order:
        if new.order < old.order:
            return old
    elif new.manifest == old.manifest and new.order == old.order:
        return old
    elif new.code in old.replaced:
        if not new.added:
            return old
        new = _doubted(new, "This is an earlier version of the work that was added before it.")
    if len({name_key(each.person.name) for each in (old, new)} - {""}) > 1:
        new = _doubted(new, f"In an earlier download this id was {old.person.name}'s.")
    replaced = tuple(code for code in (*old.replaced, old.code) if code != new.code)
    return replace(new, added=new.added or new.code == old.code, replaced=replaced)


def _doubted(work: Work, doubt: str) -> Work:
    return replace(work, doubts=(*work.doubts, doubt))
