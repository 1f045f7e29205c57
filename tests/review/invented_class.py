"""A small course with a rubric, and an invented class of any size as Canvas would hand it over."""

import csv
import io
import random
import re
import zipfile
from itertools import product

HIDDEN_WORD = "Onomatopoeia"
FIRST_ID = 40000

ASSIGNMENT = """\
format: 1
title: "Lab 3: decisions and loops"
file: lab3.py
points: 25
seed: 7315
order: [letter, vowels, mean, rolling]
rubric:
  style: {title: Style, points: 3, description: Names say what they hold.}
  comments: {title: Comments, points: 2}
"""
EXERCISES = {
    "letter": """\
title: Letter grades
points: 5
functions:
  letter(score):
    description: Return A from 90, B from 80, C from 70, and F below that.
    checks:
      - {name: inside each band, each: {score: [95, 85, 75, 40]}}
      - {name: on the boundaries, each: {score: [90, 80, 70]}}
""",
    "vowels": f"""\
title: Counting vowels
points: 5
functions:
  count_vowels(text):
    description: Return how many vowels the text has, in either case.
    checks:
      - {{name: small letters, each: {{text: [sky, banana, queue]}}}}
      - {{name: capitals, hidden: true, call: count_vowels("{HIDDEN_WORD}")}}
""",
    "mean": """\
title: The mean
points: 5
functions:
  mean(numbers):
    description: Return the mean of the numbers, or 0 if there are none.
    checks:
      - {name: some numbers, points: 4, call: "mean([1, 2, 4, 7])"}
      - {name: an empty list, call: "mean([])"}
""",
    "rolling": """\
title: Roll again?
points: 5
functions:
  roll():
    description: Return one roll of a die.
    points: 1
    checks:
      - {name: is fair, sample: {runs: 300, noun: rolls}, law: [1, 2, 3, 4, 5, 6]}
  turn():
    description: Roll and show a die until the player answers n, and return the total. A 1 gives 0.
    probe: {call: roll(), input: [], outcome: result, draws: 1}
    checks:
      - {name: adds up the rolls, dice: [4, 5], input: [y, n]}
      - {name: a one ends the turn, dice: [6, 1], input: [y]}
""",
}
RIGHT = {
    "letter": """\
def letter(score):
    if score >= 90:
        return "A"
    elif score >= 80:
        return "B"
    elif score >= 70:
        return "C"
    return "F"
""",
    "vowels": """\
def count_vowels(text):
    count = 0
    for character in text.lower():
        if character in "aeiou":
            count += 1
    return count
""",
    "mean": """\
def mean(numbers):
    if len(numbers) == 0:
        return 0
    return sum(numbers) / len(numbers)
""",
    "rolling": """\
def roll():
    return random.randint(1, 6)


def turn():
    total = 0
    while True:
        die = roll()
        print("You rolled", die)
        if die == 1:
            return 0
        total += die
        if input("Again? ") == "n":
            return total
""",
}
# By name: the exercise, the text that goes wrong, what it becomes, and the share who do it.
MISTAKES = {
    "strict": ("letter", ">=", ">", 0.22),
    "wrong band": ("letter", ">= 70", ">= 71", 0.05),
    "capitals": ("vowels", "text.lower()", "text", 0.3),
    "early return": ("vowels", "    return count", "        return count", 0.08),
    "empty": ("mean", "    if len(numbers) == 0:\n        return 0\n", "", 0.7),
    "floor": ("mean", ") / len", ") // len", 0.1),
    "keeps total": ("rolling", "return 0", "return total", 0.12),
}
SYNONYMS = {
    "count": ["count", "n", "found", "vowels", "c"],
    "character": ["character", "ch", "x", "each"],
    "total": ["total", "points", "t", "so_far"],
    "die": ["die", "d", "face"],
}
OWN_IDEA = """\
def count_vowels(text):
    seen = {}
    position = 0
    while position < len(text):
        symbol = text[position].lower()
        if symbol not in seen:
            seen[symbol] = 0
        seen[symbol] = seen[symbol] + 1
        position = position + 1
    count = 0
    for character in ["a", "e", "i", "o", "u"]:
        if character in seen and seen[character] > 0:
            count = count + seen[character]
    return count
"""
STRICT_IN_ONE_LINE = """\
def letter(s):
    return "A" if s > 90 else "B" if s > 80 else "C" if s > 70 else "F"
"""
BACKWARDS = "choice([6, 5, 4, 3, 2, 1])"
GIVEN = [
    "Mara",
    "Tobin",
    "Ines",
    "Kofi",
    "Yuna",
    "Anselm",
    "Priya",
    "Léo",
    "Wren",
    "Dara",
    "Sven",
    "Noor",
    "Ilse",
    "Teo",
    "Asha",
    "Bram",
]
FAMILY = [
    start + end
    for start in ["Quill", "Ash", "Fenn", "Mar", "Oak", "Thorn", "Vel", "Holl", "Brack"]
    for end in ["feather", "wick", "ström", "ado", "ley", "ini", "berg", "ova"]
]
# The first students of every class. Each of the rest makes mistakes at random.
TWO_COPIES, NO_CODE, ZERO, SOURCE, COPIER, PERFECT = (str(FIRST_ID + n) for n in range(6))
WRONG_BAND, TERSE, OWN_DIE = (str(FIRST_ID + n) for n in range(6, 9))
ABSENT = "39999"


def program(*mistakes, **functions):
    """The right answer with these mistakes made in it, and any function replaced."""
    parts = RIGHT | functions
    for name in mistakes:
        exercise, right, wrong, _ = MISTAKES[name]
        parts[exercise] = parts[exercise].replace(right, wrong)
    return "import random\n\n\n" + "\n\n".join(parts.values())


def course():
    files = {f"specs/lab3/{name}.yaml": text for name, text in EXERCISES.items()}
    return files | {"specs/lab3/assignment.yaml": ASSIGNMENT, "reference/lab3.py": program()}


def people(size):
    """By Canvas id, a given name and a family name."""
    names = list(product(GIVEN, FAMILY))
    random.Random(1).shuffle(names)
    return {str(FIRST_ID + number): name for number, name in enumerate(names[:size])}


def work(size):
    """By Canvas id, the files that each student handed in."""
    chance = random.Random(2)
    handed_in = {}
    for student in people(size):
        made = {kind[0]: name for name, kind in MISTAKES.items() if chance.random() < kind[3]}
        handed_in[student] = {"lab3.py": _renamed(program(*made.values()), chance)}
    copies = {"draft/lab3.py": program("empty"), "final/lab3.py": program() + "# At last!\n"}
    return handed_in | {
        TWO_COPIES: {"lab3.zip": _zipped(copies)},
        NO_CODE: {"link.txt": "My work is on the lab computer."},
        ZERO: {"lab3.py": "def letter(score):\n    print('A')\n"},
        SOURCE: {"lab3.py": program("strict", vowels=OWN_IDEA)},
        COPIER: {"lab3.py": program("strict", vowels=OWN_IDEA).replace("seen", "tally")},
        PERFECT: {"lab3.py": program()},
        WRONG_BAND: {"lab3.py": program("wrong band", "empty")},
        TERSE: {"lab3.py": program("empty", letter=STRICT_IN_ONE_LINE)},
        OWN_DIE: {"lab3.py": program("keeps total", "empty").replace("randint(1, 6)", BACKWARDS)},
    }


def download(handed_in):
    """Canvas's zip of all submissions."""
    names = people(len(GIVEN) * len(FAMILY))
    return _zipped(
        {
            f"{''.join(reversed(names[student])).lower()}_{student}_9{student}_{name}": contents
            for student, files in handed_in.items()
            for name, contents in files.items()
        }
    )


def gradebook(size):
    """Canvas's export, which also lists one student who handed in nothing."""
    rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 3 (7001)"]]
    rows.append(["    Points Possible", "", "", "", "", "25.00"])
    for student, (given, family) in (people(size) | {ABSENT: ("Odo", "Nonesuch")}).items():
        rows.append([f"{family}, {given}", student, f"S{student}", f"u{student}", "A", ""])
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def write_class(folder, size):
    """Write `course/`, `submissions.zip` and `export.csv`."""
    files = {f"course/{name}": text.encode() for name, text in course().items()}
    files |= {"submissions.zip": download(work(size)), "export.csv": gradebook(size).encode()}
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)


def _renamed(code, chance):
    for name, others in SYNONYMS.items():
        code = re.sub(rf"\b{name}\b", chance.choice(others), code)
    return code


def _zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, contents in files.items():
            archive.writestr(zipfile.ZipInfo(name), contents)
    return data.getvalue()
