"""Plants disguised copies in invented classes, and counts those that each tool ranks first.

    pip install copydetect
    python benchmarks/similarity.py            # the ranking, beside copydetect
    python benchmarks/similarity.py --speed    # 1,000 students

docs/similarity.md says what the programs are, and has the figures.
"""

import argparse
import ast
import io
import itertools
import logging
import random
import time
from collections import Counter
from pathlib import Path

import yaml
from disguises import disguised, pad, rename, reorder, reword

from grader.similarity.compare import similar_pairs

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
EVERYTHING = (rename, reorder, reword, pad)
DISGUISES = {
    "renamed": (rename, reorder),
    "reworded": (rename, reword),
    "padded": (rename, pad),
    "everything": EVERYTHING,
    "partial": (rename, reword),
}
COPYDETECT_LENGTHS = (25, 15)  # the shortest match that it counts: its default, and a finer one


def parses(source):
    """Return whether the source can be disguised."""
    try:
        return bool(ast.parse(source).body)
    except SyntaxError:
        return False


def read_problems(folder):
    """Return, for each problem, the programs that were written for it."""
    files = [yaml.safe_load(path.read_bytes()) for path in sorted(folder.glob("*.yaml"))]
    return [list(filter(parses, file["submissions"].values())) for file in files]


def read_styles():
    """Return each Homework 8 solution, as its top-level statements."""
    paths = sorted(FIXTURES.glob("hw8/styles/*/assign8.py"))
    return [[ast.unparse(node) for node in ast.parse(path.read_bytes()).body] for path in paths]


def classes(problems, chance):
    """Yield a kind of class, each student's programs, and how many copies to plant."""
    for programs in problems:
        yield "one short program", [[program] for program in programs], 2
    for _ in range(10):
        chosen = [chance.sample(each, len(each)) for each in chance.sample(problems, 5)]
        yield "five short programs", [list(work) for work in zip(*chosen, strict=False)], 5
    for _ in range(5):
        chosen = chance.sample(problems, 5)
        yield "five, often the same", [list(map(chance.choice, chosen)) for _ in range(50)], 12
    for _ in range(2):
        yield "Homework 8", read_styles(), 5


def plant(students, copies, chance):
    """Return the class's files with copies among them, and each copy's disguise by its pair."""
    order = chance.sample(range(len(students)), len(students))
    kinds = [kind for kind in DISGUISES if kind != "partial" or len(students[0]) > 1]
    chance.shuffle(kinds)
    files = {f"s{number}": "\n".join(work) for number, work in enumerate(students)}
    planted = {}
    for number, kind in zip(order[:copies], itertools.cycle(kinds)):
        work, own = students[number], []
        if kind == "partial":  # the rest is the work of a student who then leaves the class
            leaver = order.pop()
            del files[f"s{leaver}"]
            taken = round(0.6 * len(work))
            work, own = work[:taken], students[leaver][taken:]
        files[f"copy{number}"] = "\n".join(
            [disguised("\n".join(work), DISGUISES[kind], chance), *own]
        )
        planted[f"copy{number}", f"s{number}"] = kind
    return files, planted


def fairgrade(files):
    """Return the pairs, the likeliest first."""
    return similar_pairs({student: {"work.py": text} for student, text in files.items()})


def copydetect(files, length):
    """Return the pairs, by the greater of the two shares that copydetect gives for each."""
    from copydetect import CodeFingerprint, compare_files

    prints = {
        student: CodeFingerprint(f"{student}.py", length, 1, fp=io.StringIO(text))
        for student, text in files.items()
    }
    pairs = itertools.combinations(sorted(files), 2)
    shares = {(a, b): max(compare_files(prints[a], prints[b])[1]) for a, b in pairs}
    return sorted(filter(shares.get, shares), key=shares.get, reverse=True)


def ranking(problems, seed):
    """Print how many copies are among the first pairs: five pairs for every four copies."""
    chance = random.Random(seed)
    rows = {}
    for name, students, copies in classes(problems, chance):
        files, planted = plant(students, copies, chance)
        ours = fairgrade(files)
        likely = {(pair.student_a, pair.student_b) for pair in ours if pair.likely}
        first = round(1.25 * copies)
        found = {
            "planted": planted,
            "Fairgrade": [(p.student_a, p.student_b) for p in ours[:first]],
        }
        found |= {f"copydetect {n}": copydetect(files, n)[:first] for n in COPYDETECT_LENGTHS}
        found["called likely"] = likely
        for pair, kind in planted.items():
            for row in (name, f"disguise: {kind}"):
                rows.setdefault(row, Counter()).update({t: int(pair in found[t]) for t in found})
        rows[name]["others called likely"] += len(likely - planted.keys())
    for row in sorted(rows, key=lambda row: ":" in row):
        print(f"{row:22}", ", ".join(f"{tool}: {count}" for tool, count in rows[row].items()))


def speed(problems, seed):
    """Print the time for 1,000 students, whose programs are mixed from those at hand."""
    chance = random.Random(seed)
    styles = read_styles()
    mixes = {
        "five short programs": lambda: map(chance.choice, problems[:5]),
        "Homework 8": lambda: (chance.choice(chance.choice(styles)) for _ in range(22)),
    }
    for name, mix in mixes.items():
        files = {f"s{n}": disguised("\n".join(mix()), EVERYTHING, chance) for n in range(1000)}
        lines = sum(text.count("\n") for text in files.values()) // len(files)
        start = time.perf_counter()
        fairgrade(files)
        print(f"1,000 students, {name} ({lines} lines each): {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--corpus", type=Path, default=FIXTURES / "corpus")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--speed", action="store_true")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)  # copydetect warns of every file that is short
    (speed if arguments.speed else ranking)(read_problems(arguments.corpus), arguments.seed)
