"""Uses the desk as a browser without scripts would: by its pages' own links and forms."""

import csv
import html
import re
from html.parser import HTMLParser

import pytest
from werkzeug.datastructures import MultiDict

from grader.cli.main import main
from grader.review.desk import Desk
from grader.review.web.app import create_app

ORIGIN = "http://127.0.0.1:8000"
TOKEN = "token"
# For scenarios that grade work again, which takes a second or two each.
slow = pytest.mark.slow


def batch(source, folder, *options, fixes=False):
    options = [*map(str, options), *([] if fixes else ["--no-fixes"])]
    assert main(["batch", str(source), "-o", str(folder), "--jobs", "1", *options]) == 0


def table(path, key="student"):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def scores(folder):
    """By student, the score in grades.csv, or the status where there is none."""
    return {
        name: row["score"] or row["status"] for name, row in table(folder / "grades.csv").items()
    }


class Page(HTMLParser):
    """A response, with the values that each of its forms would send."""

    def __init__(self, response):
        super().__init__()
        self.status, self.source, self.path = (
            response.status_code,
            response.text,
            response.request.url,
        )
        self.forms, self.links, self.faulty = {}, [], []
        self._form = self._field = None
        self.feed(self.source)
        bare = re.sub(r"<style>.*?</style>|<dialog.*?</dialog>", "", self.source, flags=re.DOTALL)
        self.text = " ".join(html.unescape(re.sub(r"<[^>]*>", " ", bare)).split())

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if "aria-invalid" in given:
            self.faulty.append(given["name"])
        if tag == "a":
            self.links.append(given["href"])
        elif tag == "form":
            self._form = self.forms[given.get("id")] = {"values": MultiDict(), "buttons": {}}
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self._form["values"].add(given["name"], given.get("value", ""))
        elif tag == "option" and self._field:
            if "selected" in given or self._field[1] not in self._form["values"]:
                self._form["values"][self._field[1]] = given["value"]
        elif tag in ("select", "textarea", "button"):
            self._field, self._text = (tag, given.get("name"), given.get("value")), ""

    def handle_data(self, data):
        if self._field:
            self._text += data

    def handle_endtag(self, tag):
        if self._field and tag == self._field[0]:
            _, name, value = self._field
            if tag == "textarea":
                self._form["values"][name] = self._text.removeprefix("\n")
            elif tag == "button" and self._form:
                self._form["buttons"][self._text.strip()] = {name: value} if name else {}
            self._field = None
        elif tag == "form":
            self._form = None


class Tab:
    """One TA's desk."""

    def __init__(self, folder, name):
        self.desk = Desk(folder, name)
        self.client = create_app(self.desk, TOKEN).test_client()

    def open(self, path=""):
        address = path if path.startswith(f"/{TOKEN}/") else f"/{TOKEN}/{path}"
        return Page(self.client.get(ORIGIN + address, follow_redirects=True))

    def send(self, page, form, button="", *, status=200, **fields):
        """Fill in the form whose id starts so, and press the button whose label starts so."""
        page = self.open(page) if isinstance(page, str) else page
        found = next(each for name, each in page.forms.items() if name and name.startswith(form))
        pressed = next(sent for label, sent in found["buttons"].items() if label.startswith(button))
        values = found["values"].copy()
        for name, value in (pressed | fields).items():
            values.setlist(name, value if isinstance(value, list) else [value])
        headers = {"Origin": ORIGIN, "Sec-Fetch-Site": "same-origin"}
        answer = Page(
            self.client.post(page.path, data=values, headers=headers, follow_redirects=True)
        )
        assert answer.status == status, answer.text
        return answer

    def mark_everyone(self):
        while "rubric" in (page := self.open("first?show=unmarked")).forms:
            self.send(page, "rubric", full0="yes", full1="yes")

    def mistake_of(self, student, function):
        return next(
            mistake
            for mistake in self.desk.mistakes.values()
            if student in mistake.faults and mistake.fault.function == function
        )

    def release(self):
        self.send("release", "release")
        return scores(self.desk.folder)
