"""Times a pandas submission of ten checks against a bare `import pandas` plus a plain submission.

usage: python benchmarks/packages.py [ROUNDS]

Run it on Linux, with a Python that has Fairgrade and pandas. The aim is a ratio under 1.5.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

AIM = 1.5
SALES = "shop,sold\n" + "".join(f"{'abcde'[n % 5]},{n * 7 % 23}\n" for n in range(100))
SPEC = "points: 10\nfunctions:\n  sold(least):\n    checks:\n" + "".join(
    f"      - sold({least})\n" for least in range(10)
)
WITH_PANDAS = """
import pandas as pd

def sold(least):
    sales = pd.read_csv("sales.csv")
    return sales[sales.sold >= least].groupby("shop").sold.sum()
"""
PLAIN = """
import csv

def sold(least):
    totals = {}
    for row in csv.DictReader(open("sales.csv")):
        if int(row["sold"]) >= least:
            totals[row["shop"]] = totals.get(row["shop"], 0) + int(row["sold"])
    return totals
"""


def checking(root: Path, code: str, packages: str) -> list[str]:
    """Write a course, and return the command that checks its own reference."""
    assignment = f"format: 1\nfile: work.py\nprovided: [sales.csv]\npackages: [{packages}]\n"
    files = {
        "specs/lab/assignment.yaml": assignment,
        "specs/lab/sold.yaml": SPEC,
        "specs/lab/sales.csv": SALES,
        "reference/work.py": code,
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return [sys.executable, "-m", "grader", "check", str(root / "reference"), "--spec", str(root)]


def timed(command: list[str]) -> tuple[float, float]:
    """Run a command, which must succeed, and return its seconds on the clock and of CPU."""
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    elapsed, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    return elapsed, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(rounds: int) -> None:
    """Print the medians, with the three commands taking turns after one run that warms them."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FAIRGRADE_CACHE"] = f"{folder}/cache"
        os.environ["OPENBLAS_NUM_THREADS"] = (
            "1"  # as in a guest, or the bare import would cost more
        )
        commands = {
            "pandas submission": checking(Path(folder, "pandas"), WITH_PANDAS, "pandas"),
            "plain submission": checking(Path(folder, "plain"), PLAIN, ""),
            "import pandas": [sys.executable, "-c", "import pandas"],
        }
        turns = [list(map(timed, commands.values())) for _ in range(rounds + 1)][1:]
    for place, measure in enumerate(("on the clock", "of CPU")):
        medians = [statistics.median(turn[n][place] for turn in turns) for n in range(3)]
        figures = ", ".join(f"{n} {s:.3f}" for n, s in zip(commands, medians, strict=True))
        ratio = medians[0] / (medians[1] + medians[2])
        print(f"Seconds {measure}: {figures}. Ratio {ratio:.2f}; the aim is under {AIM}.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 7)
