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


def test_a_large_class_is_drawn_in_parts_but_searched_whole(tmp_path):
    grades = tuple(
        FinalGrade(Student(Person(f"s{n}"), "p"), None, "graded", n % 11) for n in range(5000)
    )
    text = dashboard_page(Summary("Sums", "Canvas", 10, grades, 0, ()), {})
    (tmp_path / "index.html").write_text(text, encoding="utf-8")
    with open_page(tmp_path / "index.html") as page:
        page.click("#more")
        assert page.inner_text("#shown") == "Showing 400 of 5000"
        page.fill("#search", "s4999")
        assert column(page, "student") == ["s4999"]
