"""Times Fairgrade beside other graders. Linux only. docs/performance.md has the method.

usage: python benchmarks/run.py [one] [class] [hw8] [scale] [--submission DIR]

Every tool is installed in an environment of its own, under build/benchmarks.
"""

import argparse
import csv
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from peers import PEERS, Peer

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent
WORK = REPOSITORY / "build" / "benchmarks"
ROUNDS = 7
CLASS = 500
CHECK50_SAMPLE = 20  # all 500 would take it a quarter of an hour
FAIRGRADE = Peer(
    "Fairgrade",
    (str(REPOSITORY),),
    {},
    ("grader", "check", "--spec", str(HERE / "course")),
    lambda output: "20 / 20" in output,
)
PEDAL, _, CHECK50, _ = PEERS
PEAK_MEMORY = (
    "import resource, sys; from grader.cli.main import main; main(sys.argv[1:]);"
    "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)"
)


def home(peer: Peer) -> Path:
    return WORK / peer.name


def run(peer: Peer, words: Sequence[object], folder: Path) -> str:
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")} | {
        "PATH": f"{home(peer) / 'venv' / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "FAIRGRADE_CACHE": str(WORK / "cache"),
    }
    command = [str(word).replace("{}", str(home(peer) / "checks")) for word in words]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr


def install(peer: Peer) -> None:
    checks = home(peer) / "checks"
    checks.mkdir(parents=True, exist_ok=True)
    for name, text in peer.files.items():
        (checks / name).parent.mkdir(exist_ok=True)
        (checks / name).write_text(text)
    if not (home(peer) / "venv").exists():
        subprocess.run([sys.executable, "-m", "venv", home(peer) / "venv"], check=True)
    run(peer, ["python", "-m", "pip", "install", "--quiet", *peer.requirements], checks)
    if peer.preparation:
        run(peer, peer.preparation, checks)


def timed(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def grade(peer: Peer, folder: Path) -> None:
    output = run(peer, peer.command, folder)
    if not peer.full_marks(output):
        sys.exit(f"{peer.name} did not give 20 of 20:\n{output}")


def make_class(source: str, size: int) -> Path:
    """No two submissions are the same, so no result can be reused."""
    folder = WORK / "class"
    for old in (folder, WORK / "results"):
        shutil.rmtree(old, ignore_errors=True)
    for number in range(size):
        (folder / f"s{number}").mkdir(parents=True)
        (folder / f"s{number}" / "assign8.py").write_text(f"{source}\nSTUDENT = {number}\n")
    return folder


def batch(folder: Path) -> int:
    """Returns the parent's peak memory, in MB."""
    words = ["batch", folder, "-o", WORK / "results", "--spec", HERE / "course"]
    output = run(FAIRGRADE, ["python", "-c", PEAK_MEMORY, *words], WORK)
    with open(WORK / "results" / "grades.csv", encoding="utf-8-sig") as grades:
        scores = [float(row["score"]) for row in csv.DictReader(grades)]
    if scores != [20] * len(os.listdir(folder)):
        sys.exit("Fairgrade did not give everyone 20 of 20")
    return int(output.split()[-1])


def one(submission: Path) -> None:
    folder = make_class((submission / "assign8.py").read_text(), 1) / "s0"
    tools = [FAIRGRADE, *PEERS]
    for peer in tools:
        grade(peer, folder)  # warms the key, and everyone's bytecode
    rounds = [[timed(grade, peer, folder) for peer in tools] for _ in range(ROUNDS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for peer, seconds in zip(tools, medians, strict=True):
        print(f"one submission, {peer.name}: {seconds:.3f} s (ours: {medians[0] / seconds:.3f}x)")


def whole_class(submission: Path) -> None:
    folder = make_class((submission / "assign8.py").read_text(), CLASS)
    grade(FAIRGRADE, folder / "s0")
    ours = timed(batch, folder)
    print(f"{CLASS} submissions, Fairgrade: {ours:.1f} s")
    print(f"the same again, unchanged: {timed(batch, folder):.2f} s")
    flat = WORK / "flat"
    flat.mkdir(exist_ok=True)
    for student in folder.iterdir():
        shutil.copy(student / "assign8.py", flat / f"{student.name}.py")
    start = time.perf_counter()
    output = run(PEDAL, ["pedal", "grade", "{}/grade.py", flat, "--threaded"], WORK)
    seconds, full = time.perf_counter() - start, output.count(", 1.0\n")
    print(f"{CLASS} submissions, Pedal's batch mode: {seconds:.1f} s ({full} with full marks)")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sample = [folder / f"s{number}" for number in range(CHECK50_SAMPLE)]
        seconds = timed(lambda: list(pool.map(lambda student: grade(CHECK50, student), sample)))
    seconds *= CLASS / CHECK50_SAMPLE
    print(f"{CLASS} submissions, check50, scaled: {seconds:.0f} s ({seconds / ours:.0f}x)")


def hw8(submission: Path) -> None:
    words = ["grader", "check", submission, "--spec", REPOSITORY]
    shutil.rmtree(WORK / "cache", ignore_errors=True)
    first, *warm = (timed(run, FAIRGRADE, words, WORK) for _ in range(ROUNDS + 1))
    print(f"all of hw8: {statistics.median(warm):.2f} s; the first time: {first:.2f} s")


def scale(submission: Path) -> None:
    source, times = (submission / "assign8.py").read_text(), []
    for size in (1, CLASS, 10 * CLASS):  # the first only warms the key
        folder, start = make_class(source, size), time.perf_counter()
        memory = batch(folder)
        times.append(time.perf_counter() - start)
    print(f"{size} submissions: {times[2]:.0f} s ({times[2] / times[1]:.1f}x {CLASS}), {memory} MB")


def main() -> None:
    parts = {"one": one, "class": whole_class, "hw8": hw8, "scale": scale}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--submission", type=Path, default=REPOSITORY / "reference")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    for peer in [FAIRGRADE, *PEERS] if {"one", "class"} & set(arguments.parts) else [FAIRGRADE]:
        install(peer)
    for name in arguments.parts:
        parts[name](arguments.submission.resolve())


if __name__ == "__main__":
    main()
