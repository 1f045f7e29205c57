import json
from xml.etree import ElementTree

from sample_reports import check, exercise, mixed, report

from grader.engine.model.plain import from_plain
from grader.engine.model.report import Report
from grader.render.json import report_json
from grader.render.junit import report_junit


def test_json_reads_back_as_the_report():
    assert from_plain(Report, json.loads(report_json(mixed()))) == mixed()


def test_json_has_the_promised_fields_and_whole_numbers_as_ints():
    data = json.loads(report_json(mixed()))
    totals = [data[name] for name in ("format", "score", "max_score", "extra_credit", "pending")]
    assert repr(totals) == "[1, 42, 88, 2.5, 4]"
    first = data["exercises"][0]
    assert (first["id"], first["counted"], first["status"]) == ("roll", True, "failed")
    assert first["checks"][1].keys() >= {"name", "function", "status", "message"}


def test_junit_fails_only_what_costs_points():
    root = ElementTree.fromstring(
        report_junit(
            report(
                exercise("a", check("f", "passed"), check("g"), check("h", "not_attempted")),
                exercise("b", check("b", "needs_review"), pending=6),
                exercise("c", check("c"), counted=False, group="g"),
                exercise("d", check("d", "not_attempted"), extra_credit=True),
            )
        )
    )
    results = ["".join(child.tag for child in case) for case in root.iter("testcase")]
    assert results == ["", "failure", "failure", "error", "skipped", "skipped"]
    assert [root.get(name) for name in ("tests", "failures", "errors")] == ["6", "2", "1"]
    assert [suite.get("skipped") for suite in root] == ["0", "0", "1", "1"]


def test_junit_names_are_unique_and_the_detail_is_in_the_text():
    root = ElementTree.fromstring(report_junit(mixed()))
    names = [case.get("name") for case in root.iter("testcase")]
    assert len(set(names)) == len(names)
    assert "doubles: a check (2)" in names
    assert "the dice 5, 6, 1" in root.find("*[@name='hw8.pigturn']/*/failure").text
