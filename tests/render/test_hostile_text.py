"""Whatever is in a report's fields stays text in every format."""

import html
import json
import re
from dataclasses import fields, is_dataclass, replace
from html.parser import HTMLParser
from itertools import cycle
from xml.etree import ElementTree

from hypothesis import example, given, settings
from hypothesis import strategies as st
from sample_reports import mixed

from grader.engine.text.report import report_text
from grader.engine.text.visible import visible
from grader.render.html import report_page
from grader.render.json import report_json
from grader.render.junit import report_junit

TRICKS = [
    *("<script>alert(1)</script>", "</style></title></pre><img src=x>", '" onload="x', "]]>"),
    *("{{ 7 * 7 }}", "&#27;", "%s", "\x1b[2J", "\x9b", "\r", "\n", "\t", "\0", " "),
    *("\u202e", "\ud800", "\udfff", "\uffff", "\U0001f3b2"),
]
UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
hostile = st.lists(st.sampled_from(TRICKS) | st.text(max_size=4), max_size=5).map("".join)


def filled(value, texts):
    """A copy with every piece of free text replaced."""
    if isinstance(value, str):
        return next(texts)
    if isinstance(value, tuple):
        return tuple(filled(item, texts) for item in value)
    if is_dataclass(value):
        free = [field.name for field in fields(value) if field.name not in ("status", "kind")]
        return replace(value, **{name: filled(getattr(value, name), texts) for name in free})
    return value


def markup(page):
    """The names of the page's tags and attributes."""
    names = set()
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: names.update([tag, *dict(attributes)])
    parser.feed(page)
    return names


@settings(max_examples=40, derandomize=True, database=None, deadline=None)
@given(st.lists(hostile, min_size=1, max_size=7))
@example(["".join(TRICKS), "".join(TRICKS) + "!", "".join(reversed(TRICKS))])
@example([""])
def test_every_format_survives(texts):
    report = filled(mixed(), cycle(texts))

    assert not UNSAFE.search(report_text(report))

    data = json.loads(report_json(report))
    assert json.dumps(data, ensure_ascii=False).encode("utf-8")

    names = [
        case.get("name") for case in ElementTree.fromstring(report_junit(report)).iter("testcase")
    ]
    assert len(set(names)) == sum(len(exercise.checks) for exercise in report.exercises)

    page = report_page(report, student=texts[0], sources=dict.fromkeys(texts, texts[-1]))
    assert not markup(page) & {"script", "img", "src", "onload"}
    assert not UNSAFE.search(html.unescape(page))


def test_only_what_could_mislead_is_spelled_out():
    assert visible("\xe9\t\n\x1b[1m\r\u202e\ud800") == "\xe9\t\n" + r"\x1b[1m\r\u202e\ud800"
