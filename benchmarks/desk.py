"""Times the desk's pages and decisions on an invented class. docs/review.md has the figures.

usage: python benchmarks/desk.py [STUDENTS]

Exits with 1 if the median of any of them is over the limit.
"""

import http.client
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode, urlsplit

REPOSITORY = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(REPOSITORY / "tests"))

from review.invented_class import PERFECT, write_class  # noqa: E402

from grader.decisions.kinds import ItemMark, Reason, Remark  # noqa: E402
from grader.review.desk import Desk  # noqa: E402

LIMIT_MS = 300
ROUNDS = 9
GRADER = [sys.executable, "-m", "grader"]


class Browser:
    """Asks the running desk for pages over one connection."""

    def __init__(self, address: str) -> None:
        parts = urlsplit(address)
        self.root = parts.path
        self._connection = http.client.HTTPConnection(parts.netloc)

    def get(self, path: str) -> str:
        """Return a page."""
        self._connection.request("GET", path if path.startswith("/") else self.root + path)
        response = self._connection.getresponse()
        assert response.status == 200, (path, response.status)
        return response.read().decode()

    def post(self, path: str, fields: list[tuple[str, str]]) -> str:
        """Send a form, and return the page that follows it."""
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        self._connection.request("POST", self.root + path, urlencode(fields), headers)
        response = self._connection.getresponse()
        response.read()
        assert response.status == 303, (path, response.status)
        return self.get(response.headers["Location"])


def graded_class(size: int) -> Path:
    """Grade the class, and mark nine in ten of it: two items and a comment each."""
    folder = REPOSITORY / "build" / "benchmarks" / f"review-{size}"
    shutil.rmtree(folder / "graded" / "decisions", ignore_errors=True)
    write_class(folder, size)
    options = ["-o", "graded", "--spec", "course", "--gradebook", "export.csv", "--no-fixes"]
    command = [*GRADER, "batch", "submissions.zip", *options]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    desk = Desk(folder / "graded", "ta1")
    desk.ledger.record(Reason("names", "style", "Vague names", 1), desk.name, [])
    for number, (name, grade) in enumerate(desk.grades.items()):
        code = grade.student.decided.code
        marks = [ItemMark(name, code, "style", ("names",)), ItemMark(name, code, "comments")]
        remark = Remark("first", name, code, f"Comment {number % 40}", "lab3.py", 4)
        for decision in [*marks, remark] if number % 10 else []:
            desk.ledger.record(decision, desk.name, [])
    return folder / "graded"


def fields_of(page: str, form: str) -> list[tuple[str, str]]:
    """Return a form's hidden fields and ticked boxes."""
    inside = page.split(f'id="{form}"')[1].split("</form>")[0]
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', inside)
    return hidden + re.findall(r'name="(\w+)" value="([^"]*)" checked', inside)


def timings(browser: Browser) -> dict[str, list[float]]:
    """Return the milliseconds of each round, by what was timed."""
    group = re.findall(r'href="[^"]*/(mistakes/\w+)"', browser.get("mistakes"))[0]
    pair = re.findall(r'href="[^"]*/(pairs/[^"]+)"', browser.get("pairs"))[0]
    student = f"students/{PERFECT}"
    pages = {"inbox": "", "a student": student, "the largest group": group, "a pair": pair}
    listed = ("students", "mistakes", "rubric", "pairs", "team", "history", "teach", "release")
    pages |= {name: name for name in listed}
    found: dict[str, list[float]] = {}

    def timed(name: str, path: str, fields: list[tuple[str, str]] | None = None) -> None:
        start = time.perf_counter()
        browser.post(path, fields) if fields else browser.get(path)
        found.setdefault(name, []).append(1000 * (time.perf_counter() - start))

    for number in range(ROUNDS):
        for name, path in pages.items():
            timed(name, path)
        ruling = fields_of(browser.get(group), "ruling")
        timed("a ruling on it, and the next page", group, [*ruling, ("points", f"0.{number + 1}")])
        marks = fields_of(browser.get(student), "rubric")
        timed("a mark, and the next page", student, [*marks, ("points0", f"1.{number}")])
    return found


def main() -> int:
    """Print a table of the timings."""
    size = int(sys.argv[1]) if sys.argv[1:] else 1000
    command = [*GRADER, "review", str(graded_class(size)), "--no-browser", "--name", "ta1"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as desk:
        try:
            assert desk.stdout
            address = desk.stdout.readline().split()[-1]
            print(f"{size:,} students; the desk opened in {time.perf_counter() - start:.1f} s\n")
            found = timings(Browser(address))
        finally:
            desk.terminate()
    print("| Request | Median, ms | Slowest, ms |\n|---|---|---|")
    for name, times in found.items():
        print(f"| {name} | {statistics.median(times):.0f} | {max(times):.0f} |")
    return int(any(statistics.median(times) > LIMIT_MS for times in found.values()))


if __name__ == "__main__":
    sys.exit(main())
