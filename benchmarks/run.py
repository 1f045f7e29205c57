"""Times Fairgrade beside other graders. Linux only. docs/performance.md has the method.

Every tool is installed in an environment of its own, under build/benchmarks. `install` does only
that. With no part named, all are run.
"""

import argparse
import csv
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from peers import PEERS, Peer
from students import write_class

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent
REFERENCE = REPOSITORY / "reference"
SOLUTION = (REFERENCE / "assign8.py").read_text()
WORK = REPOSITORY / "build" / "benchmarks"
CLASS, RESULTS = WORK / "class", WORK / "results"
RELEASE_COMMIT, RELEASE_SOURCE = "74efef1", WORK / "release-source"
CHECK50_SAMPLE = 20  # all 500 would take it a quarter of an hour
FAIRGRADE = Peer(
    "Fairgrade",
    (str(REPOSITORY),),
    {},
    ("grader", "check", "--spec", str(HERE / "course")),
    lambda output: "20 / 20" in output,
)
RELEASE = Peer("release", (str(RELEASE_SOURCE),), {}, (), bool)
PEDAL, _, CHECK50, _ = PEERS
PEAK_MEMORY = (
    "import resource, sys; from grader.cli.main import main; main(sys.argv[1:]);"
    "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)"
)


def home(peer: Peer) -> Path:
    return WORK / peer.name


def run(peer: Peer, words: Sequence[object], folder: Path = WORK) -> str:
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")} | {
        "PATH": f"{home(peer) / 'venv' / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "FAIRGRADE_CACHE": str(home(peer) / "cache"),
    }
    command = [str(word).replace("{}", str(home(peer) / "checks")) for word in words]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr


def install(peer: Peer) -> None:
    """Install the tool, unless it is there. Fairgrade may have changed, so it always is."""
    checks, receipt = home(peer) / "checks", home(peer) / "installed"
    if peer is not FAIRGRADE and receipt.exists() and receipt.read_text() == repr(peer.recipe):
        return
    checks.mkdir(parents=True, exist_ok=True)
    for name, text in peer.files.items():
        (checks / name).parent.mkdir(exist_ok=True)
        (checks / name).write_text(text)
    if peer is RELEASE:
        archive = WORK / "release.zip"
        subprocess.run(
            ["git", "-C", REPOSITORY, "archive", "-o", archive, RELEASE_COMMIT], check=True
        )
        shutil.unpack_archive(archive, RELEASE_SOURCE)
    if not (home(peer) / "venv").exists():
        subprocess.run([sys.executable, "-m", "venv", home(peer) / "venv"], check=True)
    run(peer, ["python", "-m", "pip", "install", "--quiet", *peer.requirements], checks)
    if peer.preparation:
        run(peer, peer.preparation, checks)
    receipt.write_text(repr(peer.recipe))


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def medians(actions: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """Time the actions, which take turns."""
    times = [list(map(timed, actions)) for _ in range(rounds)]
    return list(map(statistics.median, zip(*times, strict=True)))


def grade(peer: Peer, folder: Path) -> None:
    output = run(peer, peer.command, folder)
    if not peer.full_marks(output):
        sys.exit(f"{peer.name} did not give 20 of 20:\n{output}")


def batch(*flags: str, wrong: Collection[str] = (), again: bool = False) -> tuple[float, int]:
    """Grade the class. Return the seconds, and the parent's peak memory in MB."""
    if not again:
        shutil.rmtree(RESULTS, ignore_errors=True)
    words = ["batch", CLASS, "-o", RESULTS, "--spec", HERE / "course", *flags]
    start = time.perf_counter()
    output = run(FAIRGRADE, ["python", "-c", PEAK_MEMORY, *words])
    seconds = time.perf_counter() - start
    with open(RESULTS / "grades.csv", encoding="utf-8-sig") as grades:
        is_full = {row["student"]: float(row["score"]) == 20 for row in csv.DictReader(grades)}
    if is_full != {name: name not in wrong for name in os.listdir(CLASS)}:
        sys.exit("Fairgrade did not give 20 of 20 to just those whose work is right")
    return seconds, int(output.split()[-1])


def one(options: argparse.Namespace) -> None:
    write_class(CLASS, SOLUTION, 1)
    tools = [FAIRGRADE, *PEERS]
    actions = [partial(grade, peer, CLASS / "s0") for peer in tools]
    medians(actions, 1)  # warms the key, and everyone's bytecode
    # The two slow tools get fewer turns.
    times = medians(actions[:3], 3 * options.rounds) + medians(actions[3:], options.rounds)
    for peer, seconds in zip(tools, times, strict=True):
        print(f"one submission, {peer.name}: {seconds:.3f} s (ours: {times[0] / seconds:.3f}x)")


def whole_class(options: argparse.Namespace) -> None:
    size = options.students
    write_class(CLASS, SOLUTION, size)
    grade(FAIRGRADE, CLASS / "s0")
    ours, _ = batch()
    print(f"{size} submissions, Fairgrade: {ours:.1f} s")
    print(f"the same again, unchanged: {batch(again=True)[0]:.2f} s")
    flat = WORK / "flat"
    shutil.rmtree(flat, ignore_errors=True)
    flat.mkdir()
    for student in CLASS.iterdir():
        shutil.copy(student / "assign8.py", flat / f"{student.name}.py")
    start = time.perf_counter()
    output = run(PEDAL, ["pedal", "grade", "{}/grade.py", flat, "--threaded"])
    seconds, full = time.perf_counter() - start, output.count(", 1.0\n")
    print(f"{size}, Pedal: {seconds:.1f} s (ours: {ours / seconds:.2f}x; {full} with full marks)")
    sample = [CLASS / f"s{number}" for number in range(min(size, CHECK50_SAMPLE))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        seconds = timed(lambda: list(pool.map(partial(grade, CHECK50), sample)))
    seconds *= size / len(sample)
    print(f"{size}, check50, scaled: {seconds:.0f} s (ours is {seconds / ours:.0f} times as fast)")


def hw8(options: argparse.Namespace) -> None:
    """Each version grades today's reference, on its own specs."""
    actions = []
    for peer, course in ((FAIRGRADE, REPOSITORY), (RELEASE, RELEASE_SOURCE)):
        shutil.rmtree(home(peer) / "cache", ignore_errors=True)
        actions.append(partial(run, peer, ["grader", "check", REFERENCE, "--spec", course]))
    for label, rounds in (("the first time", 1), ("with the key cached", 2 * options.rounds + 1)):
        ours, theirs = medians(actions, rounds)
        print(f"hw8, {label}: {ours:.2f} s; the release: {theirs:.2f} s ({ours / theirs:.2f}x)")


def realistic(options: argparse.Namespace) -> None:
    wrong = write_class(CLASS, SOLUTION, options.students, with_mistakes=True)
    grade(FAIRGRADE, CLASS / "s1")
    for label, flags in (("without fixes", ["--no-fixes"]), ("with fixes", [])):
        seconds, _ = batch(*flags, wrong=wrong)
        print(f"{options.students} submissions, {len(wrong)} wrong, {label}: {seconds:.1f} s")


def scale(options: argparse.Namespace) -> None:
    for size in (1, options.students, 10 * options.students):  # the first only warms the key
        write_class(CLASS, SOLUTION, size)
        seconds, memory = batch()
        print(f"{size} submissions: {seconds:.1f} s, {memory} MB in the parent")


PARTS = {  # each with the other tools that it needs
    "install": (lambda options: None, [*PEERS, RELEASE]),
    "one": (one, PEERS),
    "class": (whole_class, [PEDAL, CHECK50]),
    "hw8": (hw8, [RELEASE]),
    "realistic": (realistic, []),
    "scale": (scale, []),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    parser.add_argument("--students", type=int, default=500, help="in a class")
    parser.add_argument("--rounds", type=int, default=5, help="the least that a median is taken of")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    install(FAIRGRADE)
    for name in options.parts:
        measure, tools = PARTS[name]
        for peer in tools:
            install(peer)
        measure(options)


if __name__ == "__main__":
    main()
