from grader.engine.model.key import Check, Exercise, Function, Key
from grader.engine.model.report import CheckResult
from grader.engine.run.scoring import ExerciseTotal, score

STATUSES = {"+": "passed", "-": "failed", "?": "needs_review", " ": "not_attempted"}


def marked(name, points_each, verdicts, **options):
    function = Function(
        "f", "function", "f()", tuple(Check("c", points_each, ()) for _ in verdicts)
    )
    results = tuple(CheckResult("c", "f", STATUSES[verdict]) for verdict in verdicts)
    return ExerciseTotal(Exercise(name, name, (), (function,), **options), results)


def report(*exercises):
    return score(Key("a", "A", 1, (), ()), exercises, (), ())


def test_thirds_are_rounded_once():
    result = report(*(marked(name, "1/3", "+--") for name in "abc"))
    assert [exercise.score for exercise in result.exercises] == [0.33] * 3
    assert (result.score, result.max_score, result.exit_code) == (1, 3, 1)


def test_extra_credit_is_on_top_and_is_not_required():
    result = report(marked("a", "5", "++"), marked("b", "1", "+-", extra_credit=True))
    assert (result.score, result.max_score, result.extra_credit, result.exit_code) == (11, 10, 1, 0)


def test_the_better_choice_counts():
    result = report(marked("a", "1", "+--", group="g"), marked("b", "1", "++-", group="g"))
    assert [(e.score, e.counted) for e in result.exercises] == [(1, False), (2, True)]
    assert (result.score, result.max_score) == (2, 3)


def test_of_two_choices_at_zero_the_one_that_was_started_counts():
    result = report(marked("a", "1", "  ", group="g"), marked("b", "1", "- ", group="g"))
    assert [exercise.counted for exercise in result.exercises] == [False, True]


def test_pending_points_count_only_where_they_could_matter():
    best = marked("a", "1", "++-", group="g")
    hopeless = report(best, marked("b", "1", "??-", group="g"))
    hopeful = report(best, marked("b", "1", "+??", group="g"))
    assert (hopeless.pending, hopeless.exit_code) == (0, 1)
    assert (hopeful.score, hopeful.pending, hopeful.exit_code) == (2, 1, 2)
