import re
from pathlib import Path

from browser import open_page
from pygments.lexers.python import PythonLexer
from sample_reports import SOURCE, check, exercise, mixed, report

from grader.render import highlighting
from grader.render.highlighting import highlighted
from grader.render.html import report_page
from grader.render.staff_notes import Comment, RubricMark, StaffNotes

NAME = "Zo\xeb <img src=x onerror=alert(1)>"
BACKGROUND = "getComputedStyle(document.body).backgroundColor"


def test_the_page_in_a_real_browser(tmp_path):
    path = tmp_path / "report.html"
    staff = StaffNotes(
        comments=(Comment(NAME, "assign8.py", 5), Comment("Good start")),
        rubric=(RubricMark("Style", 1.5, 2, "Name things"), RubricMark("Design", None, 3)),
    )
    path.write_text(report_page(mixed(), student=NAME, staff=staff, sources={"assign8.py": SOURCE}))
    with open_page(path) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.reload()
        assert requests == [path.resolve().as_uri()]
        assert page.title() == f"{NAME}: Homework 8"
        assert page.locator("script, img").count() == 0

        assert page.locator("main h2").all_inner_texts()[:3] == [
            "Fix this first: roll",
            "Comments",
            "Needs review: printSummary (in tennis)",
        ]
        assert page.locator("kbd").all_inner_texts() == ["2", "r", "r"]
        assert page.locator(".got mark").text_content() == " "
        widths = [bar.bounding_box()["width"] for bar in page.locator(".bar").all()]
        assert widths[1] > widths[0] > widths[5] == 0

        page.get_by_role("link", name="assign8.py, line 10").click()
        assert page.locator("li:target").text_content() == "    while move < 1 or move > 3:"
        assert page.locator("li:target .k").all_text_contents() == ["while", "or"]
        page.click("#fix1 a")  # nothing crashed, so it leads to the function
        assert page.locator("li:target").text_content() == "def roll():"
        assert page.inner_text("#file1-5 .comment") == NAME
        assert page.locator("#rubric td").all_inner_texts() == ["1.5 / 2", "not marked yet / 3"]
        assert "not final" in page.inner_text(".total")
        assert page.locator("aside").bounding_box()["x"] > page.locator("main").bounding_box()["x"]

        light = page.evaluate(BACKGROUND)
        page.emulate_media(color_scheme="dark")
        assert page.evaluate(BACKGROUND) != light
        page.set_viewport_size({"width": 360, "height": 640})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.evaluate("scrollTo(0, 0)")
        assert page.locator("#fix1 .prose").first.bounding_box()["y"] < 400


def test_a_line_that_is_not_listed_gets_no_link():
    for sources in (None, {"assign8.py": "pass\n"}):
        page = report_page(mixed(), sources=sources)
        assert "assign8.py, line 10" in page
        assert 'href="#file1-10' not in page


def test_lines_are_numbered_as_python_numbers_them():
    source = "\f" + SOURCE.replace("\n", "\r\n")
    page = report_page(mixed(), sources={"assign8.py": source})
    assert 'id="file1-16" data-line="16" class="flagged">test()</li>' in page


def test_a_huge_file_is_cut_short():
    page = report_page(mixed(), sources={"big.py": "x = 1\n" * 50_000})
    assert "47000 more lines not shown" in page


def test_a_failure_links_to_the_file_that_was_graded():
    failed = report(exercise("tennis", check("gameOver")), exercise("shop", check("shop.py")))
    sources = {"draft.py": "def gameOver(): 1", "a.py": "\ndef game_over(): 2", "shop.py": "3"}
    page = report_page(failed, sources=sources, homes={"tennis": ["a.py"], "shop": ["shop.py"]})
    assert re.findall('href="#(file.*?)"', page) == ["file2-2", "file3-1"]
    assert 'href="#file' not in report_page(failed, sources=sources)  # it would be a guess


def test_withheld_checks_share_one_card():
    secret = {"hidden": True, "message": "f(871) is wrong"}
    failed = report(*(exercise(f, check(f, name=f"more {f}", **secret)) for f in "fgh"))
    page = report_page(failed.for_students())
    assert page.count("<article") == page.count("Read the handout again") == 1
    for number, function in enumerate("fgh", 1):
        assert f"more {function}" in page
        assert page.count(f'"#fix{number}"') == page.count(f'id="fix{number}"') == 1
    assert report_page(failed).count("<article") == 3


def test_colouring_changes_no_text():
    lines = ['x = """<b>', "def f():", '""" # ok', "if x: print(f'{x!r:>{w}} & more", "'''", "end"]
    coloured = highlighted(tuple(lines))
    assert [line.striptags() for line in coloured] == lines
    assert coloured[1] == '<span class="s">def f():</span>'
    assert coloured[3].startswith('<span class="k">if</span>')


def test_the_quick_lexer_colours_code_as_pygments_own_does(monkeypatch):
    lines = [
        *Path(highlighting.__file__).read_text().split("\n"),
        *(
            "match kind:",
            "    case [_, 1.5e3, .5]:",
            "x = a.b if not_in else 0x1f",
            "é = rb'a' # c",
        ),
    ]
    quick = highlighting.highlighted(tuple(lines))
    monkeypatch.setattr(highlighting, "_LEXER", PythonLexer())
    monkeypatch.setattr(highlighting, "_coloured", highlighting._coloured.__wrapped__)
    assert quick == highlighting.highlighted.__wrapped__(tuple(lines))
