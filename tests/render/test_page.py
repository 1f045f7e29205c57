from browser import open_page
from sample_reports import SOURCE, mixed

from grader.render.html import report_page

NAME = "Zo\xeb <img src=x onerror=alert(1)>"
BACKGROUND = "getComputedStyle(document.body).backgroundColor"


def test_the_page_in_a_real_browser(tmp_path):
    path = tmp_path / "report.html"
    path.write_text(report_page(mixed(), student=NAME, sources={"assign8.py": SOURCE}))
    with open_page(path) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.reload()
        assert requests == [path.resolve().as_uri()]
        assert page.title() == f"{NAME}: Homework 8"
        assert page.locator("script, img").count() == 0

        assert page.locator("main h2").all_inner_texts()[:3] == [
            "Needs review: printSummary (in tennis)",
            "Fix this first: roll",
            "Then: search",
        ]
        assert page.locator("kbd").all_inner_texts() == ["2", "r", "r"]
        assert page.locator(".got mark").text_content() == " "
        widths = [bar.bounding_box()["width"] for bar in page.locator(".bar").all()]
        assert widths[1] > widths[0] > widths[5] == 0

        page.get_by_role("link", name="assign8.py, line 10").click()
        assert page.locator("li:target").text_content() == "    while move < 1 or move > 3:"
        assert page.locator("aside").bounding_box()["x"] > page.locator("main").bounding_box()["x"]

        light = page.evaluate(BACKGROUND)
        page.emulate_media(color_scheme="dark")
        assert page.evaluate(BACKGROUND) != light
        page.set_viewport_size({"width": 360, "height": 640})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_line_that_is_not_listed_gets_no_link():
    for sources in (None, {"assign8.py": "pass\n"}):
        page = report_page(mixed(), sources=sources)
        assert "assign8.py, line 10" in page
        assert 'href="#file' not in page


def test_lines_are_numbered_as_python_numbers_them():
    source = "\f" + SOURCE.replace("\n", "\r\n")
    page = report_page(mixed(), sources={"assign8.py": source})
    assert 'id="file1-16" class="flagged">test()</li>' in page


def test_a_huge_file_is_cut_short():
    page = report_page(mixed(), sources={"big.py": "x = 1\n" * 50_000})
    assert "47000 more lines not shown" in page
