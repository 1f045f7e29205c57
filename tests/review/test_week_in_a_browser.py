"""A week in a real browser, against the real command: from the download to the released files."""

import csv
import subprocess
import sys
import zipfile
from contextlib import contextmanager

import pytest
from browser import open_page
from review.invented_class import ABSENT, COPIER, NO_CODE, PERFECT, SOURCE, TWO_COPIES, ZERO


@contextmanager
def running_desk(folder):
    """Yield the address. The desk is ended as by `kill -9`."""
    command = [sys.executable, "-m", "grader", "review", folder, "--no-browser", "--name", "Ada"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as desk:
        try:
            yield desk.stdout.readline().split()[-1]
        finally:
            desk.kill()


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def click(within, label):
    with getattr(within, "page", within).expect_navigation():
        within.locator("a, button").filter(has_text=label).first.click()


def settle_the_inbox(page):
    click(page, "Grade lab3.zip/final/lab3.py")
    no_code = page.locator(f"#score-{NO_CODE}")
    no_code.get_by_label("Points").fill("40")
    no_code.get_by_label("Why").fill("Shown in the lab")
    click(no_code, "Set score")
    assert no_code.get_by_role("alert").inner_text() == "Enter a number from 0 to 25."
    no_code.get_by_label("Points").fill("18")
    press(page, "Enter")
    click(page, "Confirm 0")
    click(page, "Compare side by side")
    click(page, "Note for the instructor")
    press(page, "i")
    assert "Nothing to settle" in page.inner_text("main")


def rule_on_the_boundary(page, address):
    page.goto(f"{address}students/{SOURCE}")
    group = page.get_by_role("link", name="with this mistake").get_attribute("href")
    press(page, "m")
    for _ in range(page.locator("[data-row]").count()):
        page.keyboard.press("j")
        if page.locator(":focus").get_attribute("href") == group:
            break
    press(page, "Enter")
    page.keyboard.type("p2")
    press(page, "Enter")
    press(page, "u")
    assert "in force" not in page.inner_text("main")
    page.keyboard.type("p1.5")
    press(page, "Enter")


def mark_by_keyboard(page, address):
    page.goto(f"{address}students/{PERFECT}?show=unmarked")
    page.get_by_label("New reason").first.fill("Vague names")
    page.get_by_label("Points off").first.fill("1")
    page.click("#file1-5")
    page.keyboard.type("Clear bands")
    press(page, "Enter")
    assert page.inner_text("#file1-5 .comment") == "Clear bands"
    # Sending the comment has not lost what was typed into the rubric.
    assert page.locator("output").all_inner_texts() == ["2", "\N{EN DASH}"]
    page.keyboard.press("f")
    press(page, "s")
    page.goto(f"{address}first?show=unmarked")
    while page.locator("#rubric").count():
        page.keyboard.type("1f" if COPIER in page.url else "f")
        press(page, "s")


@pytest.mark.slow
def test_from_the_download_to_the_released_files(graded):
    faults, asked = [], []
    with open_page(graded / "index.html") as page:
        page.set_viewport_size({"width": 1280, "height": 720})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: asked.append(request.url))
        with running_desk(graded) as first:
            page.goto(first)
            settle_the_inbox(page)
            rule_on_the_boundary(page, first)
            mark_by_keyboard(page, first)
            assert page.evaluate("document.documentElement.scrollWidth") <= 1280
        with running_desk(graded) as second:
            page.goto(second)
            assert "Nothing needs a person" in page.inner_text("main")
            press(page, "r")
            assert "10 of 10 grades are final" in page.inner_text("main")
            click(page, "Write the files")
            click(page, "Excuse")
            files = {}
            for name in "gradebook.csv", "feedback.zip":
                with page.expect_download() as download:
                    page.get_by_role("link", name=name).click()
                download.value.save_as(files.setdefault(name, graded.parent / name))
    assert faults == []
    assert first.startswith("http://127.0.0.1:")
    assert first.split("/")[3] != second.split("/")[3]
    assert [url for url in asked if not url.startswith((first, second))] == []
    with files["gradebook.csv"].open(encoding="utf-8-sig", newline="") as file:
        cells = {row["ID"]: row["Lab 3 (7001)"] for row in csv.DictReader(file)}
    assert all(cells.values())
    expected = {TWO_COPIES: "25.00", NO_CODE: "18.00", ZERO: "5.00", ABSENT: "EX"}
    expected |= {SOURCE: "24.00", COPIER: "23.00", PERFECT: "24.00"}
    assert expected.items() <= cells.items()
    with zipfile.ZipFile(files["feedback.zip"]) as archive:
        feedback = {name.split("_")[1]: archive.read(name).decode() for name in archive.namelist()}
    assert "Shown in the lab" in feedback[NO_CODE]
    assert [name for name, text in feedback.items() if "Clear bands" in text] == [PERFECT]
