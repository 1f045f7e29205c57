import pytest
from batch.downloads import write_zip
from batch.sums import EXTRA, RIGHT, WRONG
from browser import open_page

from grader.batch.download.handin import Person
from grader.batch.gradebook.final import FinalGrade, Student
from grader.batch.output.dashboard import dashboard_page
from grader.batch.output.summary import Summary

HOSTILE = "<img src=x onerror=document.title=1> #%"


def column(page, field):
    return page.locator(f"#students td.{field}").all_text_contents()


def test_the_dashboard_in_a_browser(batch, tmp_path):
    crash = RIGHT.replace("return a + b", "raise ValueError('</script><img src=x>')")
    code = {"José": WRONG, "Ann": WRONG, "Bo": EXTRA, HOSTILE: crash}
    files = {f"{name}/sums.py": text for name, text in code.items()} | {"Cy/essay.pdf": ""}
    batch(write_zip(tmp_path / "class.zip", files))
    with open_page(tmp_path / "out/index.html") as page:
        assert page.locator("img, link, [src]").count() == 0
        assert "Cy: No Python file among essay.pdf." in page.inner_text("#attention")
        bars = page.locator(".histogram b").all_text_contents()
        assert bars == ["", "", "", "", "1", "", "2", "", "", "", "1"]
        assert "2 of 4" in page.locator("#rates tr", has_text="double").inner_text()

        commonest = page.locator("#failures details").first
        commonest.locator("summary").click()
        commonest.locator("a").first.wait_for()
        assert commonest.locator("a").all_text_contents() == ["Ann", "José"]

        for expected in ["4", "6", "6", "12", ""], ["12", "6", "6", "4", ""]:
            page.get_by_role("button", name="Score").click()
            assert column(page, "score") == expected
        page.fill("#search", "JOSE")
        assert column(page, "student") == ["José"]
        page.fill("#search", "not graded")
        assert column(page, "student") == ["Cy"]

        page.fill("#search", "onerror")
        page.click("#students td a")
        page.wait_for_url("**/staff/*")
        assert HOSTILE in page.inner_text("body")
        assert "return 2 * n" in page.inner_text("body")


@pytest.mark.slow
def test_a_ta_moves_between_the_class_and_its_students(batch, tmp_path):
    download = {
        "ashann_41_990_sums.py": WRONG,
        "sorbyoneiljose_42_991_sums.py": WRONG.replace("n + 2", "n + 1"),
        "ternbo_43_992_sums.py": RIGHT.replace("a + b", "0").replace("2 * n", "0"),
        "dunncy_44_993_essay.pdf": "",
    }
    export = 'Student,ID,Section,Sums (7)\nPoints Possible,,,10\n"Ash, Nancy Ann",41,A,\n'
    (tmp_path / "export.csv").write_text(export)
    batch(write_zip(tmp_path / "class.zip", download), "--gradebook", "export.csv")
    with open_page(tmp_path / "out/index.html") as page:
        assert page.locator("#failures .badge").all_inner_texts() == ["1 student"] * 4
        for name, student in ("Nancy Ash", "41"), ("S\xf8rby-O'Neil,Jos\xe9", "42"):
            page.fill("#search", name)
            assert column(page, "student") == [student]

        page.fill("#search", "ann")
        page.get_by_role("button", name="Score").dblclick()
        page.locator("#attention details", has_text="Scored 0").locator("a").click()
        assert "43" in page.inner_text("header")
        page.get_by_role("link", name="Next student").click()
        assert "Not graded" in page.inner_text(".total")
        assert "essay.pdf" in page.inner_text("header")
        page.get_by_role("link", name="Previous student").click()
        assert "43" in page.inner_text("header")

        for way_back in page.get_by_role("link", name="The class").click, page.go_back:
            way_back()
            assert page.input_value("#search") == "ann"
            assert page.get_attribute("[aria-sort]", "aria-sort") == "descending"
            assert column(page, "student") == ["41"]
            page.click("#students td a")
            page.click("#fix1 a")
            assert page.inner_text("li:target") == "def double(n):"
            page.go_back()


def test_a_large_class_is_drawn_in_parts_but_searched_whole(tmp_path):
    grades = tuple(
        FinalGrade(Student(Person(f"s{n}"), "p"), None, "graded", n % 11) for n in range(5000)
    )
    text = dashboard_page(Summary("Sums", "Canvas", 10, grades, 0, ()), {})
    (tmp_path / "index.html").write_text(text, encoding="utf-8")
    with open_page(tmp_path / "index.html") as page:
        page.click("#more")
        assert page.inner_text("#shown") == "Showing 400 of 5000"
        page.locator("#students tbody tr").nth(300).scroll_into_view_if_needed()
        assert 0 <= page.locator("#students thead").bounding_box()["y"] < 200
        page.fill("#search", "s4999")
        assert column(page, "student") == ["s4999"]
