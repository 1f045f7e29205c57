from dataclasses import replace

from sample_reports import CRASH, check, exercise, mixed, report

from grader.engine.model.report import Evidence
from grader.engine.text.findings import outline


def functions(findings):
    return [found.check.function for found in findings]


def test_the_first_fix_is_counted_required_and_visible():
    plan = outline(
        report(
            exercise("bonus", check("bonus"), extra_credit=True),
            exercise("loser", check("loser"), group="g", counted=False),
            exercise("winner", check("secret", hidden=True), check("open"), group="g"),
        )
    )
    assert functions(plan.failures) == ["open", "secret", "bonus"]
    assert "loser is not counted" in plan.remarks[0]


def test_a_hidden_required_failure_comes_before_visible_extra_credit():
    bonus = exercise("bonus", check("bonus"), extra_credit=True)
    plan = outline(report(bonus, exercise("a", check("a", hidden=True))))
    assert functions(plan.failures) == ["a", "bonus"]


def test_a_choice_that_lost_a_tie_to_an_unstarted_one_is_explained():
    unstarted = exercise("a", check("a", "not_attempted"), group="g")
    tried = exercise("b", check("b"), group="g", counted=False)
    assert functions(outline(report(unstarted, tried)).failures) == ["b"]


def test_repeats_fold_by_function_and_cause_under_a_visible_check():
    checks = [
        check("f", name="hidden", cause="value", hidden=True),
        check("f", name="shown", cause="value"),
        check("f", name="other cause", cause="type"),
        check("g", name="other function", cause="value"),
    ]
    failures = outline(report(exercise("a", *checks))).failures
    assert [(found.check.name, len(found.repeats)) for found in failures] == [
        ("shown", 1),
        ("other cause", 0),
        ("other function", 0),
    ]


def test_one_crash_folds_across_functions_and_exercises():
    def crashing(name, line):
        evidence = Evidence(location=replace(CRASH, line=line))
        return exercise(name, check(name, cause="NameError", evidence=evidence))

    failures = outline(report(crashing("f", 3), crashing("g", 3), crashing("h", 9))).failures
    assert functions(failures) == ["f", "h"]
    assert [repeat.function for repeat in failures[0].repeats] == ["g"]


def test_one_doubt_is_raised_once_and_another_beside_it():
    def doubted(name, message):
        return exercise(name, replace(check(name, "needs_review"), message=message))

    plan = outline(report(doubted("f", "No file."), doubted("g", "No file."), doubted("h", "Odd.")))
    assert functions(plan.reviews) == ["f", "h"]


def test_forgiveness_is_noted_once_for_each_function():
    notes = [note.message for note in outline(mixed()).notes]
    assert sum(message.startswith("doubles: ") for message in notes) == 1


def test_a_review_that_cannot_change_the_score_is_not_raised():
    best = exercise("a", check("a", "passed"), group="g", score=6)
    lesser = exercise("b", check("b", "needs_review"), group="g", counted=False)
    plan = outline(report(best, lesser))
    assert plan.reviews == ()
    assert plan.next_step.startswith("Every check that counts passed")


def test_the_next_step_finishes_what_was_started():
    unstarted = exercise("a", check("a", "not_attempted"))
    begun = exercise("b", check("f", "passed"), check("g", "not_attempted", message="No g()."))
    plan = outline(report(unstarted, begun))
    assert plan.next_step == "Next, write g. No g()."
    assert plan.remarks == ("Still to write in b: g.",)
