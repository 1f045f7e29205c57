"""The actions that settle one student: a score, an excusal, a choice of copy, a stale decision."""

from dataclasses import replace

from grader.decisions.kinds import Acceptance, Choice, Excusal, Remark, Score
from grader.engine.text.wording import amount, points
from grader.review.copies import copies_of
from grader.review.web.forms import Form, Refusal


def score(form: Form) -> str:
    """Set the points of one exercise, or the whole grade."""
    student, classroom = form.student(), form.desk.classroom
    worth = {exercise.id: exercise.max_score for exercise in classroom.exercises}
    most = form.one_of("exercise", {"": classroom.best_score, **worth})
    given, comment = form.points("points", most), form.text("comment")
    if given is None:
        raise Refusal(f"Enter the points, from 0 to {points(most)}.", "points")
    exercise, name = form.values.get("exercise", ""), student.person.id
    form.decide(Score(name, student.decided.code, given, exercise, comment))
    return f"{form.desk.label(name)} has {points(given)} for {exercise or 'the whole assignment'}."


def excuse(form: Form) -> str:
    """Excuse a student."""
    name = form.student().person.id
    form.decide(Excusal(name, form.text("comment")))
    return f"{form.desk.label(name)} is excused."


def accept(form: Form) -> str:
    """Let the automatic result stand."""
    student = form.student()
    form.decide(Acceptance(student.person.id, student.decided.code))
    return f"The automatic result of {form.desk.label(student.person.id)} stands."


def choose(form: Form) -> str:
    """Grade one of a student's copies, and pass over the others."""
    student = form.student()
    sets = copies_of(form.desk.classroom, form.desk.grades[student.person.id])
    options = {
        f"{number}.{place}": (file, copies)
        for number, copies in enumerate(sets)
        for place, file in enumerate(copies.files)
    }
    file, copies = form.one_of("copy", options)
    others = tuple(other for other in copies.files if other != file)
    form.decide(Choice(student.person.id, student.code, copies.wanted, file, others))
    return f"{file} is graded for {form.desk.label(student.person.id)}."


def keep_stale(form: Form) -> str:
    """Make a student's stale decisions again, on the code that they have now."""
    student = form.student()
    code = student.decided.code
    for decision in form.desk.effects.stale(student.person.id, code):
        renewed = replace(decision, code=code)
        if isinstance(renewed, Remark):  # its line may be another by now
            renewed = replace(renewed, file="", line=0)
        form.decide(renewed)
    return f"The decisions on {form.desk.label(student.person.id)} now hold for the new code."


def drop_stale(form: Form) -> str:
    """Withdraw a student's stale decisions."""
    student = form.student()
    for decision in form.desk.effects.stale(student.person.id, student.decided.code):
        form.decide(decision, withdrawn=True)
    return f"The old decisions on {form.desk.label(student.person.id)} are dropped."


def settle_absent(form: Form) -> str:
    """Excuse those who handed in nothing, or give them 0."""
    names = [name for name in form.desk.classroom.absent if name in form.ticked("absent")]
    if not names:
        raise Refusal("They are no longer listed as having handed in nothing.")
    is_excusal = form.values.get("outcome") == "excused"
    for name in names:
        form.decide(
            Excusal(name) if is_excusal else Score(name, "", 0, "", "Nothing was handed in.")
        )
    whom = form.desk.label(names[0]) if len(names) == 1 else amount(len(names), "student")
    return f"Excused {whom}." if is_excusal else f"Gave 0 to {whom}."


ACTIONS = (score, excuse, accept, choose, keep_stale, drop_stale, settle_absent)
