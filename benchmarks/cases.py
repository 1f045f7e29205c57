"""Counts the wrong programs in a folder of labelled exercises that get full marks."""

import argparse
import os
import tempfile
from pathlib import Path
from statistics import mean

import yaml

from grader.compile.compiler import compile_key
from grader.engine.grading import grade_submission
from grader.engine.intake.submission import Submission
from grader.engine.sandbox.launcher import Sandbox
from grader.spec.course import Course, find_course

CORPUS = Path(__file__).parents[1] / "tests" / "fixtures" / "corpus"


def write_course(exercise: dict, root: Path) -> Course:
    """Make a course folder that holds one exercise of the corpus."""
    files = {
        "specs/lab/assignment.yaml": f"format: 1\nfile: {exercise['file']}\n",
        "specs/lab/exercise.yaml": exercise["spec"],
        f"reference/{exercise['file']}": exercise["reference"],
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return find_course(root)


def cpu_seconds() -> float:
    """Return the CPU time of this process and of its children that have ended."""
    return sum(os.times()[:4])


def main(folder: Path, seeds: list[int]) -> None:
    """Print each wrong verdict, and then the totals."""
    mistaken: dict[str, list[bool]] = {"wrong": [], "right": []}
    compile_seconds = []
    with tempfile.TemporaryDirectory() as scratch, Sandbox() as sandbox:
        for path in sorted(folder.glob("*.yaml")):
            exercise = yaml.safe_load(path.read_text(encoding="utf-8"))
            course = write_course(exercise, Path(scratch, path.stem))
            for seed in seeds:
                start = cpu_seconds()
                key = compile_key(course, seed)
                compile_seconds.append(cpu_seconds() - start)
                for name, given in exercise["submissions"].items():
                    source = given if isinstance(given, str) else given["source"]
                    submission = Submission({exercise["file"]: source.encode()})
                    report = grade_submission(key, submission, sandbox)
                    label = name.partition("-")[0]
                    mistaken[label].append((report.score >= report.max_score) != (label == "right"))
                    if mistaken[label][-1]:
                        print(f"seed {seed}: {path.stem}/{name}", flush=True)
    wrong, right = mistaken["wrong"], mistaken["right"]
    print(f"{sum(wrong)} of {len(wrong)} wrong programs got full marks")
    print(f"{sum(right)} of {len(right)} right programs did not")
    print(
        f"CPU seconds to compile: mean {mean(compile_seconds):.2f}, most {max(compile_seconds):.2f}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CORPUS)
    parser.add_argument("--seeds", nargs="+", type=int, default=[11, 12, 13])
    main(**vars(parser.parse_args()))
