"""Replaying a check, and trying a call, beside the reference."""

from urllib.parse import urlencode

import pytest
from review.invented_class import OWN_DIE, SOURCE


def tried(tab, student, **query):
    return tab.open(f"students/{student}/try?{urlencode(query)}")


def test_a_failed_dialogue_is_replayed_with_its_draws_and_with_ones_own(tab):
    link = next(link for link in tab.open(f"students/{OWN_DIE}").links if "turn" in link)
    page = tab.open(link)
    screen = "You rolled 6 Again? y You rolled 1 Returned"
    assert f"The student's {screen} 6 The reference {screen} 0" in page.text
    given = page.forms["try"]["values"].to_dict()
    assert (given["call"], given["answers"], given["script"]) == ("turn()", "y", "6, 1")
    page = tried(tab, OWN_DIE, **given | {"answers": "y\r\nn", "script": "2, 5"})
    assert page.text.count("You rolled 2 Again? y You rolled 5 Again? n Returned 7") == 2
    assert tried(tab, OWN_DIE, **given | {"script": "7"}).faulty == ["script"]


@pytest.mark.parametrize(
    ("call", "shown"),
    [
        ("x = 80\nletter(x)", "Returned 'C' The reference Returned 'B'"),
        ("letter('a')", "Ended at lab3.py, line 5 TypeError"),
        ("letter(", "Python cannot read this"),
    ],
)
def test_a_call_of_ones_own(tab, call, shown):
    assert shown in tried(tab, SOURCE, function="letter/letter", case=0, call=call).text
    assert tab.desk.ledger.history == []


def test_the_code_runs_in_the_sandbox(tab, graded):
    call = f"open({str(graded / 'grades.csv')!r}).read()"
    text = tried(tab, SOURCE, function="letter/letter", case=0, call=call).text
    assert "PermissionError" in text
    assert "max_score" not in text
