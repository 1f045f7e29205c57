import multiprocessing

import pytest
from submissions import STYLES

from grader.similarity import reader
from grader.similarity.compare import similar_pairs
from grader.similarity.units import units_of

ORIGINAL = """\
def longest_run(items):
    best = 0
    start = 0
    for i in range(1, len(items)):
        if items[i] != items[i - 1] or i - start > 99:
            start = i
        else:
            best += (i - start) // 2
    return max(best, len(items) - start)

def report(scores):
    total = sum(s * s for s in scores if s >= 3)
    while total % 7 != 0:
        total -= 1
    print(f"The total is {total} of {len(scores)}")
    return total, total / len(scores)
"""
DISGUISED = """\
def spare(x):
    return [x, x ** 5]

def report(marks):
    t = sum(m * m for m in marks if 3 <= m)
    unused = 12
    while not t % 7 == 0:
        t = t - 1
    print("We got", t, "from", len(marks))
    return t, t / len(marks)

def longest_run(xs):
    begin = 0
    top = 0
    for k in range(1, len(xs)):
        if k - begin <= 99 and xs[k - 1] == xs[k]:
            top = (k - begin) // 2 + top
        else:
            begin = k
    answer = max(top, len(xs) - begin)
    return answer
"""
OTHERS = {
    path.parent.name: {"a.py": path.read_text(encoding="utf-8")}
    for path in sorted(STYLES.glob("*/assign8.py"))
}


def likely(work, **options):
    pairs = similar_pairs(OTHERS | {s: {"a.py": text} for s, text in work.items()}, **options)
    return {(pair.student_a, pair.student_b): pair for pair in pairs if pair.likely}


def test_a_disguised_copy_is_found_with_its_lines():
    found = likely({"ann": ORIGINAL, "bo": DISGUISED})
    assert list(found) == [("ann", "bo")]
    assert found["ann", "bo"].lines_a == {"a.py": {*range(2, 7), 8, 9, *range(12, 17)}}
    assert found["ann", "bo"].lines_b == {"a.py": {5, *range(7, 11), *range(13, 18), 19, 21}}


def test_a_copy_is_found_inside_other_work_and_despite_a_syntax_error():
    broken = DISGUISED.replace("unused = 12", "print 'hello'").replace("(xs):", "(xs)", 1)
    work = {"ann": ORIGINAL, "casual": OTHERS["casual"]["a.py"] + broken}
    assert list(likely(work)) == [("ann", "casual")]


def test_partners_are_not_paired_but_a_copy_of_their_work_is():
    work = dict.fromkeys(["ann", "bo", "cy"], ORIGINAL) | {"di": DISGUISED}
    found = likely(work, teams=[["ann", "bo"], ["cy", "bo", "absent"]])
    assert set(found) == {("ann", "di"), ("bo", "di"), ("cy", "di")}


def test_the_template_and_what_much_of_the_class_wrote_are_no_evidence():
    assert not likely({"ann": ORIGINAL, "bo": ORIGINAL}, given=[ORIGINAL])
    assert not likely({f"s{n}": ORIGINAL for n in range(8)})


def test_one_line_alike_is_no_evidence():
    assert not likely(
        dict.fromkeys(["ann", "bo"], "def f(a):\n    return [b ** 3 for b in a[::5]]\n")
    )


@pytest.mark.parametrize(
    ("one", "other", "different"),
    [
        ("a < b", "not b <= a", "a <= b"),
        ("0 < a < 9", "a > 0 and 9 > a", "0 < a or a < 9"),
        ("range(0, a, 1)", "range(a)", "range(1, a)"),
        ("'%d and %d' % (a, b)", "f'{a} with {b}'", "f'{b} with {a}'"),
        ("a if b == True else []", "list() if not b else a", "b if a else []"),
        ("a[0:b] * 2", "2 * a[:b]", "a[b:] * 2"),
    ],
)
def test_rewording_changes_no_trait_that_another_meaning_does(one, other, different):
    def statement(expression):
        [unit] = units_of({"a.py": f"def f(a, b):\n    return {expression}\n"})
        return unit.lines

    assert statement(one) == statement(other) != statement(different)


def test_contrived_files_hide_nobody():
    hostile = [
        "x = " + "(" * 90_000,
        "x = a" + ".b" * 49_000,
        "x = " + "-" * 90_000 + "1",
        "x = 1" + " + 1" * 900,
        "x = 0x" + "f" * 9000,
        "".join(" " * n + "if x:\n" for n in range(500)),
        "def f(a):\n    return a + 1\n" * 100_000,
        "\0\ud800\f'''",
    ]
    work = {f"h{n}": text for n, text in enumerate(hostile)}
    assert list(likely(work | {"yan": ORIGINAL, "zoe": DISGUISED})) == [("yan", "zoe")]


@pytest.mark.parametrize("fault", ["crash", "hang"])
def test_the_reader_is_replaced_when_it_is_lost(fault, monkeypatch):
    before = set(multiprocessing.active_children())
    results = reader.read_units([{"a.py": ORIGINAL}, {"a.py": ORIGINAL * 300}, {"a.py": ORIGINAL}])
    first = next(results)
    with monkeypatch.context() as patch:
        if fault == "crash":
            [process] = set(multiprocessing.active_children()) - before
            process.kill()
            process.join()
        else:
            patch.setattr(reader, "MAX_SECONDS", 0)
        assert next(results) == []
    assert list(results) == [first]
    assert set(multiprocessing.active_children()) == before


def test_several_readers_keep_the_order():
    submissions = list(OTHERS.values())[:5]
    assert list(reader.read_units(submissions, 2)) == list(map(units_of, submissions))


def test_an_exact_copy_is_likely_though_most_of_it_is_common_code():
    common = next(iter(OTHERS.values()))["a.py"]
    work = {f"s{n}": {"a.py": f"{common}\ndef own(x):\n    return x * {n}\n"} for n in range(3, 12)}
    work["ann"] = work["bo"] = {"a.py": common + ORIGINAL[: ORIGINAL.index("def report")]}
    [pair] = [pair for pair in similar_pairs(work) if pair.similarity == 1]
    assert (pair.student_a, pair.student_b, pair.likely) == ("ann", "bo", True)
