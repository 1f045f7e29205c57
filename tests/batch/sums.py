"""A tiny course, some answers to it, and ways to look at a batch's output."""

import csv
import time

RIGHT = """\
def add(a, b):
    return a + b

def double(n):
    return 2 * n
"""
EXTRA = RIGHT + "\ndef square(n):\n    return n * n\n"
WRONG = RIGHT.replace("2 * n", "n + 2")  # 6 of 10
HIDDEN_ARGUMENT = "86421"
COURSE = {
    "reference/sums.py": EXTRA,
    "specs/sums/assignment.yaml": (
        "format: 1\ntitle: Sums\nfile: sums.py\npoints: 10\nseed: 97531\n"
        "order: [add, double, square]\n"
    ),
    **{
        f"specs/sums/{name}.yaml": f"title: {name}\n{worth}\nfunctions:\n  {signature}:\n"
        f"    description: Return the result.\n    checks:\n{checks}"
        for name, worth, signature, checks in [
            ("add", "points: 6", "add(a, b)", "    - {name: small, each: {a: 1..2, b: 3..4}}\n"),
            (
                "double",
                "points: 4",
                "double(n)",
                "    - {name: small, each: {n: 3..5}}\n"
                f"    - {{name: large, hidden: true, call: double({HIDDEN_ARGUMENT})}}\n",
            ),
            (
                "square",
                "points: 2\nextra_credit: true",
                "square(n)",
                "    - {name: small, each: {n: 3..5}}\n",
            ),
        ]
    },
}


def slow_class(size):
    """Slow enough to be caught halfway. Every third student is wrong."""
    busy = "for _ in range(300_000): pass\n"
    return {f"s{n:02}/sums.py": busy + (RIGHT if n % 3 else WRONG) for n in range(size)}


def slow_class_grades(size):
    rows = (f"s{n:02},,graded,{10 if n % 3 else 6},10,6,{4 if n % 3 else 0},0" for n in range(size))
    return ["student,name,status,score,max_score,add,double,square", *rows]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def wait_for_pages(folder, count):
    wait_until(lambda: len(list(folder.glob("out/staff/*.json"))) >= count)


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def scores(folder):
    """By student, the score, or the status where there is none."""
    rows = table(folder / "out/grades.csv")
    return {student: row["score"] or row["status"] for student, row in rows.items()}
