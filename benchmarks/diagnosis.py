"""Measures the search for fixes on labelled exercises, in the format of tests/test_exercises.py.

Every fix is applied with `patch`, and the file is then graded under other seeds.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
import yaml

from grader.compile.course import load_key
from grader.engine.diagnosis.diagnosing import diagnose
from grader.engine.grading import grade_submission
from grader.engine.intake.submission import read_submission
from grader.engine.sandbox.launcher import Sandbox

CORPUS = Path(__file__).resolve().parent.parent / "tests" / "fixtures" / "corpus"
OTHER_SEEDS = (2, 3)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def write_course(folder, exercise):
    file, reference = exercise["file"], exercise["reference"]
    assignment = f"format: 1\nfile: {file}\n{exercise.get('assignment', '')}"
    specs = {"assignment.yaml": assignment, "exercise.yaml": exercise["spec"]}
    write(folder / "specs" / "lab", specs | exercise.get("beside", {}))
    write(folder / "reference", reference if isinstance(reference, dict) else {file: reference})
    return folder


def cpu_seconds():
    """Return the CPU time of this process and all that it has started, ended or not."""
    total, here = 0.0, psutil.Process()
    for process in (here, *here.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def failed_functions(report):
    return {c.function for e in report.exercises for c in e.checks if c.status == "failed"}


def broken_fixes(report, folder, other_keys, sandbox):
    """Return the functions whose fixes do not apply, or do not hold under another seed."""
    for fix in report.fixes:
        command = ["patch", "--binary", "--fuzz=0", "--no-backup-if-mismatch", "-s", "-p0"]
        if subprocess.run(command, input=fix.diff.encode(), cwd=folder).returncode:
            return {fix.function}
    mended = {fix.function for fix in report.fixes}
    reports = (grade_submission(key, read_submission(folder), sandbox) for key in other_keys)
    return (
        {name for each in reports for name in failed_functions(each) & mended} if mended else set()
    )


def measure(path, arguments, scratch, sandbox, counts, seconds):
    exercise = yaml.safe_load(path.read_text("utf-8"))
    course = write_course(scratch / "course", exercise)
    key, *other_keys = (load_key(course, seed) for seed in (None, *OTHER_SEEDS))
    for name, given in exercise.get("submissions", {}).items():
        if not name.startswith("wrong") or arguments.k not in name:
            continue
        given = given if isinstance(given, dict) else {"source": given}
        folder = write(scratch / name, given.get("files") or {exercise["file"]: given["source"]})
        submission = read_submission(folder)
        report = grade_submission(key, submission, sandbox)
        started = cpu_seconds()
        report = diagnose(report, key, submission, sandbox)
        seconds.append(cpu_seconds() - started)
        failed = failed_functions(report)
        mistakes = [m for e in report.exercises for c in e.checks for m in c.mistakes]
        broken = broken_fixes(report, folder, other_keys, sandbox)
        counts.update(
            {
                "wrong programs": 1,
                "wrong programs that fail a check": int(bool(failed)),
                "programs wholly mended": int(0 < len(failed) == len(report.fixes)),
                "programs with a mistake named": int(bool(mistakes)),
                "failed functions": len(failed),
                "functions mended": len(report.fixes),
                "fixes that do not apply or hold": len(broken),
            }
        )
        if arguments.verbose or broken:
            verdict = "BROKEN" if broken else f"{len(report.fixes)} of {len(failed)} mended"
            print(f"{path.stem}/{name}: {verdict}, {seconds[-1]:.2f} s", flush=True)
        for mistake in mistakes if arguments.verbose else ():
            print(f"    {mistake.location.source.strip()}   # {mistake.message}")
        for fix in report.fixes if arguments.verbose > 1 or broken else ():
            print(
                *(f"      {n}" for n in fix.diff.split("\n")[2:] if n[:1] in ("+", "-")), sep="\n"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[CORPUS], help="files or folders")
    parser.add_argument("-k", default="", help="only submissions whose name has this in it")
    parser.add_argument("-v", dest="verbose", action="count", default=0, help="twice for the diffs")
    arguments = parser.parse_args()
    paths = [p for each in arguments.paths for p in (sorted(each.glob("*.yaml")) or [each])]
    counts, seconds = Counter(), []
    with tempfile.TemporaryDirectory() as scratch, Sandbox() as sandbox:
        os.environ["FAIRGRADE_CACHE"] = str(Path(scratch, "cache"))
        for path in paths:
            measure(path, arguments, Path(scratch, path.stem), sandbox, counts, seconds)
    for name, number in counts.items():
        print(f"{name}: {number}")
    print(
        f"share of functions mended: {counts['functions mended'] / counts['failed functions']:.1%}"
    )
    median, mean = statistics.median(seconds), statistics.mean(seconds)
    print(f"CPU seconds added: median {median:.2f}, mean {mean:.2f}, most {max(seconds):.2f}")
    return int(counts["fixes that do not apply or hold"] > 0)


if __name__ == "__main__":
    raise SystemExit(main())
