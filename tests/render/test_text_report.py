import re
from pathlib import Path

import pytest
from sample_reports import check, mixed, untouched

from grader.engine.model.report import Bar, Event, Evidence
from grader.engine.text.report import failure_text, report_text

GOLDEN = Path(__file__).with_name("golden_report.txt")


def evidence_lines(**fields):
    return failure_text(check("f", message="Wrong.", evidence=Evidence(**fields))).split("\n")[2:]


def test_a_students_report_reads_as_recorded():
    assert report_text(mixed().for_students()) == GOLDEN.read_text(encoding="utf-8")


def test_only_staff_see_the_seed_and_hidden_details():
    for secret in ("seed 0", "871"):
        assert secret in report_text(mixed())
        assert secret not in report_text(mixed().for_students())


def test_colour_changes_no_words():
    coloured = report_text(mixed(), colour=True)
    assert coloured != report_text(mixed())
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == report_text(mixed())


def test_an_untouched_template_fits_one_screen():
    lines = report_text(untouched()).splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) < 80
    assert sum(line.endswith("not started") for line in lines) == 12


@pytest.mark.parametrize(
    ("expected", "actual", "pointer"),
    [
        ("[1, 2, 3]", "[1, 2, 4]", "       ^ first difference"),
        ("a b", "a\tb", " ^ first difference: expected a space, got a tab"),
        ("yes", "yes ", "   ^ first difference: expected nothing more, got a space"),
        ("abc d", "abc\xa0d", "   ^ first difference: expected a space, got no-break space"),
        ("\u9ab0\u5b50 1", "\u9ab0\u5b50 2", "     ^ first difference"),
        ("a\tb 1", "a\tb 2", "     ^ first difference"),
    ],
)
def test_the_first_difference_is_pointed_at(expected, actual, pointer):
    assert evidence_lines(expected=expected, actual=actual)[2] == " " * 11 + pointer


def test_unlike_values_get_no_pointer():
    assert evidence_lines(expected="8", actual="None") == ["Expected:  8", "Got:       None"]


def test_a_difference_far_into_a_line_stays_on_the_screen():
    expected, got, pointer = evidence_lines(
        expected="x" * 500 + "A" + "y" * 500, actual="x" * 500 + "B" + "y" * 500
    )
    assert expected.index("A") == got.index("B") == pointer.index("^")
    assert len(got) < 78


def test_a_difference_far_into_many_lines_shows_its_neighbours():
    text = "".join(f"row {n}\n" for n in range(1, 100))
    lines = evidence_lines(expected=text, actual=text.replace("row 50", "row 5O"))
    assert [line[11:] for line in lines[7:]] == [
        "...",
        "row 48",
        "row 49",
        "row 5O",
        "     ^ first difference, on line 50",
        "row 51",
        "row 52",
        "...",
    ]


def test_a_transcript_joins_prints_and_marks_answers():
    events = [("print", "Hi\nName"), ("call", "ask"), ("prompt", "? "), ("answer", "")]
    events += [("return", "ask"), ("prompt", "Again? ")]
    lines = evidence_lines(transcript=tuple(Event(*event) for event in events))
    assert [line[11:] for line in lines] == ["| Hi", "| Name? []  <- just Enter", "| Again? "]


def test_a_long_transcript_loses_its_middle():
    lines = evidence_lines(transcript=tuple(Event("print", f"{n}\n") for n in range(1000)))
    assert [lines[i][11:] for i in (0, 8, 18)] == ["| 0", "... 982 lines left out ...", "| 999"]


def test_a_crowded_chart_keeps_the_outcome_that_is_wrong():
    bars = (*(Bar(str(n), 100, 100) for n in range(40)), Bar("odd", 0, 100))
    lines = evidence_lines(distribution=bars)
    assert lines[-2].split() == ["odd", "|", "0", "100"]
    assert lines[-1].endswith("and 25 more outcomes")
